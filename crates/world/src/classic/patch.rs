//! Chunks in any shape, populated in any order.

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Stage};

use super::generator::Generator;
use super::order::{Pass, windows_needed_for};
use super::rows::cover;
use super::spawn_area::SpawnArea;
use super::store::ChunkStore;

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

impl<'a> Patch<'a> {
    /// The `wanted` chunks that lie inside the world, carved and not yet populated.
    pub(crate) fn carved(generator: &'a Generator, mut wanted: AHashSet<ChunkPos>) -> Self {
        if let Some(bounds) = generator.bounds() {
            wanted.retain(|pos| bounds.contains(*pos));
        }
        let areas = rectangles(&wanted).into_par_iter();
        let created: Vec<_> = areas.flat_map_iter(|area| generator.create(area, Stage::Populated)).collect();
        Self { generator, chunks: created.into_iter().map(|chunk| (chunk.pos, chunk)).collect() }
    }

    /// The `wanted` chunks after the windows of `spawn`, and then, pass by pass, after those that `has_run` accepts.
    /// `prepare` sees the chunks before the passes do.
    pub(crate) fn replayed(
        generator: &'a Generator,
        spawn: Option<&SpawnArea>,
        wanted: &AHashSet<ChunkPos>,
        has_run: &dyn Fn(Pass, ChunkPos) -> bool,
        prepare: impl FnOnce(&mut Self),
    ) -> Self {
        let mut loaded = wanted.clone();
        let passes = windows_needed_for(generator.passes(), &mut loaded, has_run);
        let first = |pos: ChunkPos| spawn.and_then(|spawn| spawn.get(pos));
        let mut patch = Self::carved(generator, loaded.iter().copied().filter(|pos| first(*pos).is_none()).collect());
        patch.chunks.extend(loaded.into_iter().filter_map(first).map(|chunk| (chunk.pos, Box::new(chunk.clone()))));
        prepare(&mut patch);
        passes.iter().for_each(|(pass, windows)| patch.run(*pass, windows));
        patch.chunks.retain(|pos, _| wanted.contains(pos));
        patch
    }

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
        self.chunks.run_pass(self.generator, pass, windows);
    }
}

/// Rectangles that hold just these chunks, each of a size that is quick to create or to light.
pub(crate) fn rectangles(chunks: &AHashSet<ChunkPos>) -> Vec<ChunkArea> {
    const SIDE: i32 = 12;
    let corner = |at: i32| at.div_euclid(SIDE) * SIDE;
    let tiles: AHashSet<_> =
        chunks.iter().map(|pos| ChunkArea::new(corner(pos.x), corner(pos.z), SIDE as u32, SIDE as u32)).collect();
    tiles.into_iter().flat_map(|tile| cover(tile, |pos| chunks.contains(pos))).collect()
}
