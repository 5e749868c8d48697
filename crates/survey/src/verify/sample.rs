//! Choosing a few of a save's chunks, by which to tell what made it.

use worldloom_model::{Chunk, ChunkArea, ChunkPos, Dimension};
use worldloom_save::{Save, SaveError};

use super::saved::without_tags;

/// How many chunks on each side of a stored spawn are compared.
const SAMPLED: u32 = 6;
/// How many chunks of a sample are enough to tell one generator's ground from another's.
const PROBED: usize = 24;

pub(super) type Sampler = fn(&Save, Dimension) -> Result<Vec<ChunkPos>, SaveError>;

/// A few chunks of the first dimension that has any.
pub(super) fn probes(save: &Save, sampler: Sampler) -> Result<(Dimension, Vec<Chunk>), SaveError> {
    for &dimension in Dimension::ALL.iter().filter(|_| save.check_chunks().is_ok()) {
        let mut positions = sampler(save, dimension)?;
        positions = positions.iter().copied().step_by(positions.len().div_ceil(PROBED).max(1)).collect();
        let mut chunks = Vec::new();
        for in_region in positions.chunk_by(|a, b| a.region() == b.region()) {
            let region = save.region(dimension, in_region[0].region())?;
            chunks.extend(in_region.iter().filter_map(|pos| region.chunk(*pos).ok()?).map(without_tags));
        }
        if !chunks.is_empty() {
            return Ok((dimension, chunks));
        }
    }
    Ok((Dimension::Overworld, Vec::new()))
}

/// Some of the save's chunks, as near to its spawn as it has any.
pub(super) fn near_spawn(save: &Save, dimension: Dimension) -> Result<Vec<ChunkPos>, SaveError> {
    let spawn = if dimension == Dimension::Overworld { save.level().spawn.chunk() } else { ChunkPos::default() };
    let distance = |x: i32, z: i32| x.abs_diff(spawn.x).max(z.abs_diff(spawn.z));
    let mut regions = save.regions(dimension)?;
    regions.sort_by_key(|pos| distance(pos.x * 32 + 16, pos.z * 32 + 16));
    let mut positions = Vec::new();
    for pos in regions.into_iter().take(4) {
        positions.extend(save.forgive(save.region(dimension, pos))?.iter().flat_map(|region| region.positions()));
    }
    let nearest = positions.iter().min_by_key(|pos| distance(pos.x, pos.z)).copied().unwrap_or(spawn);
    let around = ChunkArea::single(nearest).grow(SAMPLED + distance(nearest.x, nearest.z).min(SAMPLED));
    positions.retain(|pos| around.contains(*pos));
    Ok(positions)
}

/// The chunks of some regions from all over the save.
pub(super) fn all_over(save: &Save, dimension: Dimension) -> Result<Vec<ChunkPos>, SaveError> {
    let regions = save.regions(dimension)?;
    let mut positions = Vec::new();
    for pos in regions.iter().step_by(regions.len().div_ceil(8).max(1)) {
        positions.extend(save.forgive(save.region(dimension, *pos))?.iter().flat_map(|region| region.positions()));
    }
    Ok(positions)
}
