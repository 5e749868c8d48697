//! Fitting a piece to the land.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, BoundingBox};

use super::Canvas;
use crate::windows::has_one_first_window;

/// The columns that two boxes share.
fn shared_columns(BoundingBox { min, max }: BoundingBox, window: BoundingBox) -> impl Iterator<Item = (i32, i32)> {
    let xs = min.x.max(window.min.x)..=max.x.min(window.max.x);
    xs.flat_map(move |x| (min.z.max(window.min.z)..=max.z.min(window.max.z)).map(move |z| (x, z)))
}

impl Canvas<'_> {
    /// The height of the ground under the piece, which is the same in all its windows. `top` reads the column at an x
    /// and z, and `average` makes one height of the readings.
    ///
    /// As in the game, the first window that builds the piece reads its own columns. A piece so wide that several
    /// windows could each be the first is measured on the bare land.
    pub fn ground(&mut self, top: impl Fn(&Level, i32, i32) -> i32, average: impl FnOnce(&[i32]) -> i32) -> i32 {
        let (bounds, rules) = (self.frame.bounds, self.rules);
        let windows = rules.windows_over(bounds);
        let read = |level: &Level| -> Vec<i32> {
            shared_columns(bounds, rules.built_box(level)).map(|(x, z)| top(level, x, z)).collect()
        };
        *self.state.ground.get_or_insert_with(|| match &self.site.source {
            Some(source) if !has_one_first_window(windows) => {
                let bare = windows.positions().map(|window| self.level.bare(&**source, window));
                average(&bare.flat_map(|level| read(&level)).collect::<Vec<_>>())
            }
            _ => average(&read(self.level)),
        })
    }

    /// Moves the piece so that its storey `y` lies just above the [ground](Self::ground), or at `lowest` if the ground
    /// is lower.
    pub fn stand_on_ground(&mut self, y: i32, lowest: i32) {
        let ground = self.ground(
            |level, x, z| level.top_solid_or_liquid(x, z).max(lowest),
            |tops| tops.iter().sum::<i32>() / tops.len().max(1) as i32,
        );
        self.state.lift = ground - y - self.frame.bounds.min.y;
        self.frame.bounds = self.frame.bounds.offset(0, self.state.lift, 0);
    }

    /// The piece's columns in this window, each at its top solid block.
    pub(crate) fn surface(&self) -> Vec<BlockPos> {
        let top = |(x, z)| BlockPos::new(x, self.level.top_solid_or_liquid(x, z) - 1, z);
        shared_columns(self.frame.bounds, self.window).map(top).collect()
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
    pub(crate) fn clear_above(&mut self, from: [i32; 2], to: [i32; 2], y: i32) {
        for at in super::cells([from[0], y, from[1]], [to[0], y, to[1]]) {
            let Some(mut pos) = self.inside(at) else { continue };
            while pos.y < self.level.build_height() - 1 && !self.level.is_air(pos) {
                self.level.set_block(pos, Block::AIR);
                pos = pos.above();
            }
        }
    }
}
