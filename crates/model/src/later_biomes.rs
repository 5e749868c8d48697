//! The climate, shape and surface of each biome from Java 1.7 to 1.12, and on the late consoles.

use crate::{Biome, Block};

/// How a biome varies its surface, from Java 1.7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurfaceKind {
    /// The top block over the filler, everywhere.
    #[default]
    Plain,
    /// Patches of bare stone, as in extreme hills.
    Stony,
    /// Patches of gravel and of bare stone.
    Gravelly,
    /// Patches of podzol and of coarse dirt, as in a mega taiga.
    Podzol,
    /// Patches of coarse dirt and of bare stone, as in a shattered savanna.
    Shattered,
    /// Pools at sea level, with lily pads.
    Swamp,
    /// Bands of terracotta.
    Mesa,
    /// Bands of terracotta, with soil on the heights.
    WoodedMesa,
    /// Bands of terracotta, and the spires of a bryce.
    MesaSpires,
}

/// The biomes of Java 1.7 to 1.12.
pub(crate) const JAVA_1_7: &[(Biome, [f32; 4])] = AQUATIC.split_at(AQUATIC.len() - ADDED_SINCE_1_12).0;
const ADDED_SINCE_1_12: usize = 9;

/// Depth, scale, temperature and downfall. The oceans and the bamboo jungles of the last consoles come last.
pub(crate) const AQUATIC: &[(Biome, [f32; 4])] = &[
    (Biome::OCEAN, [-1.0, 0.1, 0.5, 0.5]),
    (Biome::PLAINS, [0.125, 0.05, 0.8, 0.4]),
    (Biome::DESERT, [0.125, 0.05, 2.0, 0.0]),
    (Biome::WINDSWEPT_HILLS, [1.0, 0.5, 0.2, 0.3]),
    (Biome::FOREST, [0.1, 0.2, 0.7, 0.8]),
    (Biome::TAIGA, [0.2, 0.2, 0.25, 0.8]),
    (Biome::SWAMP, [-0.2, 0.1, 0.8, 0.9]),
    (Biome::RIVER, [-0.5, 0.0, 0.5, 0.5]),
    (Biome::NETHER_WASTES, [0.1, 0.2, 2.0, 0.0]),
    (Biome::THE_END, [0.1, 0.2, 0.5, 0.5]),
    (Biome::FROZEN_OCEAN, [-1.0, 0.1, 0.0, 0.5]),
    (Biome::FROZEN_RIVER, [-0.5, 0.0, 0.0, 0.5]),
    (Biome::SNOWY_PLAINS, [0.125, 0.05, 0.0, 0.5]),
    (Biome::SNOWY_MOUNTAINS, [0.45, 0.3, 0.0, 0.5]),
    (Biome::MUSHROOM_FIELDS, [0.2, 0.3, 0.9, 1.0]),
    (Biome::MUSHROOM_FIELD_SHORE, [0.0, 0.025, 0.9, 1.0]),
    (Biome::BEACH, [0.0, 0.025, 0.8, 0.4]),
    (Biome::DESERT_HILLS, [0.45, 0.3, 2.0, 0.0]),
    (Biome::WOODED_HILLS, [0.45, 0.3, 0.7, 0.8]),
    (Biome::TAIGA_HILLS, [0.45, 0.3, 0.25, 0.8]),
    (Biome::MOUNTAIN_EDGE, [0.8, 0.3, 0.2, 0.3]),
    (Biome::JUNGLE, [0.1, 0.2, 0.95, 0.9]),
    (Biome::JUNGLE_HILLS, [0.45, 0.3, 0.95, 0.9]),
    (Biome::SPARSE_JUNGLE, [0.1, 0.2, 0.95, 0.8]),
    (Biome::DEEP_OCEAN, [-1.8, 0.1, 0.5, 0.5]),
    (Biome::STONY_SHORE, [0.1, 0.8, 0.2, 0.3]),
    (Biome::SNOWY_BEACH, [0.0, 0.025, 0.05, 0.3]),
    (Biome::BIRCH_FOREST, [0.1, 0.2, 0.6, 0.6]),
    (Biome::BIRCH_FOREST_HILLS, [0.45, 0.3, 0.6, 0.6]),
    (Biome::DARK_FOREST, [0.1, 0.2, 0.7, 0.8]),
    (Biome::SNOWY_TAIGA, [0.2, 0.2, -0.5, 0.4]),
    (Biome::SNOWY_TAIGA_HILLS, [0.45, 0.3, -0.5, 0.4]),
    (Biome::OLD_GROWTH_PINE_TAIGA, [0.2, 0.2, 0.3, 0.8]),
    (Biome::GIANT_TREE_TAIGA_HILLS, [0.45, 0.3, 0.3, 0.8]),
    (Biome::WINDSWEPT_FOREST, [1.0, 0.5, 0.2, 0.3]),
    (Biome::SAVANNA, [0.125, 0.05, 1.2, 0.0]),
    (Biome::SAVANNA_PLATEAU, [1.5, 0.025, 1.0, 0.0]),
    (Biome::BADLANDS, [0.1, 0.2, 2.0, 0.0]),
    (Biome::WOODED_BADLANDS, [1.5, 0.025, 2.0, 0.0]),
    (Biome::BADLANDS_PLATEAU, [1.5, 0.025, 2.0, 0.0]),
    (Biome::THE_VOID, [0.1, 0.2, 0.5, 0.5]),
    (Biome::SUNFLOWER_PLAINS, [0.125, 0.05, 0.8, 0.4]),
    (Biome::DESERT_LAKES, [0.225, 0.25, 2.0, 0.0]),
    (Biome::WINDSWEPT_GRAVELLY_HILLS, [1.0, 0.5, 0.2, 0.3]),
    (Biome::FLOWER_FOREST, [0.1, 0.4, 0.7, 0.8]),
    (Biome::TAIGA_MOUNTAINS, [0.3, 0.4, 0.25, 0.8]),
    (Biome::SWAMP_HILLS, [-0.1, 0.3, 0.8, 0.9]),
    (Biome::ICE_SPIKES, [0.425, 0.450_000_02, 0.0, 0.5]),
    (Biome::MODIFIED_JUNGLE, [0.2, 0.4, 0.95, 0.9]),
    (Biome::MODIFIED_JUNGLE_EDGE, [0.2, 0.4, 0.95, 0.8]),
    (Biome::OLD_GROWTH_BIRCH_FOREST, [0.2, 0.4, 0.6, 0.6]),
    (Biome::TALL_BIRCH_HILLS, [0.55, 0.5, 0.6, 0.6]),
    (Biome::DARK_FOREST_HILLS, [0.2, 0.4, 0.7, 0.8]),
    (Biome::SNOWY_TAIGA_MOUNTAINS, [0.3, 0.4, -0.5, 0.4]),
    (Biome::OLD_GROWTH_SPRUCE_TAIGA, [0.2, 0.2, 0.25, 0.8]),
    (Biome::GIANT_SPRUCE_TAIGA_HILLS, [0.2, 0.2, 0.25, 0.8]),
    (Biome::MODIFIED_GRAVELLY_MOUNTAINS, [1.0, 0.5, 0.2, 0.3]),
    (Biome::WINDSWEPT_SAVANNA, [0.3625, 1.225, 1.1, 0.0]),
    (Biome::SHATTERED_SAVANNA_PLATEAU, [1.05, 1.212_500_1, 1.0, 0.0]),
    (Biome::ERODED_BADLANDS, [0.1, 0.2, 2.0, 0.0]),
    (Biome::MODIFIED_WOODED_BADLANDS_PLATEAU, [0.45, 0.3, 2.0, 0.0]),
    (Biome::MODIFIED_BADLANDS_PLATEAU, [0.45, 0.3, 2.0, 0.0]),
    (Biome::WARM_OCEAN, [-1.0, 0.1, 0.5, 0.5]),
    (Biome::LUKEWARM_OCEAN, [-1.0, 0.1, 0.5, 0.5]),
    (Biome::COLD_OCEAN, [-1.0, 0.1, 0.5, 0.5]),
    (Biome::DEEP_WARM_OCEAN, [-1.8, 0.1, 0.5, 0.5]),
    (Biome::DEEP_LUKEWARM_OCEAN, [-1.8, 0.1, 0.5, 0.5]),
    (Biome::DEEP_COLD_OCEAN, [-1.8, 0.1, 0.5, 0.5]),
    (Biome::DEEP_FROZEN_OCEAN, [-1.8, 0.1, 0.5, 0.5]),
    (Biome::BAMBOO_JUNGLE, [0.1, 0.2, 0.95, 0.9]),
    (Biome::BAMBOO_JUNGLE_HILLS, [0.45, 0.3, 0.95, 0.9]),
];

