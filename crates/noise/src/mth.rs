//! The game's own sine, cosine and rounding.

use std::f64::consts::PI;
use std::sync::LazyLock;

const STEPS_PER_RADIAN: f32 = 10430.378;

/// A portable sine fills it, so that the table is the same on every platform.
static SINE: LazyLock<Box<[f32; 65536]>> = LazyLock::new(|| {
    let table: Box<[f32]> = (0..65536).map(|step| libm::sin(f64::from(step) * PI * 2.0 / 65536.0) as f32).collect();
    table.try_into().expect("one entry for each step")
});

/// The sine from the game's table of 65,536 steps.
#[inline]
pub fn sin(radians: f32) -> f32 {
    SINE[usize::from((radians * STEPS_PER_RADIAN) as i32 as u16)]
}

/// The cosine from the same table.
#[inline]
pub fn cos(radians: f32) -> f32 {
    SINE[usize::from((radians * STEPS_PER_RADIAN + 16384.0) as i32 as u16)]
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
    fn the_table_truncates_toward_zero() {
        assert_eq!(sin(0.00009), 0.0);
        assert_eq!(sin(-0.00009), 0.0);
        assert_eq!((sin(std::f32::consts::FRAC_PI_2), cos(0.0)), (1.0, 1.0));
    }

    #[test]
    fn floor_wraps_below_the_lowest_integer() {
        assert_eq!([-0.5, 2.0, 3e9, -3e9].map(floor), [-1, 2, i32::MAX, i32::MAX]);
    }
}
