//! Placement rules of the structures in the overworld's seas and on their shores.

use super::*;
use BiomeProbe::{Block, Middle};
use worldloom_model::{Biome as B, Height};

pub(in crate::placement) const DEEP_SEAS: BiomeSet = BiomeSet::of(&[
    B::DEEP_OCEAN,
    B::DEEP_WARM_OCEAN,
    B::DEEP_LUKEWARM_OCEAN,
    B::DEEP_COLD_OCEAN,
    B::DEEP_FROZEN_OCEAN,
]);
pub(in crate::placement) const SEAS: BiomeSet =
    DEEP_SEAS.with(B::OCEAN).with(B::WARM_OCEAN).with(B::LUKEWARM_OCEAN).with(B::COLD_OCEAN).with(B::FROZEN_OCEAN);
pub(in crate::placement) const WATERS: BiomeSet = SEAS.with(B::RIVER).with(B::FROZEN_RIVER);
pub(in crate::placement) const BEACHES: &[Biome] = &[B::BEACH, B::SNOWY_BEACH];
const SEAS_AND_BEACHES: BiomeSet = SEAS.with(B::BEACH).with(B::SNOWY_BEACH);

/// From Java 1.13 the centre is block 9, which leaves out a row of cells to the west and one to the north.
const fn open_water(centre: i32, y: Height) -> Gate {
    Gate::Amid { centre, radius: 29, y, biomes: WATERS }
}

const MONUMENTS: Regions = grid(32, 5, 10_387_313).triangular();
const DEEP_ALL_ROUND: Gate = Gate::Amid { centre: 8, radius: 16, y: Height::Surface, biomes: DEEP_SEAS };
/// At the height of a deep sea's floor.
const DEEP_FLOOR: Gate = Gate::In(BiomeProbe::Cell(8, 36), DEEP_SEAS);
/// The height of the lowest cells that the game looks at for open water.
const LOWEST_WATER: Height = Height::At(34);

const MONUMENT_1_13: PlacementRule =
    MONUMENTS.gated(&[Gate::In(Middle, DEEP_SEAS), DEEP_ALL_ROUND, open_water(9, Height::Surface)]);

pub(super) const MONUMENT: RuleRows = &[
    (java(8), MONUMENTS.gated(&[Gate::In(Block(8), DEEP_SEAS), open_water(8, Height::Surface)])),
    (java(9), MONUMENTS.gated(&[Gate::In(Middle, DEEP_SEAS), DEEP_ALL_ROUND, open_water(8, Height::Surface)])),
    (java(13), MONUMENT_1_13),
    // No save or report tells the two centres apart in these releases.
    (java(14), MONUMENT_1_13.sure_if(&open_water(8, Height::Surface))),
    (java(18), MONUMENTS.gated(&[DEEP_FLOOR, open_water(9, LOWEST_WATER)]).estimate()),
    (LATE_CONSOLE, console::MONUMENT.estimate()),
    (SAVED_CONSOLE, console::MONUMENT),
];

const SHIPWRECKS: Regions = grid(24, 4, 165_745_295);

pub(super) const SHIPWRECK: RuleRows = &[
    (java(13), grid(16, 8, 165_745_295).gated(&[Gate::In(Block(9), SEAS_AND_BEACHES)])),
    (java(16), SHIPWRECKS.gated(&[Gate::In(Middle, SEAS_AND_BEACHES)])),
    (java(18), SHIPWRECKS.gated(&[Gate::In(ABOVE_MIDDLE, SEAS_AND_BEACHES)]).estimate()),
    (console::AQUATIC, console::SHIPWRECK),
];

const RUINS: Regions = grid(20, 8, 14_357_621);

pub(super) const OCEAN_RUIN: RuleRows = &[
    (java(13), grid(16, 8, 14_357_621).gated(&[Gate::In(Block(9), SEAS)])),
    (java(16), RUINS.gated(&[Gate::In(Middle, SEAS)])),
    (java(18), RUINS.gated(&[Gate::In(ABOVE_MIDDLE, SEAS)]).estimate()),
    (console::AQUATIC, console::OCEAN_RUIN),
];

const TREASURE: PlacementRule = scattered(Pattern::BuriedTreasure).at(9);

pub(super) const BURIED_TREASURE: RuleRows = &[
    (java(13), PlacementRule { gates: &[within(Block(9), BEACHES)], ..TREASURE }),
    (java(16), PlacementRule { gates: &[within(Middle, BEACHES)], ..TREASURE }),
    (java(18), PlacementRule { gates: &[within(ABOVE_MIDDLE, BEACHES)], ..TREASURE }.estimate()),
    (console::AQUATIC, console::BURIED_TREASURE),
];
