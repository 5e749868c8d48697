//! Small touches of Java 1.7 and later: rare biomes, and edges between biomes that clash.

use super::family::Family;
use crate::{Around, Biome, BiomeSet, CellRng, Rule, Scope};

/// Turns a few cells of one biome into a rare kind of it.
#[derive(Clone, Copy, Debug)]
pub struct RareBiomeLayer {
    from: &'static [Biome; 1],
    one_in: u32,
    to: Biome,
}

impl RareBiomeLayer {
    /// Sunflowers on one cell of plains in 57.
    pub const SUNFLOWERS: Self = Self { from: &[Biome::PLAINS], one_in: 57, to: Biome::SUNFLOWER_PLAINS };
    /// Bamboo on one cell of jungle in 10.
    pub const BAMBOO: Self = Self { from: &[Biome::JUNGLE], one_in: 10, to: Biome::BAMBOO_JUNGLE };
}

impl Rule for RareBiomeLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        if at.centre == self.from[0] && rng.one_in(self.one_in) { self.to } else { at.centre }
    }

    fn scope(&self) -> Scope {
        Scope::Among(self.from)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if from == self.from[0] { self.to } else { from }])
    }

    fn rarity(&self) -> Option<u32> {
        Some(self.one_in)
    }
}

/// Rings plateaus and giant taigas with their plainer kind, and puts an edge biome where a desert or swamp touches a
/// biome that clashes with it.
#[derive(Clone, Copy, Debug)]
pub struct BiomeEdgeLayer;

impl Rule for BiomeEdgeLayer {
    #[inline]
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        let touches = |biomes: &[Biome]| at.sides().iter().any(|side| biomes.contains(side));
        let ringed_by = |family| at.sides().into_iter().all(|side| Family::of(side) == family);
        match at.centre {
            Biome::BADLANDS_PLATEAU | Biome::WOODED_BADLANDS if !ringed_by(Family::Badlands) => Biome::BADLANDS,
            Biome::OLD_GROWTH_PINE_TAIGA if !ringed_by(Family::Taiga) => Biome::TAIGA,
            Biome::DESERT if touches(&[Biome::SNOWY_PLAINS]) => Biome::WINDSWEPT_FOREST,
            Biome::SWAMP if touches(&[Biome::DESERT, Biome::SNOWY_TAIGA, Biome::SNOWY_PLAINS]) => Biome::PLAINS,
            Biome::SWAMP if touches(&[Biome::JUNGLE, Biome::BAMBOO_JUNGLE]) => Biome::SPARSE_JUNGLE,
            centre => centre,
        }
    }

    fn scope(&self) -> Scope {
        Scope::SideEdgesOf(&[
            Biome::BADLANDS_PLATEAU,
            Biome::WOODED_BADLANDS,
            Biome::OLD_GROWTH_PINE_TAIGA,
            Biome::DESERT,
            Biome::SWAMP,
        ])
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        let edges: &[Biome] = match from {
            Biome::BADLANDS_PLATEAU | Biome::WOODED_BADLANDS => &[Biome::BADLANDS],
            Biome::OLD_GROWTH_PINE_TAIGA => &[Biome::TAIGA],
            Biome::DESERT => &[Biome::WINDSWEPT_FOREST],
            Biome::SWAMP => &[Biome::PLAINS, Biome::SPARSE_JUNGLE],
            _ => &[],
        };
        BiomeSet::of(edges).with(from)
    }
}
