//! Which structures a superflat overworld has, and how its preset changes their rules.

use worldloom_levelsource::{FlatFeature, FlatPreset};
use worldloom_model::{Game, Versions, WorldOptions};

use super::super::scatter::{Pattern, Scatter};
use super::super::{EstimateWhen, Method, PlacementRule};
use super::{LATE_CONSOLE, OLD_CONSOLE, java};
use crate::start_rule::Roll;

/// How one release treats presets.
#[derive(Clone, Copy)]
struct FlatRules {
    /// The features of a world that names no preset.
    default: &'static str,
    /// The kinds that the feature `biome_1` stands for.
    biome_1: &'static [&'static str],
    /// Whether a listed kind needs a biome that suits it. Some releases add the kind to the preset's biome.
    gated: bool,
    /// Whether the rings of strongholds come from the world's seed, and not from 0.
    seeded_rings: bool,
    /// Whether the preset sets the count, distance and spread of strongholds.
    ring_options: bool,
    /// Whether we make its blocks. Then the stock features follow the preset, and only villages have a rule here.
    laid_out: bool,
}

const TEMPLES: &[&str] = &["desert_pyramid", "jungle_pyramid", "swamp_hut", "igloo"];
const JAVA_1_7: FlatRules = FlatRules {
    default: "village",
    biome_1: TEMPLES,
    gated: true,
    seeded_rings: true,
    ring_options: true,
    laid_out: false,
};
const OLD: FlatRules = FlatRules { laid_out: true, ..JAVA_1_7 };
const JAVA_1_13: FlatRules = FlatRules {
    biome_1: &["desert_pyramid", "jungle_pyramid", "swamp_hut", "igloo", "ocean_ruin", "shipwreck"],
    gated: false,
    ring_options: false,
    ..JAVA_1_7
};
const JAVA_1_16: FlatRules = FlatRules { seeded_rings: false, ..JAVA_1_13 };

/// `None` where a flat world has no structures.
const RELEASES: Versions<FlatRules> = Versions::new(
    &[
        (java(0), OLD),
        (java(7), JAVA_1_7),
        (java(13), JAVA_1_13),
        (java(16), JAVA_1_16),
        (java(18), FlatRules { gated: true, ..JAVA_1_16 }),
        (Game::java(1, 18, 2), FlatRules { default: "village,stronghold", gated: true, ..JAVA_1_16 }),
        (OLD_CONSOLE, OLD),
        (LATE_CONSOLE, JAVA_1_7),
    ],
    &[Game::java(26, 4, 0), Game::console(75)],
);

/// A kind's rule in a superflat overworld; `None` if the preset leaves the kind out.
pub(super) fn rule(options: &WorldOptions, kind: &str, mut rule: PlacementRule) -> Option<PlacementRule> {
    let rules = RELEASES.get(options.game)?;
    let listed = FlatPreset::listed_features(options.preset.as_deref().unwrap_or_default(), rules.default).ok()?;
    let names_kind = |it: &&FlatFeature| it.name == kind || it.name == "biome_1" && rules.biome_1.contains(&kind);
    let feature = listed.iter().rfind(names_kind)?;
    if rules.laid_out {
        return (kind == "village").then_some(rule);
    }
    match (&mut rule.method, feature.option("distance"), feature.option("chance")) {
        (Method::Scattered(Scatter(Pattern::Regions(regions))), Some(distance), _) => {
            regions.grid.spacing = distance as u16;
        }
        (Method::Scattered(Scatter(Pattern::Fading(fading))), _, Some(chance)) => fading.roll = Roll::Below(chance),
        (Method::Scattered(Scatter(Pattern::Even(even))), _, Some(chance)) => *even = chance,
        (Method::Rings(rings), ..) => {
            rings.seeded = rules.seeded_rings;
            rings.preset = rules.ring_options.then(|| rings.rings().with_options(feature));
        }
        _ => {}
    }
    if !rules.gated && kind != "monument" {
        // No save confirms this, so a start is certain only where the usual gate admits it too.
        if let (EstimateWhen::Never, Some(gate)) = (rule.estimate_when, rule.gates.first()) {
            rule.estimate_when = EstimateWhen::Unless(gate);
        }
        rule.gates = &[];
    }
    // The size decides whether a village has enough houses to be built, and we lay out only the usual one.
    if rule.gates.len() > 1 && feature.option("size").is_some_and(|size| size != 1.0) {
        rule.estimate_when = EstimateWhen::Always;
    }
    Some(rule)
}
