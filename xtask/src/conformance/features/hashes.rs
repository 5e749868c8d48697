//! The hashes that 26.2 gave after it decorated squares of chunks in a known order.

use std::collections::BTreeMap;

use anyhow::Result;
use md5::{Digest, Md5};
use worldloom_model::{ChunkPos, Dimension, Game};
use worldloom_modern_features::{ProtoChunk, SetOrder, SkyLight};
use worldloom_modern_structures::Structures;
use worldloom_modern_terrain::Scratch;

use super::loading::{game_data, load};
use crate::conformance::reference::Reference;
use crate::conformance::table::Table;
use crate::conformance::terrain::read;

pub(super) const GAME: Game = Game::java(26, 2, 0);
const SEED: i64 = 13579;
const SIDE: i32 = 10;
const SECTION: usize = 4096;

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

pub(super) fn check(reference: &Reference, numbers: &[u32], table: &mut Table) -> Result<()> {
    let text = String::from_utf8(read(reference, "dumps/stage-hashes-26.2.tsv")?)?;
    let rows: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let data = game_data(reference, GAME, "26.2")?;
    let mut scratch = Scratch::default();
    for &dimension in Dimension::ALL {
        let (land, decoration) = load(&data, dimension)?;
        // The game that gave the hashes lit no chunk, and was patched to walk its features' sets in the order of insertion.
        let decoration = decoration.with_set_order(SetOrder::Insertion).with_sky_light(SkyLight::Full);
        let terrain = land.seeded(SEED);
        let mut hashes = BTreeMap::new();
        for row in rows.iter().filter(|row| row[0].parse() == Ok(dimension)) {
            hashes.insert(ChunkPos::new(row[1].parse()?, row[2].parse()?), row[6]);
        }
        let is_corner =
            |pos: &&ChunkPos| [pos.offset(-1, 0), pos.offset(0, -1)].iter().all(|it| !hashes.contains_key(it));
        let starts = Structures::new(&data, &land)?.seeded(SEED);
        // The equal chunks and all chunks: of all, and of those that a structure reaches.
        let mut counts = [[0; 2]; 2];
        for corner in hashes.keys().filter(is_corner).step_by(if reference.thorough { 1 } else { 5 }) {
            let square: Vec<_> = (0..SIDE * SIDE).map(|place| corner.offset(place / SIDE, place % SIDE)).collect();
            let mut chunks = BTreeMap::new();
            starts.decorate_in_order(&decoration, &terrain, &mut scratch, &mut chunks, square.iter().copied());
            for pos in square {
                let is_equal = hashes.get(&pos) == Some(&hash(&chunks[&pos], numbers).as_str());
                let is_reached = !starts.nearby(&terrain, &mut scratch, pos).starts().is_empty();
                for [equal, total] in &mut counts[..=usize::from(is_reached)] {
                    *equal += u64::from(is_equal);
                    *total += 1;
                }
            }
        }
        let [[equal, total], [equal_reached, reached]] = counts;
        table.row(format!("Features hashes, {dimension}"), equal, total, 99.0);
        table.row(format!("Features hashes, {dimension}, where a structure reaches"), equal_reached, reached, None);
    }
    Ok(())
}
