//! Warm and cold oceans, from Java 1.13 and from Update Aquatic on.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32};
use worldloom_noise::ImprovedNoise;

use crate::grid::{LANES, OutputRows};
use crate::lanes::{Run, each_run, load};
use crate::layer::FillRows;
use crate::rule::each_cell;
use crate::tables::Swaps;
use crate::{Area, Around, Biome, BiomeSet, CellRng, Grid, Isa, JavaRandom, Layer, LayerSeed, Rule, Scope};

/// Starts the map of the water's temperature, which holds the five shallow oceans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OceanTemperatureLayer {
    /// Java: the temperature comes from Perlin noise.
    #[default]
    Noise,
    /// Console and Bedrock: the temperature comes from one random number for each cell.
    Drawn,
    /// Bedrock before 1.11: drawn too, with one more cell in a hundred lukewarm.
    DrawnWarmer,
}

impl Layer for OceanTemperatureLayer {
    fn fill(&self, seed: &LayerSeed, _: &[&Grid], out: &mut Grid) {
        if *self != Self::Noise {
            return out.fill_with(|x, z| match seed.at(x, z).next_int(100) {
                ..8 => Biome::WARM_OCEAN,
                8..40 => Biome::LUKEWARM_OCEAN,
                40 if *self == Self::DrawnWarmer => Biome::LUKEWARM_OCEAN,
                40..68 => Biome::OCEAN,
                68..95 => Biome::COLD_OCEAN,
                _ => Biome::FROZEN_OCEAN,
            });
        }
        let noise = seed
            .world
            .ocean_noise
            .get_or_init(|| Box::new(ImprovedNoise::new(&mut JavaRandom::new(seed.world_seed()))));
        out.fill_with(|x, z| match noise.sample(f64::from(x) / 8.0, f64::from(z) / 8.0, 0.0) {
            warmth if warmth > 0.4 => Biome::WARM_OCEAN,
            warmth if warmth > 0.2 => Biome::LUKEWARM_OCEAN,
            warmth if warmth < -0.4 => Biome::FROZEN_OCEAN,
            warmth if warmth < -0.2 => Biome::COLD_OCEAN,
            _ => Biome::OCEAN,
        });
    }

    fn parents(&self) -> usize {
        0
    }
}

/// Console and Bedrock: where warm water meets frozen water, both become plain ocean.
#[derive(Clone, Copy, Debug)]
pub struct OceanEdgeLayer;

impl Rule for OceanEdgeLayer {
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        match at.centre {
            Biome::WARM_OCEAN if at.sides().contains(&Biome::FROZEN_OCEAN) => Biome::OCEAN,
            Biome::FROZEN_OCEAN if at.sides().contains(&Biome::WARM_OCEAN) => Biome::OCEAN,
            centre => centre,
        }
    }

    fn scope(&self) -> Scope {
        Scope::SideEdges
    }
}

/// Consoles before the last update: what is lukewarm ocean later is warm, and has a deep form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EarlyWarmthLayer;

impl EarlyWarmthLayer {
    fn warmed(biome: Biome) -> Biome {
        match biome {
            Biome::LUKEWARM_OCEAN => Biome::WARM_OCEAN,
            Biome::DEEP_LUKEWARM_OCEAN => Biome::DEEP_WARM_OCEAN,
            other => other,
        }
    }
}

impl Rule for EarlyWarmthLayer {
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        Self::warmed(at.centre)
    }

    fn scope(&self) -> Scope {
        Scope::Among(&[Biome::LUKEWARM_OCEAN, Biome::DEEP_LUKEWARM_OCEAN])
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[Self::warmed(from)])
    }
}

/// Gives the oceans of its first parent the temperatures of its second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OceanMixerLayer {
    /// Java: warm and frozen water is milder, and shallow, near land.
    #[default]
    MildCoasts,
    /// Console and Bedrock: nearby land does not change the water.
    Plain,
}

/// Where the mixer looks for land, along both axes.
const PROBES: [i32; 5] = [-8, -4, 0, 4, 8];
/// Each water's deep form. Warm water has none.
const DEEP: [(Biome, Biome); 4] = [
    (Biome::OCEAN, Biome::DEEP_OCEAN),
    (Biome::LUKEWARM_OCEAN, Biome::DEEP_LUKEWARM_OCEAN),
    (Biome::COLD_OCEAN, Biome::DEEP_COLD_OCEAN),
    (Biome::FROZEN_OCEAN, Biome::DEEP_FROZEN_OCEAN),
];
const MILDER: [(Biome, Biome); 2] =
    [(Biome::WARM_OCEAN, Biome::LUKEWARM_OCEAN), (Biome::FROZEN_OCEAN, Biome::COLD_OCEAN)];

