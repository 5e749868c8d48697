//! Sorts the blocks of a layer by what they do to light.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};
use worldloom_model::{Block, BlockDef, BlockPos, BlockTable, Chunk};

use super::FULL;

/// One bit for each block of a layer: a row for each z, and a bit for each x.
pub(super) type LayerBits = [u16; 16];

/// A kind of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LightKind {
    /// Blocks that open sky shines through.
    Clear,
    /// Blocks in which light loses this much.
    Costs(u8),
    /// Blocks that emit full light.
    Bright,
    /// Blocks that emit less than full light.
    Dim,
}

impl LightKind {
    fn holds(self, def: &BlockDef) -> bool {
        match self {
            Self::Clear => def.opacity == 0,
            Self::Costs(cost) => def.opacity.max(1) == cost,
            Self::Bright => def.light >= FULL,
            Self::Dim => (1..FULL).contains(&def.light),
        }
    }
}

/// The blocks of one kind.
pub(super) struct Class {
    kind: LightKind,
    /// For the ids below 128 and those up to 255: byte `id % 16` has bit `id / 16 % 8` set for a member.
    members: [[u8; 16]; 2],
}

impl Class {
    fn new(kind: LightKind, blocks: &BlockTable) -> Self {
        let mut members = [[0; 16]; 2];
        for id in (0..256).filter(|id| kind.holds(blocks.get(Block::new(*id as u16, 0)))) {
            members[id / 128][id % 16] |= 1 << (id / 16 % 8);
        }
        Self { kind, members }
    }

    /// The class's blocks in one layer of a chunk.
    #[inline(always)]
    pub(super) fn find<S: Simd>(&self, simd: S, blocks: &BlockTable, chunk: &Chunk, y: usize) -> LayerBits {
        let Some(ids) = chunk.bytes().ids.as_chunks::<{ Chunk::LAYER }>().0.get(y) else {
            return [if self.members[0][0] & 1 == 1 { u16::MAX } else { 0 }; 16];
        };
        if y * Chunk::LAYER / 2 < chunk.bytes().add.0.len() {
            return self.find_among_mod_blocks(blocks, chunk, y);
        }
        let low = u8x32::block_splat(u8x16::from_slice(simd, &self.members[0]));
        let high = u8x32::block_splat(u8x16::from_slice(simd, &self.members[1]));
        let bits = u8x32::from_fn(simd, |lane| 1 << (lane % 8));
        let mut rows = [0; 16];
        for (rows, ids) in rows.chunks_exact_mut(2).zip(ids.chunks_exact(32)) {
            let ids = u8x32::from_slice(simd, ids);
            let (bytes, bit) = (ids & 15, bits.swizzle_dyn_within_blocks(ids >> 4));
            let bytes =
                ids.simd_lt(128).select(low.swizzle_dyn_within_blocks(bytes), high.swizzle_dyn_within_blocks(bytes));
            let found = (bytes & bit).simd_eq(bit).to_bitmask();
            (rows[0], rows[1]) = (found as u16, (found >> 16) as u16);
        }
        rows
    }

    fn find_among_mod_blocks(&self, blocks: &BlockTable, chunk: &Chunk, y: usize) -> LayerBits {
        let holds = |x, z: usize| self.kind.holds(blocks.get(chunk.block(BlockPos::new(x, y as i32, z as i32))));
        std::array::from_fn(|z| (0..16).map(|x| u16::from(holds(x, z)) << x).sum())
    }
}

/// All the kinds of block that a world has.
pub(super) struct LightClasses {
    pub(super) clear: Class,
    pub(super) bright: Class,
    pub(super) dim: Class,
    /// The classes that light can pass through, by rising cost from 1.
    pub(super) passable: Vec<(u8, Class)>,
}

impl LightClasses {
    pub(super) fn new(blocks: &BlockTable) -> Self {
        let class = |kind| Class::new(kind, blocks);
        let costs: u16 = blocks.iter().fold(1 << 1, |costs, (_, def)| costs | 1 << def.opacity.min(FULL));
        let passable =
            (1..FULL).filter(|cost| costs >> cost & 1 == 1).map(|cost| (cost, class(LightKind::Costs(cost))));
        let passable = passable.collect();
        Self { clear: class(LightKind::Clear), bright: class(LightKind::Bright), dim: class(LightKind::Dim), passable }
    }
}
