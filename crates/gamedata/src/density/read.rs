//! Density functions from JSON.

use serde_json::Value;

use super::{Binary, BlendedScales, Density, Marker, Rarity, ShaperPart, Shift, Spline, Unary};
use crate::json::{Json, Result};
use crate::providers::HEIGHTS;
use crate::registry::Registry;

/// A constant or a bound, within the game's own limits.
fn bounded(json: &Json) -> Result<f64> {
    json.within(-1e6..=1e6)
}

impl BlendedScales {
    pub(crate) fn read(json: &Json, smear: f64) -> Result<Self> {
        let scale = |name| json.get(name)?.within(0.001..=1000.0);
        Ok(Self {
            scale: [scale("xz_scale")?, scale("y_scale")?],
            factor: [scale("xz_factor")?, scale("y_factor")?],
            smear,
        })
    }
}

impl Density {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        match json.value {
            Value::Number(_) => Ok(Self::Constant(bounded(json)?)),
            Value::String(_) => Ok(Self::Named(json.reference(Registry::Density)?)),
            _ => Self::read_node(json),
        }
    }

    fn read_node(json: &Json) -> Result<Self> {
        let part = |name| Self::read(&json.get(name)?);
        let boxed = |name| part(name).map(Box::new);
        let three = |[a, b, c]: [_; 3]| Ok(Box::new([part(a)?, part(b)?, part(c)?]));
        let pair = |low, high| Ok([bounded(&json.get(low)?)?, bounded(&json.get(high)?)?]);
        let noise_at = |name| json.get(name)?.reference(Registry::Noise);
        let unary = |op| Ok(Self::Unary(op, boxed("argument")?));
        let marked = |marker| Ok(Self::Marked(marker, boxed("argument")?));
        let binary = |op| Ok(Self::Binary(op, Box::new([part("argument1")?, part("argument2")?])));
        let noise = |shift| {
            let xz_scale = json.get("xz_scale")?.f64()?;
            Ok(Self::Noise { noise: noise_at("noise")?, xz_scale, y_scale: json.get("y_scale")?.f64()?, shift })
        };
        match json.kind()? {
            "constant" => Ok(Self::Constant(bounded(&json.get("argument")?)?)),
            "abs" => unary(Unary::Abs),
            "square" => unary(Unary::Square),
            "cube" => unary(Unary::Cube),
            "half_negative" => unary(Unary::HalfNegative),
            "quarter_negative" => unary(Unary::QuarterNegative),
            "invert" => unary(Unary::Invert),
            "squeeze" => unary(Unary::Squeeze),
            "add" => binary(Binary::Add),
            "mul" => binary(Binary::Mul),
            "min" => binary(Binary::Min),
            "max" => binary(Binary::Max),
            "interpolated" => marked(Marker::Interpolated),
            "flat_cache" => marked(Marker::FlatCache),
            "cache_2d" => marked(Marker::Cache2d),
            "cache_once" => marked(Marker::CacheOnce),
            "cache_all_in_cell" => marked(Marker::CacheAllInCell),
            "blend_density" => marked(Marker::BlendDensity),
            "blend_alpha" => Ok(Self::BlendAlpha),
            "blend_offset" => Ok(Self::BlendOffset),
            "end_islands" => Ok(Self::EndIslands),
            "slide" => Ok(Self::Slide(boxed("argument")?)),
            "clamp" => Ok(Self::Clamp(boxed("input")?, pair("min", "max")?)),
            "noise" => noise(None),
            "shifted_noise" => noise(Some(three(["shift_x", "shift_y", "shift_z"])?)),
            "shift" => Ok(Self::Shift(Shift::Whole, noise_at("argument")?)),
            "shift_a" => Ok(Self::Shift(Shift::A, noise_at("argument")?)),
            "shift_b" => Ok(Self::Shift(Shift::B, noise_at("argument")?)),
            "y_clamped_gradient" => {
                let heights = [json.get("from_y")?.int(HEIGHTS)?, json.get("to_y")?.int(HEIGHTS)?];
                Ok(Self::Gradient(heights, pair("from_value", "to_value")?))
            }
            "range_choice" => {
                let functions = three(["input", "when_in_range", "when_out_of_range"])?;
                Ok(Self::RangeChoice(pair("min_inclusive", "max_exclusive")?, functions))
            }
            "interval_select" => {
                let thresholds = json.get("thresholds")?.list(Json::f64)?;
                let functions = json.get("functions")?.list(Self::read)?;
                if functions.len() != thresholds.len() + 1 || !thresholds.is_sorted() {
                    return Err(json.error("needs ascending thresholds, and one function more than thresholds"));
                }
                Ok(Self::IntervalSelect(boxed("input")?, thresholds, functions))
            }
            "weird_scaled_sampler" => {
                let choices = [("type_1", Rarity::Tunnels), ("type_2", Rarity::Caves)];
                let rarity = json.get("rarity_value_mapper")?.choice(&choices)?;
                Ok(Self::WeirdScaled(rarity, noise_at("noise")?, boxed("input")?))
            }
            "spline" => {
                let spline = Self::Spline(Box::new(Spline::read(&json.get("spline")?, &Self::read)?));
                // Only 1.18.2 has the bounds.
                match json.optional("min_value") {
                    Some(_) => Ok(Self::Clamp(Box::new(spline), pair("min_value", "max_value")?)),
                    None => Ok(spline),
                }
            }
            "terrain_shaper_spline" => {
                use ShaperPart::{Factor, Jaggedness, Offset};
                let choices = [("offset", Offset), ("factor", Factor), ("jaggedness", Jaggedness)];
                let inputs = three(["continentalness", "erosion", "weirdness"])?;
                Ok(Self::Shaper(json.get("spline")?.choice(&choices)?, pair("min_value", "max_value")?, inputs))
            }
            "old_blended_noise" => match json.optional("smear_scale_multiplier") {
                Some(smear) => Ok(Self::Blended(Some(BlendedScales::read(json, smear.within(1.0..=8.0)?)?))),
                None => Ok(Self::Blended(None)),
            },
            "find_top_surface" => Ok(Self::TopSurface {
                density: boxed("density")?,
                upper_bound: boxed("upper_bound")?,
                lower_bound: json.get("lower_bound")?.int(HEIGHTS)?,
                cell_height: json.get("cell_height")?.int(1..=*HEIGHTS.end())?,
            }),
            _ => Err(json.unknown("density function")),
        }
    }
}
