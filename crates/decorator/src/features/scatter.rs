//! Positions strewn about a centre.

use worldloom_model::{BlockPos, DrawOrder};
use worldloom_noise::{JavaRandom, Jump};

/// The steps that one [`scatter`] takes.
pub(crate) const SCATTER_STEPS: u64 = 6;

/// The difference of two draws below `n`.
#[inline]
pub(crate) fn spread(order: DrawOrder, random: &mut JavaRandom, n: i32) -> i32 {
    let difference = random.next_int(n) - random.next_int(n);
    if order == DrawOrder::Vita { -difference } else { difference }
}

/// A position less than 8 from `centre` sideways and less than 4 up or down.
#[inline]
pub(crate) fn scatter(order: DrawOrder, random: &mut JavaRandom, centre: BlockPos) -> BlockPos {
    // All six draws jump from one state, so none waits for another. A bound of 8 or 4 takes the top bits.
    const JUMPS: [Jump; 6] = [Jump::new(1), Jump::new(2), Jump::new(3), Jump::new(4), Jump::new(5), Jump::new(6)];
    let start = random.state();
    let draw = |step: usize, bits: u32| (JUMPS[step].apply(start) >> (48 - bits)) as i32;
    let (x, y, z) = (draw(0, 3) - draw(1, 3), draw(2, 2) - draw(3, 2), draw(4, 3) - draw(5, 3));
    random.jump(JUMPS[5]);
    match order {
        DrawOrder::Vita => centre.offset(-x, -y, -z),
        DrawOrder::Xbox => centre.offset(z, y, x),
        _ => centre.offset(x, y, z),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
