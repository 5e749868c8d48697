//! Where a piece stands and which way it faces.

use worldloom_gamedata::{Mirror, Pose, Rotation};
use worldloom_model::{Block, BlockKind, BlockPos, BoundingBox};
use worldloom_noise::JavaRandom;

/// The direction that someone faces who walks into a piece. The numbers are those of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Toward greater z.
    South = 0,
    /// Toward smaller x.
    West = 1,
    /// Toward smaller z. Floor plans are drawn for this facing.
    North = 2,
    /// Toward greater x.
    East = 3,
}

impl Facing {
    /// All four facings, by their numbers.
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::North, Self::East];

    /// A random facing, using one random number.
    pub fn random(random: &mut JavaRandom) -> Self {
        Self::ALL[random.next_int(4) as usize]
    }

    /// Whether the facing is north or south.
    pub(crate) const fn is_along_z(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// Whether the facing is north or west.
    pub(crate) const fn is_backward(self) -> bool {
        matches!(self, Self::North | Self::West)
    }

    /// The opposite facing.
    pub const fn opposite(self) -> Self {
        [Self::North, Self::East, Self::South, Self::West][self as usize]
    }

    /// The mirror and the turn that make a piece which faces north face this way.
    #[doc(hidden)]
    pub const fn pose(self) -> Pose {
        let rotation = if self.is_along_z() { Rotation::None } else { Rotation::Clockwise90 };
        let mirror = if matches!(self, Self::South | Self::West) { Mirror::LeftRight } else { Mirror::None };
        Pose { mirror, ..Pose::new(BlockPos::new(0, 0, 0), rotation) }
    }

    /// Turns a block of a piece that faces north so that it suits a piece that faces this way, as Java does up to 1.7.
    pub fn turn(self, block: Block) -> Block {
        match block.kind() {
            // PARITY: doors are rotated where all else is mirrored, so some stand on the other edge of their block.
            BlockKind::WOODEN_DOOR | BlockKind::IRON_DOOR => {
                let side = block.data() & 3;
                let turned = [[2, 1, 0, 3], [1, 2, 3, 0], [0, 1, 2, 3], [3, 0, 1, 2]][self as usize][usize::from(side)];
                block.with_data(block.data() & !3 | turned)
            }
            BlockKind::OAK_STAIRS
            | BlockKind::SPRUCE_STAIRS
            | BlockKind::BIRCH_STAIRS
            | BlockKind::JUNGLE_STAIRS
            | BlockKind::COBBLESTONE_STAIRS
            | BlockKind::BRICK_STAIRS
            | BlockKind::STONE_BRICK_STAIRS
            | BlockKind::NETHER_BRICK_STAIRS
            | BlockKind::SANDSTONE_STAIRS
            | BlockKind::QUARTZ_STAIRS
            | BlockKind::LADDER
            | BlockKind::WALL_SIGN
            | BlockKind::PISTON
            | BlockKind::STICKY_PISTON
            | BlockKind::DISPENSER
            | BlockKind::STONE_BUTTON
            | BlockKind::WOODEN_BUTTON
            | BlockKind::LEVER
            | BlockKind::TRIPWIRE_HOOK
            | BlockKind::REPEATER
            | BlockKind::END_PORTAL_FRAME
            | BlockKind::BED
            | BlockKind::PUMPKIN
            | BlockKind::RAIL => self.pose().turn(block),
            _ => block,
        }
    }
}

/// The block just outside a piece at which the next one begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doorway {
    /// The lowest north-west block of the opening.
    pub pos: BlockPos,
    /// The direction that leads out through the doorway.
    pub facing: Facing,
    /// How many pieces lie between the first one and the piece that this leads to, the first included.
    pub depth: i32,
}

impl Doorway {
    /// The frame of a piece of `[width, height, length]` whose entrance is `[across, up]` from its corner.
    pub const fn frame(self, [across, up]: [i32; 2], [width, height, length]: [i32; 3]) -> Frame {
        let corner = match self.facing {
            Facing::South => self.pos.offset(-across, -up, 0),
            Facing::North => self.pos.offset(-across, -up, 1 - length),
            Facing::East => self.pos.offset(0, -up, -across),
            Facing::West => self.pos.offset(1 - length, -up, -across),
        };
        Frame { depth: self.depth, ..Frame::new(corner, self.facing, [width, height, length]) }
    }
}

/// The box of a piece, and the way that it faces.
///
/// A piece has its own coordinates `[x, y, z]`: z runs from the entrance to the back, and x across, eastward or
/// southward. So two of the four facings are mirror images, as in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The piece's bounding box.
    pub bounds: BoundingBox,
    /// The direction from the piece's entrance to its back.
    pub facing: Facing,
    /// How many pieces lead up to this one.
    pub depth: i32,
}

