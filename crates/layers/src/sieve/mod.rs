//! Whether an area holds one of some biomes, answered with as few layers as will do.

mod focus;
mod wgsl;

use std::any::Any;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, u64x8};
use smallvec::SmallVec;

use self::focus::{COARSE_CELL, CoarseStage};
use crate::driver::{Driver, hull};
use crate::plan::LayerStep;
use crate::random::{MULTIPLIER, Salt, Scaled, WorldSeed, mix, one_in};
use crate::{Area, Biome, BiomeSet, Grid, Isa, LayerStack, LayeredBiomes, OceanMixerLayer};

/// A large area is searched in tiles of this many cells on a side, and left at the first that has a hit.
const TILE: u32 = 256;
/// Limits on the RNG prefilter that runs before any map is made: the most cells, and the most parent values, to try.
const MOST_TRIED: usize = 36;
const MOST_SOURCES: usize = 4;
/// Up to this many lucky cells are made on their own first. That costs much less than the whole map, and most still
/// fail.
const FEW_CELLS: usize = 6;

/// Finds out whether some biomes occur among the 1:4 cells of an area, for many seeds or many areas.
///
/// Each layer says what a cell [can become](crate::Layer::offspring). Read backward, that tells what each coarser map
/// must hold for a wanted biome to appear, and the sieve stops at the first map that lacks it. So the answer is exact
/// for any stack. Ahead of a layer that says nothing, such as a modder's plain rule, nothing is rejected.
///
/// ```
/// use worldloom_layers::{Area, Biome, BiomeSet, Game, LayerStack, WorldOptions};
///
/// let stack = LayerStack::stock(&WorldOptions::new(Game::java(1, 16, 5), 0)).unwrap();
/// let mut seeds: Vec<i64> = (0..1000).collect();
/// stack.sieve(BiomeSet::of(&[Biome::JUNGLE])).retain(&mut seeds, Area::around(0, 0, 64));
/// assert!((20..100).contains(&seeds.len()));
/// ```
#[derive(Clone, Debug)]
pub struct Sieve {
    stack: LayerStack,
    isa: Isa,
    /// The last layer that matters, unless the stack has no 1:4 map.
    target: Option<usize>,
    wanted: BiomeSet,
    /// The steps of the main line, coarsest first.
    stages: Vec<SieveStage>,
    coarse: Option<CoarseStage>,
}

/// The test on one layer's map: the values that it must hold if a wanted biome is to descend from it.
#[derive(Clone, Debug)]
struct SieveStage {
    step: usize,
    /// The values of which the map must hold one. `None` if any value would do.
    needed: Option<BiomeSet>,
    /// The layer's [`rarity`](crate::Layer::rarity), if only this layer makes the needed values.
    one_in: Option<u32>,
    /// The parent values that can become a needed value, if they are few and each needs a lucky random number.
    sources: SmallVec<[Biome; MOST_SOURCES]>,
}

impl SieveStage {
    /// The bounding rectangle of the cells of `area` whose RNG lets them become a needed value. `None` if the RNG tells
    /// nothing.
    #[inline]
    fn lucky_cells(&self, step: &LayerStep, world: &WorldSeed, area: Area) -> Option<Area> {
        let tries_sources = !self.sources.is_empty() && area.len() <= MOST_TRIED;
        if !tries_sources && self.one_in.is_none() {
            return None;
        }
        let needed = self.needed?;
        let (seed, mut lucky) = (step.salt.seed(world), Area::default());
        for z in area.z..area.end_z() {
            for x in area.x..area.end_x() {
                let yields = |&from: &Biome| step.layer.alone(&seed, x, z, from).is_none_or(|to| needed.contains(to));
                if self.one_in.is_none_or(|n| seed.at(x, z).one_in(n))
                    && (!tries_sources || self.sources.iter().any(yields))
                {
                    lucky = hull(lucky, Area::new(x, z, 1, 1));
                }
            }
        }
        Some(lucky)
    }
}

impl LayerStack {
    /// A sieve for these biomes. Making one takes about as long as testing a hundred seeds.
    pub fn sieve(&self, wanted: BiomeSet) -> Sieve {
        self.sieve_with(wanted, Isa::detect())
    }

    /// Like [`sieve`](Self::sieve), with a chosen instruction set. [`Isa::Scalar`] takes no shortcut.
    pub fn sieve_with(&self, wanted: BiomeSet, isa: Isa) -> Sieve {
        let mut sieve = Sieve { stack: self.clone(), isa, target: None, wanted, stages: Vec::new(), coarse: None };
        if let (Some((target, 1)), Isa::Vector(_)) = (self.plans().output(crate::Scale::Quart), isa) {
            sieve.prepare(target);
        }
        sieve
    }
}

