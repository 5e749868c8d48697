//! The structures and spawns of Java 1.18 and later against those that saves record.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::ChunkArea;
use worldloom_structures::placement::{Placement, Start};
use worldloom_survey::locate::Locate;
use worldloom_world::{World, WorldBuilder};

use super::terrain::layouts::{MOVED_LATER, recorded};
use super::terrain::{Tally, release};
use super::{Reference, Table};

#[derive(Default)]
struct Tallies {
    found: Tally,
    real: Tally,
    heights: Tally,
    floors: Tally,
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/starts.json")?;
    let saves = index["worlds"].as_array().context("starts.json lists no worlds")?;
    let mut tallies = Tallies::default();
    for save in saves {
        for (dimension, listed) in save["dimensions"].as_object().into_iter().flatten() {
            structures(&world_of(save)?.dimension(dimension.parse()?).build()?, listed, &mut tallies)?;
        }
    }
    tallies.found.report(table, "Recorded starts that are found, as the same variant and exact");
    tallies.real.report(table, "Our starts that are recorded, where a save lists all");
    tallies.heights.report(table, "Starts whose y lies in the recorded box");
    tallies.floors.report(table, "Portals and fossils whose y is the bottom of that box");
    spawns(saves, table)
}

fn world_of(save: &Value) -> Result<WorldBuilder> {
    let game = release(save["version"].as_str().context("no version")?)?;
    Ok(World::builder().game(game).seed(save["seed"].as_str().context("no seed")?.parse()?))
}

fn structures(world: &World, listed: &Value, tallies: &mut Tallies) -> Result<()> {
    let options = world.options();
    let mut placements = Placement::all(options, world.dimension());
    placements.retain(|placement| placement.kind() != "slime_chunk");
    let mut surveyor = world.surveyor().context("the world has no land")?;
    let mut real = BTreeSet::new();
    for row in listed["starts"].as_array().into_iter().flatten() {
        let (name, chunk, bounds) = recorded(row)?;
        let placement = placements.iter().find(|it| name.starts_with(it.kind())).context("an unknown structure")?;
        let attempts = placement.attempts(options.seed, world.biome_source(), ChunkArea::single(chunk));
        let start = attempts.first().and_then(|&it| surveyor.start(placement, world.biome_source(), it));
        let case = || format!("{} {}: {row}, and ours is {start:?}", options.game, options.seed);
        tallies.found.add(start.is_some_and(|it| it.variant == name && it.is_exact), case);
        if let Some(Start { y: Some(y), .. }) = start.filter(|_| !MOVED_LATER.contains(&placement.kind())) {
            tallies.heights.add((bounds.min.y..=bounds.max.y).contains(&y), case);
            if matches!(placement.kind(), "ruined_portal" | "nether_fossil") {
                tallies.floors.add(y == bounds.min.y, case);
            }
        }
        real.insert((placement.kind().to_owned(), chunk));
    }
    let locate = Locate::new(world, placements.iter().map(Placement::kind))?;
    for [x, z, last_x, last_z] in serde_json::from_value::<Vec<[i32; 4]>>(listed["complete"].clone())? {
        for place in locate.clone().area(ChunkArea::between(x, z, last_x + 1, last_z + 1).blocks()).nearest() {
            let is_real = real.contains(&(place.kind.clone(), place.chunk));
            tallies.real.add(is_real, || format!("{} {}: {place:?} is not real", options.game, options.seed));
        }
    }
    Ok(())
}

/// A player may have moved a spawn that the index calls only `near`.
fn spawns(saves: &[Value], table: &mut Table) -> Result<()> {
    let mut confirmed = Tally::default();
    let mut marked_exact = Tally::default();
    let [mut near, mut equal] = [0; 2];
    for save in saves.iter().filter(|save| !save["spawn_check"].is_null()) {
        let [x, _, z]: [i32; 3] = serde_json::from_value(save["spawn"].clone())?;
        let world = world_of(save)?.build()?;
        let ours = world.spawn();
        let is_equal = (ours.x, ours.z) == (x, z);
        let case = || format!("{}: the spawn is {}, and ours {ours}", save["seed"], save["spawn"]);
        if save["spawn_check"] == "exact" {
            confirmed.add(is_equal, case);
        } else {
            near += 1;
            equal += u64::from(is_equal);
        }
        if world.spawn_is_exact() {
            marked_exact.add(is_equal, case);
        }
    }
    confirmed.report(table, "Confirmed spawns with the same x and z");
    table.row("Unconfirmed spawns with the same x and z", equal, near, None);
    marked_exact.report(table, "Spawns marked exact with the same x and z");
    Ok(())
}
