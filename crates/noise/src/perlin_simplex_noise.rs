//! Octaves of simplex noise, as Beta's climate uses them.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use crate::permutation::{SKEW, UNSKEW};
use crate::simd::Isa;
use crate::{JavaRandom, Permutation};

/// Octaves of two-dimensional simplex noise. Each is broader than the one before, and twice as strong.
///
/// ```
/// use worldloom_noise::simd::Isa;
/// use worldloom_noise::{JavaRandom, PerlinSimplexNoise};
///
/// let warmth = PerlinSimplexNoise::new(&mut JavaRandom::new(404), 4, 0.025, 0.25);
/// let mut grid = [0.0; 6];
/// warmth.fill(Isa::detect(), &[0.0, 1.0, 2.0], &[-5.0, 5.0], &mut grid);
/// assert_eq!(grid[4], warmth.sample(1.0, 5.0));
/// ```
#[derive(Clone, Debug)]
pub struct PerlinSimplexNoise {
    octaves: Box<[Octave]>,
}

#[derive(Clone, Debug)]
struct Octave {
    permutation: Permutation,
    step: f64,
    amplitude: f64,
}

impl PerlinSimplexNoise {
    /// Draws the octaves. `step` is the first one's frequency, as the game states it; each later one has `falloff` times
    /// the frequency of the one before.
    pub fn new(random: &mut JavaRandom, octaves: usize, step: f64, falloff: f64) -> Self {
        let scales = std::iter::successors(Some((1.0, 0.55)), |(frequency, amplitude)| {
            Some((frequency * falloff, amplitude * 2.0))
        });
        let octave = |(frequency, amplitude)| Octave {
            permutation: Permutation::draw(random),
            step: step / 1.5 * frequency,
            amplitude,
        };
        Self { octaves: scales.take(octaves).map(octave).collect() }
    }

    /// The noise at one point.
    pub fn sample(&self, x: f64, z: f64) -> f64 {
        self.octaves.iter().fold(0.0, |sum, Octave { permutation, step, amplitude }| {
            let [offset_x, offset_z, _] = permutation.offsets();
            sum + permutation.simplex(x * step + offset_x, z * step + offset_z) * amplitude
        })
    }

    /// Writes the noise at every pair of coordinates, z outer and x inner. They must be within 2³⁰ steps of zero.
    ///
    /// # Panics
    /// If `out` does not hold exactly one value for each pair.
    pub fn fill(&self, isa: Isa, xs: &[f64], zs: &[f64], out: &mut [f64]) {
        assert_eq!(out.len(), xs.len() * zs.len(), "the buffer must fit the grid");
        for (row, z) in out.chunks_exact_mut(xs.len().max(1)).zip(zs) {
            let mut done = 0;
            if let Isa::Vector(level) = isa {
                let (xs, sums) = (xs.as_chunks().0, row.as_chunks_mut().0);
                sums.fill([0.0; 4]);
                dispatch!(level, simd => for octave in &self.octaves { octave.add_row(simd, xs, *z, sums) });
                done = xs.len() * 4;
            }
            row.iter_mut().zip(xs).skip(done).for_each(|(value, x)| *value = self.sample(*x, *z));
        }
    }
}

impl Octave {
    /// The gradients at the corners of a cell: north-west, north-east, south-west, south-east.
    #[inline(always)]
    fn gradients(&self, i: f64, j: f64) -> [&'static [f64; 3]; 4] {
        let (i, j) = (i as i32 as u8, j as i32 as u8);
        let rows = [self.permutation.hash(j, 0), self.permutation.hash(j, 1)];
        std::array::from_fn(|corner| {
            let hash = self.permutation.hash(i.wrapping_add(corner as u8 % 2), rows[corner / 2]);
            &Permutation::GRADIENTS[usize::from(hash % 12)]
        })
    }

    /// Most octaves are so broad that a cell holds many samples, so its gradients are kept while they last.
    #[inline(always)]
    fn add_row<S: Simd>(&self, simd: S, xs: &[[f64; 4]], z: f64, sums: &mut [[f64; 4]]) {
        let [offset_x, offset_z, _] = self.permutation.offsets();
        let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
        let z = f64x4::splat(simd, z * self.step + offset_z);
        let (mut cell, mut along) = ([f64x4::splat(simd, f64::NAN); 2], [[zero; 2]; 4]);
        for (x, sum) in xs.iter().zip(sums) {
            let x = f64x4::from_slice(simd, x) * self.step + offset_x;
            let skew = (x + z) * SKEW;
            let (i, j) = ((x + skew).floor(), (z + skew).floor());
            if (i.simd_eq(cell[0]) & j.simd_eq(cell[1])).any_false() {
                cell = [i, j];
                let [a, b, c, d] = [
                    self.gradients(i[0], j[0]),
                    self.gradients(i[1], j[1]),
                    self.gradients(i[2], j[2]),
                    self.gradients(i[3], j[3]),
                ];
                for (corner, along) in along.iter_mut().enumerate() {
                    for (axis, along) in along.iter_mut().enumerate() {
                        *along = [a[corner][axis], b[corner][axis], c[corner][axis], d[corner][axis]].simd_into(simd);
                    }
                }
            }
            let unskew = (i + j) * UNSKEW;
            let (x, z) = (x - (i - unskew), z - (j - unskew));
            let east = x.simd_gt(z);
            let middle = [east.select(along[1][0], along[2][0]), east.select(along[1][1], along[2][1])];
            let noise = corner(x, z, along[0])
                + corner(x - east.select(one, zero) + UNSKEW, z - east.select(zero, one) + UNSKEW, middle)
                + corner(x - 1.0 + 2.0 * UNSKEW, z - 1.0 + 2.0 * UNSKEW, along[3]);
            (f64x4::from_slice(simd, sum) + noise * 70.0 * self.amplitude).store_slice(sum);
        }
    }
}

#[inline(always)]
fn corner<S: Simd>(x: f64x4<S>, z: f64x4<S>, [along_x, along_z]: [f64x4<S>; 2]) -> f64x4<S> {
    let reach = (f64x4::splat(x.simd, 0.5) - x * x - z * z).max(0.0);
    (reach * reach) * (reach * reach) * (along_x * x + along_z * z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_isa_gives_the_same_bits() {
        let noise = PerlinSimplexNoise::new(&mut JavaRandom::new(9), 4, 0.25, 0.3);
        for origin in [-32_000_000, -40, 12_550_800] {
            let coordinates: Vec<_> = (origin..origin + 83).map(f64::from).collect();
            let grid = |isa| {
                let mut grid = vec![0.0; 83 * 83];
                noise.fill(isa, &coordinates, &coordinates, &mut grid);
                grid
            };
            Isa::available().into_iter().for_each(|isa| assert!(grid(isa) == grid(Isa::Scalar), "{}", isa.name()));
        }
    }
}
