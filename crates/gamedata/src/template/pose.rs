//! Where a template stands, and how it is turned and mirrored.

use worldloom_model::{BlockPos, BoundingBox};
use worldloom_noise::JavaRandom;

/// A turn about the vertical axis, seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// No turn.
    #[default]
    None,
    /// North becomes east.
    Clockwise90,
    /// North becomes south.
    Clockwise180,
    /// North becomes west.
    Counterclockwise90,
}

impl Rotation {
    /// All four turns, in the game's order.
    pub const ALL: [Self; 4] = [Self::None, Self::Clockwise90, Self::Clockwise180, Self::Counterclockwise90];

    /// A random turn, using one random number.
    pub fn random(random: &mut JavaRandom) -> Self {
        Self::ALL[random.next_int(4) as usize]
    }

    /// This turn and then `other`.
    #[must_use]
    pub const fn then(self, other: Self) -> Self {
        Self::ALL[(self as usize + other as usize) % 4]
    }

    /// An offset, turned.
    #[inline]
    pub const fn apply(self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        match self {
            Self::None => [x, y, z],
            Self::Clockwise90 => [-z, y, x],
            Self::Clockwise180 => [-x, y, -z],
            Self::Counterclockwise90 => [z, y, -x],
        }
    }

    /// The size of a box once it is turned.
    pub fn size(self, size: [i32; 3]) -> [i32; 3] {
        self.apply(size).map(i32::abs)
    }

    /// The turn's name in a save.
    pub const fn name(self) -> &'static str {
        ["NONE", "CLOCKWISE_90", "CLOCKWISE_180", "COUNTERCLOCKWISE_90"][self as usize]
    }
}

/// A reflection, which is applied before the rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mirror {
    /// No reflection.
    #[default]
    None,
    /// Swaps north and south.
    LeftRight,
    /// Swaps east and west.
    FrontBack,
}

impl Mirror {
    /// An offset, reflected.
    #[inline]
    pub const fn apply(self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        match self {
            Self::None => [x, y, z],
            Self::LeftRight => [x, y, -z],
            Self::FrontBack => [-x, y, z],
        }
    }

    /// The reflection's name in a save.
    pub const fn name(self) -> &'static str {
        ["NONE", "LEFT_RIGHT", "FRONT_BACK"][self as usize]
    }
}

/// The place and the orientation of a template.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    /// Where the template's first corner would lie if it were not turned.
    pub origin: BlockPos,
    /// The turn about `pivot`.
    pub rotation: Rotation,
    /// The reflection about `origin`.
    pub mirror: Mirror,
    /// The x and z, within the template, of the column that the rotation leaves in place.
    pub pivot: [i32; 2],
}

impl Pose {
    /// A template that is turned about its first corner, which lies at `origin`.
    pub const fn new(origin: BlockPos, rotation: Rotation) -> Self {
        Self { origin, rotation, mirror: Mirror::None, pivot: [0, 0] }
    }

    /// A turned template of this `size` whose lowest north-west block lies at `corner`.
    pub fn with_corner_at(corner: BlockPos, rotation: Rotation, size: [i32; 3]) -> Self {
        let least = Self::new(BlockPos::default(), rotation).bounds(size).min;
        Self::new(corner.offset(-least.x, 0, -least.z), rotation)
    }

    /// An offset or a direction within the template, as it points in the world.
    #[inline]
    pub const fn direction(self, offset: [i32; 3]) -> [i32; 3] {
        self.rotation.apply(self.mirror.apply(offset))
    }

    /// The world position of a block of the template.
    #[inline]
    pub const fn pos(self, at: [i32; 3]) -> BlockPos {
        let [pivot_x, pivot_z] = self.pivot;
        let [x, y, z] = self.mirror.apply(at);
        let [x, y, z] = self.rotation.apply([x - pivot_x, y, z - pivot_z]);
        self.origin.offset(x + pivot_x, y, z + pivot_z)
    }

    /// The world position of a point of the template, such as an entity's feet.
    pub fn point(self, at: [f64; 3]) -> [f64; 3] {
        // Blocks turn about their middles, so a point is measured from the middle of the first block.
        let first = self.pos([0, 0, 0]);
        let [east, south] = [[1, 0, 0], [0, 0, 1]].map(|axis| self.direction(axis).map(f64::from));
        let along = |axis: usize| 0.5 + (at[0] - 0.5) * east[axis] + (at[2] - 0.5) * south[axis];
        [f64::from(first.x) + along(0), f64::from(first.y) + at[1], f64::from(first.z) + along(2)]
    }

    /// The box that a template of this size fills.
    pub fn bounds(self, size: [i32; 3]) -> BoundingBox {
        let [near, far] = [[0; 3], size.map(|side| side - 1)].map(|corner| self.pos(corner));
        BoundingBox::new(near, near).union(BoundingBox::new(far, far))
    }
}
