//! The finished chunks of real saves. Their order of decoration is unknown, so where features overlap they may differ.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{ChunkPos, Compound, Dimension, Game, HeightRange};
use worldloom_modern_features::BlockType::*;
use worldloom_modern_features::State;
use worldloom_modern_terrain::{Beards, LandStage, Scratch};

use super::loading::{game_data, load};
use crate::conformance::reference::Reference;
use crate::conformance::table::Table;
use crate::conformance::terrain::layouts::{at, compound, longs, text};
use crate::conformance::terrain::release;
use crate::conformance::terrain::saves::{Regions, section};

/// The side of the corner that a sample takes from a world's first window.
const SAMPLE: i32 = 4;

/// A name, and a test for the blocks of a class.
type Class = (&'static str, fn(State) -> bool);

const CLASSES: [Class; 5] = [
    ("diamonds", |it| matches!(it.block(), DIAMOND_ORE | DEEPSLATE_DIAMOND_ORE)),
    ("geodes", |it| matches!(it.block(), AMETHYST_BLOCK | BUDDING_AMETHYST | SMOOTH_BASALT)),
    ("dungeon spawners", |it| it.is(SPAWNER)),
    ("trunks", |it| matches!(it.block(), CRIMSON_STEM | WARPED_STEM) || it.block().name().ends_with("_log")),
    ("ancient debris", |it| it.is(ANCIENT_DEBRIS)),
];

pub(crate) fn saved_states(saved: &Compound, range: HeightRange) -> Result<Vec<State>> {
    let mut states = Vec::new();
    for y in range.min_y >> 4..range.end_y() >> 4 {
        let (palette, places) = section(saved, y);
        let state = |tags: &Compound| {
            let properties = tags.get("Properties").and_then(compound).into_iter().flatten();
            let name = text(tags.get("Name"));
            let state = State::from_parts(name, properties.map(|(key, word)| (key.as_str(), text(Some(word)))));
            state.with_context(|| format!("no block {name}"))
        };
        let palette: Vec<_> = palette.into_iter().map(state).collect::<Result<_>>()?;
        states.extend(places.map(|place| palette.get(place).copied().unwrap_or_default()));
    }
    Ok(states)
}

pub(crate) fn has_structure(saved: &Compound) -> bool {
    let references = at(saved, &["structures", "References"]).and_then(compound);
    references.is_some_and(|it| it.values().any(|starts| !longs(Some(starts)).is_empty()))
}

/// The chunks of a window with a margin, x outer and z inner.
pub(crate) fn chunks_of(window: &Value, most: i32, margin: i32) -> Vec<ChunkPos> {
    let [x0, z0, x1, z1] = [0, 1, 2, 3].map(|place| window[place].as_i64().unwrap_or(0) as i32);
    let span = |first: i32, last: i32| first - margin..=first + (last - first).min(most - 1) + margin;
    span(x0, x1).flat_map(|x| span(z0, z1).map(move |z| ChunkPos::new(x, z))).collect()
}

/// Counts one chunk for each class of which either side has a block.
fn compare(ours: &[State], theirs: &[State], counts: &mut [[u64; 2]; CLASSES.len()]) {
    let ours = ours.iter().copied().chain(std::iter::repeat(State::AIR));
    let mut pairs: Vec<_> = ours.zip(theirs.iter().copied()).collect();
    pairs.dedup();
    pairs.sort_unstable();
    pairs.dedup();
    for ((_, is_member), [equal, total]) in CLASSES.iter().zip(counts) {
        let mut members = pairs.iter().filter(|(own, games)| is_member(*own) || is_member(*games)).peekable();
        if members.peek().is_some() {
            *equal += u64::from(members.all(|(own, games)| own == games));
            *total += 1;
        }
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/index.json")?;
    let (window_count, side) = if reference.thorough { (usize::MAX, i32::MAX) } else { (1, SAMPLE) };
    let mut counts = [[0; 2]; CLASSES.len()];
    let mut scratch = Scratch::default();
    for (name, world) in index["worlds"].as_object().context("the index lists no worlds")? {
        let game = release(world["version"].as_str().context("no version")?)?;
        if !game.since(Game::java(1, 19, 3)) {
            continue;
        }
        let jar = world["data"].as_str().context("no data")?.trim_start_matches("data/").trim_end_matches(".zip");
        let data = game_data(reference, game, jar)?;
        for (dimension, lists) in world["dimensions"].as_object().into_iter().flatten() {
            let dimension: Dimension = dimension.parse()?;
            let (land, decoration) = load(&data, dimension)?;
            let terrain = land.seeded(world["seed"].as_str().context("no seed")?.parse()?);
            let regions = Regions::new(reference.dir.join("modern").join(name), dimension);
            for window in lists["full_windows"].as_array().into_iter().flatten().take(window_count) {
                let mut chunks = BTreeMap::new();
                let carve = |pos| terrain.chunk(&mut scratch, pos, LandStage::Carved, &Beards::default());
                decoration.decorate_in_order(&terrain, &mut chunks, chunks_of(window, side, 1), carve, &mut ());
                for pos in chunks_of(window, side, 0) {
                    let saved = regions.chunk(pos)?;
                    if !has_structure(&saved) {
                        compare(chunks[&pos].states(), &saved_states(&saved, land.range())?, &mut counts);
                    }
                }
            }
        }
    }
    for ((class, _), [equal, total]) in CLASSES.iter().zip(counts) {
        table.row(format!("Saved chunks without structures, identical in {class}"), equal, total, None);
    }
    Ok(())
}
