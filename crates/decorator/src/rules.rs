//! The decoration rules that differ between releases.
//!
//! Real saves show each change on both of its sides, but where a field says "Estimate".

use worldloom_levelsource::Level;
use worldloom_model::{Game, Versions};

/// The blocks that a tree's leaves take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replaces {
    Air,
    AirAndLeaves,
    /// Air, leaves, vines and grass.
    Undergrowth,
    /// All but opaque cubes: vines, grass and water too.
    Loose,
}

/// The pillars of the End.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spikes {
    /// On the ground here and there, with the crystal stored this far above the bedrock under it.
    Scattered { crystal_lift: i32 },
    /// The consoles' ring of eight, with a podium.
    FixedRing,
    /// The consoles' ring of eight, which rise from the bottom of the world. The game adds the podium later.
    DeepFixedRing,
    /// A ring of ten that rise from the bottom of the world, in an order that the seed picks.
    SeededRing,
}

/// The RNG that shapes a fossil.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FossilSeed {
    OfChunk,
    /// PARITY: the game takes the block coordinates of the chunk's corner for those of a chunk.
    OfCorner,
}

/// The decoration rules of one release.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DecorationRules {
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
    /// A big oak draws its height from the window's RNG, and not from its own.
    pub(crate) big_oak_height_from_window: bool,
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
    /// The Nether's first springs may be shut in too, as its hidden lava is.
    pub(crate) hidden_first_springs: bool,
    /// Mushrooms can grow on top of the Nether.
    pub(crate) roof_mushrooms: bool,
    /// The second patch of flowers is of roses. Beta 1.8 places dandelions again.
    pub(crate) roses: bool,
    /// Swamps have lily pads.
    /// Estimate from Beta 1.8 to Java 1.1.
    pub(crate) lily_pads: bool,
    /// Snow and ice follow the biomes.
    pub(crate) snow: bool,
    pub(crate) spikes: Spikes,
    /// New snow and ice update the blocks beside them: water wakes, and whatever has lost its footing drops.
    /// Estimate up to Java 1.0, and in 1.3 and 1.4.
    pub(crate) snow_tells_neighbours: bool,
    /// The overworld has the biomes and the rows of Java 1.7, which reach up to y 255.
    pub(crate) tall_world: bool,
    /// Flowers and grass need light.
    pub(crate) plants_need_light: bool,
    /// Dead bushes grow on dirt and terracotta, and mushrooms on podzol in any light.
    pub(crate) more_soils: bool,
    /// Birches, pines and big oaks grow beside earth and other trunks, and all trees but spruces and swamp oaks through
    /// vines.
    pub(crate) all_trees_crowd: bool,
    /// One small tree in 80 has fallen, and vines cover the trunks of one oak or spruce in 12. Trunks
    /// grow before their leaves.
    pub(crate) fallen_trees: bool,
    /// The crowns of oaks and small jungle trees grow from the top down.
    pub(crate) oaks_grow_downward: bool,
    /// Jungle giants have round crowns, as giant spruces do.
    pub(crate) round_giants: bool,
    /// The trunks of oaks, dark oaks and jungle trees check each block for room, and replace vines.
    pub(crate) trunks_replace_vines: bool,
    /// A tree leaves podzol and coarse dirt under its trunk as they are.
    pub(crate) roots_spare_podzol: bool,
    /// Big oaks work out their limbs in floats, relative to their start.
    pub(crate) float_limbs: bool,
    /// A random offset is the arguments of one function, and not three sums, which matters to a platform's order.
    pub(crate) offsets_are_arguments: bool,
    /// Random directions count from north, and not from south.
    pub(crate) north_first: bool,
    /// The RNG call for a boulder's y comes between those for x and z, and that for a spring's y after them.
    pub(crate) reordered_heights: bool,
    /// Plains pick their tulips in another order, and flower forests have a band of dandelions.
    pub(crate) resorted_flowers: bool,
    /// The data value of a tall plant's upper half.
    pub(crate) upper_half: u8,
    /// A vein has as many balls as its size, and not one more.
    pub(crate) open_ended_veins: bool,
    /// The sizes of veins are one greater than Java 1.7's.
    pub(crate) larger_veins: bool,
    /// A ball of a vein leaves a row at the first block that an earlier ball has reached, and its centre is
    /// rounded down to 256ths of a block.
    pub(crate) veins_leave_rows: bool,
    /// Lakes, dungeons, springs, dirt and gravel are tried below this height.
    pub(crate) ground_height: i32,
    /// The largest vein that the game's own settings allow.
    pub(crate) largest_vein: u8,
    /// Granite, diorite and andesite exist, and there is less dirt and gravel.
    pub(crate) stone_variants: bool,
    /// Ores do not replace polished stone.
    /// Estimate: which release from 1.9 to 1.12 brought this.
    pub(crate) ores_spare_polished: bool,
    /// Ores replace no granite, diorite or andesite.
    pub(crate) ores_spare_variants: bool,
    /// A dungeon leaves the chests of structures and of other dungeons in place.
    pub(crate) dungeons_spare_chests: bool,
    /// Each flowing block has its own set of directions, and takes them in the order north, south, west, east.
    pub(crate) flow_by_sets: bool,
    /// Lava that is fed less than it holds sinks at once, where before it waited on a random number.
    pub(crate) lava_drains: bool,
    /// Water between two sources becomes a source over another source too, and not only over ground.
    pub(crate) sources_over_water: bool,
    /// How many steps lava in the overworld looks ahead for a drop.
    pub(crate) lava_sight: i32,
    /// The Nether draws its counts of fire and glowstone again after each try, and has mushrooms in half of its windows.
    pub(crate) redrawn_nether_counts: bool,
    /// The first huge mushroom of a mushroom island sets the colour of those after it.
    /// Estimate: no save has a mushroom island of Java 1.8.
    pub(crate) mushrooms_remember: bool,
    /// A huge mushroom is brown where a coin comes up true, and not false.
    pub(crate) brown_on_heads: bool,
    /// One huge mushroom in twelve is twice as tall.
    pub(crate) tall_mushrooms: bool,
    /// An M biome has all of its base biome's plants. Before, most had only the trees and the counts.
    pub(crate) whole_mutations: bool,
    /// Forests have big oaks, and all biomes share one big oak's height.
    pub(crate) one_big_oak: bool,
    /// The extra tree of a window is drawn as a float, and plains have oaks.
    pub(crate) plains_trees: bool,
    pub(crate) mesa_gold: bool,
    pub(crate) fossils: Option<FossilSeed>,
    pub(crate) magma: bool,
    /// Ice plains have fewer herds than other biomes.
    pub(crate) sparse_polar_herds: bool,
    /// A temperature of exactly 0.15 is too warm for snow and ice.
    /// Estimate in 1.9 and 1.10.
    pub(crate) strict_frost: bool,
    /// The End has outer islands, with chorus plants.
    pub(crate) outer_islands: bool,
    /// Small islands float in the void between the outer ones.
    pub(crate) islets: bool,
    /// The biome of the void has a platform to spawn on.
    /// Estimate: no save has one.
    pub(crate) void_platform: bool,
    /// Gateways on the outer islands lead back to the middle.
    pub(crate) return_gateways: bool,
    /// A dungeon updates the blocks beside those that it replaces, so the other half of a stronghold's door drops.
    /// Estimate after Beta 1.8.
    pub(crate) dungeon_breaks_doors: bool,
}

