//! Keeping a row to some biomes and heights, or to a part of the End.

use std::ops::Range;

use worldloom_levelsource::Level;
use worldloom_model::{Biome, BlockPos, Chunk};

/// Where a [`Row`](crate::Row) may place things. A vein is cut off at the limits; a tree need only have its foot inside.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The biomes, column by column; `None` for all.
    pub biomes: Option<Vec<Biome>>,
    /// The allowed heights.
    pub y: Range<i32>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { biomes: None, y: 0..Chunk::HEIGHT }
    }
}

impl Limits {
    /// Whether `pos` lies inside the limits.
    #[inline]
    pub fn allow(&self, level: &Level, pos: BlockPos) -> bool {
        self.y.contains(&pos.y) && self.biomes.as_ref().is_none_or(|biomes| biomes.contains(&level.biome(pos.x, pos.z)))
    }
}

/// A part of the End from Java 1.9, beyond the reach of its central island.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndZone {
    /// The void, well away from the outer islands.
    Void,
    /// The high middles of the outer islands.
    Highlands,
}

impl EndZone {
    /// Whether the window lies in this zone.
    pub(crate) fn holds(self, level: &Level) -> bool {
        let height = level.chunk(level.window()).and_then(|chunk| chunk.handover.island_height);
        height.is_some_and(|height| match self {
            Self::Void => height < -20.0,
            Self::Highlands => height > 40.0,
        })
    }
}
