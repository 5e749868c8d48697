//! The structure rules that differ between releases.

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Game};

use crate::start_rule::Roll;

/// Which temples and huts a release has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scattered {
    None,
    /// The two pyramids, where the 1:4 map has desert, desert hills or jungle.
    Pyramids,
    /// The pyramids, also in jungle hills, and swamp huts, all by the biome of the block.
    PyramidsAndHuts,
}

/// The structure rules of one release.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    /// Strongholds are built first, not after mineshafts and villages.
    pub(crate) strongholds_first: bool,
    /// Strongholds have portal rooms and chest corridors, villages have villagers, and the Nether has fortresses.
    pub(crate) full_game: bool,
    /// The biomes that a stronghold is moved to.
    pub(crate) stronghold_biomes: BiomeSet,
    /// How many stairs of each kind, and how many libraries, a stronghold may have.
    pub(crate) stronghold_stairs: i32,
    pub(crate) stronghold_libraries: i32,
    /// The last exit of a stronghold's five-way crossing is as likely as the others, not open two times in three.
    pub(crate) even_exits: bool,
    pub(crate) mineshaft_roll: Roll,
    /// How many pieces may lead up to one of a mineshaft.
    pub(crate) mineshaft_depth: i32,
    /// Mineshafts hold pumpkin seeds.
    pub(crate) pumpkin_seeds: bool,
    /// Mineshafts keep their loot in carts, not chests.
    pub(crate) chest_carts: bool,
    /// Crossings and corridors get a floor of planks where they cross a void.
    pub(crate) mineshaft_bridges: bool,
    /// No house or temple stands lower than this, except in a superflat world.
    pub(crate) lowest_ground: i32,
    /// The torches of a village's lamps keep the data of its black wool.
    pub(crate) odd_lamps: bool,
    pub(crate) smithy_chests: bool,
    pub(crate) sandstone_villages: bool,
    pub(crate) sandstone_wells: bool,
    /// Farms grow carrots and potatoes, and libraries hold empty maps.
    pub(crate) root_crops: bool,
    /// The top half of a door holds its hinge.
    pub(crate) door_hinges: bool,
    pub(crate) scattered: Scattered,
    /// Chests hold saddles and horse armour, and fortresses have chests.
    pub(crate) horses: bool,
    /// Wither skeletons spawn in fortresses.
    pub(crate) wither_skeletons: bool,
}

const BETA_STRONGHOLD_BIOMES: BiomeSet =
    BiomeSet::of(&[Biome::DESERT, Biome::FOREST, Biome::WINDSWEPT_HILLS, Biome::SWAMP]);
const STRONGHOLD_BIOMES: BiomeSet = BETA_STRONGHOLD_BIOMES
    .with(Biome::TAIGA)
    .with(Biome::SNOWY_PLAINS)
    .with(Biome::SNOWY_MOUNTAINS)
    .with(Biome::DESERT_HILLS)
    .with(Biome::WOODED_HILLS)
    .with(Biome::MOUNTAIN_EDGE)
    .with(Biome::JUNGLE)
    .with(Biome::JUNGLE_HILLS);

const JAVA_1_6_4: Rules = Rules {
    strongholds_first: false,
    full_game: true,
    stronghold_biomes: STRONGHOLD_BIOMES,
    stronghold_stairs: 5,
    stronghold_libraries: 2,
    even_exits: false,
    mineshaft_roll: Roll::Below(0.01),
    mineshaft_depth: 9,
    pumpkin_seeds: true,
    chest_carts: true,
    mineshaft_bridges: true,
    lowest_ground: 64,
    odd_lamps: false,
    smithy_chests: true,
    sandstone_villages: true,
    sandstone_wells: false,
    root_crops: true,
    door_hinges: true,
    scattered: Scattered::PyramidsAndHuts,
    horses: true,
    wither_skeletons: true,
};
const JAVA_1_6: Rules = Rules { sandstone_wells: true, ..JAVA_1_6_4 };
const JAVA_1_5: Rules = Rules { horses: false, ..JAVA_1_6 };
const JAVA_1_4: Rules = Rules { chest_carts: false, odd_lamps: true, ..JAVA_1_5 };
const JAVA_1_3: Rules = Rules {
    mineshaft_roll: Roll::OneIn(100),
    root_crops: false,
    odd_lamps: false,
    scattered: Scattered::Pyramids,
    wither_skeletons: false,
    ..JAVA_1_4
};
const JAVA_1_2: Rules = Rules { sandstone_villages: false, scattered: Scattered::None, ..JAVA_1_3 };
const JAVA_1_1: Rules = Rules { door_hinges: false, mineshaft_bridges: false, ..JAVA_1_2 };
const JAVA_1_0: Rules = Rules { smithy_chests: false, lowest_ground: 63, ..JAVA_1_1 };
const BETA_1_8: Rules = Rules {
    strongholds_first: true,
    full_game: false,
    stronghold_biomes: BETA_STRONGHOLD_BIOMES,
    stronghold_stairs: 10,
    stronghold_libraries: 1,
    even_exits: true,
    mineshaft_roll: Roll::OneIn(80),
    mineshaft_depth: 11,
    pumpkin_seeds: false,
    ..JAVA_1_0
};
const CONSOLE: Rules =
    Rules { wither_skeletons: false, stronghold_biomes: STRONGHOLD_BIOMES.with(Biome::TAIGA_HILLS), ..JAVA_1_6 };

/// The rules of each release; `None` where it has no structures, or has ones whose pieces differ from these.
const RULES: &[(Game, Option<Rules>)] = &[
    (Game::beta(1, 8, 0), Some(BETA_1_8)),
    (Game::java(1, 0, 0), Some(JAVA_1_0)),
    (Game::java(1, 1, 0), Some(JAVA_1_1)),
    (Game::java(1, 2, 0), Some(JAVA_1_2)),
    (Game::java(1, 3, 0), Some(JAVA_1_3)),
    (Game::java(1, 4, 0), Some(JAVA_1_4)),
    (Game::java(1, 5, 0), Some(JAVA_1_5)),
    (Game::java(1, 6, 0), Some(JAVA_1_6)),
    (Game::java(1, 6, 3), Some(JAVA_1_6_4)),
    (Game::java(1, 7, 0), None),
    (Game::console(12), Some(CONSOLE)),
    (Game::console(31), None),
];

impl Rules {
    pub(crate) fn find(game: Game) -> Option<&'static Self> {
        game.row(RULES)?.as_ref()
    }

    /// The rules of `game`, or those of Java 1.6 if it has none, since a mod's pieces may stand in any game.
    pub(crate) fn of(game: Game) -> &'static Self {
        Self::find(game).unwrap_or(&JAVA_1_6_4)
    }
}
