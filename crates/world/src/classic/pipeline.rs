//! Finishing an area from north to south, with only a few bands of rows in memory.
//!
//! A band is created, populated, and then lit and given. On several threads the three stages work on three bands at
//! once, so that a thread that would wait for the end of one stage's step finds work in another.

use std::borrow::Cow;

use rayon::prelude::*;
use worldloom_model::{ChunkArea, ChunkPos, Stage};

use super::extent::Extent;
use super::generator::Generator;
use super::order::{Pass, PassPlan};
use super::rows::{Band, ChunkRows, cover, shares};
use super::store::ChunkStore;
use crate::engine::{Bands, ChunkSink};

/// The fewest rows of chunks that are created at a time. A narrow area gets more, so that all threads have work.
const BAND: u32 = 8;
const CHUNKS_PER_THREAD: u32 = 48;
/// The width of the tiles in which chunks are populated and lit.
const TILE_WIDTH: u32 = 16;
/// The width of the tiles in which chunks are created. They are wider, since the carvers of each tile follow all the
/// tunnels that start within eight chunks of it.
const CREATED_WIDTH: u32 = 32;
/// In narrower tiles most windows depend on another tile.
const NARROWEST_SWEEP: u32 = 12;

/// The source of chunks before their windows run: the spawn area, or else the generator.
#[derive(Clone, Copy)]
struct ChunkSupply<'a> {
    generator: &'a Generator,
    extent: &'a Extent<'a>,
    stage: Stage,
}

impl ChunkSupply<'_> {
    fn band(self, band: ChunkArea) -> Band {
        let tiles = shares(band, (CREATED_WIDTH, BAND));
        tiles.into_par_iter().with_max_len(1).flat_map_iter(|tile| self.tile(tile)).collect()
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

/// The stage that runs the windows.
struct Populator<'a> {
    supply: ChunkSupply<'a>,
    plan: PassPlan,
    rows: ChunkRows,
    /// For each pass, the first row that it has not yet worked on.
    next_rows: Vec<i32>,
}

/// The chunks of some rows on which every window has run, and the row after them.
type Populated = (Band, i32);

impl Populator<'_> {
    /// Takes the chunks of the rows before `end_z`, runs all the windows that it can, and gives up the rows that are done.
    fn add(&mut self, band: Band, end_z: i32) -> Populated {
        self.rows.extend_to(end_z);
        band.into_iter().for_each(|chunk| self.rows.put(chunk));
        let (mut ready, mut windows) = (end_z, Vec::new());
        for pass in 0..self.plan.passes.len() {
            ready = self.list_windows(pass, ready, &mut windows);
        }
        self.sweep(&mut windows);
        for left in windows.chunk_by(|(pass, _), (next, _)| pass == next) {
            let starts: Vec<_> = left.iter().map(|(_, window)| *window).collect();
            self.rows.run_pass(self.supply.generator, left[0].0, &starts);
        }
        (self.rows.take_before(ready), self.rows.area.z)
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
        let shares = match rayon::current_num_threads() as u32 {
            1 => vec![all],
            threads if all.width / threads < NARROWEST_SWEEP => return,
            _ => shares(all, (TILE_WIDTH, u32::MAX)),
        };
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
}

/// The stage that tidies, lights and gives the chunks.
struct Giver<'a> {
    supply: ChunkSupply<'a>,
    /// The chunks that are still to be given.
    area: ChunkArea,
    rows: ChunkRows,
    /// The row after the last that will come.
    end_z: i32,
}

