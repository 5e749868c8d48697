//! What differs between releases in the code of features. Most differences are in the jar's JSON instead.

use worldloom_model::{Game, Versions};

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// A geode's distances take a true square root, not one Newton step.
    pub(crate) exact_geodes: bool,
    /// A desert well has sand under its water, and a deeper base.
    pub(crate) deep_wells: bool,
    /// Two blocks of that sand are suspicious.
    pub(crate) suspicious_wells: bool,
    /// A tree sets its leaves' distances from a queue, within its own box.
    pub(crate) queued_leaves: bool,
    /// A tag says which blocks trees replace.
    pub(crate) tree_tag: bool,
    /// Fire burns under the crystal of an End spike from the start.
    pub(crate) fire_on_spikes: bool,
    /// The place of a bee nest is drawn from the feature's RNG.
    pub(crate) seeded_nests: bool,
    /// Block entities have the tags that came with item components, such as `bees` for `Bees`.
    pub(crate) component_tags: bool,
    /// Trees leave persistent leaves alone.
    pub(crate) spare_persistent_leaves: bool,
    /// A huge mushroom replaces only the blocks of a tag, not all that are not opaque.
    pub(crate) mushroom_tag: bool,
    /// Underwater magma must be hidden by opaque faces, not just by blocks.
    pub(crate) hidden_magma: bool,
    /// Stairs, slabs and walls that grow mossy keep all their properties.
    pub(crate) moss_keeps_properties: bool,
    /// The sine table's step is found in f64.
    pub(crate) wide_sine: bool,
    /// Tags named `supports_…` say where plants stand.
    pub(crate) support_tags: bool,
    /// A lake is centred on its origin.
    pub(crate) centred_lakes: bool,
    /// Wind bends a large dripstone no farther than a chunk's width.
    pub(crate) bounded_wind: bool,
}

const V1_19_3: Rules = Rules {
    exact_geodes: false,
    deep_wells: false,
    suspicious_wells: false,
    queued_leaves: false,
    tree_tag: false,
    fire_on_spikes: false,
    seeded_nests: false,
    component_tags: false,
    spare_persistent_leaves: false,
    mushroom_tag: false,
    hidden_magma: false,
    moss_keeps_properties: false,
    wide_sine: false,
    support_tags: false,
    centred_lakes: false,
    bounded_wind: false,
};
const V1_19_4: Rules = Rules { exact_geodes: true, deep_wells: true, ..V1_19_3 };
const V1_20: Rules = Rules { suspicious_wells: true, queued_leaves: true, tree_tag: true, ..V1_19_4 };
const V1_20_2: Rules = Rules { fire_on_spikes: true, seeded_nests: true, ..V1_20 };
const V1_20_5: Rules = Rules { component_tags: true, ..V1_20_2 };
const V1_21_4: Rules = Rules { spare_persistent_leaves: true, ..V1_20_5 };
const V1_21_5: Rules = Rules { mushroom_tag: true, ..V1_21_4 };
const V1_21_9: Rules = Rules { hidden_magma: true, moss_keeps_properties: true, ..V1_21_5 };
const V1_21_11: Rules = Rules { wide_sine: true, ..V1_21_9 };
const V26_1: Rules = Rules { support_tags: true, centred_lakes: true, ..V1_21_11 };
const V26_2: Rules = Rules { bounded_wind: true, ..V26_1 };

pub(crate) const RULES: Versions<Rules> = Versions::new(
    &[
        (Game::java(1, 19, 3), V1_19_3),
        (Game::java(1, 19, 4), V1_19_4),
        (Game::java(1, 20, 0), V1_20),
        (Game::java(1, 20, 2), V1_20_2),
        (Game::java(1, 20, 5), V1_20_5),
        (Game::java(1, 21, 4), V1_21_4),
        (Game::java(1, 21, 5), V1_21_5),
        (Game::java(1, 21, 9), V1_21_9),
        (Game::java(1, 21, 11), V1_21_11),
        (Game::java(26, 1, 0), V26_1),
        (Game::java(26, 2, 0), V26_2),
    ],
    &[Game::java(26, 2, 0)],
);

impl Rules {
    /// The sine from the game's table.
    pub(crate) fn sin(&self, radians: f32) -> f32 {
        if self.wide_sine { worldloom_noise::mth::wide_sin(radians.into()) } else { worldloom_noise::mth::sin(radians) }
    }

    /// The cosine from the game's table.
    pub(crate) fn cos(&self, radians: f32) -> f32 {
        if self.wide_sine { worldloom_noise::mth::wide_cos(radians.into()) } else { worldloom_noise::mth::cos(radians) }
    }
}
