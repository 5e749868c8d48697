//! The biomes that chunks store, by quart column.

use rustc_hash::FxHashMap;
use worldloom_climate::{Channel, Climate};
use worldloom_model::BlockPos;
use worldloom_noise::batch::LANES;

use super::lattice::{Column, Numbers};
use super::points::climates;
use super::{Programs, Worker};
use crate::BiomeId;
use crate::biomes::{self, Found, Source};
use crate::density::Machine;

pub(super) struct Quarts {
    machine: Machine,
    /// The slots of the five readings besides depth, if none of them follows the height.
    flat: Option<[usize; 6]>,
    numbers: Numbers,
    /// The biomes of each numbered column, from the bottom.
    biomes: Vec<BiomeId>,
    /// The searches of the last ties.
    searches: FxHashMap<[i32; 3], Found>,
    islands: Option<(BlockPos, f64)>,
}

impl Quarts {
    pub(super) fn new(programs: &Programs) -> Self {
        let program = &programs.climate;
        let slot = |axis| if axis == Channel::Depth as usize { Some(0) } else { program.slot_of_root(axis) };
        let flat: Option<Vec<_>> = (0..program.roots.len()).map(slot).collect();
        Self {
            machine: Machine::new(program),
            flat: flat.and_then(|slots| slots.try_into().ok()),
            numbers: Numbers::default(),
            biomes: Vec::new(),
            searches: FxHashMap::default(),
            islands: None,
        }
    }

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.biomes.clear();
        self.searches.clear();
        self.islands = None;
    }

    /// The bytes that it holds, roughly.
    pub(super) fn size(&self) -> usize {
        2 * self.biomes.len() + 128 * self.searches.len()
    }
}

impl Worker<'_> {
    fn lattice_column(&mut self, x: i32, z: i32) -> Column {
        let column = self.caches.lattice.column(x * 4, z * 4);
        self.caches.lattice.settle(self.terrain);
        column
    }

    /// A column's readings at depth 0, if only the depth follows the height.
    #[inline]
    fn flat_climate(&self, column: Column) -> Option<Climate> {
        let slots = self.caches.quarts.flat.as_ref()?;
        let mut climate = Climate::default();
        for channel in Channel::NOISES {
            climate[channel] = Climate::quantise(self.caches.lattice.slot(column, slots[channel as usize]));
        }
        Some(climate)
    }

    /// Writes the climates of up to 64 quarts of a column, from this y up.
    fn climates_up(&mut self, column: Column, y: i32, out: &mut [Climate]) {
        let flat = self.flat_climate(column);
        let machine = &mut self.caches.quarts.machine;
        self.caches.lattice.begin(machine, out.len(), |lane| (column, (y + lane as i32) * 4));
        let Some(flat) = flat else { return climates(machine, self.terrain, &Channel::ALL, out) };
        for (climate, depth) in out.iter_mut().zip(machine.values(self.terrain, Channel::Depth as usize, u64::MAX).0) {
            *climate = flat;
            climate[Channel::Depth] = Climate::quantise(depth);
        }
    }

    /// Writes the stored biomes of up to 64 quarts, from this one up.
    pub(super) fn biomes_up(&mut self, [x, y, z]: [i32; 3], out: &mut [BiomeId]) {
        let plan = self.plan;
        if !plan.biomes.go_by_climate() {
            let mut islands = self.caches.quarts.islands;
            out.fill(self.placed_biome(x, z, &mut islands));
            self.caches.quarts.islands = islands;
            return;
        }
        let column = self.lattice_column(x, z);
        let mut climates = [Climate::default(); LANES];
        let climates = &mut climates[..out.len()];
        self.climates_up(column, y, climates);
        let mut depths = [0; LANES];
        climates
            .iter_mut()
            .zip(&mut depths)
            .for_each(|(climate, depth)| *depth = std::mem::take(&mut climate[Channel::Depth]));
        let mut lane = 0;
        let mut ties = 0;
        for alike in climates.chunk_by(|a, b| a == b) {
            plan.biomes.down_column(alike[0], &depths[lane..][..alike.len()], |biome| {
                out[lane] = biome.unwrap_or_default();
                ties |= u64::from(biome.is_none()) << lane;
                lane += 1;
            });
        }
        for lane in crate::density::lanes_of(ties) {
            out[lane] = biomes::stored(plan.range, [x, y + lane as i32, z], |quart| self.search(quart));
        }
    }

    fn search(&mut self, quart @ [x, y, z]: [i32; 3]) -> Found {
        if let Some(&found) = self.caches.quarts.searches.get(&quart) {
            return found;
        }
        let column = self.lattice_column(x, z);
        let mut climate = [Climate::default()];
        self.climates_up(column, y, &mut climate);
        let found = self.plan.biomes.search(climate[0]);
        self.caches.quarts.searches.insert(quart, found);
        found
    }

    /// Writes the stored biomes of a whole quart column.
    pub(super) fn biome_column(&mut self, x: i32, z: i32, out: &mut [BiomeId]) {
        let column = self.caches.lattice.column(x * 4, z * 4);
        let start = self.caches.quarts.numbers.of(column) * out.len();
        if start < self.caches.quarts.biomes.len() {
            return out.copy_from_slice(&self.caches.quarts.biomes[start..][..out.len()]);
        }
        for (y, out) in (self.plan.range.min_y >> 2..).step_by(LANES).zip(out.chunks_mut(LANES)) {
            self.biomes_up([x, y, z], out);
        }
        self.caches.quarts.biomes.extend_from_slice(out);
    }

    /// False only if the surface of no biome in a quart column can change a column's height.
    #[inline]
    pub(super) fn may_reshape(&mut self, x: i32, z: i32) -> bool {
        let reshapes = |biome: BiomeId| self.programs.reshapes[biome.index()];
        let Source::Stock(boxes) = self.plan.biomes.source else { return self.programs.reshapes.contains(&true) };
        let column = self.lattice_column(x, z);
        let biome = self.flat_climate(column).and_then(|climate| boxes.surface_biome(climate));
        biome.is_none_or(|biome| reshapes(biome.into())) || boxes.caves().iter().any(|cave| reshapes(cave.biome.into()))
    }
}
