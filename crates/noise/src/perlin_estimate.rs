//! Perlin noise at eight points at once, in single precision.
//!
//! The result is an estimate with a known error. That settles nearly every question about the sign of a density, and
//! the few that it leaves open go to [`PerlinNoise`].
//!
//! The game hashes x, then y, then z. Points in a row along z share the first two steps, so one table, made once for the
//! row's z, takes that shared hash to all eight gradients.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x16, u8x32, u32x8};

use crate::improved_noise::LatticeCoord;
use crate::permutation::PACKED_GRADIENTS;
use crate::{Axis, ImprovedNoise, PerlinNoise};

const LANES: usize = 8;
/// How many octaves fetch their gradients before any is worked out, so that their cache misses overlap.
const BATCH: usize = 8;

/// Estimates of a [`PerlinNoise`] on a grid.
#[doc(hidden)]
pub struct PerlinEstimate<'a> {
    octaves: Vec<OctaveEstimate<'a>>,
}

struct OctaveEstimate<'a> {
    noise: &'a ImprovedNoise,
    /// Halved, since packed gradients are doubled.
    amplitude: f32,
    xs: Vec<NarrowPlace>,
    ys: Vec<NarrowPlace>,
    rows: Vec<SampleRow>,
}

struct NarrowPlace {
    cell: u8,
    within: f32,
    fade: f32,
}

/// Eight samples along z.
struct SampleRow {
    within: [f32; LANES],
    fade: [f32; LANES],
    /// For each hash of x and y: the packed gradient to the north of each sample. The next entry has those to the south.
    gradients: [[u8; LANES]; 257],
}

impl<'a> PerlinEstimate<'a> {
    /// How many samples along z make a row.
    pub const LANES: usize = LANES;

    /// No octave is farther from 0 than this times its amplitude. A gradient takes two offsets, of which that along y is
    /// at most 1. Those along x and z have mean squares of at most ¼ over a cell's corners, which bounds the other by √½.
    pub const LIMIT: f32 = 1.71;

    /// No estimate differs from the exact noise by more than this times the sum of its octaves' amplitudes.
    ///
    /// In units of 2⁻²⁴, a corner's product is off by at most 3, each of the three interpolations adds at most 7, and
    /// summing from the finest octave at most 4, with or without fused multiplication. The other 4 cover the game's
    /// rounding of its coordinates, which depends on the chunk that asks: at the world's border, and at the steps that
    /// terrain uses, that is less than 1.
    pub const ERROR: f32 = 32.0 / (1 << 24) as f32;

    /// Prepares a grid. `None` if it reaches the Far Lands, where the noise has no bounds.
    #[inline(always)]
    pub fn new(noise: &'a PerlinNoise, x: Axis, y: Axis, z: Axis) -> Option<Self> {
        let z = z.part(0, z.samples().next_multiple_of(LANES));
        let (mut octaves, mut places) = (Vec::with_capacity(noise.octaves.len()), [const { Vec::new() }; 3]);
        for (octave, frequency) in noise.with_frequencies() {
            for (index, (axis, places)) in [x, y, z].into_iter().zip(&mut places).enumerate() {
                noise.locate(octave, frequency, index, axis, places);
                if !places.iter().all(|place| (0.0..=1.0).contains(&place.within)) {
                    return None;
                }
            }
            let mut packed = [0; 512];
            for (at, hash) in octave.permutation.table().iter().enumerate() {
                [packed[at], packed[at + 256]] = [PACKED_GRADIENTS[usize::from(hash & 15)]; 2];
            }
            let mut rows = Vec::with_capacity(z.samples() / LANES);
            for zs in places[2].as_chunks().0 {
                rows.push(SampleRow::new(zs, &packed));
            }
            let narrow =
                |&LatticeCoord { cell, within, fade }| NarrowPlace { cell, within: within as f32, fade: fade as f32 };
            let [xs, ys] = [0, 1].map(|axis| places[axis].iter().map(narrow).collect());
            octaves.push(OctaveEstimate { noise: octave, amplitude: (0.5 / frequency) as f32, xs, ys, rows });
        }
        Some(Self { octaves })
    }

    /// The sum of some octaves, counted from the finest, at the samples (x, y, 8 × `row`) and the seven after it.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, octaves: Range<usize>, [x, y, row]: [usize; 3]) -> f32x8<S> {
        let mut sum = f32x8::splat(simd, 0.0);
        for octaves in self.octaves[octaves].chunks(BATCH) {
            let mut edges = [[[0; 2 * LANES]; 4]; BATCH];
            for (edges, octave) in edges.iter_mut().zip(octaves) {
                *edges = octave.edges([x, y, row]);
            }
            for (edges, octave) in edges.iter().zip(octaves) {
                let [floor, ceiling] = octave.floor_and_ceiling(simd, edges, [x, y, row]);
                sum = lerp(octave.ys[y].fade, floor, ceiling).mul_add(octave.amplitude, sum);
            }
        }
        sum
    }

    /// The [`row`](Self::row) at every y. That is quick for broad octaves, since samples in one cell share nearly all work.
    #[inline(always)]
    pub fn rows<S: Simd, const N: usize>(
        &self,
        simd: S,
        octaves: Range<usize>,
        [x, row]: [usize; 2],
    ) -> [[f32; LANES]; N] {
        let mut sums = [[0.0; LANES]; N];
        for octave in &self.octaves[octaves] {
            let (mut last, mut ends) = (None, [f32x8::splat(simd, 0.0); 2]);
            for (y, (place, sum)) in octave.ys.iter().zip(&mut sums).enumerate() {
                if last.replace(place.cell) != Some(place.cell) {
                    ends = octave.floor_and_ceiling(simd, &octave.edges([x, y, row]), [x, y, row]);
                }
                *sum = lerp(place.fade, ends[0], ends[1])
                    .mul_add(octave.amplitude, f32x8::load_array(simd, *sum))
                    .to_array();
            }
        }
        sums
    }
}

