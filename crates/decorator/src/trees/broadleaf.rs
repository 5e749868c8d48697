//! The trees with a straight trunk and a round crown.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::fallen::{fell, has_fallen, raise_trunk, vines_if_dying};
use super::{STEPS, VINES, Wood, clearance, climb_trunk, has_room, low_limit, root};
use crate::Feature;
use crate::features::square;
use crate::rules::{DecorationRules, Replaces};

/// The four layers of leaves under and at `top`, whose upper two have `radius` and lower two one more.
struct Crown {
    top: BlockPos,
    radius: i32,
    wood: Wood,
    /// Whether the layers grow from the top down.
    downward: bool,
}

impl Crown {
    fn layers(&self) -> impl Iterator<Item = (BlockPos, i32)> {
        (-3..1).map(|y| if self.downward { -3 - y } else { y }).map(|y| (self.top.offset(0, y, 0), self.radius - y / 2))
    }

    fn grow(&self, level: &mut Level, random: &mut JavaRandom, replaces: Replaces) {
        for (centre, radius) in self.layers() {
            square(centre, radius).for_each(|(pos, x, z)| {
                if x.abs() != radius || z.abs() != radius || !random.one_in(2) && centre != self.top {
                    self.wood.grow_leaves(level, pos, replaces);
                }
            });
        }
    }

    /// Hangs vines from all leaves in reach, a neighbour's too.
    fn hang_vines(&self, level: &mut Level, random: &mut JavaRandom) {
        for (pos, ..) in self.layers().flat_map(|(centre, radius)| square(centre, radius)) {
            let block = level.block(pos);
            if block.kind() != self.wood.leaves.kind() && !(self.wood.leaves.is_leaves() && block.is_leaves()) {
                continue;
            }
            for (side, vine) in pos.sides().into_iter().zip(VINES) {
                if random.one_in(4) {
                    let length = (0..5).take_while(|y| level.is_air(side.offset(0, -y, 0))).count() as i32;
                    (0..length).for_each(|y| level.set_block(side.offset(0, -y, 0), vine));
                }
            }
        }
    }
}

/// An oak or a small jungle tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeFeature {
    /// The trunk's least height. A random 0 to 2 is added.
    pub base_height: u8,
    /// If not 0, a random number below this is added to the height first.
    pub extra_height: u8,
    /// The tree's trunk and leaf blocks.
    pub wood: Wood,
    /// Whether the tree bears vines and cocoa.
    pub jungle: bool,
}

impl TreeFeature {
    /// The common oak.
    pub const OAK: Self = Self::new(4, Wood::OAK);
    /// The small jungle tree.
    pub const JUNGLE: Self = Self { extra_height: 7, jungle: true, ..Self::new(4, Wood::JUNGLE) };

    /// A tree of `wood` without vines.
    pub const fn new(base_height: u8, wood: Wood) -> Self {
        Self { base_height, extra_height: 0, wood, jungle: false }
    }

    fn grow_trunk(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos, height: i32) {
        for y in 0..height {
            let pos = foot.offset(0, y, 0);
            if DecorationRules::at(level).trunks_replace_vines && level.kind(pos) == BlockKind::VINE {
                level.set_block(pos, Block::AIR);
            }
            if self.wood.grow_trunk(level, pos) && self.jungle && y > 0 {
                (0..4).for_each(|side| climb_trunk(level, random, pos, side));
            }
        }
    }
}

fn hang_cocoa(level: &mut Level, random: &mut JavaRandom, lowest: BlockPos) {
    for y in 0..2 {
        for side in 0..4 {
            let facing = DecorationRules::at(level).facing(side);
            let (x, z) = STEPS[usize::from(facing)];
            if random.one_in(4 - y) {
                let ripeness = random.next_int(3) as u8;
                level.set_block(lowest.offset(-x, y, -z), Block::COCOA.with_data(ripeness << 2 | facing));
            }
        }
    }
}

