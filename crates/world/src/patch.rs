//! Chunks in any shape, populated in any order.

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Stage};

use crate::generator::{Generator, WindowChunks};
use crate::pipeline::cover;
use crate::plan::Pass;
use crate::spawn_area::SpawnArea;
use crate::{World, WorldError};

/// Some chunks of a world, whose windows are populated in an order of the caller's choosing.
///
/// In the game, the population order follows the player's path. A patch shows what another path would have given.
///
/// ```
/// # use worldloom_model::{ChunkArea, ChunkPos, Game};
/// # use worldloom_world::World;
/// let world = World::builder().game(Game::java(1, 6, 4)).seed(404).build()?;
/// let mut patch = world.patch(ChunkArea::new(0, 0, 3, 2).positions())?;
/// patch.populate(&[ChunkPos::new(1, 0), ChunkPos::new(0, 0)]);
/// assert!(patch.get(ChunkPos::new(1, 0)).is_some_and(|chunk| chunk.populated));
/// # Ok::<(), worldloom_world::WorldError>(())
/// ```
pub struct Patch<'a> {
    generator: &'a Generator,
    pub(crate) chunks: AHashMap<ChunkPos, Box<Chunk>>,
}

impl World {
    /// A patch of the chunks at `positions`, carved but not yet populated. Any outside a finite world are left out.
    pub fn patch(&self, positions: impl IntoIterator<Item = ChunkPos>) -> Result<Patch<'_>, WorldError> {
        let generator = self.generator.as_ref().ok_or(WorldError::NoBlocks(self.options().game))?;
        let wanted = positions.into_iter().filter(|pos| self.bounds().is_none_or(|bounds| bounds.contains(*pos)));
        let created = rectangles(&wanted.collect()).into_par_iter();
        let created: Vec<_> = created.flat_map_iter(|area| generator.create(area, Stage::Populated)).collect();
        Ok(Patch { generator, chunks: created.into_iter().map(|chunk| (chunk.pos, chunk)).collect() })
    }

    /// Generates `chunks` as they would be in a save where only some windows have run: those of the spawn area and
    /// then, pass by pass, those for which `has_run` is true. What mods add is left out.
    pub fn replay(&self, chunks: &[ChunkPos], has_run: impl Fn(ChunkPos) -> bool) -> Result<Patch<'_>, WorldError> {
        /// How many chunks away a change can have an effect after four passes.
        const REACH: u32 = 4;
        let hull = chunks.iter().copied().map(ChunkArea::single).reduce(ChunkArea::hull);
        let spawn = self.generator.as_ref().zip(hull).and_then(|(it, hull)| self.spawn_area_in(it, hull.grow(REACH)));
        self.replay_from(
            spawn,
            &chunks.iter().copied().collect(),
            |pass, window| !pass.additions && has_run(window),
            |_| (),
        )
    }

    /// `prepare` sees the chunks before the passes do.
    pub(crate) fn replay_from(
        &self,
        spawn: Option<&SpawnArea>,
        wanted: &AHashSet<ChunkPos>,
        has_run: impl Fn(Pass, ChunkPos) -> bool,
        prepare: impl FnOnce(&mut Patch),
    ) -> Result<Patch<'_>, WorldError> {
        let generator = self.generator.as_ref().ok_or(WorldError::NoBlocks(self.options().game))?;
        let mut loaded = wanted.clone();
        let passes = leading_to(generator, &mut loaded, has_run);
        let first = |pos: ChunkPos| spawn.and_then(|spawn| spawn.get(pos));
        let mut patch = self.patch(loaded.iter().copied().filter(|pos| first(*pos).is_none()))?;
        patch.chunks.extend(loaded.into_iter().filter_map(first).map(|chunk| (chunk.pos, Box::new(chunk.clone()))));
        prepare(&mut patch);
        passes.iter().for_each(|(pass, windows)| patch.run(*pass, windows));
        patch.chunks.retain(|pos, _| wanted.contains(pos));
        Ok(patch)
    }
}

impl Patch<'_> {
    /// The chunk at `pos`, if the patch has it.
    pub fn get(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&pos).map(|chunk| &**chunk)
    }

    /// A copy of the patch with only the chunks that `windows` hold.
    #[must_use]
    pub fn copy_for(&self, windows: &[ChunkPos]) -> Self {
        let wanted: AHashSet<_> = windows.iter().copied().flat_map(Level::positions).collect();
        let chunks = wanted.into_iter().filter_map(|pos| Some((pos, self.chunks.get(&pos)?.clone()))).collect();
        Self { generator: self.generator, chunks }
    }

    /// Populates the windows that start at these chunks, in the order given. What mods add follows in that order.
    pub fn populate(&mut self, windows: &[ChunkPos]) {
        for pass in self.generator.passes().iter().step_by(4) {
            windows.iter().for_each(|window| self.run(*pass, &[*window]));
        }
    }

    /// Runs a pass, in parallel, on windows that do not overlap.
    pub(crate) fn run(&mut self, pass: Pass, windows: &[ChunkPos]) {
        let lend = |window: &ChunkPos| (*window, Level::positions(*window).map(|pos| self.chunks.remove(&pos)));
        let mut lent: Vec<(ChunkPos, WindowChunks)> = windows.iter().map(lend).collect();
        lent.par_iter_mut().for_each(|(window, chunks)| self.generator.run_window(pass, *window, chunks));
        self.chunks.extend(lent.into_iter().flat_map(|(_, chunks)| chunks).flatten().map(|chunk| (chunk.pos, chunk)));
    }
}

/// For each pass, the `chosen` windows on which `chunks` depend. Adds the chunks of those windows to `chunks`.
pub(crate) fn leading_to(
    generator: &Generator,
    chunks: &mut AHashSet<ChunkPos>,
    chosen: impl Fn(Pass, ChunkPos) -> bool,
) -> Vec<(Pass, Vec<ChunkPos>)> {
    let mut passes = Vec::new();
    for pass in generator.passes().iter().rev() {
        let mut windows: AHashSet<_> = chunks.iter().map(|pos| pass.window_of(*pos)).collect();
        windows.retain(|window| chosen(*pass, *window));
        chunks.extend(windows.iter().copied().flat_map(Level::positions));
        passes.insert(0, (*pass, windows.into_iter().collect()));
    }
    passes
}

/// Rectangles that hold just these chunks, each of a size that is quick to create or to light.
pub(crate) fn rectangles(chunks: &AHashSet<ChunkPos>) -> Vec<ChunkArea> {
    const SIDE: i32 = 12;
    let corner = |at: i32| at.div_euclid(SIDE) * SIDE;
    let tiles: AHashSet<_> =
        chunks.iter().map(|pos| ChunkArea::new(corner(pos.x), corner(pos.z), SIDE as u32, SIDE as u32)).collect();
    tiles.into_iter().flat_map(|tile| cover(tile, |pos| chunks.contains(pos))).collect()
}
