//! Keeping a row to some biomes and heights.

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
