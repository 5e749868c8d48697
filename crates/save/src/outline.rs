//! The shapes in which land is asked for, and the shares into which it is cut.

use std::fmt;

use serde::{Deserialize, Serialize};
use worldloom_model::{Area, ChunkArea, ChunkPos};

/// The chunks of one dimension that are to be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// Every chunk of an area.
    Rectangle(ChunkArea),
    /// Every chunk with a block inside a circle.
    Circle(Circle),
}

/// A circle, in blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circle {
    /// The x of its centre.
    pub x: i32,
    /// The z of its centre.
    pub z: i32,
    /// Its radius.
    pub radius: u32,
}

impl Outline {
    /// The smallest square or rectangle about the outline.
    pub fn hull(self) -> ChunkArea {
        match self {
            Self::Rectangle(area) => area,
            Self::Circle(Circle { x, z, radius }) => Area::around(x, z, radius).chunks(),
        }
    }

    /// Whether the chunk at `pos` is asked for.
    pub fn contains(self, pos: ChunkPos) -> bool {
        let Self::Circle(Circle { x, z, radius }) = self else { return self.hull().contains(pos) };
        let gap = |centre: i32, chunk: i32| f64::from(centre.abs_diff(centre.clamp(chunk * 16, chunk * 16 + 15)));
        let (across, along) = (gap(x, pos.x), gap(z, pos.z));
        self.hull().contains(pos) && across * across + along * along <= f64::from(radius) * f64::from(radius)
    }
}

impl From<ChunkArea> for Outline {
    fn from(area: ChunkArea) -> Self {
        Self::Rectangle(area)
    }
}

/// One of several runs that each write some of a save's regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which run it is, from 1.
    pub number: u32,
    /// How many runs there are.
    pub count: u32,
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
