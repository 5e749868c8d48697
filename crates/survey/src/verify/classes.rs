//! The classes of blocks that are compared, and what game ticks change.

use worldloom_model::{Block, BlockKind, BlockTable, Chunk, Material};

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
            17 | 162 => Self::Trunks,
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
        BlockKind::FLOWING_WATER | BlockKind::WATER => Block::WATER,
        BlockKind::FLOWING_LAVA | BlockKind::LAVA => Block::LAVA,
        BlockKind::LIT_REDSTONE_ORE => Block::REDSTONE_ORE,
        BlockKind::LEAVES | BlockKind::LEAVES2 => block.with_data(block.data() & 3),
        BlockKind::FIRE | BlockKind::REEDS | BlockKind::CACTUS | BlockKind::FARMLAND => block.with_data(0),
        _ => block,
    }
}

/// Whether a fluid that has flowed or frozen turns `ours` into `real`. Both are [`settled`].
pub(super) fn fluid_explains(ours: Block, real: Block) -> bool {
    matches!((ours, real), (Block::AIR, Block::WATER | Block::LAVA) | (Block::WATER, Block::ICE))
}

/// Whether game ticks can turn `ours` into `real`. Both are [`settled`].
pub(super) fn ticks_explain(blocks: &BlockTable, ours: Block, real: Block) -> bool {
    let material = |kind: BlockKind| blocks.get(kind.with_data(0)).material;
    let loose = |kind| !material(kind).is_solid();
    let falls = |block| matches!(block, BlockKind::SAND | BlockKind::GRAVEL);
    let soil = |block| matches!(block, BlockKind::GRASS | BlockKind::DIRT | BlockKind::MYCELIUM | BlockKind::FARMLAND);
    match (ours.kind(), real.kind()) {
        (ours, BlockKind::WATER | BlockKind::LAVA) if loose(ours) || ours == BlockKind::ICE => true,
        (BlockKind::WATER, BlockKind::ICE)
        | (BlockKind::WATER | BlockKind::LAVA | BlockKind::FIRE | BlockKind::SNOW_LAYER, BlockKind::AIR) => true,
        (BlockKind::AIR | BlockKind::WATER | BlockKind::LAVA, BlockKind::OBSIDIAN | BlockKind::COBBLESTONE)
        | (BlockKind::WATER, BlockKind::STONE) => true,
        (
            BlockKind::AIR,
            BlockKind::SNOW_LAYER | BlockKind::FIRE | BlockKind::VINE | BlockKind::REEDS | BlockKind::CACTUS,
        ) => true,
        (BlockKind::AIR, BlockKind::BROWN_MUSHROOM | BlockKind::RED_MUSHROOM)
        | (BlockKind::LEAVES | BlockKind::LEAVES2, BlockKind::AIR) => true,
        // Plants that lack light or soil pop off.
        (ours, BlockKind::AIR) if matches!(material(ours), Material::Plant | Material::Undergrowth) => true,
        (ours, real) if ours == real => ours == BlockKind::VINE || material(ours) == Material::Plant,
        (ours, real) => {
            soil(ours) && soil(real) || falls(ours) && loose(real) || falls(real) && (loose(ours) || falls(ours))
        }
    }
}
