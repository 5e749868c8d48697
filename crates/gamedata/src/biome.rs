//! Biomes, as far as they shape the land, and the sources that place them.

use std::collections::BTreeMap;

use crate::json::{Json, Result};
use crate::registry::Registry;
use crate::{Carver, Id, limits};

/// The parts of a biome that the surface and the carvers read.
#[derive(Clone, Debug, PartialEq)]
pub struct BiomeSettings {
    /// The temperature at sea level.
    pub temperature: f32,
    /// Whether it has warm patches, as frozen oceans do.
    pub frozen: bool,
    /// The carvers that start in it.
    pub carvers: Vec<Id>,
}

impl BiomeSettings {
    pub(crate) fn read(json: &Json, inline_carvers: &mut BTreeMap<Id, Carver>) -> Result<Self> {
        let mut carver = |it: &Json| {
            if it.value.is_string() {
                return it.reference(Registry::Carver);
            }
            inline_carvers.insert(it.inline_id(), Carver::read(it)?);
            Ok(it.inline_id())
        };
        let carvers = json.get("carvers")?;
        // Before 1.21.2 they are listed by step, and only the step `air` is run.
        let by_step = carvers.value.is_object() && carvers.optional("type").is_none();
        let carvers = if by_step { carvers.optional("air") } else { Some(carvers) };
        let modifier = json.optional("temperature_modifier");
        Ok(Self {
            temperature: json.get("temperature")?.f32()?,
            frozen: modifier.map_or(Ok(false), |it| it.choice(&[("none", false), ("frozen", true)]))?,
            carvers: carvers.map_or(Ok(Vec::new()), |it| it.one_or_list(&mut carver))?,
        })
    }
}

/// The least and the greatest temperature, humidity, continentalness, erosion, depth, weirdness and offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClimateBox(pub [[f32; 2]; 7]);

impl ClimateBox {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let mut spans = [[0.0; 2]; 7];
        let names = ["temperature", "humidity", "continentalness", "erosion", "depth", "weirdness", "offset"];
        for (span, name) in spans.iter_mut().zip(names) {
            let json = json.get(name)?;
            let end = |it: &Json| Ok(it.within(-2.0..=2.0)? as f32);
            let ends = match json.optional("min") {
                Some(min) => vec![end(&min)?, end(&json.get("max")?)?],
                None => json.one_or_list(end)?,
            };
            *span = match ends[..] {
                [point] => [point; 2],
                [min, max] if min <= max => [min, max],
                _ => return Err(json.error("must be one number, or two in ascending order")),
            };
        }
        Ok(Self(spans))
    }
}

/// How a dimension's biomes are placed.
#[derive(Clone, Debug, PartialEq)]
pub enum BiomeSource {
    /// One biome.
    Fixed(Id),
    /// These biomes in turn, in squares of 2 to the power of this scale chunks.
    Checkerboard(Vec<Id>, i32),
    /// The End's five, by the height of its islands.
    End,
    /// By climate, with the boxes of the parameter list of this name.
    Preset(Id),
    /// By climate, with these boxes.
    Boxes(Vec<(ClimateBox, Id)>),
}

impl BiomeSource {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let biome = |it: &Json| it.reference(Registry::Biome);
        let (source, count) = match json.kind()? {
            "fixed" => return Ok(Self::Fixed(biome(&json.get("biome")?)?)),
            "the_end" => return Ok(Self::End),
            "checkerboard" => {
                let biomes = json.get("biomes")?.one_or_list(biome)?;
                let count = biomes.len();
                (Self::Checkerboard(biomes, json.optional("scale").map_or(Ok(2), |it| it.int(0..=62))?), count)
            }
            "multi_noise" => {
                if let Some(preset) = json.optional("preset") {
                    return Ok(Self::Preset(preset.reference(Registry::ParameterList)?));
                }
                let entry = |it: &Json| Ok((ClimateBox::read(&it.get("parameters")?)?, biome(&it.get("biome")?)?));
                let boxes = json.get("biomes")?.list(entry)?;
                let count = boxes.len();
                (Self::Boxes(boxes), count)
            }
            _ => return Err(json.unknown("biome source")),
        };
        if !(1..=limits::CLIMATE_BOXES).contains(&count) {
            return Err(json.get("biomes")?.error(format!("must have from 1 to {} entries", limits::CLIMATE_BOXES)));
        }
        Ok(source)
    }
}
