//! The layer that assigns the biomes.

use super::climate::{COLD, FREEZING, LUSH, WARM, special_marks};
use crate::{Around, Biome, BiomeSet, CellRng, Rule, Scope};

/// Gives each land cell a biome, picked at random from the list for its mark.
#[derive(Clone, Debug)]
pub struct BiomeInitLayer {
    /// The biomes to pick from, indexed by mark. A mark with an empty list stays as it is.
    pub(crate) lists: Vec<Vec<Biome>>,
    /// Up to Java 1.6: which of the temperate biomes grow on cold land too. The others give way to snowy plains.
    hardy: Option<BiomeSet>,
}

impl BiomeInitLayer {
    /// The biomes of Java 1.2 to 1.6. Earlier games lack the last.
    pub const TEMPERATE: [Biome; 7] = [
        Biome::DESERT,
        Biome::FOREST,
        Biome::WINDSWEPT_HILLS,
        Biome::SWAMP,
        Biome::PLAINS,
        Biome::TAIGA,
        Biome::JUNGLE,
    ];

    /// A layer that picks from `temperate` for all land. On cold land, a biome that is not `hardy` gives way to snowy
    /// plains.
    pub fn new(temperate: &[Biome], hardy: &[Biome]) -> Self {
        let mut layer = Self { lists: vec![Vec::new(); 256], hardy: Some(BiomeSet::of(hardy)) };
        temperate.iter().for_each(|&biome| layer.list(biome, 1));
        layer
    }

    /// The layer of Java 1.7 and later, with a list for each climate and for its special cells.
    pub fn by_climate() -> Self {
        use Biome as B;
        let snowy = [B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_TAIGA];
        let climates: [(Biome, &[Biome], &[Biome]); 4] = [
            (
                WARM,
                &[B::DESERT, B::DESERT, B::DESERT, B::SAVANNA, B::SAVANNA, B::PLAINS],
                &[B::BADLANDS_PLATEAU, B::WOODED_BADLANDS, B::WOODED_BADLANDS],
            ),
            (
                LUSH,
                &[B::FOREST, B::DARK_FOREST, B::WINDSWEPT_HILLS, B::PLAINS, B::BIRCH_FOREST, B::SWAMP],
                &[B::JUNGLE],
            ),
            (COLD, &[B::FOREST, B::WINDSWEPT_HILLS, B::TAIGA, B::PLAINS], &[B::OLD_GROWTH_PINE_TAIGA]),
            (FREEZING, &snowy, &snowy),
        ];
        let mut lists = vec![Vec::new(); 256];
        for (climate, common, special) in climates {
            lists[climate.index()] = common.to_vec();
            special_marks(climate).for_each(|mark| lists[mark.index()] = special.to_vec());
        }
        Self { lists, hardy: None }
    }

    /// A layer that gives every cell one biome, oceans too. Later layers still add its hills, and rivers.
    pub fn fixed(biome: Biome) -> Self {
        Self { lists: vec![vec![biome]; 256], hardy: None }
    }

    /// The layer of Bedrock before 1.18, whose temperate land has three times the plains.
    pub(crate) fn with_more_plains() -> Self {
        let mut layer = Self::by_climate();
        let temperate = &mut layer.lists[LUSH.index()];
        let place = temperate.iter().take_while(|&&biome| biome != Biome::PLAINS).count();
        temperate.splice(place..place, [Biome::PLAINS; 2]);
        layer
    }

    /// Appends a biome to the temperate list `places` times. More entries make it more common.
    pub fn list(&mut self, biome: Biome, places: u32) {
        let Some(hardy) = self.hardy else { return self.lists[LUSH.index()].extend((0..places).map(|_| biome)) };
        let cold = if hardy.contains(biome) { biome } else { Biome::SNOWY_PLAINS };
        // PARITY: frozen ocean counts as cold land, so the ice that the first layers leave turns into snowy plains.
        for (mark, biome) in [(Biome::PLAINS, biome), (Biome::SNOWY_PLAINS, cold), (Biome::FROZEN_OCEAN, cold)] {
            self.lists[mark.index()].extend((0..places).map(|_| biome));
        }
    }
}

impl Default for BiomeInitLayer {
    /// The layer of Java 1.3 to 1.6 and of the old console.
    fn default() -> Self {
        Self::new(&Self::TEMPERATE, &[Biome::TAIGA])
    }
}

impl Rule for BiomeInitLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        let list = &self.lists[at.centre.index()];
        if list.is_empty() { at.centre } else { rng.pick(list) }
    }

    fn scope(&self) -> Scope {
        Scope::Alone
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        let list = &self.lists[from.index()];
        if list.is_empty() { BiomeSet::of(&[from]) } else { BiomeSet::of(list) }
    }

    fn assigns_biomes(&self) -> bool {
        true
    }
}
