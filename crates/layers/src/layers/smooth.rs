//! The layer that tidies up after zooms.

use crate::rule::each_around;
use crate::{Area, Around, Biome, BiomeSet, Grid, Layer, LayerSeed};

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

impl Layer for SmoothLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        each_around(parents[0], out, |at| smooth(at, seed));
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
