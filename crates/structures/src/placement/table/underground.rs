//! Placement rules of underground structures and slime chunks.

use std::f64::consts::TAU;

use super::super::jigsaw::{Homes, Jigsaw, JigsawStyle, StartHeight};
use super::super::strongholds::{Count, Strongholds};
use super::sea::WATERS;
use super::*;
use crate::start_rule::{Chance, Roll};
use worldloom_model::Biome as B;

const SHORES: BiomeSet = WATERS.with(B::BEACH).with(B::SNOWY_BEACH);
const OLD_EXCLUDED: BiomeSet = SHORES.with(B::PLAINS).with(B::MUSHROOM_FIELDS).with(B::MUSHROOM_FIELD_SHORE);
const WETLANDS: BiomeSet = SHORES.with(B::SWAMP).with(B::SWAMP_HILLS).with(B::MANGROVE_SWAMP);

const OLDEST: Strongholds = Strongholds {
    count: Count::Three,
    excluded_biomes: OLD_EXCLUDED.with(B::TAIGA_HILLS),
    even_search: false,
    independent: false,
    seeded: true,
    preset: None,
};
const FROM_1_7: Strongholds = Strongholds { excluded_biomes: WETLANDS.with(B::MUSHROOM_FIELD_SHORE), ..OLDEST };
/// Estimate: one save shows a repeated search, whose angle is not multiplied by pi.
const ON_LATE_CONSOLES: Strongholds = Strongholds {
    count: Count::One { retry_arc: 2.0 },
    excluded_biomes: with_mutations(FROM_1_7.excluded_biomes),
    ..FROM_1_7
};
const FROM_1_13: Strongholds =
    Strongholds { count: Count::Many, excluded_biomes: WETLANDS, even_search: true, ..OLDEST };
const FROM_1_18: Strongholds =
    Strongholds { excluded_biomes: WETLANDS.with(B::STONY_SHORE).with(B::DEEP_DARK), ..FROM_1_13 };

const FROM_1_19_3: Strongholds = Strongholds { independent: true, ..FROM_1_18 };

/// `biomes`, and the rare variants of all biomes.
const fn with_mutations(mut biomes: BiomeSet) -> BiomeSet {
    let mut id = B::SUNFLOWER_PLAINS.0;
    while id <= B::MODIFIED_BADLANDS_PLATEAU.0 {
        biomes = biomes.with(Biome(id));
        id += 1;
    }
    biomes
}

const fn without(biome: Biome) -> Strongholds {
    Strongholds { excluded_biomes: FROM_1_19_3.excluded_biomes.with(biome), ..FROM_1_19_3 }
}

/// A stronghold rule. A stronghold is reported at the spiral stair that it starts with.
const fn rings(strongholds: Strongholds) -> PlacementRule {
    PlacementRule::new(Method::Rings(strongholds)).at(4)
}

pub(super) const STRONGHOLD: RuleRows = &[
    (BETA_1_8, rings(Strongholds { excluded_biomes: OLD_EXCLUDED.with(B::TAIGA), ..OLDEST })),
    (java(0), rings(OLDEST)),
    (java(7), rings(FROM_1_7)),
    (java(9), rings(Strongholds { count: Count::Many, ..FROM_1_7 })),
    (java(13), rings(FROM_1_13)),
    // PARITY: these releases forgot bamboo, which moves every stronghold after the first that is near some.
    (
        java(16),
        rings(Strongholds {
            excluded_biomes: WETLANDS.with(B::BAMBOO_JUNGLE).with(B::BAMBOO_JUNGLE_HILLS),
            ..FROM_1_13
        }),
    ),
    (java(18), rings(FROM_1_18)),
    (Game::java(1, 19, 3), rings(FROM_1_19_3)),
    // PARITY: these two biomes were left out of the game's list when they came.
    (java(20), rings(without(B::CHERRY_GROVE))),
    (Game::java(1, 21, 9), rings(FROM_1_19_3)),
    (Game::java(26, 3, 0), rings(without(B::DAPPLED_FOREST))),
    (
        OLD_CONSOLE,
        PlacementRule {
            estimate_when: EstimateWhen::LargeWorld,
            ..rings(Strongholds { count: Count::One { retry_arc: TAU }, excluded_biomes: OLD_EXCLUDED, ..OLDEST })
        },
    ),
    (LATE_CONSOLE, rings(ON_LATE_CONSOLES).sure_if(&Gate::FirstSearch)),
];

