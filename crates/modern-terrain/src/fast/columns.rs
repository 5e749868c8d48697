//! Single columns of the noise stage, made from the sky down and only as far as they are needed.

use std::ops::Range;

use super::field::Span;
use super::fill::SOLID;
use super::{Spread, Worker};
use crate::Beards;
use crate::chunk::Columns;
use crate::density::Frame;
use crate::palette::State;

/// One column to make.
#[derive(Clone, Copy)]
pub(super) struct Sounding {
    pub(super) x: i32,
    pub(super) z: i32,
    /// How many blocks under the highest with a positive density must be known.
    pub(super) depth: usize,
    /// Whether veins must be told from stone.
    pub(super) veins: bool,
}

impl Worker<'_> {
    /// The game's "base column". Unless it is `whole`, only its height and its fluids above that are right.
    pub(crate) fn lone_column(&mut self, x: i32, z: i32, whole: bool) -> Vec<State> {
        self.caches.lattice.spread = Spread::Sparse;
        let width = self.plan.cell[0];
        let whole = whole || !self.programs.stone_is_solid;
        let sounding = Sounding { x, z, depth: if whole { usize::MAX } else { 0 }, veins: whole };
        let mut columns = Columns::default();
        self.sound(&[sounding], |x, z| Frame::of_cell(x, z, width), &mut columns);
        columns.states
    }

    /// Makes some columns. Gives for each the places from its lowest known block up to one that may not be air.
    /// `columns` must hold only air, and the blocks beyond those places stay so.
    pub(super) fn sound(
        &mut self,
        soundings: &[Sounding],
        frame: impl Fn(i32, i32) -> Frame,
        columns: &mut Columns,
    ) -> Vec<Range<usize>> {
        let alone = !self.programs.has_void;
        columns.reserve(soundings.len(), self.plan.range);
        let caches = &mut *self.caches;
        let span = |(column, it): (u32, &Sounding)| Span {
            posts: caches.density.posts(&mut caches.lattice, it.x, it.z, alone),
            x: it.x,
            z: it.z,
            level: 0,
            column,
        };
        let mut spans: Vec<_> = (0..).zip(soundings).map(span).collect();
        caches.lattice.settle(self.terrain);
        caches.density.find_skies(self.terrain, &caches.lattice, self.programs.gate.as_ref());
        let mut ends: Vec<_> =
            spans.iter().map(|it| caches.density.y_of(caches.density.ground_cells(it.posts))).collect();
        self.descend(soundings, &mut spans, columns);

        // Chunk by chunk, since the aquifers' neighbourhoods belong to a frame.
        let mut order = spans.clone();
        order.sort_by_key(|it| (it.z >> 4, it.x >> 4));
        let mut walls = Vec::new();
        for span in &order {
            self.enter(frame(span.x, span.z));
            let column = columns.nth_mut(span.column as usize);
            let mut bottom = self.caches.density.y_of(span.level);
            if soundings[span.column as usize].depth == 0 {
                let cell = &column[self.index(bottom)..][..self.plan.cell[1] as usize];
                bottom += cell.iter().rposition(|&block| block == SOLID).unwrap_or(0) as i32;
            }
            let end = self.dry_from(span.x, span.z).min(self.plan.extent.end_y());
            if bottom < end {
                self.flood_column(span, bottom..end, column, &mut walls);
                ends[span.column as usize] = ends[span.column as usize].max(end);
            }
        }
        self.raise_walls(&walls, &Beards::default(), columns);

        let levels = self.vein_levels();
        let mut veined = Vec::new();
        for span in spans.iter().filter(|span| soundings[span.column as usize].veins && span.level < levels.end) {
            let posts = self.vein_posts(span.x, span.z, alone);
            for level in levels.start.max(span.level)..levels.end {
                let start = self.index(self.caches.veins.y_of(level));
                if columns.nth(span.column as usize)[start..][..self.plan.cell[1] as usize].contains(&SOLID) {
                    veined.push(Span { posts, level, ..*span });
                }
            }
        }
        if !veined.is_empty() {
            self.keep_veined(&mut veined);
            self.place_veins(&veined, columns);
        }
        let finish = |(span, end): (&Span, i32)| {
            let known =
                if span.level == 0 { 0 } else { self.index(self.caches.density.y_of(span.level)) }..self.index(end);
            self.unmark(&mut columns.nth_mut(span.column as usize)[known.clone()]);
            known
        };
        spans.iter().zip(ends).map(finish).collect()
    }

    /// Marks the solid blocks of each column from its sky down, and leaves each span at the last cell that was made.
    fn descend(&mut self, soundings: &[Sounding], spans: &mut [Span], columns: &mut Columns) {
        let height = self.plan.cell[1] as usize;
        let first = self.index(self.plan.extent.min_y);
        spans.iter_mut().for_each(|span| span.level = self.caches.density.ground_cells(span.posts));
        let mut open: Vec<_> = spans.iter().filter(|span| span.level > 0).copied().collect();
        let mut deeper = Vec::new();
        let mut cells = Vec::new();
        while !open.is_empty() {
            let field = &mut self.caches.density;
            // If the lower corners of the next cell are in the sky too, its upper ones are not needed.
            open.iter().for_each(|span| field.want(&span.posts, span.level - 1));
            field.settle(self.terrain, &self.caches.lattice);
            cells.clear();
            for span in &mut open {
                span.level -= 1;
                if let Some(gate) = &self.programs.gate {
                    span.posts.into_iter().for_each(|post| field.tighten_sky(post, gate));
                }
                if span.level < field.ground_cells(span.posts) {
                    field.want(&span.posts, span.level + 1);
                    cells.push(*span);
                }
            }
            field.settle(self.terrain, &self.caches.lattice);
            self.mark_solid(&cells, &Beards::default(), columns);
            open.retain(|span| {
                let cell = &columns.nth(span.column as usize)[first + span.level as usize * height..][..height];
                let top = cell.iter().rposition(|&block| block == SOLID);
                let lacking =
                    top.map_or(0, |top| soundings[span.column as usize].depth.saturating_sub(top).div_ceil(height));
                let last = span.level.saturating_sub(lacking.min(u32::MAX as usize) as u32);
                deeper.extend((last..span.level).map(|level| Span { level, ..*span }));
                spans[span.column as usize].level = last;
                top.is_none() && span.level > 0
            });
        }
        deeper.iter().for_each(|span| self.caches.density.want_cell(span));
        self.caches.density.settle(self.terrain, &self.caches.lattice);
        self.mark_solid(&deeper, &Beards::default(), columns);
    }
}
