//! The late consoles' way with rare structures: each cell of a grid tries chunks until one suits.

use worldloom_model::{Area, ChunkArea, ChunkPos, Dimension};
use worldloom_noise::JavaRandom;

use super::attempt_world::AttemptWorld;
use super::gate::Gate;
use super::is_small;
use super::scatter::cell_seed;
use crate::start_rule::Grid;

/// No chunk suits that lies within so many chunks of the world's edge.
const EDGE_MARGIN: u32 = 3;
/// The width of a cell in the two smallest worlds. Saves confirm it for mansions and wrecks.
const SMALL_WORLD_SPACING: u16 = 32;

/// At most one start in each cell of a grid: the first of its random chunks that suits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Retries {
    pub(super) grid: Grid,
    /// How many different chunks a cell tries. It must have that many.
    pub(super) tries: usize,
    /// A chunk suits if it passes all of these.
    pub(super) gates: &'static [Gate],
}

impl Retries {
    /// The chunks of `area` that their cells settle on.
    pub(super) fn starts(&self, trial: &AttemptWorld, area: ChunkArea) -> Vec<ChunkPos> {
        let spacing = if is_small(trial.options) { SMALL_WORLD_SPACING } else { self.grid.spacing };
        let cells = Area::new(area.x, area.z, area.width, area.depth).coarsen(spacing.into()).tiles(1, 1);
        let corners = cells.map(|cell| ChunkPos::new(cell.x * i32::from(spacing), cell.z * i32::from(spacing)));
        let range = (spacing - self.grid.separation).into();
        let starts = corners.filter_map(|corner| self.start_in_cell(trial, corner, range));
        starts.filter(|chunk| area.contains(*chunk)).collect()
    }

    fn start_in_cell(&self, trial: &AttemptWorld, corner: ChunkPos, range: i32) -> Option<ChunkPos> {
        let land = trial.options.bounds(Dimension::Overworld)?;
        let is_inland = |chunk| {
            let around = ChunkArea::single(chunk).grow(EDGE_MARGIN);
            land.intersection(around) == around
        };
        // PARITY: Java's grids take their seed from the cell's number, and this one from its corner.
        let mut random = JavaRandom::new(cell_seed(trial.seed, self.grid.salt, corner.x, corner.z));
        let mut tried = Vec::with_capacity(self.tries);
        while tried.len() < self.tries {
            let chunk = corner.offset(random.next_int(range), random.next_int(range));
            if tried.contains(&chunk) {
                continue;
            }
            if is_inland(chunk) && self.gates.iter().all(|gate| gate.admits(trial, chunk)) {
                return Some(chunk);
            }
            tried.push(chunk);
        }
        None
    }
}
