//! Whole chunks.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x8};
use rustc_hash::FxHashMap;
use worldloom_model::{BlockPos, ChunkArea, ChunkPos};
use worldloom_noise::batch::LANES;

use super::field::Span;
use super::fill::SOLID;
use super::surroundings::InChunk;
use super::{Spread, Worker};
use crate::carver::{self, Digger, Ground, Tunnel, Wanted};
use crate::chunk::{Columns, place};
use crate::density::Frame;
use crate::palette::{AIR, State};
use crate::{Beards, LandStage, TerrainChunk};

/// The most chunks whose tunnels are kept.
const MOST_SOURCES: usize = 4096;

/// The tunnels that start in each chunk.
#[derive(Default)]
pub(super) struct Tunnels(FxHashMap<ChunkPos, Vec<Tunnel>>);

impl Tunnels {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// If it is full, keeps only the sources that the next chunks of this row and the next can use.
    fn trim(&mut self, pos: ChunkPos) {
        if self.0.len() > MOST_SOURCES {
            self.0.retain(|source, _| (source.z - pos.z).abs() <= carver::RANGE && (source.x - pos.x).abs() <= 80);
        }
    }
}

impl Ground for InChunk<'_, '_> {
    #[inline]
    fn emptied(&mut self, pos: BlockPos) -> Option<State> {
        self.worker.substance(pos)
    }
}

