//! Giant spruces, and the parts that they share with the jungle giants of Java 1.7.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::JavaRandom;

use super::{Wood, has_room, is_soil, root, wide_trunk};
use crate::Feature;
use crate::features::{rounded_square, square};
use crate::rules::{DecorationRules, Replaces};

/// Draws a giant's height and checks for room. If there is room, turns the ground to dirt and returns the height.
pub(super) fn take_root(
    wood: Wood,
    level: &mut Level,
    random: &mut JavaRandom,
    foot: BlockPos,
    base_height: u8,
    extra_height: u8,
) -> Option<i32> {
    let mut height = random.next_int(3) + i32::from(base_height);
    if extra_height > 1 {
        height += random.next_int(extra_height.into());
    }
    if !has_room(level, foot, height, 256, |y| (y + 1).min(2), |_, block| wood.finds_room(block, true)) {
        return None;
    }
    wide_trunk(foot).into_iter().for_each(|column| root(level, column));
    Some(height)
}

/// A disc of leaves about a 2×2 trunk whose north-west block is `corner`.
pub(super) fn wide_layer(wood: Wood, level: &mut Level, corner: BlockPos, radius: i32) {
    let from_trunk = |at: i32| if at > 0 { at - 1 } else { at };
    for x in -radius..radius + 2 {
        for z in -radius..radius + 2 {
            if from_trunk(x).pow(2) + from_trunk(z).pow(2) <= radius * radius {
                wood.grow_leaves(level, corner.offset(x, 0, z), Replaces::AirAndLeaves);
            }
        }
    }
}

/// A disc of leaves about one block.
pub(super) fn round_layer(wood: Wood, level: &mut Level, centre: BlockPos, radius: i32) {
    square(centre, radius)
        .filter(|(_, x, z)| x * x + z * z <= radius * radius)
        .for_each(|(pos, ..)| wood.grow_leaves(level, pos, Replaces::AirAndLeaves));
}

/// A conifer with a 2×2 trunk, which spreads podzol about its foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GiantSpruceFeature {
    /// The trunk's least height. A random 0 to 16 is added.
    pub base_height: u8,
    /// The crown's least height. A random 0 to 4 is added.
    pub crown_height: u8,
    /// The tree's trunk and leaf blocks.
    pub wood: Wood,
}

impl GiantSpruceFeature {
    /// The giant spruce, with needles down most of its trunk.
    pub const SPRUCE: Self = Self { base_height: 13, crown_height: 13, wood: Wood::SPRUCE };
    /// The giant pine, with a tuft on top.
    pub const PINE: Self = Self { crown_height: 3, ..Self::SPRUCE };

    fn grow_crown(&self, level: &mut Level, random: &mut JavaRandom, top: BlockPos) {
        let depth = random.next_int(5) + i32::from(self.crown_height.max(1));
        let mut last_radius = 0;
        for below in (0..depth + 1).rev() {
            let centre = top.offset(0, -below, 0);
            let radius = (below as f32 / depth as f32 * 3.5) as i32;
            let juts_out = below > 0 && radius == last_radius && centre.y & 1 == 0;
            wide_layer(self.wood, level, centre, radius + i32::from(juts_out));
            last_radius = radius;
        }
    }
}

impl Feature for GiantSpruceFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let Some(height) = take_root(self.wood, level, random, foot, self.base_height, 15) else { return false };
        self.grow_crown(level, random, foot.offset(0, height, 0));
        for y in 0..height {
            for pos in &wide_trunk(foot.offset(0, y, 0))[..if y < height - 1 { 4 } else { 1 }] {
                self.wood.grow_trunk(level, *pos);
            }
        }
        // A game that has no podzol keeps its grass.
        let has_podzol = DecorationRules::at(level).more_soils;
        let mut spread =
            |centre| rounded_square(centre, 2).filter(|_| has_podzol).for_each(|column| lay_podzol(level, column));
        for (x, z) in [(-1, -1), (2, -1), (-1, 2), (2, 2)] {
            spread(foot.offset(x, 0, z));
        }
        for _ in 0..5 {
            let cell = random.next_int(64);
            let (x, z) = (cell % 8, cell / 8);
            if x == 0 || x == 7 || z == 0 || z == 7 {
                spread(foot.offset(x - 3, 0, z - 3));
            }
        }
        true
    }
}

/// Turns the highest soil from two blocks above `near` to three below it into podzol.
fn lay_podzol(level: &mut Level, near: BlockPos) {
    for y in (-3..3).rev() {
        let pos = near.offset(0, y, 0);
        if is_soil(level.block(pos)) {
            return level.set_block(pos, Block::PODZOL);
        }
        if y < 0 && !level.is_air(pos) {
            return;
        }
    }
}
