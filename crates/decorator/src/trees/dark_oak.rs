//! The dark oak.

use worldloom_levelsource::Level;
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use super::{Wood, clearance, has_room, random_step, root, wide_trunk};
use crate::Feature;
use crate::features::{rounded_square, square};
use crate::rules::{DecorationRules, Replaces};

/// A low tree with a bent 2×2 trunk, stubs of branches and a broad crown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DarkOakFeature(pub Wood);

impl DarkOakFeature {
    /// The game's dark oak.
    pub const DARK_OAK: Self = Self(Wood::DARK_OAK);

    fn grow_log(self, level: &mut Level, pos: BlockPos) {
        if !DecorationRules::at(level).trunks_replace_vines || self.0.finds_room(level.block(pos), true) {
            self.0.put(level, pos, self.0.trunk);
        }
    }

    fn grow_leaves(self, level: &mut Level, positions: impl IntoIterator<Item = BlockPos>) {
        positions.into_iter().for_each(|pos| self.0.grow_leaves(level, pos, Replaces::Air));
    }

    /// Grows the crown about `top`, the north-west block of the trunk's highest layer.
    fn grow_crown(self, level: &mut Level, random: &mut JavaRandom, top: BlockPos) {
        for (x, z) in (0..3).flat_map(|x| (0..3).map(move |z| (x, z))) {
            let mirrored = |y| [(-x, -z), (1 + x, -z), (-x, 1 + z), (1 + x, 1 + z)].map(|(x, z)| top.offset(x, y, z));
            self.grow_leaves(level, mirrored(-1));
            if x + z < 3 {
                self.grow_leaves(level, mirrored(1));
            }
        }
        if random.next_bool() {
            self.grow_leaves(level, wide_trunk(top.offset(0, 2, 0)));
        }
        let middle = (-3..5).flat_map(|x| (-3..5).map(move |z| (x, z)));
        let inside = |(x, z): &(i32, i32)| x.abs() < 3 || z.abs() < 3;
        self.grow_leaves(level, middle.filter(inside).map(|(x, z)| top.offset(x, 0, z)));
    }
}

impl Feature for DarkOakFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let wood = self.0;
        let height = random.next_int(3) + random.next_int(2) + 6;
        if !has_room(level, foot, height, 256, clearance(height, 2), |_, block| wood.finds_room(block, true)) {
            return false;
        }
        wide_trunk(foot).into_iter().for_each(|column| root(level, column));

        let lean = random_step(level, random);
        let bend = height - random.next_int(4);
        let most_steps = 2 - random.next_int(3);
        let mut top = foot;
        for y in 0..height {
            let steps = (y - bend + 1).clamp(0, most_steps);
            top = foot.offset(lean.0 * steps, y, lean.1 * steps);
            if wood.is_soft(level.block(top)) {
                wide_trunk(top).into_iter().for_each(|pos| self.grow_log(level, pos));
            }
        }
        self.grow_crown(level, random, top);

        // PARITY: the stubs hang about the trunk's foot, but their leaves lie about its top, which may lean away.
        for (x, z) in (-1..3).flat_map(|x| (-1..3).map(move |z| (x, z))) {
            let is_trunk = (0..2).contains(&x) && (0..2).contains(&z);
            if is_trunk || !random.one_in(3) {
                continue;
            }
            for below in 1..random.next_int(3) + 3 {
                self.grow_log(level, foot.offset(x, height - 1 - below, z));
            }
            self.grow_leaves(level, square(top.offset(x, 0, z), 1).map(|(pos, ..)| pos));
            self.grow_leaves(level, rounded_square(top.offset(x, -1, z), 2));
        }
        true
    }
}
