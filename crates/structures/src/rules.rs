//! The structure rules that differ between releases.

use worldloom_gamedata::draws;
use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Game, Versions};
use worldloom_noise::JavaRandom;

use crate::start_rule::Roll;

/// Which temples and huts a release has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scattered {
    None,
    /// The two pyramids, where the 1:4 map has desert, desert hills or jungle.
    Pyramids,
    /// The pyramids, also in jungle hills, and swamp huts, all by the biome of the block.
    PyramidsAndHuts,
    /// The pyramids, the huts and igloos.
    WithIgloos,
}

/// Where a block that faces some way gets its facing from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facings {
    /// Torches, furnaces and dispensers look for a wall.
    Found,
    /// The piece gives each a facing, and a torch that finds no wall behind it falls off.
    Given,
    /// As `Given`, and the piece mirrors and turns every block as a template does, doors too.
    Mirrored,
}

/// The table in which the game keeps a kind's starts, whose order is that of building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StartTable {
    /// The `HashMap` of Java 6 and 7, which the players of these releases ran.
    Java7,
    /// The `HashMap` of Java 8.
    Java8,
    /// The open hash table of the fastutil library.
    Open,
}

/// The source of the turn of an End city.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CityRotation {
    /// The RNG that lays the city out.
    OfStart,
    /// An RNG that the chunk alone seeds.
    OfChunk,
}

/// How the cells of a mansion or a monument are shuffled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shuffle {
    /// As Java's library does.
    Fair,
    /// PARITY: no item may swap with itself, so every one moves.
    Cyclic,
}

impl Shuffle {
    pub(crate) fn apply<T>(self, random: &mut JavaRandom, items: &mut [T]) {
        match self {
            Self::Fair => draws::shuffle(random, items),
            Self::Cyclic => (1..items.len()).rev().for_each(|at| items.swap(at, random.next_int(at as i32) as usize)),
        }
    }
}

