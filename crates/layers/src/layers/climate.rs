//! The layers that Java 1.7 added ahead of the biomes. They mark land with one of four climates.

use std::hint::select_unpredictable;

use crate::{Around, Biome, BiomeSet, CellRng, Rule, Scope};

pub(super) const WARM: Biome = Biome(1);
pub(super) const LUSH: Biome = Biome(2);
pub(super) const COLD: Biome = Biome(3);
pub(super) const FREEZING: Biome = Biome(4);

/// The game gives a special cell one of 15 tags, which matter only in that zooms tell them apart.
const TAGS: u8 = 15;

const fn special(climate: Biome, tag: u8) -> Biome {
    Biome(196 + 4 * tag + climate.0 % 4)
}

/// All marks of a climate's special cells.
pub(super) fn special_marks(climate: Biome) -> impl Iterator<Item = Biome> {
    (0..TAGS).map(move |tag| special(climate, tag))
}

fn is_open_ocean(at: Around) -> bool {
    at.sides().into_iter().fold(at.centre.0, |any, side| any | side.0) == Biome::OCEAN.0
}

/// Turns half of the open ocean into land.
#[derive(Clone, Copy, Debug)]
pub struct RemoveTooMuchOceanLayer;

impl Rule for RemoveTooMuchOceanLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        select_unpredictable(is_open_ocean(at) & rng.one_in(2), Biome::PLAINS, at.centre)
    }

    fn scope(&self) -> Scope {
        Scope::Inside(Biome::OCEAN)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if from == Biome::OCEAN { Biome::PLAINS } else { from }])
    }
}

/// Marks land as warm (1), cold (3) or freezing (4).
#[derive(Clone, Copy, Debug)]
pub struct AddClimateLayer;

impl Rule for AddClimateLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        let climate = rng.pick(&[FREEZING, COLD, WARM, WARM, WARM, WARM]);
        select_unpredictable(at.centre == Biome::OCEAN, Biome::OCEAN, climate)
    }

    fn scope(&self) -> Scope {
        Scope::Alone
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(if from == Biome::OCEAN { &[Biome::OCEAN] } else { &[WARM, COLD, FREEZING] })
    }
}

/// Puts a milder climate between two that clash.
#[derive(Clone, Copy, Debug)]
pub struct ClimateEdgeLayer {
    pub(crate) from: &'static [Biome; 1],
    pub(crate) beside: [Biome; 2],
    pub(crate) to: Biome,
}

impl ClimateEdgeLayer {
    /// Warm land beside cold or freezing land becomes lush (2).
    pub const COOL: Self = Self { from: &[WARM], beside: [COLD, FREEZING], to: LUSH };
    /// Freezing land beside warm or lush land becomes cold.
    pub const THAW: Self = Self { from: &[FREEZING], beside: [WARM, LUSH], to: COLD };
}

impl Rule for ClimateEdgeLayer {
    #[inline]
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        let clash = at
            .sides()
            .into_iter()
            .fold(false, |clash, side| clash | (side == self.beside[0]) | (side == self.beside[1]));
        select_unpredictable(clash & (at.centre == self.from[0]), self.to, at.centre)
    }

    fn scope(&self) -> Scope {
        Scope::SideEdges
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if from == self.from[0] { self.to } else { from }])
    }
}

/// Marks one cell of land in 13 as special, with an id from 196 up. These become badlands, jungles and giant taigas.
#[derive(Clone, Copy, Debug)]
pub struct AddSpecialLayer;

const CLIMATES: &[Biome] = &[WARM, LUSH, COLD, FREEZING];

impl Rule for AddSpecialLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        if rng.one_in(13) && CLIMATES.contains(&at.centre) {
            special(at.centre, rng.next_int(TAGS.into()) as u8)
        } else {
            at.centre
        }
    }

    fn scope(&self) -> Scope {
        Scope::Among(CLIMATES)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        special_marks(from).filter(|_| CLIMATES.contains(&from)).chain([from]).collect()
    }

    fn rarity(&self) -> Option<u32> {
        Some(13)
    }
}

/// Deepens the open ocean.
#[derive(Clone, Copy, Debug)]
pub struct DeepOceanLayer;

impl Rule for DeepOceanLayer {
    #[inline]
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        if is_open_ocean(at) { Biome::DEEP_OCEAN } else { at.centre }
    }

    fn scope(&self) -> Scope {
        Scope::Inside(Biome::OCEAN)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if from == Biome::OCEAN { Biome::DEEP_OCEAN } else { from }])
    }
}
