//! Noise in f32, for a patch of 4×4 points at once, with a bound on its error.
//!
//! A biome depends on which side of a few edges the noises lie. So an estimate settles nearly every cell, and the
//! few that it leaves in doubt are worked out in full. The estimate's own bits never reach the output.

mod mesh;
mod slice;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use worldloom_model::Biome;
use worldloom_noise::{DoubleNoise, Permutation};

pub(crate) use self::mesh::Mesh;
use self::slice::{Cell, Slice};
use crate::grid::Grid;

/// The width of a patch, in points.
pub(crate) const SIDE: usize = 4;
/// The points of a patch, z outer and x inner.
pub(crate) const POINTS: usize = SIDE * SIDE;
/// Patches are taken in tiles of this width, in points.
const TILE: usize = 64;
/// Room for the rows of a tile, and for those that its points are shifted to.
const MOST_ROWS: usize = TILE + 32;
/// One value for each point of a patch.
pub(crate) type Lanes<S> = f32x16<S>;

/// Stands for a biome that the estimate could not settle.
pub(crate) const IN_DOUBT: Biome = Biome(u8::MAX);

/// The relative error of one f32 operation.
pub(crate) const EPSILON: f64 = f32::EPSILON as f64 / 2.0;

/// Bounds the rounding error of an octave. A fade is off by at most 28 ε and scales a difference of at most 3, on
/// each of two axes; the corners and the sums add less than 80 ε.
const ROUNDING: f64 = 256.0 * EPSILON;

/// Bounds an octave's slope along one axis: 1 from the gradients, and the fade's 15/8 times a difference of 3.
const SLOPE: f64 = 6.625;

/// The axis along which the points do not vary, and on which they lie at 0.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fixed {
    Y,
    Z,
}

/// The points of a patch, along the two free axes u and v.
#[derive(Clone, Copy)]
pub(crate) struct Patch<S: Simd> {
    /// The lowest u and v.
    corner: [f64; 2],
    /// How far the highest lie from there.
    extent: [f64; 2],
    /// How far each point does.
    offsets: [Lanes<S>; 2],
}

impl<S: Simd> Patch<S> {
    /// Points `step` apart from (x, z).
    #[inline(always)]
    pub(crate) fn regular(simd: S, x: i32, z: i32, step: i32) -> Self {
        const COLUMNS: [f32; POINTS] = [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.];
        const ROWS: [f32; POINTS] = [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.];
        let offsets = [Lanes::load_array(simd, COLUMNS) * step as f32, Lanes::load_array(simd, ROWS) * step as f32];
        Self { corner: [x.into(), z.into()], extent: [regular_extent(step); 2], offsets }
    }

    /// The same points with u and v exchanged.
    #[inline(always)]
    pub(crate) fn transposed(&self) -> Self {
        let Self { corner: [u, v], extent: [width, depth], offsets: [along, across] } = *self;
        Self { corner: [v, u], extent: [depth, width], offsets: [across, along] }
    }

    /// Each point, moved.
    #[inline(always)]
    pub(crate) fn moved(mut self, by: [Lanes<S>; 2]) -> Self {
        for (axis, by) in by.into_iter().enumerate() {
            let offsets = self.offsets[axis] + by;
            let lowest = offsets.reduce_min();
            self.offsets[axis] = offsets - lowest;
            self.corner[axis] += f64::from(lowest);
            self.extent[axis] = self.offsets[axis].reduce_max().into();
        }
        self
    }
}

/// The distance from the first point of a regular patch to the last.
pub(crate) fn regular_extent(step: i32) -> f64 {
    f64::from(step) * (SIDE - 1) as f64
}

/// A double noise, cut along one axis.
pub(crate) struct Sheet {
    slices: Vec<Slice>,
    /// The sum of its octaves' weights.
    weight: f64,
    /// The sum of their weights times their frequencies.
    steepness: f64,
    /// For each octave and for the end, the most that the octaves from there on can add or take away.
    reaches: Vec<f32>,
}

/// A worker's memory of the lattice cells that one [`Sheet`] last used.
pub(crate) type Cells = Vec<Cell>;

