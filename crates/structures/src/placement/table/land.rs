//! Placement rules of the structures on the overworld's land.

use super::super::jigsaw::{Homes, Jigsaw, JigsawStyle, StartHeight};
use super::*;
use BiomeProbe::{Block, Middle};
use worldloom_model::{Biome as B, Height};

const fn on_the_ground(styles: &'static [JigsawStyle]) -> Jigsaw {
    Jigsaw { level: StartHeight::At(SKY), anchor: [0, 0], styles }
}

const fn style(biomes: &[Biome], templates: &'static [(i32, i32, i32)]) -> JigsawStyle {
    JigsawStyle { biomes: Homes::Only(BiomeSet::of(biomes)), templates }
}

const VILLAGES: Regions = grid(32, 8, 10_387_312);
const SPARSER_VILLAGES: Regions = grid(34, 8, 10_387_312);

const OPEN_LAND: &[Biome] = &[B::PLAINS, B::DESERT];
const OPEN_LAND_1_7: &[Biome] = &[B::PLAINS, B::DESERT, B::SAVANNA];
const OPEN_LAND_1_10: &[Biome] = &[B::PLAINS, B::DESERT, B::SAVANNA, B::TAIGA];
const OPEN_LAND_1_14: &[Biome] = &[B::PLAINS, B::DESERT, B::SAVANNA, B::TAIGA, B::SNOWY_PLAINS];
const OPEN_CONSOLE_LAND: &[Biome] = &[B::PLAINS, B::DESERT, B::SAVANNA, B::TAIGA, B::SNOWY_PLAINS, B::SNOWY_TAIGA];

/// The meeting points of each style, and then the same again for abandoned villages.
#[rustfmt::skip]
pub(in crate::placement) const MEETING_POINTS: Jigsaw = on_the_ground(&[
    style(&[B::PLAINS, B::MEADOW],
        &[(50, 9, 9), (50, 10, 10), (50, 8, 15), (50, 11, 11), (1, 9, 9), (1, 10, 10), (1, 8, 15), (1, 11, 11)]),
    style(&[B::DESERT], &[(98, 17, 9), (98, 12, 12), (49, 15, 15), (2, 17, 9), (2, 12, 12), (1, 15, 15)]),
    style(&[B::SAVANNA],
        &[(100, 14, 12), (50, 11, 11), (150, 9, 11), (150, 9, 9), (2, 14, 12), (1, 11, 11), (3, 9, 11), (3, 9, 9)]),
    style(&[B::TAIGA], &[(49, 22, 18), (49, 9, 9), (1, 22, 18), (1, 9, 9)]),
    style(&[B::SNOWY_PLAINS], &[(100, 12, 8), (50, 11, 9), (150, 7, 7), (2, 12, 8), (1, 11, 9), (3, 7, 7)]),
]);

const OLD_VILLAGE: PlacementRule =
    VILLAGES.gated(&[within(Middle, OPEN_LAND), Gate::VillageFits(BiomeSet::of(OPEN_LAND))]).at(4);
const VILLAGE_1_7: PlacementRule =
    VILLAGES.gated(&[within(Middle, OPEN_LAND_1_7), Gate::VillageFits(BiomeSet::of(OPEN_LAND_1_7))]).at(4);
const VILLAGE_1_14: PlacementRule = VILLAGES.gated(&[within(Middle, OPEN_LAND_1_14)]);

