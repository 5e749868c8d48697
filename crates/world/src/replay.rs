//! A world's chunks populated in another order than its own, as a player's path or a save's flags give it.

use worldloom_model::{ChunkArea, ChunkPos};

use crate::classic::order::Pass;
use crate::{Patch, World, WorldError};

impl World {
    /// A patch of the chunks at `positions`, carved but not yet populated. Any outside a finite world are left out.
    pub fn patch(&self, positions: impl IntoIterator<Item = ChunkPos>) -> Result<Patch<'_>, WorldError> {
        Ok(Patch::carved(&self.classic()?.generator, positions.into_iter().collect()))
    }

    /// Generates `chunks` as they would be in a save where only some windows have run: those of the spawn area and
    /// then, pass by pass, those for which `has_run` is true. What mods add is left out.
    pub fn replay(&self, chunks: &[ChunkPos], has_run: impl Fn(ChunkPos) -> bool) -> Result<Patch<'_>, WorldError> {
        /// Four passes carry a change this many chunks.
        const REACH: u32 = 4;
        let engine = self.classic()?;
        let hull = chunks.iter().copied().map(ChunkArea::single).reduce(ChunkArea::hull);
        let spawn = hull.and_then(|hull| engine.spawn.area_in(hull.grow(REACH)));
        let wanted = chunks.iter().copied().collect();
        let has_run = |pass: Pass, window| !pass.additions && has_run(window);
        Ok(Patch::replayed(&engine.generator, spawn, &wanted, &has_run, |_| ()))
    }
}
