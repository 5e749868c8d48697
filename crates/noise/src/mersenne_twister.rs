//! MT19937, which seeds Bedrock's Nether, End and structures.

use std::convert::Infallible;

use crate::NoiseRandom;

const WORDS: usize = 624;
const MIDDLE: usize = 397;

/// The 32-bit Mersenne Twister RNG, with Bedrock's ways of deriving numbers from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MersenneTwister {
    words: [u32; WORDS],
    next: usize,
}

impl MersenneTwister {
    /// Seeds the RNG.
    pub fn new(seed: u32) -> Self {
        let mut words = [seed; WORDS];
        for place in 1..WORDS {
            let before = words[place - 1];
            words[place] = (before ^ before >> 30).wrapping_mul(1_812_433_253).wrapping_add(place as u32);
        }
        Self { words, next: 0 }
    }

    /// The next output. The state is renewed a word at a time, so that a few calls cost little.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let (place, after) = (self.next, (self.next + 1) % WORDS);
        let joined = self.words[place] & 0x8000_0000 | self.words[after] & 0x7fff_ffff;
        let mut word = self.words[(place + MIDDLE) % WORDS] ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        (self.words[place], self.next) = (word, after);
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }

    /// A random float from 0 to 1.
    #[inline]
    pub fn next_float(&mut self) -> f32 {
        self.next_u32() as f32 / (1_u64 << 32) as f32
    }

    /// Discards `outputs` outputs.
    pub fn skip(&mut self, outputs: u32) {
        for _ in 0..outputs {
            self.next_u32();
        }
    }
}

impl NoiseRandom for MersenneTwister {
    #[inline]
    fn offset(&mut self) -> f64 {
        (self.next_float() * 256.0).into()
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        self.next_u32() % bound
    }
}

impl rand_core::TryRng for MersenneTwister {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_u32())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        rand_core::utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ten_thousandth_output_is_the_standard_one() {
        let mut random = MersenneTwister::new(5489);
        random.skip(9999);
        assert_eq!(random.next_u32(), 4_123_659_995);
    }
}
