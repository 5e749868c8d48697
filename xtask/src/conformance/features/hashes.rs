//! The hashes that 26.2 gave after it decorated squares of chunks in a known order.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use md5::{Digest, Md5};
use worldloom_model::{Biome, ChunkArea, ChunkPos, Dimension, Game, Height, Scale, WorldOptions};
use worldloom_modern_features::{ProtoChunk, SetOrder, SkyLight};
use worldloom_modern_terrain::{Beards, LandStage, Scratch};
use worldloom_structures::placement::Placement;

use super::loading::{game_data, load};
use crate::conformance::reference::Reference;
use crate::conformance::table::Table;
use crate::conformance::terrain::read;

pub(super) const GAME: Game = Game::java(26, 2, 0);
const SEED: i64 = 13579;
const SIDE: i32 = 10;
const SECTION: usize = 4096;

/// The structures that can change a chunk more than `NEAR` chunks from their start. None does beyond `FAR`.
const SPRAWLING: [&str; 10] = [
    "mineshaft",
    "village",
    "outpost",
    "ancient_city",
    "trail_ruins",
    "trial_chambers",
    "mansion",
    "fortress",
    "bastion",
    "end_city",
];
const NEAR: u32 = 3;
const FAR: u32 = 7;

fn hash(chunk: &ProtoChunk, numbers: &[u32]) -> String {
    let mut hash = Md5::new();
    let mut sections = chunk.states().chunks(SECTION);
    for _ in 0..chunk.range().height / 16 {
        match sections.next().filter(|states| !states.iter().all(|state| state.is_air())) {
            Some(states) => {
                hash.update(Vec::from_iter(states.iter().map(|it| numbers[it.index()].to_be_bytes())).as_flattened())
            }
            None => hash.update([0]),
        }
    }
    format!("{:x}", hash.finalize())
}

/// The chunks of a square that no structure can have changed. The hashes were taken with structures.
fn clear_of_structures(dimension: Dimension, square: &[ChunkPos]) -> Result<Vec<ChunkPos>> {
    let options = WorldOptions::new(GAME, SEED);
    let biomes = worldloom_climate::biome_source(&options, dimension).context("no biomes")?;
    let area = square.iter().map(|&pos| ChunkArea::single(pos)).reduce(ChunkArea::hull).context("no chunks")?;
    let mut reached = Vec::new();
    // No stronghold lies as far out as these squares, and a slime chunk has no blocks.
    for placement in
        Placement::all(&options, dimension).iter().filter(|it| !["stronghold", "slime_chunk"].contains(&it.kind()))
    {
        let reach = if SPRAWLING.iter().any(|name| placement.kind().contains(name)) { FAR } else { NEAR };
        let starts = placement.starts(SEED, &*biomes, area.grow(reach));
        reached.extend(starts.into_iter().map(|start| ChunkArea::single(start).grow(reach)));
    }
    let has_fossils = |pos| {
        let quarts = ChunkArea::single(pos).grow(NEAR).blocks().coarsen(4);
        dimension == Dimension::Nether
            && biomes.area(Scale::Quart, quarts, Height::At(64)).contains(&Biome::SOUL_SAND_VALLEY)
    };
    Ok(square.iter().copied().filter(|&pos| !reached.iter().any(|it| it.contains(pos)) && !has_fossils(pos)).collect())
}

pub(super) fn check(reference: &Reference, numbers: &[u32], table: &mut Table) -> Result<()> {
    let text = String::from_utf8(read(reference, "dumps/stage-hashes-26.2.tsv")?)?;
    let rows: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let data = game_data(reference, GAME, "26.2")?;
    let mut scratch = Scratch::default();
    for &dimension in Dimension::ALL {
        let (land, decoration) = load(&data, dimension)?;
        // The game that gave the hashes lit no chunk, and was patched to walk its sets in the order of insertion.
        let decoration = decoration.with_set_order(SetOrder::Insertion).with_sky_light(SkyLight::Full);
        let terrain = land.seeded(SEED);
        let mut hashes = BTreeMap::new();
        for row in rows.iter().filter(|row| row[0].parse() == Ok(dimension)) {
            hashes.insert(ChunkPos::new(row[1].parse()?, row[2].parse()?), row[6]);
        }
        let is_corner =
            |pos: &&ChunkPos| [pos.offset(-1, 0), pos.offset(0, -1)].iter().all(|it| !hashes.contains_key(it));
        let mut all = Vec::new();
        let mut clear = Vec::new();
        for corner in hashes.keys().filter(is_corner).step_by(if reference.thorough { 1 } else { 5 }) {
            let square: Vec<_> = (0..SIDE * SIDE).map(|place| corner.offset(place / SIDE, place % SIDE)).collect();
            let mut chunks = BTreeMap::new();
            let carve = |pos| terrain.chunk(&mut scratch, pos, LandStage::Carved, &Beards::default());
            decoration.decorate_in_order(&terrain, &mut chunks, square.iter().copied(), carve, &mut ());
            let clear_chunks = clear_of_structures(dimension, &square)?;
            for pos in square {
                let is_equal = hashes.get(&pos) == Some(&hash(&chunks[&pos], numbers).as_str());
                all.push(is_equal);
                clear.extend(clear_chunks.contains(&pos).then_some(is_equal));
            }
        }
        for (what, outcomes, floor) in
            [("built without structures", all, None), ("with no structure near", clear, Some(99.0))]
        {
            let equal = outcomes.iter().filter(|is_equal| **is_equal).count();
            table.row(format!("Features hashes, {dimension}, {what}"), equal as u64, outcomes.len() as u64, floor);
        }
    }
    Ok(())
}
