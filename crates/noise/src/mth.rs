//! The game's own sine, cosine and rounding.

use std::f64::consts::PI;
use std::sync::LazyLock;

const STEPS_PER_RADIAN: f32 = 10430.378;

/// The sine and cosine of every 256th step, and of the first 256 steps. They come from a portable library, so they are
/// the same on every platform.
static PARTS: LazyLock<[[[f64; 2]; 256]; 2]> = LazyLock::new(|| {
    [256, 1].map(|stride| std::array::from_fn(|at| angle(at * stride)).map(|at| [libm::sin(at), libm::cos(at)]))
});

fn angle(step: usize) -> f64 {
    step as f64 * PI * 2.0 / 65536.0
}

/// An entry of the game's table. At 256 kB that would not stay in the cache, and a lone read would wait for it.
/// Test: `the_parts_give_the_whole_table`.
#[inline]
fn sine_at(step: f32) -> f32 {
    entry(&PARTS, step as i32 as u16)
}

#[inline(always)]
fn entry([coarse, fine]: &[[[f64; 2]; 256]; 2], step: u16) -> f32 {
    let [high, low] = step.to_be_bytes();
    let (coarse, fine) = (coarse[usize::from(high)], fine[usize::from(low)]);
    (coarse[0] * fine[1] + coarse[1] * fine[0]) as f32
}

/// The sine from the game's table of 65,536 steps.
#[inline]
pub fn sin(radians: f32) -> f32 {
    sine_at(radians * STEPS_PER_RADIAN)
}

/// The cosine from the same table.
#[inline]
pub fn cos(radians: f32) -> f32 {
    sine_at(radians * STEPS_PER_RADIAN + 16384.0)
}

/// [`sin`] and [`cos`] of several angles, which must lie within 400 radians of 0.
#[inline(always)]
#[doc(hidden)]
pub fn sin_cos<const N: usize>(radians: [f32; N]) -> [[f32; N]; 2] {
    /// Added to a whole number, it leaves that number's low bits as its own.
    const TO_BITS: f32 = (3 << 22) as f32;
    // Reads that overlap can afford the whole table.
    static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| (0..=u16::MAX).map(|step| entry(&PARTS, step)).collect());
    let (table, mut both) = (&TABLE[..1 << 16], [radians; 2]);
    for (values, quarter) in both.iter_mut().zip([0.0, 16384.0]) {
        let mut steps = [0; N];
        for (step, radians) in steps.iter_mut().zip(radians) {
            *step = ((radians * STEPS_PER_RADIAN + quarter).trunc() + TO_BITS).to_bits();
        }
        for (value, step) in values.iter_mut().zip(steps) {
            *value = table[usize::from(step as u16)];
        }
    }
    both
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
    use super::*;

    #[test]
    fn the_parts_give_the_whole_table() {
        for step in 0..65536 {
            assert_eq!(sine_at(step as f32).to_bits(), (libm::sin(angle(step)) as f32).to_bits(), "step {step}");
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
            assert_eq!(sin_cos([radians]), [[sin(radians)], [cos(radians)]]);
        }
    }

    #[test]
    fn floor_wraps_below_the_lowest_integer() {
        assert_eq!([-0.5, 2.0, 3e9, -3e9].map(floor), [-1, 2, i32::MAX, i32::MAX]);
    }
}