impl Sheet {
    pub(crate) fn new(noise: &DoubleNoise, fixed: Fixed) -> Self {
        let slices: Vec<_> = noise.octaves().iter().map(|octave| Slice::new(octave, fixed)).collect();
        let weight_from = |first: usize| slices[first..].iter().map(|slice| slice.weight).sum::<f64>();
        let reaches = (0..=slices.len()).map(|first| (weight_from(first) * Permutation::PERLIN_LIMIT) as f32).collect();
        let steepness = slices.iter().map(|slice| slice.weight * slice.frequency).sum();
        Self { weight: weight_from(0), steepness, reaches, slices }
    }

    /// The most that an estimate is off, for a patch of this extent whose points are each known to within `blur`.
    #[inline]
    pub(crate) fn error(&self, extent: f64, blur: f64) -> f64 {
        // Placing a point in its lattice cell takes three roundings.
        let misplaced = self.steepness * (blur + 3.0 * EPSILON * extent) + self.weight * 3.0 * EPSILON;
        self.weight * ROUNDING + 2.0 * SLOPE * misplaced
    }

    /// How many octaves it has.
    pub(crate) fn len(&self) -> usize {
        self.slices.len()
    }

    /// The most that the octaves from `first` on can add or take away.
    #[inline]
    pub(crate) fn reach_from(&self, first: usize) -> f32 {
        self.reaches[first]
    }

    /// The estimate at each point.
    #[inline(always)]
    pub(crate) fn sample<S: Simd>(&self, simd: S, patch: &Patch<S>, cells: &mut Cells) -> Lanes<S> {
        self.sample_octaves(simd, 0..self.len(), patch, cells)
    }

    /// The same from only some octaves, which are numbered coarse to fine.
    #[inline(never)]
    pub(crate) fn sample_octaves<S: Simd>(
        &self,
        simd: S,
        octaves: Range<usize>,
        patch: &Patch<S>,
        cells: &mut Cells,
    ) -> Lanes<S> {
        if cells.is_empty() {
            cells.resize(self.len(), Cell::NONE);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let mut sum = Lanes::splat(simd, 0.0);
                for (slice, last) in self.slices[octaves.clone()].iter().zip(&mut cells[octaves]) {
                    sum += slice.sample(simd, patch, last);
                }
                sum
            },
        )
    }

    /// The first `octaves` at a rectangle of adjacent quarts from `start`, which is far cheaper than by patches. No
    /// frequency may be above the shift's highest.
    #[inline(never)]
    pub(crate) fn sample_rows<S: Simd>(
        &self,
        simd: S,
        octaves: usize,
        start: [i32; 2],
        size: [usize; 2],
        out: &mut Strips,
    ) {
        out.depth = size[1];
        out.rows.clear();
        out.rows.resize(size[0].div_ceil(POINTS) * out.depth, Row([0.0; POINTS]));
        simd.vectorize(
            #[inline(always)]
            || {
                for slice in &self.slices[..octaves] {
                    slice.add_rows(simd, start, out.depth, &mut out.rows);
                }
            },
        );
    }
}

/// A value for each point of a rectangle: strips 16 points wide along u, each as rows along v.
#[derive(Default)]
pub(crate) struct Strips {
    rows: Vec<Row>,
    depth: usize,
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; POINTS]);

impl Strips {
    /// The 4×4 values from (u, v), with v outer.
    #[inline(always)]
    pub(crate) fn square(&self, u: usize, v: usize) -> [[f32; SIDE]; SIDE] {
        let (rows, quarter) = (&self.rows[u / POINTS * self.depth + v..][..SIDE], u % POINTS / SIDE);
        let part = |row: usize| rows[row].0.as_chunks().0[quarter];
        [part(0), part(1), part(2), part(3)]
    }

    /// The lowest and the highest u of its points, once each has moved by `scale` times its value.
    #[inline(always)]
    pub(crate) fn reach<S: Simd>(&self, simd: S, scale: f32) -> [f32; 2] {
        let (mut lowest, mut highest) = (Lanes::splat(simd, f32::MAX), Lanes::splat(simd, f32::MIN));
        for (first, strip) in (0..).step_by(POINTS).zip(self.rows.chunks(self.depth)) {
            let u = Lanes::from_fn(simd, |lane| (first + lane) as f32);
            for row in strip {
                let moved = Lanes::load_array(simd, row.0).mul_add(scale, u);
                (lowest, highest) = (lowest.min(moved), highest.max(moved));
            }
        }
        [lowest.reduce_min(), highest.reduce_max()]
    }
}

/// The nearest and the second nearest of some candidates, in each lane.
pub(crate) struct Contest<S: Simd> {
    winner: i32x16<S>,
    nearest: Lanes<S>,
    second: Lanes<S>,
}

