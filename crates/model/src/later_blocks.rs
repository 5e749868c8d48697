//! The blocks that came from Java 1.7 to 1.12.

use std::borrow::Cow;

use crate::block_list::blocks;
use crate::{Block, BlockDef, BlockKind, Material};

impl Block {
    /// Stone with data 1.
    pub const GRANITE: Self = Self::STONE.with_data(1);
    /// Stone with data 3.
    pub const DIORITE: Self = Self::STONE.with_data(3);
    /// Stone with data 5.
    pub const ANDESITE: Self = Self::STONE.with_data(5);
    /// Dirt with data 1.
    pub const COARSE_DIRT: Self = Self::DIRT.with_data(1);
    /// Dirt with data 2.
    pub const PODZOL: Self = Self::DIRT.with_data(2);
    /// Sand with data 1.
    pub const RED_SAND: Self = Self::SAND.with_data(1);

    /// Whether the block is a log of any tree, by either of the two ids.
    #[inline]
    pub const fn is_log(self) -> bool {
        matches!(self.kind(), BlockKind::LOG | BlockKind::LOG2)
    }

    /// Whether the block is the leaves of any tree, by either of the two ids.
    #[inline]
    pub const fn is_leaves(self) -> bool {
        matches!(self.kind(), BlockKind::LEAVES | BlockKind::LEAVES2)
    }
}