/// The structure rules of one release.
#[derive(Clone, Copy, Debug)]
pub struct StructureRules {
    /// A world has one stronghold, at least one fortress and a ship in its End city, and
    /// a small world has twice as many villages along a side.
    pub(crate) fits_finite_world: bool,
    /// The spacing of temples in the two smallest console worlds.
    pub(crate) small_temple_spacing: u16,
    /// How many blocks along a finite world's edge no piece may take. Estimate on the west and the north.
    pub(crate) edge_margin: i32,
    /// How many more a village's house may not take. Estimate: the saves fit 2 and 4, but not 0.
    pub(crate) house_edge_margin: i32,
    /// Mineshafts also start beyond a finite world's edge, and reach into it.
    pub(crate) mineshafts_beyond_edge: bool,
    /// On the Xboxes a mineshaft's room draws its length first and its width last.
    pub(crate) rooms_by_platform: bool,
    /// How far from its stair a stronghold may begin another piece, in blocks.
    pub(crate) stronghold_reach: i32,
    /// A stronghold's straight corridor or hall draws its door after its other details.
    pub(crate) doors_last: bool,
    /// Fortresses favour the rooms of blazes and of nether wart, since a small Nether may have only one.
    pub(crate) stocked_fortresses: bool,
    /// How far east and south of its corner lie the 16×16 columns in which a window builds structures. With 0 they are
    /// its first chunk, so that no strip along a finite world's edge is left out.
    pub(crate) window_inset: i32,
    /// An igloo's box is 16 blocks wide, and it always faces the same way.
    pub(crate) console_igloos: bool,
    /// A village's roads, and its houses, are laid only where its biomes lie all about them.
    pub(crate) roads_keep_to_biomes: bool,
    pub(crate) houses_keep_to_biomes: bool,
    /// The boxes of a mansion's upper corridors are as high as their storey.
    pub(crate) tall_corridor_boxes: bool,
    /// A mansion's floors are planned with a copy of its RNG, so its rooms draw the same numbers again.
    pub(crate) floors_copy_random: bool,
    pub(crate) shuffle: Shuffle,
    /// How many of the five small upstairs rooms a mansion picks from. PARITY: Java leaves out the last.
    pub(crate) small_mansion_rooms: i32,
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
    /// Wither skeletons are a mob of their own, and spawn in larger packs.
    pub(crate) wither_packs: bool,
    pub(crate) start_table: StartTable,
    /// Strongholds stand where [`placement`](crate::placement) says, and not by `stronghold_biomes`.
    pub(crate) placed_strongholds: bool,
    pub(crate) village_biomes: BiomeSet,
    /// A flower pot keeps its plant in a block entity.
    pub(crate) pot_entities: bool,
    /// A first piece's random facing counts from north, and not from south.
    pub(crate) north_first: bool,
    pub(crate) facings: Facings,
    /// The entrances of a mineshaft's room sink with it.
    pub(crate) entrances_sink: bool,
    /// Strongholds, mineshafts and villages go by the sea level of a superflat or customized world.
    /// Estimate: which release from 1.8.2 to 1.8.8 brought this.
    pub(crate) follows_sea_level: bool,
    /// A village's roads have cobblestone under their gravel.
    pub(crate) road_beds: bool,
    /// How many professions a villager is given at random where its house names none; 1 for farmers alone.
    pub(crate) professions: i32,
    /// A desert pyramid is inlaid with terracotta in place of wool, and fills its chests from the north on.
    pub(crate) terracotta_pyramids: bool,
    /// The height of a swamp hut's box.
    pub(crate) hut_height: i32,
    /// A hut's witch never despawns.
    /// Estimate: which release from 1.9 to 1.12 brought this.
    pub(crate) lasting_witches: bool,
    pub(crate) fortress_obsidian: bool,
    pub(crate) monuments: bool,
    pub(crate) beetroots: bool,
    pub(crate) end_cities: Option<CityRotation>,
    /// Villages are built of their biome's wood, have paths of grass, and may hold zombies.
    pub(crate) village_styles: bool,
    /// The ring about a well is of cobblestone in every village.
    /// Estimate in Java 1.11.
    pub(crate) cobbled_wells: bool,
    /// Mesas have mineshafts of dark oak at the surface, and all mineshafts keep out of the daylight.
    pub(crate) mesa_mineshafts: bool,
    /// A stronghold's torches are all meant to stand, so those on walls fall off.
    /// Estimate: no save from 1.8 on has a stronghold's blocks.
    pub(crate) upright_stronghold_torches: bool,
    pub(crate) mansions: bool,
    /// A portal whose twelve frames all have eyes is open.
    /// Estimate: which release from 1.9 to 1.12 brought this.
    pub(crate) open_portals: bool,
    /// A superflat world builds its kinds in the order of a hash map of their names.
    pub(crate) hashed_flat_kinds: bool,
    /// A bed keeps its colour in a block entity.
    pub(crate) bed_entities: bool,
    /// A stronghold has right turns. PARITY: in the older releases they come out as left ones.
    pub(crate) right_turns: bool,
    /// The least length of the stub that closes a gap in a stronghold.
    pub(crate) shortest_filler: i32,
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
    small_temple_spacing: 32,
    edge_margin: 0,
    house_edge_margin: 0,
    mineshafts_beyond_edge: false,
    rooms_by_platform: false,
    stronghold_reach: 112,
    doors_last: false,
    stocked_fortresses: false,
    window_inset: 8,
    console_igloos: false,
    roads_keep_to_biomes: true,
    houses_keep_to_biomes: true,
    tall_corridor_boxes: false,
    floors_copy_random: false,
    shuffle: Shuffle::Fair,
    small_mansion_rooms: 4,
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
    wither_packs: false,
    start_table: StartTable::Java7,
    placed_strongholds: false,
    village_biomes: BiomeSet::of(&[Biome::PLAINS, Biome::DESERT]),
    pot_entities: false,
    north_first: false,
    facings: Facings::Found,
    entrances_sink: false,
    follows_sea_level: false,
    road_beds: false,
    professions: 1,
    terracotta_pyramids: false,
    hut_height: 5,
    lasting_witches: false,
    fortress_obsidian: false,
    monuments: false,
    beetroots: false,
    end_cities: None,
    village_styles: false,
    cobbled_wells: false,
    mesa_mineshafts: false,
    upright_stronghold_torches: false,
    mansions: false,
    open_portals: false,
    hashed_flat_kinds: false,
    bed_entities: false,
    right_turns: false,
    shortest_filler: 1,
};
const JAVA_1_7: StructureRules = StructureRules {
    mineshaft_roll: Roll::Below(0.004),
    placed_strongholds: true,
    village_biomes: JAVA_1_6_4.village_biomes.with(Biome::SAVANNA),
    pot_entities: true,
    ..JAVA_1_6_4
};
const JAVA_1_7_10: StructureRules = StructureRules { start_table: StartTable::Java8, ..JAVA_1_7 };
const JAVA_1_8: StructureRules = StructureRules {
    north_first: true,
    facings: Facings::Given,
    entrances_sink: true,
    sandstone_wells: true,
    road_beds: true,
    professions: 5,
    terracotta_pyramids: true,
    hut_height: 7,
    fortress_obsidian: true,
    monuments: true,
    upright_stronghold_torches: true,
    ..JAVA_1_7_10
};
const JAVA_1_8_2: StructureRules = StructureRules { follows_sea_level: true, ..JAVA_1_8 };
const JAVA_1_9: StructureRules = StructureRules {
    facings: Facings::Mirrored,
    scattered: Scattered::WithIgloos,
    beetroots: true,
    end_cities: Some(CityRotation::OfStart),
    ..JAVA_1_8_2
};
const JAVA_1_9_3: StructureRules = StructureRules { start_table: StartTable::Open, ..JAVA_1_9 };
const JAVA_1_10: StructureRules = StructureRules {
    village_biomes: JAVA_1_7.village_biomes.with(Biome::TAIGA),
    village_styles: true,
    roads_keep_to_biomes: false,
    houses_keep_to_biomes: false,
    cobbled_wells: true,
    mesa_mineshafts: true,
    upright_stronghold_torches: false,
    lasting_witches: true,
    ..JAVA_1_9_3
};
const JAVA_1_11: StructureRules = StructureRules {
    wither_packs: true,
    cobbled_wells: false,
    professions: 6,
    end_cities: Some(CityRotation::OfChunk),
    mansions: true,
    open_portals: true,
    hashed_flat_kinds: true,
    ..JAVA_1_10
};
pub(crate) const JAVA_1_12: StructureRules = StructureRules { bed_entities: true, ..JAVA_1_11 };
/// Only the [shared](crate::shared) layouts and floor plans go by these two.
pub(crate) const JAVA_1_14: StructureRules = StructureRules { right_turns: true, ..JAVA_1_12 };
pub(crate) const JAVA_1_18: StructureRules = StructureRules { shortest_filler: 2, ..JAVA_1_14 };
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

