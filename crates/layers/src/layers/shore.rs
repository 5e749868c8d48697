//! Beaches, and the rims of some biomes.

use crate::{Around, Biome, BiomeSet, CellRng, Rule, Scope};

/// What one biome turns into where a side of its cell touches certain others.
#[derive(Clone, Copy, Debug)]
struct Rim {
    /// The kinds of neighbour that matter, as bits of [`ShoreLayer::kinds`].
    beside: u8,
    becomes: Biome,
}

const OCEAN: u8 = 1;
const NOT_MOUNTAINS: u8 = 2;

/// Lines the ocean with beaches, and some biomes with a rim of their own.
#[derive(Clone, Debug)]
pub struct ShoreLayer {
    /// What kinds of neighbour each biome is.
    kinds: [u8; 256],
    /// Each biome's rims. The first that fits is taken.
    rims: [[Rim; 2]; 256],
}

impl ShoreLayer {
    /// The layer of Java 1.0, in which only mushroom islands have a shore.
    pub fn mushrooms_only() -> Self {
        let kinds = std::array::from_fn(|id| match Biome(id as u8) {
            Biome::OCEAN => OCEAN | NOT_MOUNTAINS,
            Biome::WINDSWEPT_HILLS => 0,
            _ => NOT_MOUNTAINS,
        });
        let rims = std::array::from_fn(|id| [Rim { beside: 0, becomes: Biome(id as u8) }; 2]);
        let mut layer = Self { kinds, rims };
        layer.set(Biome::MUSHROOM_FIELDS, Biome::MUSHROOM_FIELD_SHORE);
        layer
    }

    /// Makes `shore` what `biome` becomes beside the ocean.
    pub fn set(&mut self, biome: Biome, shore: Biome) {
        self.rims[biome.index()] = [Rim { beside: OCEAN, becomes: shore }; 2];
    }
}

impl Default for ShoreLayer {
    /// The layer of Java 1.1 to 1.6 and of the old console.
    fn default() -> Self {
        let mut layer = Self::mushrooms_only();
        let without_beach = BiomeSet::of(&[Biome::OCEAN, Biome::RIVER, Biome::SWAMP, Biome::MUSHROOM_FIELDS]);
        (!without_beach).iter().for_each(|biome| layer.set(biome, Biome::BEACH));
        layer.rims[Biome::WINDSWEPT_HILLS.index()] = [Rim { beside: NOT_MOUNTAINS, becomes: Biome::MOUNTAIN_EDGE }; 2];
        layer
    }
}

impl Rule for ShoreLayer {
    #[inline]
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        let beside = at.sides().into_iter().fold(0, |kinds, side| kinds | self.kinds[side.index()]);
        let [first, second] = self.rims[at.centre.index()];
        let otherwise = std::hint::select_unpredictable(beside & second.beside != 0, second.becomes, at.centre);
        std::hint::select_unpredictable(beside & first.beside != 0, first.becomes, otherwise)
    }

    fn scope(&self) -> Scope {
        Scope::SideEdges
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&self.rims[from.index()].map(|rim| rim.becomes)).with(from)
    }
}
