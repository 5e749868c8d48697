//! Large areas, made from a coarse overview that shows where there is nothing but open sea.

use std::sync::Arc;

use crate::cache::LayerCache;
use crate::driver::Driver;
use crate::grid::OutputRows;
use crate::random::WorldSeed;
use crate::{Area, Biome, BiomeSet, Layer, LayeredBiomes};

/// How many cells span one cell of the overview.
const COARSENESS: u32 = 16;
/// One overview serves a sheet of at most this many cells a side.
const SHEET: u32 = 8192;
/// A sheet is cut into bands of this depth, and those into patches of this width, each of which is sea or not.
const BAND: u32 = 128;
const PATCH: u32 = 64;
/// Patches with land are joined into tiles of up to this width, whose grids fit a second-level cache.
const SPAN: u32 = 2048;
/// The depth and the width of a tile where no sea can be skipped. A deeper one spends less on its margins.
const DEEP_TILE: (u32, u32) = (256, 1216);

impl LayeredBiomes {
    /// Fills `out` with the cells of the layer at `place`, unless it has no overview or the area is too small for one.
    pub(crate) fn fill_from_overview(&self, place: usize, area: Area, out: &mut [Biome]) -> Option<()> {
        if area.width < 2 * BAND || area.depth < BAND / 2 {
            return None;
        }
        let (stack, scales) = (self.stack(), &self.stack().plans().scales);
        let line: Vec<_> = stack.main_line().into_iter().skip_while(|&later| later != place).collect();
        let steps = line.iter().position(|&earlier| scales[earlier] / scales[place] >= COARSENESS)?;
        let layers: Vec<&dyn Layer> = line[..steps].iter().map(|&place| &*stack.nodes()[place].layer).collect();
        let sea_stays = layers.iter().all(|layer| layer.offspring(Biome::OCEAN) == BiomeSet::of(&[Biome::OCEAN]));
        let (depth, span) = if sea_stays { (BAND, SPAN) } else { DEEP_TILE };

        for sheet in area.tiles(SHEET, SHEET) {
            // The rivers branch off at the continents.
            let mut prepared = self.clone();
            prepared.prepare_cells(sheet, scales[place]);
            let overview = prepared.memo(line[steps], layers.iter().fold(sheet, |area, it| it.needs(0, area)));
            let overview = Arc::new(LayerCache { earlier: prepared.seed.memo, ..overview });
            let seed = WorldSeed { memo: Some(Arc::clone(&overview)), ..self.seed.clone() };
            let is_sea =
                |patch: Area| sea_stays && overview.is_sea(layers.iter().fold(patch, |area, it| it.ancestors(area)));
            let mut driver = Driver::fused(stack, place);
            for band in sheet.tiles(SHEET, depth) {
                let mut patches = band.tiles(PATCH, depth).map(|patch| (patch, is_sea(patch))).peekable();
                while let Some((mut tile, sea)) = patches.next() {
                    while let Some((next, _)) = patches.next_if(|next| next.1 == sea && (sea || tile.width < span)) {
                        tile.width += next.width;
                    }
                    let cells = &mut out[area.index(tile.x, tile.z)?..];
                    let mut rows = OutputRows { area: tile, cells, stride: area.width as usize };
                    if sea {
                        (0..tile.depth as usize).for_each(|row| rows.row(row).fill(Biome::OCEAN));
                    } else {
                        driver.run_into(&seed, rows);
                    }
                }
            }
        }
        Some(())
    }
}

impl LayerCache {
    /// Whether the cache covers all of `area` and holds only ocean there.
    fn is_sea(&self, area: Area) -> bool {
        let row = |z| self.area.index(area.x, z).map(|start| &self.cells[start..][..area.width as usize]);
        self.area.intersection(area) == area
            && (area.z..area.end_z())
                .filter_map(row)
                .all(|row| row.iter().fold(0, |all, cell| all | cell.0) == Biome::OCEAN.0)
    }
}
