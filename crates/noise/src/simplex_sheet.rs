//! Simplex noise over the 16×16 columns of a chunk, in single precision.
//!
//! The noise is a sum of bumps, one about each corner of the lattice, that end where the corner's triangles do. Only a
//! few reach a chunk, so each is added to all its columns, and no column has to find its triangle.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::perlin_simplex_noise::SimplexOctave;
use crate::permutation::{SKEW, UNSKEW};
use crate::{PerlinSimplexNoise, Permutation};

const SIDE: usize = 16;
/// The squared radius of a bump.
const REACH: f32 = 0.5;

type SimplexSheet = [[f32; SIDE]; SIDE];

impl PerlinSimplexNoise {
    /// Estimates of the noise at 16×16 whole coordinates from `corner`, z outer and x inner. The step must be at most ¼.
    #[doc(hidden)]
    pub fn estimate_sheet(&self, level: Level, corner: [i32; 2]) -> SimplexSheet {
        let mut sums = [[0.0; SIDE]; SIDE];
        dispatch!(level, simd => for octave in &self.octaves { octave.add_bumps(simd, corner, &mut sums) });
        sums
    }

    /// The error bound of an estimate. Each of three bumps is off by at most 10⁻⁵ of its octave's amplitude, nearly all
    /// of it from rounding the offset to its corner.
    #[doc(hidden)]
    pub fn sheet_error(&self) -> f32 {
        3e-5 * self.octaves.iter().map(|octave| octave.amplitude).sum::<f64>() as f32
    }
}

impl SimplexOctave {
    #[inline(always)]
    fn add_bumps<S: Simd>(&self, simd: S, corner: [i32; 2], sums: &mut SimplexSheet) {
        let [west, north] = [0, 1].map(|axis| f64::from(corner[axis]) * self.step + self.permutation.offsets()[axis]);
        let (span, skew) = ((SIDE - 1) as f64 * self.step, (west + north) * SKEW);
        let corners =
            |from: f64| (from + skew).floor() as i32..(from + skew + span * (1.0 + 2.0 * SKEW)).floor() as i32 + 2;
        let (offsets, span) = (f32x16::from_fn(simd, |lane| lane as f32) * self.step as f32, span as f32);
        for j in corners(north) {
            for i in corners(west) {
                let unskew = f64::from(i + j) * UNSKEW;
                let (x, z) = ((west - (f64::from(i) - unskew)) as f32, (north - (f64::from(j) - unskew)) as f32);
                let nearest_x = if x > 0.0 {
                    x
                } else if x + span < 0.0 {
                    x + span
                } else {
                    0.0
                };
                let (xs, zs) = (offsets + x, offsets + z);
                let rows = (zs * zs).simd_lt(REACH - nearest_x * nearest_x).to_bitmask() as u16;
                if rows == 0 {
                    continue;
                }
                let hash = self.permutation.hash(i as u8, self.permutation.hash(j as u8, 0));
                let [along_x, along_z, _] =
                    Permutation::GRADIENTS[usize::from(hash % 12)].map(|it| (it * 70.0 * self.amplitude) as f32);
                let (room, tilt) = (xs.mul_add(-xs, REACH), xs * along_x);
                let (taken, tilts) = ((zs * zs).to_array(), (zs * along_z).to_array());
                for row in rows.trailing_zeros() as usize..SIDE - rows.leading_zeros() as usize {
                    let reach = (room - taken[row]).max(0.0);
                    let sum = ((reach * reach) * (reach * reach))
                        .mul_add(tilt + tilts[row], f32x16::load_array(simd, sums[row]));
                    sums[row] = sum.to_array();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::JavaRandom;
    use crate::simd::Isa;

    #[test]
    fn estimates_stay_well_within_their_bound() {
        let mut random = JavaRandom::new(4);
        for round in 0..300 {
            let noise = PerlinSimplexNoise::new(&mut random, 1 + round % 3, 0.25, 0.2);
            let corner = [random.next_i32() >> 6, random.next_i32() >> 20];
            for isa in Isa::available() {
                let Isa::Vector(level) = isa else { continue };
                for (at, estimate) in (0..).zip(noise.estimate_sheet(level, corner).as_flattened()) {
                    let exact = noise.sample(f64::from(corner[0] + at % 16), f64::from(corner[1] + at / 16));
                    assert!((exact as f32 - estimate).abs() < noise.sheet_error() / 4.0, "{corner:?} {at}");
                }
            }
        }
    }
}