/// A biome's kind of surface.
pub(crate) const fn surface(biome: Biome) -> SurfaceKind {
    match biome {
        Biome::WINDSWEPT_HILLS => SurfaceKind::Stony,
        Biome::WINDSWEPT_GRAVELLY_HILLS | Biome::MODIFIED_GRAVELLY_MOUNTAINS => SurfaceKind::Gravelly,
        Biome::OLD_GROWTH_PINE_TAIGA
        | Biome::GIANT_TREE_TAIGA_HILLS
        | Biome::OLD_GROWTH_SPRUCE_TAIGA
        | Biome::GIANT_SPRUCE_TAIGA_HILLS => SurfaceKind::Podzol,
        Biome::WINDSWEPT_SAVANNA | Biome::SHATTERED_SAVANNA_PLATEAU => SurfaceKind::Shattered,
        Biome::SWAMP | Biome::SWAMP_HILLS => SurfaceKind::Swamp,
        Biome::BADLANDS | Biome::BADLANDS_PLATEAU | Biome::MODIFIED_BADLANDS_PLATEAU => SurfaceKind::Mesa,
        Biome::WOODED_BADLANDS | Biome::MODIFIED_WOODED_BADLANDS_PLATEAU => SurfaceKind::WoodedMesa,
        Biome::ERODED_BADLANDS => SurfaceKind::MesaSpires,
        _ => SurfaceKind::Plain,
    }
}

/// The top block and the filler of a new biome that has no grass on dirt.
pub(crate) const fn soil(biome: Biome) -> Option<(Block, Block)> {
    match (biome, surface(biome)) {
        (Biome::DESERT_LAKES | Biome::SNOWY_BEACH, _) => Some((Block::SAND, Block::SAND)),
        (Biome::STONY_SHORE, _) => Some((Block::STONE, Block::STONE)),
        (Biome::ICE_SPIKES, _) => Some((Block::SNOW_BLOCK, Block::DIRT)),
        (_, SurfaceKind::Mesa | SurfaceKind::WoodedMesa | SurfaceKind::MesaSpires) => {
            Some((Block::RED_SAND, Block::STAINED_CLAY))
        }
        _ => None,
    }
}
