//! Finds the floor and the ceiling around a position.

use crate::prelude::*;

/// The heights of the blocks that bound an open stretch of a column, where they were found.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) floor: Option<i32>,
    pub(super) ceiling: Option<i32>,
}

impl Gap {
    /// Walks up and down from `pos` through open blocks, fewer than `range` each way. `None` if `pos` is not open.
    pub(super) fn scan(
        region: &Region,
        pos: BlockPos,
        range: i32,
        is_open: impl Fn(State) -> bool,
        is_edge: impl Fn(State) -> bool,
    ) -> Option<Self> {
        let edge = |direction| {
            let steps = (0..range - 1).take_while(|&steps| is_open(region.get(pos.steps(direction, steps)))).count();
            let end = pos.steps(direction, steps as i32);
            is_edge(region.get(end)).then_some(end.y)
        };
        is_open(region.get(pos)).then(|| Self { floor: edge(Down), ceiling: edge(Up) })
    }
}

/// Whether a block is air or plain water, which things in caves grow into.
#[inline]
pub(super) fn is_air_or_water(state: State) -> bool {
    state.is_air() || state.is(WATER)
}
