//! Finding how a save's first chunks were made: by which of some close releases, about which spawn, by a client or a server.

use std::cmp::Reverse;

use worldloom_model::{ChunkArea, Dimension, Game};
use worldloom_save::Save;
use worldloom_world::{World, WorldBuilder};

use super::classes::BlockClass;
use super::report::Summary;
use super::verifier::{Verifier, VerifyError};
use super::{sample, server_spawn};

/// The variant of `builder` that explains most of the save's decoration near its spawn.
///
/// Each of `games` is tried. Unless `builder` sets a spawn, so are the stored spawn, the one that the game's search finds,
/// and the middle of a square of chunks as a server makes it, since players and old servers move the spawn. Unless
/// `builder` is a server's, a client's spawn area is tried too.
pub fn best_fit(save: &Save, builder: &WorldBuilder, games: &[Game]) -> Result<WorldBuilder, VerifyError> {
    let mut candidates = Vec::new();
    for &game in games {
        candidates.extend(spawn_variants(save, builder.clone().game(game).dimension(Dimension::Overworld))?);
    }
    if candidates.len() > 1 && save.check_chunks().is_ok() {
        let among_releases = games.len() > 1;
        // The Nether counts only among releases: its quartz tells 1.5 from 1.4.
        let mut samples = Vec::new();
        for &dimension in &Dimension::ALL[..games.len().min(2)] {
            let hull = sample::near_spawn(save, dimension)?.into_iter().map(ChunkArea::single).reduce(ChunkArea::hull);
            samples.extend(hull.map(|area| (dimension, area)));
        }
        candidates = closest(summaries(save, candidates, &samples)?, among_releases);
        // Spawn areas that all hold the sample, or all miss it, fit it alike. They differ towards their rims.
        let game = candidates[0].options().game;
        candidates.retain(|world| world.options().game == game);
        if candidates.len() > 1 {
            let areas = outer_spawn_areas(&candidates);
            let mut judged = summaries(save, candidates, &areas)?;
            // In any order about half of a rim's chunks get the same ores, so a small lead over the likeliest is chance.
            let to_beat = wrong_ores(&judged[0].1);
            let rivals = judged.split_off(1);
            judged.extend(rivals.into_iter().filter(|(_, summary)| 4 * wrong_ores(summary) <= 3 * to_beat));
            candidates = closest(judged, false);
        }
    }
    Ok(candidates.first().map_or(builder.clone(), World::to_builder))
}

/// One world for each spawn area that the save can have in the release of `searched`, the likeliest first.
fn spawn_variants(save: &Save, searched: WorldBuilder) -> Result<Vec<World>, VerifyError> {
    let world = searched.build()?;
    let is_free = world.options().spawn.is_none();
    let stored = save.level().spawn;
    let mut builders = Vec::new();
    if is_free && world.border().contains(stored.x, stored.z) && world.spawn() != stored.with_y(world.spawn().y) {
        builders.push(searched.clone().spawn(stored.x, stored.z));
    }
    builders.push(searched.clone());
    if is_free && searched.server_differs() {
        let middle = server_spawn::by_shape(save)?.filter(|middle| world.border().contains(middle.x, middle.z));
        builders.extend(middle.map(|middle| searched.spawn(middle.x, middle.z).made_by_server(true)));
    }
    let mut variants: Vec<World> = Vec::new();
    for builder in builders.into_iter().flat_map(|builder| [builder.clone(), builder.made_by_server(true)]) {
        let world = builder.build()?;
        if variants.iter().all(|other| other.first_decorated() != world.first_decorated()) {
            variants.push(world);
        }
    }
    Ok(variants)
}

/// The candidates' spawn areas, without those that lie inside another.
fn outer_spawn_areas(candidates: &[World]) -> Vec<(Dimension, ChunkArea)> {
    let mut areas: Vec<ChunkArea> = Vec::new();
    for area in candidates.iter().map(World::first_decorated) {
        areas.retain(|other| area.hull(*other) != area);
        if areas.iter().all(|other| other.hull(area) != *other) {
            areas.push(area);
        }
    }
    areas.into_iter().map(|area| (Dimension::Overworld, area)).collect()
}

/// Compares each candidate with these areas of the save.
fn summaries(
    save: &Save,
    candidates: Vec<World>,
    samples: &[(Dimension, ChunkArea)],
) -> Result<Vec<(World, Summary)>, VerifyError> {
    let mut judged = Vec::new();
    for candidate in candidates {
        let mut summary = Summary::default();
        for &(dimension, area) in samples {
            let elsewhere =
                (dimension != Dimension::Overworld).then(|| candidate.to_builder().dimension(dimension).build());
            let world = elsewhere.transpose()?;
            Verifier::new(save, world.as_ref().unwrap_or(&candidate))
                .within(area)
                .even_without_jar()
                .run(|report| summary.add(&report))?;
        }
        judged.push((candidate, summary));
    }
    Ok(judged)
}

/// How many chunks differ in an ore.
fn wrong_ores(summary: &Summary) -> u64 {
    let ores = summary.class(BlockClass::Ores);
    ores.total - ores.equal
}

/// The candidates that explain most of the save, in their given order.
fn closest(judged: Vec<(World, Summary)>, among_releases: bool) -> Vec<World> {
    let mut scored = Vec::new();
    for (candidate, summary) in judged {
        let classes = [BlockClass::Ores, BlockClass::Trunks].map(|class| summary.class(class));
        let chunks: u64 =
            classes.iter().chain([&summary.blocks, &summary.exact, &summary.chests]).map(|share| share.equal).sum();
        // Releases may differ only in plants, in chunks that players have kept from being equal as a whole.
        let differing: u64 = summary.differences().iter().filter(|_| among_releases).map(|it| it.count).sum();
        let terrain = (summary.ground.equal, summary.biomes.equal);
        scored.push(((summary.is_this_seed() != Some(false), chunks, terrain, Reverse(differing)), candidate));
    }
    let top = scored.iter().map(|(score, _)| *score).max();
    scored.into_iter().filter(|(score, _)| Some(*score) == top).map(|(_, candidate)| candidate).collect()
}