impl Sieve {
    fn prepare(&mut self, mut target: usize) {
        let node = &self.stack.nodes()[target];
        let seas = node.layer.offspring(Biome::OCEAN) | node.layer.offspring(Biome::DEEP_OCEAN);
        if (&*node.layer as &dyn Any).is::<OceanMixerLayer>() && (seas & self.wanted).is_empty() {
            // The ocean mixer leaves land as it is, so its margin and its whole second branch can be skipped.
            target = node.parents[0];
        }
        let steps = self.stack.steps(target);
        let line: Vec<_> =
            std::iter::successors(Some(steps.len() - 1), |&step| steps[step].parents.first().copied()).collect();
        let mut present = vec![BiomeSet::of(&[Biome::OCEAN])];
        for (inputs, &step) in line.iter().rev().enumerate() {
            present.push(
                present[inputs].iter().fold(BiomeSet::EMPTY, |all, from| all | steps[step].layer.offspring(from)),
            );
        }
        let mut needed = self.wanted;
        for (&step, sets) in line.iter().zip(present.windows(2).rev()) {
            let (layer, inputs, outputs) = (&steps[step].layer, sets[0], sets[1]);
            let one_in = layer.rarity().filter(|&n| n > 0 && (inputs & needed).is_empty());
            let sources = || inputs.iter().filter(move |&from| !(layer.offspring(from) & needed).is_empty());
            let takes_luck = |from| {
                let is_alone = layer.alone(&steps[step].salt.seed(&WorldSeed::new(0, self.isa)), 0, 0, from).is_some();
                is_alone && !needed.contains(from) && !(layer.offspring(from) & !needed).is_empty()
            };
            // Trying the sources costs time, so only the finest stage that has them does it: that one rejects the most.
            let is_first = self.stages.iter().all(|finer| finer.sources.is_empty());
            let is_telling = is_first && sources().count() <= MOST_SOURCES && sources().all(takes_luck);
            self.stages.push(SieveStage {
                step,
                needed: Some(needed).filter(|&needed| !(outputs & !needed).is_empty()),
                one_in,
                sources: sources().filter(|_| is_telling).collect(),
            });
            needed = sources().collect();
        }
        self.stages.reverse();
        self.target = Some(target);
        let cell = |stage: &SieveStage| self.stack.plans().scales[steps[stage.step].place] / 4;
        let index = self.stages.iter().rposition(|stage| cell(stage) >= COARSE_CELL);
        self.coarse = index.map(|index| CoarseStage { index, cell: cell(&self.stages[index]) });
    }

    /// Keeps, in their order, the seeds whose worlds have a wanted biome among these 1:4 cells.
    ///
    /// Batches of a few thousand seeds are fastest.
    pub fn retain(&self, seeds: &mut Vec<i64>, cells: Area) {
        let one_tile = !cells.is_empty() && cells.width <= TILE && cells.depth <= TILE;
        let (Some(target), Isa::Vector(level), true) = (self.target, self.isa, one_tile) else {
            let mut world = self.stack.seed_with(0, self.isa);
            return seeds.retain(|&seed| {
                world.reseed(seed);
                self.occurs(&world, cells)
            });
        };
        let mask = self.stack.seed_mask();
        let mut driver = Driver::new(&self.stack, target);
        driver.aim(cells, None);
        let ancestry = self.ancestry(driver.steps, cells);
        let stages =
            || self.stages.iter().zip(&ancestry).map(|(stage, &area)| (stage, &driver.steps[stage.step], area));
        for (stage, step, area) in stages() {
            if let (Some(one_in), Some(_)) = (stage.one_in, stage.needed) {
                dispatch!(level, simd => retain_lucky(simd, seeds, mask, step.salt, area, one_in));
            }
        }
        let any_world = WorldSeed::new(0, self.isa);
        if let Some((stage, step, area)) =
            stages().rfind(|(stage, step, area)| stage.lucky_cells(step, &any_world, *area).is_some())
        {
            // One driver is kept for each lucky area: the seeds share few such areas, and aiming costs a tenth of a
            // run.
            let mut drivers: Vec<(Area, Driver)> = Vec::new();
            let mut may_hold = |world: &WorldSeed, lucky: Area, needed: BiomeSet| {
                let place = drivers.iter().position(|(aim, _)| *aim == lucky).unwrap_or_else(|| {
                    let mut early = Driver::new(&self.stack, step.place);
                    early.aim(lucky, None);
                    drivers.push((lucky, early));
                    drivers.len() - 1
                });
                holds(drivers[place].1.make_all(world), lucky, needed)
            };
            seeds.retain(|&seed| {
                let world = &WorldSeed::new(seed & mask, self.isa);
                stage.lucky_cells(step, world, area).zip(stage.needed).is_none_or(|(lucky, needed)| {
                    !lucky.is_empty() && (lucky.len() > FEW_CELLS || may_hold(world, lucky, needed))
                })
            });
        }
        seeds.retain(|&seed| self.passes(&mut driver, cells, &ancestry, &WorldSeed::new(seed & mask, self.isa)));
    }

