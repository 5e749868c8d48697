//! Octaves of simplex noise, as Beta's climate uses them.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4, u64x4};

use crate::permutation::{PACKED_GRADIENTS, SKEW, UNSKEW};
use crate::simd::Isa;
use crate::{JavaRandom, Permutation};

/// Octaves of two-dimensional simplex noise. Each is broader than the one before, and twice as strong.
///
/// ```
/// use worldloom_noise::simd::Isa;
/// use worldloom_noise::{JavaRandom, PerlinSimplexNoise};
///
/// let warmth = PerlinSimplexNoise::new(&mut JavaRandom::new(404), 4, 0.025, 0.25);
/// let mut values = [0.0; 3];
/// warmth.fill(Isa::detect(), &[0.0, 1.0, 2.0], &[-5.0, 5.0, 0.0], &mut values);
/// assert_eq!(values[1], warmth.sample(1.0, 5.0));
/// ```
#[derive(Clone, Debug)]
pub struct PerlinSimplexNoise {
    pub(crate) octaves: Box<[SimplexOctave]>,
}

#[derive(Clone, Debug)]
pub(crate) struct SimplexOctave {
    pub(crate) permutation: Permutation,
    /// For each table index: the x and y of its packed gradient in the high four bits, and the next index's in the low
    /// four.
    gradients: [u8; 256],
    pub(crate) step: f64,
    pub(crate) amplitude: f64,
}

impl PerlinSimplexNoise {
    /// Seeds the octaves from the RNG. `step` is the first octave's frequency, as the game states it; each later one
    /// has `falloff` times the frequency of the one before.
    pub fn new(random: &mut JavaRandom, octaves: usize, step: f64, falloff: f64) -> Self {
        let scales = std::iter::successors(Some((1.0, 0.55)), |(frequency, amplitude)| {
            Some((frequency * falloff, amplitude * 2.0))
        });
        let octave = |(frequency, amplitude)| {
            let permutation = Permutation::draw(random);
            let packed = |at: usize| PACKED_GRADIENTS[usize::from(permutation.table()[at % 256] % 12)];
            let gradients = std::array::from_fn(|at| packed(at) & 0xf0 | packed(at + 1) >> 4);
            SimplexOctave { permutation, gradients, step: step / 1.5 * frequency, amplitude }
        };
        Self { octaves: scales.take(octaves).map(octave).collect() }
    }

    /// The noise at one point.
    pub fn sample(&self, x: f64, z: f64) -> f64 {
        self.octaves.iter().fold(0.0, |sum, SimplexOctave { permutation, step, amplitude, .. }| {
            let [offset_x, offset_z, _] = permutation.offsets();
            sum + permutation.simplex(x * step + offset_x, z * step + offset_z) * amplitude
        })
    }

    /// Writes the noise at many points, whose coordinates must be within 2³⁰ steps of zero.
    ///
    /// # Panics
    /// If the three slices differ in length.
    pub fn fill(&self, isa: Isa, xs: &[f64], zs: &[f64], out: &mut [f64]) {
        assert!(out.len() == xs.len() && out.len() == zs.len(), "the buffer must fit the points");
        let mut done = 0;
        if let Isa::Vector(level) = isa {
            let ends = |all: &[f64]| all.iter().fold([f64::MAX, f64::MIN], |[a, b], at| [at.min(a), at.max(b)]);
            let bounds = [ends(xs), ends(zs)];
            out.fill(0.0);
            dispatch!(level, simd => for octave in &self.octaves { octave.add(simd, xs, zs, bounds, out) });
            done = out.len() / 4 * 4;
        }
        (done..out.len()).for_each(|point| out[point] = self.sample(xs[point], zs[point]));
    }
}

/// The cell that each lane lies in.
struct SimplexCells<S: Simd> {
    corner: [f64x4<S>; 2],
    /// From the top, four bits for each gradient: north-west, north-east, south-west, south-east.
    gradients: u64x4<S>,
}

