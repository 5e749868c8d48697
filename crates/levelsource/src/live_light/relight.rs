//! From Java 1.7, the game relights the shaded air of a window's first chunk just before it populates the window.

use worldloom_model::{BlockPos, ChunkPos};

use super::rules::Relighting;
use super::{LiveLight, REACH};

impl LiveLight {
    /// Relights the first chunk of the focused window, as far as the loaded chunks allow.
    pub(crate) fn relight(&mut self, chunk: ChunkPos, sea_level: i32) {
        let Some(place) = self.place(chunk).filter(|_| self.rules.relighting != Relighting::None) else { return };
        self.chunks[place].is_populated = true;
        if !self.is_loaded_around(chunk.block(8, 0, 8), 9) {
            return;
        }
        let mut is_done = true;
        for x in 0..16 {
            is_done &= (0..16).all(|z| self.relight_column(chunk.block(x, 0, z), sea_level));
            if !is_done && self.rules.relighting == Relighting::ByChunk {
                break;
            }
        }
        if !is_done {
            return;
        }
        // The populated neighbours then relight the columns that face this chunk: north, east, south and west.
        for (x, z) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            if self.place(chunk.offset(x, z)).is_some_and(|place| self.chunks[place].is_populated) {
                for along in 0..16 {
                    let [x, z] = [x, z].map(|side| if side == 0 { along } else { side.max(0) * 17 - 1 });
                    self.relight_column(chunk.block(x, 0, z), sea_level);
                }
            }
        }
    }

    /// Updates the air under a column's roof, down to its first rock below sea level. Returns `false` if there is such
    /// air and an update would reach an unloaded chunk.
    fn relight_column(&mut self, column: BlockPos, sea_level: i32) -> bool {
        let Some(place) = self.place(column.chunk()) else { return true };
        let is_loaded = self.is_loaded_around(column, REACH);
        let roof = self.chunks[place].roof(column);
        for pos in (1..roof + 1).rev().map(|y| column.with_y(y)) {
            match self.chunks[place].cell(pos).opacity() {
                15 if pos.y < sea_level => break,
                0 if is_loaded => self.update(pos),
                0 => return false,
                _ => {}
            }
        }
        true
    }
}