impl Frame {
    /// The frame of a first piece of `[width, height, length]`, with its lowest north-west block at `corner`.
    pub const fn new(corner: BlockPos, facing: Facing, [width, height, length]: [i32; 3]) -> Self {
        let (x, z) = if facing.is_along_z() { (width, length) } else { (length, width) };
        Self { bounds: BoundingBox::new(corner, corner.offset(x - 1, height - 1, z - 1)), facing, depth: 0 }
    }

    /// The piece's width, height and length.
    pub const fn size(&self) -> [i32; 3] {
        let BoundingBox { min, max } = self.bounds;
        let [x, y, z] = [max.x - min.x + 1, max.y - min.y + 1, max.z - min.z + 1];
        if self.facing.is_along_z() { [x, y, z] } else { [z, y, x] }
    }

    /// The world position of a block given in the piece's own coordinates.
    #[inline]
    pub const fn pos(&self, [x, y, z]: [i32; 3]) -> BlockPos {
        let BoundingBox { min, max } = self.bounds;
        match self.facing {
            Facing::South => min.offset(x, y, z),
            Facing::North => BlockPos::new(min.x + x, min.y + y, max.z - z),
            Facing::East => min.offset(z, y, x),
            Facing::West => BlockPos::new(max.x - z, min.y + y, min.z + x),
        }
    }

    /// The blocks of a box, in the piece's own coordinates, that lie in `window`: y outer, then x, then z.
    #[doc(hidden)]
    pub fn cells_in(
        &self,
        window: BoundingBox,
        from: [i32; 3],
        to: [i32; 3],
    ) -> impl Iterator<Item = [i32; 3]> + use<> {
        let BoundingBox { min, max } = self.bounds;
        let [near, far] = [window.min, window.max].map(|pos| match self.facing {
            Facing::South => [pos.x - min.x, pos.y - min.y, pos.z - min.z],
            Facing::North => [pos.x - min.x, pos.y - min.y, max.z - pos.z],
            Facing::East => [pos.z - min.z, pos.y - min.y, pos.x - min.x],
            Facing::West => [pos.z - min.z, pos.y - min.y, max.x - pos.x],
        });
        let first = std::array::from_fn(|axis| from[axis].max(near[axis].min(far[axis])));
        let last = std::array::from_fn(|axis| to[axis].min(near[axis].max(far[axis])));
        crate::canvas::cells(first, last)
    }

    /// The doorway in the wall toward `facing`, `along` blocks from that wall's north or west end.
    pub const fn exit(&self, facing: Facing, along: i32, up: i32) -> Doorway {
        let BoundingBox { min, max } = self.bounds;
        let (x, z) = match facing {
            Facing::South => (min.x + along, max.z + 1),
            Facing::North => (min.x + along, min.z - 1),
            Facing::East => (max.x + 1, min.z + along),
            Facing::West => (min.x - 1, min.z + along),
        };
        Doorway { pos: BlockPos::new(x, min.y + up, z), facing, depth: self.depth + 1 }
    }

    /// The [`exit`](Self::exit) in the back wall.
    pub const fn ahead(&self, along: i32, up: i32) -> Doorway {
        self.exit(self.facing, along, up)
    }

    /// The [`exit`](Self::exit) in the wall on a plan's left, which is the west or north one.
    pub const fn left(&self, along: i32, up: i32) -> Doorway {
        self.exit(if self.facing.is_along_z() { Facing::West } else { Facing::North }, along, up)
    }

    /// The [`exit`](Self::exit) in the wall on a plan's right, which is the east or south one.
    pub const fn right(&self, along: i32, up: i32) -> Doorway {
        self.exit(if self.facing.is_along_z() { Facing::East } else { Facing::South }, along, up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_has_its_entrance_at_the_doorway() {
        for facing in Facing::ALL {
            let doorway = Doorway { pos: BlockPos::new(-7, 40, 12), facing, depth: 3 };
            let frame = doorway.frame([4, 1], [11, 7, 16]);
            assert_eq!((frame.pos([4, 1, 0]), frame.size()), (doorway.pos, [11, 7, 16]));
            assert_eq!(frame.ahead(4, 1).pos, frame.pos([4, 1, 16]));
        }
    }

    #[test]
    fn stairs_that_rise_to_the_back_do_so_in_every_facing() {
        assert_eq!(Facing::ALL.map(|facing| facing.turn(Block::OAK_STAIRS.with_data(3)).data()), [2, 1, 3, 0]);
    }
}
