//! Biomes from a picture.

use worldloom_layers::{BiomeOverrideLayer, LayerStack};
use worldloom_model::{Area, Biome};

use crate::WorldError;

/// The name of the last layer at 1:4, whose biomes shape the terrain.
const QUART_LAYER: &str = "river_mixer";

/// Biomes that replace the seed's own over a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BiomeOverride {
    pub(crate) cells: Area,
    pub(crate) ids: Vec<Biome>,
    pub(crate) cell_size: u16,
}

impl BiomeOverride {
    /// Makes an override from biome `ids`, z outer and x inner over `cells`. A cell is `cell_size` blocks wide, and the
    /// id 255 keeps the seed's biome. `None` unless there is one id for each cell, and the size is 1 to 1,024.
    pub fn new(cells: Area, ids: Vec<Biome>, cell_size: u16) -> Option<Self> {
        (ids.len() == cells.len() && (1..=1024).contains(&cell_size)).then_some(Self { cells, ids, cell_size })
    }

    /// Like [`new`](Self::new), for a picture that is centred on the origin.
    pub fn centred(width: u32, depth: u32, ids: Vec<Biome>, cell_size: u16) -> Option<Self> {
        Self::new(Area::new(-((width / 2) as i32), -((depth / 2) as i32), width, depth), ids, cell_size)
    }

    /// The override as a 1:4 layer: each 4×4 cell takes the id at its middle.
    fn at_quarts(&self) -> Option<BiomeOverrideLayer> {
        let size = i32::from(self.cell_size);
        if size % 4 == 0 {
            return BiomeOverrideLayer::new(self.cells, self.ids.clone(), self.cell_size / 4);
        }
        let Area { x, z, width, depth } = self.cells;
        let quarts = Area::new(x * size, z * size, width * size as u32, depth * size as u32).coarsen(4);
        let id = |quart: Area| {
            let index = self.cells.index((quart.x * 4 + 2).div_euclid(size), (quart.z * 4 + 2).div_euclid(size));
            index.map_or(BiomeOverrideLayer::KEEP, |index| self.ids[index])
        };
        BiomeOverrideLayer::new(quarts, quarts.tiles(1, 1).map(id).collect(), 1)
    }

    /// Inserts the override after the 1:4 layer that shapes the terrain. If its cells do not line up with 4×4 cells, it
    /// is also added at the end of the stack, block by block.
    pub(crate) fn apply(&self, stack: &mut LayerStack) -> Result<(), WorldError> {
        if let Some(layer) = self.at_quarts() {
            stack.insert_after(QUART_LAYER, "biome_override", layer, 0)?;
        }
        let fine = (!self.cell_size.is_multiple_of(4))
            .then(|| BiomeOverrideLayer::new(self.cells, self.ids.clone(), self.cell_size));
        if let Some(layer) = fine.flatten() {
            stack.push("biome_override_blocks", layer, 0)?;
        }
        Ok(())
    }
}