impl Worker<'_> {
    pub(crate) fn chunk(&mut self, pos: ChunkPos, stage: LandStage, beards: &Beards) -> TerrainChunk {
        let terrain = self.terrain;
        self.caches.lattice.spread = Spread::Dense;
        self.enter(Frame::of_chunk(pos));
        self.caches.aquifers.leaks.clear();
        let mut columns = std::mem::take(&mut self.caches.columns);
        columns.clear(256, self.plan.range);
        self.fill_chunk(pos, beards, &mut columns);

        let mut tunnels = std::mem::take(&mut self.caches.tunnels);
        if stage == LandStage::Carved {
            tunnels.trim(pos);
        }
        let mut around = InChunk::new(self, pos, stage > LandStage::Noise);
        if stage >= LandStage::Surface {
            around.build_surface(&mut columns);
        }
        let mut carving_mask = Vec::new();
        if stage == LandStage::Carved {
            let mut digger = Digger::new(terrain, pos, &mut columns, &mut around);
            for source in carver::sources(pos) {
                let biome = || digger.ground.worker.free_biomes(&[[source.x * 4, 0, source.z * 4]])[0];
                let started =
                    tunnels.0.entry(source).or_insert_with(|| carver::lay_out(terrain, source, Wanted::All, biome));
                started.iter().for_each(|tunnel| digger.dig(tunnel, true));
            }
            carving_mask = digger.mask;
        }
        let biomes = around.finish();
        let states = self.layered(&columns);
        self.caches.tunnels = tunnels;
        self.caches.columns = columns;
        let leaks = std::mem::take(&mut self.caches.aquifers.leaks);
        TerrainChunk { pos, range: self.plan.range, states, biomes, carving_mask, leaks }
            .with_tidy_leaks(&self.plan.palette)
    }

    /// One span for each column of cells, at level 0.
    fn cell_columns(&mut self, pos: ChunkPos, mut posts: impl FnMut(&mut Self, i32, i32) -> [u32; 4]) -> Vec<Span> {
        let width = self.plan.cell[0] as u32;
        let cells = ChunkArea::single(pos).blocks().tiles(width, width);
        cells.map(|it| Span { posts: posts(self, it.x, it.z), x: it.x, z: it.z, level: 0, column: 0 }).collect()
    }

    /// The spans of all the block columns in a cell.
    fn spans_of(&self, cell: Span) -> impl Iterator<Item = Span> + use<> {
        let width = self.plan.cell[0];
        (0..width * width).map(move |it| {
            let [x, z] = [cell.x + (it & (width - 1)), cell.z + (it >> width.trailing_zeros())];
            Span { x, z, column: place(x, z) as u32, ..cell }
        })
    }

    fn fill_chunk(&mut self, pos: ChunkPos, beards: &Beards, columns: &mut Columns) {
        let stacks = self.cell_columns(pos, |it, x, z| it.caches.density.posts(&mut it.caches.lattice, x, z, false));
        self.caches.lattice.settle(self.terrain);
        let field = &mut self.caches.density;
        field.find_skies(self.terrain, &self.caches.lattice, self.programs.gate.as_ref());
        let bearded = beards.top().map_or(0, |y| field.level_of(y) + 1).min(field.levels as u32 - 1);
        let tops: Vec<_> = stacks.iter().map(|stack| field.ground_cells(stack.posts).max(bearded)).collect();
        // Level by level, so that the corners of a batch take the same branches.
        let mut cells = Vec::new();
        for level in 0..tops.iter().copied().max().unwrap_or(0) {
            cells.extend(
                stacks.iter().zip(&tops).filter(|(_, top)| level < **top).map(|(stack, _)| Span { level, ..*stack }),
            );
        }
        cells.iter().for_each(|cell| field.want_cell(cell));
        field.settle(self.terrain, &self.caches.lattice);
        self.mark_cells(&cells, beards, columns);

        let mut walls = Vec::new();
        for stack in stacks {
            for span in self.spans_of(stack) {
                self.flood_column(&span, self.plan.extent.ys(), columns.nth_mut(span.column as usize), &mut walls);
            }
        }
        self.raise_walls(&walls, beards, columns);

        let veined = self.veined_cells(pos);
        self.place_veins(&Vec::from_iter(veined.into_iter().flat_map(|cell| self.spans_of(cell))), columns);
        dispatch!(self.terrain.level(), _simd => self.unmark(&mut columns.states));
    }

    /// Cheap check that a chunk has a large vein. May give false positives.
    pub(crate) fn may_have_veins(&mut self, pos: ChunkPos) -> bool {
        self.caches.lattice.spread = Spread::Dense;
        !self.veined_cells(pos).is_empty()
    }

    /// The cells of a chunk whose bounds allow a vein.
    fn veined_cells(&mut self, pos: ChunkPos) -> Vec<Span> {
        let levels = self.vein_levels();
        if levels.is_empty() {
            return Vec::new();
        }
        let stacks = self.cell_columns(pos, |it, x, z| it.vein_posts(x, z, false));
        self.caches.lattice.settle(self.terrain);
        let mut cells = Vec::from_iter(levels.flat_map(|level| stacks.iter().map(move |it| Span { level, ..*it })));
        self.keep_veined(&mut cells);
        cells
    }

    /// Marks the solid blocks of some cells. Only a cell whose bounds lie on both sides of 0 is interpolated.
    fn mark_cells(&mut self, cells: &[Span], beards: &Beards, columns: &mut Columns) {
        let height = self.plan.cell[1] as usize;
        let mut mixed = Vec::new();
        let mut near = Beards::default();
        for batch in cells.chunks(LANES) {
            let field = &mut self.caches.density;
            field.begin_cells(self.terrain, batch);
            let [lows, highs] = field.blocks.bounds(self.terrain, 0).map(|it| it.0);
            for ((cell, low), high) in batch.iter().zip(lows).zip(highs) {
                if !beards.is_empty() {
                    near.narrow(beards, self.cell_box(cell));
                }
                if low > 0.0 && near.only_raise() {
                    let start = self.index(self.caches.density.y_of(cell.level));
                    for span in self.spans_of(*cell) {
                        let blocks = &mut columns.nth_mut(span.column as usize)[start..][..height];
                        blocks.as_chunks_mut().0.fill([SOLID; 4]);
                    }
                } else if !near.is_empty() {
                    self.mark_solid(&Vec::from_iter(self.spans_of(*cell)), &near, columns);
                } else if high > 0.0 || high.is_nan() {
                    mixed.extend(self.spans_of(*cell));
                }
            }
        }
        self.mark_solid(&mixed, &Beards::default(), columns);
    }

    /// [`Columns::layered`], in squares of eight columns and eight layers.
    fn layered(&self, columns: &Columns) -> Vec<State> {
        let mut states = vec![AIR; columns.states.len()];
        let strips = columns.height / 8;
        let source = columns.states.as_chunks::<8>().0;
        dispatch!(self.terrain.level(), simd => for (strip, layers) in states.chunks_exact_mut(8 * 256).enumerate() {
            let layers = layers.as_chunks_mut::<8>().0;
            for group in 0..32 {
                let mut rows = [u16x8::splat(simd, AIR); 8];
                for (column, row) in rows.iter_mut().enumerate() {
                    *row = u16x8::from_slice(simd, &source[(8 * group + column) * strips + strip]);
                }
                if (rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5] | rows[6] | rows[7]).simd_eq(AIR).all_true() {
                    continue;
                }
                // Three perfect shuffles transpose the square.
                for _ in 0..3 {
                    let old = rows;
                    for pair in 0..4 {
                        rows[2 * pair] = old[pair].zip_low(old[pair + 4]);
                        rows[2 * pair + 1] = old[pair].zip_high(old[pair + 4]);
                    }
                }
                for (layer, row) in rows.into_iter().enumerate() {
                    layers[32 * layer + group] = row.to_array();
                }
            }
        });
        states
    }
}
