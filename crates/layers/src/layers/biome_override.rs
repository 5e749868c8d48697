//! Biomes from a picture.

use crate::{Area, Around, Biome, BiomeSet, CellRng, Rule, Scope};

/// Lays a grid of ids over the map. Outside the grid, and where it holds [`KEEP`](Self::KEEP), the parent shows.
#[derive(Clone, Debug)]
pub struct BiomeOverrideLayer {
    area: Area,
    ids: Vec<Biome>,
    cell_size: i32,
    used: BiomeSet,
}

impl BiomeOverrideLayer {
    /// The id that overrides nothing. Saves use it for a biome that is not set.
    pub const KEEP: Biome = Biome(255);

    /// `ids` cover `area`, z outer and x inner, and each spans `cell_size` cells of the layer. The console's debug
    /// layer has 216 by 216 ids of 4 blocks each.
    ///
    /// `None` if there is not exactly one id for each cell of the area, or if `cell_size` is 0.
    pub fn new(area: Area, ids: Vec<Biome>, cell_size: u16) -> Option<Self> {
        let used = ids.iter().copied().filter(|&id| id != Self::KEEP).collect();
        (ids.len() == area.len() && cell_size > 0).then_some(Self { area, ids, cell_size: cell_size.into(), used })
    }
}

impl Rule for BiomeOverrideLayer {
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        let index = self.area.index(at.x.div_euclid(self.cell_size), at.z.div_euclid(self.cell_size));
        index.map(|index| self.ids[index]).filter(|&id| id != Self::KEEP).unwrap_or(at.centre)
    }

    fn scope(&self) -> Scope {
        Scope::Alone
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        self.used.with(from)
    }

    fn assigns_biomes(&self) -> bool {
        true
    }
}
