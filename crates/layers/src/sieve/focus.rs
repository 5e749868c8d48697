//! The fine layers of a sieve, run on as little of a large area as will do.
//!
//! Those layers are most of the cost of a seed that comes so far. A coarse map shows where a wanted biome is likely, and
//! one short row there nearly always has it. If not, only the surroundings of the coarse cells that allow it are made.

use super::Sieve;
use crate::driver::{Driver, hull};
use crate::random::WorldSeed;
use crate::{Area, Grid};

/// The coarse map is the last whose cells are at least this many 1:4 cells wide.
pub(super) const COARSE_CELL: u32 = 16;
/// An area of fewer cells is made whole.
const FEWEST_CELLS: usize = 48 * 48;
/// The length of the row that is tried first, which is more than a river is wide.
const ROW: u32 = 8;

/// The stage that makes the coarse map, and how many 1:4 cells one of its cells is wide.
#[derive(Clone, Copy, Debug)]
pub(super) struct CoarseStage {
    pub(super) index: usize,
    pub(super) cell: u32,
}

impl Sieve {
    /// Whether a world has a wanted biome among `cells`. The driver is aimed at them before and after.
    pub(super) fn passes(&self, driver: &mut Driver, cells: Area, ancestry: &[Area], world: &WorldSeed) -> bool {
        let all = self.stages.len();
        let Some(coarse) = self.coarse.filter(|_| cells.len() >= FEWEST_CELLS) else {
            return self.passes_stages(driver, 0..all, ancestry, world);
        };
        let fine = coarse.index + 1;
        if !self.passes_stages(driver, 0..fine, ancestry, world) {
            return false;
        }
        let (grid, area) = (driver.grid(self.stages[coarse.index].step), ancestry[coarse.index]);
        let (row, focus) = (self.likeliest_row(grid, coarse, cells), self.focus(driver, grid, area, coarse, cells));
        let mut has_hit = |part: Area, from: usize| {
            driver.aim(part, world.memo.as_deref());
            self.passes_stages(driver, from..all, &self.ancestry(driver.steps, part), world)
        };
        // The row's layers overwrite the coarse maps.
        let passes = match row {
            Some(row) => has_hit(row, fine) || has_hit(focus, 0),
            None => has_hit(focus, fine),
        };
        driver.aim(cells, world.memo.as_deref());
        passes
    }

    /// A row of `cells` at a coarse cell that has a wanted biome, and the most neighbours with one.
    fn likeliest_row(&self, grid: &Grid, coarse: CoarseStage, cells: Area) -> Option<Area> {
        let is_wanted = |x, z| grid.area().contains(x, z) && self.wanted.contains(grid.get(x, z));
        let (area, mut best) = (cells.coarsen(coarse.cell), None);
        for z in area.z..area.end_z() {
            for x in (area.x..area.end_x()).filter(|&x| is_wanted(x, z)) {
                // A zoom keeps each cell's north-west corner.
                let row = Area::new(x * coarse.cell as i32 - ROW as i32 / 2, z * coarse.cell as i32, ROW, 1);
                let sides = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)].into_iter();
                let score = sides.filter(|&(x, z)| is_wanted(x, z)).count();
                let row = row.intersection(cells);
                if !row.is_empty() && best.is_none_or(|(most, _)| score > most) {
                    best = Some((score, row));
                }
            }
        }
        best.map(|(_, row)| row)
    }

    /// A part of `cells` outside which none descends from a coarse cell of `area` that has a needed value.
    fn focus(&self, driver: &Driver, grid: &Grid, area: Area, coarse: CoarseStage, cells: Area) -> Area {
        let needed = self.stages[coarse.index].needed.filter(|_| area.intersection(grid.area()) == area);
        let Some(needed) = needed else { return cells };
        let mut sources = Area::default();
        for z in area.z..area.end_z() {
            let row = &grid.onward(area.x, z)[..area.width as usize];
            let is_needed = |cell: &_| needed.contains(*cell);
            if let Some((first, last)) = row.iter().position(is_needed).zip(row.iter().rposition(is_needed)) {
                sources = hull(sources, Area::new(area.x + first as i32, z, (last - first + 1) as u32, 1));
            }
        }
        let (size, Area { x, z, width, depth }) = (coarse.cell, sources);
        let guess = Area::new(x * size as i32, z * size as i32, width * size, depth * size).grow(2 * size);
        let guess = guess.intersection(cells);
        let outside = [
            Area::between(cells.x, cells.z, guess.x, cells.end_z()),
            Area::between(guess.end_x(), cells.z, cells.end_x(), cells.end_z()),
            Area::between(cells.x, cells.z, cells.end_x(), guess.z),
            Area::between(cells.x, guess.end_z(), cells.end_x(), cells.end_z()),
        ];
        let is_clear = |strip: Area| {
            let finer = self.stages[coarse.index + 1..].iter().rev();
            let ancestors = || finer.fold(strip, |area, stage| driver.steps[stage.step].layer.ancestors(area));
            strip.is_empty() || ancestors().intersection(sources).is_empty()
        };
        if !guess.is_empty() && outside.into_iter().all(is_clear) { guess } else { cells }
    }
}