// Id, material, whether it is an opaque cube, opacity, light, map colour and names.
blocks! {
    LATER_BLOCKS:
    STAINED_GLASS = 95, Glass, false, 0, 0, 0xf0f0f0, ["stained_glass"];
    STAINED_GLASS_PANE = 160, Glass, false, 0, 0, 0xf0f0f0, ["stained_glass_pane"];
    LEAVES2 = 161, Leaves, true, 1, 0, 0x4a7f22, ["leaves2", "acacia_leaves"];
    LOG2 = 162, Wood, true, 15, 0, 0x696259, ["log2", "acacia_log"];
    ACACIA_STAIRS = 163, Wood, false, 15, 0, 0xa95b33, ["acacia_stairs"];
    DARK_OAK_STAIRS = 164, Wood, false, 15, 0, 0x3d2712, ["dark_oak_stairs"];
    SLIME_BLOCK = 165, Ground, false, 0, 0, 0x78c865, ["slime_block", "slime"];
    BARRIER = 166, Rock, false, 0, 0, 0xe00000, ["barrier"];
    IRON_TRAPDOOR = 167, Rock, false, 0, 0, 0xc7c7c7, ["iron_trapdoor"];
    PRISMARINE = 168, Rock, true, 15, 0, 0x64a08f, ["prismarine"];
    SEA_LANTERN = 169, Glass, true, 15, 15, 0xacc7be, ["sea_lantern"];
    PACKED_ICE = 174, Ground, true, 15, 0, 0xa5c2f5, ["packed_ice"];
    DOUBLE_PLANT = 175, Undergrowth, false, 0, 0, 0x5f9a3c, ["double_plant"];
    STANDING_BANNER = 176, Wood, false, 0, 0, 0x9c7f4e, ["standing_banner", "banner"];
    WALL_BANNER = 177, Wood, false, 0, 0, 0x9c7f4e, ["wall_banner"];
    INVERTED_DAYLIGHT_DETECTOR = 178, Wood, false, 0, 0, 0x6a6d70, ["daylight_detector_inverted"];
    RED_SANDSTONE = 179, Rock, true, 15, 0, 0xa6551d, ["red_sandstone"];
    RED_SANDSTONE_STAIRS = 180, Rock, false, 15, 0, 0xa6551d, ["red_sandstone_stairs"];
    DOUBLE_RED_SANDSTONE_SLAB = 181, Rock, true, 15, 0, 0xa6551d, ["double_red_sandstone_slab", "double_stone_slab2"];
    RED_SANDSTONE_SLAB = 182, Rock, false, 15, 0, 0xa6551d, ["red_sandstone_slab", "stone_slab2"];
    SPRUCE_FENCE_GATE = 183, Wood, false, 0, 0, 0x674d2e, ["spruce_fence_gate"];
    BIRCH_FENCE_GATE = 184, Wood, false, 0, 0, 0xc3b37b, ["birch_fence_gate"];
    JUNGLE_FENCE_GATE = 185, Wood, false, 0, 0, 0x9a6e4d, ["jungle_fence_gate"];
    DARK_OAK_FENCE_GATE = 186, Wood, false, 0, 0, 0x3d2712, ["dark_oak_fence_gate"];
    ACACIA_FENCE_GATE = 187, Wood, false, 0, 0, 0xa95b33, ["acacia_fence_gate"];
    SPRUCE_FENCE = 188, Wood, false, 0, 0, 0x674d2e, ["spruce_fence"];
    BIRCH_FENCE = 189, Wood, false, 0, 0, 0xc3b37b, ["birch_fence"];
    JUNGLE_FENCE = 190, Wood, false, 0, 0, 0x9a6e4d, ["jungle_fence"];
    DARK_OAK_FENCE = 191, Wood, false, 0, 0, 0x3d2712, ["dark_oak_fence"];
    ACACIA_FENCE = 192, Wood, false, 0, 0, 0xa95b33, ["acacia_fence"];
    SPRUCE_DOOR = 193, Wood, false, 0, 0, 0x674d2e, ["spruce_door"];
    BIRCH_DOOR = 194, Wood, false, 0, 0, 0xc3b37b, ["birch_door"];
    JUNGLE_DOOR = 195, Wood, false, 0, 0, 0x9a6e4d, ["jungle_door"];
    ACACIA_DOOR = 196, Wood, false, 0, 0, 0xa95b33, ["acacia_door"];
    DARK_OAK_DOOR = 197, Wood, false, 0, 0, 0x3d2712, ["dark_oak_door"];
    END_ROD = 198, Fitting, false, 0, 14, 0xdcc5cd, ["end_rod"];
    CHORUS_PLANT = 199, Plant, false, 0, 0, 0x603c60, ["chorus_plant"];
    CHORUS_FLOWER = 200, Plant, false, 0, 0, 0x866886, ["chorus_flower"];
    PURPUR_BLOCK = 201, Rock, true, 15, 0, 0xa67aa6, ["purpur_block"];
    PURPUR_PILLAR = 202, Rock, true, 15, 0, 0xaa7eaa, ["purpur_pillar"];
    PURPUR_STAIRS = 203, Rock, false, 15, 0, 0xa67aa6, ["purpur_stairs"];
    DOUBLE_PURPUR_SLAB = 204, Rock, true, 15, 0, 0xa67aa6, ["double_purpur_slab", "purpur_double_slab"];
    PURPUR_SLAB = 205, Rock, false, 15, 0, 0xa67aa6, ["purpur_slab"];
    END_BRICKS = 206, Rock, true, 15, 0, 0xe2e7ab, ["end_bricks", "end_stone_bricks"];
    BEETROOTS = 207, Plant, false, 0, 0, 0x4a8f28, ["beetroots"];
    GRASS_PATH = 208, Ground, false, 15, 0, 0x957d47, ["grass_path", "dirt_path"];
    END_GATEWAY = 209, Fire, false, 0, 15, 0x0c0c18, ["end_gateway"];
    REPEATING_COMMAND_BLOCK = 210, Rock, true, 15, 0, 0x7f6faa, ["repeating_command_block"];
    CHAIN_COMMAND_BLOCK = 211, Rock, true, 15, 0, 0x849e92, ["chain_command_block"];
    FROSTED_ICE = 212, Glass, false, 3, 0, 0x91b4fa, ["frosted_ice"];
    MAGMA = 213, Rock, true, 15, 3, 0x87421a, ["magma", "magma_block"];
    NETHER_WART_BLOCK = 214, Ground, true, 15, 0, 0x750607, ["nether_wart_block"];
    RED_NETHER_BRICKS = 215, Rock, true, 15, 0, 0x440407, ["red_nether_bricks", "red_nether_brick"];
    BONE_BLOCK = 216, Rock, true, 15, 0, 0xe1ddc9, ["bone_block"];
    STRUCTURE_VOID = 217, Fire, false, 0, 0, 0x000000, ["structure_void"];
    OBSERVER = 218, Rock, true, 15, 0, 0x505050, ["observer"];
    WHITE_SHULKER_BOX = 219, Rock, false, 0, 0, 0xdddddd, ["white_shulker_box"];
    ORANGE_SHULKER_BOX = 220, Rock, false, 0, 0, 0xdb7d3e, ["orange_shulker_box"];
    MAGENTA_SHULKER_BOX = 221, Rock, false, 0, 0, 0xb350bc, ["magenta_shulker_box"];
    LIGHT_BLUE_SHULKER_BOX = 222, Rock, false, 0, 0, 0x6b8ac9, ["light_blue_shulker_box"];
    YELLOW_SHULKER_BOX = 223, Rock, false, 0, 0, 0xb1a627, ["yellow_shulker_box"];
    LIME_SHULKER_BOX = 224, Rock, false, 0, 0, 0x41ae38, ["lime_shulker_box"];
    PINK_SHULKER_BOX = 225, Rock, false, 0, 0, 0xd08499, ["pink_shulker_box"];
    GRAY_SHULKER_BOX = 226, Rock, false, 0, 0, 0x404040, ["gray_shulker_box"];
    LIGHT_GRAY_SHULKER_BOX = 227, Rock, false, 0, 0, 0x9aa1a1, ["light_gray_shulker_box", "silver_shulker_box"];
    CYAN_SHULKER_BOX = 228, Rock, false, 0, 0, 0x2e6e89, ["cyan_shulker_box"];
    PURPLE_SHULKER_BOX = 229, Rock, false, 0, 0, 0x7e3db5, ["purple_shulker_box"];
    BLUE_SHULKER_BOX = 230, Rock, false, 0, 0, 0x2e388d, ["blue_shulker_box"];
    BROWN_SHULKER_BOX = 231, Rock, false, 0, 0, 0x4f321f, ["brown_shulker_box"];
    GREEN_SHULKER_BOX = 232, Rock, false, 0, 0, 0x35461b, ["green_shulker_box"];
    RED_SHULKER_BOX = 233, Rock, false, 0, 0, 0x963430, ["red_shulker_box"];
    BLACK_SHULKER_BOX = 234, Rock, false, 0, 0, 0x191616, ["black_shulker_box"];
    WHITE_GLAZED_TERRACOTTA = 235, Rock, true, 15, 0, 0xdddddd, ["white_glazed_terracotta"];
    ORANGE_GLAZED_TERRACOTTA = 236, Rock, true, 15, 0, 0xdb7d3e, ["orange_glazed_terracotta"];
    MAGENTA_GLAZED_TERRACOTTA = 237, Rock, true, 15, 0, 0xb350bc, ["magenta_glazed_terracotta"];
    LIGHT_BLUE_GLAZED_TERRACOTTA = 238, Rock, true, 15, 0, 0x6b8ac9, ["light_blue_glazed_terracotta"];
    YELLOW_GLAZED_TERRACOTTA = 239, Rock, true, 15, 0, 0xb1a627, ["yellow_glazed_terracotta"];
    LIME_GLAZED_TERRACOTTA = 240, Rock, true, 15, 0, 0x41ae38, ["lime_glazed_terracotta"];
    PINK_GLAZED_TERRACOTTA = 241, Rock, true, 15, 0, 0xd08499, ["pink_glazed_terracotta"];
    GRAY_GLAZED_TERRACOTTA = 242, Rock, true, 15, 0, 0x404040, ["gray_glazed_terracotta"];
    LIGHT_GRAY_GLAZED_TERRACOTTA = 243, Rock, true, 15, 0, 0x9aa1a1, ["light_gray_glazed_terracotta", "silver_glazed_terracotta"];
    CYAN_GLAZED_TERRACOTTA = 244, Rock, true, 15, 0, 0x2e6e89, ["cyan_glazed_terracotta"];
    PURPLE_GLAZED_TERRACOTTA = 245, Rock, true, 15, 0, 0x7e3db5, ["purple_glazed_terracotta"];
    BLUE_GLAZED_TERRACOTTA = 246, Rock, true, 15, 0, 0x2e388d, ["blue_glazed_terracotta"];
    BROWN_GLAZED_TERRACOTTA = 247, Rock, true, 15, 0, 0x4f321f, ["brown_glazed_terracotta"];
    GREEN_GLAZED_TERRACOTTA = 248, Rock, true, 15, 0, 0x35461b, ["green_glazed_terracotta"];
    RED_GLAZED_TERRACOTTA = 249, Rock, true, 15, 0, 0x963430, ["red_glazed_terracotta"];
    BLACK_GLAZED_TERRACOTTA = 250, Rock, true, 15, 0, 0x191616, ["black_glazed_terracotta"];
    CONCRETE = 251, Rock, true, 15, 0, 0xcfd5d6, ["concrete"];
    CONCRETE_POWDER = 252, Ground, true, 15, 0, 0xe1e3e3, ["concrete_powder"];
    STRUCTURE_BLOCK = 255, Rock, true, 15, 0, 0x594a5a, ["structure_block"];
}
