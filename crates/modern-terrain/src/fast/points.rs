//! Functions at single points, and at points apart from any chunk.

use std::sync::Arc;

use worldloom_climate::{Channel, Climate};
use worldloom_model::BlockPos;
use worldloom_noise::batch::LANES;

use super::Worker;
use crate::aquifer::{LOOKOUTS, Router};
use crate::density::{Function, Machine, Program};
use crate::{BiomeId, Terrain};

/// The root of the End's islands in the free climate.
const ISLANDS: usize = 6;

/// Machines that are made when they are first used.
#[derive(Default)]
pub(super) struct Points {
    singles: [[Option<Machine>; 2]; 6],
    unframed_surface: Option<Machine>,
    free_climate: Option<Machine>,
    soundings: Option<Machine>,
    /// Whether a function was read whose value depends on the frame.
    pub(super) saw_frame: bool,
}

fn made<'a>(machine: &'a mut Option<Machine>, program: &Arc<Program>) -> &'a mut Machine {
    machine.get_or_insert_with(|| Machine::new(program))
}

fn at_point(machine: &mut Machine, terrain: &Terrain, root: usize, pos: BlockPos) -> f64 {
    machine.begin_at(1, |_| [pos.x, pos.y, pos.z]);
    machine.values(terrain, root, 1).0[0]
}

/// Writes some readings of each lane.
pub(super) fn climates(machine: &mut Machine, terrain: &Terrain, channels: &[Channel], out: &mut [Climate]) {
    for &channel in channels {
        let readings = machine.values(terrain, channel as usize, u64::MAX);
        out.iter_mut().zip(&readings.0).for_each(|(climate, reading)| climate[channel] = Climate::quantise(*reading));
    }
}

impl Router for Worker<'_> {
    fn value(&mut self, function: Function, pos: BlockPos) -> f64 {
        let (outside, inside) = &self.programs.singles[function as usize];
        let points = &mut self.caches.points;
        points.saw_frame |= inside.is_some();
        let inside = inside.as_ref().filter(|_| self.frame.contains(pos.x, pos.z));
        let machine =
            made(&mut points.singles[function as usize][usize::from(inside.is_some())], inside.unwrap_or(outside));
        at_point(machine, self.terrain, 0, pos)
    }

    #[inline]
    fn preliminary_surface(&mut self, x: i32, z: i32) -> i32 {
        match self.programs.unframed_surface.as_ref().filter(|_| !self.frame.contains(x, z)) {
            Some(program) => {
                let machine = made(&mut self.caches.points.unframed_surface, program);
                at_point(machine, self.terrain, 0, BlockPos::new(x & !3, 0, z & !3)).floor() as i32
            }
            None => self.caches.lattice.preliminary_surface(self.terrain, x, z),
        }
    }

    fn expect_lookouts(&mut self, x: i32, z: i32) {
        if self.caches.lattice.spread == super::Spread::Sparse {
            LOOKOUTS.iter().for_each(|[east, south]| _ = self.caches.lattice.column(x + 16 * east, z + 16 * south));
        }
    }
}

impl Worker<'_> {
    pub(crate) fn free_climates(&mut self, quarts: &[[i32; 3]], channels: &[Channel]) -> Vec<Climate> {
        let machine = made(&mut self.caches.points.free_climate, &self.programs.free_climate);
        let mut all = vec![Climate::default(); quarts.len()];
        for (quarts, out) in quarts.chunks(LANES).zip(all.chunks_mut(LANES)) {
            machine.begin_at(quarts.len(), |lane| quarts[lane].map(|at| at * 4));
            climates(machine, self.terrain, channels, out);
        }
        all
    }

    pub(crate) fn free_biomes(&mut self, quarts: &[[i32; 3]]) -> Vec<BiomeId> {
        if self.plan.biomes.go_by_climate() {
            let climates = self.free_climates(quarts, &Channel::ALL);
            return climates.into_iter().map(|climate| self.plan.biomes.nearest(climate)).collect();
        }
        let mut last = None;
        quarts.iter().map(|&[x, _, z]| self.placed_biome(x, z, &mut last)).collect()
    }

    /// The biome of a quart column, where biomes do not go by climate. `last` keeps the last reading of the islands.
    pub(super) fn placed_biome(&mut self, x: i32, z: i32, last: &mut Option<(BlockPos, f64)>) -> BiomeId {
        let islands = |pos| {
            last.take_if(|last| last.0 != pos);
            let machine = made(&mut self.caches.points.free_climate, &self.programs.free_climate);
            last.get_or_insert_with(|| (pos, at_point(machine, self.terrain, ISLANDS, pos))).1
        };
        self.plan.biomes.without_climate(x, z, islands).unwrap_or_default()
    }

    /// The depth at the two soundings of up to 64 columns.
    pub(crate) fn sounded_depths(&mut self, columns: &[[i32; 2]]) -> Vec<[f64; 2]> {
        let machine = made(&mut self.caches.points.soundings, &self.programs.soundings);
        machine.begin_at(columns.len(), |lane| [columns[lane][0], 0, columns[lane][1]]);
        let [lows, highs] = [0, 1].map(|root| *machine.values(self.terrain, root, u64::MAX));
        (0..columns.len()).map(|lane| [lows.0[lane], highs.0[lane]]).collect()
    }
}
