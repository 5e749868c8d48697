//! The noise settings of the three dimensions.

use worldloom_gamedata::{
    BlendedScales, ClimateBox, Density, DimensionType, Marker, NoiseSettings, PreliminarySurface, Router, Shaping,
    Slide, Spline, Unary, Worldgen,
};

use super::land::{self, Land, Variant, blended_noise, shifted, slope};
use super::terms::{Term, climate_noise, define, gradient, lerp, named};
use super::{caves, nether_surface, overworld_surface, rules, splines};
use crate::density::{SURFACE_BIAS, SURFACE_DENSITY};
use crate::versions::Rules;

/// A dimension's heights, and how its density fades toward their ends.
#[derive(Clone, Copy)]
struct Frame {
    extent: DimensionType,
    cell: [i32; 2],
    top: Slide,
    bottom: Slide,
}

const fn slide(target: f64, size: i32, offset: i32) -> Slide {
    Slide { target, size, offset }
}

const OVERWORLD: Frame = Frame {
    extent: DimensionType { min_y: -64, height: 384 },
    cell: [4, 8],
    top: slide(-0.078125, 2, 8),
    bottom: slide(0.1171875, 3, 0),
};
const AMPLIFIED: Frame = Frame { top: slide(-0.078125, 2, 0), bottom: slide(0.4, 3, 0), ..OVERWORLD };
const NETHER: Frame = Frame {
    extent: DimensionType { min_y: 0, height: 128 },
    cell: [4, 8],
    top: slide(0.9375, 3, 0),
    bottom: slide(2.5, 4, -1),
};
const END: Frame = Frame { cell: [8, 4], top: slide(-23.4375, 64, -46), bottom: slide(-0.234375, 7, 1), ..NETHER };

impl Frame {
    fn slid(&self, rules: &Rules, density: Term) -> Term {
        if !rules.shaped_by_functions {
            return Term(Density::Slide(Box::new(density.0)));
        }
        let top = self.extent.min_y + self.extent.height - self.top.offset * self.cell[1];
        let bottom = self.extent.min_y + self.bottom.offset * self.cell[1];
        let capped = lerp(gradient([top - self.top.size * self.cell[1], top], [1.0, 0.0]), self.top.target, density);
        lerp(gradient([bottom, bottom + self.bottom.size * self.cell[1]], [0.0, 1.0]), self.bottom.target, capped)
    }

    /// A density at the corners of cells, made into one for every block.
    fn finished(&self, rules: &Rules, density: Term) -> Term {
        let corners = self.slid(rules, density).marked(Marker::BlendDensity);
        let blocks = match rules.regrouped_density {
            true => (0.64 * corners).marked(Marker::Interpolated),
            false => 0.64 * corners.marked(Marker::Interpolated),
        };
        blocks.then(Unary::Squeeze)
    }

    /// The parts that 1.18 keeps outside the density functions.
    fn shaping(&self, rules: &Rules, scale: [f64; 2], y_factor: f64, splines: [Spline<usize>; 3]) -> Option<Shaping> {
        let sampling = BlendedScales { scale, factor: [80.0, y_factor], smear: 1.0 };
        (!rules.shaped_by_functions).then_some(Shaping {
            sampling,
            top_slide: self.top,
            bottom_slide: self.bottom,
            splines,
        })
    }

    /// Settings with no sea, climate, aquifers or veins.
    fn bare(&self, rules: &Rules, block: &str, density: Term) -> NoiseSettings {
        let zero = Density::Constant(0.0);
        let router = Router {
            final_density: self.finished(rules, density).0,
            preliminary_surface: match rules.surface_level_function {
                true => PreliminarySurface::Level(zero.clone()),
                false => PreliminarySurface::InitialDensity(zero.clone()),
            },
            climate: std::array::from_fn(|_| zero.clone()),
            aquifer: std::array::from_fn(|_| zero.clone()),
            veins: std::array::from_fn(|_| zero.clone()),
        };
        NoiseSettings {
            extent: self.extent,
            cell: self.cell,
            default_block: rules::state(block),
            default_fluid: rules::state("air"),
            sea_level: 0,
            aquifers: false,
            ore_veins: false,
            legacy_random: true,
            router,
            surface_rule: rules::block(block),
            spawn_target: Vec::new(),
            shaping: None,
        }
    }
}

/// Land away from rivers.
pub(crate) fn spawn_target() -> Vec<ClimateBox> {
    let any = [-1.0, 1.0];
    let inland = |weirdness| ClimateBox([any, any, [-0.11, 1.0], any, [0.0; 2], weirdness, [0.0; 2]]);
    vec![inland([-1.0, -0.16]), inland([0.16, 1.0])]
}

