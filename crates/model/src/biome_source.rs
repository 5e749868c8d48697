//! The trait that every biome generator implements, and the scale and height of a query.

use std::fmt;

use crate::names::named_enum;
use crate::{Area, Biome};

named_enum! {
    /// The size of the cells in which biomes are asked for.
    #[derive(Default)]
    Scale, "scale" {
        /// One block.
        Block = "1",
        /// 4 blocks, at which the game decides biomes.
        #[default]
        Quart = "4",
        /// 16 blocks.
        Chunk = "16",
        /// 64 blocks.
        Coarse = "64",
        /// 256 blocks.
        Coarsest = "256",
    }
}

impl Scale {
    /// The width of a cell, in blocks.
    pub const fn blocks(self) -> u32 {
        1 << (2 * self as u32)
    }
}

/// The height at which biomes are read, where they vary with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Height {
    /// The map of the surface, with no cave biomes.
    #[default]
    Surface,
    /// This y, in blocks.
    At(i32),
    /// The top solid block of each column's bare land. A source that knows no land reads the map of the surface.
    Ground,
}

impl fmt::Display for Height {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Surface => f.pad("surface"),
            Self::At(y) => y.fmt(f),
            Self::Ground => f.pad("ground"),
        }
    }
}

/// The biomes of one dimension of one world. Answers never depend on the area asked for or on an earlier query.
pub trait BiomeSource: Send + Sync {
    /// Writes the biomes of `area`, given in cells of `scale`, into `out`, z outer and x inner.
    ///
    /// # Panics
    /// If `out` does not hold exactly `area.len()` cells.
    fn fill(&self, scale: Scale, area: Area, y: Height, out: &mut [Biome]);

    /// The biomes of `area`, given in cells of `scale`, z outer and x inner.
    fn area(&self, scale: Scale, area: Area, y: Height) -> Vec<Biome> {
        let mut cells = vec![Biome::OCEAN; area.len()];
        self.fill(scale, area, y, &mut cells);
        cells
    }

    /// The biome of one cell. Asking for an area is much faster than asking for each of its cells.
    fn at(&self, scale: Scale, x: i32, z: i32, y: Height) -> Biome {
        let mut cell = [Biome::OCEAN];
        self.fill(scale, Area::new(x, z, 1, 1), y, &mut cell);
        cell[0]
    }

    /// The 1:4 biomes of `area` as the game's own biome search sees them, z outer and x inner. This differs from
    /// [`area`](Self::area) only from Java 1.18, where a tie between two biomes goes to the previous cell's biome.
    fn scan(&self, area: Area, y: Height) -> Vec<Biome> {
        self.area(Scale::Quart, area, y)
    }
}

/// A `Biome` is the biome source of a single-biome world.
impl BiomeSource for Biome {
    fn fill(&self, _: Scale, area: Area, _: Height, out: &mut [Biome]) {
        assert_eq!(out.len(), area.len(), "the buffer must fit the area");
        out.fill(*self);
    }
}
