//! Noise in f32, for a patch of 4×4 points at once, with a bound on its error.
//!
//! A biome depends on which side of a few edges the noises lie. So an estimate settles nearly every cell, and the
//! few that it leaves in doubt are worked out in full. The estimate's own bits never reach the output.

mod contest;
mod line;
mod mesh;
mod slice;
mod strips;
mod tiles;

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use worldloom_model::Biome;
use worldloom_noise::{DoubleNoise, Permutation};

pub(crate) use self::contest::NearestTwo;
pub(crate) use self::mesh::Mesh;
use self::slice::{LatticeCell, Slice};
use self::strips::StripRow;
pub(crate) use self::strips::Strips;
pub(crate) use self::tiles::{PatchPos, fill_by_patches, patch_positions};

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

#[inline(always)]
pub(crate) fn any_in_doubt(biomes: &[Biome; POINTS]) -> bool {
    biomes.iter().fold(false, |any, biome| any | (*biome == IN_DOUBT))
}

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
pub(crate) struct PointPatch<S: Simd> {
    /// The lowest u and v.
    corner: [f64; 2],
    /// The distance from `corner` to the highest u and v.
    extent: [f64; 2],
    /// Each point's offset from `corner`.
    offsets: [Lanes<S>; 2],
}

impl<S: Simd> PointPatch<S> {
    /// Points `step` apart from (x, z).
    #[inline(always)]
    pub(crate) fn regular(simd: S, x: i32, z: i32, step: i32) -> Self {
        const COLUMNS: [f32; POINTS] = [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.];
        const ROWS: [f32; POINTS] = [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.];
        let offsets = [Lanes::load_array(simd, COLUMNS) * step as f32, Lanes::load_array(simd, ROWS) * step as f32];
        Self { corner: [x.into(), z.into()], extent: [regular_extent(step); 2], offsets }
    }

    /// The patch with u and v exchanged.
    #[inline(always)]
    pub(crate) fn transposed(&self) -> Self {
        let Self { corner: [u, v], extent: [width, depth], offsets: [along, across] } = *self;
        Self { corner: [v, u], extent: [depth, width], offsets: [across, along] }
    }

    /// The patch with each point moved. Only a [`Mesh`] can read it until it is [`anchored`](Self::anchored).
    #[inline(always)]
    pub(crate) fn moved(self, [along, across]: [Lanes<S>; 2]) -> Self {
        Self { offsets: [self.offsets[0] + along, self.offsets[1] + across], ..self }
    }

    /// The patch with its corner and extent recomputed from its points.
    #[inline(always)]
    pub(crate) fn anchored(mut self) -> Self {
        for (axis, offsets) in self.offsets.into_iter().enumerate() {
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
pub(crate) struct NoiseSheet {
    slices: Vec<Slice>,
    /// The sum of the octaves' weights.
    weight: f64,
    /// The sum of each octave's weight times its frequency.
    steepness: f64,
    /// For each octave and for the end, the most that the octaves from there on can add or take away.
    reaches: Vec<f32>,
}

/// A worker's memory of the lattice cells that one [`NoiseSheet`] last used.
pub(crate) type CellCache = Vec<LatticeCell>;

impl NoiseSheet {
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

    /// The number of octaves.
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
    pub(crate) fn sample<S: Simd>(&self, simd: S, patch: &PointPatch<S>, cells: &mut CellCache) -> Lanes<S> {
        self.sample_octaves(simd, 0..self.len(), patch, cells)
    }

    /// Like [`sample`](Self::sample), from only some octaves, which are numbered coarse to fine.
    #[inline(never)]
    pub(crate) fn sample_octaves<S: Simd>(
        &self,
        simd: S,
        octaves: Range<usize>,
        patch: &PointPatch<S>,
        cells: &mut CellCache,
    ) -> Lanes<S> {
        if cells.is_empty() {
            cells.resize(self.len(), LatticeCell::NONE);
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

    /// Estimates the first `octaves` on a rectangle of adjacent quarts from `start`, which is far cheaper than by
    /// patches. No frequency may be above the shift noise's highest.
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
        out.rows.resize(size[0].div_ceil(POINTS) * out.depth, StripRow([0.0; POINTS]));
        simd.vectorize(
            #[inline(always)]
            || {
                for slice in &self.slices[..octaves] {
                    slice.add_rows(simd, start, out);
                }
            },
        );
    }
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
                let (sheet, mut cells) = (NoiseSheet::new(exact, fixed), CellCache::new());
                for _ in 0..200 {
                    let (x, z) = (random.next_i32() >> 8, random.next_i32() >> 8);
                    let estimates = dispatch!(Level::new(), simd => {
                        sheet.sample(simd, &PointPatch::regular(simd, x, z, step), &mut cells).to_array()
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
