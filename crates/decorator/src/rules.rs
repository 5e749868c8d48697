//! The decoration rules that differ between releases.
//!
//! Real saves show each change on both of its sides, but where a field says "Estimate".

use worldloom_levelsource::Level;
use worldloom_model::{Game, Versions};

/// How a dungeon's chests are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DungeonLoot {
    /// Eleven kinds of pick, some of which may come to nothing.
    Picks,
    /// The eleven kinds of `Picks`, and an enchanted book as a twelfth.
    PicksAndBook,
    /// A weighted table, as structures have.
    Table,
}

/// The blocks that a tree's leaves take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replaces {
    Air,
    AirAndLeaves,
    /// All but opaque cubes: vines, grass and water too.
    Loose,
}

/// The decoration rules of one release.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DecorationRules {
    /// Estimate: which release from 1.4.4 to 1.4.6 brought the book.
    pub(crate) dungeon_loot: DungeonLoot,
    /// Chests of structures hold enchanted books.
    /// Estimate: which release from 1.4.2 to 1.4.6 brought them.
    pub(crate) books: bool,
    /// Chests turn away from walls when placed.
    pub(crate) chests_turn: bool,
    pub(crate) desert_lakes: bool,
    /// Estimate: no save has a well.
    pub(crate) desert_wells: bool,
    pub(crate) emeralds: bool,
    pub(crate) silverfish: bool,
    pub(crate) quartz: bool,
    pub(crate) hidden_lava: bool,
    pub(crate) cocoa: bool,
    /// Oaks grow beside earth and other trunks.
    pub(crate) oaks_crowd: bool,
    /// The branches of big oaks lie on their sides.
    pub(crate) sideways_logs: bool,
    /// The blocks that the leaves of oaks and small jungle trees replace.
    /// Estimate in 1.4.2 to 1.4.5.
    pub(crate) oak_leaves: Replaces,
    /// The blocks that the leaves of birches and jungle giants replace.
    pub(crate) birch_leaves: Replaces,
    /// The blocks that the leaves of big oaks replace. At first big oaks set only a block's id, so other leaves kept
    /// their kind.
    /// Estimate in Beta 1.8 and Java 1.0.
    pub(crate) big_oak_leaves: Replaces,
    /// A huge mushroom needs no room beside the foot of its stem, and leaves the ground as it is.
    /// Estimate: no spawn area has a huge mushroom.
    pub(crate) slim_mushrooms: bool,
    /// A spring runs its whole course at once, where otherwise it takes one step and leaves the rest to the game's ticks.
    pub(crate) instant_springs: bool,
    /// While still liquid is turned back into flowing liquid, the block changes that follow do not update their
    /// neighbours.
    pub(crate) quiet_waking: bool,
    /// Lava that runs onto water makes stone.
    pub(crate) lava_makes_stone: bool,
    /// A big oak keeps its height for the next one.
    /// Estimate in Beta 1.8 and Java 1.0.
    pub(crate) big_oaks_remember: bool,
    /// The offset that is added to the y of a vein's ends.
    pub(crate) vein_y_offset: i32,
    /// A lake gives up at the bottom of the world, where it would cut into the bedrock.
    pub(crate) lakes_spare_bedrock: bool,
    /// A lake may be covered with ice.
    /// Estimate from Beta 1.8 to Java 1.1.
    pub(crate) lakes_freeze: bool,
    /// Estimate in Beta 1.8.
    pub(crate) reeds_on_sand: bool,
    /// Tall grass and dead bushes exist.
    /// Estimate in Beta 1.5.
    pub(crate) undergrowth: bool,
    /// Mushrooms can grow on top of the Nether.
    pub(crate) roof_mushrooms: bool,
    /// The second patch of flowers is of roses. Beta 1.8 places dandelions again.
    pub(crate) roses: bool,
    /// Swamps have lily pads.
    /// Estimate from Beta 1.8 to Java 1.1.
    pub(crate) lily_pads: bool,
    /// Snow and ice follow the biomes.
    pub(crate) snow: bool,
    /// The End has a fixed ring of spikes and a podium, in place of spikes at random.
    pub(crate) fixed_spikes: bool,
    /// New snow and ice update the blocks beside them: water wakes, and whatever has lost its footing drops.
    /// Estimate up to Java 1.0, and in 1.3 and 1.4.
    pub(crate) snow_tells_neighbours: bool,
}

