//! The rules of 1.18 and later, as far as they need no sample.

use serde_json::{Value, json};
use worldloom_climate::{BiomeBox, BiomeBoxes, Evidence, Nether, evidence};
use worldloom_model::{Biome, BiomeTable, Dimension, WorldOptions};
use worldloom_survey::climate::{Channel, Climate, ClimateError, Explorer};

use super::world;
use crate::refusal::Result;
use crate::{Api, Request};

/// The biomes that the playground can jump to.
const PRESETS: [Biome; 8] = [
    Biome::PLAINS,
    Biome::DESERT,
    Biome::CHERRY_GROVE,
    Biome::JAGGED_PEAKS,
    Biome::ICE_SPIKES,
    Biome::MANGROVE_SWAMP,
    Biome::MUSHROOM_FIELDS,
    Biome::DEEP_OCEAN,
];
/// A river, close to the edges of its box.
const RIVER_BANK: Climate = Climate([0, 335, -951, 0, 0, 305]);
/// A weirdness so far beyond the surface biomes' boxes that a cave biome's can be nearer.
const LEAKING: i32 = 13_500;
/// The Nether's climate plane is drawn from -1 to 1 on both axes, with this many cells a side.
const PLANE_SIDE: u32 = 240;

pub(super) fn rules(api: &Api, request: &Request) -> Result<Value> {
    let options = api.worlds.first_setup().options(request)?;
    let boxes = BiomeBoxes::of(options.game).ok_or(ClimateError::NoClimate(options.game))?;
    let all = Dimension::ALL.iter().flat_map(|dimension| worldloom_climate::biomes(options.game, *dimension)).flatten();
    let is_estimate = |dimension: &&Dimension| evidence(options.game, **dimension) == Some(Evidence::Estimate);
    let table = BiomeTable::stock(options.game);
    Ok(json!({
        "rules": Explorer::new(options.game)?.rules(),
        "biomes": all.map(|biome| world::biome(&table, biome)).collect::<Vec<_>>(),
        "estimated": Dimension::ALL.iter().filter(is_estimate).map(|it| it.name()).collect::<Vec<_>>(),
        "presets": presets(boxes),
        "nether": nether(&options),
    }))
}

pub(super) fn at(request: &Request) -> Result<Value> {
    let quantise = |reading: f64| (reading.clamp(-4.0, 4.0) * f64::from(Climate::UNIT)).round() as i32;
    let point = Climate(request.numbers("point")?.map(quantise));
    Ok(json!(Explorer::new(request.need("game")?)?.at(point)))
}

/// Points at depth 0, each checked to give its biome.
fn presets(boxes: &BiomeBoxes) -> Vec<Value> {
    let middle = |it: &BiomeBox| {
        let mut point = Climate(it.spans.map(|span| span.min.midpoint(span.max)));
        point[Channel::Depth] = 0;
        point
    };
    let inside = |biome: Biome| {
        let mut points = boxes.surface().filter(|it| it.biome == biome).map(middle);
        points.find(|point| boxes.biome(*point) == biome)
    };
    let leak = |cave: &BiomeBox| {
        let mut point = middle(cave);
        point[Channel::Weirdness] = point[Channel::Weirdness].signum() * LEAKING;
        (boxes.biome(point) == cave.biome).then_some((point, true))
    };
    let plain = PRESETS.into_iter().filter_map(inside).map(|point| (point, false));
    let points = [(RIVER_BANK, false)].into_iter().chain(plain).chain(boxes.caves().iter().filter_map(leak));
    let preset = |(point, leak): (Climate, bool)| {
        let readings = point.0.map(|value| f64::from(value) / f64::from(Climate::UNIT));
        json!({ "biome": boxes.biome(point).to_string(), "point": readings, "leak": leak })
    };
    points.map(preset).collect()
}

/// The prototypes, and the plane's ids with temperature to the right and humidity upward.
fn nether(options: &WorldOptions) -> Option<Value> {
    let nether = Nether::new(options)?;
    let reading = |cell: u32| (f64::from(cell) + 0.5) * 2.0 / f64::from(PLANE_SIDE) - 1.0;
    let cells = 0..PLANE_SIDE * PLANE_SIDE;
    let plane: Vec<_> = cells.map(|at| nether.biome([reading(at % PLANE_SIDE), -reading(at / PLANE_SIDE)]).0).collect();
    let prototypes = Nether::PROTOTYPES.map(|it| {
        json!({
            "biome": it.biome.to_string(), "temperature": it.temperature, "humidity": it.humidity, "penalty": it.penalty,
        })
    });
    Some(json!({ "prototypes": prototypes, "plane": plane }))
}
