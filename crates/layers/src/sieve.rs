//! Whether an area holds one of some biomes, answered with as few layers as will do.

use std::any::Any;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, u64x8};
use smallvec::SmallVec;

use crate::driver::{Driver, hull};
use crate::random::{INCREMENT, INVERSE_OF_MULTIPLIER, MULTIPLIER, Salt, Scaled, WorldSeed};
use crate::{Area, Biome, BiomeSet, Grid, Isa, LayerSeed, LayerStack, LayeredBiomes, OceanMixerLayer};

/// A large area is searched in tiles of this many cells on a side, and left at the first that has a hit.
const TILE: u32 = 256;
/// An area of up to this many cells is little more than a point to the coarse layers.
const NARROW: usize = 1024;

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
    stages: Vec<Stage>,
}

/// What one map must hold if a wanted biome is to descend from it.
#[derive(Clone, Debug)]
struct Stage {
    step: usize,
    /// `None` if any cell would do.
    needed: Option<BiomeSet>,
    /// The [`rarity`](crate::Layer::rarity) of a layer that alone makes what is needed.
    one_in: Option<u32>,
}

impl LayerStack {
    /// A sieve for these biomes. Making one takes about as long as a hundred seeds do.
    pub fn sieve(&self, wanted: BiomeSet) -> Sieve {
        self.sieve_with(wanted, Isa::detect())
    }

    /// The same, with a chosen instruction set. [`Isa::Scalar`] takes no shortcut.
    pub fn sieve_with(&self, wanted: BiomeSet, isa: Isa) -> Sieve {
        let mut sieve = Sieve { stack: self.clone(), isa, target: None, wanted, stages: Vec::new() };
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
            // It leaves land as it is, so its margin and its whole second branch can be spared.
            target = node.parents[0];
        }
        let steps = Driver::new(&self.stack, target).steps;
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
            self.stages.push(Stage {
                step,
                needed: Some(needed).filter(|&needed| !(outputs & !needed).is_empty()),
                one_in,
            });
            needed = inputs.iter().filter(|&from| !(layer.offspring(from) & needed).is_empty()).collect();
        }
        self.stages.reverse();
        self.target = Some(target);
    }

    /// Keeps, in their order, the seeds whose worlds have a wanted biome among these 1:4 cells.
    ///
    /// A few thousand seeds at a time are best.
    pub fn retain(&self, seeds: &mut Vec<i64>, cells: Area) {
        let one_tile = !cells.is_empty() && cells.width <= TILE && cells.depth <= TILE;
        let (Some(target), Isa::Vector(level), true) = (self.target, self.isa, one_tile) else {
            let mut world = self.stack.seed_with(0, self.isa);
            return seeds.retain(|&seed| {
                world.reseed(seed);
                self.occurs(&world, cells)
            });
        };
        let mut driver = Driver::new(&self.stack, target);
        driver.aim(cells, None);
        let ancestry = self.ancestry(&driver, cells);
        for (stage, &area) in self.stages.iter().zip(&ancestry) {
            let (Some(one_in), Some(needed)) = (stage.one_in, stage.needed) else { continue };
            let step = &driver.steps[stage.step];
            dispatch!(level, simd => retain_lucky(simd, seeds, step.salt, area, one_in));
            // Around a point the few lucky cells cost less than the whole map, and most of them still fail.
            if cells.len() <= NARROW {
                let mut early = Driver::new(&self.stack, step.place);
                seeds.retain(|&seed| {
                    let world = &WorldSeed::new(seed, self.isa);
                    let lucky = lucky_cells(step.salt.seed(world), area, one_in).fold(Area::default(), hull);
                    !lucky.is_empty() && holds(early.run(world, lucky), lucky, needed)
                });
            }
        }
        seeds.retain(|&seed| self.passes(&mut driver, &ancestry, &WorldSeed::new(seed, self.isa)));
    }

    /// Whether a world has a wanted biome among these 1:4 cells.
    pub fn occurs(&self, world: &LayeredBiomes, cells: Area) -> bool {
        let mut tiles = cells.tiles(TILE, TILE);
        let Some(target) = self.target.filter(|_| self.stack.is(world.stack())) else {
            let map = |tile| crate::BiomeSource::area(world, crate::Scale::Quart, tile, crate::Height::Surface);
            return tiles.flat_map(map).any(|biome| self.wanted.contains(biome));
        };
        let mut driver = Driver::new(&self.stack, target);
        tiles.any(|tile| {
            let ancestry = self.ancestry(&driver, tile);
            let lucky = self.stages.iter().zip(&ancestry).all(|(stage, &area)| {
                let seed = || driver.steps[stage.step].salt.seed(&world.seed);
                stage.one_in.is_none_or(|one_in| lucky_cells(seed(), area, one_in).next().is_some())
            });
            lucky && {
                driver.aim(tile, world.seed.memo.as_deref());
                self.passes(&mut driver, &ancestry, &world.seed)
            }
        })
    }

    /// By stage, the cells from which those of `area` descend.
    fn ancestry(&self, driver: &Driver, mut area: Area) -> SmallVec<[Area; 64]> {
        let mut areas = SmallVec::from_elem(area, self.stages.len());
        for (stage, own) in self.stages.iter().zip(&mut areas).rev() {
            (*own, area) = (area, driver.steps[stage.step].layer.ancestors(area));
        }
        areas
    }

    fn passes(&self, driver: &mut Driver, ancestry: &[Area], world: &WorldSeed) -> bool {
        let mut made = 0;
        self.stages.iter().zip(ancestry).all(|(stage, &area)| {
            for side_branch in std::mem::replace(&mut made, stage.step + 1)..stage.step {
                driver.make(side_branch, world);
            }
            driver.make(stage.step, world).zip(stage.needed).is_none_or(|(grid, needed)| holds(grid, area, needed))
        })
    }
}

