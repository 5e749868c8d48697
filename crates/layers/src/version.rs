//! The differences between the games' layer stacks.

use worldloom_model::Versions;

use crate::{AddIslandLayer, Biome, BiomeSet, Game, OceanTemperatureLayer, VoronoiZoom};

/// The three layouts of the first layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Continents {
    /// Plain land, one zoom wider than later.
    Wide,
    /// Land with cold parts.
    Snowy,
    /// Less ocean, and four climates. This brings the biomes, hills, shores and rivers of Java 1.7 with it.
    Climates,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Version {
    pub(crate) continents: Continents,
    /// Hills, beaches and ponds.
    pub(crate) hills: bool,
    /// Maps of temperature and downfall beside that of biomes.
    pub(crate) weather: bool,
    pub(crate) jungle: bool,
    /// Cold land has taigas among its snowy plains.
    pub(crate) cold_taiga: bool,
    pub(crate) large_biomes: bool,
    /// Large biomes space their rivers as widely.
    pub(crate) large_rivers: bool,
    pub(crate) mixed_up_birches: bool,
    /// The zooms of the map that places mutations are seeded.
    pub(crate) seeded_mutations: bool,
    pub(crate) oceans: Option<OceanTemperatureLayer>,
    /// The oceans that are lukewarm in later releases are warm.
    pub(crate) early_warmth: bool,
    pub(crate) bamboo: bool,
    /// The 1:256 map shows bamboo, as cubiomes' does from 1.15.
    pub(crate) coarse_bamboo: bool,
    pub(crate) voronoi: VoronoiZoom,
    pub(crate) plateaus_apart: bool,
    /// Mushroom islands are made at 1:32, unless a larger biome scale is chosen.
    pub(crate) small_mushroom_islands: bool,
    /// The late console's biome scale, clamped edge and river mixer.
    pub(crate) late_console: bool,
    /// Temperate land has three times the plains.
    pub(crate) more_plains: bool,
    /// The zooms of the biomes, of the rivers and of the oceans each share one salt, where Java's count up.
    pub(crate) shared_salts: bool,
    /// Jungles and badlands get their rims in a layer after that of the beaches.
    pub(crate) rims_after_beaches: bool,
    /// Shallow ocean never deepens in a mutated region.
    pub(crate) mutations_keep_ocean: bool,
    /// The biomes whose extent depends on a rule that saves do not confirm.
    pub(crate) estimated: BiomeSet,
}

impl Version {
    pub(crate) fn of(game: Game) -> Option<Self> {
        VERSIONS.get(game).copied()
    }

    pub(crate) const fn add_island(&self) -> AddIslandLayer {
        match self.continents {
            Continents::Wide => AddIslandLayer::Plains,
            Continents::Snowy => AddIslandLayer::Freezing,
            Continents::Climates => AddIslandLayer::Lasting,
        }
    }
}

const BETA_1_8: Version = Version {
    continents: Continents::Wide,
    hills: false,
    weather: true,
    jungle: false,
    cold_taiga: false,
    large_biomes: false,
    large_rivers: true,
    mixed_up_birches: false,
    seeded_mutations: false,
    oceans: None,
    early_warmth: false,
    bamboo: false,
    coarse_bamboo: false,
    voronoi: VoronoiZoom::Salted,
    plateaus_apart: false,
    small_mushroom_islands: false,
    late_console: false,
    more_plains: false,
    shared_salts: false,
    rims_after_beaches: false,
    mutations_keep_ocean: false,
    estimated: BiomeSet::EMPTY,
};
const JAVA_1_0: Version = Version { continents: Continents::Snowy, ..BETA_1_8 };
const JAVA_1_1: Version = Version { hills: true, ..JAVA_1_0 };
const JAVA_1_2: Version = Version { weather: false, jungle: true, ..JAVA_1_1 };
const JAVA_1_3: Version = Version { cold_taiga: true, large_biomes: true, ..JAVA_1_2 };
const JAVA_1_7: Version = Version { continents: Continents::Climates, ..JAVA_1_3 };
const JAVA_1_8: Version = Version { large_rivers: false, ..JAVA_1_7 };
const JAVA_1_13: Version = Version { seeded_mutations: true, oceans: Some(OceanTemperatureLayer::Noise), ..JAVA_1_8 };
const JAVA_1_14: Version = Version { bamboo: true, ..JAVA_1_13 };
const JAVA_1_15: Version = Version { coarse_bamboo: true, voronoi: VoronoiZoom::Hashed, ..JAVA_1_14 };
const TU31: Version = Version { large_biomes: false, small_mushroom_islands: true, late_console: true, ..JAVA_1_8 };
const TU75: Version = Version { oceans: Some(OceanTemperatureLayer::Drawn), bamboo: true, coarse_bamboo: true, ..TU31 };
/// One save shows warm ocean beside plain ocean. None shows the colder ones, or tells which updates have this rule.
const TU69: Version = Version {
    early_warmth: true,
    bamboo: false,
    coarse_bamboo: false,
    estimated: BiomeSet::of(&[
        Biome::WARM_OCEAN,
        Biome::DEEP_WARM_OCEAN,
        Biome::COLD_OCEAN,
        Biome::DEEP_COLD_OCEAN,
        Biome::FROZEN_OCEAN,
        Biome::DEEP_FROZEN_OCEAN,
    ]),
    ..TU75
};
const BEDROCK_1_14: Version = Version {
    large_biomes: false,
    oceans: Some(OceanTemperatureLayer::Drawn),
    bamboo: true,
    coarse_bamboo: true,
    more_plains: true,
    shared_salts: true,
    rims_after_beaches: true,
    mutations_keep_ocean: true,
    ..JAVA_1_8
};
const BEDROCK_1_11: Version = Version { bamboo: false, ..BEDROCK_1_14 };
/// One save shows the warmer oceans, and no other tells which releases have them.
const BEDROCK_1_4: Version = Version {
    oceans: Some(OceanTemperatureLayer::DrawnWarmer),
    estimated: BiomeSet::of(&[Biome::OCEAN, Biome::DEEP_OCEAN, Biome::LUKEWARM_OCEAN, Biome::DEEP_LUKEWARM_OCEAN]),
    ..BEDROCK_1_11
};

const VERSIONS: Versions<Version> = Versions::new(
    &[
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), JAVA_1_0),
        (Game::java(1, 1, 0), JAVA_1_1),
        (Game::java(1, 2, 0), JAVA_1_2),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), Version { mixed_up_birches: true, ..JAVA_1_8 }),
        (Game::java(1, 11, 0), JAVA_1_8),
        (Game::java(1, 13, 0), JAVA_1_13),
        (Game::java(1, 14, 0), JAVA_1_14),
        (Game::java(1, 15, 0), JAVA_1_15),
        (Game::java(1, 16, 2), Version { plateaus_apart: true, ..JAVA_1_15 }),
        (Game::console(12), Version { small_mushroom_islands: true, ..JAVA_1_3 }),
        (Game::console(31), TU31),
        (Game::console(69), TU69),
        (Game::CONSOLE_LATE, TU75),
        (Game::bedrock(1, 4, 0), BEDROCK_1_4),
        (Game::bedrock(1, 11, 0), BEDROCK_1_11),
        (Game::bedrock(1, 14, 0), BEDROCK_1_14),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 17, 1), Game::console(75), Game::bedrock(1, 17, 41)],
);
