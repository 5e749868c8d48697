//! The temperature in a window.

use worldloom_model::{BlockPos, Chunk};

use super::Level;
use crate::fixed_noises::cools_to;
use crate::frost::{self, FREEZING};

impl Level {
    /// Whether water freezes and snow lies in a column, at sea level.
    #[inline]
    pub fn is_cold(&self, x: i32, z: i32) -> bool {
        let exceptions = self.chunk_at(x, z).map(|chunk| &chunk.handover.frost_exceptions);
        let is_exception = exceptions.is_some_and(|exceptions| frost::is_exception(exceptions, Chunk::column(x, z)));
        (self.biome_def(self.biome(x, z)).temperature <= FREEZING) != is_exception
    }

    /// Whether water freezes and snow lies at `pos`.
    #[inline]
    pub fn is_cold_at(&self, pos: BlockPos) -> bool {
        if !self.context.terrain.cools_with_height {
            return self.is_cold(pos.x, pos.z);
        }
        cools_to(self.biome_def(self.biome(pos.x, pos.z)).temperature, pos, FREEZING)
    }

    /// Whether the temperature at `pos` is below `limit`. It is the biome's, which from Java 1.7 falls above y 64.
    #[inline]
    pub fn is_colder_than(&self, pos: BlockPos, limit: f32) -> bool {
        let usual = self.biome_def(self.biome(pos.x, pos.z)).temperature;
        if self.context.terrain.cools_with_height { cools_to(usual, pos, limit.next_down()) } else { usual < limit }
    }
}
