//! `java.util.Random`.

use std::convert::Infallible;

use fearless_simd::{i32x8, prelude::*, u32x8};

const MASK: u64 = (1 << 48) - 1;

/// Java's 48-bit linear congruential generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JavaRandom {
    state: u64,
}

/// A jump ahead by a fixed number of [`JavaRandom`] steps, which costs as much as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// The factor by which the RNG state is multiplied.
    pub multiplier: u64,
    /// The number that is added to the state after the multiplication.
    pub addend: u64,
}

impl Jump {
    /// One step.
    pub const STEP: Self = Self { multiplier: 0x5_DEEC_E66D, addend: 11 };

    /// `steps` steps. The period is 2⁴⁸, so a wrapped negative count goes backward.
    pub const fn new(mut steps: u64) -> Self {
        let (mut jump, mut power) = (Self { multiplier: 1, addend: 0 }, Self::STEP);
        while steps != 0 {
            if steps & 1 == 1 {
                jump = jump.then(power);
            }
            power = power.then(power);
            steps >>= 1;
        }
        jump
    }

    /// This jump followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        Self { multiplier: self.multiplier.wrapping_mul(next.multiplier) & MASK, addend: next.apply(self.addend) }
    }

    /// The 48-bit RNG state that this jump leads to from `state`.
    #[inline]
    pub const fn apply(self, state: u64) -> u64 {
        state.wrapping_mul(self.multiplier).wrapping_add(self.addend) & MASK
    }
}

/// Eight evenly spaced [`Jump`]s from one state, in a form that fits 32-bit vector lanes.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Jumps {
    /// Bits 0 to 15, 0 to 31 and 16 to 47 of each multiplier.
    multipliers: [[u32; 8]; 3],
    /// Bits 0 to 15 and 16 to 47 of each addend.
    addends: [[u32; 8]; 2],
}

impl Jumps {
    /// Jumps of `first` steps, and then of `stride` more for each.
    pub const fn new(first: u64, stride: u64) -> Self {
        let ([mut lowest, mut low, mut high], mut addends, mut lane) = ([[0; 8]; 3], [[0; 8]; 2], 0);
        while lane < 8 {
            let Jump { multiplier, addend } = Jump::new(first + stride * lane as u64);
            (lowest[lane], low[lane], high[lane]) =
                (multiplier as u16 as u32, multiplier as u32, (multiplier >> 16) as u32);
            (addends[0][lane], addends[1][lane]) = (addend as u16 as u32, (addend >> 16) as u32);
            lane += 1;
        }
        Self { multipliers: [lowest, low, high], addends }
    }

    /// The top `bits` bits, at most 31, of the state that `random` would have after each jump.
    ///
    /// Written with explicit vectors: given plain loops and AVX-512, the compiler gathers across several tables, which
    /// is slow.
    #[inline(always)]
    pub fn bits<S: Simd>(&self, simd: S, random: &JavaRandom, bits: u32) -> i32x8<S> {
        let ([lowest, low, high], [low_addend, high_addend]) = (self.multipliers, self.addends);
        let (state_low, state_high) = (u32::from(random.state as u16), (random.state >> 16) as u32);
        let carry = (u32x8::load_array(simd, lowest) * state_low + u32x8::load_array(simd, low_addend)) >> 16;
        let product = u32x8::load_array(simd, low) * state_high + u32x8::load_array(simd, high) * state_low;
        ((product + u32x8::load_array(simd, high_addend) + carry) >> (32 - bits)).bitcast()
    }
}

impl JavaRandom {
    /// `new Random(seed)`.
    #[inline]
    pub const fn new(seed: i64) -> Self {
        Self::from_state(seed as u64 ^ Jump::STEP.multiplier)
    }

    /// The RNG with this internal state, of which 48 bits count.
    #[inline]
    pub const fn from_state(state: u64) -> Self {
        Self { state: state & MASK }
    }

