//! Hills, up to Java 1.6.

use crate::{Around, Biome, BiomeSet, CellRng, Rule};

/// Raises hills on a third of the cells that lie inside a biome.
#[derive(Clone, Debug)]
pub struct RegionHillsLayer {
    hills: [Biome; 256],
}

impl RegionHillsLayer {
    /// Takes pairs of a biome and its hills. Other biomes have none.
    pub fn new(pairs: &[(Biome, Biome)]) -> Self {
        let mut hills = std::array::from_fn(|id| Biome(id as u8));
        pairs.iter().for_each(|&(biome, its_hills)| hills[biome.index()] = its_hills);
        Self { hills }
    }
}

impl Default for RegionHillsLayer {
    /// The game's hills.
    fn default() -> Self {
        Self::new(&[
            (Biome::DESERT, Biome::DESERT_HILLS),
            (Biome::FOREST, Biome::WOODED_HILLS),
            (Biome::TAIGA, Biome::TAIGA_HILLS),
            (Biome::PLAINS, Biome::FOREST),
            (Biome::SNOWY_PLAINS, Biome::SNOWY_MOUNTAINS),
            (Biome::JUNGLE, Biome::JUNGLE_HILLS),
        ])
    }
}

impl Rule for RegionHillsLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        let hills = self.hills[at.centre.index()];
        if hills != at.centre && at.sides() == [at.centre; 4] && rng.one_in(3) { hills } else { at.centre }
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, self.hills[from.index()]])
    }
}