const JAVA_1_6: DecorationRules = DecorationRules {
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
    big_oak_height_from_window: false,
    vein_y_offset: -2,
    lakes_spare_bedrock: true,
    lakes_freeze: true,
    reeds_on_sand: true,
    undergrowth: true,
    hidden_first_springs: true,
    roof_mushrooms: false,
    roses: true,
    lily_pads: true,
    snow: true,
    spikes: Spikes::Scattered { crystal_lift: 1 },
    snow_tells_neighbours: false,
    tall_world: false,
    plants_need_light: true,
    more_soils: false,
    all_trees_crowd: false,
    fallen_trees: false,
    oaks_grow_downward: false,
    round_giants: false,
    trunks_replace_vines: false,
    roots_spare_podzol: false,
    float_limbs: false,
    offsets_are_arguments: false,
    north_first: false,
    reordered_heights: false,
    resorted_flowers: false,
    upper_half: 8,
    open_ended_veins: false,
    larger_veins: false,
    veins_leave_rows: false,
    ground_height: 128,
    largest_vein: 40,
    stone_variants: false,
    ores_spare_polished: false,
    ores_spare_variants: false,
    dungeons_spare_chests: false,
    flow_by_sets: false,
    lava_drains: false,
    sources_over_water: false,
    lava_sight: 5,
    redrawn_nether_counts: false,
    mushrooms_remember: false,
    brown_on_heads: false,
    tall_mushrooms: false,
    whole_mutations: false,
    one_big_oak: false,
    plains_trees: false,
    mesa_gold: false,
    fossils: None,
    magma: false,
    sparse_polar_herds: false,
    strict_frost: false,
    outer_islands: false,
    islets: false,
    void_platform: false,
    return_gateways: false,
    dungeon_breaks_doors: false,
};
const JAVA_1_7: DecorationRules = DecorationRules {
    tall_world: true,
    ground_height: 256,
    plants_need_light: false,
    more_soils: true,
    all_trees_crowd: true,
    round_giants: true,
    lava_drains: true,
    sources_over_water: true,
    roof_mushrooms: true,
    ..JAVA_1_6
};
const JAVA_1_8: DecorationRules = DecorationRules {
    oak_leaves: Replaces::Undergrowth,
    spikes: Spikes::Scattered { crystal_lift: 0 },
    trunks_replace_vines: true,
    roots_spare_podzol: true,
    float_limbs: true,
    offsets_are_arguments: true,
    north_first: true,
    reordered_heights: true,
    resorted_flowers: true,
    upper_half: 10,
    open_ended_veins: true,
    larger_veins: true,
    largest_vein: 50,
    stone_variants: true,
    dungeons_spare_chests: true,
    flow_by_sets: true,
    redrawn_nether_counts: true,
    mushrooms_remember: true,
    brown_on_heads: true,
    ..JAVA_1_7
};
const JAVA_1_9: DecorationRules = DecorationRules {
    spikes: Spikes::SeededRing,
    lava_sight: 3,
    mushrooms_remember: false,
    whole_mutations: true,
    one_big_oak: true,
    outer_islands: true,
    islets: true,
    void_platform: true,
    ..JAVA_1_8
};
const JAVA_1_10: DecorationRules = DecorationRules {
    tall_mushrooms: true,
    plains_trees: true,
    mesa_gold: true,
    fossils: Some(FossilSeed::OfCorner),
    magma: true,
    sparse_polar_herds: true,
    ..JAVA_1_9
};
const JAVA_1_11: DecorationRules = DecorationRules {
    fossils: Some(FossilSeed::OfChunk),
    ores_spare_polished: true,
    strict_frost: true,
    return_gateways: true,
    ..JAVA_1_10
};
const JAVA_1_5: DecorationRules = DecorationRules { desert_lakes: true, instant_springs: false, ..JAVA_1_6 };
const JAVA_1_4: DecorationRules = DecorationRules {
    quartz: false,
    hidden_lava: false,
    quiet_waking: true,
    snow_tells_neighbours: true,
    dungeon_breaks_doors: true,
    oak_leaves: Replaces::Air,
    birch_leaves: Replaces::Loose,
    ..JAVA_1_5
};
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
const BETA_1_7: DecorationRules =
    DecorationRules { roses: true, vein_y_offset: 2, reeds_on_sand: false, big_oaks_remember: false, ..BETA_1_8 };
