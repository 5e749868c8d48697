//! The two trees of the taiga.

use worldloom_levelsource::Level;
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use super::fallen::{fell, has_fallen, raise_trunk, vines_if_dying};
use super::{Wood, has_room, low_limit, root};
use crate::Feature;
use crate::features::square;
use crate::rules::{DecorationRules, Replaces};

/// The free radius that a conifer needs in each layer: none in the `bare` lowest ones.
fn cone_clearance(bare: i32, widest: i32) -> impl Fn(i32) -> i32 {
    move |y| if y < bare { 0 } else { widest }
}

/// One layer of needles, without corners.
fn leaf_layer(wood: Wood, level: &mut Level, centre: BlockPos, radius: i32) {
    square(centre, radius)
        .filter(|(_, x, z)| radius <= 0 || x.abs() != radius || z.abs() != radius)
        .for_each(|(pos, ..)| wood.grow_leaves(level, pos, Replaces::Loose));
}

/// A pine: a tall bare trunk with a tuft on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PineFeature(pub Wood);

impl PineFeature {
    /// The game's pine, which is made of spruce wood.
    pub const SPRUCE: Self = Self(Wood::SPRUCE);
}

impl Feature for PineFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let height = random.next_int(5) + 7;
        let bare = height - random.next_int(2) - 3;
        let widest = 1 + random.next_int(height - bare + 1);
        let crowds = DecorationRules::at(level).all_trees_crowd;
        let free = |_, block| self.0.finds_room(block, crowds);
        if !has_room(level, foot, height, low_limit(level), cone_clearance(bare, widest), free) {
            return false;
        }
        root(level, foot);
        let mut radius = 0;
        for y in (bare..=height).rev() {
            leaf_layer(self.0, level, foot.offset(0, y, 0), radius);
            radius = if radius >= 1 && y == bare + 1 { radius - 1 } else { widest.min(radius + 1) };
        }
        (0..height - 1).for_each(|y| _ = self.0.grow_trunk(level, foot.offset(0, y, 0)));
        true
    }
}

/// A spruce: a cone of tiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpruceFeature(pub Wood);

impl SpruceFeature {
    /// The game's spruce.
    pub const SPRUCE: Self = Self(Wood::SPRUCE);
}

impl Feature for SpruceFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let height = random.next_int(4) + 6;
        let bare = 1 + random.next_int(2);
        let widest = 2 + random.next_int(2);
        if !has_room(level, foot, height, 256, cone_clearance(bare, widest), |_, block| self.0.is_soft(block)) {
            return false;
        }
        root(level, foot);
        let early_trunk = DecorationRules::at(level).fallen_trees.then(|| height - random.next_int(3));
        if let Some(trunk) = early_trunk.filter(|_| has_fallen(level, random)) {
            fell(self.0, level, random, foot, trunk);
            return true;
        }
        if let Some(trunk) = early_trunk {
            let vines = vines_if_dying(random);
            raise_trunk(self.0, level, random, foot, trunk, vines);
        }
        let (mut radius, mut tier_width, mut next_start) = (random.next_int(2), 1, 0);
        for y in (bare..=height).rev() {
            leaf_layer(self.0, level, foot.offset(0, y, 0), radius);
            if radius >= tier_width {
                (radius, tier_width, next_start) = (next_start, widest.min(tier_width + 1), 1);
            } else {
                radius += 1;
            }
        }
        if early_trunk.is_none() {
            (0..height - random.next_int(3)).for_each(|y| _ = self.0.grow_trunk(level, foot.offset(0, y, 0)));
        }
        true
    }
}
