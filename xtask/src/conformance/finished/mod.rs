//! The finished chunks of `World` against the `full` chunks of real saves, from Java 1.19.3.
//!
//! A save does not record the order in which its chunks were decorated, so where features overlap they may differ.

mod classes;
mod light;

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, ChunkStatus, Dimension, Game};
use worldloom_modern_features::State;
use worldloom_save::Save;
use worldloom_world::World;

use self::classes::Classes;
use self::light::Lights;
use super::reference::Reference;
use super::table::Table;
use super::terrain::release;

/// The side of the corner that a sample takes from a world's first window.
const SAMPLE: u32 = 4;

/// The first release whose data in the reference have templates. Older worlds are made without structures.
const FIRST_WITH_TEMPLATES: Game = Game::java(1, 21, 11);

/// A chunk of either side, with its blocks over the whole height.
struct Unpacked {
    chunk: Chunk,
    states: Vec<State>,
}

impl Unpacked {
    fn new(chunk: Chunk) -> Result<Self> {
        let blocks = chunk.states().context("a chunk has no named states")?;
        let mut known = HashMap::new();
        let mut states = Vec::new();
        for run in chunk.range().ys().flat_map(|y| blocks.layer(y).chunk_by(|a, b| a == b)) {
            let name = &blocks.table().names()[usize::from(run[0].0)];
            let state = known.entry(run[0]).or_insert_with(|| State::parse(name));
            states.resize(states.len() + run.len(), state.with_context(|| format!("no block {name}"))?);
        }
        Ok(Self { chunk, states })
    }
}

/// The finished chunks that a save has of an area.
fn saved_chunks(save: &Save, dimension: Dimension, area: ChunkArea) -> Result<BTreeMap<ChunkPos, Unpacked>> {
    let mut chunks = BTreeMap::new();
    for region in save.regions(dimension)? {
        let part = ChunkArea::of_region(region).intersection(area);
        let Some(region) = (!part.is_empty()).then(|| save.region(dimension, region)).transpose()? else { continue };
        for pos in part.positions() {
            let is_full = |chunk: &Chunk| chunk.records.as_ref().is_some_and(|it| it.status == ChunkStatus::Full);
            if let Some(chunk) = region.chunk(pos)?.filter(is_full) {
                chunks.insert(pos, Unpacked::new(chunk)?);
            }
        }
    }
    Ok(chunks)
}

fn window(corners: &Value, widest: u32) -> ChunkArea {
    let [x0, z0, x1, z1] = [0, 1, 2, 3].map(|place| corners[place].as_i64().unwrap_or(0) as i32);
    ChunkArea::between(x0, z0, x1 + 1, z1 + 1).intersection(ChunkArea::new(x0, z0, widest, widest))
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/index.json")?;
    let folder = reference.dir.join("modern");
    let (window_count, widest) = if reference.thorough { (usize::MAX, 1000) } else { (1, SAMPLE) };
    let mut classes = Classes::default();
    let mut lights = Lights::default();
    // The worlds of one builder share what has been read of its jar.
    let mut builders = HashMap::new();
    for (name, entry) in index["worlds"].as_object().context("the index lists no worlds")? {
        let text = |key: &str| entry[key].as_str().with_context(|| format!("{name} has no {key}"));
        let game = release(text("version")?)?;
        let jar = folder.join(text("data")?);
        let builder = builders.entry(game).or_insert_with(|| World::builder().game(game).jar(jar));
        let mut options = builder.chosen_options().clone();
        options.seed = text("seed")?.parse()?;
        options.structures = game.since(FIRST_WITH_TEMPLATES);
        let save = Save::open(folder.join(name))?;
        for (dimension, lists) in entry["dimensions"].as_object().into_iter().flatten() {
            let world = builder.clone().options(options.clone()).dimension(dimension.parse()?).build()?;
            let windows = lists["full_windows"].as_array().filter(|_| world.has_finished_chunks());
            for area in windows.into_iter().flatten().take(window_count).map(|corners| window(corners, widest)) {
                let saved = saved_chunks(&save, world.dimension(), area)?;
                saved.keys().for_each(|&pos| lights.compare(&saved, pos));
                for ours in world.chunks(area)?.collect()? {
                    let theirs = saved.get(&ours.pos).with_context(|| format!("{name} lacks {}", ours.pos))?;
                    classes.compare(&Unpacked::new(ours)?, theirs, options.structures);
                }
            }
        }
    }
    classes.report(table);
    lights.report(table);
    Ok(())
}
