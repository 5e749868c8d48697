//! A grid, patch by patch.

use worldloom_model::Biome;

use super::{IN_DOUBT, POINTS, SIDE, TILE, any_in_doubt};
use crate::grid::QuartGrid;

/// The position of one patch in a grid.
pub(crate) struct PatchPos {
    pub(crate) tile: QuartGrid,
    /// The column and the row of the patch's first point, within the tile.
    pub(crate) within: (usize, usize),
    /// The column and the row of the patch's first point, within the whole grid.
    place: (usize, usize),
}

impl PatchPos {
    /// The quart of the patch's first point.
    #[inline]
    pub(crate) fn quart(&self) -> (i32, i32) {
        self.tile.quart(self.within.0, self.within.1)
    }
}

/// The patches of a grid, in tiles of at most [`TILE`] points a side.
pub(crate) fn patch_positions(grid: QuartGrid, tile: usize) -> impl Iterator<Item = PatchPos> {
    let corners = |grid: QuartGrid, side: usize| {
        let across = grid.width.div_ceil(side);
        (0..across * grid.depth.div_ceil(side)).map(move |place| (place % across * side, place / across * side))
    };
    corners(grid, tile).flat_map(move |(column, row)| {
        let tile = grid.part(column, row, tile);
        corners(tile, SIDE).map(move |within| PatchPos { tile, within, place: (column + within.0, row + within.1) })
    })
}

/// Fills a grid patch by patch. `exact` is given each quart that `estimate` leaves in doubt.
pub(crate) fn fill_by_patches(
    grid: QuartGrid,
    out: &mut [Biome],
    mut estimate: impl FnMut(&PatchPos) -> [Biome; POINTS],
    exact: impl Fn(i32, i32) -> Biome,
) {
    // An estimate costs as much as a few exact points, and the first one builds tables.
    let worth_it = out.len() > 4;
    patch_positions(grid, TILE).for_each(|spot| {
        let (patch, (column, first_row)) = (if worth_it { estimate(&spot) } else { [IN_DOUBT; POINTS] }, spot.place);
        let whole = column + SIDE <= grid.width && !any_in_doubt(&patch);
        for (row, biomes) in (first_row..grid.depth).zip(patch.as_chunks::<SIDE>().0) {
            let line = &mut out[row * grid.width..][column..grid.width];
            if whole {
                line[..SIDE].copy_from_slice(biomes);
                continue;
            }
            for (column, (cell, &biome)) in (column..).zip(line.iter_mut().zip(biomes)) {
                let (x, z) = grid.quart(column, row);
                *cell = if biome == IN_DOUBT { exact(x, z) } else { biome };
            }
        }
    });
}
