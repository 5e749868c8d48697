//! The heights that a dimension spans.

use std::ops::Range;

/// The heights at which a dimension can hold blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeightRange {
    /// The lowest y.
    pub min_y: i32,
    /// How many layers there are.
    pub height: u32,
}

impl HeightRange {
    /// So many layers from `min_y` up.
    pub const fn new(min_y: i32, height: u32) -> Self {
        Self { min_y, height }
    }

    /// One above the highest y.
    #[inline]
    pub const fn end_y(self) -> i32 {
        self.min_y + self.height as i32
    }

    /// Whether a block can stand at `y`.
    #[inline]
    pub const fn contains(self, y: i32) -> bool {
        self.min_y <= y && y < self.end_y()
    }

    /// Every y, from the bottom.
    pub const fn ys(self) -> Range<i32> {
        self.min_y..self.end_y()
    }
}
