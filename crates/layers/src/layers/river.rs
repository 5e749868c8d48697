//! Rivers, which are the borders of a second, random map.

use crate::rule::each_around;
use crate::{Area, Around, Biome, BiomeSet, CellRng, Grid, Layer, LayerSeed, Rule, Scope};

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

/// Draws a river wherever two marks meet, and marks all else 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RiverLayer {
    /// Up to Java 1.6: the whole ocean of the river map is river too.
    #[default]
    Flooding,
    /// From Java 1.7: only the borders are, and the marks of land count as odd or even.
    Borders,
}

impl RiverLayer {
    /// The bits of a mark that count.
    const fn mask(self) -> u8 {
        match self {
            Self::Flooding => 0xff,
            Self::Borders => 3,
        }
    }
}

impl Layer for RiverLayer {
    fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        each_around(parents[0], out, |at| {
            let flooded = *self == Self::Flooding && at.centre == Biome::OCEAN;
            let border = at.sides().into_iter().any(|side| (side.0 ^ at.centre.0) & self.mask() != 0);
            if flooded || border { Biome::RIVER } else { DRY }
        });
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }
}

/// Lays the rivers of its second parent over the biomes of its first.
#[derive(Clone, Copy, Debug)]
pub struct RiverMixerLayer {
    /// What a river makes of a mushroom island.
    pub(crate) on_mushrooms: Biome,
}

impl RiverMixerLayer {
    #[inline]
    fn flood(self, land: Biome) -> Biome {
        match land {
            Biome::OCEAN | Biome::DEEP_OCEAN => land,
            Biome::SNOWY_PLAINS => Biome::FROZEN_RIVER,
            Biome::MUSHROOM_FIELDS | Biome::MUSHROOM_FIELD_SHORE => self.on_mushrooms,
            _ => Biome::RIVER,
        }
    }
}

impl Default for RiverMixerLayer {
    /// Java's layer.
    fn default() -> Self {
        Self { on_mushrooms: Biome::MUSHROOM_FIELD_SHORE }
    }
}

impl Layer for RiverMixerLayer {
    fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (land, rivers) = (parents[0], parents[1]);
        out.fill_with(
            |x, z| if rivers.get(x, z) == Biome::RIVER { self.flood(land.get(x, z)) } else { land.get(x, z) },
        );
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
        let pond = match at.centre {
            Biome::SWAMP => rng.one_in(6),
            Biome::JUNGLE | Biome::JUNGLE_HILLS => rng.one_in(8),
            _ => false,
        };
        std::hint::select_unpredictable(pond, Biome::RIVER, at.centre)
    }

    fn scope(&self) -> Scope {
        Scope::Among(WET)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if WET.contains(&from) { Biome::RIVER } else { from }])
    }
}
