//! The overworld's surface rule.

use worldloom_gamedata::Condition::{AbovePreliminarySurface, Hole, Steep, Temperature};
use worldloom_gamedata::{Anchor, Condition, DepthTerms, Rule};

use super::rules::*;
use crate::versions::Rules;

const AS_IT_LIES: DepthTerms = DepthTerms { surface_depth_multiplier: 0, add_stone_depth: false };
const DRY: Condition = Condition::Water(0, AS_IT_LIES);
/// Dry, or under one block of water.
const ASHORE: Condition = Condition::Water(-1, AS_IT_LIES);
const IN_SHALLOWS: Condition = Condition::Water(-6, DepthTerms { surface_depth_multiplier: -1, add_stone_depth: true });

const BEACHES: &[&str] = &["warm_ocean", "beach", "snowy_beach"];
const FROZEN_OCEANS: &[&str] = &["frozen_ocean", "deep_frozen_ocean"];

/// The top block of the soil, or the few beneath it.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Top,
    Under,
}

fn grass() -> Rule {
    either(DRY, "grass_block", "dirt")
}

/// Sand, which would fall from a ceiling.
fn sand() -> Rule {
    either(ON_CEILING, "sandstone", "sand")
}

fn gravel() -> Rule {
    either(ON_CEILING, "stone", "gravel")
}

/// The surface noise has reached a value on the scale that it had before 1.18.
fn rough(least: f64) -> Condition {
    noise_from("surface", least / 8.25)
}

/// Three winding stripes of a block.
fn stripes(name: &str) -> [Rule; 3] {
    [(-0.909, -0.5454), (-0.1818, 0.1818), (0.5454, 0.909)].map(|it| when(noise_between("surface", it.0, it.1), name))
}

fn sulfur_bands() -> Rule {
    let band = |min: f32, max: f64, name| {
        when(Condition::Noise { noise: "sulfur_cave_gradient".into(), range: [min.into(), max], is_3d: true }, name)
    };
    [band(-0.4, (-0.1_f32).into(), "cinnabar"), band(0.0, 0.4_f32.into(), "sulfur"), band(0.4, f64::MAX, "cinnabar")]
        .rule()
}

fn wooded_plateaus_and_puddles(rules: &Rules) -> Rule {
    let [a, b, c] = stripes("coarse_dirt");
    let puddles = |biome, lowest| {
        let conditions = [block_from(lowest, 0), not(block_from(63, 0)), noise_from("surface_swamp", 0.0)];
        in_biome(biome, when_all(conditions, "water"))
    };
    first([
        Some(in_biome("wooded_badlands", when(block_from(97, 2), [a, b, c, grass()]))),
        Some(puddles("swamp", 62)),
        rules.mangrove_swamps.then(|| puddles("mangrove_swamp", 60)),
    ])
}

fn badlands() -> Rule {
    let [a, b, c] = stripes("terracotta");
    let top = [
        when(block_from(256, 0), "orange_terracotta"),
        when(ground_from(74, 1), [a, b, c, Rule::Bands]),
        when(ASHORE, either(ON_CEILING, "red_sandstone", "red_sand")),
        when(not(Hole), "orange_terracotta"),
        when(IN_SHALLOWS, "white_terracotta"),
        gravel(),
    ];
    let lowland = when_all([block_from(63, 0), not(ground_from(74, 1))], "orange_terracotta");
    [
        when(ON_FLOOR, top),
        when(ground_from(63, -1), [lowland, Rule::Bands]),
        when_all([UNDER_FLOOR, IN_SHALLOWS], "white_terracotta"),
    ]
    .rule()
}

fn snowy_mountains(layer: Layer) -> [Rule; 4] {
    let top = layer == Layer::Top;
    let snow = || when(DRY, "snow_block");
    let (least_powder, most_powder) = if top { (0.35, 0.6) } else { (0.45, 0.58) };
    let powder = || when_all([noise_between("powder_snow", least_powder, most_powder), DRY], "powder_snow");
    let glacier = [
        when(Steep, "packed_ice"),
        when(noise_between("packed_ice", if top { 0.0 } else { -0.5 }, 0.2), "packed_ice"),
        when(noise_between("ice", if top { 0.0 } else { -0.0625 }, 0.025), "ice"),
        snow(),
    ];
    [
        in_biome("frozen_peaks", glacier),
        in_biome("snowy_slopes", [when(Steep, "stone"), powder(), snow()]),
        in_biome("jagged_peaks", if top { [when(Steep, "stone"), snow()].rule() } else { block("stone") }),
        in_biome("grove", [powder(), if top { snow() } else { block("dirt") }]),
    ]
}

