//! Surface rules, which turn stone into soil, sand and bedrock.

use crate::json::{Json, Result};
use crate::providers::HEIGHTS;
use crate::registry::Registry;
use crate::{Anchor, Id, Member};

/// A rule, which gives a block or passes.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// This block state, as in `minecraft:deepslate[axis=y]`.
    Block(String),
    /// The terracotta of the badlands at this height.
    Bands,
    /// The first block that any of these gives.
    Sequence(Vec<Self>),
    /// A rule that holds under a condition.
    If(Condition, Box<Self>),
}

/// The terms that move a height which a [`Condition`] compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DepthTerms {
    /// How many times the column's surface depth is added to the height.
    pub surface_depth_multiplier: i32,
    /// Whether the block counts as lying on top of the stone above it.
    pub add_stone_depth: bool,
}

/// A test of one block.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// The block is in one of these biomes.
    Biome(Vec<Member>),
    /// A noise lies in a range, ends included.
    Noise {
        /// The noise's name.
        noise: Id,
        /// The range.
        range: [f64; 2],
        /// Whether it is read at the block's height, and not at y 0.
        is_3d: bool,
    },
    /// True up to the first height, false from the second, and between them drawn by the generator of this name.
    VerticalGradient(Id, [Anchor; 2]),
    /// The block is at or above a height.
    YAbove(Anchor, DepthTerms),
    /// The block is under no fluid, or at or above this offset from its top.
    Water(i32, DepthTerms),
    /// The block is near a floor or a ceiling.
    StoneDepth {
        /// Whether the depth is counted from below.
        ceiling: bool,
        /// The depth allowed, beyond the first block.
        offset: i32,
        /// Whether the column's surface depth is allowed too.
        add_surface_depth: bool,
        /// The most that a second noise adds.
        secondary_depth_range: i32,
    },
    /// The biome is cold enough for snow here.
    Temperature,
    /// The ground faces steeply north or east.
    Steep,
    /// The column's surface depth is not positive.
    Hole,
    /// The block is near the ground, and not in a deep cave.
    AbovePreliminarySurface,
    /// The opposite of a condition.
    Not(Box<Self>),
}

impl Rule {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        Ok(match json.kind()? {
            "block" => Self::Block(json.get("result_state")?.block_state()?),
            "bandlands" => Self::Bands,
            "sequence" => Self::Sequence(json.get("sequence")?.list(Self::read)?),
            "condition" => {
                Self::If(Condition::read(&json.get("if_true")?)?, Box::new(Self::read(&json.get("then_run")?)?))
            }
            _ => return Err(json.unknown("surface rule")),
        })
    }
}

impl Condition {
    fn read(json: &Json) -> Result<Self> {
        let anchor = |name| Anchor::read(&json.get(name)?);
        let blocks = |name| json.get(name)?.int(HEIGHTS);
        let level = || {
            let surface_depth_multiplier = json.get("surface_depth_multiplier")?.int(-20..=20)?;
            Ok(DepthTerms { surface_depth_multiplier, add_stone_depth: json.get("add_stone_depth")?.bool()? })
        };
        Ok(match json.kind()? {
            "biome" => Self::Biome(json.get("biome_is")?.one_or_list(Member::read)?),
            "noise_threshold" => Self::Noise {
                noise: json.get("noise")?.reference(Registry::Noise)?,
                range: [json.get("min_threshold")?.f64()?, json.get("max_threshold")?.f64()?],
                is_3d: json.flag("is_3d")?,
            },
            "vertical_gradient" => {
                let heights = [anchor("true_at_and_below")?, anchor("false_at_and_above")?];
                Self::VerticalGradient(json.get("random_name")?.id()?, heights)
            }
            "y_above" => Self::YAbove(anchor("anchor")?, level()?),
            "water" => Self::Water(blocks("offset")?, level()?),
            "stone_depth" => Self::StoneDepth {
                ceiling: json.get("surface_type")?.choice(&[("floor", false), ("ceiling", true)])?,
                offset: blocks("offset")?,
                add_surface_depth: json.get("add_surface_depth")?.bool()?,
                secondary_depth_range: blocks("secondary_depth_range")?,
            },
            "temperature" => Self::Temperature,
            "steep" => Self::Steep,
            "hole" => Self::Hole,
            "above_preliminary_surface" => Self::AbovePreliminarySurface,
            "not" => Self::Not(Box::new(Self::read(&json.get("invert")?)?)),
            _ => return Err(json.unknown("surface condition")),
        })
    }
}