impl Feature for TreeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let extra = if self.extra_height > 0 { random.next_int(self.extra_height.into()) } else { 0 };
        let height = i32::from(self.base_height) + extra + random.next_int(3);
        let rules = DecorationRules::at(level);
        let free = |_, block| {
            self.wood.finds_room(block, rules.all_trees_crowd)
                || rules.oaks_crowd && matches!(block, Block::GRASS | Block::DIRT | Block::LOG)
        };
        if !has_room(level, foot, height, 256, clearance(height, 2), free) {
            return false;
        }
        root(level, foot);
        if has_fallen(level, random) {
            fell(self.wood, level, random, foot, height);
            return true;
        }
        let crown =
            Crown { top: foot.offset(0, height, 0), radius: 1, wood: self.wood, downward: rules.oaks_grow_downward };
        if rules.fallen_trees {
            let vines = if self.jungle { Some(1.0 / 3.0) } else { vines_if_dying(random) };
            raise_trunk(self.wood, level, random, foot, height, vines);
            crown.grow(level, random, rules.oak_leaves);
        } else {
            crown.grow(level, random, rules.oak_leaves);
            self.grow_trunk(level, random, foot, height);
        }
        if self.jungle {
            Crown { radius: 2, downward: false, ..crown }.hang_vines(level, random);
            if rules.cocoa && random.one_in(5) && height > 5 {
                hang_cocoa(level, random, foot.offset(0, height - 5, 0));
            }
        }
        true
    }
}

/// A birch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BirchFeature(pub Wood);

impl BirchFeature {
    /// The game's birch.
    pub const BIRCH: Self = Self(Wood::BIRCH);
}

impl Feature for BirchFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let height = random.next_int(3) + 5;
        grow_birch(self.0, level, random, foot, height)
    }
}

/// A birch that is up to six blocks taller than a common one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TallBirchFeature(pub Wood);

impl TallBirchFeature {
    /// The game's tall birch.
    pub const BIRCH: Self = Self(Wood::BIRCH);
}

impl Feature for TallBirchFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let height = random.next_int(3) + 5 + random.next_int(7);
        grow_birch(self.0, level, random, foot, height)
    }
}

fn grow_birch(wood: Wood, level: &mut Level, random: &mut JavaRandom, foot: BlockPos, height: i32) -> bool {
    let rules = DecorationRules::at(level);
    if !has_room(level, foot, height, 256, clearance(height, 2), |_, block| {
        wood.finds_room(block, rules.all_trees_crowd)
    }) {
        return false;
    }
    root(level, foot);
    if has_fallen(level, random) {
        fell(wood, level, random, foot, height);
        return true;
    }
    Crown { top: foot.offset(0, height, 0), radius: 1, wood, downward: false }.grow(level, random, rules.birch_leaves);
    (0..height).for_each(|y| _ = wood.grow_trunk(level, foot.offset(0, y, 0)));
    true
}

/// A wide oak hung with vines, which can stand in one block of water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwampTreeFeature(pub Wood);

impl SwampTreeFeature {
    /// The game's swamp oak.
    pub const OAK: Self = Self(Wood::OAK);
}

impl Feature for SwampTreeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, mut foot: BlockPos) -> bool {
        let (wood, height) = (self.0, random.next_int(4) + 5);
        while level.block(foot.below()).is_water() {
            foot = foot.below();
        }
        let free = |y, block: Block| wood.is_soft(block) || y == 0 && block.is_water();
        if !has_room(level, foot, height, low_limit(level), clearance(height, 3), free) {
            return false;
        }
        root(level, foot);
        let crown = Crown { top: foot.offset(0, height, 0), radius: 2, wood, downward: false };
        crown.grow(level, random, Replaces::Loose);
        (0..height).for_each(|y| wood.put(level, foot.offset(0, y, 0), wood.trunk));
        crown.hang_vines(level, random);
        true
    }
}
