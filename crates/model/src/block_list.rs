//! The blocks that the game numbers, with their properties.

use crate::{Block, BlockKind};
use crate::{BlockDef, Material};
use std::borrow::Cow;

macro_rules! blocks {
    ($list:ident: $($constant:ident = $id:literal, $material:ident, $cube:literal, $opacity:literal, $light:literal, $colour:literal,
        [$name:literal $(, $older:literal)*];)+) => {
        impl Block {
            $(#[doc = concat!("`", $name, "`", $(", or `", $older, "`",)* ".")]
            pub const $constant: Self = Self($id);)+
        }

        impl BlockKind {
            $(#[doc = concat!("`", $name, "` with any data.")]
            pub const $constant: Self = Self($id);)+
        }

        pub(crate) const $list: &[(Block, BlockDef)] = &[$((Block::$constant, BlockDef {
            name: Cow::Borrowed($name),
            other_names: &[$($older),*],
            data: 0,
            material: Material::$material,
            opaque_cube: $cube,
            opacity: $opacity,
            light: $light,
            colour: [($colour >> 16) as u8, ($colour >> 8 & 0xff) as u8, ($colour & 0xff) as u8],
        })),+];
    };
}

pub(crate) use blocks;

// Id, material, whether it is an opaque cube, opacity, light, map colour and names.
// PARITY: leaves count as opaque cubes, as they do on a server, and slabs, stairs and farmland stop light.
blocks! {
    STOCK:
    AIR = 0, Air, false, 0, 0, 0x000000, ["air"];
    STONE = 1, Rock, true, 15, 0, 0x7d7d7d, ["stone", "rock"];
    GRASS = 2, Ground, true, 15, 0, 0x6a9e45, ["grass", "grass_block"];
    DIRT = 3, Ground, true, 15, 0, 0x866043, ["dirt"];
    COBBLESTONE = 4, Rock, true, 15, 0, 0x7a7a7a, ["cobblestone"];
    PLANKS = 5, Wood, true, 15, 0, 0x9c7f4e, ["planks", "oak_planks", "wood_planks"];
    SAPLING = 6, Plant, false, 0, 0, 0x4a7a28, ["sapling", "oak_sapling"];
    BEDROCK = 7, Rock, true, 15, 0, 0x545454, ["bedrock", "unbreakable"];
    FLOWING_WATER = 8, Water, false, 3, 0, 0x2f55c8, ["flowing_water"];
    WATER = 9, Water, false, 3, 0, 0x2f55c8, ["water", "calm_water", "still_water"];
    FLOWING_LAVA = 10, Lava, false, 15, 15, 0xd85a12, ["flowing_lava"];
    LAVA = 11, Lava, false, 15, 15, 0xd85a12, ["lava", "calm_lava", "still_lava"];
    SAND = 12, Ground, true, 15, 0, 0xdbd3a0, ["sand"];
    GRAVEL = 13, Ground, true, 15, 0, 0x887e7e, ["gravel"];
    GOLD_ORE = 14, Rock, true, 15, 0, 0xb5a45c, ["gold_ore"];
    IRON_ORE = 15, Rock, true, 15, 0, 0xa08c7c, ["iron_ore"];
    COAL_ORE = 16, Rock, true, 15, 0, 0x5a5a5a, ["coal_ore"];
    LOG = 17, Wood, true, 15, 0, 0x665132, ["log", "oak_log", "tree_trunk", "wood"];
    LEAVES = 18, Leaves, true, 1, 0, 0x3a7a26, ["leaves", "oak_leaves"];
    SPONGE = 19, Ground, true, 15, 0, 0xc3c33f, ["sponge"];
    GLASS = 20, Glass, false, 0, 0, 0xc0e0e8, ["glass"];
    LAPIS_ORE = 21, Rock, true, 15, 0, 0x5a6a96, ["lapis_ore", "lapis_lazuli_ore"];
    LAPIS_BLOCK = 22, Rock, true, 15, 0, 0x26438a, ["lapis_block"];
    DISPENSER = 23, Rock, true, 15, 0, 0x606060, ["dispenser"];
    SANDSTONE = 24, Rock, true, 15, 0, 0xd8cf9c, ["sandstone"];
    NOTE_BLOCK = 25, Wood, true, 15, 0, 0x654433, ["note_block", "noteblock"];
    BED = 26, Wood, false, 0, 0, 0x8e1616, ["bed"];
    POWERED_RAIL = 27, Fitting, false, 0, 0, 0x9a6846, ["powered_rail", "golden_rail"];
    DETECTOR_RAIL = 28, Fitting, false, 0, 0, 0x786559, ["detector_rail"];
    STICKY_PISTON = 29, Rock, false, 0, 0, 0x8d9263, ["sticky_piston"];
    COBWEB = 30, Web, false, 1, 0, 0xdcdcdc, ["cobweb", "web"];
    TALL_GRASS = 31, Undergrowth, false, 0, 0, 0x5f9a3c, ["tall_grass"];
    DEAD_BUSH = 32, Undergrowth, false, 0, 0, 0x7b4f19, ["dead_bush"];
    PISTON = 33, Rock, false, 0, 0, 0x998159, ["piston"];
    PISTON_HEAD = 34, Rock, false, 0, 0, 0x998159, ["piston_head"];
    WOOL = 35, Ground, true, 15, 0, 0xdddddd, ["wool", "white_wool", "cloth"];
    DANDELION = 37, Plant, false, 0, 0, 0xe0e030, ["dandelion", "yellow_flower", "flower"];
    ROSE = 38, Plant, false, 0, 0, 0xc82018, ["rose", "red_flower", "poppy"];
    BROWN_MUSHROOM = 39, Plant, false, 0, 1, 0x8a6953, ["brown_mushroom"];
    RED_MUSHROOM = 40, Plant, false, 0, 0, 0xc33538, ["red_mushroom"];
    GOLD_BLOCK = 41, Rock, true, 15, 0, 0xf9ec4e, ["gold_block"];
    IRON_BLOCK = 42, Rock, true, 15, 0, 0xdbdbdb, ["iron_block"];
    DOUBLE_SLAB = 43, Rock, true, 15, 0, 0x9f9f9f, ["double_slab", "double_stone_slab"];
    SLAB = 44, Rock, false, 15, 0, 0x9f9f9f, ["slab", "stone_slab"];
    BRICKS = 45, Rock, true, 15, 0, 0x926356, ["bricks", "brick_block"];
    TNT = 46, Glass, true, 15, 0, 0xc8442c, ["tnt"];
    BOOKSHELF = 47, Wood, true, 15, 0, 0x6b5839, ["bookshelf"];
    MOSSY_COBBLESTONE = 48, Rock, true, 15, 0, 0x677967, ["mossy_cobblestone", "moss_stone"];
    OBSIDIAN = 49, Rock, true, 15, 0, 0x1e1830, ["obsidian"];
    TORCH = 50, Fitting, false, 0, 14, 0xffd850, ["torch"];
    FIRE = 51, Fire, false, 0, 15, 0xf0a028, ["fire"];
    SPAWNER = 52, Rock, false, 0, 0, 0x1b2a35, ["spawner", "mob_spawner"];
    OAK_STAIRS = 53, Wood, false, 15, 0, 0x9c7f4e, ["oak_stairs"];
    CHEST = 54, Wood, false, 0, 0, 0x8f6924, ["chest"];
    REDSTONE_WIRE = 55, Fitting, false, 0, 0, 0xb00000, ["redstone_wire"];
    DIAMOND_ORE = 56, Rock, true, 15, 0, 0x6cb4b8, ["diamond_ore"];
    DIAMOND_BLOCK = 57, Rock, true, 15, 0, 0x61dbd5, ["diamond_block"];
    CRAFTING_TABLE = 58, Wood, true, 15, 0, 0x6b472a, ["crafting_table", "workbench"];
    WHEAT = 59, Plant, false, 0, 0, 0xa8a030, ["wheat", "crops"];
    FARMLAND = 60, Ground, false, 15, 0, 0x5e3a1c, ["farmland"];
    FURNACE = 61, Rock, true, 15, 0, 0x606060, ["furnace"];
    LIT_FURNACE = 62, Rock, true, 15, 13, 0x606060, ["lit_furnace"];
    STANDING_SIGN = 63, Wood, false, 0, 0, 0x9c7f4e, ["standing_sign", "sign"];
    WOODEN_DOOR = 64, Wood, false, 0, 0, 0x866733, ["wooden_door", "oak_door"];
    LADDER = 65, Fitting, false, 0, 0, 0x795f34, ["ladder"];
    RAIL = 66, Fitting, false, 0, 0, 0x796c58, ["rail"];
    COBBLESTONE_STAIRS = 67, Rock, false, 15, 0, 0x7a7a7a, ["cobblestone_stairs", "stone_stairs"];
    WALL_SIGN = 68, Wood, false, 0, 0, 0x9c7f4e, ["wall_sign"];
    LEVER = 69, Fitting, false, 0, 0, 0x6a5940, ["lever"];
    STONE_PRESSURE_PLATE = 70, Rock, false, 0, 0, 0x7d7d7d, ["stone_pressure_plate"];
    IRON_DOOR = 71, Rock, false, 0, 0, 0xbababa, ["iron_door"];
    WOODEN_PRESSURE_PLATE = 72, Wood, false, 0, 0, 0x9c7f4e, ["wooden_pressure_plate", "oak_pressure_plate"];
    REDSTONE_ORE = 73, Rock, true, 15, 0, 0x9a5a5a, ["redstone_ore"];
    LIT_REDSTONE_ORE = 74, Rock, true, 15, 9, 0x9a5a5a, ["lit_redstone_ore"];
    UNLIT_REDSTONE_TORCH = 75, Fitting, false, 0, 0, 0x5d3e26, ["unlit_redstone_torch"];
    REDSTONE_TORCH = 76, Fitting, false, 0, 7, 0xa74b29, ["redstone_torch"];
    STONE_BUTTON = 77, Fitting, false, 0, 0, 0x7d7d7d, ["stone_button"];
    SNOW_LAYER = 78, Snow, false, 0, 0, 0xf0fafa, ["snow_layer", "top_snow"];
    ICE = 79, Glass, false, 3, 0, 0x91b4fa, ["ice"];
    SNOW_BLOCK = 80, Ground, true, 15, 0, 0xf0fafa, ["snow_block", "snow"];
    CACTUS = 81, Glass, false, 0, 0, 0x11751e, ["cactus"];
    CLAY = 82, Ground, true, 15, 0, 0x9ea4b0, ["clay"];
    REEDS = 83, Plant, false, 0, 0, 0x94c065, ["reeds", "sugar_cane"];
    JUKEBOX = 84, Wood, true, 15, 0, 0x6b4937, ["jukebox"];
    FENCE = 85, Wood, false, 0, 0, 0x9c7f4e, ["fence", "oak_fence"];
    PUMPKIN = 86, Ground, true, 15, 0, 0xc07615, ["pumpkin"];
    NETHERRACK = 87, Rock, true, 15, 0, 0x6f3634, ["netherrack", "hell_rock"];
    SOUL_SAND = 88, Ground, true, 15, 0, 0x544033, ["soul_sand", "hell_sand"];
    GLOWSTONE = 89, Glass, true, 15, 15, 0xf0c868, ["glowstone", "light_gem"];
    NETHER_PORTAL = 90, Fire, false, 0, 11, 0x590bc0, ["nether_portal", "portal"];
    JACK_O_LANTERN = 91, Ground, true, 15, 15, 0xc07615, ["jack_o_lantern", "lit_pumpkin"];
    CAKE = 92, Ground, false, 0, 0, 0xe4cdce, ["cake"];
    REPEATER = 93, Fitting, false, 0, 0, 0x979393, ["repeater", "unpowered_repeater"];
    POWERED_REPEATER = 94, Fitting, false, 0, 9, 0xa09393, ["powered_repeater"];
    TRAPDOOR = 96, Wood, false, 0, 0, 0x7e5d2d, ["trapdoor", "oak_trapdoor"];
    INFESTED_STONE = 97, Ground, true, 15, 0, 0x7d7d7d, ["infested_stone", "monster_egg", "silverfish"];
    STONE_BRICKS = 98, Rock, true, 15, 0, 0x7a7a7a, ["stone_bricks", "stonebrick"];
    BROWN_MUSHROOM_BLOCK = 99, Wood, true, 15, 0, 0x8d6a53, ["brown_mushroom_block"];
    RED_MUSHROOM_BLOCK = 100, Wood, true, 15, 0, 0xb62524, ["red_mushroom_block"];
    IRON_BARS = 101, Rock, false, 0, 0, 0x6d6c6a, ["iron_bars"];
    GLASS_PANE = 102, Glass, false, 0, 0, 0xc0e0e8, ["glass_pane"];
    MELON = 103, Ground, true, 15, 0, 0x8d9224, ["melon", "melon_block"];
    PUMPKIN_STEM = 104, Plant, false, 0, 0, 0x87a030, ["pumpkin_stem"];
    MELON_STEM = 105, Plant, false, 0, 0, 0x87a030, ["melon_stem"];
    VINE = 106, Undergrowth, false, 0, 0, 0x2f6a1c, ["vine", "vines"];
    FENCE_GATE = 107, Wood, false, 0, 0, 0x9c7f4e, ["fence_gate", "oak_fence_gate"];
    BRICK_STAIRS = 108, Rock, false, 15, 0, 0x926356, ["brick_stairs"];
    STONE_BRICK_STAIRS = 109, Rock, false, 15, 0, 0x7a7a7a, ["stone_brick_stairs"];
    MYCELIUM = 110, Ground, true, 15, 0, 0x6f6369, ["mycelium"];
    LILY_PAD = 111, Plant, false, 0, 0, 0x208030, ["lily_pad", "waterlily"];
    NETHER_BRICKS = 112, Rock, true, 15, 0, 0x2c161a, ["nether_bricks", "nether_brick"];
    NETHER_BRICK_FENCE = 113, Rock, false, 0, 0, 0x2c161a, ["nether_brick_fence"];
    NETHER_BRICK_STAIRS = 114, Rock, false, 15, 0, 0x2c161a, ["nether_brick_stairs"];
    NETHER_WART = 115, Plant, false, 0, 0, 0xa01c24, ["nether_wart"];
    ENCHANTING_TABLE = 116, Rock, false, 0, 0, 0x67403b, ["enchanting_table"];
    BREWING_STAND = 117, Rock, false, 0, 1, 0x7c6751, ["brewing_stand"];
    CAULDRON = 118, Rock, false, 0, 0, 0x373737, ["cauldron"];
    END_PORTAL = 119, Fire, false, 0, 15, 0x0c0c18, ["end_portal"];
    END_PORTAL_FRAME = 120, Glass, false, 0, 1, 0x597560, ["end_portal_frame"];
    END_STONE = 121, Rock, true, 15, 0, 0xdddfa5, ["end_stone", "white_stone"];
    DRAGON_EGG = 122, Rock, false, 0, 1, 0x0c090f, ["dragon_egg"];
    REDSTONE_LAMP = 123, Rock, true, 15, 0, 0x462b1a, ["redstone_lamp"];
    LIT_REDSTONE_LAMP = 124, Rock, true, 15, 15, 0xb08a50, ["lit_redstone_lamp"];
    DOUBLE_WOODEN_SLAB = 125, Wood, true, 15, 0, 0x9c7f4e, ["double_wooden_slab"];
    WOODEN_SLAB = 126, Wood, false, 15, 0, 0x9c7f4e, ["wooden_slab", "oak_slab"];
    COCOA = 127, Plant, false, 0, 0, 0x91501e, ["cocoa"];
    SANDSTONE_STAIRS = 128, Rock, false, 15, 0, 0xd8cf9c, ["sandstone_stairs"];
    EMERALD_ORE = 129, Rock, true, 15, 0, 0x58a870, ["emerald_ore"];
    ENDER_CHEST = 130, Rock, false, 0, 7, 0x2c3e40, ["ender_chest"];
    TRIPWIRE_HOOK = 131, Fitting, false, 0, 0, 0x8a8171, ["tripwire_hook"];
    TRIPWIRE = 132, Fitting, false, 0, 0, 0x818181, ["tripwire"];
    EMERALD_BLOCK = 133, Rock, true, 15, 0, 0x51d975, ["emerald_block"];
    SPRUCE_STAIRS = 134, Wood, false, 15, 0, 0x674d2e, ["spruce_stairs"];
    BIRCH_STAIRS = 135, Wood, false, 15, 0, 0xc3b37b, ["birch_stairs"];
    JUNGLE_STAIRS = 136, Wood, false, 15, 0, 0x9a6e4d, ["jungle_stairs"];
    COMMAND_BLOCK = 137, Rock, true, 15, 0, 0xb2896f, ["command_block"];
    BEACON = 138, Glass, false, 0, 15, 0x74ddd7, ["beacon"];
    COBBLESTONE_WALL = 139, Rock, false, 0, 0, 0x7a7a7a, ["cobblestone_wall"];
    FLOWER_POT = 140, Fitting, false, 0, 0, 0x764133, ["flower_pot"];
    CARROTS = 141, Plant, false, 0, 0, 0x3a9a20, ["carrots"];
    POTATOES = 142, Plant, false, 0, 0, 0x3aa428, ["potatoes"];
    WOODEN_BUTTON = 143, Fitting, false, 0, 0, 0x9c7f4e, ["wooden_button", "oak_button"];
    SKULL = 144, Fitting, false, 0, 0, 0xa0a0a0, ["skull"];
    ANVIL = 145, Rock, false, 0, 0, 0x404040, ["anvil"];
    TRAPPED_CHEST = 146, Wood, false, 0, 0, 0x8f6924, ["trapped_chest"];
    LIGHT_WEIGHTED_PRESSURE_PLATE = 147, Rock, false, 0, 0, 0xf9ec4e, ["light_weighted_pressure_plate"];
    HEAVY_WEIGHTED_PRESSURE_PLATE = 148, Rock, false, 0, 0, 0xdbdbdb, ["heavy_weighted_pressure_plate"];
    COMPARATOR = 149, Fitting, false, 0, 0, 0x9c9695, ["comparator", "unpowered_comparator"];
    POWERED_COMPARATOR = 150, Fitting, false, 0, 9, 0xa59594, ["powered_comparator"];
    DAYLIGHT_DETECTOR = 151, Wood, false, 0, 0, 0x82745e, ["daylight_detector"];
    REDSTONE_BLOCK = 152, Rock, true, 15, 0, 0xab1b09, ["redstone_block"];
    QUARTZ_ORE = 153, Rock, true, 15, 0, 0xa07a72, ["quartz_ore", "nether_quartz_ore"];
    HOPPER = 154, Rock, false, 0, 0, 0x3e3e3e, ["hopper"];
    QUARTZ_BLOCK = 155, Rock, true, 15, 0, 0xece9e2, ["quartz_block"];
    QUARTZ_STAIRS = 156, Rock, false, 15, 0, 0xece9e2, ["quartz_stairs"];
    ACTIVATOR_RAIL = 157, Fitting, false, 0, 0, 0x685347, ["activator_rail"];
    DROPPER = 158, Rock, true, 15, 0, 0x606060, ["dropper"];
    STAINED_CLAY = 159, Rock, true, 15, 0, 0xd1b2a1, ["stained_clay", "stained_hardened_clay", "white_terracotta"];
    HAY_BLOCK = 170, Ground, true, 15, 0, 0xa88b10, ["hay_block", "hay_bale"];
    CARPET = 171, Fitting, false, 0, 0, 0xdddddd, ["carpet", "white_carpet"];
    HARDENED_CLAY = 172, Rock, true, 15, 0, 0x965c42, ["hardened_clay", "terracotta"];
    COAL_BLOCK = 173, Rock, true, 15, 0, 0x121212, ["coal_block"];
}
