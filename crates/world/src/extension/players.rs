//! Telling what players have built and dug from what the seed and the running game leave.

use ahash::AHashMap;
use worldloom_model::{Biome, Block, BlockKind, BlockPos, BlockTable, Chunk, ChunkPos, Dimension};

use super::block_set::{blocks_of, cube};

const MEGA_TAIGAS: &[Biome] = &[
    Biome::OLD_GROWTH_PINE_TAIGA,
    Biome::GIANT_TREE_TAIGA_HILLS,
    Biome::OLD_GROWTH_SPRUCE_TAIGA,
    Biome::GIANT_SPRUCE_TAIGA_HILLS,
];

/// A stored chunk and two versions of it generated from the seed. Comparing them shows what players have changed.
pub(super) struct ChunkVersions<'a> {
    pub(super) blocks: &'a BlockTable,
    pub(super) stored: &'a Chunk,
    /// The generated chunk before any window has run.
    pub(super) bare: &'a Chunk,
    /// The generated chunk after the windows that have run in the save.
    pub(super) replayed: &'a Chunk,
}

/// The stored chunks about one that is judged.
pub(super) struct Surroundings<'a> {
    pub(super) dimension: Dimension,
    pub(super) chunks: &'a AHashMap<ChunkPos, Chunk>,
}

impl Surroundings<'_> {
    pub(super) fn state(&self, pos: BlockPos) -> Option<Block> {
        self.chunks.get(&pos.chunk()).map(|chunk| chunk.state(pos))
    }

    fn has_near(&self, pos: BlockPos, reach: i32, is_sought: impl Fn(Block) -> bool) -> bool {
        cube(pos, reach).any(|near| self.state(near).is_some_and(&is_sought))
    }

    /// Whether a log leads up to wild leaves.
    fn is_tree(&self, log: BlockPos) -> bool {
        let is_log = |pos: &BlockPos| self.state(*pos).is_some_and(|block| block.is_log());
        let top = (0..).map(|up| log.offset(0, up, 0)).take_while(is_log).last().unwrap_or(log);
        self.has_near(top, 3, is_wild_leaves)
    }
}

impl ChunkVersions<'_> {
    /// Undoes what windows have done in `chunk` to each block that may be a player's.
    pub(super) fn restore(&self, chunk: &mut Chunk) {
        for pos in blocks_of(chunk.pos, chunk.layers()) {
            let old = self.stored.state(pos);
            if old != chunk.state(pos) && (self.is_unexpected(pos) || self.has_other_contents(pos)) {
                chunk.set_block(pos, old);
                chunk.block_entities.retain(|added| added.pos != pos);
            }
        }
        // A new chest on the very spot of a stored one would double its record.
        let is_kept = |pos: BlockPos| self.stored.block_entities.iter().any(|it| it.pos == pos);
        let mut added = std::mem::take(&mut chunk.block_entities);
        added.retain(|it| chunk.block(it.pos) != self.stored.block(it.pos) || !is_kept(it.pos));
        chunk.block_entities = added;
    }

    /// The blocks that only a player can have placed or dug, and the chests that one has used.
    pub(super) fn work(&self, around: &Surroundings) -> Vec<BlockPos> {
        let all = blocks_of(self.stored.pos, self.stored.layers().max(self.replayed.layers()));
        let changed = all.filter(|pos| self.is_unexpected(*pos) && !self.is_natural(*pos, around));
        let chests = self.stored.block_entities.iter().map(|it| it.pos);
        let used = chests.filter(|pos| self.stored.block(*pos) == Block::CHEST && self.has_other_contents(*pos));
        changed.chain(used).collect()
    }

    /// Whether the seed gives the stored block neither before nor after the windows that have run.
    fn is_unexpected(&self, pos: BlockPos) -> bool {
        let block = self.stored.state(pos);
        let differs = |chunk: &Chunk| chunk.state(pos) != block && !is_same_liquid(chunk.state(pos), block);
        differs(self.replayed) && differs(self.bare) && !is_natural_growth(block)
    }

    fn has_other_contents(&self, pos: BlockPos) -> bool {
        self.stored.block_entities.iter().any(|it| it.pos == pos && !self.replayed.block_entities.contains(it))
    }

    /// Whether the running game, or another order of the windows, can have left an unexpected block.
    fn is_natural(&self, pos: BlockPos, around: &Surroundings) -> bool {
        let block = self.stored.block(pos);
        let ours = self.replayed.block(pos);
        let was_ground = is_ground(ours) || is_ground(self.bare.block(pos));
        let is_quenched = || around.has_near(pos, 4, Block::is_water) && around.has_near(pos, 8, Block::is_lava);
        match block {
            // Crops grow and rails bend.
            _ if block == ours && !self.blocks.get(block).opaque_cube => true,
            _ if block.is_liquid() || is_wild_plant(block) => true,
            Block::AIR => !self.is_solid(ours) || ours == Block::ICE || self.has_fallen_from(pos),
            Block::LOG | Block::LOG2 => around.is_tree(pos),
            // Boulders and ice spikes stand where the draws of their window put them.
            Block::MOSSY_COBBLESTONE | Block::PACKED_ICE if self.is_scattered_here(block, pos) => true,
            Block::ICE => self.bare.block(pos).is_water() || ours.is_water(),
            Block::GLOWSTONE => around.dimension == Dimension::Nether,
            Block::OBSIDIAN | Block::BEDROCK if around.dimension == Dimension::End => true,
            Block::OBSIDIAN if ours.is_lava() => around.has_near(pos, 4, Block::is_water),
            _ if is_ground(block) && was_ground => true,
            Block::OBSIDIAN | Block::COBBLESTONE | Block::STONE => !self.is_solid(ours) && is_quenched(),
            // A giant tree on a slope puts soil under its trunk.
            Block::DIRT => around.state(pos.above()).is_some_and(|above| above.is_log()),
            Block::SAND | Block::GRAVEL => pos.y < self.bare.height(pos.x, pos.z) || self.has_fallen_to(pos),
            _ => false,
        }
    }

    /// Whether a biome of the chunk has boulders or spikes of this block, and `pos` is near or above the ground.
    fn is_scattered_here(&self, block: Block, pos: BlockPos) -> bool {
        let has = |wanted: &[Biome]| self.stored.biomes.iter().any(|biome| wanted.contains(biome));
        match block {
            Block::PACKED_ICE => has(&[Biome::ICE_SPIKES]),
            _ => has(MEGA_TAIGAS) && (pos.y - self.bare.height(pos.x, pos.z)).abs() <= 4,
        }
    }

    fn is_solid(&self, block: Block) -> bool {
        self.blocks.get(block).material.is_solid()
    }

    /// Whether the seed has sand or gravel here that rests on nothing.
    fn has_fallen_from(&self, pos: BlockPos) -> bool {
        let mut column = (0..=pos.y).rev().map(|y| self.replayed.block(pos.with_y(y)));
        column.find(|block| !falls(*block)).is_some_and(|foot| !self.is_solid(foot))
    }

    /// Whether the seed has sand or gravel hanging above.
    fn has_fallen_to(&self, pos: BlockPos) -> bool {
        let mut column = (pos.y..self.replayed.layers()).map(|y| self.replayed.block(pos.with_y(y)));
        column.find(|block| self.is_solid(*block)).is_some_and(falls)
    }
}

