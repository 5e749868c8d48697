//! Today's names for blocks that once differed only in their data value.

use crate::Block;

const COLOURS: &[&str] = &[
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];
const WOODS: &[&str] = &["oak", "spruce", "birch", "jungle"];

type Family = (Block, &'static [&'static str], &'static str);

/// Each entry is a block, a name prefix for each of its data values, and the suffix that they share.
const OLD: &[Family] = &[
    (Block::WOOL, COLOURS, "_wool"),
    (Block::CARPET, COLOURS, "_carpet"),
    (Block::STAINED_CLAY, COLOURS, "_terracotta"),
    (Block::LOG, WOODS, "_log"),
    (Block::LEAVES, WOODS, "_leaves"),
    (Block::PLANKS, WOODS, "_planks"),
    (Block::SAPLING, WOODS, "_sapling"),
    (Block::WOODEN_SLAB, WOODS, "_slab"),
    (
        Block::SLAB,
        &[
            "smooth_stone",
            "sandstone",
            "petrified_oak",
            "cobblestone",
            "brick",
            "stone_brick",
            "nether_brick",
            "quartz",
        ],
        "_slab",
    ),
    (Block::STONE_BRICKS, &["", "mossy_", "cracked_", "chiseled_"], "stone_bricks"),
    (Block::SANDSTONE, &["", "chiseled_", "cut_"], "sandstone"),
    (Block::QUARTZ_BLOCK, &["quartz_block", "chiseled_quartz_block", "quartz_pillar"], ""),
    (Block::COBBLESTONE_WALL, &["", "mossy_"], "cobblestone_wall"),
    (Block::INFESTED_STONE, &["infested_stone", "infested_cobblestone", "infested_stone_bricks"], ""),
    (Block::TALL_GRASS, &["shrub", "short_grass", "fern"], ""),
];

const NEW_WOODS: &[&str] = &["oak", "spruce", "birch", "jungle", "acacia", "dark_oak"];
#[rustfmt::skip]
const JAVA_1_7: &[Family] = &[
    (Block::DIRT, &["dirt", "coarse_dirt", "podzol"], ""),
    (Block::SAND, &["", "red_"], "sand"),
    (Block::PLANKS, NEW_WOODS, "_planks"),
    (Block::SAPLING, NEW_WOODS, "_sapling"),
    (Block::WOODEN_SLAB, NEW_WOODS, "_slab"),
    (Block::LOG2, &["acacia", "dark_oak"], "_log"),
    (Block::LEAVES2, &["acacia", "dark_oak"], "_leaves"),
    (Block::STAINED_GLASS, COLOURS, "_stained_glass"),
    (Block::STAINED_GLASS_PANE, COLOURS, "_stained_glass_pane"),
    (Block::DOUBLE_PLANT, &["sunflower", "lilac", "double_tall_grass", "large_fern", "rose_bush", "peony"], ""),
    (Block::ROSE, &[
        "poppy", "blue_orchid", "allium", "azure_bluet", "red_tulip", "orange_tulip", "white_tulip", "pink_tulip",
        "oxeye_daisy",
    ], ""),
];
#[rustfmt::skip]
const JAVA_1_8: &[Family] = &[
    (Block::STONE, &[
        "stone", "granite", "polished_granite", "diorite", "polished_diorite", "andesite", "polished_andesite",
    ], ""),
    (Block::SPONGE, &["", "wet_"], "sponge"),
    (Block::PRISMARINE, &["prismarine", "prismarine_bricks", "dark_prismarine"], ""),
    (Block::RED_SANDSTONE, &["", "chiseled_", "cut_"], "red_sandstone"),
];
const JAVA_1_12: &[Family] =
    &[(Block::CONCRETE, COLOURS, "_concrete"), (Block::CONCRETE_POWDER, COLOURS, "_concrete_powder")];

/// Each release's new families, with a block that came in the same release.
const FAMILIES: [(Block, &[Family]); 4] =
    [(Block::STONE, OLD), (Block::LOG2, JAVA_1_7), (Block::PRISMARINE, JAVA_1_8), (Block::CONCRETE, JAVA_1_12)];

/// Each variant with its name, such as `birch_log`, in a game that `has` some of the blocks.
pub(crate) fn variants(has: impl Fn(Block) -> bool) -> impl Iterator<Item = (Block, String)> {
    let families = FAMILIES.into_iter().filter(move |(sign, _)| has(*sign)).flat_map(|(_, families)| families);
    families.flat_map(|(block, firsts, last)| {
        (0..).zip(*firsts).map(move |(data, first)| (block.with_data(data), format!("{first}{last}")))
    })
}
