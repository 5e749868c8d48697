//! The layer that roughens coasts. Small queries spend most of their time in it.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};

use crate::lanes::each_run;
use crate::patch::{CellPatch, PATCH_DEPTH, PATCH_WIDTH, PatchDraws};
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

/// Picks one of the corners that are land, each with the same chance. There must be one.
#[inline(always)]
fn land_corner(corners: [Biome; 4], rng: &mut CellRng) -> Biome {
    let (mut lands, mut count) = ([Biome::OCEAN; 4], 0);
    for corner in corners {
        lands[count % 4] = corner;
        count += usize::from(corner != Biome::OCEAN);
    }
    // The game calls the RNG for each land corner in turn, to see if it replaces the last pick. All four calls are made
    // here, to avoid branches.
    let (mut draws, mut chosen) = (rng.clone().skip(1), lands[0]);
    for (land, ousts) in [(1, draws.one_in(2)), (2, draws.one_in(3)), (3, draws.one_in(4))] {
        chosen = select_unpredictable(ousts & (land < count), lands[land], chosen);
    }
    *rng = rng.clone().skip(count as u8);
    chosen
}

impl AddIslandLayer {
    /// The one kind of land that does not turn into ocean where it sinks or fails to rise, and what it turns into.
    pub(crate) const fn spared(self) -> (Biome, Biome) {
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

    /// The new value of an ocean cell that has land at a corner.
    #[inline(always)]
    fn rise(self, corners: [Biome; 4], rng: &mut CellRng) -> Biome {
        let land = land_corner(corners, rng);
        select_unpredictable(rng.one_in(3), land, self.sunk(land))
    }

    fn cell(self, at: Around, seed: &LayerSeed) -> Biome {
        let rng = &mut seed.at(at.x, at.z);
        match (self, at.centre) {
            (_, centre) if at.corners() == [centre; 4] => centre,
            (Self::Plains, Biome::OCEAN) if rng.next_int(3) == 2 => Biome::PLAINS,
            (Self::Plains, Biome::PLAINS) if rng.next_int(5) == 4 => Biome::OCEAN,
            (Self::Plains, centre) => centre,
            (_, Biome::OCEAN) => self.rise(at.corners(), rng),
            (_, land) if at.corners().contains(&Biome::OCEAN) && rng.one_in(5) => self.sunk(land),
            (_, land) => land,
        }
    }

    /// Gives each coast cell its land, and then asks the RNG whether that land sinks.
    ///
    /// A search makes maps of a dozen cells a side, so it works in patches of 16 by 4 and not in runs. A loop over the
    /// draws of four rows also ends in fewer mispredicted branches than four loops would.
    #[inline(always)]
    fn roughen<S: Simd>(self, simd: S, seed: &LayerSeed, parent: &Grid, out: &mut Grid) {
        let (area, (spared, remains)) = (out.area(), self.spared());
        let mut draws = PatchDraws::new(seed);
        for x in (area.x..area.end_x()).step_by(PATCH_WIDTH) {
            let width = PATCH_WIDTH.min(area.end_x().abs_diff(x) as usize);
            draws.set_columns(x, width);
            for z in (area.z..area.end_z()).step_by(PATCH_DEPTH) {
                let patch = CellPatch::new(simd, parent, x, z, width, area.end_z().abs_diff(z) as usize);
                draws.set_rows(z);
                let (centre, [a, b, c, d]) = (patch.centre(), patch.corners());
                let (ocean, lands) = (centre.simd_eq(0), a.min(1) + b.min(1) + c.min(1) + d.min(1));
                let neighbour = a.max(b).max(c).max(d);
                // Subtracting one wraps the ocean round to the greatest id, so `min` ignores it.
                let one_kind = ((a - 1).min(b - 1).min(c - 1).min(d - 1) + 1).simd_eq(neighbour);

                let (mut lucky, counts) = (0, lands.to_array());
                for cell in patch.cells(!ocean & lands.simd_ne(4)) {
                    lucky |= u64::from(draws.at(cell).one_in(5)) << cell;
                }
                // Picking among equal corners still uses up RNG calls, though their results do not matter.
                for cell in patch.cells(ocean & one_kind & lands.simd_ne(0)) {
                    lucky |= u64::from(draws.at(cell).skip(counts[cell]).one_in(3)) << cell;
                }
                let land = ocean.select(neighbour, centre);
                let sunk = land.simd_eq(spared.0).select(u8x64::splat(simd, remains.0), u8x64::splat(simd, 0));
                let mut cells = (mask8x64::from_bitmask(simd, lucky) ^ ocean).select(sunk, land).to_array();
                for cell in patch.cells(ocean & !one_kind) {
                    cells[cell] = self.rise(patch.corners_of(cell), &mut draws.at(cell)).0;
                }
                patch.store(&cells, out);
            }
        }
    }
}

impl Layer for AddIslandLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (layer, seed) = (*self, &{ *seed });
        let cell = |at| layer.cell(at, seed);
        match seed.isa {
            Isa::Vector(level) if layer == Self::Plains => dispatch!(level, simd => {
                each_run::<_, 1>(simd, parents, out.rows(), #[inline(always)] |run| (run.centre(), run.differences(run.corners()).simd_ne(0)), cell);
            }),
            Isa::Vector(level) => dispatch!(level, simd => layer.roughen(simd, seed, parents[0], out)),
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
