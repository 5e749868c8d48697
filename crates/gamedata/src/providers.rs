//! Heights and numbers that are given as a way to draw them.

use std::ops::RangeInclusive;

use worldloom_model::HeightRange;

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
    /// Draws a y, with anchors measured in `heights`. `next_int` draws a number below its bound.
    #[inline]
    pub fn draw(self, heights: HeightRange, mut next_int: impl FnMut(i32) -> i32) -> i32 {
        let y = |anchor: Anchor| anchor.resolve(heights.min_y, heights.height as i32);
        let ([min, max], spread) = match self {
            Self::Constant(anchor) => return y(anchor),
            Self::Between(ends, spread) => (ends.map(y), spread),
        };
        let span = max - min;
        let mut up_to = |most: i32| next_int(most + 1);
        min + match spread {
            _ if span < 0 => 0,
            HeightSpread::Trapezoid(plateau) if plateau < span => {
                let slope = (span - plateau) / 2;
                up_to(span - slope) + up_to(slope)
            }
            HeightSpread::Uniform | HeightSpread::Trapezoid(_) => up_to(span),
            HeightSpread::BiasedToBottom(inner) | HeightSpread::VeryBiasedToBottom(inner) if span < inner => 0,
            HeightSpread::BiasedToBottom(inner) => {
                let most = up_to(span - inner) + inner - 1;
                up_to(most)
            }
            HeightSpread::VeryBiasedToBottom(inner) => {
                // PARITY: here a range of one value takes no draw.
                let mut up_to = |most: i32| if most <= 0 { 0 } else { up_to(most) };
                let first = inner + up_to(span - inner);
                let second = up_to(first - 1);
                up_to(second - 1 + inner)
            }
        }
    }

    /// Reads an anchor, or an object with a `type`.
    pub fn read(json: &Json) -> Result<Self> {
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
    /// Draws a number. `next_float` draws one from 0 up to 1.
    #[inline]
    pub fn draw(self, mut next_float: impl FnMut() -> f32) -> f32 {
        match self {
            Self::Constant(value) => value,
            Self::Uniform(min, max) => next_float() * (max - min) + min,
            Self::Trapezoid(min, max, plateau) => {
                let slope = (max - min - plateau) / 2.0;
                min + next_float() * (max - min - slope) + next_float() * slope
            }
        }
    }

    /// Reads a number, or an object with a `type`.
    pub fn read(json: &Json) -> Result<Self> {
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
