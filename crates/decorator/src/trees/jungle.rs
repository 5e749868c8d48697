//! Jungle giants and bushes.

use std::f32::consts::PI;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::{JavaRandom, mth};

use super::giant::{round_layer, take_root, wide_layer};
use super::{Wood, climb_trunk, has_room, is_soil, sink};
use crate::Feature;
use crate::features::square;
use crate::rules::{DecorationRules, Replaces};

/// The columns of a 2×2 trunk, each with the two of [`BlockPos::sides`] on which it faces outward.
const COLUMNS: [(i32, i32, [usize; 2]); 4] = [(0, 0, [0, 2]), (1, 0, [1, 2]), (1, 1, [1, 3]), (0, 1, [0, 3])];

/// A tree with a 2×2 trunk, branches and vines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MegaTreeFeature {
    /// The trunk's least height. A random 0 to 2 is added.
    pub base_height: u8,
    /// If not 0, a random number below this is added to the height first.
    pub extra_height: u8,
    /// The tree's trunk and leaf blocks.
    pub wood: Wood,
}

impl MegaTreeFeature {
    /// The jungle giant.
    pub const JUNGLE: Self = Self { extra_height: 20, ..Self::new(10, Wood::JUNGLE) };

    /// A giant of `wood`.
    pub const fn new(base_height: u8, wood: Wood) -> Self {
        Self { base_height, extra_height: 0, wood }
    }

    fn place_leaves(&self, level: &mut Level, random: &mut JavaRandom, top: BlockPos, size: i32) {
        let replaces = DecorationRules::at(level).birch_leaves;
        for y in -2..1 {
            let radius = size + 1 - y;
            for x in -radius..radius + 2 {
                for z in -radius..radius + 2 {
                    let within = |reach: i32| x * x + z * z <= reach * reach;
                    if (x >= 0 || z >= 0 || within(radius))
                        && (x <= 0 && z <= 0 || within(radius + 1))
                        && (!random.one_in(4) || within(radius - 1))
                    {
                        self.wood.grow_leaves(level, top.offset(x, y, z), replaces);
                    }
                }
            }
        }
    }

    /// Grows the branches from the top down. Their leaves are `rounded` from Java 1.7.
    fn branches(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos, height: i32, rounded: bool) {
        let mut y = height - 2 - random.next_int(4);
        while y > height / 2 {
            let angle = random.next_float() * PI * 2.0;
            let along = |start: f32, length: f32, y: i32| {
                foot.offset((start + mth::cos(angle) * length) as i32, y, (start + mth::sin(angle) * length) as i32)
            };
            if !rounded {
                self.place_leaves(level, random, along(0.5, 4.0, y), 0);
            }
            (0..5).for_each(|step| self.wood.put(level, along(1.5, step as f32, y - 3 + step / 2), self.wood.trunk));
            if rounded {
                for below in (0..2 + random.next_int(2)).rev() {
                    round_layer(self.wood, level, along(1.5, 4.0, y - below), 1 + below);
                }
            }
            y -= 2 + random.next_int(4);
        }
    }

    /// Places the tree's roots and its crown as releases before Java 1.7 do, and returns its height if it has room.
    fn begin_ragged(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> Option<i32> {
        let extra = if self.extra_height > 0 { random.next_int(self.extra_height.into()) } else { 0 };
        let height = i32::from(self.base_height) + extra + random.next_int(3);
        let free =
            |_, block| self.wood.is_soft(block) || is_soil(block) || matches!(block, Block::LOG | Block::SAPLING);
        if !has_room(level, foot, height, 256, |y| (y + 1).min(2), free) {
            return None;
        }
        for (x, z) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            level.set_block(foot.offset(x, -1, z), Block::DIRT);
        }
        self.place_leaves(level, random, foot.offset(0, height, 0), 2);
        Some(height)
    }

    /// Like [`begin_ragged`](Self::begin_ragged), from Java 1.7.
    fn begin_round(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> Option<i32> {
        let height = take_root(self.wood, level, random, foot, self.base_height, self.extra_height)?;
        for below in (0..3).rev() {
            wide_layer(self.wood, level, foot.offset(0, height - below, 0), 3 + below);
        }
        Some(height)
    }
}

impl Feature for MegaTreeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let rules = DecorationRules::at(level);
        let begin = if rules.round_giants { Self::begin_round } else { Self::begin_ragged };
        let Some(height) = begin(self, level, random, foot) else { return false };
        self.branches(level, random, foot, height, rules.round_giants);
        for y in 0..height {
            for (x, z, outward) in &COLUMNS[..if y < height - 1 { 4 } else { 1 }] {
                let pos = foot.offset(*x, y, *z);
                if self.wood.finds_room(level.block(pos), rules.trunks_replace_vines) {
                    self.wood.put(level, pos, self.wood.trunk);
                    outward.iter().filter(|_| y > 0).for_each(|side| climb_trunk(level, random, pos, *side));
                }
            }
        }
        true
    }
}

/// One log in a mound of leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundBushFeature(pub Wood);

impl GroundBushFeature {
    /// The jungle's bush, which has oak leaves.
    pub const JUNGLE: Self = Self(Wood { trunk: Wood::JUNGLE.trunk, leaves: Wood::OAK.leaves });
}

impl Feature for GroundBushFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        let ground = sink(level, pos);
        if !is_soil(level.block(ground)) {
            return false;
        }
        self.0.put(level, ground.above(), self.0.trunk);
        for radius in (0..3).rev() {
            square(ground.offset(0, 3 - radius, 0), radius).for_each(|(pos, x, z)| {
                if x.abs() != radius || z.abs() != radius || !random.one_in(2) {
                    self.0.grow_leaves(level, pos, Replaces::Loose);
                }
            });
        }
        true
    }
}
