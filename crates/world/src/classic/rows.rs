//! Whole rows of chunks, and the tiles in which threads share them.

use std::collections::VecDeque;

use worldloom_model::{Chunk, ChunkArea, ChunkPos};

use super::store::ChunkStore;

/// The chunks of a band, boxed so that moving them between rows and windows is cheap.
pub(super) type Band = Vec<Box<Chunk>>;

/// Some rows of chunks that are in memory.
pub(super) struct ChunkRows {
    pub(super) area: ChunkArea,
    pub(super) slots: VecDeque<Option<Box<Chunk>>>,
}

impl ChunkRows {
    /// No rows, at the north edge of `area`.
    pub(super) fn before(area: ChunkArea) -> Self {
        Self { area: ChunkArea { depth: 0, ..area }, slots: VecDeque::new() }
    }

    pub(super) fn get(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.slots[self.area.index(pos)?].as_deref()
    }

    pub(super) fn slot(&mut self, pos: ChunkPos) -> Option<&mut Option<Box<Chunk>>> {
        self.area.index(pos).map(|index| &mut self.slots[index])
    }

    pub(super) fn between(&self, z: i32, end_z: i32) -> ChunkArea {
        ChunkArea::between(self.area.x, z, self.area.end_x(), end_z)
    }

    /// Adds empty rows in the south.
    pub(super) fn extend_to(&mut self, end_z: i32) {
        self.area.depth = end_z.abs_diff(self.area.z);
        self.slots.resize_with(self.area.len(), || None);
    }

    /// Takes out the rows before `z`.
    pub(super) fn take_before(&mut self, z: i32) -> Band {
        let depth = z.clamp(self.area.z, self.area.end_z()).abs_diff(self.area.z);
        let taken = self.slots.drain(..(depth * self.area.width) as usize).flatten().collect();
        self.area = ChunkArea { z: self.area.z + depth as i32, depth: self.area.depth - depth, ..self.area };
        taken
    }
}

impl ChunkStore for ChunkRows {
    fn take(&mut self, pos: ChunkPos) -> Option<Box<Chunk>> {
        self.slot(pos)?.take()
    }

    fn put(&mut self, chunk: Box<Chunk>) {
        if let Some(slot) = self.slot(chunk.pos) {
            *slot = Some(chunk);
        }
    }
}

/// Cuts a band into tiles of about `size`, an equal number for each thread, so that no thread waits long for the last.
pub(super) fn shares(band: ChunkArea, (widest, deepest): (u32, u32)) -> Vec<ChunkArea> {
    let rows = (band.depth / deepest).max(1);
    let threads = (rayon::current_num_threads() as u32).div_ceil(rows);
    let columns = band.width.div_ceil(widest).max(1).next_multiple_of(threads);
    band.tiles(band.width.div_ceil(columns).max(4), band.depth.div_ceil(rows).max(1)).collect()
}

/// A few rectangles that hold just the `wanted` chunks of `tile`.
pub(crate) fn cover(tile: ChunkArea, wanted: impl Fn(&ChunkPos) -> bool) -> Vec<ChunkArea> {
    let mut parts: Vec<ChunkArea> = Vec::new();
    for row in tile.tiles(tile.width.max(1), 1) {
        let chunks: Vec<ChunkPos> = row.positions().filter(&wanted).collect();
        for run in chunks.chunk_by(|west, east| west.x + 1 == east.x) {
            let run = ChunkArea::new(run[0].x, row.z, run.len() as u32, 1);
            match parts.iter_mut().find(|part| (part.x, part.width, part.end_z()) == (run.x, run.width, run.z)) {
                Some(part) => part.depth += 1,
                None => parts.push(run),
            }
        }
    }
    parts
}
