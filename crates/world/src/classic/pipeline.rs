//! Finishing an area from north to south, with only a band of rows in memory.

use std::borrow::Cow;
use std::collections::VecDeque;

use rayon::prelude::*;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Stage};

use super::extent::Extent;
use super::generator::Generator;
use super::order::{Pass, PassPlan};
use super::store::ChunkStore;
use crate::engine::{Bands, ChunkSink};

/// How many rows of chunks are created at a time, and the width of the tiles in which they are populated and lit.
const BAND: u32 = 8;
const TILE_WIDTH: u32 = 16;
/// The width of the tiles in which chunks are created. They are wider, since the carvers of each tile follow all the
/// tunnels that start within eight chunks of it.
const CREATED_WIDTH: u32 = 32;

/// The rows of chunks that are in memory.
struct ChunkRows {
    area: ChunkArea,
    slots: VecDeque<Option<Box<Chunk>>>,
}

impl ChunkRows {
    fn get(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.slots[self.area.index(pos)?].as_deref()
    }

    fn slot(&mut self, pos: ChunkPos) -> Option<&mut Option<Box<Chunk>>> {
        self.area.index(pos).map(|index| &mut self.slots[index])
    }

    fn between(&self, z: i32, end_z: i32) -> ChunkArea {
        ChunkArea::between(self.area.x, z, self.area.end_x(), end_z)
    }

    fn drop_before(&mut self, z: i32) {
        let kept = self.between(z.clamp(self.area.z, self.area.end_z()), self.area.end_z());
        self.slots.drain(..self.area.len() - kept.len());
        self.area = kept;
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

/// The source of chunks before their windows run: the spawn area, or else the generator.
#[derive(Clone, Copy)]
struct ChunkSupply<'a> {
    generator: &'a Generator,
    extent: &'a Extent<'a>,
    stage: Stage,
}

/// The chunks of a band, boxed so that moving them between rows and windows is cheap.
type Band = Vec<Box<Chunk>>;

impl ChunkSupply<'_> {
    fn band(self, band: ChunkArea) -> Band {
        shares(band, CREATED_WIDTH).into_par_iter().with_max_len(1).flat_map_iter(|tile| self.tile(tile)).collect()
    }

    fn tile(self, tile: ChunkArea) -> Band {
        let from_spawn = |pos: ChunkPos| self.extent.spawn.and_then(|spawn| spawn.get(pos));
        let is_missing = |pos: &ChunkPos| self.extent.holds(*pos) && from_spawn(*pos).is_none();
        let mut chunks: Band = tile.positions().filter_map(from_spawn).map(|chunk| Box::new(chunk.clone())).collect();
        for part in cover(tile, is_missing) {
            chunks.extend(self.generator.create(part, self.stage));
        }
        chunks
    }
}

/// The state of generating one area, band by band.
pub(crate) struct Pipeline<'a> {
    supply: ChunkSupply<'a>,
    /// The chunks of the next band, if they were created ahead.
    ahead: Option<Band>,
    /// The chunks to give.
    area: ChunkArea,
    plan: PassPlan,
    rows: ChunkRows,
    /// For each pass, the first row that it has not yet worked on. The next two fields mark the first row that is not
    /// yet finished, and the first that is not yet given.
    next_rows: Vec<i32>,
    finished: i32,
    given: i32,
}

impl<'a> Pipeline<'a> {
    pub(crate) fn new(
        generator: &'a Generator,
        extent: &'a Extent<'a>,
        stage: Stage,
        area: ChunkArea,
        plan: PassPlan,
    ) -> Self {
        let rows = ChunkRows { area: ChunkArea { depth: 0, ..plan.loaded }, slots: VecDeque::new() };
        let next_rows = plan.passes.iter().map(|(_, cover)| cover.z).collect();
        let supply = ChunkSupply { generator, extent, stage };
        Self { supply, ahead: None, area, finished: plan.loaded.z, plan, rows, next_rows, given: area.z }
    }

    fn next_band(&self) -> ChunkArea {
        let start = self.rows.area.end_z();
        self.rows.between(start, self.plan.loaded.end_z().min(start + BAND as i32))
    }

