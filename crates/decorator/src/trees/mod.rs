//! Trees, bushes and huge mushrooms.

mod acacia;
mod basic;
mod broadleaf;
mod conifer;
mod dark_oak;
mod fallen;
mod giant;
mod huge_mushroom;
mod jungle;
mod planted;

pub use acacia::AcaciaFeature;
pub use basic::BasicTree;
pub use broadleaf::{BirchFeature, SwampTreeFeature, TallBirchFeature, TreeFeature};
pub use conifer::{PineFeature, SpruceFeature};
pub use dark_oak::DarkOakFeature;
pub use giant::GiantSpruceFeature;
pub use huge_mushroom::HugeMushroomFeature;
pub use jungle::{GroundBushFeature, MegaTreeFeature};
pub use planted::Planted;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Material};
use worldloom_noise::JavaRandom;

use crate::rules::{DecorationRules, Replaces};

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
    /// Acacia, from Java 1.7.
    pub const ACACIA: Self = Self { trunk: Block::LOG2, leaves: Block::LEAVES2 };
    /// Dark oak, from Java 1.7.
    pub const DARK_OAK: Self = Self { trunk: Block::LOG2.with_data(1), leaves: Block::LEAVES2.with_data(1) };

    const fn stock(kind: u8) -> Self {
        Self { trunk: Block::LOG.with_data(kind), leaves: Block::LEAVES.with_data(kind) }
    }

    /// Whether a tree of this wood grows through `block`: air, and leaves of the game's or its own.
    #[inline]
    fn is_soft(self, block: Block) -> bool {
        block == Block::AIR || self.is_foliage(block)
    }

    #[inline]
    fn is_foliage(self, block: Block) -> bool {
        block.is_leaves() || block.kind() == self.leaves.kind()
    }

    /// Whether a tree of this wood finds room in `block`, given whether it may crowd in among earth, trunks and vines.
    #[inline]
    fn finds_room(self, block: Block, crowds: bool) -> bool {
        self.is_soft(block)
            || crowds && (is_soil(block) || block.is_log() || matches!(block, Block::SAPLING | Block::VINE))
    }

    /// Places a block of the tree. Leaves about a trunk that is no log would decay if the game were asked to check them.
    #[inline]
    fn put(self, level: &mut Level, pos: BlockPos, block: Block) {
        if self.trunk.is_log() {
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
            Replaces::Undergrowth => self.is_soft(block) || level.blocks().get(block).material == Material::Undergrowth,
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

/// Turns the ground under a trunk at `foot` to dirt.
fn root(level: &mut Level, foot: BlockPos) {
    if level.kind(foot.below()) != BlockKind::DIRT || !DecorationRules::at(level).roots_spare_podzol {
        level.set_block(foot.below(), Block::DIRT);
    }
}

/// The columns of a 2×2 trunk whose north-west block is `corner`, clockwise.
fn wide_trunk(corner: BlockPos) -> [BlockPos; 4] {
    [corner, corner.offset(1, 0, 0), corner.offset(1, 0, 1), corner.offset(0, 0, 1)]
}

/// The free radius that a tree of `height` needs in each layer: none at its foot, and `crown` at its top.
fn clearance(height: i32, crown: i32) -> impl Fn(i32) -> i32 {
    move |y| if y >= height - 1 { crown } else { y.min(1) }
}

/// The height below which pines and swamp oaks must end.
fn low_limit(level: &Level) -> i32 {
    if DecorationRules::at(level).tall_world { 256 } else { 128 }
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

/// The step in x and z toward each facing: south, west, north, east.
const STEPS: [(i32, i32); 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];

/// The step in x and z toward a random side.
fn random_step(level: &Level, random: &mut JavaRandom) -> (i32, i32) {
    STEPS[usize::from(DecorationRules::at(level).facing(random.next_int(4)))]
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