const fn fading(roll: Roll) -> PlacementRule {
    scattered(Pattern::Fading(Chance { roll, fade: 80, salt: 0 }))
}

const DEEP_DARK: BiomeSet = BiomeSet::of(&[B::DEEP_DARK]);

pub(super) const MINESHAFT: RuleRows = &[
    (BETA_1_8, fading(Roll::OneIn(80))),
    (java(0), fading(Roll::OneIn(100))),
    (java(4), fading(Roll::Below(0.01))),
    (java(7), fading(Roll::Below(0.004))),
    (java(13), scattered(Pattern::Even(0.004))),
    // No mineshaft starts in the deep dark, and a mineshaft's depth is known only from its whole layout.
    (java(19), scattered(Pattern::Even(0.004)).sure_if(&Gate::Outside(BiomeProbe::NorthEdge(-60), DEEP_DARK))),
    (OLD_CONSOLE, fading(Roll::Below(0.01)).estimate()),
    (LATE_CONSOLE, fading(Roll::Below(0.004)).estimate()),
    (SAVED_CONSOLE, fading(Roll::Below(0.004))),
];

const CITIES: Regions = grid(24, 8, 20_083_232);
pub(in crate::placement) const CITY_CENTRE: Jigsaw = Jigsaw {
    level: StartHeight::At(-27),
    anchor: [13, 20],
    styles: &[JigsawStyle { biomes: Homes::Only(DEEP_DARK), templates: &[(3, 18, 41)] }],
};

pub(super) const ANCIENT_CITY: RuleRows = &[(java(19), CITIES.gated(&[Gate::Jigsaw(&CITY_CENTRE)]))];

#[rustfmt::skip]
const OLD_WOODS: &[Biome] = &[
    B::TAIGA, B::SNOWY_TAIGA, B::OLD_GROWTH_PINE_TAIGA, B::OLD_GROWTH_SPRUCE_TAIGA, B::OLD_GROWTH_BIRCH_FOREST, B::JUNGLE,
];
const TRAILS: PlacementRule = grid(34, 8, 83_469_867).gated(&[within(ABOVE_MIDDLE, OLD_WOODS)]).estimate();

pub(super) const TRAIL_RUINS: RuleRows = &[(java(20), TRAILS)];

pub(in crate::placement) const TRAIL_TOWER: Jigsaw = Jigsaw {
    level: StartHeight::At(SKY),
    anchor: [0, 0],
    styles: &[JigsawStyle { biomes: Homes::Only(BiomeSet::of(OLD_WOODS)), templates: &[(2, 5, 5), (3, 7, 7)] }],
};

pub(in crate::placement) const CHAMBER_END: Jigsaw = Jigsaw {
    level: StartHeight::Drawn { lowest: -40, count: 21 },
    anchor: [0, 0],
    styles: &[JigsawStyle { biomes: Homes::AllBut(DEEP_DARK), templates: &[(2, 19, 19)] }],
};
pub(super) const CHAMBERS: PlacementRule = grid(34, 12, 94_251_327).gated(&[Gate::Jigsaw(&CHAMBER_END)]);

pub(super) const TRIAL_CHAMBERS: RuleRows = &[(java(21), CHAMBERS)];

const SLIMES: PlacementRule = scattered(Pattern::JavaSlimes).at(8);

pub(super) const SLIME_CHUNK: RuleRows =
    &[(Game::beta(1, 5, 0), SLIMES), (java(0), SLIMES), (OLD_CONSOLE, SLIMES.estimate())];