const JAVA_1_6: DecorationRules = DecorationRules {
    dungeon_loot: DungeonLoot::Table,
    books: true,
    chests_turn: true,
    desert_lakes: false,
    desert_wells: true,
    emeralds: true,
    silverfish: true,
    quartz: true,
    hidden_lava: true,
    cocoa: true,
    oaks_crowd: true,
    sideways_logs: true,
    oak_leaves: Replaces::AirAndLeaves,
    birch_leaves: Replaces::AirAndLeaves,
    big_oak_leaves: Replaces::AirAndLeaves,
    slim_mushrooms: true,
    instant_springs: true,
    quiet_waking: false,
    lava_makes_stone: true,
    big_oaks_remember: true,
    vein_y_offset: -2,
    lakes_spare_bedrock: true,
    lakes_freeze: true,
    reeds_on_sand: true,
    undergrowth: true,
    roof_mushrooms: false,
    roses: true,
    lily_pads: true,
    snow: true,
    fixed_spikes: false,
    snow_tells_neighbours: false,
};
const JAVA_1_5: DecorationRules =
    DecorationRules { dungeon_loot: DungeonLoot::PicksAndBook, desert_lakes: true, instant_springs: false, ..JAVA_1_6 };
const JAVA_1_4_6: DecorationRules = DecorationRules {
    quartz: false,
    hidden_lava: false,
    quiet_waking: true,
    snow_tells_neighbours: true,
    oak_leaves: Replaces::Air,
    birch_leaves: Replaces::Loose,
    ..JAVA_1_5
};
const JAVA_1_4: DecorationRules = DecorationRules { dungeon_loot: DungeonLoot::Picks, books: false, ..JAVA_1_4_6 };
const JAVA_1_3: DecorationRules = DecorationRules {
    instant_springs: true,
    silverfish: false,
    roof_mushrooms: true,
    oak_leaves: Replaces::Loose,
    ..JAVA_1_4
};
const JAVA_1_2: DecorationRules =
    DecorationRules { emeralds: false, sideways_logs: false, cocoa: false, slim_mushrooms: false, ..JAVA_1_3 };
const JAVA_1_0: DecorationRules =
    DecorationRules { lakes_spare_bedrock: false, desert_wells: false, oaks_crowd: false, ..JAVA_1_2 };
const BETA_1_8: DecorationRules = DecorationRules {
    big_oak_leaves: Replaces::Air,
    roses: false,
    lily_pads: false,
    snow: false,
    lava_makes_stone: false,
    lakes_freeze: false,
    ..JAVA_1_0
};
const BETA_1_7: DecorationRules = DecorationRules {
    roses: true,
    chests_turn: false,
    vein_y_offset: 2,
    reeds_on_sand: false,
    big_oaks_remember: false,
    ..BETA_1_8
};
const CONSOLE: DecorationRules = DecorationRules {
    fixed_spikes: true,
    roof_mushrooms: true,
    dungeon_loot: DungeonLoot::PicksAndBook,
    desert_lakes: true,
    hidden_lava: false,
    ..JAVA_1_6
};

const RELEASES: Versions<DecorationRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), DecorationRules { undergrowth: false, ..BETA_1_7 }),
        (Game::beta(1, 6, 0), BETA_1_7),
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), JAVA_1_0),
        (Game::java(1, 2, 0), JAVA_1_2),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 4, 0), JAVA_1_4),
        (Game::java(1, 4, 6), JAVA_1_4_6),
        (Game::java(1, 5, 0), JAVA_1_5),
        (Game::java(1, 6, 0), JAVA_1_6),
        (Game::console(12), CONSOLE),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(30)],
);

impl DecorationRules {
    /// The rules of a release whose blocks we make.
    pub(crate) fn of(game: Game) -> &'static Self {
        RELEASES.of(game)
    }

    /// The rules of the world that a window belongs to.
    #[inline]
    pub(crate) fn at(level: &Level) -> &'static Self {
        level.rules(&RELEASES)
    }
}