pub(super) const VILLAGE: RuleRows = &[
    (BETA_1_8, OLD_VILLAGE),
    (java(0), OLD_VILLAGE),
    (java(7), VILLAGE_1_7),
    (java(10), VILLAGES.gated(&[within(Middle, OPEN_LAND_1_10)]).at(4)),
    (java(14), VILLAGE_1_14),
    (java(15), VILLAGES.gated(&[within(Block(9), OPEN_LAND_1_14)])),
    (java(16), VILLAGE_1_14),
    (java(18), SPARSER_VILLAGES.gated(&[Gate::Jigsaw(&MEETING_POINTS)]).estimate()),
    (OLD_CONSOLE, OLD_VILLAGE.halving_spacing()),
    (LATE_CONSOLE, VILLAGE_1_7.halving_spacing().estimate()),
    (SAVED_CONSOLE, VILLAGES.gated(&[within(Middle, OPEN_CONSOLE_LAND)]).at(4).halving_spacing()),
    (
        console::VILLAGE_AND_PILLAGE,
        console::NEW_VILLAGES.gated(&[within(Middle, OPEN_CONSOLE_LAND)]).halving_spacing().estimate(),
    ),
];

/// The grid that all four small structures share up to Java 1.12 and on consoles.
const TEMPLES: Regions = grid(32, 8, 14_357_617);

const DESERTS: &[Biome] = &[B::DESERT, B::DESERT_HILLS];
const JUNGLES: &[Biome] = &[B::JUNGLE, B::JUNGLE_HILLS, B::BAMBOO_JUNGLE, B::BAMBOO_JUNGLE_HILLS];
const SWAMPS: &[Biome] = &[B::SWAMP];
pub(in crate::placement) const SNOWFIELDS: &[Biome] = &[B::SNOWY_PLAINS, B::SNOWY_TAIGA, B::SNOWY_SLOPES];

/// The rows of a temple from Java 1.13 on and on late consoles, after the earlier ones given.
macro_rules! temple {
    ($biomes:ident, salt $salt:literal, from $console:expr $(, $earlier:expr)*) => {&[
        $($earlier,)*
        (java(13), grid(32, 8, $salt).gated(&[within(Block(9), $biomes)])),
        (java(16), grid(32, 8, $salt).gated(&[within(Middle, $biomes)])),
        (java(18), grid(32, 8, $salt).gated(&[within(ABOVE_MIDDLE, $biomes)]).estimate()),
        ($console, TEMPLES.gated(&[within(Block(8), $biomes)]).halving_spacing().estimate()),
        (SAVED_CONSOLE, TEMPLES.gated(&[within(Block(8), $biomes)]).halving_spacing()),
    ]};
}

/// In Java 1.3 the 1:4 cell's biome decides whether there is a pyramid, and the block's biome decides which.
const PYRAMID_1_3: Gate = within(Middle, &[B::DESERT, B::DESERT_HILLS, B::JUNGLE]);
const OLD_DESERT_PYRAMID: PlacementRule = TEMPLES.gated(&[within(Block(8), DESERTS)]);
const OLD_JUNGLE_PYRAMID: PlacementRule = TEMPLES.gated(&[within(Block(8), JUNGLES)]);
const OLD_IGLOO: PlacementRule = TEMPLES.gated(&[within(Block(8), SNOWFIELDS)]);
const OLD_HUT: PlacementRule = TEMPLES.gated(&[within(Block(8), SWAMPS)]);

pub(super) const DESERT_PYRAMID: RuleRows = temple!(
    DESERTS, salt 14_357_617, from LATE_CONSOLE,
    (java(3), TEMPLES.gated(&[PYRAMID_1_3, Gate::Outside(Block(8), BiomeSet::of(&[B::JUNGLE]))])),
    (java(4), OLD_DESERT_PYRAMID),
    (OLD_CONSOLE, OLD_DESERT_PYRAMID.estimate())
);
pub(super) const JUNGLE_PYRAMID: RuleRows = temple!(
    JUNGLES, salt 14_357_619, from LATE_CONSOLE,
    (java(3), TEMPLES.gated(&[PYRAMID_1_3, within(Block(8), &[B::JUNGLE])])),
    (java(4), OLD_JUNGLE_PYRAMID),
    (OLD_CONSOLE, OLD_JUNGLE_PYRAMID.estimate())
);
pub(super) const SWAMP_HUT: RuleRows =
    temple!(SWAMPS, salt 14_357_620, from LATE_CONSOLE, (java(4), OLD_HUT), (OLD_CONSOLE, OLD_HUT.estimate()));
