//! Differences that need no player: what the running game does, and what another order of population grows.

use std::collections::HashMap;

use worldloom_model::{Block, BlockKind, BlockPos, BlockTable, Chunk, ChunkPos, Dimension, Material};

use super::classes::{settled, ticks_explain};

/// Some of a save's chunks, to look around a block in.
pub(super) struct RealLand<'a> {
    pub(super) blocks: &'a BlockTable,
    pub(super) dimension: Dimension,
    pub(super) chunks: HashMap<ChunkPos, &'a Chunk>,
}

impl RealLand<'_> {
    /// The block at `pos` without its data; `None` where its chunk is not at hand.
    fn block(&self, pos: BlockPos) -> Option<Block> {
        self.chunks.get(&pos.chunk()).map(|chunk| settled(chunk.block(pos)))
    }

    /// The places where `real` has a block that neither `ours` nor game ticks account for.
    pub(super) fn strange_blocks(&self, real: &Chunk, ours: &Chunk) -> Vec<BlockPos> {
        let layers = (0..real.layers().max(ours.layers())).filter(|y| real.layer(*y) != ours.layer(*y));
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
        let is_near = |liquid: Block| {
            let is_ours = |near: BlockPos| near.chunk() == ours.pos && settled(ours.block(near)) == liquid;
            around(pos, 4).any(|near| self.block(near) == Some(liquid) || is_ours(near))
        };
        let is_quenched = |block| matches!(block, Block::OBSIDIAN | Block::COBBLESTONE | Block::STONE);
        let flows = |block: Block| block == Block::AIR || block.is_liquid();
        let burns = matches!(self.blocks.get(old).material, Material::Wood | Material::Leaves);
        match new.kind() {
            BlockKind::FIRE if burns => true,
            // Where lava meets water, it hardens in whichever cells the two have reached.
            _ if is_quenched(new) && flows(old) || old != Block::STONE && is_quenched(old) && new.is_liquid() => {
                is_near(Block::LAVA) && is_near(Block::WATER)
            }
            BlockKind::LAVA if old == Block::STONE && real.state(pos).data() != 0 => is_near(Block::WATER),
            // A spring washes webs away as far as it happens to run.
            BlockKind::WATER if old == Block::COBWEB => true,
            BlockKind::COBWEB if old == Block::WATER && ours.state(pos).data() != 0 => true,
            BlockKind::SNOW_LAYER if old.kind() == BlockKind::LEAVES => true,
            _ if !ticks_explain(self.blocks, old, new) => false,
            BlockKind::FARMLAND => false,
            BlockKind::WATER | BlockKind::LAVA if !old.is_liquid() && !falls(old) && old != Block::ICE => {
                let feeds = |near| self.block(near).is_none_or(|near| near.kind() == new.kind() || near == Block::ICE);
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
    /// shifts every later draw of its window, so all the plants after it stand elsewhere.
    pub(super) fn has_regrown(&self, real: &Chunk, ours: &Chunk, strange: &[BlockPos]) -> bool {
        const ENOUGH: usize = 3;
        const A_SPIKE: usize = 64;
        let wild = |chunk: &Chunk| strange.iter().filter(|pos| self.is_wild(chunk.state(**pos))).count();
        wild(real) >= ENOUGH || self.dimension == Dimension::End && wild(ours) >= A_SPIKE
    }

    /// Whether such a shift can turn our block at `pos` into the save's.
    pub(super) fn regrowth_explains(&self, real: &Chunk, ours: &Chunk, pos: BlockPos) -> bool {
        let (old, new) = (ours.state(pos), real.state(pos));
        let is_tree = |near| near != pos && self.block(near).is_none_or(|it| matches!(it, Block::LOG | Block::LEAVES));
        match new.kind() {
            BlockKind::LOG => around(pos, 1).any(is_tree),
            _ if self.is_wild(new) => true,
            BlockKind::NETHERRACK | BlockKind::END_STONE => self.is_wild(old),
            _ => (new == Block::AIR || new.is_liquid()) && (old.kind() == BlockKind::LOG || self.is_wild(old)),
        }
    }

    /// Whether decoration grows this block. Logs are left out, since players build with them.
    fn is_wild(&self, block: Block) -> bool {
        const PLACED_BY_HAND: u8 = 4;
        match block.kind() {
            BlockKind::LEAVES => block.data() & PLACED_BY_HAND == 0,
            BlockKind::DANDELION
            | BlockKind::ROSE
            | BlockKind::BROWN_MUSHROOM
            | BlockKind::RED_MUSHROOM
            | BlockKind::LILY_PAD => true,
            BlockKind::BROWN_MUSHROOM_BLOCK | BlockKind::RED_MUSHROOM_BLOCK | BlockKind::COCOA | BlockKind::PUMPKIN => {
                true
            }
            BlockKind::CACTUS | BlockKind::REEDS => true,
            BlockKind::GLOWSTONE | BlockKind::QUARTZ_ORE => self.dimension == Dimension::Nether,
            BlockKind::OBSIDIAN | BlockKind::BEDROCK => self.dimension == Dimension::End,
            kind => self.blocks.get(kind.with_data(0)).material == Material::Undergrowth,
        }
    }
}

/// Whether one of the two is a spring where the other is rock. Springs come last, so any shifted draw moves them.
pub(super) fn is_moved_spring(ours: Block, real: Block) -> bool {
    let is_spring_in = |spring: Block, rock| spring.is_liquid() && spring.data() == 0 && is_rock(rock);
    is_spring_in(ours, real) || is_spring_in(real, ours)
}

fn is_rock(block: Block) -> bool {
    matches!(block, Block::STONE | Block::NETHERRACK)
}

fn falls(block: Block) -> bool {
    matches!(block.kind(), BlockKind::SAND | BlockKind::GRAVEL)
}

/// The cube that reaches so far from `pos`.
fn around(pos: BlockPos, reach: i32) -> impl Iterator<Item = BlockPos> {
    let steps = move || -reach..=reach;
    steps().flat_map(move |y| steps().flat_map(move |z| steps().map(move |x| pos.offset(x, y, z))))
}
