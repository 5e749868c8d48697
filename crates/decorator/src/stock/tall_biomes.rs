//! What sets each biome's decoration apart, from Java 1.7.

use worldloom_model::Biome;

use super::TREELESS;

/// The trees that a biome picks from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trees {
    Common,
    Plains,
    Forest,
    Birch,
    TallBirch,
    DarkForest,
    Hills,
    Taiga,
    GiantPines,
    GiantSpruces,
    Spruce,
    Swamp,
    Jungle,
    JungleEdge,
    Savanna,
    SmallOak,
}

/// The small flowers that a biome picks from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flowers {
    Common,
    Plains,
    FlowerForest,
    Swamp,
}

/// How much of a biome's grass is fern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ferns {
    None,
    Some,
    Most,
}

/// A group of rows that only some biomes have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extra {
    MeadowGrass,
    Sunflowers,
    SavannaGrass,
    Canopy,
    TallFlowers,
    ManyTallFlowers,
    Boulders,
    LargeFerns,
    IceSpikes,
    MesaGold,
    HillOres,
    Wells,
    Fossils,
    MelonsAndVines,
}

/// One biome's decoration: how often it tries each plant, and which kinds it has.
#[derive(Clone, Copy)]
pub(super) struct Flora {
    pub(super) discs: bool,
    pub(super) trees: i32,
    pub(super) tree_kinds: Trees,
    pub(super) huge_mushrooms: i32,
    pub(super) flowers: i32,
    pub(super) flower_kinds: Flowers,
    pub(super) grass: i32,
    pub(super) ferns: Ferns,
    pub(super) dead_bushes: i32,
    pub(super) lily_pads: i32,
    pub(super) mushrooms: i32,
    pub(super) reeds: i32,
    pub(super) cacti: i32,
    pub(super) extras: &'static [Extra],
}

pub(super) const ORDINARY: Flora = Flora {
    discs: true,
    trees: 0,
    tree_kinds: Trees::Common,
    huge_mushrooms: 0,
    flowers: 2,
    flower_kinds: Flowers::Common,
    grass: 1,
    ferns: Ferns::None,
    dead_bushes: 0,
    lily_pads: 0,
    mushrooms: 0,
    reeds: 0,
    cacti: 0,
    extras: &[],
};

const BARE: Flora = Flora { trees: TREELESS, ..ORDINARY };
const PLAINS: Flora = Flora {
    tree_kinds: Trees::Plains,
    flowers: 4,
    flower_kinds: Flowers::Plains,
    grass: 10,
    extras: &[Extra::MeadowGrass],
    ..BARE
};
const DESERT: Flora = Flora { dead_bushes: 2, reeds: 50, cacti: 10, extras: &[Extra::Wells, Extra::Fossils], ..BARE };
const HILLS: Flora = Flora { tree_kinds: Trees::Hills, extras: &[Extra::HillOres], ..ORDINARY };
const FOREST: Flora =
    Flora { trees: 10, tree_kinds: Trees::Forest, grass: 2, extras: &[Extra::TallFlowers], ..ORDINARY };
const FLOWER_FOREST: Flora = Flora {
    trees: 6,
    flowers: 100,
    flower_kinds: Flowers::FlowerForest,
    grass: 1,
    extras: &[Extra::ManyTallFlowers],
    ..FOREST
};
const DARK_FOREST: Flora =
    Flora { trees: TREELESS, tree_kinds: Trees::DarkForest, extras: &[Extra::Canopy, Extra::TallFlowers], ..FOREST };
const TAIGA: Flora = Flora {
    trees: 10,
    tree_kinds: Trees::Taiga,
    ferns: Ferns::Most,
    mushrooms: 1,
    extras: &[Extra::LargeFerns],
    ..ORDINARY
};
const GIANT_TAIGA: Flora = Flora {
    tree_kinds: Trees::GiantPines,
    grass: 7,
    dead_bushes: 1,
    mushrooms: 3,
    extras: &[Extra::Boulders, Extra::LargeFerns],
    ..TAIGA
};
const SWAMP: Flora = Flora {
    discs: false,
    trees: 2,
    tree_kinds: Trees::Swamp,
    flowers: 1,
    flower_kinds: Flowers::Swamp,
    grass: 5,
    dead_bushes: 1,
    lily_pads: 4,
    mushrooms: 8,
    reeds: 10,
    extras: &[Extra::Fossils],
    ..ORDINARY
};
const ICE_PLAINS: Flora = Flora { tree_kinds: Trees::Spruce, ..ORDINARY };
const MUSHROOM_ISLAND: Flora = Flora { huge_mushrooms: 1, flowers: 0, grass: 0, mushrooms: 1, ..BARE };
const JUNGLE: Flora = Flora {
    trees: 50,
    tree_kinds: Trees::Jungle,
    flowers: 4,
    grass: 25,
    ferns: Ferns::Some,
    extras: &[Extra::MelonsAndVines],
    ..ORDINARY
};
const SAVANNA: Flora =
    Flora { trees: 1, tree_kinds: Trees::Savanna, flowers: 4, grass: 20, extras: &[Extra::SavannaGrass], ..ORDINARY };
