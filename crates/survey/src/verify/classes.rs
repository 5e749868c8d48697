//! The classes of blocks that are compared, and what game ticks change.

use worldloom_model::{Block, BlockTable, Chunk, Material};

/// A class of blocks. It is identical in a chunk when both sides have the same id wherever either has one of the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BlockClass {
    /// Coal, iron, gold, lapis, diamond, redstone, emerald and quartz.
    Ores,
    /// Logs.
    Trunks,
    /// Bedrock, netherrack and soul sand, in the Nether.
    NetherRock,
    /// Glowstone.
    Glowstone,
    /// End stone.
    EndStone,
    /// What only structures and dungeons place.
    Structures,
}

impl BlockClass {
    /// Every class, in order.
    pub const ALL: &'static [Self] =
        &[Self::Ores, Self::Trunks, Self::NetherRock, Self::Glowstone, Self::EndStone, Self::Structures];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ores => "ores",
            Self::Trunks => "trunks",
            Self::NetherRock => "nether_rock",
            Self::Glowstone => "glowstone",
            Self::EndStone => "end_stone",
            Self::Structures => "structure_blocks",
        }
    }

    pub(super) fn of(block: Block, nether: bool) -> Option<Self> {
        Some(match block.id() {
            14..=16 | 21 | 56 | 73 | 74 | 129 | 153 => Self::Ores,
            17 => Self::Trunks,
            7 | 87 | 88 if nether => Self::NetherRock,
            89 => Self::Glowstone,
            121 => Self::EndStone,
            48 | 52 | 54 => Self::Structures,
            _ if is_built(block) => Self::Structures,
            _ => return None,
        })
    }
}

/// Whether only a structure's pieces place this block. Cobblestone is left out, since lava and water make it too.
pub(super) fn is_built(block: Block) -> bool {
    matches!(block.id(), 5 | 20 | 23 | 29 | 30 | 35 | 43 | 46 | 47 | 53 | 55 | 58..=61 | 64..=67 | 69..=72 | 77 | 85 | 93)
        || matches!(block.id(), 50 | 98 | 101 | 102 | 109 | 112..=114 | 118..=120 | 128 | 131 | 132 | 134 | 140..=142)
}

/// Whether the block is part of the land's shape.
pub(super) fn is_ground(block: Block) -> bool {
    matches!(block.id(), 1..=3 | 7 | 12..=16 | 21 | 24 | 56 | 73 | 74 | 82 | 87 | 88 | 97 | 110 | 121 | 129 | 153)
}

/// Whether the chunk holds only what terrain and caves leave.
pub(super) fn is_bare(chunk: &Chunk) -> bool {
    chunk.blocks().all(|(_, block)| matches!(block.id(), 0..=3 | 7..=13 | 24 | 79 | 87 | 88 | 110 | 115 | 121))
}

/// A block without the state that the game flips by itself: still or flowing, lit or not, checked for decay or not.
pub(super) fn settled(block: Block) -> Block {
    match block.kind() {
        Block::FLOWING_WATER | Block::WATER => Block::WATER,
        Block::FLOWING_LAVA | Block::LAVA => Block::LAVA,
        Block::LIT_REDSTONE_ORE => Block::REDSTONE_ORE,
        Block::LEAVES => block.with_data(block.data() & 3),
        Block::FIRE | Block::REEDS | Block::CACTUS | Block::FARMLAND => block.kind(),
        _ => block,
    }
}

/// Whether a fluid that has flowed or frozen turns `ours` into `real`. Both are [`settled`].
pub(super) fn fluid_explains(ours: Block, real: Block) -> bool {
    matches!((ours, real), (Block::AIR, Block::WATER | Block::LAVA) | (Block::WATER, Block::ICE))
}

/// Whether game ticks can turn `ours` into `real`. Both are [`settled`].
pub(super) fn ticks_explain(blocks: &BlockTable, ours: Block, real: Block) -> bool {
    let loose = |block: Block| !blocks.get(block).material.is_solid();
    let falls = |block| matches!(block, Block::SAND | Block::GRAVEL);
    let soil = |block| matches!(block, Block::GRASS | Block::DIRT | Block::MYCELIUM | Block::FARMLAND);
    match (ours.kind(), real.kind()) {
        (ours, Block::WATER | Block::LAVA) if loose(ours) || ours == Block::ICE => true,
        (Block::WATER, Block::ICE) | (Block::WATER | Block::LAVA | Block::FIRE | Block::SNOW_LAYER, Block::AIR) => true,
        (Block::AIR | Block::WATER | Block::LAVA, Block::OBSIDIAN | Block::COBBLESTONE)
        | (Block::WATER, Block::STONE) => true,
        (Block::AIR, Block::SNOW_LAYER | Block::FIRE | Block::VINE | Block::REEDS | Block::CACTUS) => true,
        (Block::AIR, Block::BROWN_MUSHROOM | Block::RED_MUSHROOM) | (Block::LEAVES, Block::AIR) => true,
        // Plants that lack light or soil pop off.
        (ours, Block::AIR) if matches!(blocks.get(ours).material, Material::Plant | Material::Undergrowth) => true,
        (ours, real) if ours == real => ours == Block::VINE || blocks.get(ours).material == Material::Plant,
        (ours, real) => {
            soil(ours) && soil(real) || falls(ours) && loose(real) || falls(real) && (loose(ours) || falls(ours))
        }
    }
}
