//! A cell with its eight neighbours.

use crate::Biome;

/// A cell of the parent layer and its eight neighbours. North is toward -z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Around {
    /// The cell's x, in cells of this layer.
    pub x: i32,
    /// The cell's z, in cells of this layer.
    pub z: i32,
    /// The cell itself.
    pub centre: Biome,
    /// The cell at z - 1.
    pub north: Biome,
    /// The cell at x + 1.
    pub east: Biome,
    /// The cell at x - 1.
    pub west: Biome,
    /// The cell at z + 1.
    pub south: Biome,
    corners: [Biome; 4],
}

impl Around {
    /// The cell (x, z) in the middle of three rows, which run from north to south.
    #[inline(always)]
    pub const fn new(x: i32, z: i32, rows: [[Biome; 3]; 3]) -> Self {
        let [[north_west, north, north_east], [west, centre, east], [south_west, south, south_east]] = rows;
        Self { x, z, centre, north, east, west, south, corners: [north_west, north_east, south_west, south_east] }
    }

    /// The neighbours to the north, east, west and south.
    #[inline(always)]
    pub const fn sides(&self) -> [Biome; 4] {
        [self.north, self.east, self.west, self.south]
    }

    /// The neighbours to the north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub const fn corners(&self) -> [Biome; 4] {
        self.corners
    }
}
