//! The steps of the noise stage, for any set of columns: density, then fluids and walls, then veins.

use std::ops::Range;

use worldloom_model::{BlockPos, BoundingBox};
use worldloom_noise::batch::LANES;

use super::Worker;
use super::field::{Posts, Span};
use crate::chunk::Columns;
use crate::density::{lanes_of, mask_of};
use crate::palette::{AIR, State};
use crate::veins::{LEAST_TOGGLE, vein_block};
use crate::{Beards, Ore};

/// Marks a block as solid until the step that fills it with stone, which a pack may make the same as its air.
pub(super) const SOLID: State = State::MAX;

/// A block that is solid if its own density and this wall's sum to more than 0.
pub(super) struct Wall {
    span: Span,
    y: i32,
    density: f64,
}

impl Worker<'_> {
    #[inline]
    pub(super) fn index(&self, y: i32) -> usize {
        (y - self.plan.range.min_y) as usize
    }

    /// The box of a span's cell.
    pub(super) fn cell_box(&self, span: &Span) -> BoundingBox {
        let [width, height] = self.plan.cell;
        let min = BlockPos::new(span.x & -width, self.caches.density.y_of(span.level), span.z & -width);
        BoundingBox::new(min, min.offset(width - 1, height - 1, width - 1))
    }

    /// Marks the blocks of some spans whose density is positive. Their corners must be known.
    pub(super) fn mark_solid(&mut self, spans: &[Span], beards: &Beards, columns: &mut Columns) {
        let height = self.plan.cell[1] as usize;
        for batch in spans.chunks(self.caches.density.spans_in_batch()) {
            let field = &mut self.caches.density;
            field.begin_blocks(self.terrain, batch);
            let first = (field.y_of(0) - self.plan.range.min_y) as usize;
            let densities = field.blocks.values(self.terrain, 0, u64::MAX);
            for (span, densities) in batch.iter().zip(densities.0.chunks_exact(height)) {
                let start = first + span.level as usize * height;
                let blocks = &mut columns.nth_mut(span.column as usize)[start..][..height];
                if beards.is_empty() {
                    for (blocks, densities) in
                        blocks.as_chunks_mut::<4>().0.iter_mut().zip(densities.as_chunks::<4>().0)
                    {
                        *blocks = densities.map(|density| if density > 0.0 { SOLID } else { AIR });
                    }
                    continue;
                }
                let mut sums = [0.0; LANES];
                if !(beards.only_raise() && densities.iter().all(|&density| density > 0.0)) {
                    let foot = BlockPos::new(span.x, self.plan.range.min_y + start as i32, span.z);
                    beards.up_from(foot, self.plan.rules.beard_rounds_falloff, &mut sums[..height]);
                }
                for ((block, density), beard) in blocks.iter_mut().zip(densities).zip(sums) {
                    *block = if density + beard > 0.0 { SOLID } else { AIR };
                }
            }
        }
    }

    /// Gives the open blocks at these heights of a column their fluids, and notes the walls among them.
    pub(super) fn flood_column(&mut self, span: &Span, ys: Range<i32>, column: &mut [State], walls: &mut Vec<Wall>) {
        let dry_from = self.dry_from(span.x, span.z);
        let end = self.index(ys.end.min(dry_from).max(ys.start));
        let mut start = self.index(ys.start);
        let bottom = self.plan.range.min_y;
        let (origin, height) = (self.plan.extent.min_y, self.plan.cell[1]);
        while start < end {
            start += run(&column[start..end], SOLID);
            let stop = start + run(&column[start..end], AIR);
            self.flood([span.x, span.z], bottom + start as i32..bottom + stop as i32, column, |y, density| {
                walls.push(Wall { span: Span { level: ((y - origin) / height) as u32, ..*span }, y, density });
            });
            start = stop;
        }
    }

    /// Marks the walls that hold.
    pub(super) fn raise_walls(&mut self, walls: &[Wall], beards: &Beards, columns: &mut Columns) {
        let field = &mut self.caches.density;
        walls.iter().for_each(|wall| field.want_cell(&wall.span));
        field.settle(self.terrain, &self.caches.lattice);
        let groups: Vec<_> =
            walls.chunk_by(|a, b| (a.span.column, a.span.level) == (b.span.column, b.span.level)).collect();
        let height = self.plan.cell[1];
        for groups in groups.chunks(field.spans_in_batch()) {
            field.begin_blocks(self.terrain, &Vec::from_iter(groups.iter().map(|walls| walls[0].span)));
            let densities = field.blocks.values(self.terrain, 0, u64::MAX);
            for (walls, densities) in groups.iter().zip(densities.0.chunks(height as usize)) {
                for &Wall { span, y, density } in *walls {
                    let mut beard = [0.0];
                    beards.up_from(BlockPos::new(span.x, y, span.z), self.plan.rules.beard_rounds_falloff, &mut beard);
                    if densities[y.rem_euclid(height) as usize] + beard[0] + density > 0.0 {
                        columns.nth_mut(span.column as usize)[(y - self.plan.range.min_y) as usize] = SOLID;
                    }
                }
            }
        }
    }

    /// The levels of the cells that can hold veins.
    pub(super) fn vein_levels(&self) -> Range<u32> {
        let field = &self.caches.veins;
        let end = (field.level_of(*Ore::Copper.heights().end()) + 1).min(field.levels as u32 - 1);
        field.level_of(*Ore::Iron.heights().start())..if self.plan.ore_veins { end } else { 0 }
    }

    pub(super) fn vein_posts(&mut self, x: i32, z: i32, alone: bool) -> Posts {
        self.caches.veins.posts(&mut self.caches.lattice, x, z, alone)
    }

    /// Keeps the spans in whose cells the bounds allow a vein. Their posts are those of the veins.
    pub(super) fn keep_veined(&mut self, spans: &mut Vec<Span>) {
        let field = &mut self.caches.veins;
        spans.iter().for_each(|span| field.want_cell(span));
        field.settle(self.terrain, &self.caches.lattice);
        let mut kept = Vec::new();
        for batch in spans.chunks(LANES) {
            field.begin_cells(self.terrain, batch);
            let [lows, highs] = field.blocks.bounds(self.terrain, 0);
            let level = self.terrain.level();
            let weak = mask_of(
                level,
                batch.len(),
                #[inline(always)]
                |lane| (lows.0[lane] > -LEAST_TOGGLE) & (highs.0[lane] < LEAST_TOGGLE),
            );
            let [lows, _] = field.blocks.bounds(self.terrain, 1);
            let off_ridge = mask_of(
                level,
                batch.len(),
                #[inline(always)]
                |lane| lows.0[lane] >= 0.0,
            );
            kept.extend(lanes_of(field.blocks.all() & !weak & !off_ridge).map(|lane| batch[lane]));
        }
        *spans = kept;
    }

    /// Turns the marked blocks of some spans into veins where they have them. Their corners must be known.
    pub(super) fn place_veins(&mut self, spans: &[Span], columns: &mut Columns) {
        let field = &mut self.caches.veins;
        let height = self.plan.cell[1] as usize;
        for batch in spans.chunks(field.spans_in_batch()) {
            field.begin_blocks(self.terrain, batch);
            let [toggles, ridges] = [0, 1].map(|root| *field.blocks.values(self.terrain, root, u64::MAX));
            let barren = mask_of(
                self.terrain.level(),
                LANES,
                #[inline(always)]
                |lane| (toggles.0[lane].abs() < LEAST_TOGGLE) | (ridges.0[lane] >= 0.0),
            );
            let candidates = field.blocks.all() & !barren;
            let gaps = *field.blocks.values(self.terrain, 2, candidates);
            for lane in lanes_of(candidates) {
                let span = &batch[lane / height];
                let pos = BlockPos::new(span.x, field.y_of(span.level) + (lane % height) as i32, span.z);
                let block = &mut columns.nth_mut(span.column as usize)[(pos.y - self.plan.range.min_y) as usize];
                if *block == SOLID {
                    *block =
                        vein_block(self.terrain, pos, |it| [&toggles, &ridges, &gaps][it].0[lane]).unwrap_or(SOLID);
                }
            }
        }
    }

    /// Turns the blocks that are still marked into stone.
    #[inline]
    pub(super) fn unmark(&self, blocks: &mut [State]) {
        let stone = self.plan.default_block;
        blocks.iter_mut().for_each(|block| *block = if *block == SOLID { stone } else { *block });
    }
}

/// The number of blocks at the start that are `state`.
#[inline]
fn run(blocks: &[State], state: State) -> usize {
    let whole = 8 * blocks.as_chunks::<8>().0.iter().take_while(|group| **group == [state; 8]).count();
    whole + blocks[whole..].iter().take_while(|&&block| block == state).count()
}