impl SimplexOctave {
    /// Adds the octave's noise to all but the last `out.len() % 4` values.
    #[inline(always)]
    fn add<S: Simd>(
        &self,
        simd: S,
        xs: &[f64],
        zs: &[f64],
        [[west, east], [north, south]]: [[f64; 2]; 2],
        out: &mut [f64],
    ) {
        let (outer_xs, outer_zs) =
            ([west, east, west, east].simd_into(simd), [north, north, south, south].simd_into(simd));
        let outer = self.cells(self.scaled(0, outer_xs), self.scaled(1, outer_zs));
        // Most octaves are so broad that one cell holds a whole chunk.
        let in_one_cell = outer.corner[0][0] == outer.corner[0][3] && outer.corner[1][0] == outer.corner[1][3];
        for ((x, z), sums) in xs.as_chunks().0.iter().zip(zs.as_chunks().0).zip(out.as_chunks_mut().0) {
            let (x, z) = (self.scaled(0, f64x4::load_array(simd, *x)), self.scaled(1, f64x4::load_array(simd, *z)));
            if in_one_cell { self.add_lanes(x, z, &outer, sums) } else { self.add_lanes(x, z, &self.cells(x, z), sums) }
        }
    }

    #[inline(always)]
    fn scaled<S: Simd>(&self, axis: usize, coordinates: f64x4<S>) -> f64x4<S> {
        coordinates * self.step + self.permutation.offsets()[axis]
    }

    #[inline(always)]
    fn cells<S: Simd>(&self, x: f64x4<S>, z: f64x4<S>) -> SimplexCells<S> {
        /// Adding this constant to a whole number leaves that number in the float's low bits.
        const TO_BITS: f64 = (3_u64 << 51) as f64;
        let skew = (x + z) * SKEW;
        let (i, j) = ((x + skew).floor(), (z + skew).floor());
        let mut gradients = [0; 4];
        for ((gradients, i), j) in gradients.iter_mut().zip((i + TO_BITS).to_array()).zip((j + TO_BITS).to_array()) {
            let (i, j) = (i.to_bits() as u8, j.to_bits() as u8);
            let side = |south| u64::from(self.gradients[usize::from(i.wrapping_add(self.permutation.hash(j, south)))]);
            *gradients = side(0) << 8 | side(1);
        }
        let corner = (i + j) * UNSKEW;
        SimplexCells { corner: [i - corner, j - corner], gradients: u64x4::from_slice(x.simd, &gradients) << 48 }
    }

    #[inline(always)]
    fn add_lanes<S: Simd>(&self, x: f64x4<S>, z: f64x4<S>, cells: &SimplexCells<S>, sums: &mut [f64; 4]) {
        let (zero, one) = (f64x4::splat(x.simd, 0.0), f64x4::splat(x.simd, 1.0));
        let (x, z) = (x - cells.corner[0], z - cells.corner[1]);
        let east = x.simd_gt(z);
        let middle = east.select(cells.gradients << 4, cells.gradients << 8);
        let noise = corner(x, z, cells.gradients)
            + corner(x - east.select(one, zero) + UNSKEW, z - east.select(zero, one) + UNSKEW, middle)
            + corner(x - 1.0 + 2.0 * UNSKEW, z - 1.0 + 2.0 * UNSKEW, cells.gradients << 12);
        // Half of the game's 70, since packed gradients are doubled.
        (f64x4::from_slice(x.simd, sums) + noise * 35.0 * self.amplitude).store_slice(sums);
    }
}

/// The noise from a corner whose packed gradient is in each lane's top bits.
#[inline(always)]
fn corner<S: Simd>(x: f64x4<S>, z: f64x4<S>, gradient: u64x4<S>) -> f64x4<S> {
    const TOP: u64 = 3 << 62;
    let [along_x, along_z]: [f64x4<S>; 2] = [(gradient & TOP).bitcast(), (gradient << 2 & TOP).bitcast()];
    let reach = (f64x4::splat(x.simd, 0.5) - x * x - z * z).max(0.0);
    (reach * reach) * (reach * reach) * (along_x * x + along_z * z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_isa_gives_the_same_bits() {
        let noise = PerlinSimplexNoise::new(&mut JavaRandom::new(9), 6, 0.25, 0.2);
        for origin in [-32_000_000, -40, 12_550_800] {
            let (xs, zs): (Vec<_>, Vec<_>) =
                (0..83 * 83).map(|at| (f64::from(origin + at % 83), f64::from(origin + at / 83))).unzip();
            let grid = |isa| {
                let mut grid = vec![0.0; 83 * 83];
                noise.fill(isa, &xs, &zs, &mut grid);
                grid
            };
            Isa::available().into_iter().for_each(|isa| assert!(grid(isa) == grid(Isa::Scalar), "{}", isa.name()));
        }
    }
}
