//! Configured carvers.

use crate::json::{Json, Result};
use crate::{Anchor, FloatProvider, HeightProvider, Member};

/// A carver with its configuration.
#[derive(Clone, Debug, PartialEq)]
pub struct Carver {
    /// The chance that it starts in a chunk.
    pub probability: f32,
    /// The height at which it starts.
    pub y: HeightProvider,
    /// How much taller than wide a room or a canyon is.
    pub y_scale: FloatProvider,
    /// The height up to which it leaves lava.
    pub lava_level: Anchor,
    /// The blocks that it may remove.
    pub replaceable: Vec<Member>,
    /// The kind of carver.
    pub shape: CarverShape,
}

/// The kinds of carver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CarverShape {
    /// Rooms and branching tunnels.
    Cave(Cave),
    /// Fewer, wider and taller tunnels, which ignore aquifers.
    NetherCave(Cave),
    /// A ravine.
    Canyon(Canyon),
}

/// The shape of a cave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cave {
    /// The factor of a tunnel's width.
    pub horizontal_radius_multiplier: FloatProvider,
    /// The factor of a tunnel's height.
    pub vertical_radius_multiplier: FloatProvider,
    /// The height of the floor, from -1 at a tunnel's bottom to 1 at its top.
    pub floor_level: FloatProvider,
}

/// The shape of a ravine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canyon {
    /// The pitch at its start.
    pub vertical_rotation: FloatProvider,
    /// The share of the greatest length that it has.
    pub distance_factor: FloatProvider,
    /// The radius that it gains toward its middle.
    pub thickness: FloatProvider,
    /// The mean height of a ledge.
    pub width_smoothness: i32,
    /// The factor of its width at each step.
    pub horizontal_radius_factor: FloatProvider,
    /// The factor of its height at its ends.
    pub vertical_radius_default_factor: f32,
    /// Added to that factor toward its middle.
    pub vertical_radius_center_factor: f32,
}

fn provider(json: &Json, name: &str) -> Result<FloatProvider> {
    FloatProvider::read(&json.get(name)?)
}

impl Carver {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let cave = || {
            let config = json.get("config")?;
            Ok(Cave {
                horizontal_radius_multiplier: provider(&config, "horizontal_radius_multiplier")?,
                vertical_radius_multiplier: provider(&config, "vertical_radius_multiplier")?,
                floor_level: provider(&config, "floor_level")?,
            })
        };
        let (shape, usual_blocks) = match json.kind()? {
            "cave" => (CarverShape::Cave(cave()?), "overworld_carver_replaceables"),
            "nether_cave" => (CarverShape::NetherCave(cave()?), "nether_carver_replaceables"),
            "canyon" => (CarverShape::Canyon(Canyon::read(&json.get("config")?)?), "overworld_carver_replaceables"),
            _ => return Err(json.unknown("carver")),
        };
        let config = json.get("config")?;
        Ok(Self {
            probability: config.get("probability")?.within(0.0..=1.0)? as f32,
            y: HeightProvider::read(&config.get("y")?)?,
            y_scale: provider(&config, "yScale")?,
            lava_level: Anchor::read(&config.get("lava_level")?)?,
            // 1.18.2 has no such key.
            replaceable: match config.optional("replaceable") {
                Some(blocks) => blocks.one_or_list(Member::read)?,
                None => vec![Member::tag(usual_blocks)],
            },
            shape,
        })
    }
}

impl Canyon {
    fn read(config: &Json) -> Result<Self> {
        let shape = config.get("shape")?;
        Ok(Self {
            vertical_rotation: provider(config, "vertical_rotation")?,
            distance_factor: provider(&shape, "distance_factor")?,
            thickness: provider(&shape, "thickness")?,
            width_smoothness: shape.get("width_smoothness")?.int(1..=i32::MAX)?,
            horizontal_radius_factor: provider(&shape, "horizontal_radius_factor")?,
            vertical_radius_default_factor: shape.get("vertical_radius_default_factor")?.f32()?,
            vertical_radius_center_factor: shape.get("vertical_radius_center_factor")?.f32()?,
        })
    }
}
