//! Rectangles and boxes.

use crate::{BlockPos, ChunkPos, RegionPos};

macro_rules! rectangle {
    ($(#[$meta:meta])* $type:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $type {
            /// The west edge.
            pub x: i32,
            /// The north edge.
            pub z: i32,
            /// The extent along x.
            pub width: u32,
            /// The extent along z.
            pub depth: u32,
        }

        impl $type {
            /// The rectangle with this north-west corner and size.
            pub const fn new(x: i32, z: i32, width: u32, depth: u32) -> Self {
                Self { x, z, width, depth }
            }

            /// The rectangle from (x, z) up to but not including (end_x, end_z); empty if they are not in order.
            #[inline]
            pub fn between(x: i32, z: i32, end_x: i32, end_z: i32) -> Self {
                Self::new(x, z, end_x.max(x).abs_diff(x), end_z.max(z).abs_diff(z))
            }

            /// One past the east edge.
            #[inline]
            pub const fn end_x(self) -> i32 {
                self.x.saturating_add_unsigned(self.width)
            }

            /// One past the south edge.
            #[inline]
            pub const fn end_z(self) -> i32 {
                self.z.saturating_add_unsigned(self.depth)
            }

            /// The number of positions in the rectangle.
            #[inline]
            pub const fn len(self) -> usize {
                self.width as usize * self.depth as usize
            }

            /// Whether the rectangle holds no positions.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.width == 0 || self.depth == 0
            }

            /// This rectangle with a margin on every side.
            #[inline]
            pub const fn grow(self, margin: u32) -> Self {
                let (x, z) = (self.x - margin as i32, self.z - margin as i32);
                Self::new(x, z, self.width + 2 * margin, self.depth + 2 * margin)
            }

            /// The overlap of two rectangles, which may be empty.
            #[inline]
            pub fn intersection(self, other: Self) -> Self {
                let (end_x, end_z) = (self.end_x().min(other.end_x()), self.end_z().min(other.end_z()));
                Self::between(self.x.max(other.x), self.z.max(other.z), end_x, end_z)
            }

            /// Cuts the rectangle into tiles of at most this size, z outer and x inner.
            pub fn tiles(self, width: u32, depth: u32) -> impl Iterator<Item = Self> + Clone {
                (self.z..self.end_z()).step_by(depth as usize).flat_map(move |z| {
                    (self.x..self.end_x())
                        .step_by(width as usize)
                        .map(move |x| Self::new(x, z, width, depth).intersection(self))
                })
            }

            #[inline]
            const fn place_of(self, x: i32, z: i32) -> Option<usize> {
                let (x, z) = (x.wrapping_sub(self.x) as u32, z.wrapping_sub(self.z) as u32);
                if x < self.width && z < self.depth {
                    Some(z as usize * self.width as usize + x as usize)
                } else {
                    None
                }
            }
        }
    };
}

rectangle! {
    /// A rectangle of cells: blocks, unless a [`Scale`](crate::Scale) goes with it.
    Area
}
rectangle! {
    /// A rectangle of chunks.
    ChunkArea
}

impl Area {
    /// The square from `radius` before (x, z) up to but not including `radius` after it.
    pub const fn around(x: i32, z: i32, radius: u32) -> Self {
        Self::new(x, z, 0, 0).grow(radius)
    }

    /// Whether the cell (x, z) is inside.
    #[inline]
    pub const fn contains(self, x: i32, z: i32) -> bool {
        self.place_of(x, z).is_some()
    }

    /// The index of the cell (x, z) in a buffer that runs z outer, x inner.
    #[inline]
    pub const fn index(self, x: i32, z: i32) -> Option<usize> {
        self.place_of(x, z)
    }

    /// The coarser cells that cover this area. Each is `size` of this area's cells on a side.
    #[inline]
    pub fn coarsen(self, size: u32) -> Self {
        let cell = |at: i32| at.div_euclid(size as i32);
        if self.is_empty() {
            return Self::new(cell(self.x), cell(self.z), 0, 0);
        }
        Self::between(cell(self.x), cell(self.z), cell(self.end_x() - 1) + 1, cell(self.end_z() - 1) + 1)
    }

