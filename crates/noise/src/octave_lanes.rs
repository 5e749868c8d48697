//! Four octaves of a double noise at one point, bit for bit as [`Permutation::perlin`] gives each.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u8x32, u64x4};

use crate::Permutation;
use crate::permutation::PACKED_GRADIENTS;

/// Adding this constant to a whole number leaves that number in the float's low bits.
const WHOLE: f64 = (3_u64 << 51) as f64;
const TOP_BITS: u64 = 0b11 << 62;

/// The noise of each table at `point` times its frequency. No such product may be beyond the range of an `i32`.
#[inline(always)]
pub(crate) fn perlins<S: Simd>(simd: S, tables: [&Permutation; 4], frequencies: f64x4<S>, point: [f64; 3]) -> f64x4<S> {
    let (mut cells, mut within, mut fades) = ([[0; 4]; 3], [frequencies; 3], [frequencies; 3]);
    for axis in 0..3 {
        let at = frequencies * point[axis] + f64x4::from_fn(simd, |lane| tables[lane].offsets()[axis]);
        let t = at - at.floor();
        cells[axis] = (at.floor() + WHOLE).bitcast::<u64x4<S>>().to_array();
        (within[axis], fades[axis]) = (t, t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    }
    let hashes = u64x4::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let (table, [x, y, z]) = (tables[lane], [cells[0][lane] as u8, cells[1][lane] as u8, cells[2][lane] as u8]);
            let mut hashes = 0;
            for corner in 0..8_u8 {
                let column = table.hash(y.wrapping_add(corner >> 1 & 1), table.hash(x, corner & 1));
                hashes |= u64::from(table.hash(z.wrapping_add(corner >> 2), column)) << (8 * corner);
            }
            hashes
        },
    );
    let gradients = u8x32::from_fn(simd, |hash| PACKED_GRADIENTS[hash % 16]);
    let gradients: u64x4<S> = gradients.swizzle_dyn_within_blocks(hashes.bitcast::<u8x32<S>>() & 15).bitcast();

    // The corner values are twice the true ones, which changes no rounding.
    let mut corners = [frequencies; 8];
    for (corner, value) in corners.iter_mut().enumerate() {
        let mut terms = within;
        for (axis, term) in terms.iter_mut().enumerate() {
            let component = f64x4::from_bits(gradients << (56 - 8 * corner + 2 * axis) as u32 & TOP_BITS);
            *term = component * if corner >> axis & 1 == 0 { *term } else { *term - 1.0 };
        }
        *value = terms[0] + terms[1] + terms[2];
    }
    for (axis, fade) in fades.into_iter().enumerate() {
        for pair in 0..4 >> axis {
            corners[pair] = corners[2 * pair] + fade * (corners[2 * pair + 1] - corners[2 * pair]);
        }
    }
    corners[0] * 0.5
}
