//! Eight octaves of Perlin noise at once, one in each lane, in single precision.
//!
//! The result is an estimate with a known error. That settles nearly every question about the sign of a density, and
//! the few that it leaves open go to [`PerlinNoise`].

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x16, u8x32, u16x16, u32x8};

use crate::improved_noise::Place;
use crate::{Axis, PerlinNoise, Permutation};

const LANES: usize = 8;

/// Where one coordinate lies in each octave's lattice.
#[derive(Clone, Copy, Default)]
struct Places {
    cell: [u8; LANES],
    within: [f32; LANES],
    fade: [f32; LANES],
}

/// Eight octaves, of one noise or of several, and the heights at which they are read.
pub struct OctaveLanes {
    /// Each lane's noise, and its octave of that noise.
    lanes: [(PerlinNoise, f64); LANES],
    /// For each lane: the hash at each place of its table, and in the high byte the one at the next place.
    /// It runs round twice, so that a cell can be added to a hash without wrapping.
    pairs: Box<[[u16; 512]; LANES]>,
    ys: Vec<Places>,
}

/// [`OctaveLanes`] on a grid.
pub struct LaneGrid<'a> {
    pairs: &'a [[u16; 512]; LANES],
    amplitudes: [f32; LANES],
    xs: Vec<Places>,
    ys: &'a [Places],
    zs: Vec<Places>,
    /// For each x and y: the hashes of the cell's west and east side in each lane, each at its floor and ceiling.
    sides: Vec<[[[u8; 2]; 2]; LANES]>,
}

impl OctaveLanes {
    /// No octave is farther from 0 than this times its amplitude: a gradient takes two offsets of at most 1.
    pub const LIMIT: f32 = 2.0;

    /// No sum of lanes differs from the exact one by more than this times the sum of their amplitudes.
    ///
    /// In units of 2⁻²⁴, a corner's product is off by at most 3, each of the three interpolations adds at most 7, and
    /// summing sixteen octaves at most 16. The other 8 cover the game's rounding of its coordinates, which depends on
    /// the chunk that asks: at the world's border, and at the steps that terrain uses, that is less than 1.
    pub const ERROR: f32 = 48.0 / (1 << 24) as f32;

    /// Takes each lane's noise and the number of its octave, counted from the finest.
    ///
    /// # Panics
    /// If a noise has no such octave.
    pub fn new(lanes: [(&PerlinNoise, usize); LANES], y: Axis) -> Self {
        let lanes = lanes.map(|(noise, octave)| (noise.only(octave), 1.0 / (1_u64 << octave) as f64));
        let pairs = Box::new(lanes.each_ref().map(|(noise, _)| {
            std::array::from_fn(|at| u16::from_le_bytes([0, 1].map(|next| noise.octaves[0].hash(at as u8, next))))
        }));
        let mut this = Self { lanes, pairs, ys: Vec::new() };
        this.ys = this.places(1, y);
        this
    }

    #[inline(always)]
    fn places(&self, index: usize, axis: Axis) -> Vec<Places> {
        let (mut all, mut places) = (vec![Places::default(); axis.samples()], Vec::new());
        for (lane, (noise, frequency)) in self.lanes.iter().enumerate() {
            noise.locate(&noise.octaves[0], *frequency, index, axis, &mut places);
            for (all, Place { cell, within, fade }) in all.iter_mut().zip(&places) {
                (all.cell[lane], all.within[lane], all.fade[lane]) = (*cell, *within as f32, *fade as f32);
            }
        }
        all
    }

    /// Prepares a grid. `None` if it reaches the Far Lands, where the noise has no bounds.
    #[inline(always)]
    pub fn grid(&self, x: Axis, z: Axis) -> Option<LaneGrid<'_>> {
        let (xs, zs) = (self.places(0, x), self.places(2, z));
        if !xs.iter().chain(&zs).flat_map(|places| places.within).all(|within| (0.0..=1.0).contains(&within)) {
            return None;
        }
        let mut sides = vec![[[[0; 2]; 2]; LANES]; xs.len() * self.ys.len()];
        for (x, column) in xs.iter().zip(sides.chunks_exact_mut(self.ys.len().max(1))) {
            for (lane, pairs) in self.pairs.iter().enumerate() {
                let hashes = pairs[usize::from(x.cell[lane])].to_le_bytes();
                for (y, sides) in self.ys.iter().zip(&mut *column) {
                    sides[lane] = hashes.map(|hash| pairs[usize::from(hash.wrapping_add(y.cell[lane]))].to_le_bytes());
                }
            }
        }
        // The gradients are doubled: see `gradient_bytes`.
        let amplitudes = self.lanes.each_ref().map(|(_, frequency)| (0.5 / frequency) as f32);
        Some(LaneGrid { pairs: &self.pairs, amplitudes, xs, ys: &self.ys, zs, sides })
    }
}

