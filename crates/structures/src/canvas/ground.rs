//! Fitting a piece to the land.

use worldloom_model::{Block, BlockPos, BoundingBox};

use super::Canvas;
use crate::start::LIFT;

impl Canvas<'_> {
    /// The piece's columns that this window builds.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let (BoundingBox { min, max }, window) = (self.frame.bounds, self.window);
        let xs = min.x.max(window.min.x)..=max.x.min(window.max.x);
        xs.flat_map(move |x| (min.z.max(window.min.z)..=max.z.min(window.max.z)).map(move |z| (x, z)))
    }

    /// Moves the piece so that its storey `y` lies just above the ground, or at `lowest` if the ground is lower.
    ///
    /// The ground is the average of the columns in the first window that builds the piece.
    pub fn stand_on_ground(&mut self, y: i32, lowest: i32) {
        let lift = self.recall(LIFT).unwrap_or_else(|| {
            let heights = self.columns().map(|(x, z)| self.level.top_solid_or_liquid(x, z).max(lowest));
            let (sum, count) = heights.fold((0, 0), |(sum, count), height| (sum + height, count + 1));
            let ground = sum / count.max(1);
            let lift = ground - y - self.frame.bounds.min.y;
            self.remember("HPos", ground);
            self.remember(LIFT, lift);
            lift
        });
        self.frame.bounds = self.frame.bounds.offset(0, lift, 0);
    }

    /// Replaces the top solid block of each of the piece's columns.
    pub fn pave(&mut self, block: Block) {
        for (x, z) in self.columns() {
            self.put(BlockPos::new(x, self.level.top_solid_or_liquid(x, z) - 1, z), block);
        }
    }

    /// Under each column from `[x, z]` to `[x, z]`, fills air and liquid from storey `y` down to solid ground.
    pub fn foundation(&mut self, from: [i32; 2], to: [i32; 2], y: i32, block: Block) {
        for at in super::cells([from[0], y, from[1]], [to[0], y, to[1]]) {
            let Some(mut pos) = self.inside(at) else { continue };
            while pos.y > 1 && (self.level.is_air(pos) || self.level.block(pos).is_liquid()) {
                self.put(pos, block);
                pos = pos.below();
            }
        }
    }

    /// Over each column from `[x, z]` to `[x, z]`, removes the blocks from storey `y` up to the first air.
    pub fn clear_above(&mut self, from: [i32; 2], to: [i32; 2], y: i32) {
        for at in super::cells([from[0], y, from[1]], [to[0], y, to[1]]) {
            let Some(mut pos) = self.inside(at) else { continue };
            while pos.y < self.level.build_height() - 1 && !self.level.is_air(pos) {
                self.level.set_block(pos, Block::AIR);
                pos = pos.above();
            }
        }
    }
}
