//! How close every pair of surface biomes comes.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use worldloom_climate::Overworld;
use worldloom_model::{Area, Biome, BiomeSource, Game, Height, Scale};

use super::closest::{Closest, SLOTS};
use super::sampling::{PartCounter, STRIP};
use super::{ClimateError, Explorer, Progress, Sampling, Separation, as_text};

/// The closest approach of every pair of biomes on the map of the surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Distances {
    /// The game.
    #[serde(with = "as_text")]
    pub game: Game,
    /// The worlds and the area that were sampled.
    pub sampling: Sampling,
    /// How many 4×4 cells were read.
    pub cells: u64,
    /// Every pair of biomes, in order of id.
    pub pairs: Vec<Pair>,
}

/// Two biomes, and what keeps them apart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// The biome with the lower id.
    #[serde(with = "as_text")]
    pub a: Biome,
    /// The biome with the higher id.
    #[serde(with = "as_text")]
    pub b: Biome,
    /// Where the two biomes came closest; `None` if no world of the sample has both.
    pub closest: Option<Approach>,
    /// The gap between the two biomes' climate boxes; `None` if the boxes touch.
    pub separation: Option<Separation>,
}

/// The place where two biomes came closest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approach {
    /// The Chebyshev distance in 4×4 cells: 1 where the biomes touch, if only at a corner.
    pub cells: u32,
    /// How many blocks of other biomes lie between the two.
    pub blocks: u32,
    /// The seed of the world in which they came closest.
    #[serde(with = "as_text")]
    pub seed: i64,
    /// The block x and z of the first biome's cell.
    pub a: [i32; 2],
    /// The block x and z of the second biome's cell.
    pub b: [i32; 2],
}

impl Distances {
    /// The entry of two biomes, given in either order.
    pub fn between(&self, a: Biome, b: Biome) -> Option<&Pair> {
        self.pairs.iter().find(|pair| (pair.a, pair.b) == (a.min(b), a.max(b)))
    }
}

/// One end of an approach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ApproachEnd {
    cells: u32,
    /// The index of the world in the sample.
    world: usize,
    biome: Biome,
    quart: (i32, i32),
}

impl Explorer {
    /// Measures how close every pair of surface biomes comes. [`Sampling::DISTANCES`] is the usual sample.
    ///
    /// The scan checks itself: two biomes are one cell apart just where it counted a contact, and each approach is
    /// looked up again on the map.
    pub fn distances(&self, sampling: Sampling, progress: Progress) -> Result<Distances, ClimateError> {
        let sampling = sampling.trials(0);
        self.cached("distances", sampling, || {
            let (area, biomes) = (Area::around(0, 0, sampling.radius / 4), self.surface_biomes());
            let slots: Vec<_> = (0..biomes.len()).flat_map(|a| (a + 1..biomes.len()).map(move |b| (a, b))).collect();
            let seeds = sampling.world_seeds();
            let meter = PartCounter::new(seeds.len() as u64 * u64::from(area.depth.div_ceil(STRIP)), progress);

            let ends = |(world, &seed): (usize, &i64)| -> Result<Vec<_>, _> {
                let closest = scan(&self.overworld(seed), area, &biomes, &meter);
                let end = |&(a, b): &(usize, usize)| match closest.between(a, b) {
                    found if closest.touch(a, b) != matches!(found, Some((1, ..))) => {
                        Err(ClimateError::Inconsistent(biomes[a], biomes[b]))
                    }
                    found => Ok(found.map(|(cells, slot, (column, row))| ApproachEnd {
                        cells,
                        world,
                        biome: biomes[slot],
                        quart: (area.x + column as i32, area.z + row as i32),
                    })),
                };
                slots.iter().map(end).collect()
            };
            let nearer = |a: Vec<Option<ApproachEnd>>, b: Vec<Option<ApproachEnd>>| {
                Ok(a.into_iter().zip(b).map(|(a, b)| a.into_iter().chain(b).min()).collect())
            };
            let ends = seeds.par_iter().enumerate().map(ends).try_reduce(|| vec![None; slots.len()], nearer)?;

            let pair = |(&(a, b), end): (&(usize, usize), Option<ApproachEnd>)| {
                let (a, b) = (biomes[a], biomes[b]);
                let locate = |end: ApproachEnd| {
                    self.approach(seeds[end.world], area, end, a, b).ok_or(ClimateError::Inconsistent(a, b))
                };
                Ok(Pair { a, b, closest: end.map(locate).transpose()?, separation: self.separation(a, b) })
            };
            let pairs = slots.par_iter().zip(ends).map(pair).collect::<Result<_, _>>()?;
            Ok(Distances { game: self.options.game, sampling, cells: area.len() as u64 * seeds.len() as u64, pairs })
        })
    }

    /// Completes an approach by finding its other end, on the rim of the square around the known `end`.
    fn approach(&self, seed: i64, area: Area, end: ApproachEnd, a: Biome, b: Biome) -> Option<Approach> {
        let (world, (x, z), sought) = (self.overworld(seed), end.quart, if end.biome == a { b } else { a });
        let square = Area::new(x, z, 1, 1).grow(end.cells);
        let (column, row) = (Area { width: 1, ..square }, Area { depth: 1, ..square });
        let rim = [row, column, Area { x: square.end_x() - 1, ..column }];
        let other = rim.into_iter().map(|side| side.intersection(area)).find_map(|side| {
            let mut cells = side.tiles(1, 1).zip(world.area(Scale::Quart, side, Height::Surface));
            cells.find(|(_, biome)| *biome == sought).map(|(cell, _)| [cell.x * 4, cell.z * 4])
        })?;
        let (a, b) = if end.biome == a { ([x * 4, z * 4], other) } else { (other, [x * 4, z * 4]) };
        Some(Approach { cells: end.cells, blocks: (end.cells - 1) * 4, seed, a, b })
    }
}

/// Finds the closest approaches in one world. A biome's slot is its index in `biomes`.
fn scan(world: &Overworld, area: Area, biomes: &[Biome], meter: &PartCounter) -> Closest {
    assert!(biomes.len() <= SLOTS, "every surface biome needs a slot");
    let mut slot_of = [0; 256];
    (0..).zip(biomes).for_each(|(slot, biome)| slot_of[biome.index()] = slot);
    let mut closest = Closest::new(area.width as usize);
    for strip in area.tiles(area.width, STRIP) {
        let slots: Vec<_> =
            world.area(Scale::Quart, strip, Height::Surface).iter().map(|it| slot_of[it.index()]).collect();
        slots.chunks(area.width as usize).for_each(|row| closest.add_row(row));
        meter.tick();
    }
    closest
}
