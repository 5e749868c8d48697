//! The game's own sine, cosine and rounding.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8, i32x8};

const STEPS_PER_RADIAN: f32 = 10430.378;
const WIDE_STEPS_PER_RADIAN: f64 = 10430.378350470453;
const HALF_TURN: i32 = 1 << 15;
/// The sine table's entry at half a turn. It is not 0, since the game's π is not exact.
const AT_HALF_TURN: f32 = 1.224_646_9e-16;

/// The sine of x quarter turns is x times the polynomial in x² with these factors, to within 10⁻¹³. That rounds to the
/// game's table, which at 256 kB would not stay in the cache. Test: `the_polynomial_gives_the_whole_table`.
const SINE: [f64; 7] = [
    1.5707963267948175,
    -0.6459640974985045,
    0.07969262612217659,
    -0.004681753390446882,
    0.00016043905264091578,
    -3.595706244413885e-6,
    5.462563930056799e-8,
];

#[inline]
fn entry(step: i32) -> f32 {
    let (step, [a, b, c, d, e, f, g]) = (i32::from(step as i16), SINE);
    let x = f64::from(step.min(HALF_TURN - step).max(-HALF_TURN - step)) / f64::from(HALF_TURN / 2);
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let sine = ((a + b * x2) + (c + d * x2) * x4 + (e + f * x2 + g * x4) * (x4 * x4)) * x;
    if step == -HALF_TURN { AT_HALF_TURN } else { sine as f32 }
}

#[inline(always)]
fn entries<S: Simd>(steps: i32x8<S>) -> f32x8<S> {
    let (simd, steps, [a, b, c, d, e, f, g]) = (steps.simd, steps << 16 >> 16, SINE);
    let (low, high) =
        (steps.min(-steps + HALF_TURN).max(-steps - HALF_TURN).to_float::<f32x8<S>>() / (HALF_TURN / 2) as f32).widen();
    let x: f64x8<S> = low.combine(high);
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let sum = x4.mul_add(g, x2.mul_add(f, e)).mul_add(x4, x2.mul_add(d, c)).mul_add(x4, x2.mul_add(b, a));
    let (low, high) = (sum * x).split();
    steps.simd_eq(-HALF_TURN).select(f32x8::splat(simd, AT_HALF_TURN), low.narrow(high))
}

/// The sine from the game's table of 65,536 steps.
#[inline]
pub fn sin(radians: f32) -> f32 {
    entry((radians * STEPS_PER_RADIAN) as i32)
}

/// The cosine from the game's sine table.
#[inline]
pub fn cos(radians: f32) -> f32 {
    entry((radians * STEPS_PER_RADIAN + 16384.0) as i32)
}

/// [`sin`] from Java 1.21.11, which finds the step in f64.
#[inline]
pub fn wide_sin(radians: f64) -> f32 {
    entry((radians * WIDE_STEPS_PER_RADIAN) as i64 as i32)
}

/// [`cos`] from Java 1.21.11.
#[inline]
pub fn wide_cos(radians: f64) -> f32 {
    entry((radians * WIDE_STEPS_PER_RADIAN + 16384.0) as i64 as i32)
}

/// The hash by which the game seeds a generator for a block position.
#[inline]
pub const fn position_seed(x: i32, y: i32, z: i32) -> i64 {
    // PARITY: only the first product wraps at 32 bits.
    let hash = x.wrapping_mul(3_129_871) as i64 ^ (z as i64 * 116_129_781) ^ y as i64;
    hash.wrapping_mul(hash).wrapping_mul(42_317_861).wrapping_add(hash.wrapping_mul(11)) >> 16
}

/// [`sin`] and [`cos`] of several angles, which must lie within 200,000 radians of 0.
#[inline(always)]
#[doc(hidden)]
pub fn sin_cos<S: Simd>(radians: f32x8<S>) -> [f32x8<S>; 2] {
    let steps = radians * STEPS_PER_RADIAN;
    [entries(steps.to_int()), entries((steps + 16384.0).to_int())]
}

/// Rounds down as the game does.
#[inline]
pub fn floor(value: f64) -> i32 {
    // PARITY: not `value.floor() as i32`. Below i32::MIN the cast saturates and the subtraction then wraps.
    let truncated = value as i32;
    truncated.wrapping_sub(i32::from(value < f64::from(truncated)))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::simd::Isa;

    #[test]
    fn the_polynomial_gives_the_whole_table() {
        for step in 0..65536 {
            let sine = libm::sin(f64::from(step) * std::f64::consts::PI * 2.0 / 65536.0);
            assert_eq!(entry(step).to_bits(), (sine as f32).to_bits(), "step {step}");
            for isa in Isa::available() {
                let Isa::Vector(level) = isa else { continue };
                let in_lanes = dispatch!(level, simd => entries(i32x8::splat(simd, step))[0]);
                assert_eq!(in_lanes.to_bits(), (sine as f32).to_bits(), "step {step} with {}", isa.name());
            }
        }
    }

    #[test]
    fn the_table_truncates_toward_zero() {
        assert_eq!(sin(0.00009), 0.0);
        assert_eq!(sin(-0.00009), 0.0);
        assert_eq!((sin(std::f32::consts::FRAC_PI_2), cos(0.0)), (1.0, 1.0));
    }

    #[test]
    fn several_angles_equal_single_ones() {
        for radians in (-40_000..40_000).map(|step| step as f32 * 0.009_99) {
            let in_lanes = dispatch!(Level::new(), simd => sin_cos(f32x8::splat(simd, radians)).map(|lanes| lanes[0]));
            assert_eq!(in_lanes, [sin(radians), cos(radians)]);
        }
    }

    #[test]
    fn floor_wraps_below_the_lowest_integer() {
        assert_eq!([-0.5, 2.0, 3e9, -3e9].map(floor), [-1, 2, i32::MAX, i32::MAX]);
    }
}