fn holds(grid: &Grid, area: Area, needed: BiomeSet) -> bool {
    let row = |z| grid.onward(area.x, z)[..area.width as usize].iter().any(|&cell| needed.contains(cell));
    // Behind a prepared layer only side branches read a map, and perhaps not this part of it.
    area.intersection(grid.area()) != area || (area.z..area.end_z()).any(row)
}

/// The cells whose first draw is one in `n`.
fn lucky_cells(seed: LayerSeed, area: Area, n: u32) -> impl Iterator<Item = Area> {
    let row =
        move |z| (area.x..area.end_x()).filter(move |&x| seed.at(x, z).one_in(n)).map(move |x| Area::new(x, z, 1, 1));
    (area.z..area.end_z()).flat_map(row)
}

/// Keeps the seeds for which the first draw of some cell of `area` is one in `n`. Each lane is a seed.
#[inline(always)]
fn retain_lucky<S: Simd>(simd: S, seeds: &mut Vec<i64>, salt: Salt, area: Area, n: u32) {
    #[inline(always)]
    fn mix<S: Simd>(state: u64x8<S>, addend: u64) -> u64x8<S> {
        state * (state + INCREMENT) + addend
    }
    /// The least double whose last bit is worth 1.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    const SIGN: u64 = 1 << 39;

    let Some(Scaled(salt)) = salt.0 else { return };
    let (count, n, mut kept) = (seeds.len(), f64::from(n), 0);
    seeds.resize(count.next_multiple_of(8), 0);
    for first in (0..count).step_by(8) {
        let worlds: u64x8<S> = fearless_simd::i64x8::from_slice(simd, &seeds[first..first + 8]).bitcast();
        let start = mix(mix(mix(mix(worlds * MULTIPLIER, salt), salt), salt), 0);
        let mut lucky = 0;
        for x in (area.x..area.end_x()).map(|x| Scaled::new(x as u64).0) {
            let column = mix(start + x, 0);
            for z in (area.z..area.end_z()).map(|z| Scaled::new(z as u64).0) {
                let state = mix(mix(column + z, x), z) * INVERSE_OF_MULTIPLIER;
                // The signed top 40 bits, as a double. Its nearest multiple of `n` comes out exact.
                let drawn = ((state >> 24) ^ (WHOLE.to_bits() | SIGN)).bitcast::<f64x8<S>>() - (WHOLE + SIGN as f64);
                lucky |= ((drawn * n.recip()).round_ties_even() * n).simd_eq(drawn).to_bitmask();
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