    /// The RNG's 48-bit internal state.
    #[inline]
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// Takes the steps of `jump` at once.
    #[inline]
    pub const fn jump(&mut self, jump: Jump) {
        self.state = jump.apply(self.state);
    }

    /// Discards `steps` steps. In a loop, make the [`Jump`] once.
    #[inline]
    pub const fn skip(&mut self, steps: u64) {
        self.jump(Jump::new(steps));
    }

    /// `next(bits)`: the top bits of one step.
    #[inline]
    pub const fn next_bits(&mut self, bits: u32) -> i32 {
        self.jump(Jump::STEP);
        (self.state >> (48 - bits)) as i32
    }

    /// `nextInt()`.
    #[inline]
    pub const fn next_i32(&mut self) -> i32 {
        self.next_bits(32)
    }

    /// `nextInt(bound)`: from 0 up to but not including `bound`, which must be positive.
    #[inline]
    pub const fn next_int(&mut self, bound: i32) -> i32 {
        debug_assert!(bound > 0, "the bound must be positive");
        if bound & (bound - 1) == 0 {
            return ((bound as i64 * self.next_bits(31) as i64) >> 31) as i32;
        }
        loop {
            let bits = self.next_bits(31) as u32;
            let value = bits % bound as u32;
            // The last, incomplete run of `bound` values would favour low results, so Java draws again.
            if bits - value + (bound as u32 - 1) <= i32::MAX as u32 {
                return value as i32;
            }
        }
    }

    /// Whether `nextInt(n)` is 0.
    #[inline]
    pub const fn one_in(&mut self, n: i32) -> bool {
        self.next_int(n) == 0
    }

    /// `nextLong()`.
    #[inline]
    pub const fn next_long(&mut self) -> i64 {
        ((self.next_i32() as i64) << 32).wrapping_add(self.next_i32() as i64)
    }

    /// `nextBoolean()`.
    #[inline]
    pub const fn next_bool(&mut self) -> bool {
        self.next_bits(1) != 0
    }

    /// `nextFloat()`.
    #[inline]
    pub const fn next_float(&mut self) -> f32 {
        self.next_bits(24) as f32 / (1 << 24) as f32
    }

    /// `nextDouble()`.
    #[inline]
    pub const fn next_double(&mut self) -> f64 {
        (((self.next_bits(26) as i64) << 27) + self.next_bits(27) as i64) as f64 / (1_i64 << 53) as f64
    }
}

impl rand_core::TryRng for JavaRandom {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_i32() as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next_long() as u64)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl rand_core::SeedableRng for JavaRandom {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::new(i64::from_le_bytes(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed as i64)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn jumps_in_lanes_equal_steps() {
        for seed in 0..500 {
            let mut random = JavaRandom::new(seed);
            let tops = dispatch!(Level::new(), simd => Jumps::new(2, 2).bits(simd, &random, 31).to_array());
            assert_eq!(tops, [(); 8].map(|()| [random.next_bits(31), random.next_bits(31)][1]));
        }
    }

    #[test]
    fn draws_equal_javas() {
        assert_eq!(JavaRandom::new(0).next_long(), -4962768465676381896);
        assert_eq!(JavaRandom::new(0).next_double(), 0.730967787376657);
        assert_eq!(JavaRandom::new(0).next_float(), 0.73096776);
        let mut random = JavaRandom::new(42);
        assert_eq!([(); 5].map(|()| random.next_int(10)), [0, 3, 8, 4, 0]);
    }

    #[test]
    fn a_jump_equals_its_steps() {
        let (mut stepped, mut jumped) = (JavaRandom::new(-7), JavaRandom::new(-7));
        for _ in 0..1000 {
            stepped.next_i32();
        }
        jumped.skip(1000);
        assert_eq!(stepped, jumped);
        jumped.skip(1000_u64.wrapping_neg());
        assert_eq!(jumped, JavaRandom::new(-7));
    }
}
