//! Evenly spaced quarts.

use worldloom_model::{Area, Biome, Height};

/// The quarts of `width` columns and `depth` rows, `step` apart, from (x, z).
#[derive(Clone, Copy, Debug)]
pub(crate) struct QuartGrid {
    x: i32,
    z: i32,
    pub(crate) step: i32,
    pub(crate) width: usize,
    pub(crate) depth: usize,
}

impl QuartGrid {
    /// One quart for each cell of `area`, whose cells are `step` quarts wide, `inset` from its corner.
    pub(crate) fn new(area: Area, step: i32, inset: i32) -> Self {
        let first = |cell: i32| cell.wrapping_mul(step).wrapping_add(inset);
        Self { x: first(area.x), z: first(area.z), step, width: area.width as usize, depth: area.depth as usize }
    }

    #[inline]
    pub(crate) fn quart(&self, column: usize, row: usize) -> (i32, i32) {
        let along = |first: i32, steps: usize| first.wrapping_add(self.step.wrapping_mul(steps as i32));
        (along(self.x, column), along(self.z, row))
    }

    /// The part of at most `side` columns and rows that starts at this column and row.
    pub(crate) fn part(&self, column: usize, row: usize, side: usize) -> Self {
        let (x, z) = self.quart(column, row);
        Self { x, z, step: self.step, width: side.min(self.width - column), depth: side.min(self.depth - row) }
    }
}

/// A dimension's biomes by quart. A height is in quarts; none means the map of the surface.
pub(crate) trait Quarts {
    /// Whether the biome varies with height.
    const HAS_CAVES: bool;
    /// Whether a coarse cell is read at its centre, and not at its corner. This follows cubiomes.
    const CENTRED: bool;

    /// Whether the fast paths are in use.
    fn has_fast_paths(&self) -> bool;

    /// The biome of one quart, computed exactly: the reference for the fast path.
    fn quart(&self, x: i32, y: Option<i32>, z: i32) -> Biome;

    /// Fills a grid by the fast path.
    fn fill_fast(&self, grid: QuartGrid, y: Option<i32>, out: &mut [Biome]);

    fn fill_grid(&self, grid: QuartGrid, y: Option<i32>, out: &mut [Biome]) {
        if self.has_fast_paths() {
            return self.fill_fast(grid, y, out);
        }
        for (place, cell) in out.iter_mut().enumerate() {
            let (x, z) = grid.quart(place % grid.width, place / grid.width);
            *cell = self.quart(x, y, z);
        }
    }
}

/// A height in quarts.
pub(crate) fn quart_height(y: Height) -> Option<i32> {
    match y {
        Height::Surface | Height::Ground => None,
        Height::At(y) => Some(y >> 2),
    }
}
