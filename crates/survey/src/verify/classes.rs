//! The classes of blocks that are compared, and other sets of blocks.

use worldloom_model::{Block, BlockKind as Kind, Chunk};

/// A class of blocks. A class is identical in a chunk when both sides have the same id wherever either has one of its blocks.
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
    /// Blocks that only structures and dungeons place.
    Structures,
}

impl BlockClass {
    /// Every class, in order.
    pub const ALL: &'static [Self] =
        &[Self::Ores, Self::Trunks, Self::NetherRock, Self::Glowstone, Self::EndStone, Self::Structures];

    /// The class's name in reports.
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
        Some(match block.kind() {
            Kind::LOG | Kind::LOG2 => Self::Trunks,
            Kind::BEDROCK | Kind::NETHERRACK | Kind::SOUL_SAND if nether => Self::NetherRock,
            Kind::GLOWSTONE => Self::Glowstone,
            Kind::END_STONE => Self::EndStone,
            Kind::MOSSY_COBBLESTONE | Kind::SPAWNER | Kind::CHEST => Self::Structures,
            _ if is_ore(block) => Self::Ores,
            _ if is_structure_block(block) => Self::Structures,
            _ => return None,
        })
    }
}

/// Whether only a structure's pieces place this block. Cobblestone is left out, since lava and water make it too.
#[rustfmt::skip]
pub(super) fn is_structure_block(block: Block) -> bool {
    matches!(
        block.kind(),
        // Mineshafts.
        Kind::PLANKS | Kind::FENCE | Kind::COBWEB | Kind::RAIL | Kind::TORCH
        // Villages and witch huts.
        | Kind::GLASS | Kind::GLASS_PANE | Kind::WOOL | Kind::DOUBLE_SLAB | Kind::BOOKSHELF | Kind::LADDER
        | Kind::OAK_STAIRS | Kind::SPRUCE_STAIRS | Kind::COBBLESTONE_STAIRS | Kind::WOODEN_DOOR
        | Kind::WOODEN_PRESSURE_PLATE | Kind::CRAFTING_TABLE | Kind::FURNACE | Kind::CAULDRON | Kind::FLOWER_POT
        | Kind::FARMLAND | Kind::WHEAT | Kind::CARROTS | Kind::POTATOES
        // Temples.
        | Kind::SANDSTONE_STAIRS | Kind::TNT | Kind::STONE_PRESSURE_PLATE | Kind::DISPENSER | Kind::STICKY_PISTON
        | Kind::REDSTONE_WIRE | Kind::LEVER | Kind::REPEATER | Kind::TRIPWIRE_HOOK | Kind::TRIPWIRE
        // Strongholds.
        | Kind::STONE_BRICKS | Kind::STONE_BRICK_STAIRS | Kind::IRON_BARS | Kind::IRON_DOOR | Kind::STONE_BUTTON
        | Kind::END_PORTAL | Kind::END_PORTAL_FRAME
        // Nether fortresses.
        | Kind::NETHER_BRICKS | Kind::NETHER_BRICK_FENCE | Kind::NETHER_BRICK_STAIRS
    )
}

#[rustfmt::skip]
pub(super) fn is_ore(block: Block) -> bool {
    matches!(
        block.kind(),
        Kind::COAL_ORE | Kind::IRON_ORE | Kind::GOLD_ORE | Kind::LAPIS_ORE | Kind::DIAMOND_ORE | Kind::REDSTONE_ORE
        | Kind::LIT_REDSTONE_ORE | Kind::EMERALD_ORE | Kind::QUARTZ_ORE
    )
}

/// Whether the block is part of the land's shape.
pub(super) fn is_ground(block: Block) -> bool {
    is_terrain(block)
        || is_ore(block)
        || matches!(block.kind(), Kind::CLAY | Kind::INFESTED_STONE | Kind::MAGMA | Kind::BONE_BLOCK)
}

/// Whether the block is rock or soil that terrain generation lays.
#[rustfmt::skip]
fn is_terrain(block: Block) -> bool {
    matches!(
        block.kind(),
        Kind::STONE | Kind::GRASS | Kind::DIRT | Kind::BEDROCK | Kind::SAND | Kind::GRAVEL | Kind::SANDSTONE
        | Kind::MYCELIUM | Kind::NETHERRACK | Kind::SOUL_SAND | Kind::END_STONE
        | Kind::RED_SANDSTONE | Kind::HARDENED_CLAY | Kind::STAINED_CLAY | Kind::SNOW_BLOCK
    )
}

/// Whether the chunk holds only what terrain and carvers leave.
pub(super) fn is_bare(chunk: &Chunk) -> bool {
    let is_undecorated = |block: Block| {
        is_terrain(block) || block.is_liquid() || matches!(block.kind(), Kind::ICE | Kind::LILY_PAD | Kind::NETHER_WART)
    };
    chunk.blocks().all(|(_, block)| is_undecorated(block))
}

/// Whether the block is air or a liquid.
pub(super) fn is_hollow(block: Block) -> bool {
    block == Block::AIR || block.is_liquid()
}

/// Whether the block falls when nothing holds it up.
pub(super) fn has_gravity(block: Block) -> bool {
    matches!(block.kind(), Kind::SAND | Kind::GRAVEL)
}

/// Whether lava that meets water can harden into this block.
pub(super) fn is_hardened_lava(block: Block) -> bool {
    matches!(block, Block::OBSIDIAN | Block::COBBLESTONE | Block::STONE)
}

/// A block without the state that the game flips by itself: still or flowing, lit or not, checked for decay or not.
pub(super) fn normalised(block: Block) -> Block {
    match block.kind() {
        Kind::FLOWING_WATER | Kind::WATER => Block::WATER,
        Kind::FLOWING_LAVA | Kind::LAVA => Block::LAVA,
        Kind::LIT_REDSTONE_ORE => Block::REDSTONE_ORE,
        Kind::LEAVES | Kind::LEAVES2 => block.with_data(block.data() & 3),
        Kind::FIRE | Kind::REEDS | Kind::CACTUS | Kind::FARMLAND => block.with_data(0),
        _ => block,
    }
}
