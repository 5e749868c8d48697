//! Making one region of an extension.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, PieceStates, RegionPos};
use worldloom_save::{ChunkEncoder, Region, SaveError, StoredChunk};

use super::ledger::{WindowLedger, WindowState};
use super::players::ChunkVersions;
use super::{Extension, stored, undo};
use crate::classic::order::windows_needed_for;
use crate::classic::patch::rectangles;
use crate::{ExportError, Patch};

/// A region with its new land.
pub(super) struct Made {
    pub(super) region: Region,
    /// How many chunks were added or changed.
    pub(super) written: usize,
    /// The state of the structure pieces in those.
    pub(super) pieces: PieceStates,
}

/// Generates the new land of one region. `None` if nothing changes there.
pub(super) fn make(extension: &Extension, pos: RegionPos) -> Result<Option<Made>, ExportError> {
    let Extension { save, ledger, .. } = extension;
    let written: Vec<_> = ChunkArea::of_region(pos).positions().filter(|pos| ledger.is_written(*pos)).collect();
    if written.is_empty() {
        return Ok(None);
    }
    let mut land = finished_land(extension, &written)?;
    light(ledger, &mut land, &written);

    let (world, format) = (ledger.world, save.level().format);
    let encoder = ChunkEncoder::new(world.options().game, format, world.dimension());
    let mut region = save.region(world.dimension(), pos)?;
    let chunks: Vec<&Chunk> = written.iter().filter_map(|pos| land.get(*pos)).collect();
    let encoded: Vec<_> = chunks.par_iter().map(|chunk| encode(&encoder, ledger, &region, chunk)).collect();
    for (chunk, stored) in chunks.iter().zip(encoded) {
        region.insert(chunk.pos, &stored?)?;
    }
    let mut pieces = PieceStates::default();
    chunks.iter().for_each(|chunk| pieces.merge(&chunk.handover.pieces));
    Ok(Some(Made { region, written: written.len(), pieces }))
}

/// The `written` chunks and the ring around them, after every window that is due.
fn finished_land<'a>(extension: &Extension<'a>, written: &[ChunkPos]) -> Result<Patch<'a>, ExportError> {
    let Extension { save, ledger, homes, .. } = extension;
    let ring = written.iter().flat_map(|pos| ChunkArea::single(*pos).grow(1).positions());
    let mut wanted: AHashSet<_> = ring.filter(|pos| ledger.is_written(*pos) || ledger.is_stored(*pos)).collect();
    let due = windows_needed_for(ledger.generator.passes(), &mut wanted, |pass, window| {
        ledger.window(pass, window) == WindowState::Due
    });
    let reached: AHashSet<_> =
        due.iter().flat_map(|(_, windows)| windows).flat_map(|it| Level::positions(*it)).collect();
    let (touched, untouched): (AHashMap<_, _>, AHashMap<_, _>) =
        stored::read(save, ledger, wanted.iter().copied())?.into_iter().partition(|(pos, _)| reached.contains(pos));

    wanted.retain(|pos| !untouched.contains_key(pos));
    let mut land = extension.begun.replay(ledger, &wanted);
    let mut replayed = AHashMap::new();
    for (pos, stored) in &touched {
        if let Some(chunk) = land.chunks.get_mut(pos) {
            let resumed = resume(ledger, stored, chunk);
            replayed.insert(*pos, std::mem::replace(&mut **chunk, resumed));
        }
    }
    let near_homes = land.chunks.iter().filter(|(pos, _)| homes.is_near(**pos));
    let before: BTreeMap<_, _> = near_homes.map(|(pos, chunk)| (*pos, Chunk::clone(chunk))).collect();
    due.iter().for_each(|(pass, windows)| land.run(*pass, windows));

    let (bare, blocks) = (ledger.world.patch(touched.keys().copied())?, ledger.world.block_table());
    land.chunks.par_iter_mut().for_each(|(pos, chunk)| match (touched.get(pos), bare.get(*pos), replayed.get(pos)) {
        (Some(stored), Some(bare), Some(replayed)) => {
            ChunkVersions { blocks, stored, bare, replayed }.restore(chunk);
            chunk.compute_heights(blocks);
        }
        _ => ledger.generator.finish(chunk),
    });
    land.chunks.extend(untouched.into_iter().map(|(pos, chunk)| (pos, Box::new(chunk))));
    undo::keep_out(&homes.space, &before, &mut land, blocks);
    Ok(land)
}

/// A stored chunk's blocks, with the state of generation that a save does not hold, which its replay supplies: the
/// state of pieces, the biomes that McRegion lacks, and the height map as the game has it while it populates.
fn resume(ledger: &WindowLedger, stored: &Chunk, replayed: &Chunk) -> Chunk {
    let (mut chunk, mut settled) = (stored.clone(), replayed.clone());
    let used =
        chunk.bytes().ids.iter().rposition(|id| *id != 0).map_or(0, |top| (top + 1).next_multiple_of(Chunk::SECTION));
    let len = used.max(replayed.bytes().ids.len()).max(chunk.bytes().add.0.len() * 2);
    chunk.bytes_mut().ids.resize(len, 0);
    chunk.compute_heights(ledger.world.block_table());
    settled.compute_heights(ledger.world.block_table());
    for column in (0..Chunk::LAYER).filter(|column| settled.heights[*column] != replayed.heights[*column]) {
        if chunk.heights[column] == settled.heights[column] {
            chunk.heights[column] = replayed.heights[column];
        }
    }
    (chunk.biomes, chunk.handover, chunk.block_entities) = (settled.biomes, settled.handover, Vec::new());
    chunk
}

fn light(ledger: &WindowLedger, land: &mut Patch, written: &[ChunkPos]) {
    let areas = rectangles(&written.iter().copied().collect()).into_par_iter();
    let lit: Vec<_> = areas.map(|area| (area, ledger.generator.lighting.light(area, |pos| land.get(pos)))).collect();
    for (pos, light) in lit.into_iter().flat_map(|(area, lights)| area.positions().zip(lights)) {
        land.chunks.entry(pos).and_modify(|chunk| chunk.light = Some(light));
    }
}

fn encode(
    encoder: &ChunkEncoder,
    ledger: &WindowLedger,
    region: &Region,
    chunk: &Chunk,
) -> Result<StoredChunk, SaveError> {
    let damaged = |damage| region.error(chunk.pos, damage);
    match (region.stored(chunk.pos)?, ledger.is_stored(chunk.pos)) {
        (None, false) => Ok(encoder.encode(chunk)),
        (Some(old), true) => encoder.rewrite(&old, chunk).map_err(damaged),
        _ => Err(SaveError::Disturbed { path: region.path().to_owned() }),
    }
}