impl Giver<'_> {
    fn add(&mut self, (mut band, ready): Populated, sink: ChunkSink) {
        let ChunkSupply { generator, stage, .. } = self.supply;
        if stage > Stage::Carved {
            band.par_iter_mut().for_each(|chunk| generator.finish(chunk));
        }
        self.rows.extend_to(ready);
        band.into_iter().for_each(|chunk| self.rows.put(chunk));

        // A row is lit once the row after it is finished.
        let wait = i32::from(stage == Stage::Lit && ready < self.end_z);
        let due = self.rows.between(self.area.z, ready - wait).intersection(self.area);
        self.area = ChunkArea { z: self.area.z + due.depth as i32, depth: self.area.depth - due.depth, ..self.area };
        if stage == Stage::Lit {
            self.light(due);
        }
        // The next rows' light needs the last row again.
        let mut chunks = self.rows.take_before(self.area.z - wait);
        let lent: Vec<_> = due.positions().filter_map(|pos| self.rows.get(pos)).collect();
        chunks.retain(|chunk| due.contains(chunk.pos));
        rayon::join(
            || chunks.into_par_iter().with_max_len(4).for_each(|chunk| sink(Cow::Owned(*chunk))),
            || lent.into_par_iter().with_max_len(4).for_each(|chunk| sink(Cow::Borrowed(chunk))),
        );
    }

    fn light(&mut self, due: ChunkArea) {
        let light = |tile| (tile, self.supply.generator.lighting.light(tile, |pos| self.rows.get(pos)));
        let tiles = shares(due, (TILE_WIDTH, BAND)).into_par_iter().with_max_len(1);
        let lit: Vec<_> =
            tiles.flat_map_iter(|tile| cover(tile, |pos| self.rows.get(*pos).is_some())).map(light).collect();
        for (pos, light) in lit.into_iter().flat_map(|(tile, lights)| tile.positions().zip(lights)) {
            if let Some(Some(chunk)) = self.rows.slot(pos) {
                chunk.light = Some(light);
            }
        }
    }
}

/// The state of generating one area, band by band.
pub(crate) struct Pipeline<'a> {
    populator: Populator<'a>,
    giver: Giver<'a>,
    /// The chunks of the next band, if they were created ahead.
    created: Option<Band>,
    /// The chunks that the last band's windows have left to be given.
    populated: Option<Populated>,
}

impl<'a> Pipeline<'a> {
    pub(crate) fn new(
        generator: &'a Generator,
        extent: &'a Extent<'a>,
        stage: Stage,
        area: ChunkArea,
        plan: PassPlan,
    ) -> Self {
        let (supply, loaded) = (ChunkSupply { generator, extent, stage }, plan.loaded);
        let next_rows = plan.passes.iter().map(|(_, cover)| cover.z).collect();
        let populator = Populator { supply, plan, rows: ChunkRows::before(loaded), next_rows };
        let giver = Giver { supply, area, rows: ChunkRows::before(loaded), end_z: loaded.end_z() };
        Self { populator, giver, created: None, populated: None }
    }

    fn band_from(&self, z: i32) -> ChunkArea {
        let loaded = self.populator.plan.loaded;
        let depth = (CHUNKS_PER_THREAD * rayon::current_num_threads() as u32 / loaded.width.max(1)).max(BAND);
        ChunkArea { z, depth: depth.next_multiple_of(2).min(loaded.end_z().abs_diff(z)), ..loaded }
    }
}

impl Bands for Pipeline<'_> {
    fn is_done(&self) -> bool {
        self.giver.area.depth == 0
    }

    fn advance(&mut self, sink: ChunkSink) {
        let band = self.band_from(self.populator.rows.area.end_z());
        let next = self.band_from(band.end_z());
        let Self { populator, giver, created, populated } = self;
        let supply = populator.supply;
        let chunks = created.take().unwrap_or_else(|| supply.band(band));
        let populate = || populator.add(chunks, band.end_z());
        if rayon::current_num_threads() == 1 {
            return giver.add(populate(), sink);
        }
        let earlier = populated.take();
        let give = || earlier.map(|rows| giver.add(rows, sink));
        let (rows, (chunks, _)) = rayon::join(populate, || rayon::join(|| supply.band(next), give));
        (*populated, *created) = (Some(rows), Some(chunks));
    }
}