/// A late console's rules, from those of the Java release of its day.
const fn late_console(java: StructureRules) -> StructureRules {
    StructureRules {
        fits_finite_world: true,
        small_temple_spacing: 16,
        edge_margin: 1,
        house_edge_margin: 2,
        mineshafts_beyond_edge: true,
        rooms_by_platform: true,
        stronghold_reach: 48,
        doors_last: true,
        stocked_fortresses: true,
        window_inset: 0,
        console_igloos: true,
        houses_keep_to_biomes: true,
        tall_corridor_boxes: true,
        floors_copy_random: true,
        shuffle: Shuffle::Cyclic,
        small_mansion_rooms: 5,
        ..java
    }
}

const CONSOLE_TU54: StructureRules = StructureRules {
    village_biomes: JAVA_1_10.village_biomes.with(Biome::SNOWY_PLAINS).with(Biome::SNOWY_TAIGA),
    end_cities: Some(CityRotation::OfStart),
    ..late_console(JAVA_1_11)
};
/// Estimate: no save has structures of the title updates before 54.
const CONSOLE_TU46: StructureRules = StructureRules { mansions: false, ..CONSOLE_TU54 };
const CONSOLE_TU43: StructureRules = StructureRules { end_cities: None, ..CONSOLE_TU46 };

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
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 7, 10), JAVA_1_7_10),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 8, 2), JAVA_1_8_2),
        (Game::java(1, 9, 0), JAVA_1_9),
        (Game::java(1, 9, 3), JAVA_1_9_3),
        (Game::java(1, 10, 0), JAVA_1_10),
        (Game::java(1, 11, 0), JAVA_1_11),
        (Game::java(1, 12, 0), JAVA_1_12),
        (Game::console(12), CONSOLE),
        (Game::console(31), late_console(JAVA_1_8)),
        (Game::console(43), CONSOLE_TU43),
        (Game::console(46), CONSOLE_TU46),
        (Game::console(54), CONSOLE_TU54),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(68)],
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
