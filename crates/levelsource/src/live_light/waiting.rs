//! The light updates that Beta queues while it populates a window.

use std::ops::Range;

use worldloom_model::{BlockPos, ChunkPos};

use crate::Level;
use crate::ground::{below, ones};

/// The window, and one column all round.
const SIDE: i32 = Level::WIDTH + 2;

/// A set of blocks in and beside one window of a world that is 128 blocks high.
#[derive(Debug, Default)]
pub(super) struct Waiting {
    corner: BlockPos,
    /// For each column, z outer and x inner, a bit for each height. Empty while nothing waits.
    columns: Vec<u128>,
}

impl Waiting {
    pub(super) fn focus(&mut self, window: ChunkPos) {
        self.corner = window.block(0, 0, 0).offset(-1, 0, -1);
    }

    pub(super) fn add(&mut self, column: BlockPos, heights: Range<i32>) {
        self.columns.resize((SIDE * SIDE) as usize, 0);
        let index = (column.z - self.corner.z) * SIDE + column.x - self.corner.x;
        let under = |y: i32| below(y.clamp(0, 128) as u32);
        self.columns[index as usize] |= under(heights.end) & !under(heights.start);
    }

    /// Empties the set, and gives each column that was in it with its heights.
    pub(super) fn take(&mut self) -> impl Iterator<Item = (BlockPos, impl Iterator<Item = i32> + use<>)> + use<> {
        let corner = self.corner;
        let columns = (0..).zip(std::mem::take(&mut self.columns)).filter(|(_, heights)| *heights != 0);
        columns.map(move |(at, heights)| (corner.offset(at % SIDE, 0, at / SIDE), members(heights)))
    }
}

fn members(heights: u128) -> impl Iterator<Item = i32> {
    ones(heights as u64).chain(ones((heights >> 64) as u64).map(|y| y + 64)).map(|y| y as i32)
}
