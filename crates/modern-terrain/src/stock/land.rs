//! The overworld's land before caves, in its three variants.

use worldloom_gamedata::{BlendedScales, Density, Marker, ShaperPart, Shift, Unary, Worldgen};

use super::splines;
use super::terms::{Term, climate_noise, define, gradient, lerp, named, noise};
use crate::versions::Rules;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variant {
    Default,
    LargeBiomes,
    Amplified,
}

/// The functions of one variant.
pub(super) struct Land {
    /// Temperature, vegetation, continents, erosion, depth and ridges.
    pub(super) climate: [Term; 6],
    pub(super) offset: Term,
    pub(super) factor: Term,
    /// The density without caves.
    pub(super) density: Term,
}

pub(super) fn shifted(name: &str) -> Term {
    climate_noise(name, [named("shift_x"), named("shift_z")])
}

pub(super) fn blended_noise(scale: [f64; 2], y_factor: f64, smear: f64) -> Term {
    Term(Density::Blended(Some(BlendedScales { scale, factor: [80.0, y_factor], smear })))
}

/// 0 at the land's height, and 1 more for each 128 blocks below it.
pub(super) fn depth(offset: Term) -> Term {
    gradient([-64, 320], [1.5, -1.5]) + offset
}

/// Density that rises four times as fast underground as it falls in the air.
pub(super) fn slope(depth: Term, factor: Term) -> Term {
    4.0 * (depth * factor).then(Unary::QuarterNegative)
}

/// The functions that the variants and the other dimensions share.
pub(super) fn add_shared(worldgen: &mut Worldgen, rules: &Rules) {
    define(worldgen, "zero", 0.0.into());
    define(worldgen, "y", gradient([-4064, 4062], [-4064.0, 4062.0]));
    define(worldgen, "shift_x", Term(Density::Shift(Shift::A, "offset".into())).by_column().flat());
    define(worldgen, "shift_z", Term(Density::Shift(Shift::B, "offset".into())).by_column().flat());
    let weirdness = define(worldgen, "overworld/ridges", shifted("ridge").flat());
    if rules.shaped_by_functions {
        define(worldgen, "overworld/ridges_folded", -3.0 * (-1.0 / 3.0 + (-2.0 / 3.0 + weirdness.abs()).abs()));
        define(worldgen, "overworld/base_3d_noise", blended_noise([0.25, 0.125], 160.0, 8.0));
    } else {
        define(worldgen, "overworld/base_3d_noise", Term(Density::Blended(None)));
    }
}

/// `own` in new land, and `old` in the chunks of older releases.
fn blend(old: Term, own: Term) -> Term {
    let alpha = Term(Density::BlendAlpha).once();
    (old * (1.0 + -1.0 * alpha.clone()) + own * alpha).by_column().flat()
}

/// The offset, the factor and the jaggedness, at a continentalness, an erosion and a weirdness.
fn shape(rules: &Rules, amplified: bool, inputs: [Term; 3]) -> [Term; 3] {
    let inputs = inputs.map(|it| it.0);
    if !rules.shaped_by_functions {
        let part = |part, range| Term(Density::Shaper(part, range, Box::new(inputs.clone())));
        return [
            blend(Term(Density::BlendOffset), part(ShaperPart::Offset, [-0.81, 2.5])),
            blend(10.0.into(), part(ShaperPart::Factor, [0.0, 8.0])),
            blend(0.0.into(), part(ShaperPart::Jaggedness, [0.0, 1.28])),
        ];
    }
    let mut input = |along: &usize| inputs.get(*along).cloned().unwrap_or_else(|| named("overworld/ridges_folded").0);
    let [offset, factor, jaggedness] =
        splines::all(amplified).map(|it| Term(Density::Spline(Box::new(it.map(&mut input, &|leaf| leaf)))));
    let from = |old: f64, own: Term| lerp(Term(Density::BlendAlpha), old, own).by_column().flat();
    [blend(Term(Density::BlendOffset), f64::from(-0.50375_f32) + offset), from(10.0, factor), from(0.0, jaggedness)]
}

pub(super) fn add(worldgen: &mut Worldgen, rules: &Rules, variant: Variant) -> Land {
    let (climate_folder, suffix) =
        if variant == Variant::LargeBiomes { ("overworld_large_biomes", "_large") } else { ("overworld", "") };
    let broad = |name: &str| shifted(&format!("{name}{suffix}"));
    let continents = define(worldgen, &format!("{climate_folder}/continents"), broad("continentalness").flat());
    let erosion = define(worldgen, &format!("{climate_folder}/erosion"), broad("erosion").flat());
    let weirdness = named("overworld/ridges");

    // In 1.18 an amplified world has the usual functions, with other splines in its noise settings.
    let amplified = variant == Variant::Amplified && rules.shaped_by_functions;
    let folder = if amplified { "overworld_amplified" } else { climate_folder };
    let mut name = |name: &str, term: Term| define(worldgen, &format!("{folder}/{name}"), term);
    let [mut offset, factor, mut jaggedness] =
        shape(rules, amplified, [continents.clone(), erosion.clone(), weirdness.clone()]);
    if rules.shaped_by_functions {
        offset = name("offset", offset);
        jaggedness = name("jaggedness", jaggedness);
    }
    let factor = name("factor", factor);
    let depth = name("depth", depth(offset.clone()));
    let peaks = jaggedness * noise("jagged", 1500.0, 0.0).then(Unary::HalfNegative);
    let peaks = peaks.marked_if(rules.regrouped_density, Marker::FlatCache);
    let density =
        name("sloped_cheese", slope(depth.clone() + peaks, factor.clone()) + named("overworld/base_3d_noise"));
    let climate = [broad("temperature"), broad("vegetation"), continents, erosion, depth, weirdness];
    Land { climate, offset, factor, density }
}
