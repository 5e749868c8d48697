//! Xoroshiro128++, which seeds the overworld from 1.18.

use std::convert::Infallible;

use md5::{Digest, Md5};

use crate::{NoiseRandom, mth};

/// The game's Xoroshiro128++ RNG.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xoroshiro {
    low: u64,
    high: u64,
}

/// The root of a family of RNGs, each of which is found by its [`ForkName`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fork(pub [u64; 2]);

/// The MD5 hash of an RNG's name, such as `minecraft:temperature`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForkName(pub [u64; 2]);

impl ForkName {
    /// Hashes a name.
    pub fn new(name: &str) -> Self {
        let digest = u128::from_be_bytes(Md5::digest(name).into());
        Self([(digest >> 64) as u64, digest as u64])
    }
}

impl Fork {
    /// The RNG with this name.
    #[inline]
    pub const fn child(self, name: ForkName) -> Xoroshiro {
        Xoroshiro { low: self.0[0] ^ name.0[0], high: self.0[1] ^ name.0[1] }
    }

    /// The generator of a block position.
    #[inline]
    pub const fn at(self, x: i32, y: i32, z: i32) -> Xoroshiro {
        Xoroshiro { low: self.0[0] ^ mth::position_seed(x, y, z) as u64, high: self.0[1] }
    }
}

/// The last step of SplitMix64.
const fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Xoroshiro {
    /// Seeds the RNG from a world seed.
    #[inline]
    pub const fn new(seed: i64) -> Self {
        let start = seed as u64 ^ 0x6a09_e667_f3bc_c909;
        Self { low: mix(start), high: mix(start.wrapping_add(0x9e37_79b9_7f4a_7c15)) }
    }

    /// The RNG's two words of state, the low one first.
    pub const fn state(&self) -> [u64; 2] {
        [self.low, self.high]
    }

    /// The next output.
    #[inline]
    pub const fn next_long(&mut self) -> i64 {
        let (low, both) = (self.low, self.low ^ self.high);
        let output = low.wrapping_add(self.high).rotate_left(17).wrapping_add(low);
        self.low = low.rotate_left(49) ^ both ^ both << 21;
        self.high = both.rotate_left(28);
        output as i64
    }

    /// A random double from 0 up to 1.
    #[inline]
    pub const fn next_double(&mut self) -> f64 {
        (self.next_long() as u64 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// From 0 up to 1.
    #[inline]
    pub const fn next_float(&mut self) -> f32 {
        (self.next_long() as u64 >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// Makes the root of a new family of RNGs from the next two outputs.
    #[inline]
    pub const fn fork(&mut self) -> Fork {
        Fork([self.next_long() as u64, self.next_long() as u64])
    }
}

impl NoiseRandom for Xoroshiro {
    #[inline]
    fn offset(&mut self) -> f64 {
        self.next_double() * 256.0
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.next_long() as u32) * u64::from(bound);
            // The first test nearly always spares the division.
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }
}

impl rand_core::TryRng for Xoroshiro {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_long() as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next_long() as u64)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_draws_as_in_the_game() {
        assert_eq!(Xoroshiro::new(0).fork(), Fork([0x2a2c_a488_f66f_517e, 0xccbc_22d7_2e97_c372]));
    }
}
