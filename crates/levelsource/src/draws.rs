//! Skipping the draws of the surface pass that cannot matter.
//!
//! The game rolls for bedrock at every height of every column, though only a few rolls can succeed. The rest can be
//! jumped over, unless one of them is among the three values in 2³¹ for which `nextInt(5)` draws again.

use worldloom_model::ChunkPos;
use worldloom_noise::{JavaRandom, Jump};

/// The most draws that are skipped at once: four for each layer, and a few more.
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

/// For each jump: the low and the high 32 bits of its multiplier, and the high 32 bits of its addend.
static JUMP_WORDS: [[u32; LONGEST]; 3] = {
    let (mut words, mut steps) = ([[0; LONGEST]; 3], 0);
    while steps < LONGEST {
        let Jump { multiplier, addend } = JUMPS[steps];
        words[0][steps] = multiplier as u32;
        words[1][steps] = (multiplier >> 16) as u32;
        words[2][steps] = (addend >> 16) as u32;
        steps += 1;
    }
    words
};

/// The lowest state after which `nextInt(5)` draws again.
const REDRAWN: u64 = ((1 << 31) / 5 * 5) << 17;

/// The generator of a chunk's surface pass.
pub(crate) fn surface_random(pos: ChunkPos) -> JavaRandom {
    JavaRandom::new(i64::from(pos.x) * 341_873_128_712 + i64::from(pos.z) * 132_897_987_541)
}

/// The jump over `draws` draws.
#[inline(always)]
pub(crate) fn jump(draws: usize) -> Jump {
    JUMPS[draws]
}

/// Discards `draws` draws.
#[inline(always)]
pub(crate) fn skip(random: &mut JavaRandom, draws: usize) {
    random.jump(jump(draws));
}

/// Whether `nextInt(5)` would draw again on one of the next `draws` states. It may look a little further.
#[inline(always)]
pub(crate) fn may_redraw(random: &JavaRandom, draws: usize) -> bool {
    const BATCH: usize = 256;
    /// How many batches share each read of the tables.
    const ABREAST: usize = 4;
    // Two 32-bit products give the top 32 bits of a state, less a carry of at most 2¹⁶.
    const SUSPECT: u32 = (REDRAWN >> 16) as u32 - (1 << 16) - 1;
    let [low, high, addend] = JUMP_WORDS.each_ref().map(|words| &words[..BATCH]);
    let mut next = random.state();
    for _ in 0..=draws / (BATCH * ABREAST) {
        let states: [u64; ABREAST] = std::array::from_fn(|batch| JUMPS[batch * BATCH].apply(next));
        let mut highest = [0; ABREAST];
        for at in 0..BATCH {
            for (highest, state) in highest.iter_mut().zip(states) {
                let (state_low, state_high) = (u32::from(state as u16), (state >> 16) as u32);
                let product = low[at].wrapping_mul(state_high).wrapping_add(high[at].wrapping_mul(state_low));
                *highest = product.wrapping_add(addend[at]).max(*highest);
            }
        }
        let jumps = &JUMPS[..BATCH * ABREAST];
        if highest.iter().any(|highest| *highest >= SUSPECT) && jumps.iter().any(|jump| jump.apply(next) >= REDRAWN) {
            return true;
        }
        next = JUMPS[BATCH * ABREAST].apply(next);
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redraw_is_found_wherever_it_lies() {
        let mut places = JavaRandom::new(5);
        for _ in 0..300 {
            let (state, ahead) = (REDRAWN + places.next_int(3 << 17) as u64, 1 + places.next_int(3000) as u64);
            let mut random = JavaRandom::from_state(state);
            random.skip(ahead.wrapping_neg());
            assert!(may_redraw(&random, ahead as usize), "{state} after {ahead}");
        }
        let mut near_miss = JavaRandom::from_state(REDRAWN - 1);
        near_miss.skip(7_u64.wrapping_neg());
        assert!(!may_redraw(&near_miss, 1000));
    }
}
