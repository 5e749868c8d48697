//! Positions, one type for each unit of length.

use std::fmt;

/// The position of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockPos {
    /// The x coordinate, which grows eastward.
    pub x: i32,
    /// The y coordinate, which grows upward.
    pub y: i32,
    /// The z coordinate, which grows southward.
    pub z: i32,
}

impl BlockPos {
    /// The block at (x, y, z).
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// This position, moved.
    #[inline]
    pub const fn offset(self, x: i32, y: i32, z: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.z + z)
    }

    /// The block on top of this one.
    #[inline]
    pub const fn above(self) -> Self {
        self.offset(0, 1, 0)
    }

    /// The block under this one.
    #[inline]
    pub const fn below(self) -> Self {
        self.offset(0, -1, 0)
    }

    /// The block of the same column at height `y`.
    #[inline]
    pub const fn with_y(self, y: i32) -> Self {
        Self { y, ..self }
    }

    /// The four neighbours at this height: west, east, north, south.
    #[inline]
    pub const fn sides(self) -> [Self; 4] {
        [self.offset(-1, 0, 0), self.offset(1, 0, 0), self.offset(0, 0, -1), self.offset(0, 0, 1)]
    }

    /// The six neighbours: west, east, down, up, north, south.
    #[inline]
    pub const fn neighbours(self) -> [Self; 6] {
        let [west, east, north, south] = self.sides();
        [west, east, self.below(), self.above(), north, south]
    }

    /// The chunk that holds this block.
    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x >> 4, self.z >> 4)
    }

    /// The 4×4 cell that holds this block.
    pub const fn quart(self) -> QuartPos {
        QuartPos::new(self.x >> 2, self.z >> 2)
    }
}

impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

macro_rules! plane_position {
    ($(#[$meta:meta])* $type:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type {
            /// The x coordinate, which grows eastward.
            pub x: i32,
            /// The z coordinate, which grows southward.
            pub z: i32,
        }

        impl $type {
            /// The position (x, z).
            pub const fn new(x: i32, z: i32) -> Self {
                Self { x, z }
            }

            /// This position, moved.
            #[inline]
            pub const fn offset(self, x: i32, z: i32) -> Self {
                Self::new(self.x + x, self.z + z)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "({}, {})", self.x, self.z)
            }
        }
    };
}

plane_position! {
    /// The position of a 4×4 cell of blocks.
    QuartPos
}
plane_position! {
    /// The position of a chunk, 16×16 blocks.
    ChunkPos
}
plane_position! {
    /// The position of a region file, 32×32 chunks.
    RegionPos
}

impl ChunkPos {
    /// The block at (x, y, z) from this chunk's north-west corner.
    #[inline]
    pub const fn block(self, x: i32, y: i32, z: i32) -> BlockPos {
        BlockPos::new(self.x * 16 + x, y, self.z * 16 + z)
    }

    /// The region that stores this chunk.
    pub const fn region(self) -> RegionPos {
        RegionPos::new(self.x >> 5, self.z >> 5)
    }
}