impl<S: Simd> Contest<S> {
    /// Starts with candidate 0, at this squared distance.
    #[inline(always)]
    pub(crate) fn new(simd: S, squared: Lanes<S>) -> Self {
        Self { winner: i32x16::splat(simd, 0), nearest: squared, second: Lanes::splat(simd, f32::MAX) }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, simd: S, candidate: usize, squared: Lanes<S>) {
        self.winner = squared.simd_lt(self.nearest).select(i32x16::splat(simd, candidate as i32), self.winner);
        self.second = self.second.min(self.nearest.max(squared));
        self.nearest = self.nearest.min(squared);
    }

    /// The winners, with -1 where moving the point by `error` could change that.
    #[inline(always)]
    pub(crate) fn winners(&self, simd: S, error: f32) -> i32x16<S> {
        // No distance changes by more than the point moves. The factor covers the rounding of the distances.
        let clear = self.second.sqrt().simd_gt(self.nearest.sqrt() * 1.000_01 + 2.0 * error);
        clear.select(self.winner, i32x16::splat(simd, -1))
    }
}

/// The place of one patch.
pub(crate) struct Spot {
    pub(crate) tile: Grid,
    /// The column and the row of its first point, within the tile.
    pub(crate) within: (usize, usize),
    /// The same within the whole grid.
    place: (usize, usize),
}

impl Spot {
    /// Its first point.
    #[inline]
    pub(crate) fn quart(&self) -> (i32, i32) {
        self.tile.quart(self.within.0, self.within.1)
    }
}

/// The patches of a grid, in tiles of at most [`TILE`] points a side.
pub(crate) fn spots(grid: Grid, tile: usize) -> impl Iterator<Item = Spot> {
    let corners = |grid: Grid, side: usize| {
        let across = grid.width.div_ceil(side);
        (0..across * grid.depth.div_ceil(side)).map(move |place| (place % across * side, place / across * side))
    };
    corners(grid, tile).flat_map(move |(column, row)| {
        let tile = grid.part(column, row, tile);
        corners(tile, SIDE).map(move |within| Spot { tile, within, place: (column + within.0, row + within.1) })
    })
}

/// Fills a grid patch by patch. `exact` is given each quart that `estimate` leaves in doubt.
pub(crate) fn fill_by_patches(
    grid: Grid,
    out: &mut [Biome],
    mut estimate: impl FnMut(&Spot) -> [Biome; POINTS],
    exact: impl Fn(i32, i32) -> Biome,
) {
    // An estimate costs as much as a few exact points, and the first one builds tables.
    let worth_it = out.len() > 4;
    spots(grid, TILE).for_each(|spot| {
        let (patch, (column, first_row)) = (if worth_it { estimate(&spot) } else { [IN_DOUBT; POINTS] }, spot.place);
        let whole = column + SIDE <= grid.width && !patch.iter().fold(false, |any, biome| any | (*biome == IN_DOUBT));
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use worldloom_noise::JavaRandom;

    use super::*;
    use crate::overworld::{Noise, Noises};

    #[test]
    fn estimates_stay_well_within_their_bound() {
        let mut random = JavaRandom::new(1);
        for noise in Noise::ALL {
            let noises = Noises::new(random.next_long(), false, worldloom_noise::simd::Isa::detect());
            let exact = noises.get(noise);
            for (fixed, step) in [(Fixed::Y, 1), (Fixed::Z, 1), (Fixed::Y, 64), (Fixed::Z, 16)] {
                let (sheet, mut cells) = (Sheet::new(exact, fixed), Cells::new());
                for _ in 0..200 {
                    let (x, z) = (random.next_i32() >> 8, random.next_i32() >> 8);
                    let estimates = dispatch!(Level::new(), simd => {
                        sheet.sample(simd, &Patch::regular(simd, x, z, step), &mut cells).to_array()
                    });
                    for (point, estimate) in (0..).zip(estimates) {
                        let (u, v) = (f64::from(x + point % 4 * step), f64::from(z + point / 4 * step));
                        let value = if fixed == Fixed::Y { exact.sample(u, 0.0, v) } else { exact.sample(u, v, 0.0) };
                        assert!((value - f64::from(estimate)).abs() < sheet.error(regular_extent(step), 0.0) / 4.0);
                    }
                }
            }
        }
    }
}
