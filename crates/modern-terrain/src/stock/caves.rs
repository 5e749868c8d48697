//! The overworld's noise caves, aquifers and ore veins.

use worldloom_gamedata::{Density, Marker, Rarity, Unary, Worldgen};

use super::terms::{Term, define, gradient, interpolated_between, named, noise};
use crate::versions::Rules;

/// The land's density above which every kind of cave is dug, and not only entrances.
const UNDERGROUND: f64 = 1.5625;

fn cave(name: &str) -> Term {
    named(&format!("overworld/caves/{name}"))
}

/// The distance from the sheet on which a noise is 0, at a scale that `input` chooses.
fn sheet(rules: &Rules, rarity: Rarity, name: &str, input: Term) -> Term {
    if !rules.regrouped_density {
        return Term(Density::WeirdScaled(rarity, name.into(), Box::new(input.0)));
    }
    let (thresholds, scales) = rarity.steps();
    let scaled = scales.iter().map(|&scale| (scale * noise(name, 1.0 / scale, 1.0 / scale)).0);
    Term(Density::IntervalSelect(Box::new(input.0), thresholds.to_vec(), scaled.collect())).abs()
}

/// Wide mouths, and the tunnels where two sheets cross.
fn entrances(rules: &Rules) -> Term {
    let mouths = 0.37 + noise("cave_entrance", 0.75, 0.5) + gradient([-10, 30], [0.3, 0.0]);
    let rarity = noise("spaghetti_3d_rarity", 2.0, 1.0).once();
    let [a, b] = ["spaghetti_3d_1", "spaghetti_3d_2"].map(|name| sheet(rules, Rarity::Tunnels, name, rarity.clone()));
    let thickness = noise("spaghetti_3d_thickness", 1.0, 1.0).spread(-0.065, -0.088);
    mouths.min(cave("spaghetti_roughness_function") + (a.max(b) + thickness).clamp(-1.0, 1.0)).once()
}

/// Tunnels where one sheet crosses a rolling level.
fn level_tunnels(rules: &Rules) -> Term {
    let thickness = cave("spaghetti_2d_thickness_modulator");
    let upright = sheet(rules, Rarity::Caves, "spaghetti_2d", noise("spaghetti_2d_modulator", 2.0, 1.0));
    let elevation = noise("spaghetti_2d_elevation", 1.0, 0.0).spread(-8.0, 8.0);
    let level = elevation.marked_if(rules.regrouped_density, Marker::FlatCache) + gradient([-64, 320], [8.0, -40.0]);
    (upright + 0.083 * thickness.clone()).max((level.abs() + thickness).then(Unary::Cube)).clamp(-1.0, 1.0)
}

fn pillars() -> Term {
    let rareness = noise("pillar_rareness", 1.0, 1.0).spread(0.0, -2.0);
    let thickness = noise("pillar_thickness", 1.0, 1.0).spread(0.0, 1.1);
    ((2.0 * noise("pillar", 25.0, 0.3) + rareness) * thickness.then(Unary::Cube)).once()
}

/// Thin tunnels, whose noises are interpolated one by one.
fn noodles() -> Term {
    let part = |term, elsewhere| interpolated_between([-60, 320], term, elsewhere);
    let [a, b] = ["noodle_ridge_a", "noodle_ridge_b"].map(|name| part(noise(name, 8.0 / 3.0, 8.0 / 3.0), 0.0).abs());
    let thickness = part(noise("noodle_thickness", 1.0, 1.0).spread(-0.05, -0.1), 0.0);
    part(noise("noodle", 1.0, 1.0), -1.0).if_below(0.0, 64.0, thickness + 1.5 * a.max(b))
}

pub(super) fn add(worldgen: &mut Worldgen, rules: &Rules) {
    let roughness = -0.4 + noise("spaghetti_roughness", 1.0, 1.0).abs();
    let roughness = noise("spaghetti_roughness_modulator", 1.0, 1.0).spread(0.0, -0.1) * roughness;
    for (name, term) in [
        ("spaghetti_roughness_function", roughness.once()),
        ("spaghetti_2d_thickness_modulator", noise("spaghetti_2d_thickness", 2.0, 1.0).spread(-0.6, -1.3).once()),
        ("spaghetti_2d", level_tunnels(rules)),
        ("entrances", entrances(rules)),
        ("pillars", pillars()),
        ("noodle", noodles()),
    ] {
        define(worldgen, &format!("overworld/caves/{name}"), term);
    }
}

/// The density of `land` with all caves but the noodles.
pub(super) fn dug_into(land: Term) -> Term {
    let layers = 4.0 * noise("cave_layer", 1.0, 8.0).then(Unary::Square);
    let roof = (1.5 + -0.64 * land.clone()).clamp(0.0, 0.5);
    let cheese = layers + ((0.27 + noise("cave_cheese", 1.0, 2.0 / 3.0)).clamp(-1.0, 1.0) + roof);
    let hollows = cheese.min(cave("entrances")).min(cave("spaghetti_2d") + cave("spaghetti_roughness_function"));
    let deep = hollows.max(cave("pillars").if_below(0.03, -1e6, cave("pillars")));
    land.clone().if_below(UNDERGROUND, land.min(5.0 * cave("entrances")), deep)
}

/// The barrier, the floodedness, the spread of levels, and lava.
pub(super) fn aquifers() -> [Term; 4] {
    [
        noise("aquifer_barrier", 1.0, 0.5),
        noise("aquifer_fluid_level_floodedness", 1.0, 0.67),
        noise("aquifer_fluid_level_spread", 1.0, 5.0 / 7.0),
        noise("aquifer_lava", 1.0, 1.0),
    ]
}

/// The toggle, the ridges and the gap.
pub(super) fn ore_veins() -> [Term; 3] {
    let part = |name, scale| interpolated_between([-60, 50], noise(name, scale, scale), 0.0);
    let ridges = part("ore_vein_a", 4.0).abs().max(part("ore_vein_b", 4.0).abs());
    [part("ore_veininess", 1.5), f64::from(-0.08_f32) + ridges, noise("ore_gap", 1.0, 1.0)]
}