    /// Populates, finishes, lights and maps all that it can in the rows before `ready`.
    fn work_through(&mut self, mut ready: i32, sink: ChunkSink) {
        let mut windows = Vec::new();
        for pass in 0..self.plan.passes.len() {
            ready = self.list_windows(pass, ready, &mut windows);
        }
        self.sweep(&mut windows);
        for left in windows.chunk_by(|(pass, _), (next, _)| pass == next) {
            let starts: Vec<_> = left.iter().map(|(_, window)| *window).collect();
            self.rows.run_pass(self.supply.generator, left[0].0, &starts);
        }
        let end = self.plan.loaded.end_z();
        if self.supply.stage > Stage::Carved {
            for pos in self.rows.between(self.finished, ready).positions() {
                if let Some(Some(chunk)) = self.rows.slot(pos) {
                    self.supply.generator.finish(chunk);
                }
            }
        }
        self.finished = ready;

        // A row is lit once the row after it is finished.
        let wait = i32::from(self.supply.stage == Stage::Lit && ready < end);
        let due = self.rows.between(self.given, ready - wait).intersection(self.area);
        let chunks: Vec<_> = if self.supply.stage == Stage::Lit {
            self.light(due);
            due.positions().filter_map(|pos| self.rows.get(pos)).map(Cow::Borrowed).collect()
        } else {
            due.positions().filter_map(|pos| self.rows.take(pos)).map(|chunk| Cow::Owned(*chunk)).collect()
        };
        chunks.into_par_iter().for_each(sink);
        self.given += due.depth as i32;
        self.rows.drop_before((self.given - 1).min(ready));
    }

    /// Lists the windows of one pass that lie in the rows before `ready`, and returns the first row that it is not done with.
    fn list_windows(&mut self, index: usize, ready: i32, windows: &mut Vec<(Pass, ChunkPos)>) -> i32 {
        let (pass, cover) = self.plan.passes[index];
        let start = self.next_rows[index];
        let end = start + ((ready.min(cover.end_z()) - start).max(0) & !1);
        let tiles = ChunkArea::between(cover.x, start, cover.end_x(), end).tiles(2, 2);
        let run =
            tiles.map(|tile| ChunkPos::new(tile.x, tile.z)).filter(|window| self.supply.extent.runs(index, *window));
        windows.extend(run.map(|window| (pass, window)));
        self.next_rows[index] = end;
        if end >= cover.end_z() { ready } else { ready.min(end) }
    }

    /// Splits the columns into tiles, and has one thread run all passes across each tile while its chunks are in the
    /// CPU cache, which gains 5%. Only the windows that depend on another tile are left in `windows`.
    fn sweep(&mut self, windows: &mut Vec<(Pass, ChunkPos)>) {
        let (all, generator) = (self.rows.area, self.supply.generator);
        let shares = if rayon::current_num_threads() == 1 { vec![all] } else { shares(all, TILE_WIDTH) };
        let mut take_share = |area: ChunkArea| {
            let is_inside = |(pass, window): &mut (Pass, ChunkPos)| {
                window.x - pass.lag() >= area.x && window.x + 2 + pass.lag() <= area.end_x()
            };
            let mut own: Vec<_> = windows.extract_if(.., is_inside).collect();
            own.sort_by_key(|(pass, window)| window.x + pass.lag());
            (ChunkRows { area, slots: area.positions().map(|pos| self.rows.take(pos)).collect() }, own)
        };
        let mut shares: Vec<_> = shares.into_iter().map(&mut take_share).collect();
        shares.par_iter_mut().with_max_len(1).for_each(|(rows, windows)| {
            for &(pass, window) in windows.iter() {
                rows.lend(window, |chunks| generator.run_window(pass, window, chunks));
            }
        });
        shares.into_iter().flat_map(|(rows, _)| rows.slots).flatten().for_each(|chunk| self.rows.put(chunk));
    }

    fn light(&mut self, due: ChunkArea) {
        let tiles = shares(due, TILE_WIDTH)
            .into_par_iter()
            .flat_map_iter(|tile| cover(tile, |pos| self.rows.get(*pos).is_some()));
        let lit: Vec<_> =
            tiles.map(|tile| (tile, self.supply.generator.lighting.light(tile, |pos| self.rows.get(pos)))).collect();
        for (pos, light) in lit.into_iter().flat_map(|(tile, lights)| tile.positions().zip(lights)) {
            if let Some(Some(chunk)) = self.rows.slot(pos) {
                chunk.light = Some(light);
            }
        }
    }
}

impl Bands for Pipeline<'_> {
    fn is_done(&self) -> bool {
        self.given >= self.area.end_z()
    }

    fn advance(&mut self, sink: ChunkSink) {
        let (supply, band) = (self.supply, self.next_band());
        self.rows.area.depth += band.depth;
        self.rows.slots.resize_with(self.rows.area.len(), || None);
        self.ahead.take().unwrap_or_else(|| supply.band(band)).into_iter().for_each(|chunk| self.rows.put(chunk));
        if rayon::current_num_threads() == 1 {
            return self.work_through(band.end_z(), sink);
        }
        // A thread that would wait for the end of a pass creates the next band.
        let next = self.next_band();
        let ((), ahead) = rayon::join(|| self.work_through(band.end_z(), sink), || supply.band(next));
        self.ahead = Some(ahead);
    }
}

/// Cuts a band into tiles, an equal number for each thread, so that no thread waits long for the last.
fn shares(band: ChunkArea, widest: u32) -> Vec<ChunkArea> {
    let count = band.width.div_ceil(widest).max(1).next_multiple_of(rayon::current_num_threads() as u32);
    band.tiles(band.width.div_ceil(count).max(4), band.depth.max(1)).collect()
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
