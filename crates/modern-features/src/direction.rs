//! The six directions, and walks over positions.

use worldloom_gamedata::{Mirror, Rotation};
use worldloom_model::{BlockPos, BoundingBox};

/// One of the three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// From west to east.
    X,
    /// From the bottom to the top.
    Y,
    /// From north to south.
    Z,
}

impl Axis {
    /// The value of the `axis` property.
    pub const fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }
}

/// One of a block's six faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward lower y.
    Down,
    /// Toward higher y.
    Up,
    /// Toward lower z.
    North,
    /// Toward higher z.
    South,
    /// Toward lower x.
    West,
    /// Toward higher x.
    East,
}

impl Direction {
    /// All six, in the order in which the game walks them and draws one.
    pub const ALL: [Self; 6] = [Self::Down, Self::Up, Self::North, Self::South, Self::West, Self::East];

    /// The level four, in the order in which the game walks them and draws one.
    pub const HORIZONTAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The value of the `facing` property.
    pub const fn name(self) -> &'static str {
        ["down", "up", "north", "south", "west", "east"][self as usize]
    }

    /// The direction of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// The direction that points back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// A quarter turn to the right, seen from above. Up and down stay.
    pub const fn clockwise(self) -> Self {
        [Self::Down, Self::Up, Self::East, Self::West, Self::North, Self::South][self as usize]
    }

    /// A quarter turn to the left, seen from above. Up and down stay.
    pub const fn counterclockwise(self) -> Self {
        [Self::Down, Self::Up, Self::West, Self::East, Self::South, Self::North][self as usize]
    }

    /// This direction, turned.
    pub fn rotated(self, rotation: Rotation) -> Self {
        (0..rotation as usize).fold(self, |direction, _| direction.clockwise())
    }

    /// This direction, reflected.
    pub const fn mirrored(self, mirror: Mirror) -> Self {
        match (mirror, self.axis()) {
            (Mirror::LeftRight, Axis::Z) | (Mirror::FrontBack, Axis::X) => self.opposite(),
            _ => self,
        }
    }

    /// The axis along which the direction lies.
    #[inline]
    pub const fn axis(self) -> Axis {
        [Axis::Y, Axis::Z, Axis::X][self as usize / 2]
    }

    /// Whether a coordinate grows this way.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self as usize & 1 == 1
    }

    /// The change in x, y and z of one step.
    #[inline]
    pub const fn unit(self) -> [i32; 3] {
        [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]][self as usize]
    }

    /// The direction's bit in a set of faces.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Moves a position along a [`Direction`].
pub trait Step: Sized {
    /// So many blocks away.
    fn steps(self, direction: Direction, count: i32) -> Self;

    /// One block away.
    #[inline]
    fn step(self, direction: Direction) -> Self {
        self.steps(direction, 1)
    }
}

impl Step for BlockPos {
    #[inline]
    fn steps(self, direction: Direction, count: i32) -> Self {
        let [x, y, z] = direction.unit();
        self.offset(x * count, y * count, z * count)
    }
}

/// Every block between two corners, both included, in the game's order: z outermost, then y, then x.
pub fn between_corners(min: BlockPos, max: BlockPos) -> impl Iterator<Item = BlockPos> {
    let row = move |y, z| (min.x..max.x + 1).map(move |x| BlockPos::new(x, y, z));
    (min.z..max.z + 1).flat_map(move |z| (min.y..max.y + 1).flat_map(move |y| row(y, z)))
}

/// [`between_corners`] for the box that reaches so far from `centre` along each axis.
pub(crate) fn around(centre: BlockPos, [x, y, z]: [i32; 3]) -> impl Iterator<Item = BlockPos> {
    between_corners(centre.offset(-x, -y, -z), centre.offset(x, y, z))
}

/// The offsets in x and z of a square, with x outermost.
pub(crate) fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..radius + 1).flat_map(move |x| (-radius..radius + 1).map(move |z| (x, z)))
}

/// The number of steps from one block to another.
pub(crate) fn manhattan(from: BlockPos, to: BlockPos) -> i32 {
    (from.x - to.x).abs() + (from.y - to.y).abs() + (from.z - to.z).abs()
}

/// The squared distance between two blocks that lie near each other.
pub(crate) fn distance_squared(from: BlockPos, to: BlockPos) -> i32 {
    (from.x - to.x).pow(2) + (from.y - to.y).pow(2) + (from.z - to.z).pow(2)
}

/// The smallest box that holds some blocks.
pub fn bounds_of(blocks: impl IntoIterator<Item = BlockPos>) -> Option<BoundingBox> {
    blocks.into_iter().map(|pos| BoundingBox::new(pos, pos)).reduce(BoundingBox::union)
}
