//! A set of biome ids.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use crate::Biome;

/// A set of biomes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BiomeSet([u64; 4]);

impl BiomeSet {
    /// No biome.
    pub const EMPTY: Self = Self([0; 4]);
    /// All 256 ids.
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// The set of these biomes.
    pub const fn of(mut biomes: &[Biome]) -> Self {
        let mut set = Self::EMPTY;
        while let [first, rest @ ..] = biomes {
            (set, biomes) = (set.with(*first), rest);
        }
        set
    }

    /// This set and one more biome.
    pub const fn with(mut self, biome: Biome) -> Self {
        self.0[biome.index() / 64] |= 1 << (biome.index() % 64);
        self
    }

    /// Whether the biome is a member.
    #[inline]
    pub const fn contains(&self, biome: Biome) -> bool {
        self.0[biome.index() / 64] >> (biome.index() % 64) & 1 == 1
    }

    /// Whether the set is empty.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// A lower and an upper bound on the ids in the set.
    #[inline]
    pub(crate) fn bounds(self) -> (u8, u8) {
        let [low, high] = [0, 2].map(|word| u128::from(self.0[word]) | u128::from(self.0[word + 1]) << 64);
        let least = if low == 0 { 128 + high.trailing_zeros() } else { low.trailing_zeros() };
        let greatest = if high == 0 { 127_u32.saturating_sub(low.leading_zeros()) } else { 255 - high.leading_zeros() };
        (least.min(greatest) as u8, greatest as u8)
    }

    /// The biomes in the set, by rising id.
    pub fn iter(self) -> impl Iterator<Item = Biome> {
        (0..=u8::MAX).map(Biome).filter(move |&biome| self.contains(biome))
    }
}

impl FromIterator<Biome> for BiomeSet {
    fn from_iter<I: IntoIterator<Item = Biome>>(biomes: I) -> Self {
        biomes.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitOr for BiomeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for BiomeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for BiomeSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl fmt::Debug for BiomeSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
