//! The stock biomes, as far as they shape the land, and the dimensions of each world preset.

use worldloom_gamedata::{BiomeSettings, BiomeSource, DimensionType, Generator, Stem, Worldgen};
use worldloom_model::{Biome, Dimension, Game};

/// The biomes of each temperature. The rest have 0.5.
const TEMPERATURES: &[(f32, &[Biome])] = &[
    (-0.7, &[Biome::FROZEN_PEAKS, Biome::JAGGED_PEAKS]),
    (-0.5, &[Biome::SNOWY_TAIGA]),
    (-0.3, &[Biome::SNOWY_SLOPES]),
    (-0.2, &[Biome::GROVE]),
    (0.0, &[Biome::FROZEN_OCEAN, Biome::FROZEN_RIVER, Biome::SNOWY_PLAINS, Biome::ICE_SPIKES]),
    (0.05, &[Biome::SNOWY_BEACH]),
    (0.2, &[Biome::WINDSWEPT_HILLS, Biome::WINDSWEPT_FOREST, Biome::WINDSWEPT_GRAVELLY_HILLS, Biome::STONY_SHORE]),
    (0.25, &[Biome::TAIGA, Biome::OLD_GROWTH_SPRUCE_TAIGA]),
    (0.3, &[Biome::OLD_GROWTH_PINE_TAIGA]),
    (0.6, &[Biome::BIRCH_FOREST, Biome::OLD_GROWTH_BIRCH_FOREST, Biome::DAPPLED_FOREST]),
    (0.7, &[Biome::FOREST, Biome::FLOWER_FOREST, Biome::DARK_FOREST, Biome::PALE_GARDEN]),
    (0.8, &[Biome::PLAINS, Biome::SUNFLOWER_PLAINS, Biome::BEACH, Biome::SWAMP, Biome::MANGROVE_SWAMP]),
    (0.8, &[Biome::DRIPSTONE_CAVES, Biome::DEEP_DARK, Biome::SULFUR_CAVES]),
    (0.9, &[Biome::MUSHROOM_FIELDS]),
    (0.95, &[Biome::JUNGLE, Biome::SPARSE_JUNGLE, Biome::BAMBOO_JUNGLE]),
    (1.0, &[Biome::STONY_PEAKS]),
    (2.0, &[Biome::DESERT, Biome::SAVANNA, Biome::SAVANNA_PLATEAU, Biome::WINDSWEPT_SAVANNA]),
    (2.0, &[Biome::BADLANDS, Biome::ERODED_BADLANDS, Biome::WOODED_BADLANDS]),
    (2.0, &[Biome::NETHER_WASTES, Biome::CRIMSON_FOREST, Biome::WARPED_FOREST]),
    (2.0, &[Biome::SOUL_SAND_VALLEY, Biome::BASALT_DELTAS]),
];

fn biome(biome: Biome, carvers: &[&str]) -> BiomeSettings {
    BiomeSettings {
        temperature: TEMPERATURES.iter().find(|row| row.1.contains(&biome)).map_or(0.5, |row| row.0),
        frozen: [Biome::FROZEN_OCEAN, Biome::DEEP_FROZEN_OCEAN].contains(&biome),
        carvers: carvers.iter().map(|&name| name.into()).collect(),
    }
}

pub(super) fn add(worldgen: &mut Worldgen, game: Game) {
    let carvers: [(Dimension, &[&str]); 3] = [
        (Dimension::Overworld, &["cave", "cave_extra_underground", "canyon"]),
        (Dimension::Nether, &["nether_cave"]),
        (Dimension::End, &[]),
    ];
    for (dimension, carvers) in carvers {
        let biomes = worldloom_climate::biomes(game, dimension).into_iter().flatten();
        worldgen.biomes.extend(biomes.map(|it| (it.names()[0].into(), biome(it, carvers))));
    }
    worldgen.biomes.insert("the_void".into(), biome(Biome::THE_VOID, &[]));
    worldgen.parameter_lists.insert("overworld".into(), Dimension::Overworld);
    worldgen.parameter_lists.insert("nether".into(), Dimension::Nether);

    let heights = [("overworld", -64, 384), ("overworld_caves", -64, 384), ("the_nether", 0, 256), ("the_end", 0, 256)];
    worldgen
        .dimension_types
        .extend(heights.map(|(name, min_y, height)| (name.into(), DimensionType { min_y, height })));

    let stem = |kind: &str, settings: &str, biomes| Stem {
        dimension_type: kind.into(),
        generator: Generator::Noise(settings.into(), biomes),
    };
    let by_climate = |name: &str| BiomeSource::Preset(name.into());
    for (preset, settings, biomes) in [
        ("normal", "overworld", by_climate("overworld")),
        ("large_biomes", "large_biomes", by_climate("overworld")),
        ("amplified", "amplified", by_climate("overworld")),
        ("single_biome_surface", "overworld", BiomeSource::Fixed("plains".into())),
    ] {
        worldgen.presets.extend([
            ((preset.into(), Dimension::Overworld), stem("overworld", settings, biomes)),
            ((preset.into(), Dimension::Nether), stem("the_nether", "nether", by_climate("nether"))),
            ((preset.into(), Dimension::End), stem("the_end", "end", BiomeSource::End)),
        ]);
    }
}
