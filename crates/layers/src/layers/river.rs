//! Rivers, which are the borders of a second, random map.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x32, u8x32};

use crate::lanes::{Run, each_run, splat};
use crate::rule::each_cell;
use crate::tables::Swaps;
use crate::{Area, Around, Biome, BiomeSet, CellRng, Grid, Isa, Layer, LayerSeed, Rule, Scope};

/// The mark of a cell without a river.
const DRY: Biome = Biome(255);

/// Starts the river map: marks each cell of land 2 or 3 at random.
#[derive(Clone, Copy, Debug)]
pub struct RiverInitLayer;

impl Rule for RiverInitLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        if at.centre == Biome::OCEAN { Biome::OCEAN } else { rng.pick(&[Biome(2), Biome(3)]) }
    }

    fn scope(&self) -> Scope {
        Scope::Alone
    }
}

/// Puts a river wherever two different marks meet, and marks all other cells 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RiverLayer {
    /// Up to Java 1.6: the whole ocean of the river map is river too.
    #[default]
    Flooding,
    /// From Java 1.7: only the borders between marks are river, and the marks of land count as odd or even.
    Borders,
}

impl RiverLayer {
    /// The bits of a mark that count.
    pub(super) const fn mask(self) -> u8 {
        match self {
            Self::Flooding => 0xff,
            Self::Borders => 3,
        }
    }

    fn cell(self, at: Around) -> Biome {
        let flooded = self == Self::Flooding && at.centre == Biome::OCEAN;
        let border = at.sides().into_iter().any(|side| (side.0 ^ at.centre.0) & self.mask() != 0);
        if flooded || border { Biome::RIVER } else { DRY }
    }

    #[inline(always)]
    fn settle<S: Simd>(self, run: Run<S, 1>) -> (u8x32<S>, mask8x32<S>) {
        let flooded = run.centre().simd_eq(0) & mask8x32::splat(run.simd, self == Self::Flooding);
        let border = (run.differences(run.sides()) & self.mask()).simd_ne(0);
        // A true lane has every bit of `DRY`.
        ((!(flooded | border)).to_vector().bitcast::<u8x32<S>>() | Biome::RIVER.0, run.none())
    }
}

impl Layer for RiverLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let layer = *self;
        match seed.isa {
            Isa::Vector(level) => {
                dispatch!(level, simd => each_run(simd, parents, out.rows(), #[inline(always)] move |run| layer.settle(run), |at| at.centre))
            }
            Isa::Scalar => each_cell(parents[0], 1, out, |at| layer.cell(at)),
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }
}

/// Lays the rivers of its second parent over the biomes of its first.
#[derive(Clone, Copy, Debug)]
pub struct RiverMixerLayer {
    /// The biome that a river turns a mushroom island into.
    pub(crate) on_mushrooms: Biome,
}

impl RiverMixerLayer {
    /// The biomes that a river does not turn into a plain river.
    #[inline]
    pub(super) fn floods(self) -> Swaps {
        Swaps::new(&[
            (Biome::OCEAN, Biome::OCEAN),
            (Biome::DEEP_OCEAN, Biome::DEEP_OCEAN),
            (Biome::SNOWY_PLAINS, Biome::FROZEN_RIVER),
            (Biome::MUSHROOM_FIELDS, self.on_mushrooms),
            (Biome::MUSHROOM_FIELD_SHORE, self.on_mushrooms),
        ])
    }

    #[inline]
    fn flood(self, land: Biome) -> Biome {
        self.floods().get(land).unwrap_or(Biome::RIVER)
    }

    #[inline(always)]
    fn settle<S: Simd>(self, run: Run<S, 0>) -> (u8x32<S>, mask8x32<S>) {
        let flooded = self.floods().lanes(run.centre(), splat(run.simd, Biome::RIVER));
        (run.second().simd_eq(Biome::RIVER.0).select(flooded, run.centre()), run.none())
    }
}

impl Default for RiverMixerLayer {
    /// Java's layer.
    fn default() -> Self {
        Self { on_mushrooms: Biome::MUSHROOM_FIELD_SHORE }
    }
}

impl Layer for RiverMixerLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (layer, land, rivers) = (*self, parents[0], parents[1]);
        match seed.isa {
            Isa::Vector(level) => {
                dispatch!(level, simd => each_run(simd, parents, out.rows(), #[inline(always)] move |run| layer.settle(run), |at| at.centre))
            }
            Isa::Scalar => each_cell(land, 0, out, |at| {
                if rivers.get(at.x, at.z) == Biome::RIVER { layer.flood(at.centre) } else { at.centre }
            }),
        }
    }

    fn parents(&self) -> usize {
        2
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, self.flood(from)])
    }
}

/// Dots swamps and jungles with ponds.
#[derive(Clone, Copy, Debug)]
pub struct SwampRiversLayer;

const WET: &[Biome] = &[Biome::SWAMP, Biome::JUNGLE, Biome::JUNGLE_HILLS];

impl Rule for SwampRiversLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        let (in_swamp, in_jungle) = (rng.clone().one_in(6), rng.one_in(8));
        let pond = (at.centre == Biome::SWAMP) & in_swamp
            | matches!(at.centre, Biome::JUNGLE | Biome::JUNGLE_HILLS) & in_jungle;
        std::hint::select_unpredictable(pond, Biome::RIVER, at.centre)
    }

    fn scope(&self) -> Scope {
        Scope::Among(WET)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if WET.contains(&from) { Biome::RIVER } else { from }])
    }
}
