//! The edge of a console's finite overworld, where the land sinks into the sea.

use worldloom_model::{ChunkArea, ChunkPos};

use crate::ground::{Ground, below};

/// How far from the edge the land starts to sink, in blocks.
const FALLOFF: i32 = 32;
/// The outermost column, and every one beyond it, is rock below this height and open above.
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

/// Levels the columns at and beyond the edge.
pub(crate) fn level_sea_floor(bounds: ChunkArea, pos: ChunkPos, ground: &mut Ground) {
    for (rock, _) in ground.rock.iter_mut().zip(distances(bounds, pos)).filter(|(_, distance)| *distance <= 0) {
        *rock = below(SEA_FLOOR.into()).to_le_bytes();
    }
}
