//! Skipping the surface pass's RNG calls that cannot matter.
//!
//! The game rolls for bedrock at every height of every column, though only a few rolls can succeed. The rest can be
//! jumped over, unless one of them is among the three values in 2³¹ that `nextInt(5)` rejects and retries.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use worldloom_model::ChunkPos;
use worldloom_noise::{JavaRandom, Jump};

use crate::ground::ones;

/// The most RNG steps that are skipped at once: four for each layer, and a few more.
const LONGEST: usize = 1024;

static JUMPS: [Jump; LONGEST + 1] = {
    let mut jumps = [Jump::new(0); LONGEST + 1];
    let mut steps = 1;
    while steps <= LONGEST {
        jumps[steps] = jumps[steps - 1].then(Jump::STEP);
        steps += 1;
    }
    jumps
};

/// The low 32 bits of each jump's multiplier, and of its addend.
static LOW_WORDS: [[u32; LONGEST]; 2] = {
    let (mut words, mut steps) = ([[0; LONGEST]; 2], 0);
    while steps < LONGEST {
        (words[0][steps], words[1][steps]) = (JUMPS[steps].multiplier as u32, JUMPS[steps].addend as u32);
        steps += 1;
    }
    words
};

/// The lowest RNG state that `nextInt(5)` rejects and retries.
const REDRAWN: u64 = ((1 << 31) / 5 * 5) << 17;

/// The RNG of a chunk's surface pass.
pub(crate) fn surface_random(pos: ChunkPos) -> JavaRandom {
    JavaRandom::new(i64::from(pos.x) * 341_873_128_712 + i64::from(pos.z) * 132_897_987_541)
}

/// The jump over `draws` RNG steps.
#[inline(always)]
pub(crate) fn jump(draws: usize) -> Jump {
    JUMPS[draws]
}

/// Skips `draws` RNG steps.
#[inline(always)]
pub(crate) fn skip(random: &mut JavaRandom, draws: usize) {
    random.jump(jump(draws));
}

/// Whether `nextInt(5)` would reject one of the next `draws` RNG states and retry. It may look a little further.
/// Testing each state in turn would add two fifths to a chunk's time.
///
/// The low 32 bits of a state rule out all but one in 10,000. From one state to the 1,024th after it, again and again,
/// those bits follow a parabola, since that jump's multiplier is 1 in its low 12 bits and its addend 0 in its low 10.
pub(crate) fn may_redraw(level: Level, random: &JavaRandom, draws: usize) -> bool {
    let (leap, leaps) = (JUMPS[LONGEST], draws / LONGEST + 1);
    let (gain, [multipliers, addends]) = (leap.multiplier as u32 - 1, &LOW_WORDS);
    let is_redrawn_after = |steps: usize| {
        let states = std::iter::successors(Some(JUMPS[steps].apply(random.state())), |state| Some(leap.apply(*state)));
        states.take(leaps).any(|state| state >= REDRAWN)
    };
    dispatch!(level, simd => {
        for first in (0..LONGEST).step_by(16) {
            let mut lows = u32x16::from_slice(simd, &multipliers[first..][..16]) * random.state() as u32
                + u32x16::from_slice(simd, &addends[first..][..16]);
            let mut rises = lows * gain + leap.addend as u32;
            let (bends, mut highest) = (rises * gain, lows);
            for _ in 1..leaps {
                (lows, rises) = (lows + rises, rises + bends);
                highest = highest.max(lows);
            }
            if ones(highest.simd_ge(REDRAWN as u32).to_bitmask()).any(|lane| is_redrawn_after(first + lane)) {
                return true;
            }
        }
        false
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redraw_is_found_wherever_it_lies() {
        let mut places = JavaRandom::new(5);
        for _ in 0..300 {
            let (state, ahead) = (REDRAWN + places.next_int(3 << 17) as u64, 1 + places.next_int(40_000) as u64);
            let mut random = JavaRandom::from_state(state);
            random.skip(ahead.wrapping_neg());
            assert!(may_redraw(Level::new(), &random, ahead as usize), "{state} after {ahead}");
        }
        let mut near_miss = JavaRandom::from_state(REDRAWN - 1);
        near_miss.skip(7_u64.wrapping_neg());
        assert!(!may_redraw(Level::new(), &near_miss, 1000));
    }
}