const MESA: Flora = Flora {
    tree_kinds: Trees::SmallOak,
    flowers: 0,
    dead_bushes: 20,
    reeds: 3,
    cacti: 5,
    extras: &[Extra::MesaGold],
    ..BARE
};

/// The biomes that differ from [`ORDINARY`].
pub(super) const FLORAS: &[(&[Biome], Flora)] = &[
    (&[Biome::PLAINS], PLAINS),
    (&[Biome::SUNFLOWER_PLAINS], Flora { extras: &[Extra::MeadowGrass, Extra::Sunflowers], ..PLAINS }),
    (&[Biome::DESERT, Biome::DESERT_HILLS, Biome::DESERT_LAKES], DESERT),
    (&[Biome::WINDSWEPT_HILLS, Biome::WINDSWEPT_GRAVELLY_HILLS, Biome::MODIFIED_GRAVELLY_MOUNTAINS], HILLS),
    (&[Biome::MOUNTAIN_EDGE, Biome::WINDSWEPT_FOREST], Flora { trees: 3, ..HILLS }),
    (&[Biome::FOREST, Biome::WOODED_HILLS], FOREST),
    (&[Biome::FLOWER_FOREST], FLOWER_FOREST),
    (&[Biome::BIRCH_FOREST, Biome::BIRCH_FOREST_HILLS], Flora { tree_kinds: Trees::Birch, ..FOREST }),
    (&[Biome::OLD_GROWTH_BIRCH_FOREST, Biome::TALL_BIRCH_HILLS], Flora { tree_kinds: Trees::TallBirch, ..FOREST }),
    (&[Biome::DARK_FOREST, Biome::DARK_FOREST_HILLS], DARK_FOREST),
    (&[Biome::TAIGA, Biome::TAIGA_HILLS, Biome::TAIGA_MOUNTAINS], TAIGA),
    (&[Biome::SNOWY_TAIGA, Biome::SNOWY_TAIGA_HILLS, Biome::SNOWY_TAIGA_MOUNTAINS], TAIGA),
    (&[Biome::OLD_GROWTH_PINE_TAIGA, Biome::GIANT_TREE_TAIGA_HILLS], GIANT_TAIGA),
    (
        &[Biome::OLD_GROWTH_SPRUCE_TAIGA, Biome::GIANT_SPRUCE_TAIGA_HILLS],
        Flora { tree_kinds: Trees::GiantSpruces, ..GIANT_TAIGA },
    ),
    (&[Biome::SWAMP, Biome::SWAMP_HILLS], SWAMP),
    (&[Biome::SNOWY_PLAINS, Biome::SNOWY_MOUNTAINS], ICE_PLAINS),
    (&[Biome::ICE_SPIKES], Flora { extras: &[Extra::IceSpikes], ..ICE_PLAINS }),
    (&[Biome::MUSHROOM_FIELDS, Biome::MUSHROOM_FIELD_SHORE], MUSHROOM_ISLAND),
    (&[Biome::BEACH, Biome::SNOWY_BEACH, Biome::STONY_SHORE], BARE),
    (&[Biome::JUNGLE, Biome::JUNGLE_HILLS, Biome::MODIFIED_JUNGLE], JUNGLE),
    (&[Biome::SPARSE_JUNGLE, Biome::MODIFIED_JUNGLE_EDGE], Flora { trees: 2, tree_kinds: Trees::JungleEdge, ..JUNGLE }),
    (&[Biome::SAVANNA, Biome::SAVANNA_PLATEAU], SAVANNA),
    (
        &[Biome::WINDSWEPT_SAVANNA, Biome::SHATTERED_SAVANNA_PLATEAU],
        Flora { trees: 2, flowers: 2, grass: 5, extras: &[], ..SAVANNA },
    ),
    (&[Biome::BADLANDS, Biome::BADLANDS_PLATEAU, Biome::ERODED_BADLANDS, Biome::MODIFIED_BADLANDS_PLATEAU], MESA),
    (&[Biome::WOODED_BADLANDS, Biome::MODIFIED_WOODED_BADLANDS_PLATEAU], Flora { trees: 5, ..MESA }),
];

/// The M biomes that, up to Java 1.8, have only the counts and the trees of their base biomes.
pub(super) const PLAIN_MUTATIONS: &[Biome] = &[
    Biome::DESERT_LAKES,
    Biome::TAIGA_MOUNTAINS,
    Biome::SWAMP_HILLS,
    Biome::MODIFIED_JUNGLE,
    Biome::MODIFIED_JUNGLE_EDGE,
    Biome::OLD_GROWTH_BIRCH_FOREST,
    Biome::TALL_BIRCH_HILLS,
    Biome::SNOWY_TAIGA_MOUNTAINS,
];
