//! The edge of a console's finite overworld, where the land sinks into the sea.

use worldloom_model::{Chunk, ChunkArea, ChunkPos};

use crate::ground::{Ground, below};

/// How far from the edge the land starts to sink, in blocks.
const FALLOFF: i32 = 32;
/// The outermost column, and every one beyond it, is rock below this height and water from there to sea level.
pub(crate) const SEA_FLOOR: u8 = 54;

/// For each column of a chunk: how many blocks lie between it and the nearest edge. It is negative outside.
fn distances(bounds: ChunkArea, pos: ChunkPos) -> [i32; 256] {
    let world = bounds.blocks();
    std::array::from_fn(|column| {
        let at = pos.block(column as i32 & 15, 0, column as i32 >> 4);
        (at.x - world.x).min(world.end_x() - 1 - at.x).min(at.z - world.z).min(world.end_z() - 1 - at.z)
    })
}

/// The density that rock needs in each column, for a chunk that the falloff reaches.
pub(crate) fn thresholds(bounds: ChunkArea, pos: ChunkPos) -> Option<[f64; 256]> {
    let inland = [-FALLOFF / 16, FALLOFF / 16].into_iter().all(|reach| bounds.contains(pos.offset(reach, reach)));
    (!inland).then(|| distances(bounds, pos).map(|distance| f64::from(4 * (FALLOFF - distance).max(0))))
}

/// Levels the sea floor of the columns at and beyond the edge. PARITY: rock above sea level stays, and floats.
pub(crate) fn level_sea_floor<const BYTES: usize>(bounds: ChunkArea, pos: ChunkPos, ground: &mut Ground<BYTES>) {
    for (column, _) in distances(bounds, pos).into_iter().enumerate().filter(|(_, distance)| *distance <= 0) {
        let low: &mut [u8; 16] = ground.rock[column].first_chunk_mut().expect("a column has at least 128 layers");
        let floating = u128::from_le_bytes(*low) & !below(ground.sea[column].into());
        *low = (floating | below(SEA_FLOOR.into())).to_le_bytes();
    }
}

/// The chunks of `area`, z outer and x inner: `land` makes those within `bounds`, and `sea` each of the others.
pub(crate) fn land_in_sea(
    bounds: Option<ChunkArea>,
    area: ChunkArea,
    land: impl FnOnce(ChunkArea) -> Vec<Chunk>,
    sea: impl Fn(ChunkPos) -> Chunk,
) -> Vec<Chunk> {
    let inside = bounds.map_or(area, |bounds| area.intersection(bounds));
    let mut chunks = if inside.is_empty() { Vec::new() } else { land(inside) };
    if inside != area {
        chunks.extend(area.positions().filter(|pos| !inside.contains(*pos)).map(sea));
        chunks.sort_by_cached_key(|chunk| area.index(chunk.pos));
    }
    chunks
}