fn is_same_liquid(a: Block, b: Block) -> bool {
    a.is_water() && b.is_water() || a.is_lava() && b.is_lava()
}

fn falls(block: Block) -> bool {
    matches!(block, Block::SAND | Block::GRAVEL)
}

/// Rock, soil and the ores, which veins and patches turn into one another.
fn is_ground(block: Block) -> bool {
    const GROUND: &[Block] = &[
        Block::RED_SANDSTONE,
        Block::MAGMA,
        Block::STONE,
        Block::GRASS,
        Block::DIRT,
        Block::MYCELIUM,
        Block::SAND,
        Block::SANDSTONE,
        Block::GRAVEL,
        Block::CLAY,
        Block::NETHERRACK,
        Block::SOUL_SAND,
        Block::END_STONE,
        Block::INFESTED_STONE,
        Block::COAL_ORE,
        Block::IRON_ORE,
        Block::GOLD_ORE,
        Block::LAPIS_ORE,
        Block::DIAMOND_ORE,
        Block::REDSTONE_ORE,
        Block::LIT_REDSTONE_ORE,
        Block::EMERALD_ORE,
        Block::QUARTZ_ORE,
    ];
    GROUND.contains(&block)
}

fn is_wild_leaves(block: Block) -> bool {
    const PLACED_BY_HAND: u8 = 4;
    block.is_leaves() && block.data() & PLACED_BY_HAND == 0
}

/// Blocks that another order of windows or the weather puts anywhere. A new tree must be able to grow through them.
fn is_natural_growth(block: Block) -> bool {
    is_wild_leaves(block)
        || matches!(
            block.kind(),
            BlockKind::TALL_GRASS | BlockKind::DOUBLE_PLANT | BlockKind::VINE | BlockKind::SNOW_LAYER
        )
}

/// Blocks that decoration scatters. One may be a player's, but alone it is no sign of a home.
fn is_wild_plant(block: Block) -> bool {
    const PLANTS: &[Block] = &[
        Block::MELON,
        Block::CHORUS_PLANT,
        Block::CHORUS_FLOWER,
        Block::DANDELION,
        Block::ROSE,
        Block::DEAD_BUSH,
        Block::BROWN_MUSHROOM,
        Block::RED_MUSHROOM,
        Block::BROWN_MUSHROOM_BLOCK,
        Block::RED_MUSHROOM_BLOCK,
        Block::LILY_PAD,
        Block::COCOA,
        Block::PUMPKIN,
        Block::CACTUS,
        Block::REEDS,
        Block::FIRE,
    ];
    PLANTS.contains(&block)
}
