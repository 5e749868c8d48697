//! The biomes, noises and rules that the surface of a whole chunk or of a lone column is made with.

use rustc_hash::FxHashMap;
use worldloom_climate::ZoomCell;
use worldloom_model::{BlockPos, ChunkPos};
use worldloom_noise::batch::{LANES, Lanes, Sampler};

use super::Worker;
use crate::BiomeId;
use crate::aquifer::Router;
use crate::biomes::Ring;
use crate::chunk::{Columns, place};
use crate::density::NoiseId;
use crate::surface::{self, Rule, RunSurroundings, Surroundings, apply_by_run};

/// The most sets of biomes for which a pruned rule is kept.
const MOST_RULES: usize = 1024;

#[derive(Default)]
pub(super) struct SurfaceCache {
    ring: Ring,
    /// The place of the pruned rule for each set of biomes.
    places: FxHashMap<Vec<BiomeId>, usize>,
    rules: Vec<Rule>,
    sampler: Box<Sampler>,
    zoom_cells: Box<[[ZoomCell; 4]; 8]>,
    /// The last noise that was read up a column, its lowest block, and the lanes that are known.
    column_noise: (Option<(NoiseId, BlockPos)>, u64, Lanes),
}

impl SurfaceCache {
    pub(super) fn reseed(&mut self) {
        self.zoom_cells.as_flattened_mut().fill(ZoomCell::default());
        self.column_noise.0 = None;
    }
}

impl Worker<'_> {
    /// The quart whose biome a block takes.
    #[inline]
    fn zoomed(&mut self, pos: BlockPos) -> [i32; 3] {
        let cell =
            &mut self.caches.surface.zoom_cells[((pos.z - 2) >> 2 & 7) as usize][((pos.y - 2) >> 2 & 3) as usize];
        self.terrain.zoom().quart_with(cell, pos)
    }

    fn chunk_corners(&mut self, x: i32, z: i32) -> [i32; 4] {
        [0, 1, 2, 3].map(|corner| self.preliminary_surface((x & !15) + corner % 2 * 16, (z & !15) + corner / 2 * 16))
    }

    fn noise_up(&mut self, noise: NoiseId, pos: BlockPos, mask: u64) -> &Lanes {
        let SurfaceCache { sampler, column_noise: (last, known, values), .. } = &mut self.caches.surface;
        if last.replace((noise, pos)) != Some((noise, pos)) {
            *known = 0;
        }
        if mask & !*known != 0 {
            let [xs, zs] = [pos.x, pos.z].map(|at| Lanes([at.into(); LANES]));
            let ys = Lanes(std::array::from_fn(|lane| f64::from(pos.y + lane as i32)));
            sampler.double(self.terrain.level(), self.terrain.noise(noise), [&xs, &ys, &zs], mask & !*known, values);
            *known |= mask;
        }
        values
    }
}

/// Heights at which all four quart columns around some blocks have one biome.
#[derive(Clone, Copy)]
struct Stretch {
    biome: BiomeId,
    /// The lowest and the highest y of a block that can take no other.
    ys: [i32; 2],
}

/// The blocks that choose among the same four quart columns.
#[derive(Clone, Default)]
struct Patch {
    /// Its part of the list of stretches.
    stretches: std::ops::Range<usize>,
    rule: usize,
}

pub(super) struct InChunk<'w, 'a> {
    pub(super) worker: &'w mut Worker<'a>,
    pos: ChunkPos,
    ring: Ring,
    patches: [Patch; 25],
    stretches: Vec<Stretch>,
    corners: [i32; 4],
    surface_noise: [Lanes; 4],
}

impl<'w, 'a> InChunk<'w, 'a> {
    /// Without a `surface` to make, only the chunk's own biomes are found.
    pub(super) fn new(worker: &'w mut Worker<'a>, pos: ChunkPos, surface: bool) -> Self {
        let mut ring = std::mem::take(&mut worker.caches.surface.ring);
        ring.fill(pos, worker.plan.range, surface, |x, z, column| worker.biome_column(x, z, column));
        let corners = worker.chunk_corners(pos.x * 16, pos.z * 16);
        Self {
            worker,
            pos,
            ring,
            patches: Default::default(),
            stretches: Vec::new(),
            corners,
            surface_noise: Default::default(),
        }
    }

    /// The chunk's own biomes.
    pub(super) fn finish(self) -> Vec<BiomeId> {
        let biomes = self.ring.layered();
        self.worker.caches.surface.ring = self.ring;
        biomes
    }

    pub(super) fn build_surface(&mut self, columns: &mut Columns) {
        let terrain = self.worker.terrain;
        for (quarter, values) in (0..).zip(&mut self.surface_noise) {
            let xs = Lanes(std::array::from_fn(|lane| f64::from(self.pos.x * 16 + lane as i32 % 16)));
            let zs = Lanes(std::array::from_fn(|lane| f64::from(self.pos.z * 16 + quarter * 4 + lane as i32 / 16)));
            let noise = terrain.noise(terrain.plan.surface.depth);
            self.worker.caches.surface.sampler.double(
                terrain.level(),
                noise,
                [&xs, &Lanes::default(), &zs],
                u64::MAX,
                values,
            );
        }
        self.find_patches();
        let rules = std::mem::take(&mut self.worker.caches.surface.rules);
        surface::build(terrain, self.pos, columns, self, |site, column| {
            let rule = &rules[site.surroundings.patch(site.x, site.z).rule];
            apply_by_run(site, rule, column);
        });
        self.worker.caches.surface.rules = rules;
    }