    /// Whether a world has a wanted biome among these 1:4 cells.
    pub fn occurs(&self, world: &LayeredBiomes, cells: Area) -> bool {
        let mut tiles = cells.tiles(TILE, TILE);
        let Some(target) = self.target.filter(|_| self.stack.is(world.stack())) else {
            let map = |tile| crate::BiomeSource::area(world, crate::Scale::Quart, tile, crate::Height::Surface);
            return tiles.flat_map(map).any(|biome| self.wanted.contains(biome));
        };
        let steps = self.stack.steps(target);
        tiles.any(|tile| {
            self.has_luck(steps, tile, &world.seed) && {
                let mut driver = Driver::new(&self.stack, target);
                driver.aim(tile, world.seed.memo.as_deref());
                self.passes(&mut driver, tile, &self.ancestry(steps, tile), &world.seed)
            }
        })
    }

    /// Cheap prefilter for [`occurs`](Self::occurs) that makes no map. May give false positives, never false negatives.
    pub fn may_occur(&self, world: &LayeredBiomes, cells: Area) -> bool {
        self.target
            .filter(|_| self.stack.is(world.stack()) && !cells.is_empty())
            .is_none_or(|target| self.has_luck(self.stack.steps(target), cells, &world.seed))
    }

    /// Whether every stage has a cell whose RNG allows a needed value.
    fn has_luck(&self, steps: &[LayerStep], mut area: Area, world: &WorldSeed) -> bool {
        let coarsest = self.stages.iter().position(|stage| stage.one_in.is_some() || !stage.sources.is_empty());
        self.stages[coarsest.unwrap_or(self.stages.len())..].iter().rev().all(|stage| {
            let (step, own) = (&steps[stage.step], area);
            area = step.layer.ancestors(area);
            stage.lucky_cells(step, world, own).is_none_or(|lucky| !lucky.is_empty())
        })
    }

    /// For each stage, the cells from which the cells of `area` descend.
    fn ancestry(&self, steps: &[LayerStep], mut area: Area) -> SmallVec<[Area; 64]> {
        let mut areas = SmallVec::from_elem(area, self.stages.len());
        for (stage, own) in self.stages.iter().zip(&mut areas).rev() {
            (*own, area) = (area, steps[stage.step].layer.ancestors(area));
        }
        areas
    }

    /// Whether the maps of some stages hold what they must. The stages before them must have been run.
    fn passes_stages(&self, driver: &mut Driver, stages: Range<usize>, ancestry: &[Area], world: &WorldSeed) -> bool {
        let mut made = self.stages[..stages.start].last().map_or(0, |stage| stage.step + 1);
        self.stages[stages.clone()].iter().zip(&ancestry[stages]).all(|(stage, &area)| {
            for side_branch in std::mem::replace(&mut made, stage.step + 1)..stage.step {
                driver.make(side_branch, world);
            }
            driver.make(stage.step, world).zip(stage.needed).is_none_or(|(grid, needed)| holds(grid, area, needed))
        })
    }
}

fn holds(grid: &Grid, area: Area, needed: BiomeSet) -> bool {
    // Sixteen cells at a time show whether a row has any id between the least and the greatest.
    let (width, (least, greatest)) = (area.width as usize, needed.bounds());
    let may_hold = |cells: &[Biome; 16]| {
        cells.iter().fold(false, |any, cell| any | (cell.0.wrapping_sub(least) <= greatest - least))
    };
    let row = |z| {
        let cells = grid.onward(area.x, z);
        cells.as_chunks().0[..width.div_ceil(16)].iter().any(may_hold)
            && cells[..width].iter().any(|&cell| needed.contains(cell))
    };
    // Before a cached layer, a map is made only for side branches, and may not cover this area.
    area.intersection(grid.area()) != area || (area.z..area.end_z()).any(row)
}

/// Keeps the seeds for which the first RNG call of some cell of `area` passes one in `n`. Each lane is a seed.
#[inline(always)]
fn retain_lucky<S: Simd>(simd: S, seeds: &mut Vec<i64>, mask: i64, salt: Salt, area: Area, n: u32) {
    let Some(Scaled(salt)) = salt.0 else { return };
    let (count, n, mut kept) = (seeds.len(), f64::from(n), 0);
    seeds.resize(count.next_multiple_of(8), 0);
    for first in (0..count).step_by(8) {
        let worlds: u64x8<S> = fearless_simd::i64x8::from_slice(simd, &seeds[first..first + 8]).bitcast();
        let start = mix(mix(mix(mix((worlds & mask as u64) * MULTIPLIER, salt), salt), salt), 0);
        let mut lucky = 0;
        for x in (area.x..area.end_x()).map(|x| Scaled::new(x as u64).0) {
            let column = mix(start + x, 0);
            for z in (area.z..area.end_z()).map(|z| Scaled::new(z as u64).0) {
                lucky |= one_in(mix(mix(column + z, x), z), f64x8::splat(simd, n), f64x8::splat(simd, n.recip()));
            }
        }
        lucky &= crate::lanes::first_lanes(count - first);
        while lucky != 0 {
            seeds[kept] = seeds[first + lucky.trailing_zeros() as usize];
            (kept, lucky) = (kept + 1, lucky & (lucky - 1));
        }
    }
    seeds.truncate(kept);
}
