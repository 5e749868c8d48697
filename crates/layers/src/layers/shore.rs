//! Beaches, and the rims of some biomes.

use super::family::Family;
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
const ANY_OCEAN: u8 = 4;
const TOO_OPEN_FOR_JUNGLE: u8 = 8;
const NOT_BADLANDS: u8 = 16;

/// Lines the ocean with beaches, and some biomes with a rim of their own.
#[derive(Clone, Debug)]
pub struct ShoreLayer {
    /// What kinds of neighbour each biome is.
    kinds: [u8; 256],
    /// Each biome's rims. The first that fits is taken.
    rims: [[Rim; 2]; 256],
    /// The kind that has beaches.
    sea: u8,
}

impl ShoreLayer {
    /// The layer of Java 1.0, in which only mushroom islands have a shore.
    pub fn mushrooms_only() -> Self {
        let rims = std::array::from_fn(|id| [Rim { beside: 0, becomes: Biome(id as u8) }; 2]);
        let mut layer = Self { kinds: std::array::from_fn(|id| kinds(Biome(id as u8))), rims, sea: OCEAN };
        layer.set(Biome::MUSHROOM_FIELDS, Biome::MUSHROOM_FIELD_SHORE);
        layer
    }

    /// The layer of Java 1.7 and later, with stony and snowy shores and rims for jungles and badlands.
    pub fn varied() -> Self {
        let mut layer = Self { sea: ANY_OCEAN, ..Self::mushrooms_only() };
        let by_sea = |becomes| Rim { beside: ANY_OCEAN, becomes };
        for biome in BiomeSet::ALL.iter() {
            layer.rims[biome.index()] = match (biome, Family::of(biome)) {
                (Biome::MUSHROOM_FIELDS | Biome::RIVER | Biome::SWAMP, _) | (_, Family::Ocean) => continue,
                (_, Family::Jungle) => {
                    [Rim { beside: TOO_OPEN_FOR_JUNGLE, becomes: Biome::SPARSE_JUNGLE }, by_sea(Biome::BEACH)]
                }
                (Biome::BADLANDS | Biome::WOODED_BADLANDS, _) => {
                    [by_sea(biome), Rim { beside: NOT_BADLANDS, becomes: Biome::DESERT }]
                }
                (Biome::WINDSWEPT_HILLS | Biome::WINDSWEPT_FOREST, _) => [by_sea(Biome::STONY_SHORE); 2],
                (Biome::SNOWY_TAIGA | Biome::SNOWY_TAIGA_HILLS | Biome::SNOWY_TAIGA_MOUNTAINS, _)
                | (_, Family::Snow) => [by_sea(Biome::SNOWY_BEACH); 2],
                _ => [by_sea(Biome::BEACH); 2],
            };
        }
        layer
    }

    /// Makes `shore` what `biome` becomes beside the ocean.
    pub fn set(&mut self, biome: Biome, shore: Biome) {
        self.rims[biome.index()] = [Rim { beside: self.sea, becomes: shore }; 2];
    }
}

fn kinds(biome: Biome) -> u8 {
    let family = Family::of(biome);
    let shelters_jungle =
        matches!(family, Family::Jungle | Family::Ocean) || matches!(biome, Biome::FOREST | Biome::TAIGA);
    let tests = [
        (OCEAN, biome == Biome::OCEAN),
        (NOT_MOUNTAINS, biome != Biome::WINDSWEPT_HILLS),
        (ANY_OCEAN, family == Family::Ocean),
        (TOO_OPEN_FOR_JUNGLE, !shelters_jungle),
        (NOT_BADLANDS, family != Family::Badlands),
    ];
    tests.into_iter().filter(|&(_, holds)| holds).map(|(kind, _)| kind).sum()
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
        if self.sea == OCEAN { Scope::SideEdgesOf(&[Biome::OCEAN, Biome::WINDSWEPT_HILLS]) } else { Scope::SideEdges }
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&self.rims[from.index()].map(|rim| rim.becomes)).with(from)
    }
}
