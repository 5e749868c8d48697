//! The kinds into which blocks fall by what can have put them there.

use crate::verify::BlockClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Air,
    /// Water and lava.
    Fluid,
    /// Rock, soil and ore. Features swap one for another, but hardly ever make or remove it.
    Ground,
    /// Sand and gravel, which are ground that falls.
    Loose,
    /// What features place in the open, or what the running game grows.
    Wild,
    /// What only structures, a few features and players place.
    Built,
}

#[rustfmt::skip]
const GROUND: &[&str] = &[
    "stone", "deepslate", "granite", "diorite", "andesite", "tuff", "bedrock", "dirt", "coarse_dirt", "grass_block",
    "podzol", "mycelium", "mud", "clay", "sandstone", "red_sandstone", "terracotta", "white_terracotta",
    "orange_terracotta", "yellow_terracotta", "brown_terracotta", "red_terracotta", "light_gray_terracotta",
    "infested_stone", "infested_deepslate", "raw_iron_block", "raw_copper_block", "netherrack", "soul_sand", "soul_soil",
    "crimson_nylium", "warped_nylium", "ancient_debris", "end_stone", "cinnabar",
];

#[rustfmt::skip]
const WILD: &[&str] = &[
    "grass", "short_grass", "tall_grass", "short_dry_grass", "tall_dry_grass", "fern", "large_fern", "dandelion", "poppy",
    "blue_orchid", "allium", "azure_bluet", "oxeye_daisy", "cornflower", "lily_of_the_valley", "sunflower", "lilac",
    "peony", "pink_petals", "wildflowers", "leaf_litter", "lily_pad", "cactus", "cactus_flower", "sugar_cane", "bamboo",
    "bamboo_sapling", "pumpkin", "melon", "cocoa", "vine", "glow_lichen", "spore_blossom", "bee_nest", "creaking_heart",
    "mangrove_propagule", "brown_mushroom", "red_mushroom", "brown_mushroom_block", "red_mushroom_block", "mushroom_stem",
    "rooted_dirt", "kelp", "kelp_plant", "seagrass", "tall_seagrass", "sea_pickle", "bubble_column", "magma_block", "snow",
    "snow_block", "powder_snow", "ice", "packed_ice", "blue_ice", "calcite", "smooth_basalt", "basalt", "blackstone",
    "glowstone", "shroomlight", "nether_wart_block", "warped_wart_block", "nether_sprouts", "crimson_stem", "warped_stem",
    "fire", "soul_fire", "chorus_plant", "chorus_flower", "azalea", "flowering_azalea", "resin_clump",
];

const WILD_ENDINGS: &[&str] = &["_leaves", "_log", "_tulip", "_roots", "_fungus", "bush", "_eyeblossom"];
const WILD_PARTS: &[&str] =
    &["moss_", "_moss", "vines", "coral", "amethyst", "dripstone", "dripleaf", "sculk", "sulfur"];

impl Kind {
    /// The kind of a block, by its id without `minecraft:`.
    pub(super) fn of(id: &str) -> Self {
        let is_worked = ["potted_", "stripped_", "polished_", "chiseled_"].iter().any(|start| id.starts_with(start))
            || ["_slab", "_stairs", "_wall", "_bricks"].iter().any(|ending| id.ends_with(ending));
        match id {
            "air" | "cave_air" | "void_air" => Self::Air,
            "water" | "lava" => Self::Fluid,
            "sand" | "red_sand" | "gravel" => Self::Loose,
            _ if GROUND.contains(&id) || id.ends_with("_ore") => Self::Ground,
            _ if is_worked => Self::Built,
            _ if WILD.contains(&id) || WILD_ENDINGS.iter().any(|ending| id.ends_with(ending)) => Self::Wild,
            _ if WILD_PARTS.iter().any(|part| id.contains(part)) => Self::Wild,
            _ => Self::Built,
        }
    }

    pub(super) fn is_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Loose)
    }
}

/// The class in which a block is counted.
pub(super) fn class_of(id: &str, kind: Kind) -> Option<BlockClass> {
    match kind {
        Kind::Ground if id.ends_with("_ore") || id == "ancient_debris" => Some(BlockClass::Ores),
        Kind::Wild if id.ends_with("_log") || matches!(id, "crimson_stem" | "warped_stem") => Some(BlockClass::Trunks),
        // Water and lava make these two.
        Kind::Built if !matches!(id, "cobblestone" | "obsidian") => Some(BlockClass::Structures),
        _ => None,
    }
}
