//! The layer that roughens coasts. Small queries spend most of their time in it.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x32, u8x32};

use crate::lanes::{Run, each_run, splat};
use crate::rule::each_cell;
use crate::{Area, Around, Biome, BiomeSet, CellRng, Grid, Isa, Layer, LayerSeed};

/// Roughens coasts: land spreads into the ocean at its corners, and the ocean eats into land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddIslandLayer {
    /// Beta 1.8: new land is plains, and only plains are eaten.
    Plains,
    /// Java 1.0 to 1.6: new land is like a neighbour, and cold coasts freeze.
    #[default]
    Freezing,
    /// From Java 1.7: id 4 always spreads and is never eaten. That is the coldest climate, and later the forest.
    Lasting,
}

/// One of the corners that are land, each with the same chance.
#[inline(always)]
fn land_corner(at: Around, rng: &mut CellRng) -> Biome {
    let lands = at.corners().into_iter().filter(|&corner| corner != Biome::OCEAN);
    // Of 12 outcomes, those in which a draw below 1, 2, 3 or 4 would be 0.
    let zeros = [0xfff, 0x555, 0x249, 0x111];
    lands
        .zip(zeros)
        .fold(Biome::OCEAN, |chosen, (land, zeros)| if zeros >> rng.next_int(12) & 1 == 1 { land } else { chosen })
}

impl AddIslandLayer {
    /// The land that leaves something other than ocean where it sinks or fails to rise, and what that is.
    const fn spared(self) -> (Biome, Biome) {
        match self {
            Self::Plains => (Biome::OCEAN, Biome::OCEAN),
            Self::Freezing => (Biome::SNOWY_PLAINS, Biome::FROZEN_OCEAN),
            Self::Lasting => (Biome::FOREST, Biome::FOREST),
        }
    }

    fn sunk(self, land: Biome) -> Biome {
        let (spared, remains) = self.spared();
        if land == spared { remains } else { Biome::OCEAN }
    }

    fn cell(self, at: Around, seed: &LayerSeed) -> Biome {
        let rng = &mut seed.at(at.x, at.z);
        match (self, at.centre) {
            (_, centre) if at.corners() == [centre; 4] => centre,
            (Self::Plains, Biome::OCEAN) if rng.next_int(3) == 2 => Biome::PLAINS,
            (Self::Plains, Biome::PLAINS) if rng.next_int(5) == 4 => Biome::OCEAN,
            (Self::Plains, centre) => centre,
            (_, Biome::OCEAN) => {
                let land = land_corner(at, rng);
                if rng.one_in(3) { land } else { self.sunk(land) }
            }
            (_, land) if at.corners().contains(&Biome::OCEAN) && rng.one_in(5) => self.sunk(land),
            (_, land) => land,
        }
    }

    /// Leaves only the ocean that has more than one kind of land to choose from. Elsewhere one draw decides.
    #[inline(always)]
    fn settle<S: Simd>(self, run: Run<S, 1>, seed: &LayerSeed) -> (u8x32<S>, mask8x32<S>) {
        let (simd, centre, corners) = (run.simd, run.centre(), run.corners());
        if self == Self::Plains {
            return (centre, run.differences(corners).simd_ne(0));
        }
        let [a, b, c, d] = corners;
        let (ocean, lands, neighbour) =
            (centre.simd_eq(0), a.min(1) + b.min(1) + c.min(1) + d.min(1), a.max(b).max(c).max(d));
        // Less one, the ocean wraps round to the greatest id.
        let one_kind = ((a - 1).min(b - 1).min(c - 1).min(d - 1) + 1).simd_eq(neighbour);
        let (mut lucky, draws) = (0, lands.to_array());
        for lane in run.lanes(ocean & one_kind & lands.simd_ne(0)) {
            lucky |= u64::from(seed.at(run.x + lane as i32, run.z).skip(draws[lane]).one_in(3)) << lane;
        }
        for lane in run.lanes(!ocean & lands.simd_ne(4)) {
            lucky |= u64::from(seed.at(run.x + lane as i32, run.z).one_in(5)) << lane;
        }
        let (land, (spared, remains)) = (ocean.select(neighbour, centre), self.spared());
        let sunk = land.simd_eq(spared.0).select(splat(simd, remains), splat(simd, Biome::OCEAN));
        ((mask8x32::from_bitmask(simd, lucky) ^ ocean).select(sunk, land), ocean & !one_kind)
    }
}

impl Layer for AddIslandLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (layer, seed) = (*self, &{ *seed });
        let cell = |at| layer.cell(at, seed);
        match seed.isa {
            Isa::Vector(level) => dispatch!(level, simd => {
                each_run(simd, parents, out, #[inline(always)] |run| layer.settle(run, seed), cell);
            }),
            Isa::Scalar => each_cell(parents[0], 1, out, cell),
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        let rises = (*self, from) == (Self::Plains, Biome::OCEAN);
        BiomeSet::of(&[from, if rises { Biome::PLAINS } else { self.sunk(from) }])
    }
}
