//! Heights and numbers that are given as a way to draw them.

use std::ops::RangeInclusive;

use crate::json::{Json, Result};

/// The heights that a file may name.
pub(crate) const HEIGHTS: RangeInclusive<i32> = -4064..=4064;

/// A height, which may be measured from an end of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// This y.
    Absolute(i32),
    /// So far above the lowest block.
    AboveBottom(i32),
    /// So far below the highest block.
    BelowTop(i32),
}

impl Anchor {
    /// The y in a world of `height` blocks from `min_y`.
    pub const fn resolve(self, min_y: i32, height: i32) -> i32 {
        match self {
            Self::Absolute(y) => y,
            Self::AboveBottom(blocks) => min_y + blocks,
            Self::BelowTop(blocks) => min_y + height - 1 - blocks,
        }
    }

    pub(crate) fn read(json: &Json) -> Result<Self> {
        if let Some(blocks) = json.optional("above_bottom") {
            Ok(Self::AboveBottom(blocks.int(HEIGHTS)?))
        } else if let Some(blocks) = json.optional("below_top") {
            Ok(Self::BelowTop(blocks.int(HEIGHTS)?))
        } else {
            Ok(Self::Absolute(json.get("absolute")?.int(HEIGHTS)?))
        }
    }
}

/// A way to draw a height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightProvider {
    /// One height, with no draw.
    Constant(Anchor),
    /// From the first height to the second, both included.
    Between([Anchor; 2], HeightSpread),
}

/// How the draws of a [`HeightProvider`] are spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightSpread {
    /// Evenly.
    Uniform,
    /// Falling off on both sides of a plateau of this many blocks.
    Trapezoid(i32),
    /// Falling off above this many blocks from the bottom.
    BiasedToBottom(i32),
    /// Falling off faster.
    VeryBiasedToBottom(i32),
}

impl HeightProvider {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        if json.optional("type").is_none() {
            return Ok(Self::Constant(Anchor::read(json)?));
        }
        let blocks = |name, least| json.optional(name).map_or(Ok(least), |it| it.int(least..=*HEIGHTS.end()));
        let spread = match json.kind()? {
            "constant" => return Ok(Self::Constant(Anchor::read(&json.get("value")?)?)),
            "uniform" => HeightSpread::Uniform,
            "trapezoid" => HeightSpread::Trapezoid(blocks("plateau", 0)?),
            "biased_to_bottom" => HeightSpread::BiasedToBottom(blocks("inner", 1)?),
            "very_biased_to_bottom" => HeightSpread::VeryBiasedToBottom(blocks("inner", 1)?),
            _ => return Err(json.unknown("height provider")),
        };
        let end = |name| Anchor::read(&json.get(name)?);
        Ok(Self::Between([end("min_inclusive")?, end("max_inclusive")?], spread))
    }
}

/// A way to draw a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FloatProvider {
    /// One number, with no draw.
    Constant(f32),
    /// Evenly, from the first number up to the second.
    Uniform(f32, f32),
    /// From the first number to the second, falling off on both sides of a plateau as wide as the third.
    Trapezoid(f32, f32, f32),
}

impl FloatProvider {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        // The limit bounds the length and the width of a tunnel.
        let number = |json: &Json| Ok(json.within(-100.0..=100.0)? as f32);
        if json.value.is_number() {
            return Ok(Self::Constant(number(json)?));
        }
        // Before 1.20.5 the fields lie one level down.
        let fields = json.optional("value").unwrap_or_else(|| json.clone());
        let field = |name| number(&fields.get(name)?);
        match json.kind()? {
            "constant" => Ok(Self::Constant(number(&fields)?)),
            "uniform" => Ok(Self::Uniform(field("min_inclusive")?, field("max_exclusive")?)),
            "trapezoid" => Ok(Self::Trapezoid(field("min")?, field("max")?, field("plateau")?)),
            _ => Err(json.unknown("float provider")),
        }
    }
}
