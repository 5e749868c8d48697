//! The tops of columns with their surface, without making their chunks.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use worldloom_model::ChunkPos;

use super::columns::Sounding;
use super::surroundings::Alone;
use super::{Spread, Worker};
use crate::chunk::filled;
use crate::density::Frame;
use crate::palette::{AIR, GRANITE, State, TUFF};
use crate::surface::{Site, apply_by_run, is_steep};
use crate::{Beards, LandStage, Top};

/// The parts of a [`Top`] that are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Height,
    Blocks,
}

/// How far a column is taken.
#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    /// The noise stage.
    Bare,
    /// With its pillar, if it has one.
    Raised,
    /// With its surface. The slope is given if it is known.
    Surfaced(Option<bool>),
}

#[derive(Clone, Copy)]
struct Outcome {
    top: Top,
    /// Whether the surface asked for a slope that was not given, and took it as gentle.
    lacks_slope: bool,
}

fn chunk_frame(x: i32, z: i32) -> Frame {
    Frame::of_chunk(ChunkPos::new(x >> 4, z >> 4))
}

impl Worker<'_> {
    pub(crate) fn tops(&mut self, columns: &[[i32; 2]], detail: Detail, spread: Spread) -> Vec<Top> {
        self.caches.lattice.spread = spread;
        let tasks = self.treatments(columns, detail);
        let outcomes = self.outcomes(&tasks, false);
        let mut tops: Vec<_> = outcomes.iter().map(|it| it.top).collect();
        let sloped: Vec<_> = (0..columns.len()).filter(|&place| outcomes[place].lacks_slope).collect();
        let redone = self.sloped_tops(&Vec::from_iter(sloped.iter().map(|&place| columns[place])));
        sloped.into_iter().zip(redone).for_each(|(place, top)| tops[place] = top);
        tops
    }

    /// For heights, only a column near a biome that can reshape it needs its surface.
    fn treatments(&mut self, columns: &[[i32; 2]], detail: Detail) -> Vec<([i32; 2], Treatment)> {
        let quarts = |[x, z]: [i32; 2]| {
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[east, south]| [((x - 2) >> 2) + east, ((z - 2) >> 2) + south])
        };
        if self.caches.lattice.spread == Spread::Sparse && self.plan.biomes.go_by_climate() {
            columns.iter().flat_map(|&it| quarts(it)).for_each(|[x, z]| _ = self.caches.lattice.column(x * 4, z * 4));
        }
        // By the low bits of a quart's x and z, the last answer there.
        let mut last = [[None; 32]; 2];
        let mut may_reshape = |quart @ [x, z]: [i32; 2]| {
            let last: &mut Option<([i32; 2], bool)> = &mut last[(z & 1) as usize][(x & 31) as usize];
            last.take_if(|it| it.0 != quart);
            last.get_or_insert_with(|| (quart, self.may_reshape(x, z))).1
        };
        let mut treatment = |column| match detail == Detail::Blocks || quarts(column).into_iter().any(&mut may_reshape)
        {
            true => Treatment::Surfaced(None),
            false => Treatment::Bare,
        };
        columns.iter().map(|&column| (column, treatment(column))).collect()
    }

    /// Unless they are to be made `whole`, the columns are first tried from the blocks near their tops.
    fn outcomes(&mut self, tasks: &[([i32; 2], Treatment)], whole: bool) -> Vec<Outcome> {
        let reach = self.programs.effects.reach;
        let is_first_try = !whole && self.programs.stone_is_solid;
        let sounding = |&([x, z], treatment): &([i32; 2], Treatment)| {
            let depth = match treatment {
                _ if !is_first_try => usize::MAX,
                Treatment::Bare => 0,
                // One more, for where the top block turns to water.
                Treatment::Surfaced(_) => reach.saturating_add(1),
                Treatment::Raised => 1,
            };
            Sounding { x, z, depth, veins: depth > 0 }
        };
        let soundings: Vec<_> = tasks.iter().map(sounding).collect();
        let mut columns = std::mem::take(&mut self.caches.lone_columns);
        let known = self.sound(&soundings, chunk_frame, &mut columns);
        let mut outcomes = Vec::with_capacity(tasks.len());
        let mut too_shallow = Vec::new();
        for (place, (&(pos, treatment), known)) in tasks.iter().zip(known).enumerate() {
            let column = columns.nth_mut(place);
            if treatment == Treatment::Bare {
                outcomes.push(Outcome { top: Top::of(self.terrain, &column[..known.end]), lacks_slope: false });
                column[known].fill(AIR);
                continue;
            }
            let stone = self.plan.default_block;
            // A pillar looks down as far as the first stone.
            let top_stone = column[known.clone()].iter().rposition(|&it| it == stone).map(|it| known.start + it);
            // The rule passes over the filler, and counts it as solid. Only the top two blocks of stone need a surface,
            // unless the rule opens both.
            let filler = if stone == TUFF { GRANITE } else { TUFF };
            let surfaced = top_stone.filter(|_| is_first_try).map_or(0, |top| top.saturating_sub(1));
            let unseen = &mut column[known.start..surfaced.max(known.start)];
            unseen.iter_mut().filter(|it| **it == stone).for_each(|it| *it = filler);
            column[..known.start].fill(filler);
            let outcome = self.surface(pos, treatment, column);
            let needed = if treatment == Treatment::Raised { 0 } else { reach };
            let top = usize::try_from(i32::from(outcome.top.y) - self.plan.range.min_y).ok();
            let is_deep_enough =
                top_stone.is_some() && top.is_some_and(|top| top >= known.start.saturating_add(needed));
            if known.start > 0 && !is_deep_enough || surfaced > 0 && top < Some(surfaced) {
                too_shallow.push(place);
            }
            outcomes.push(outcome);
            column.fill(AIR);
        }
        self.caches.lone_columns = columns;
        if !too_shallow.is_empty() {
            let redone = self.outcomes(&Vec::from_iter(too_shallow.iter().map(|&place| tasks[place])), true);
            too_shallow.into_iter().zip(redone).for_each(|(place, outcome)| outcomes[place] = outcome);
        }
        outcomes
    }

    fn surface(&mut self, [x, z]: [i32; 2], treatment: Treatment, column: &mut [State]) -> Outcome {
        let terrain = self.terrain;
        let palette = &terrain.plan.palette;
        self.enter(chunk_frame(x, z));
        let mut alone = Alone::new(self);
        let mut site = Site::new(terrain, &mut alone, x, z);
        let top = filled(palette, column) as i32;
        let biome = site.raise_pillar(column, top);
        if let Treatment::Surfaced(steep) = treatment {
            site.steep = steep;
            site.filled = filled(palette, column);
            apply_by_run(&mut site, &terrain.plan.surface.rule, column);
            site.raise_iceberg(column, top, biome);
        }
        Outcome { top: Top::of(terrain, column), lacks_slope: alone.lacks_slope }
    }

    /// The tops of columns whose surface depends on their slope.
    ///
    /// A chunk is surfaced x outer, so the neighbours to the west and north have their surface and the others have not.
    fn sloped_tops(&mut self, columns: &[[i32; 2]]) -> Vec<Top> {
        if columns.is_empty() {
            return Vec::new();
        }
        if self.programs.effects.slope_clears {
            let terrain = self.terrain;
            return Top::from_chunks(terrain, columns, |pos| self.chunk(pos, LandStage::Surface, &Beards::default()));
        }
        let mut tasks = Vec::new();
        let mut places = FxHashMap::default();
        let mut task = |own: [i32; 2], other: [i32; 2]| {
            let treatment = match other.cmp(&own) {
                Ordering::Less => Treatment::Surfaced(Some(false)),
                Ordering::Equal => Treatment::Raised,
                Ordering::Greater => Treatment::Bare,
            };
            *places.entry((other, other.cmp(&own))).or_insert_with(|| {
                tasks.push((other, treatment));
                tasks.len() - 1
            })
        };
        let mut asked = Vec::new();
        for &[x, z] in columns {
            let before = |at: i32| (at - 1).max(at & !15);
            let after = |at: i32| (at + 1).min(at | 15);
            asked.push(
                [[before(x), z], [after(x), z], [x, before(z)], [x, after(z)]]
                    .map(|other| (other, task([x, z], other))),
            );
        }
        let skylines = self.outcomes(&tasks, false);
        let skyline = |place: usize| i32::from(skylines[place].top.y) + i32::from(skylines[place].top.fluid_depth);
        let slope = |(&[x, z], asked): (&[i32; 2], &[([i32; 2], usize); 4])| {
            let steep = is_steep(x, z, |x, z| asked.iter().find(|it| it.0 == [x, z]).map_or(0, |it| skyline(it.1)));
            ([x, z], Treatment::Surfaced(Some(steep)))
        };
        self.outcomes(&Vec::from_iter(columns.iter().zip(&asked).map(slope)), false).iter().map(|it| it.top).collect()
    }
}