/// The height at which the land's density, without peaks or noise, has risen a little.
fn preliminary_surface(rules: &Rules, frame: &Frame, land: &Land) -> PreliminarySurface {
    let factor = land.factor.clone().by_column();
    let biased = |depth| frame.slid(rules, (SURFACE_BIAS + slope(depth, factor.clone())).clamp(-64.0, 64.0));
    let [_, _, _, _, depth, _] = land.climate.clone();
    if !rules.shaped_by_functions {
        return PreliminarySurface::InitialDensity(slope(depth, factor).0);
    }
    if !rules.surface_level_function {
        return PreliminarySurface::InitialDensity(biased(depth).0);
    }
    let offset = land.offset.clone().by_column();
    let depth_there = (SURFACE_DENSITY - SURFACE_BIAS) / 4.0 * factor.clone().then(Unary::Invert);
    PreliminarySurface::Level(Density::TopSurface {
        density: Box::new((-SURFACE_DENSITY + biased(land::depth(offset.clone()))).0),
        upper_bound: Box::new((128.0 + -128.0 * (depth_there + -1.0 * offset)).clamp(-40.0, 320.0).0),
        lower_bound: frame.extent.min_y,
        cell_height: frame.cell[1],
    })
}

fn overworld(worldgen: &mut Worldgen, rules: &Rules, variant: Variant) -> NoiseSettings {
    let frame = if variant == Variant::Amplified { AMPLIFIED } else { OVERWORLD };
    let land = land::add(worldgen, rules, variant);
    let density = caves::dug_into(land.density.clone().marked_if(rules.regrouped_density, Marker::CacheOnce));
    let bare = frame.bare(rules, "stone", density);
    let router = Router {
        final_density: Term(bare.router.final_density.clone()).min(named("overworld/caves/noodle")).0,
        preliminary_surface: preliminary_surface(rules, &frame, &land),
        climate: land.climate.map(|it| it.0),
        aquifer: caves::aquifers().map(|it| it.0),
        veins: caves::ore_veins().map(|it| it.0),
    };
    NoiseSettings {
        default_fluid: rules::state("water"),
        sea_level: 63,
        aquifers: true,
        ore_veins: true,
        legacy_random: false,
        router,
        surface_rule: overworld_surface::rule(rules),
        spawn_target: if rules.shaped_by_functions { spawn_target() } else { Vec::new() },
        shaping: frame.shaping(rules, [1.0, 1.0], 160.0, splines::all(variant == Variant::Amplified)),
        ..bare
    }
}

fn nether(worldgen: &mut Worldgen, rules: &Rules) -> NoiseSettings {
    let mut settings = if rules.shaped_by_functions {
        let density = define(worldgen, "nether/base_3d_noise", blended_noise([0.25, 0.375], 60.0, 8.0));
        NETHER.bare(rules, "netherrack", density)
    } else {
        // In 1.18 the Nether is the overworld's land with splines of 0.
        let land = land::add(worldgen, rules, Variant::Default);
        let mut settings = NETHER.bare(rules, "netherrack", land.density.clone());
        settings.router.preliminary_surface = preliminary_surface(rules, &NETHER, &land);
        settings.router.climate = land.climate.map(|it| it.0);
        settings
    };
    for (function, name) in settings.router.climate.iter_mut().zip(["temperature", "vegetation"]) {
        *function = match rules.nether_noises {
            true => climate_noise(&format!("nether/{name}"), [0.0.into(), 0.0.into()]).0,
            false => shifted(name).0,
        };
    }
    NoiseSettings {
        default_fluid: rules::state("lava"),
        sea_level: 32,
        surface_rule: nether_surface::rule(),
        shaping: NETHER.shaping(rules, [1.0, 3.0], 60.0, [0.0; 3].map(Spline::Constant)),
        ..settings
    }
}

fn end(worldgen: &mut Worldgen, rules: &Rules) -> NoiseSettings {
    let noise = match rules.shaped_by_functions {
        true => define(worldgen, "end/base_3d_noise", blended_noise([0.25, 0.25], 160.0, 4.0)),
        false => named("overworld/base_3d_noise"),
    };
    let density = define(worldgen, "end/sloped_cheese", Term(Density::EndIslands) + noise);
    let mut settings = END.bare(rules, "end_stone", density);
    let islands = Term(Density::EndIslands).by_column();
    if !rules.surface_level_function {
        let biased = END.slid(rules, SURFACE_BIAS + islands.clone());
        let density = if rules.shaped_by_functions { biased } else { islands.clone() };
        settings.router.preliminary_surface = PreliminarySurface::InitialDensity(density.0);
    }
    if rules.shaped_by_functions {
        let [_, _, _, erosion, ..] = &mut settings.router.climate;
        *erosion = islands.0;
    }
    NoiseSettings { shaping: END.shaping(rules, [2.0, 1.0], 160.0, [0.0, 1.0, 0.0].map(Spline::Constant)), ..settings }
}

pub(super) fn add(worldgen: &mut Worldgen, rules: &Rules) {
    land::add_shared(worldgen, rules);
    caves::add(worldgen, rules);
    let all = [
        ("overworld", overworld(worldgen, rules, Variant::Default)),
        ("large_biomes", overworld(worldgen, rules, Variant::LargeBiomes)),
        ("amplified", overworld(worldgen, rules, Variant::Amplified)),
        ("nether", nether(worldgen, rules)),
        ("end", end(worldgen, rules)),
    ];
    worldgen.settings.extend(all.map(|(name, settings)| (name.into(), settings)));
}