/// The gradients on the four edges of a row's cells that run in z: west below, west above, east below, east above.
type Edges = [[u8; 2 * LANES]; 4];

impl OctaveEstimate<'_> {
    #[inline(always)]
    fn edges(&self, [x, y, row]: [usize; 3]) -> Edges {
        let (x, y, gradients) = (self.xs[x].cell, self.ys[y].cell, &self.rows[row].gradients);
        let mut edges = [[0; 2 * LANES]; 4];
        for (at, edge) in (0..).zip(&mut edges) {
            let hash = self.noise.hash(y.wrapping_add(at % 2), self.noise.hash(x, at / 2));
            edge.copy_from_slice(gradients[usize::from(hash)..][..2].as_flattened());
        }
        edges
    }

    /// Twice the noise from the lower corners of a row's cells, and twice that from the upper corners.
    #[inline(always)]
    fn floor_and_ceiling<S: Simd>(&self, simd: S, edges: &Edges, [x, y, row]: [usize; 3]) -> [f32x8<S>; 2] {
        let (x, row) = (&self.xs[x], &self.rows[row]);
        let (west, below) = (f32x8::splat(simd, x.within), f32x8::splat(simd, self.ys[y].within));
        let (east, above) = (west - 1.0, below - 1.0);
        [
            lerp(x.fade, row.edge(&edges[0], west, below), row.edge(&edges[2], east, below)),
            lerp(x.fade, row.edge(&edges[1], west, above), row.edge(&edges[3], east, above)),
        ]
    }
}

#[inline(always)]
fn lerp<S: Simd>(share: impl SimdInto<f32x8<S>, S>, from: f32x8<S>, to: f32x8<S>) -> f32x8<S> {
    (to - from).mul_add(share, from)
}

impl SampleRow {
    /// `packed` is the octave's table as packed gradients, twice over.
    #[inline(always)]
    fn new(zs: &[LatticeCoord; LANES], packed: &[u8; 512]) -> Self {
        let mut words = [0_u64; 257];
        for (lane, z) in zs.iter().enumerate() {
            for (word, gradient) in words.iter_mut().zip(&packed[usize::from(z.cell)..][..257]) {
                *word |= u64::from(*gradient) << (8 * lane);
            }
        }
        let (within, fade) = (zs.map(|z| z.within as f32), zs.map(|z| z.fade as f32));
        Self { within, fade, gradients: words.map(u64::to_le_bytes) }
    }

    /// The noise from the two corners of an edge that runs in z, from which the samples are `x` and `y` away.
    #[inline(always)]
    fn edge<S: Simd>(&self, gradients: &[u8; 2 * LANES], x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        let simd = x.simd;
        let both = u8x16::from_slice(simd, gradients);
        let to_top_bytes = u32x8::from_fn(simd, |lane| (lane << 24 | (LANES + lane) << 16) as u32).to_bytes();
        let both: u32x8<S> = u8x32::block_splat(both).swizzle_dyn_within_blocks(to_top_bytes).bitcast();
        let z = f32x8::from_slice(simd, &self.within);
        let (north, south) = (dot(both, [x, y, z]), dot(both << 8, [x, y, z - 1.0]));
        lerp(f32x8::from_slice(simd, &self.fade), north, south)
    }
}

/// The dot product of an offset and the packed gradient in each lane's top byte.
#[inline(always)]
fn dot<S: Simd>(packed: u32x8<S>, [x, y, z]: [f32x8<S>; 3]) -> f32x8<S> {
    const TOP: u32 = 3 << 30;
    let along: [f32x8<S>; 3] = [(packed & TOP).bitcast(), (packed << 2 & TOP).bitcast(), (packed << 4 & TOP).bitcast()];
    along[0].mul_add(x, along[1].mul_add(y, along[2] * z))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::simd::Isa;
    use crate::{Coordinates, JavaRandom};

    #[test]
    fn estimates_are_within_their_error() {
        let noise = PerlinNoise::new(&mut JavaRandom::new(3), 8, Coordinates::Wrapped);
        let (x, y, z) = (Axis::new(-7_999_990, 20, 8.55515), Axis::new(0, 17, 4.277575), Axis::new(-9, 20, 8.55515));
        let mut exact = vec![0.0; 20 * 17 * 20];
        noise.fill_3d(x, y, z, &mut exact);
        let grid = PerlinEstimate::new(&noise, x, y, z).unwrap();
        for isa in Isa::available() {
            let Isa::Vector(level) = isa else { continue };
            for (at, exact) in exact.iter().enumerate() {
                let (x, y, z) = (at / 340, at % 17, at / 17 % 20);
                let estimate = dispatch!(level, simd => {
                    grid.row(simd, 0..4, [x, y, z / LANES])[z % LANES] + grid.rows::<_, 17>(simd, 4..8, [x, z / LANES])[y][z % LANES]
                });
                assert!((f64::from(estimate) - exact).abs() < f64::from(255.0 * PerlinEstimate::ERROR), "sample {at}");
            }
        }
    }

    #[test]
    fn the_far_lands_have_no_estimate() {
        let noise = PerlinNoise::new(&mut JavaRandom::new(3), 8, Coordinates::Unbounded);
        let axis = |block: i32| Axis::new(block / 4, 5, 684.412);
        let has_grid = |x| PerlinEstimate::new(&noise, axis(x), axis(0), axis(0)).is_some();
        assert_eq!([12_550_800, 12_550_816, -12_550_832].map(has_grid), [true, false, false]);
    }
}
