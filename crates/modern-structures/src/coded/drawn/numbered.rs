//! The states of the numbered blocks in which the floor plans are drawn.

use worldloom_model::{Block, BlockKind as K};

use crate::coded::prelude::*;

/// The state of a block of a floor plan, before it is turned. Air, and a block that no plan has, give `air`.
pub(super) fn state_of(block: Block, air: State) -> State {
    let data = usize::from(block.data());
    let facing = |block: BlockType, sides: &[Direction]| block.state().with_facing(sides[data % sides.len()]);
    let stairs = |block| facing(block, &[East, West, South, North]);
    let from_south = |block| facing(block, &[South, West, North, East]);
    let pointing = |block| facing(block, &Direction::ALL);
    let on_wall = |block| facing(block, &[North, East, West, South]);
    // The top half of a door does not say which way it faces, and gets that from `door_as_drawn`.
    let door = |block| {
        facing(block, &[East, South, West, North]).with(Property::Half, if data < 8 { "lower" } else { "upper" })
    };
    match block.kind() {
        K::COBBLESTONE_STAIRS => stairs(COBBLESTONE_STAIRS),
        K::NETHER_BRICK_STAIRS => stairs(NETHER_BRICK_STAIRS),
        K::SANDSTONE_STAIRS => stairs(SANDSTONE_STAIRS),
        K::SPRUCE_STAIRS => stairs(SPRUCE_STAIRS),
        K::STONE_BRICK_STAIRS => stairs(STONE_BRICK_STAIRS),
        K::WOODEN_DOOR => door(OAK_DOOR),
        K::IRON_DOOR => door(IRON_DOOR),
        K::TORCH if data < 5 => on_wall(WALL_TORCH),
        K::STONE_BUTTON => on_wall(STONE_BUTTON),
        K::LEVER => on_wall(LEVER),
        K::LADDER => pointing(LADDER),
        K::DISPENSER => pointing(DISPENSER),
        K::STICKY_PISTON => pointing(STICKY_PISTON),
        K::REPEATER => from_south(REPEATER),
        K::END_PORTAL_FRAME => from_south(END_PORTAL_FRAME).with_flag(Property::Eye, data >= 4),
        K::TRIPWIRE_HOOK => from_south(TRIPWIRE_HOOK).with_flag(Property::Attached, true),
        K::DOUBLE_SLAB => SMOOTH_STONE_SLAB.state().with(Property::Type, "double"),
        kind => plain(kind, data).map_or(air, BlockType::state),
    }
}

/// The blocks that are drawn in their default state.
fn plain(kind: K, data: usize) -> Option<BlockType> {
    Some(match (kind, data) {
        (K::BOOKSHELF, _) => BOOKSHELF,
        (K::CAULDRON, _) => CAULDRON,
        (K::COBBLESTONE, _) => COBBLESTONE,
        (K::COBWEB, _) => COBWEB,
        (K::CRAFTING_TABLE, _) => CRAFTING_TABLE,
        (K::END_PORTAL, _) => END_PORTAL,
        (K::FENCE, _) => OAK_FENCE,
        (K::FLOWER_POT, _) => POTTED_RED_MUSHROOM,
        (K::GOLD_BLOCK, _) => GOLD_BLOCK,
        (K::INFESTED_STONE, _) => INFESTED_STONE_BRICKS,
        (K::IRON_BARS, _) => IRON_BARS,
        // Falling lava is left out, since lava no longer flows while a chunk is made.
        (K::LAVA | K::FLOWING_LAVA, 0) => LAVA,
        (K::LOG, _) => OAK_LOG,
        (K::MOSSY_COBBLESTONE, _) => MOSSY_COBBLESTONE,
        (K::NETHER_BRICKS, _) => NETHER_BRICKS,
        (K::NETHER_BRICK_FENCE, _) => NETHER_BRICK_FENCE,
        (K::NETHER_WART, _) => NETHER_WART,
        (K::PLANKS, 0) => OAK_PLANKS,
        (K::PLANKS, _) => SPRUCE_PLANKS,
        (K::PRISMARINE, 0) => PRISMARINE,
        (K::PRISMARINE, 1) => PRISMARINE_BRICKS,
        (K::PRISMARINE, _) => DARK_PRISMARINE,
        (K::REDSTONE_WIRE, _) => REDSTONE_WIRE,
        (K::SANDSTONE, 0) => SANDSTONE,
        (K::SANDSTONE, 1) => CHISELED_SANDSTONE,
        (K::SANDSTONE, _) => CUT_SANDSTONE,
        (K::SEA_LANTERN, _) => SEA_LANTERN,
        (K::SLAB, 0) => SMOOTH_STONE_SLAB,
        (K::SLAB, 1) => SANDSTONE_SLAB,
        (K::SLAB, _) => STONE_BRICK_SLAB,
        (K::SOUL_SAND, _) => SOUL_SAND,
        (K::SPONGE, _) => WET_SPONGE,
        (K::STONE_BRICKS, 0) => STONE_BRICKS,
        (K::STONE_BRICKS, 1) => MOSSY_STONE_BRICKS,
        (K::STONE_BRICKS, 2) => CRACKED_STONE_BRICKS,
        (K::STONE_BRICKS, _) => CHISELED_STONE_BRICKS,
        (K::STONE_PRESSURE_PLATE, _) => STONE_PRESSURE_PLATE,
        (K::TNT, _) => TNT,
        (K::TORCH, _) => TORCH,
        (K::TRIPWIRE, _) => TRIPWIRE,
        (K::VINE, _) => VINE,
        (K::WATER | K::FLOWING_WATER, _) => WATER,
        (K::WOOL, 1) => ORANGE_TERRACOTTA,
        (K::WOOL, _) => BLUE_TERRACOTTA,
        _ => return None,
    })
}
