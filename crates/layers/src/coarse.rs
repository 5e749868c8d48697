//! Maps at 1:16 and coarser: samples of the finished 1:4 map, or the early layers of those sizes.

use crate::{Area, Biome, BiomeSource, Height, LayeredBiomes, Scale, StackError};

/// From this many 1:4 cells to a sample on, each row of samples is made alone, which skips the rows between.
const SPARSE_ROWS: u32 = 16;
/// The side of the squares of the 1:4 map that are made at once, in its cells.
const SHEET: u32 = 1024;

impl LayeredBiomes {
    /// Gives each cell of `area` the biome of the 1:4 cell at its middle.
    pub(crate) fn sample(&self, scale: Scale, area: Area, out: &mut [Biome]) {
        let step = scale.blocks() / Scale::Quart.blocks();
        let middle = |cell: i32| cell * step as i32 + step as i32 / 2;
        let quarts = |cells: Area| {
            Area::between(
                middle(cells.x),
                middle(cells.z),
                middle(cells.end_x() - 1) + 1,
                middle(cells.end_z() - 1) + 1,
            )
        };
        let is_sparse = step >= SPARSE_ROWS;
        let mut prepared = self.clone();
        if is_sparse && area.depth > 1 {
            prepared.prepare_cells(quarts(area), Scale::Quart.blocks());
        }
        let (width, depth) = if is_sparse { (4 * SHEET / step, 1) } else { (SHEET / step, SHEET / step) };
        let mut fine = Vec::new();
        for tile in area.tiles(width, depth) {
            let cells = quarts(tile);
            fine.resize(cells.len(), Biome::OCEAN);
            prepared.fill(Scale::Quart, cells, Height::Surface, &mut fine);
            for (z, row) in (tile.z..).zip(fine.chunks(cells.width as usize).step_by(step as usize)) {
                let start = area.index(tile.x, z).expect("tiles lie in the area");
                out[start..].iter_mut().zip(row.iter().step_by(step as usize)).for_each(|(to, from)| *to = *from);
            }
        }
    }

    /// The source that answers each scale with the stack's last layer of that size, as cubiomes does. From 1:16 that is
    /// far cheaper, but it lacks what later layers add, such as rivers and the oceans' temperatures.
    pub fn early_layers(&self) -> LayerView<'_> {
        LayerView { biomes: self, name: None }
    }

    /// The [`layer`](Self::layer) of this name as a source, or for `None` the [`early_layers`](Self::early_layers).
    pub fn view<'a>(&'a self, name: Option<&'a str>) -> Result<LayerView<'a>, StackError> {
        name.map(|name| self.stack().place(name)).transpose()?;
        Ok(LayerView { biomes: self, name })
    }
}

/// An unfinished layer as a biome source. A named layer takes areas in its own cells, whatever scale is asked for.
#[derive(Clone, Copy, Debug)]
pub struct LayerView<'a> {
    biomes: &'a LayeredBiomes,
    name: Option<&'a str>,
}

impl LayerView<'_> {
    /// The width in blocks of the cells that it gives for `scale`.
    pub fn cell_size(&self, scale: Scale) -> u32 {
        self.name.and_then(|name| self.biomes.stack().scale_of(name).ok()).unwrap_or(scale.blocks())
    }
}

impl BiomeSource for LayerView<'_> {
    fn fill(&self, scale: Scale, area: Area, _: Height, out: &mut [Biome]) {
        assert_eq!(out.len(), area.len(), "the buffer must fit the area");
        match self.name {
            Some(name) => out.copy_from_slice(&self.biomes.layer(name, area).expect("the name was checked")),
            None => self.biomes.fill_from_layer(scale, area, out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, LayerStack, WorldOptions};

    #[test]
    fn a_coarse_cell_has_the_biome_at_its_middle() {
        for game in [Game::CONSOLE, Game::java(1, 16, 5)] {
            let biomes = LayerStack::stock(&WorldOptions::new(game, 0)).unwrap().seed(404);
            for (scale, area) in [
                (Scale::Chunk, Area::new(-270, -3, 300, 9)),
                (Scale::Coarse, Area::new(-9, -20, 270, 4)),
                (Scale::Coarsest, Area::new(-40, 7, 70, 5)),
            ] {
                let middle = |cell: i32| (2 * cell + 1) * scale.blocks() as i32 / 8;
                let at = |cell: Area| biomes.at(Scale::Quart, middle(cell.x), middle(cell.z), Height::Surface);
                let cells = biomes.area(scale, area, Height::Surface);
                assert_eq!(cells, Vec::from_iter(area.tiles(1, 1).map(at)), "{game} at 1:{scale}");
                assert_ne!(cells, biomes.early_layers().area(scale, area, Height::Surface));
            }
        }
    }
}