    fn find_patches(&mut self) {
        let cache = &mut self.worker.caches.surface;
        if cache.rules.len() > MOST_RULES {
            cache.rules.clear();
            cache.places.clear();
        }
        let plan = self.worker.plan;
        let bottom = plan.range.min_y;
        let quart = |place: usize, side: usize| {
            [self.pos.x * 4 - 1 + (place % side) as i32, self.pos.z * 4 - 1 + (place / side) as i32]
        };
        // Each quart column as its biomes from the bottom, each with the place after its last quart.
        let runs: [Vec<(BiomeId, usize)>; 36] = std::array::from_fn(|place| {
            let [x, z] = quart(place, 6);
            let ends = self.ring.column(x, z).chunk_by(|a, b| a == b).scan(0, |end, run| {
                *end += run.len();
                Some((run[0], *end))
            });
            ends.collect()
        });
        let height = plan.range.height as usize / 4;
        let mut present = Vec::new();
        for (place, patch) in self.patches.iter_mut().enumerate() {
            let mut columns = [0, 1, 6, 7].map(|step| &runs[place / 5 * 6 + place % 5 + step][..]);
            present.clear();
            present.extend(columns.iter().flat_map(|runs| runs.iter().map(|run| run.0)));
            present.sort_unstable();
            present.dedup();
            patch.rule = cache.places.get(&present).copied().unwrap_or_else(|| {
                cache.rules.push(plan.surface.among(&present));
                cache.places.insert(present.clone(), cache.rules.len() - 1);
                cache.rules.len() - 1
            });
            let first = self.stretches.len();
            let mut start = 0;
            while start < height {
                let end = columns.iter().fold(height, |end, runs| runs[0].1.min(end));
                let biome = columns[0][0].0;
                if columns.iter().all(|runs| runs[0].0 == biome) {
                    // A block chooses among the quart that holds the block two below it, and the one above that.
                    let lowest = if start == 0 { i32::MIN } else { bottom + 4 * start as i32 + 2 };
                    let highest = if end == height { i32::MAX } else { bottom + 4 * end as i32 - 3 };
                    self.stretches.push(Stretch { biome, ys: [lowest, highest] });
                }
                columns = columns.map(|runs| &runs[usize::from(runs[0].1 == end)..]);
                start = end;
            }
            patch.stretches = first..self.stretches.len();
        }
    }

    #[inline]
    fn patch(&self, x: i32, z: i32) -> &Patch {
        &self.patches[(((x & 15) + 2) / 4 + ((z & 15) + 2) / 4 * 5) as usize]
    }
}

impl Surroundings for InChunk<'_, '_> {
    #[inline]
    fn biome(&mut self, pos: BlockPos) -> BiomeId {
        self.biome_down(pos).0
    }

    #[inline]
    fn chunk_corners(&mut self, _: i32, _: i32) -> [i32; 4] {
        self.corners
    }

    #[inline]
    fn surface_noise(&mut self, x: i32, z: i32) -> Option<f64> {
        Some(self.surface_noise[place(x, z) / LANES].0[place(x, z) % LANES])
    }
}

impl RunSurroundings for InChunk<'_, '_> {
    #[inline]
    fn biome_down(&mut self, pos: BlockPos) -> (BiomeId, i32) {
        let stretches = &self.stretches[self.patch(pos.x, pos.z).stretches.clone()];
        match stretches.iter().find(|it| (it.ys[0]..=it.ys[1]).contains(&pos.y)) {
            Some(stretch) => (stretch.biome, stretch.ys[0]),
            None => (self.ring.get(self.worker.zoomed(pos)), pos.y),
        }
    }

    fn noise_up(&mut self, noise: NoiseId, pos: BlockPos, mask: u64) -> &Lanes {
        self.worker.noise_up(noise, pos, mask)
    }
}

/// The surroundings of a column that is made by itself.
pub(super) struct Alone<'w, 'a> {
    worker: &'w mut Worker<'a>,
    /// The last quarts that were asked for, with their biomes.
    known: Vec<([i32; 3], BiomeId)>,
    /// Whether the column's slope was asked for and not known.
    pub(super) lacks_slope: bool,
}

impl<'w, 'a> Alone<'w, 'a> {
    pub(super) fn new(worker: &'w mut Worker<'a>) -> Self {
        Self { worker, known: Vec::new(), lacks_slope: false }
    }
}

impl Surroundings for Alone<'_, '_> {
    fn biome(&mut self, pos: BlockPos) -> BiomeId {
        let range = self.worker.plan.range;
        let [x, y, z] = self.worker.zoomed(pos);
        let quart = [x, y.clamp(range.min_y >> 2, (range.end_y() >> 2) - 1), z];
        if let Some(known) = self.known.iter().rev().take(8).find(|it| it.0 == quart) {
            return known.1;
        }
        let mut biome = [BiomeId::default()];
        self.worker.biomes_up(quart, &mut biome);
        self.known.push((quart, biome[0]));
        biome[0]
    }

    fn chunk_corners(&mut self, x: i32, z: i32) -> [i32; 4] {
        self.worker.chunk_corners(x, z)
    }

    fn is_steep(&mut self, _: i32, _: i32) -> bool {
        self.lacks_slope = true;
        false
    }
}

impl RunSurroundings for Alone<'_, '_> {
    fn biome_down(&mut self, pos: BlockPos) -> (BiomeId, i32) {
        (self.biome(pos), pos.y)
    }

    fn noise_up(&mut self, noise: NoiseId, pos: BlockPos, mask: u64) -> &Lanes {
        self.worker.noise_up(noise, pos, mask)
    }
}
