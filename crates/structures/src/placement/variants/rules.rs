//! What differs between the releases from Java 1.13 in the variants of their structures.

use worldloom_model::{Game, Scale, Versions};

use crate::rules::{self, StructureRules};

#[derive(Clone, Copy)]
pub(super) struct VariantRules {
    pub(super) layouts: &'static StructureRules,
    /// Java 1.13 lies between two ways of laying out strongholds and End cities, and no save shows which it takes.
    pub(super) are_layouts_known: bool,
    /// The overworld's lowest y.
    pub(super) bottom: i32,
    /// What a chunk's decoration seed gains for strongholds: 10,000 for each step before theirs, and their place in it.
    pub(super) stronghold_salt: i64,
    /// Decoration draws from Xoroshiro.
    pub(super) has_xoroshiro: bool,
    /// A piece of an End city takes up no more room than its template.
    pub(super) has_tight_cities: bool,
    pub(super) has_jigsaw_villages: bool,
    /// The map from which a village reads its biome.
    pub(super) village_biome_scale: Scale,
    /// `None` before there were bastions.
    pub(super) draws_before_bastion_type: Option<u64>,
}

const JAVA_1_13: VariantRules = VariantRules {
    layouts: &rules::JAVA_1_12,
    are_layouts_known: false,
    bottom: 0,
    stronghold_salt: 20_001,
    has_xoroshiro: false,
    has_tight_cities: false,
    has_jigsaw_villages: false,
    village_biome_scale: Scale::Quart,
    draws_before_bastion_type: None,
};
const JAVA_1_14: VariantRules = VariantRules {
    layouts: &rules::JAVA_1_14,
    are_layouts_known: true,
    has_tight_cities: true,
    has_jigsaw_villages: true,
    ..JAVA_1_13
};
const JAVA_1_16: VariantRules =
    VariantRules { stronghold_salt: 50_000, draws_before_bastion_type: Some(0), ..JAVA_1_14 };
const JAVA_1_16_2: VariantRules = VariantRules { draws_before_bastion_type: Some(1), ..JAVA_1_16 };
const JAVA_1_17: VariantRules = VariantRules { layouts: &rules::JAVA_1_18, ..JAVA_1_16_2 };
const JAVA_1_18: VariantRules = VariantRules { bottom: -64, has_xoroshiro: true, ..JAVA_1_17 };

pub(super) const RULES: Versions<VariantRules> = Versions::new(
    &[
        (Game::java(1, 13, 0), JAVA_1_13),
        (Game::java(1, 14, 0), JAVA_1_14),
        (Game::java(1, 15, 0), VariantRules { village_biome_scale: Scale::Block, ..JAVA_1_14 }),
        (Game::java(1, 16, 0), JAVA_1_16),
        (Game::java(1, 16, 2), JAVA_1_16_2),
        (Game::java(1, 17, 0), JAVA_1_17),
        (Game::java(1, 18, 0), JAVA_1_18),
        (Game::java(1, 19, 0), VariantRules { stronghold_salt: 40_008, ..JAVA_1_18 }),
        (Game::java(1, 19, 3), VariantRules { stronghold_salt: 40_019, ..JAVA_1_18 }),
        (Game::java(26, 3, 0), VariantRules { stronghold_salt: 40_037, ..JAVA_1_18 }),
    ],
    &[Game::java(26, 4, 0)],
);
