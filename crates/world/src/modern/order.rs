//! The fixed order in which chunks are decorated.
//!
//! Decorating a chunk writes into its eight neighbours, so a square of 2×2 chunks works on a *window* of 4×4. Each of four
//! passes covers the plane with windows that do not overlap, and between them they decorate every chunk once.
//!
//! Each pass is moved from the one before along one axis only. So a window of the last pass needs 52 chunks decorated
//! and 12×8 carved, where one chunk needs 108 and 243 after nine passes by (x mod 3, z mod 3).

use worldloom_model::{ChunkArea, ChunkPos};

/// The number of passes.
pub(super) const PASSES: u8 = 4;

/// The side of a window.
pub(super) const SIDE: u32 = 4;

/// No chunk that finishing another needs lies farther from it than this.
pub(super) const REACH: u32 = 7;

/// The corner of one window of each pass. The last windows straddle the borders of regions, since light needs the
/// chunks on both sides.
const CORNERS: [[i32; 2]; PASSES as usize] = [[2, 0], [0, 0], [0, 2], [2, 2]];

/// The 4×4 chunks that one step of a pass works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Window {
    pub(super) pass: u8,
    corner: ChunkPos,
}

impl Window {
    /// The one window of a pass that holds a chunk.
    pub(super) fn of(pass: u8, pos: ChunkPos) -> Self {
        let [x, z] = CORNERS[usize::from(pass)];
        Self { pass, corner: ChunkPos::new(((pos.x - x) & !3) + x, ((pos.z - z) & !3) + z) }
    }

    /// The windows of a pass that hold any chunk of an area.
    pub(super) fn covering(pass: u8, area: ChunkArea) -> impl Iterator<Item = Self> {
        let first = Self::of(pass, ChunkPos::new(area.x, area.z)).corner;
        let tiles = ChunkArea::between(first.x, first.z, area.end_x(), area.end_z()).tiles(SIDE, SIDE);
        tiles.map(move |tile| Self { pass, corner: ChunkPos::new(tile.x, tile.z) })
    }

    pub(super) fn area(self) -> ChunkArea {
        ChunkArea::new(self.corner.x, self.corner.z, SIDE, SIDE)
    }

    /// The chunks that are decorated, in their order.
    pub(super) fn square(self) -> [ChunkPos; 4] {
        [[1, 1], [1, 2], [2, 1], [2, 2]].map(|[x, z]| self.corner.offset(x, z))
    }
}

/// A chunk and its eight neighbours, in rows from the north-west.
pub(super) fn nine_around(pos: ChunkPos) -> [ChunkPos; 9] {
    std::array::from_fn(|place| pos.offset(place as i32 % 3 - 1, place as i32 / 3 - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chunk_is_decorated_once_and_needs_nothing_out_of_reach() {
        for pos in ChunkArea::new(-3, -3, 6, 6).positions() {
            assert_eq!((0..PASSES).filter(|&pass| Window::of(pass, pos).square().contains(&pos)).count(), 1);
            let widen = |area, pass| Window::covering(pass, area).map(Window::area).fold(area, ChunkArea::hull);
            let needed = (0..PASSES).rev().fold(ChunkArea::single(pos), widen);
            assert_eq!((needed.width, needed.depth), (12, 8));
            assert_eq!(needed.intersection(ChunkArea::single(pos).grow(REACH)), needed);
        }
    }
}