/// One component of each hash's gradient, doubled, as the top byte of a float. The other bytes of ±2 and 0 are zero.
const fn gradient_bytes(axis: usize) -> [u8; 16] {
    let (mut bytes, mut hash) = ([0; 16], 0);
    while hash < 16 {
        bytes[hash] = (Permutation::GRADIENTS[hash][axis] as f32 * 2.0).to_be_bytes()[0];
        hash += 1;
    }
    bytes
}

const GRADIENT_BYTES: [[u8; 16]; 3] = [gradient_bytes(0), gradient_bytes(1), gradient_bytes(2)];

#[inline(always)]
fn lerp<S: Simd>(share: f32x8<S>, from: f32x8<S>, to: f32x8<S>) -> f32x8<S> {
    from + share * (to - from)
}

impl LaneGrid<'_> {
    /// Each octave's part of the noise at the grid's sample (x, y, z).
    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, x: usize, y: usize, z: usize) -> f32x8<S> {
        let sides = &self.sides[x * self.ys.len() + y];
        let (x, y, z) = (&self.xs[x], &self.ys[y], &self.zs[z]);
        // A byte for each corner of the cell's floor and of its ceiling: north-west, south-west, north-east, south-east.
        let mut hashes = [[[0; 2]; LANES]; 2];
        for (lane, pairs) in self.pairs.iter().enumerate() {
            let pairs = &pairs[usize::from(z.cell[lane])..][..256];
            for (up, hashes) in hashes.iter_mut().enumerate() {
                hashes[lane] = [pairs[usize::from(sides[lane][0][up])], pairs[usize::from(sides[lane][1][up])]];
            }
        }
        let height = f32x8::from_slice(simd, &y.within);
        let [floor, ceiling] = [face(&hashes[0], x, height, z), face(&hashes[1], x, height - 1.0, z)];
        lerp(f32x8::from_slice(simd, &y.fade), floor, ceiling) * f32x8::from_slice(simd, &self.amplitudes)
    }
}

/// The noise from the four corners of a level face, which lies `height` below the sample.
#[inline(always)]
fn face<S: Simd>(hashes: &[[u16; 2]; LANES], x: &Places, height: f32x8<S>, z: &Places) -> f32x8<S> {
    let simd = height.simd;
    let hashes = u16x16::from_slice(simd, hashes.as_flattened()).to_bytes() & 15;
    let gradients = [component(hashes, 0), component(hashes, 1), component(hashes, 2)];
    let (east, south) = (f32x8::from_slice(simd, &x.within), f32x8::from_slice(simd, &z.within));
    let fade_z = f32x8::from_slice(simd, &z.fade);
    let west_edge =
        lerp(fade_z, dot(gradients, 0, [east, height, south]), dot(gradients, 1, [east, height, south - 1.0]));
    let east = east - 1.0;
    let east_edge =
        lerp(fade_z, dot(gradients, 2, [east, height, south]), dot(gradients, 3, [east, height, south - 1.0]));
    lerp(f32x8::from_slice(simd, &x.fade), west_edge, east_edge)
}

#[inline(always)]
fn component<S: Simd>(hashes: u8x32<S>, axis: usize) -> u32x8<S> {
    u8x32::block_splat(u8x16::from_slice(hashes.simd, &GRADIENT_BYTES[axis]))
        .swizzle_dyn_within_blocks(hashes)
        .bitcast()
}

#[inline(always)]
fn dot<S: Simd>(gradients: [u32x8<S>; 3], corner: u32, offset: [f32x8<S>; 3]) -> f32x8<S> {
    #[inline(always)]
    fn float<S: Simd>(bytes: u32x8<S>, corner: u32) -> f32x8<S> {
        let corner = if cfg!(target_endian = "big") { corner ^ 2 } else { corner };
        ((bytes << (24 - 8 * corner)) & 0xff00_0000).bitcast()
    }
    float(gradients[0], corner) * offset[0]
        + float(gradients[1], corner) * offset[1]
        + float(gradients[2], corner) * offset[2]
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
        let lanes = OctaveLanes::new(std::array::from_fn(|octave| (&noise, octave)), y);
        let grid = lanes.grid(x, z).unwrap();
        for isa in Isa::available() {
            let Isa::Vector(level) = isa else { continue };
            for (at, exact) in exact.iter().enumerate() {
                let estimate =
                    dispatch!(level, simd => grid.sample(simd, at / 340, at % 17, at / 17 % 20).reduce_sum());
                assert!((f64::from(estimate) - exact).abs() < f64::from(255.0 * OctaveLanes::ERROR), "sample {at}");
            }
        }
    }

    #[test]
    fn the_far_lands_have_no_estimate() {
        let noise = PerlinNoise::new(&mut JavaRandom::new(3), 8, Coordinates::Unbounded);
        let axis = |block: i32| Axis::new(block / 4, 5, 684.412);
        let lanes = OctaveLanes::new(std::array::from_fn(|octave| (&noise, octave)), axis(0));
        let has_grid = |z| lanes.grid(axis(0), axis(z)).is_some();
        assert_eq!([12_550_800, 12_550_816, -12_550_832].map(has_grid), [true, false, false]);
    }
}