fn is_sea(biome: Biome) -> bool {
    matches!(biome, Biome::OCEAN | Biome::DEEP_OCEAN)
}

#[inline(always)]
fn sea_lanes<S: Simd>(biomes: u8x32<S>) -> mask8x32<S> {
    biomes.simd_eq(Biome::OCEAN.0) | biomes.simd_eq(Biome::DEEP_OCEAN.0)
}

const DEEPER: Swaps = Swaps::new(&DEEP);
const BY_COASTS: Swaps = Swaps::new(&MILDER);

/// The cells of a run whose probes all find sea. `land` starts at the first probe of its first cell.
#[inline(always)]
fn open_sea<S: Simd>(simd: S, land: &[Biome], stride: usize) -> mask8x32<S> {
    const GAP: usize = PROBES[0].abs_diff(PROBES[1]) as usize;
    const REACH: usize = GAP * (PROBES.len() - 1);
    let mut columns = [mask8x32::splat(simd, true); 2];
    for probe in 0..PROBES.len() {
        let row = &land[probe * GAP * stride..][..REACH + LANES];
        columns = [columns[0] & sea_lanes(load(simd, row, 0)), columns[1] & sea_lanes(load(simd, row, REACH))];
    }
    let columns = columns[0].to_bitmask() | columns[1].to_bitmask() << REACH;
    mask8x32::from_bitmask(simd, (0..PROBES.len()).fold(columns, |all, probe| all & columns >> (probe * GAP)))
}

impl OceanMixerLayer {
    fn cell(self, at: Around, land: &Grid, waters: &Grid) -> Biome {
        let water = waters.get(at.x, at.z);
        let near_land = || PROBES.iter().any(|dz| PROBES.iter().any(|dx| !is_sea(land.get(at.x + dx, at.z + dz))));
        match (at.centre, BY_COASTS.get(water)) {
            (centre, _) if !is_sea(centre) => centre,
            (_, Some(milder)) if self == Self::MildCoasts && near_land() => milder,
            (Biome::DEEP_OCEAN, _) => DEEPER.get(water).unwrap_or(water),
            _ => water,
        }
    }

    #[inline(always)]
    fn settle<S: Simd>(self, run: Run<S, 0>, land: &Grid) -> (u8x32<S>, mask8x32<S>) {
        let (centre, water) = (run.centre(), run.second());
        let mut mixed = centre.simd_eq(Biome::DEEP_OCEAN.0).select(DEEPER.lanes(water, water), water);
        let extreme = sea_lanes(centre) & run.among(water, &[MILDER[0].0, MILDER[1].0]);
        if self == Self::MildCoasts && extreme.any_true() {
            let open = open_sea(run.simd, land.onward(run.x + PROBES[0], run.z + PROBES[0]), land.stride());
            mixed = open.select(mixed, BY_COASTS.lanes(water, mixed));
        }
        (sea_lanes(centre).select(mixed, centre), run.none())
    }
}

impl FillRows for OceanMixerLayer {
    fn fill_rows(&self, level: Level, _: &LayerSeed, parents: &[&Grid], out: OutputRows) {
        let (layer, land) = (*self, parents[0]);
        dispatch!(level, simd => each_run(simd, parents, out, #[inline(always)] move |run| layer.settle(run, land), |at| at.centre));
    }
}

impl Layer for OceanMixerLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        match seed.isa {
            Isa::Vector(level) => self.fill_rows(level, seed, parents, out.rows()),
            Isa::Scalar => each_cell(parents[0], 0, out, |at| self.cell(at, parents[0], parents[1])),
        }
    }

    fn parents(&self) -> usize {
        2
    }

    fn needs(&self, parent: usize, area: Area) -> Area {
        area.grow(if (*self, parent) == (Self::MildCoasts, 0) { 8 } else { 0 })
    }

    fn ancestors(&self, area: Area) -> Area {
        area
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        let waters = DEEP.map(|(shallow, deep)| if from == Biome::OCEAN { shallow } else { deep });
        let by_coasts = MILDER.map(|(_, milder)| if *self == Self::MildCoasts { milder } else { waters[0] });
        if is_sea(from) {
            BiomeSet::of(&waters) | BiomeSet::of(&by_coasts).with(Biome::WARM_OCEAN)
        } else {
            BiomeSet::of(&[from])
        }
    }
}