pub(super) const IGLOO: RuleRows = temple!(SNOWFIELDS, salt 14_357_618, from Game::console(43), (java(9), OLD_IGLOO));

const fn outposts(villages: Option<Grid>) -> Regions {
    grid(32, 8, 165_745_296).filtered(Filter::Outpost { villages })
}

#[rustfmt::skip]
const OUTPOST_LAND: &[Biome] = &[
    B::PLAINS, B::DESERT, B::SAVANNA, B::TAIGA, B::SNOWY_PLAINS, B::MEADOW, B::GROVE, B::CHERRY_GROVE, B::SNOWY_SLOPES,
    B::FROZEN_PEAKS, B::JAGGED_PEAKS, B::STONY_PEAKS,
];
pub(in crate::placement) const BASE_PLATE: Jigsaw = on_the_ground(&[style(OUTPOST_LAND, &[(1, 16, 16)])]);

pub(super) const OUTPOST: RuleRows = &[
    (java(14), outposts(None).gated(&[within(Block(9), OPEN_LAND_1_14), Gate::NoVillageNear])),
    (java(16), outposts(Some(VILLAGES.grid)).gated(&[within(Middle, OPEN_LAND_1_14)])),
    (java(18), outposts(Some(SPARSER_VILLAGES.grid)).gated(&[Gate::Jigsaw(&BASE_PLATE)]).estimate()),
    (console::VILLAGE_AND_PILLAGE, console::OUTPOST),
];

const MANSIONS: Regions = grid(80, 20, 10_387_319).triangular();
const DARK_FORESTS: &[Biome] = &[B::DARK_FOREST, B::DARK_FOREST_HILLS];
const DEEP_IN_THE_WOODS: Gate =
    Gate::Amid { centre: 8, radius: 32, y: Height::Surface, biomes: BiomeSet::of(DARK_FORESTS) };
const DARK: &[Gate] = &[within(BiomeProbe::Cell(7, SKY), DARK_FORESTS)];
const DARK_OR_PALE: &[Gate] = &[within(BiomeProbe::Cell(7, SKY), &[B::DARK_FOREST, B::PALE_GARDEN])];

/// Every release also needs ground at y 60 or more, so mansions are always estimates.
pub(super) const MANSION: RuleRows = &[
    (java(11), MANSIONS.gated(&[within(Middle, DARK_FORESTS), DEEP_IN_THE_WOODS]).estimate()),
    (java(18), MANSIONS.gated(DARK).estimate()),
    (Game::java(1, 21, 5), MANSIONS.gated(DARK_OR_PALE).estimate()),
    (SAVED_CONSOLE, console::MANSION),
];

/// Each biome has a style of portal. From 1.18 one can sink into a cave biome that its style does not allow.
pub(super) const RUINED_PORTAL: RuleRows =
    &[(java(16), grid(40, 15, 34_222_645).gated(&[])), (java(18), grid(40, 15, 34_222_645).gated(&[]).estimate())];

#[rustfmt::skip]
const CAMP_LAND: &[Biome] = &[
    B::BAMBOO_JUNGLE, B::BIRCH_FOREST, B::CHERRY_GROVE, B::DAPPLED_FOREST, B::FLOWER_FOREST, B::FOREST, B::MEADOW,
    B::OLD_GROWTH_PINE_TAIGA, B::OLD_GROWTH_BIRCH_FOREST, B::OLD_GROWTH_SPRUCE_TAIGA, B::PALE_GARDEN, B::SAVANNA,
    B::SNOWY_TAIGA, B::SPARSE_JUNGLE, B::SWAMP, B::TAIGA, B::WINDSWEPT_FOREST, B::WOODED_BADLANDS,
];

pub(super) const CAMP: RuleRows =
    &[(Game::java(26, 3, 0), grid(37, 8, 91_231_127).gated(&[within(ABOVE_MIDDLE, CAMP_LAND)]).estimate())];
