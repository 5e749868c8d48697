//! The structure rules that differ between releases.

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Game, Versions};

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
pub(crate) struct StructureRules {
    /// A world has one stronghold and at least one fortress, and a small world has twice as many villages along a side.
    pub(crate) fits_finite_world: bool,
    /// Strongholds are built first, not after mineshafts and villages.
    pub(crate) strongholds_first: bool,
    /// Strongholds have portal rooms and chest corridors, villages have villagers, and the Nether has fortresses.
    pub(crate) since_java_1_0: bool,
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

const JAVA_1_6_4: StructureRules = StructureRules {
    fits_finite_world: false,
    strongholds_first: false,
    since_java_1_0: true,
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
const JAVA_1_6: StructureRules = StructureRules { sandstone_wells: true, ..JAVA_1_6_4 };
const JAVA_1_5: StructureRules = StructureRules { horses: false, ..JAVA_1_6 };
const JAVA_1_4: StructureRules = StructureRules { chest_carts: false, odd_lamps: true, ..JAVA_1_5 };
const JAVA_1_3: StructureRules = StructureRules {
    mineshaft_roll: Roll::OneIn(100),
    root_crops: false,
    odd_lamps: false,
    scattered: Scattered::Pyramids,
    wither_skeletons: false,
    ..JAVA_1_4
};
const JAVA_1_2: StructureRules = StructureRules { sandstone_villages: false, scattered: Scattered::None, ..JAVA_1_3 };
const JAVA_1_1: StructureRules = StructureRules { door_hinges: false, mineshaft_bridges: false, ..JAVA_1_2 };
const JAVA_1_0: StructureRules = StructureRules { smithy_chests: false, lowest_ground: 63, ..JAVA_1_1 };
const BETA_1_8: StructureRules = StructureRules {
    strongholds_first: true,
    since_java_1_0: false,
    stronghold_biomes: BETA_STRONGHOLD_BIOMES,
    stronghold_stairs: 10,
    stronghold_libraries: 1,
    even_exits: true,
    mineshaft_roll: Roll::OneIn(80),
    mineshaft_depth: 11,
    pumpkin_seeds: false,
    ..JAVA_1_0
};
const CONSOLE: StructureRules = StructureRules {
    fits_finite_world: true,
    wither_skeletons: false,
    stronghold_biomes: STRONGHOLD_BIOMES.with(Biome::TAIGA_HILLS),
    ..JAVA_1_6
};

/// The rules of each release whose structures we build.
const RULES: Versions<StructureRules> = Versions::new(
    &[
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), JAVA_1_0),
        (Game::java(1, 1, 0), JAVA_1_1),
        (Game::java(1, 2, 0), JAVA_1_2),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 4, 0), JAVA_1_4),
        (Game::java(1, 5, 0), JAVA_1_5),
        (Game::java(1, 6, 0), JAVA_1_6),
        (Game::java(1, 6, 3), JAVA_1_6_4),
        (Game::console(12), CONSOLE),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 6, 4), Game::console(30)],
);

impl StructureRules {
    /// The rules of a release, if we build its structures.
    pub(crate) fn find(game: Game) -> Option<&'static Self> {
        RULES.get(game)
    }

    /// The rules by which pieces are laid out and built. Two kinds of piece stand in games that the table does not
    /// cover, and both are Java 1.6's: a mod's, and the villages whose size decides their place up to Java 1.13.
    pub(crate) fn for_pieces(game: Game) -> &'static Self {
        Self::find(game).unwrap_or(&JAVA_1_6_4)
    }
}