/// The biomes whose two layers are alike.
fn rock_and_sand(rules: &Rules) -> Rule {
    first([
        Some(in_biome("stony_peaks", either(noise_between("calcite", -0.0125, 0.0125), "calcite", "stone"))),
        Some(in_biome("stony_shore", [when(noise_between("gravel", -0.05, 0.05), gravel()), block("stone")])),
        Some(in_biome("windswept_hills", when(rough(1.0), "stone"))),
        Some(when(biomes(BEACHES), sand())),
        Some(in_biome("desert", sand())),
        Some(in_biome("dripstone_caves", "stone")),
        rules.sulfur_caves.then(|| in_biome("sulfur_caves", [sulfur_bands(), block("stone")])),
    ])
}

fn soil(rules: &Rules, layer: Layer) -> Rule {
    let top = layer == Layer::Top;
    let usual = if top { grass() } else { block("dirt") };
    let crags = when(rough(1.75), "stone");
    let savanna = if top { [crags, when(rough(-0.5), "coarse_dirt")].rule() } else { crags };
    let scree = [when(rough(2.0), gravel()), when(rough(1.0), "stone"), when(rough(-1.0), usual.clone()), gravel()];
    let old_taiga = [when(rough(1.75), "coarse_dirt"), when(rough(-0.95), "podzol")];
    let bare_patches = when(noise_from("small_patch", 1.2_f32.into()), "coarse_dirt");
    first(snowy_mountains(layer).map(Some).into_iter().chain([
        Some(rock_and_sand(rules)),
        Some(in_biome("windswept_savanna", savanna)),
        Some(in_biome("windswept_gravelly_hills", scree)),
        top.then(|| when(biomes(&["old_growth_pine_taiga", "old_growth_spruce_taiga"]), old_taiga)),
        top.then(|| in_biome("ice_spikes", when(DRY, "snow_block"))),
        rules.mangrove_swamps.then(|| in_biome("mangrove_swamp", "mud")),
        top.then(|| in_biome("mushroom_fields", "mycelium")),
        (top && rules.dappled_forests).then(|| in_biome("dappled_forest", bare_patches)),
        Some(usual),
    ]))
}

pub(super) fn rule(rules: &Rules) -> Rule {
    let ice_holes =
        when_all([biomes(FROZEN_OCEANS), Hole], [when(DRY, "air"), when(Temperature, "ice"), block("water")]);
    let subsoil = [
        when_all([ON_FLOOR, biomes(FROZEN_OCEANS), Hole], "water"),
        when(UNDER_FLOOR, soil(rules, Layer::Under)),
        when_all([biomes(BEACHES), deep_under_floor(6)], "sandstone"),
        in_biome("desert", when(deep_under_floor(30), "sandstone")),
    ];
    let sea_floor = [
        when(biomes(&["frozen_peaks", "jagged_peaks"]), "stone"),
        when(biomes(&["warm_ocean", "lukewarm_ocean", "deep_lukewarm_ocean"]), sand()),
        gravel(),
    ];
    let surface = [
        when(ON_FLOOR, wooded_plateaus_and_puddles(rules)),
        when(biomes(&["badlands", "eroded_badlands", "wooded_badlands"]), badlands()),
        when_all([ON_FLOOR, ASHORE], [ice_holes, soil(rules, Layer::Top)]),
        when(IN_SHALLOWS, subsoil),
        when(ON_FLOOR, sea_floor),
    ];
    first([
        Some(bedrock_floor()),
        Some(when(AbovePreliminarySurface, surface)),
        rules.sulfur_caves.then(|| in_biome("sulfur_caves", sulfur_bands())),
        Some(when(Condition::VerticalGradient("deepslate".into(), [0, 8].map(Anchor::Absolute)), "deepslate")),
    ])
}
