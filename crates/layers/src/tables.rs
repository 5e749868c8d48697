//! Tables that are read for 32 cells at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::Biome;

/// The entry at each of `places`, which must be below 16.
#[inline(always)]
pub(crate) fn entries<S: Simd>(table: [u8; 16], places: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(places.simd, table)).swizzle_dyn_within_blocks(places)
}

/// A replacement table for a few biomes, whose ids must differ in the lowest four bits.
#[derive(Clone, Copy)]
pub(crate) struct Swaps {
    from: [u8; 16],
    to: [u8; 16],
}

impl Swaps {
    pub(crate) const fn new(mut pairs: &[(Biome, Biome)]) -> Self {
        // Each empty slot holds an id that belongs to another slot, so no look-up matches it.
        let mut swaps = Self { from: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], to: [0; 16] };
        while let [(from, to), rest @ ..] = pairs {
            let place = from.index() % 16;
            assert!(swaps.from[place] as usize % 16 != place, "two ids share their lowest bits");
            (swaps.from[place], swaps.to[place], pairs) = (from.0, to.0, rest);
        }
        swaps
    }

    /// The replacement for `biome`, if it has one.
    #[inline]
    pub(crate) fn get(&self, biome: Biome) -> Option<Biome> {
        (self.from[biome.index() % 16] == biome.0).then_some(Biome(self.to[biome.index() % 16]))
    }

    /// [`get`](Self::get) for 32 cells, with `otherwise` for the cells that have no replacement.
    #[inline(always)]
    pub(crate) fn lanes<S: Simd>(&self, biomes: u8x32<S>, otherwise: u8x32<S>) -> u8x32<S> {
        entries(self.from, biomes & 15).simd_eq(biomes).select(entries(self.to, biomes & 15), otherwise)
    }
}

/// A byte for every id. Reading it takes a step for each row of 16 ids that is not all zero.
#[derive(Clone, Debug)]
pub(crate) struct ByteTable(Vec<(u8, [u8; 16])>);

impl ByteTable {
    pub(crate) fn new(bytes: &[u8; 256]) -> Self {
        let rows = (0..=u8::MAX).step_by(16).zip(bytes.as_chunks().0.iter().copied());
        Self(rows.filter(|(_, row)| *row != [0; 16]).collect())
    }

    #[inline(always)]
    pub(crate) fn lanes<S: Simd>(&self, ids: u8x32<S>) -> u8x32<S> {
        let mut bytes = u8x32::splat(ids.simd, 0);
        for &(first, row) in &self.0 {
            bytes |= (ids & 0xf0).simd_eq(first).to_vector().bitcast::<u8x32<S>>() & entries(row, ids & 15);
        }
        bytes
    }
}
