//! Trees, bushes and huge mushrooms.

mod basic;
mod broadleaf;
mod conifer;
mod huge_mushroom;
mod jungle;
mod planted;

pub use basic::BasicTree;
pub use broadleaf::{BirchFeature, SwampTreeFeature, TreeFeature};
pub use conifer::{PineFeature, SpruceFeature};
pub use huge_mushroom::HugeMushroomFeature;
pub use jungle::{GroundBushFeature, MegaTreeFeature};
pub use planted::Planted;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Material};
use worldloom_noise::JavaRandom;

use crate::rules::Replaces;

/// The trunk and the leaves of a kind of tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wood {
    /// The block of the trunk and branches.
    pub trunk: Block,
    /// The leaf block.
    pub leaves: Block,
}

impl Wood {
    /// Oak.
    pub const OAK: Self = Self::stock(0);
    /// Spruce.
    pub const SPRUCE: Self = Self::stock(1);
    /// Birch.
    pub const BIRCH: Self = Self::stock(2);
    /// Jungle wood.
    pub const JUNGLE: Self = Self::stock(3);

    const fn stock(kind: u8) -> Self {
        Self { trunk: Block::LOG.with_data(kind), leaves: Block::LEAVES.with_data(kind) }
    }

    /// Whether a tree of this wood grows through `block`: air, and leaves of the game's or its own.
    #[inline]
    fn is_soft(self, block: Block) -> bool {
        matches!(block.kind(), BlockKind::AIR | BlockKind::LEAVES) || block.kind() == self.leaves.kind()
    }

    /// Places a block of the tree. Leaves about a trunk that is no log would decay if the game were asked to check them.
    #[inline]
    fn put(self, level: &mut Level, pos: BlockPos, block: Block) {
        if self.trunk.kind() == BlockKind::LOG {
            level.set_block(pos, block);
        } else {
            level.set_block_sparing_leaves(pos, block);
        }
    }

    /// Places a block of trunk if there is room, and says whether there was.
    #[inline]
    fn grow_trunk(self, level: &mut Level, pos: BlockPos) -> bool {
        let soft = self.is_soft(level.block(pos));
        if soft {
            self.put(level, pos, self.trunk);
        }
        soft
    }

    #[inline]
    fn grow_leaves(self, level: &mut Level, pos: BlockPos, replaces: Replaces) {
        let block = level.block(pos);
        let fits = match replaces {
            Replaces::Air => block == Block::AIR,
            Replaces::AirAndLeaves => self.is_soft(block),
            Replaces::Loose => !level.blocks().get(block).opaque_cube,
        };
        if fits {
            self.put(level, pos, self.leaves);
        }
    }
}

/// Goes down from `pos` to the first block that is neither air nor leaves.
pub(crate) fn sink(level: &Level, pos: BlockPos) -> BlockPos {
    let is_ground = |y: &i32| !matches!(level.material(pos.with_y(*y)), Material::Air | Material::Leaves);
    pos.with_y((1..pos.y.min(level.ceiling()) + 1).rfind(is_ground).unwrap_or(0))
}

fn is_soil(block: Block) -> bool {
    matches!(block, Block::GRASS | Block::DIRT)
}

/// Whether a tree of `height` has soil under `foot` and room below `limit`: in each layer up to one above its top, every
/// block within `radius(layer)` must be `free(layer, block)`.
#[inline]
fn has_room(
    level: &Level,
    foot: BlockPos,
    height: i32,
    limit: i32,
    radius: impl Fn(i32) -> i32,
    free: impl Fn(i32, Block) -> bool,
) -> bool {
    if !is_soil(level.block(foot.below())) || foot.y + height + 1 >= limit.min(level.build_height()) {
        return false;
    }
    for y in 0..height + 2 {
        let radius = radius(y);
        for z in -radius..radius + 1 {
            if !(-radius..radius + 1).all(|x| free(y, level.block(foot.offset(x, y, z)))) {
                return false;
            }
        }
    }
    true
}

/// For each of [`BlockPos::sides`], the vine that clings to the block in the middle.
const VINES: [Block; 4] =
    [Block::VINE.with_data(8), Block::VINE.with_data(2), Block::VINE.with_data(1), Block::VINE.with_data(4)];

/// Two times in three, puts a vine on one of a trunk's sides.
fn climb_trunk(level: &mut Level, random: &mut JavaRandom, trunk: BlockPos, side: usize) {
    let pos = trunk.sides()[side];
    if !random.one_in(3) && level.is_air(pos) {
        level.set_block(pos, VINES[side]);
    }
}