const CONSOLE: DecorationRules = DecorationRules {
    spikes: Spikes::FixedRing,
    roof_mushrooms: true,
    desert_lakes: true,
    hidden_lava: false,
    ..JAVA_1_6
};

/// The rules of a late console that has the features of this Java release.
const fn late_console(java: DecorationRules) -> DecorationRules {
    DecorationRules {
        spikes: Spikes::FixedRing,
        open_ended_veins: false,
        veins_leave_rows: true,
        ores_spare_polished: false,
        ground_height: 128,
        oaks_grow_downward: true,
        big_oaks_remember: false,
        big_oak_height_from_window: true,
        roof_mushrooms: false,
        hidden_first_springs: false,
        outer_islands: false,
        islets: false,
        return_gateways: false,
        void_platform: false,
        ..java
    }
}

/// Saves show these two. Estimate: the title update that brought each change between them.
const TU31: DecorationRules = DecorationRules { ores_spare_variants: true, ..late_console(JAVA_1_8) };
const TU54: DecorationRules = DecorationRules {
    spikes: Spikes::DeepFixedRing,
    outer_islands: true,
    fallen_trees: true,
    ..late_console(JAVA_1_11)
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
        (Game::java(1, 5, 0), JAVA_1_5),
        (Game::java(1, 6, 0), JAVA_1_6),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), JAVA_1_9),
        (Game::java(1, 10, 0), JAVA_1_10),
        (Game::java(1, 11, 0), JAVA_1_11),
        (Game::console(12), CONSOLE),
        (Game::console(31), TU31),
        (Game::console(43), DecorationRules { ores_spare_variants: true, ..late_console(JAVA_1_10) }),
        (Game::console(46), DecorationRules { fallen_trees: false, ..TU54 }),
        (Game::console(54), TU54),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(68)],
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

    /// The facing that the game means by `number`, from 0 to 3, as a data value: south, west, north, east.
    pub(crate) fn facing(&self, number: i32) -> u8 {
        (number as u8 + if self.north_first { 2 } else { 0 }) % 4
    }
}
