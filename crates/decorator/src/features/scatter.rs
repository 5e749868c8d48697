//! Positions strewn about a centre.

use fearless_simd::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, DrawOrder};
use worldloom_noise::{JavaRandom, Jump, Jumps};

use crate::rules::DecorationRules;

/// The RNG steps that one [`scatter`] takes.
pub(crate) const SCATTER_STEPS: u64 = 6;

/// The order of the RNG calls for a random offset. Where the game writes one as a function's arguments, no sum has a
/// compound operand for the Vita's compiler to put last.
#[inline]
pub(crate) fn offset_order(level: &Level) -> DrawOrder {
    match level.draw_order() {
        DrawOrder::Vita if DecorationRules::at(level).offsets_are_arguments => DrawOrder::Java,
        order => order,
    }
}

/// The same for lily pads, whose offsets are sums in every release.
#[inline]
pub(crate) fn lily_pad_order(level: &Level) -> DrawOrder {
    match level.draw_order() {
        DrawOrder::Xbox if DecorationRules::at(level).offsets_are_arguments => DrawOrder::Java,
        order => order,
    }
}

/// Whether an offset that was drawn as x, y and z is meant as z, y and x, on this platform and in a release that
/// writes it as a function's arguments.
#[inline]
pub(crate) fn is_mirrored(level: &Level) -> bool {
    level.draw_order() == DrawOrder::Xbox && DecorationRules::at(level).offsets_are_arguments
}

/// `pos` moved by an offset whose parts were drawn in this order.
#[inline]
pub(crate) fn moved(level: &Level, pos: BlockPos, [first, y, last]: [i32; 3]) -> BlockPos {
    if is_mirrored(level) { pos.offset(last, y, first) } else { pos.offset(first, y, last) }
}

/// The difference of two random numbers below `n`.
#[inline]
pub(crate) fn spread(order: DrawOrder, random: &mut JavaRandom, n: i32) -> i32 {
    let difference = random.next_int(n) - random.next_int(n);
    if order == DrawOrder::Vita { -difference } else { difference }
}

/// A position less than 8 from `centre` sideways and less than 4 up or down.
#[inline]
pub(crate) fn scatter(order: DrawOrder, random: &mut JavaRandom, centre: BlockPos) -> BlockPos {
    // All six random numbers jump from one state, so none waits for another. A bound of 8 or 4 takes the top bits.
    const JUMPS: [Jump; 6] = [Jump::new(1), Jump::new(2), Jump::new(3), Jump::new(4), Jump::new(5), Jump::new(6)];
    let start = random.state();
    let draw = |step: usize, bits: u32| (JUMPS[step].apply(start) >> (48 - bits)) as i32;
    let (x, y, z) = (draw(0, 3) - draw(1, 3), draw(2, 2) - draw(3, 2), draw(4, 3) - draw(5, 3));
    random.jump(JUMPS[5]);
    displaced(order, centre, [x, y, z])
}

/// The next eight positions of [`scatter`], as x, y and z arrays. `random` advances past only the first `taken`.
#[inline(always)]
pub(crate) fn scatter_eight<S: Simd>(
    simd: S,
    order: DrawOrder,
    random: &mut JavaRandom,
    centre: BlockPos,
    taken: usize,
) -> [[i32; 8]; 3] {
    const fn pair(first: u64) -> [Jumps; 2] {
        [Jumps::new(first, SCATTER_STEPS), Jumps::new(first + 1, SCATTER_STEPS)]
    }
    static DRAWS: [[Jumps; 2]; 3] = [pair(1), pair(3), pair(5)];
    let mut axes = [[0; 8]; 3];
    for ((axis, [plus, minus]), bits) in axes.iter_mut().zip(&DRAWS).zip([3, 2, 3]) {
        *axis = (plus.bits(simd, random, bits) - minus.bits(simd, random, bits)).to_array();
    }
    let [x, y, z] = &mut axes;
    for lane in 0..8 {
        BlockPos { x: x[lane], y: y[lane], z: z[lane] } = displaced(order, centre, [x[lane], y[lane], z[lane]]);
    }
    random.jump(if taken == 8 {
        const { Jump::new(8 * SCATTER_STEPS) }
    } else {
        Jump::new(taken as u64 * SCATTER_STEPS)
    });
    axes
}

#[inline(always)]
fn displaced(order: DrawOrder, centre: BlockPos, [x, y, z]: [i32; 3]) -> BlockPos {
    match order {
        DrawOrder::Vita => centre.offset(-x, -y, -z),
        DrawOrder::Xbox => centre.offset(z, y, x),
        _ => centre.offset(x, y, z),
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn eight_at_once_equal_single_ones() {
        let (mut fast, mut plain, centre) = (JavaRandom::new(5), JavaRandom::new(5), BlockPos::new(3, 60, -9));
        for (order, taken) in [(DrawOrder::Java, 8), (DrawOrder::Vita, 3), (DrawOrder::Xbox, 8)] {
            let [x, y, z] = dispatch!(Level::new(), simd => scatter_eight(simd, order, &mut fast, centre, taken));
            (0..taken)
                .for_each(|at| assert_eq!(BlockPos::new(x[at], y[at], z[at]), scatter(order, &mut plain, centre)));
        }
    }

    #[test]
    fn scatter_equals_three_spreads() {
        for order in [DrawOrder::Java, DrawOrder::Vita] {
            let (mut fast, mut plain) = (JavaRandom::new(5), JavaRandom::new(5));
            for _ in 0..1000 {
                let [x, y, z] = [8, 4, 8].map(|n| spread(order, &mut plain, n));
                assert_eq!(scatter(order, &mut fast, BlockPos::default()), BlockPos::new(x, y, z));
            }
        }
    }
}
