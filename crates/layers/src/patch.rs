//! Sixteen by four cells at once, for a layer whose maps are mostly narrower than a [`Run`](crate::lanes::Run).
//!
//! A cell is known by its number in the patch, row by row. Everything here is `inline(always)`, as in `lanes`.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use crate::lanes::ones;
use crate::random::Scaled;
use crate::{Biome, CellRng, Grid, LayerSeed};

pub(crate) const PATCH_WIDTH: usize = 16;
pub(crate) const PATCH_DEPTH: usize = 4;

/// A patch of the parent, with its neighbours.
pub(crate) struct CellPatch<'a, S: Simd> {
    simd: S,
    x: i32,
    z: i32,
    rows: [&'a [Biome; PATCH_WIDTH + 2]; PATCH_DEPTH + 2],
    /// A bit for each cell that lies in the area.
    inside: u64,
}

impl<'a, S: Simd> CellPatch<'a, S> {
    /// The patch from (x, z) on, where the area has `width` more columns, at most a patch's, and `depth` more rows.
    #[inline(always)]
    pub(crate) fn new(simd: S, parent: &'a Grid, x: i32, z: i32, width: usize, depth: usize) -> Self {
        let (cells, stride) = (parent.onward(x - 1, z - 1), parent.stride());
        let row = |row: usize| cells[row * stride..].first_chunk().expect("a grid has room to spare");
        let columns = ((1 << width) - 1) * 0x0001_0001_0001_0001;
        let inside = columns >> (PATCH_WIDTH * PATCH_DEPTH.saturating_sub(depth));
        Self { simd, x, z, rows: [row(0), row(1), row(2), row(3), row(4), row(5)], inside }
    }

    #[inline(always)]
    fn row(&self, column: usize, row: usize) -> u8x16<S> {
        u8x16::from_slice(self.simd, &Biome::as_bytes(self.rows[row])[column..][..PATCH_WIDTH])
    }

    #[inline(always)]
    fn shifted(&self, column: usize, row: usize) -> u8x64<S> {
        let upper = self.row(column, row).combine(self.row(column, row + 1));
        upper.combine(self.row(column, row + 2).combine(self.row(column, row + 3)))
    }

    #[inline(always)]
    pub(crate) fn centre(&self) -> u8x64<S> {
        self.shifted(1, 1)
    }

    /// Each cell's neighbours to the north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub(crate) fn corners(&self) -> [u8x64<S>; 4] {
        [self.shifted(0, 0), self.shifted(2, 0), self.shifted(0, 2), self.shifted(2, 2)]
    }

    /// The four [`corners`](Self::corners) of one cell.
    #[inline(always)]
    pub(crate) fn corners_of(&self, cell: usize) -> [Biome; 4] {
        let (column, row) = (cell % PATCH_WIDTH, cell / PATCH_WIDTH);
        let (north, south) = (self.rows[row], self.rows[row + 2]);
        [north[column], north[column + 2], south[column], south[column + 2]]
    }

    /// The patch's cells that are set in `mask` and lie in the area.
    #[inline(always)]
    pub(crate) fn cells(&self, mask: mask8x64<S>) -> impl Iterator<Item = usize> {
        ones(mask.to_bitmask() & self.inside)
    }

    /// Writes the patch's new cells. Cells outside the area land in the grid's spare room.
    #[inline(always)]
    pub(crate) fn store(&self, cells: &[u8; PATCH_WIDTH * PATCH_DEPTH], out: &mut Grid) {
        let (column, stride) = (self.x.abs_diff(out.area().x) as usize, out.stride());
        let places = Biome::as_bytes_mut(&mut out.onward_mut(self.z)[column..]);
        for (row, cells) in cells.chunks_exact(PATCH_WIDTH).enumerate() {
            places[row * stride..][..PATCH_WIDTH].copy_from_slice(cells);
        }
    }
}

/// [`LayerSeed::at`] for the cells of a patch, with what a column or a row shares worked out once.
pub(crate) struct PatchDraws {
    start: Scaled,
    addend: Scaled,
    xs: [Scaled; PATCH_WIDTH],
    /// Each column's RNG state after the first step, before z is added.
    firsts: [u64; PATCH_WIDTH],
    zs: [Scaled; PATCH_DEPTH],
}

impl PatchDraws {
    #[inline(always)]
    pub(crate) fn new(seed: &LayerSeed) -> Self {
        Self { start: seed.start, addend: seed.addend, xs: [Scaled(0); _], firsts: [0; _], zs: [Scaled(0); _] }
    }

    #[inline(always)]
    pub(crate) fn set_columns(&mut self, x: i32, width: usize) {
        for (x, (scaled, first)) in (x..).zip(self.xs.iter_mut().zip(&mut self.firsts)).take(width) {
            *scaled = Scaled::new(x as u64);
            *first = Scaled(self.start.0.wrapping_add(scaled.0)).mix(Scaled(0)).0;
        }
    }

    #[inline(always)]
    pub(crate) fn set_rows(&mut self, z: i32) {
        self.zs = std::array::from_fn(|row| Scaled::new((z + row as i32) as u64));
    }

    #[inline(always)]
    pub(crate) fn at(&self, cell: usize) -> CellRng {
        let (column, z) = (cell % PATCH_WIDTH, self.zs[cell / PATCH_WIDTH]);
        let state = Scaled(self.firsts[column].wrapping_add(z.0)).mix(self.xs[column]).mix(z);
        CellRng { state, addend: self.addend }
    }
}
