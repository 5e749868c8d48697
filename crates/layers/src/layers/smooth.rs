//! The layer that tidies up after zooms.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x32, u8x32};

use crate::lanes::each_run;
use crate::rule::each_cell;
use crate::{Area, Around, Biome, BiomeSet, Grid, Isa, Layer, LayerSeed};

/// Removes specks: a cell takes the value that two opposite neighbours share.
#[derive(Clone, Copy, Debug)]
pub struct SmoothLayer;

#[inline]
fn smooth(at: Around, seed: &LayerSeed) -> Biome {
    match (at.west == at.east, at.north == at.south) {
        (true, true) if at.west != at.north => seed.at(at.x, at.z).pick(&[at.west, at.north]),
        (true, _) => at.west,
        (false, true) => at.north,
        (false, false) => at.centre,
    }
}

/// The smoothed cells, and a mask of the rare ones that the RNG must decide instead.
#[inline(always)]
pub(super) fn smooth_lanes<S: Simd>(centre: u8x32<S>, sides: [u8x32<S>; 4]) -> (u8x32<S>, mask8x32<S>) {
    let [north, east, west, south] = sides;
    let (across, along) = (west.simd_eq(east), north.simd_eq(south));
    (across.select(west, along.select(north, centre)), across & along & west.simd_ne(north))
}

impl Layer for SmoothLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        match seed.isa {
            Isa::Vector(level) => {
                dispatch!(level, simd => each_run::<_, 1>(simd, parents, out.rows(), #[inline(always)] |run| smooth_lanes(run.centre(), run.sides()), #[inline(always)] |at| smooth(at, seed)))
            }
            Isa::Scalar => each_cell(parents[0], 1, out, |at| smooth(at, seed)),
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }

    /// A cell copies itself, or the one to its west or north.
    fn ancestors(&self, area: Area) -> Area {
        Area::between(area.x - 1, area.z - 1, area.end_x(), area.end_z())
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