    /// The chunks that cover this area of blocks.
    pub fn chunks(self) -> ChunkArea {
        let Self { x, z, width, depth } = self.coarsen(16);
        ChunkArea { x, z, width, depth }
    }
}

impl ChunkArea {
    /// The area of one chunk.
    pub const fn single(pos: ChunkPos) -> Self {
        Self::new(pos.x, pos.z, 1, 1)
    }

    /// The chunks that one region file stores.
    pub const fn of_region(pos: RegionPos) -> Self {
        Self::new(pos.x * 32, pos.z * 32, 32, 32)
    }

    /// The smallest area that holds both areas.
    pub fn hull(self, other: Self) -> Self {
        let (end_x, end_z) = (self.end_x().max(other.end_x()), self.end_z().max(other.end_z()));
        Self::between(self.x.min(other.x), self.z.min(other.z), end_x, end_z)
    }

    /// Whether the chunk is inside.
    #[inline]
    pub const fn contains(self, pos: ChunkPos) -> bool {
        self.index(pos).is_some()
    }

    /// The index of the chunk among [`positions`](Self::positions).
    #[inline]
    pub const fn index(self, pos: ChunkPos) -> Option<usize> {
        self.place_of(pos.x, pos.z)
    }

    /// The chunks in the area, z outer and x inner.
    pub fn positions(self) -> impl Iterator<Item = ChunkPos> + Clone {
        (self.z..self.end_z()).flat_map(move |z| (self.x..self.end_x()).map(move |x| ChunkPos::new(x, z)))
    }

    /// This area in block coordinates.
    pub const fn blocks(self) -> Area {
        Area::new(self.x * 16, self.z * 16, self.width * 16, self.depth * 16)
    }
}

/// A box of blocks, with both corners included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BoundingBox {
    /// The lowest north-west block.
    pub min: BlockPos,
    /// The highest south-east block.
    pub max: BlockPos,
}

impl BoundingBox {
    /// The box between two corners.
    pub const fn new(min: BlockPos, max: BlockPos) -> Self {
        Self { min, max }
    }

    /// The box from the six numbers that saves hold.
    pub const fn from_array([x0, y0, z0, x1, y1, z1]: [i32; 6]) -> Self {
        Self::new(BlockPos::new(x0, y0, z0), BlockPos::new(x1, y1, z1))
    }

    /// The six numbers that saves hold: x0, y0, z0, x1, y1, z1.
    pub const fn to_array(self) -> [i32; 6] {
        [self.min.x, self.min.y, self.min.z, self.max.x, self.max.y, self.max.z]
    }

    /// Whether the block is inside.
    #[inline]
    pub const fn contains(self, pos: BlockPos) -> bool {
        self.intersects(Self::new(pos, pos))
    }

    /// Whether the two boxes share a block.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.overlaps_from_above(other) && self.max.y >= other.min.y && self.min.y <= other.max.y
    }

    /// Whether the two boxes share a column, at any height.
    #[inline]
    pub const fn overlaps_from_above(self, other: Self) -> bool {
        self.max.x >= other.min.x && self.min.x <= other.max.x && self.max.z >= other.min.z && self.min.z <= other.max.z
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::new(
            BlockPos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y), self.min.z.min(other.min.z)),
            BlockPos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y), self.max.z.max(other.max.z)),
        )
    }

    /// This box, moved.
    pub const fn offset(self, x: i32, y: i32, z: i32) -> Self {
        Self::new(self.min.offset(x, y, z), self.max.offset(x, y, z))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_round_outward_to_chunks() {
        assert_eq!(Area::new(-8, -8, 16, 25).chunks(), ChunkArea::new(-1, -1, 2, 3));
        assert_eq!(Area::new(16, -32, 16, 32).chunks(), ChunkArea::new(1, -2, 1, 2));
    }

    #[test]
    fn tiles_cover_an_area_once() {
        let area = ChunkArea::new(-5, 3, 11, 7);
        let mut covered: Vec<_> = area.tiles(4, 3).flat_map(ChunkArea::positions).collect();
        covered.sort_by_key(|pos| (pos.z, pos.x));
        assert_eq!(covered, area.positions().collect::<Vec<_>>());
    }
}
