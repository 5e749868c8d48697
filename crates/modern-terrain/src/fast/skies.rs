//! The level above which bounds show that a post has no ground.

use worldloom_noise::batch::LANES;

use super::lattice::{Column, Lattice, Spread};
use super::programs::Gate;
use crate::Terrain;
use crate::density::{Machine, Reads, lanes_of, mask_of};

/// How many neighbouring posts share the search by halving.
const GROUP: usize = 4;

pub(super) struct SkySearch<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) lattice: &'a Lattice,
    pub(super) gate: &'a Gate,
    /// The program of the corners.
    pub(super) machine: &'a mut Machine,
    /// The y of the lowest level, and the height of each.
    pub(super) rungs: [f64; 2],
}

impl SkySearch<'_> {
    /// Lowers the skies of some posts, which all start above the highest level.
    pub(super) fn run(&mut self, columns: &[Column], skies: &mut [u32]) {
        let is_crowded = self.lattice.spread == Spread::Dense && columns.len() > LANES;
        let group = if is_crowded { GROUP } else { 1 };
        for (columns, skies) in columns.chunks(group * LANES).zip(skies.chunks_mut(group * LANES)) {
            self.halve(columns, group, skies);
            for (columns, skies) in columns.chunks(LANES).zip(skies.chunks_mut(LANES)) {
                self.step_down(columns, skies);
            }
        }
    }

    /// Lowers skies in ever shorter strides, with one lane for each `group` of posts and no noise.
    fn halve(&mut self, columns: &[Column], group: usize, skies: &mut [u32]) {
        let len = columns.len().div_ceil(group);
        let mut shared = [skies[0]; LANES];
        self.lattice.write_hulls(self.machine, columns.chunks(group));
        for bit in (1..=skies[0].ilog2()).rev() {
            self.machine.begin(len, Reads::ALL);
            self.lower(1 << bit, self.machine.all(), &mut shared);
        }
        skies.chunks_mut(group).zip(shared).for_each(|(skies, sky)| skies.fill(sky));
    }

    /// Lowers skies level by level, with the coarsest octaves of the blended noise.
    fn step_down(&mut self, columns: &[Column], skies: &mut [u32]) {
        let len = columns.len();
        let mut own = [0; LANES];
        own[..len].copy_from_slice(skies);
        self.lattice.begin(self.machine, len, |lane| (columns[lane], 0));
        let mut lanes = self.machine.all();
        while lanes != 0 {
            self.machine.begin(len, Reads::NOTHING);
            self.machine.refine(lanes);
            lanes = self.lower(1, lanes, &mut own);
        }
        skies.copy_from_slice(&own[..len]);
    }

    /// Lowers the sky of each of `lanes` by `step` if the bounds of the corners in between allow it, and gives those lanes.
    fn lower(&mut self, step: u32, lanes: u64, skies: &mut [u32; LANES]) -> u64 {
        let [bottom, height] = self.rungs;
        let len = self.machine.all().count_ones() as usize;
        if let Some([values, lows, highs]) = self.machine.coordinate(1) {
            for (lane, &sky) in skies.iter().enumerate().take(len) {
                highs.0[lane] = bottom + (f64::from(sky) - 1.0) * height;
                lows.0[lane] = bottom + (f64::from(sky) - f64::from(step)) * height;
                values.0[lane] = highs.0[lane];
            }
        }
        let [_, highs] = self.machine.bounds(self.terrain, self.gate.input);
        let ceiling = self.gate.ceiling;
        let clear = mask_of(
            self.terrain.level(),
            len,
            #[inline(always)]
            |lane| (highs.0[lane] <= ceiling) & (skies[lane] >= step),
        );
        lanes_of(lanes & clear).for_each(|lane| skies[lane] -= step);
        lanes & clear
    }
}
