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

/// Each entry is a block, a name prefix for each of its data values, and the suffix that they share.
const FAMILIES: &[(Block, &[&str], &str)] = &[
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

/// Each variant with its name, such as `birch_log`.
pub(crate) fn variants() -> impl Iterator<Item = (Block, String)> {
    FAMILIES.iter().flat_map(|(block, firsts, last)| {
        (0..).zip(*firsts).map(move |(data, first)| (block.with_data(data), format!("{first}{last}")))
    })
}
