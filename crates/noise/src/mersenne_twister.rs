//! MT19937, which seeds Bedrock's Nether, End and structures.

use std::convert::Infallible;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use crate::NoiseRandom;
use crate::simd::Isa;

const WORDS: usize = 624;
const MIDDLE: usize = 397;
const SEEDING_FACTOR: u32 = 1_812_433_253;
/// How many outputs [`MersenneTwister::first_outputs`] gives for a seed.
const FIRST: usize = 4;
/// Seeding is one long chain of products, so several vectors of seeds go through it side by side.
const VECTORS: usize = 4;
const LANES: usize = 16;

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
            words[place] = (before ^ before >> 30).wrapping_mul(SEEDING_FACTOR).wrapping_add(place as u32);
        }
        Self { words, next: 0 }
    }

    /// The next output. The state is renewed a word at a time, so that a few calls cost little.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let (place, after) = (self.next, (self.next + 1) % WORDS);
        let word = twist(self.words[place], self.words[after], self.words[(place + MIDDLE) % WORDS]);
        (self.words[place], self.next) = (word, after);
        temper(word)
    }

    /// The first four outputs for each of `seeds`. This is many times faster than seeding one RNG after another.
    pub fn first_outputs(isa: Isa, seeds: &[u32]) -> Vec<[u32; FIRST]> {
        let plain = |&seed: &u32| {
            let mut random = Self::new(seed);
            std::array::from_fn(|_| random.next_u32())
        };
        match isa {
            Isa::Scalar => seeds.iter().map(plain).collect(),
            Isa::Vector(level) => dispatch!(level, simd => first_outputs_in_lanes(simd, seeds)),
        }
    }

    /// The float from 0 to 1 that Bedrock makes of an output.
    #[inline]
    pub fn float_of(output: u32) -> f32 {
        output as f32 / (1_u64 << 32) as f32
    }

    /// A random float from 0 to 1.
    #[inline]
    pub fn next_float(&mut self) -> f32 {
        Self::float_of(self.next_u32())
    }

    /// Discards `outputs` outputs.
    pub fn skip(&mut self, outputs: u32) {
        for _ in 0..outputs {
            self.next_u32();
        }
    }
}

/// The next value of a word, from itself, the word after it and the word [`MIDDLE`] places on.
#[inline(always)]
fn twist(word: u32, after: u32, far: u32) -> u32 {
    let joined = word & 0x8000_0000 | after & 0x7fff_ffff;
    far ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df)
}

#[inline(always)]
fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c_5680;
    word ^= word << 15 & 0xefc6_0000;
    word ^ word >> 18
}

/// The first outputs read only the first few words of the state and a few from [`MIDDLE`] on, so no other is kept.
#[inline(always)]
fn first_outputs_in_lanes<S: Simd>(simd: S, seeds: &[u32]) -> Vec<[u32; FIRST]> {
    let mut outputs = Vec::with_capacity(seeds.len());
    for group in seeds.chunks(VECTORS * LANES) {
        let mut near = [[0; VECTORS * LANES]; FIRST + 1];
        let mut far = [[0; VECTORS * LANES]; FIRST];
        near[0][..group.len()].copy_from_slice(group);
        let mut words = [u32x16::splat(simd, 0); VECTORS];
        for (vector, lanes) in words.iter_mut().zip(near[0].chunks_exact(LANES)) {
            *vector = u32x16::from_slice(simd, lanes);
        }
        for (place, kept) in (1..).zip(&mut near[1..]) {
            words = next_words(words, place);
            store(words, kept);
        }
        for place in FIRST + 1..MIDDLE {
            words = next_words(words, place);
        }
        for (place, kept) in (MIDDLE..).zip(&mut far) {
            words = next_words(words, place);
            store(words, kept);
        }
        for lane in 0..group.len() {
            let output = |at: usize| temper(twist(near[at][lane], near[at + 1][lane], far[at][lane]));
            outputs.push([output(0), output(1), output(2), output(3)]);
        }
    }
    outputs
}

/// The seeded words at `place`, from those before them.
#[inline(always)]
fn next_words<S: Simd>([a, b, c, d]: [u32x16<S>; VECTORS], place: usize) -> [u32x16<S>; VECTORS] {
    [next_word(a, place), next_word(b, place), next_word(c, place), next_word(d, place)]
}

#[inline(always)]
fn next_word<S: Simd>(before: u32x16<S>, place: usize) -> u32x16<S> {
    (before ^ (before >> 30)) * SEEDING_FACTOR + place as u32
}

#[inline(always)]
fn store<S: Simd>(words: [u32x16<S>; VECTORS], out: &mut [u32; VECTORS * LANES]) {
    for (vector, lanes) in words.into_iter().zip(out.chunks_exact_mut(LANES)) {
        vector.store_slice(lanes);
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

    #[test]
    fn lanes_give_the_first_outputs_of_each_seed() {
        let seeds: Vec<u32> = (0..131_u32).map(|n| n.wrapping_mul(0x9e37_79b9)).chain([u32::MAX]).collect();
        let expected = MersenneTwister::first_outputs(Isa::Scalar, &seeds);
        assert_eq!(expected[0][0], 2_357_136_044);
        for isa in Isa::available() {
            assert_eq!(MersenneTwister::first_outputs(isa, &seeds), expected, "{isa:?}");
        }
    }
}
