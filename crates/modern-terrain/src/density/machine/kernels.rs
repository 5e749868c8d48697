//! Loops over lanes, compiled for each instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use worldloom_noise::batch::{LANES, Lanes};

use super::Mask;
use crate::density::bounds::Bounds;

/// Lanes are worked in groups of this many.
const GROUP: usize = 8;

/// Calls `each` with the first lane of each group that holds any of the first `len`.
#[inline(always)]
pub(super) fn groups(level: Level, len: usize, mut each: impl FnMut(usize)) {
    dispatch!(level, _simd => {
        for group in 0..LANES / GROUP {
            if group * GROUP >= len {
                break;
            }
            each(group * GROUP);
        }
    });
}

/// Writes a value to each lane. `value` is given the lane and its old value.
#[inline(always)]
pub(super) fn fill<T: Copy>(level: Level, len: usize, out: &mut [T; LANES], value: impl Fn(usize, T) -> T) {
    groups(
        level,
        len,
        #[inline(always)]
        |first| {
            let mut group = [out[first]; GROUP];
            for (lane, new) in group.iter_mut().enumerate() {
                *new = value(first + lane, out[first + lane]);
            }
            out[first..][..GROUP].copy_from_slice(&group);
        },
    );
}

/// Writes bounds to each lane. `bounds` is given the lane and its old bounds.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the lane indexes four arrays")]
pub(super) fn fill_bounds(
    level: Level,
    len: usize,
    [_, lows, highs]: &mut [Lanes; 3],
    bounds: impl Fn(usize, Bounds) -> Bounds,
) {
    groups(
        level,
        len,
        #[inline(always)]
        |first| {
            let mut group = [[0.0; GROUP]; 2];
            for lane in 0..GROUP {
                [group[0][lane], group[1][lane]] = bounds(first + lane, [lows.0[first + lane], highs.0[first + lane]]);
            }
            lows.0[first..][..GROUP].copy_from_slice(&group[0]);
            highs.0[first..][..GROUP].copy_from_slice(&group[1]);
        },
    );
}

/// The lanes that pass a test. Some beyond `len` may be among them.
#[inline(always)]
pub(crate) fn mask_of(level: Level, len: usize, test: impl Fn(usize) -> bool) -> Mask {
    let mut mask = 0;
    groups(
        level,
        len,
        #[inline(always)]
        |first| {
            let mut bits = 0_u8;
            for lane in 0..GROUP {
                bits |= u8::from(test(first + lane)) << lane;
            }
            mask |= Mask::from(bits) << first;
        },
    );
    mask
}

/// The lanes in which `a` is below `b`, and those in which it is at least `b`. NaN is in neither.
#[inline(always)]
pub(super) fn sides(level: Level, len: usize, a: &Lanes, b: impl Fn(usize) -> [f64; GROUP]) -> [Mask; 2] {
    let mut masks = [0; 2];
    dispatch!(level, simd => for (group, a) in a.0.as_chunks::<GROUP>().0.iter().enumerate().take(len.div_ceil(GROUP)) {
        let [a, b] = [f64x8::load_array(simd, *a), f64x8::load_array(simd, b(group))];
        masks[0] |= a.simd_lt(b).to_bitmask() << (GROUP * group);
        masks[1] |= a.simd_ge(b).to_bitmask() << (GROUP * group);
    });
    masks
}

/// Runs `$body` with `$op` as a constant, so that each operation has a loop of its own.
macro_rules! for_each_op {
    ($value:expr, $type:ident: [$($variant:ident),+], $op:ident => $body:expr) => {
        match $value {
            $($type::$variant => {
                const $op: $type = $type::$variant;
                $body
            })+
        }
    };
    (unary $value:expr, $op:ident => $body:expr) => {
        for_each_op!($value, Unary: [Abs, Square, Cube, HalfNegative, QuarterNegative, Invert, Squeeze, Floor, Truncate, Single], $op => $body)
    };
    (binary $value:expr, $op:ident => $body:expr) => {
        for_each_op!($value, Binary: [Add, Mul, Div, Min, Max], $op => $body)
    };
}
pub(super) use for_each_op;
