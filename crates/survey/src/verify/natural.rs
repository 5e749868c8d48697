//! Differences that need no player: what the running game does, and what another order of population grows.

use std::collections::HashMap;

use worldloom_model::{Block, BlockPos, BlockTable, Chunk, ChunkPos, Material};

use super::classes::{settled, ticks_explain};

/// Some of a save's chunks, to look around a block in.
pub(super) struct RealLand<'a> {
    pub(super) blocks: &'a BlockTable,
    pub(super) chunks: HashMap<ChunkPos, &'a Chunk>,
}

impl RealLand<'_> {
    /// The block at `pos` without its data; `None` where its chunk is not at hand.
    fn block(&self, pos: BlockPos) -> Option<Block> {
        self.chunks.get(&pos.chunk()).map(|chunk| settled(chunk.block(pos)))
    }

    /// The places where `real` has a block that neither `ours` nor game ticks account for.
    pub(super) fn strange_blocks(&self, real: &Chunk, ours: &Chunk) -> Vec<BlockPos> {
        let layers = (0..real.layers().max(ours.layers())).filter(|y| layer(real, *y) != layer(ours, *y));
        let all = layers.flat_map(|y| (0..256).map(move |column| real.pos.block(column & 15, y, column >> 4)));
        all.filter(|pos| !self.follows_from(real, ours, *pos)).collect()
    }

    /// Whether `real` has our block at `pos`, or one that the running game makes of it in such a place.
    pub(super) fn follows_from(&self, real: &Chunk, ours: &Chunk, pos: BlockPos) -> bool {
        let (old, new) = (settled(ours.state(pos)), settled(real.state(pos)));
        if old.kind() == new.kind() {
            // Crops grow, doors swing and rails bend.
            return old == new || !self.blocks.get(old).opaque_cube;
        }
        let is_loose = |block: Block| !self.blocks.get(block).material.is_solid();
        let ours_at = |y: i32| ours.block(pos.with_y(y));
        let is_near_lava = || {
            let is_lava = |near: BlockPos| {
                self.block(near) == Some(Block::LAVA) || near.chunk() == ours.pos && ours.block(near).is_lava()
            };
            around(pos, 4).any(is_lava)
        };
        let burns = matches!(self.blocks.get(old).material, Material::Wood | Material::Leaves);
        match new.kind() {
            Block::FIRE if burns => true,
            _ if !ticks_explain(self.blocks, old, new) => false,
            Block::FARMLAND => false,
            Block::OBSIDIAN | Block::COBBLESTONE | Block::STONE => is_near_lava(),
            Block::WATER | Block::LAVA if !old.is_liquid() && !falls(old) && old != Block::ICE => {
                let feeds = |near| self.block(near).is_none_or(|near| near == new.kind() || near == Block::ICE);
                pos.neighbours().into_iter().any(feeds)
            }
            _ if falls(new) => {
                let above = (pos.y + 1..ours.layers()).map(ours_at).find(|block| !is_loose(*block));
                above.is_some_and(falls)
            }
            _ if falls(old) => {
                let foot = (0..pos.y).rfind(|y| !falls(ours_at(*y)));
                foot.is_some_and(|y| is_loose(ours_at(y)))
            }
            _ => true,
        }
    }

    /// Whether the save has plants here that the seed's order does not grow. One tree that fails or fits in another order
    /// shifts every later draw of its window, so all the plants and springs after it stand elsewhere.
    pub(super) fn has_regrown(&self, real: &Chunk, strange: &[BlockPos]) -> bool {
        const ENOUGH: usize = 3;
        strange.iter().filter(|pos| self.is_wild(real.state(**pos))).count() >= ENOUGH
    }

    /// Whether such a shift can turn our block at `pos` into the save's.
    pub(super) fn regrowth_explains(&self, real: &Chunk, ours: &Chunk, pos: BlockPos) -> bool {
        let (old, new) = (ours.state(pos), real.state(pos));
        let is_rock = |block: Block| matches!(block, Block::STONE | Block::NETHERRACK);
        let is_spring = |block: Block| block.is_liquid() && block.data() == 0;
        let is_tree = |near| near != pos && self.block(near).is_none_or(|it| matches!(it, Block::LOG | Block::LEAVES));
        match new.kind() {
            Block::LOG => around(pos, 1).any(is_tree),
            _ if self.is_wild(new) => true,
            _ if is_rock(old) && is_spring(new) || is_spring(old) && is_rock(new) => true,
            _ => (new == Block::AIR || new.is_liquid()) && (old.kind() == Block::LOG || self.is_wild(old)),
        }
    }

    /// Whether decoration grows this block. Logs are left out, since players build with them.
    fn is_wild(&self, block: Block) -> bool {
        const PLACED_BY_HAND: u8 = 4;
        match block.kind() {
            Block::LEAVES => block.data() & PLACED_BY_HAND == 0,
            Block::DANDELION | Block::ROSE | Block::BROWN_MUSHROOM | Block::RED_MUSHROOM | Block::LILY_PAD => true,
            Block::BROWN_MUSHROOM_BLOCK | Block::RED_MUSHROOM_BLOCK | Block::COCOA | Block::PUMPKIN => true,
            Block::CACTUS | Block::REEDS => true,
            kind => self.blocks.get(kind).material == Material::Undergrowth,
        }
    }
}

/// The ids, the data and the high ids of one layer; `None` for those that are all zero, and so need not be stored.
fn layer(chunk: &Chunk, y: i32) -> [Option<&[u8]>; 3] {
    let y = y as usize;
    [(&chunk.ids, Chunk::LAYER), (&chunk.data.0, Chunk::LAYER / 2), (&chunk.add.0, Chunk::LAYER / 2)]
        .map(|(bytes, len)| bytes.get(y * len..(y + 1) * len).filter(|bytes| **bytes != [0; Chunk::LAYER][..len]))
}

fn falls(block: Block) -> bool {
    matches!(block.kind(), Block::SAND | Block::GRAVEL)
}

/// The cube that reaches so far from `pos`.
fn around(pos: BlockPos, reach: i32) -> impl Iterator<Item = BlockPos> {
    let steps = move || -reach..=reach;
    steps().flat_map(move |y| steps().flat_map(move |z| steps().map(move |x| pos.offset(x, y, z))))
}
