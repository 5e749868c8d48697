//! Running windows on chunks, wherever those are kept.

use ahash::AHashMap;
use rayon::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkPos};

use super::generator::{Generator, WindowChunks};
use super::order::Pass;

/// Chunks that are lent to windows and then taken back.
pub(crate) trait ChunkStore {
    /// Takes out the chunk at `pos`, if the store has it.
    fn take(&mut self, pos: ChunkPos) -> Option<Box<Chunk>>;

    /// Puts a chunk in.
    fn put(&mut self, chunk: Box<Chunk>);

    /// Lends the chunks of one window to `work`.
    fn lend(&mut self, window: ChunkPos, work: impl FnOnce(&mut WindowChunks)) {
        let mut chunks = Level::positions(window).map(|pos| self.take(pos));
        work(&mut chunks);
        chunks.into_iter().flatten().for_each(|chunk| self.put(chunk));
    }

    /// Runs windows of one pass side by side. They cannot overlap.
    fn run_pass(&mut self, generator: &Generator, pass: Pass, windows: &[ChunkPos]) {
        let lend = |window: &ChunkPos| Level::positions(*window).map(|pos| self.take(pos));
        let mut lent: Vec<_> = windows.iter().map(lend).collect();
        run_side_by_side(generator, pass, windows, &mut lent);
        lent.into_iter().flatten().flatten().for_each(|chunk| self.put(chunk));
    }
}

fn run_side_by_side(generator: &Generator, pass: Pass, windows: &[ChunkPos], lent: &mut [WindowChunks]) {
    windows.par_iter().zip(lent).for_each(|(window, chunks)| generator.run_window(pass, *window, chunks));
}

impl ChunkStore for AHashMap<ChunkPos, Box<Chunk>> {
    fn take(&mut self, pos: ChunkPos) -> Option<Box<Chunk>> {
        self.remove(&pos)
    }

    fn put(&mut self, chunk: Box<Chunk>) {
        self.insert(chunk.pos, chunk);
    }
}
