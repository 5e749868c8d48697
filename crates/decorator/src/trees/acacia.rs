//! The acacia.

use worldloom_levelsource::Level;
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use super::{Wood, clearance, has_room, random_step, root};
use crate::Feature;
use crate::features::{rounded_square, square};
use crate::rules::Replaces;

/// A leaning tree with a flat crown, and most often a branch with a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AcaciaFeature(pub Wood);

impl AcaciaFeature {
    /// The game's acacia.
    pub const ACACIA: Self = Self(Wood::ACACIA);

    fn grow_crown(self, level: &mut Level, centre: BlockPos, radius: i32) {
        let cap = square(centre.above(), 1).map(|(pos, ..)| pos);
        for pos in rounded_square(centre, radius).chain(cap) {
            self.0.grow_leaves(level, pos, Replaces::AirAndLeaves);
        }
    }
}

impl Feature for AcaciaFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let wood = self.0;
        let height = random.next_int(3) + random.next_int(3) + 5;
        if !has_room(level, foot, height, 256, clearance(height, 2), |_, block| wood.finds_room(block, true)) {
            return false;
        }
        root(level, foot);

        let lean = random_step(level, random);
        let bend = height - random.next_int(4) - 1;
        let most_steps = 3 - random.next_int(3);
        let mut tip = foot.with_y(0);
        for y in 0..height {
            let steps = (y - bend + 1).clamp(0, most_steps);
            let pos = foot.offset(lean.0 * steps, y, lean.1 * steps);
            tip = if wood.grow_trunk(level, pos) { pos } else { pos.with_y(tip.y) };
        }
        self.grow_crown(level, tip, 3);
        for (x, z) in [(2, 0), (-2, 0), (0, 2), (0, -2)] {
            wood.grow_leaves(level, tip.offset(x, 1, z), Replaces::AirAndLeaves);
        }

        let side = random_step(level, random);
        if side == lean {
            return true;
        }
        let fork = bend - random.next_int(2) - 1;
        let length = 1 + random.next_int(3);
        let mut tip = foot.with_y(0);
        for (steps, y) in (1..).zip(fork.max(1)..height.min(fork + length)) {
            let pos = foot.offset(side.0 * steps, y, side.1 * steps);
            tip = if wood.grow_trunk(level, pos) { pos } else { pos.with_y(tip.y) };
        }
        if tip.y > 0 {
            self.grow_crown(level, tip, 2);
        }
        true
    }
}
