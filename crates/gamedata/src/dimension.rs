//! Dimensions: a height and a generator.

use crate::json::{Json, Result};
use crate::{BiomeSource, DataError, Id};

/// The heights of a dimension, which are whole sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DimensionType {
    /// The lowest y.
    pub min_y: i32,
    /// The number of blocks from there up.
    pub height: i32,
}

impl DimensionType {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let min_y = json.get("min_y")?.int(-2032..=2016)?;
        let height = json.get("height")?.int(16..=2032 - min_y)?;
        if min_y % 16 != 0 || height % 16 != 0 {
            return Err(json.error("min_y and height must be multiples of 16"));
        }
        Ok(Self { min_y, height })
    }
}

/// One dimension of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Stem {
    /// The name of its [`DimensionType`].
    pub dimension_type: Id,
    /// The maker of its chunks.
    pub generator: Generator,
}

/// The maker of a dimension's chunks.
#[derive(Clone, Debug, PartialEq)]
pub enum Generator {
    /// The [`NoiseSettings`](crate::NoiseSettings) of this name, with these biomes.
    Noise(Id, BiomeSource),
    /// Any other kind, with the refusal to give if this dimension is asked for.
    Other(DataError),
}
