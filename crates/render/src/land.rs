//! The columns of the bare land of 1.18 and later: one for each pixel, without making chunks.

use worldloom_model::{Area, Biome, Block, Dimension, Height};
use worldloom_world::{Land, OrderedJobs, World};

use crate::column::{ColumnView, Palette};
use crate::{Map, RenderError, Style, biomes};

/// How far the top block usually lies above the estimated height.
const ESTIMATE_SHORTFALL: i32 = 1;
/// Each strip keeps all threads busy, so only a few are made while one is shaded.
const STRIPS_AHEAD: usize = 3;

/// Hands over the columns of `pixels`, row by row.
pub(crate) fn rows(
    map: &Map,
    land: &Land,
    pixels: Area,
    mut each: impl FnMut(Vec<ColumnView>) -> Result<(), RenderError>,
) -> Result<(), RenderError> {
    let (world, step, palette) = (map.world, map.blocks_per_pixel(), Palette::of(map.world));
    let view = |strip: Area| {
        map.unless_cancelled()?;
        let columns: Vec<_> = if world.dimension() == Dimension::Nether {
            caverns(world, land, step, strip, &strip_biomes(map, strip)?)
        } else if map.estimates_heights() {
            let sea = land.blueprint().sea_level();
            let grounds = land.estimated_heights(step, strip).into_iter().map(|y| y as i32 + ESTIMATE_SHORTFALL);
            grounds.zip(strip_biomes(map, strip)?).map(|(y, biome)| palette.likely_top(y, sea, biome)).collect()
        } else if map.style == Style::Height {
            world.heights(step, strip)?.into_iter().map(|y| ColumnView::flat([0; 3], y + 1)).collect()
        } else {
            let tops = land.tops(step, strip).into_iter().zip(strip_biomes(map, strip)?);
            tops.map(|(top, biome)| palette.top(land, top, biome)).collect()
        };
        Ok::<_, RenderError>(columns)
    };
    // Whole rows, however wide, since the rows are shaded in turn.
    OrderedJobs::run(STRIPS_AHEAD, pixels.tiles(pixels.width, Map::STRIP_ROWS), &view, |columns| {
        columns?.chunks(pixels.width as usize).try_for_each(|row| each(row.to_vec()))
    })
}

fn strip_biomes(map: &Map, strip: Area) -> Result<Vec<Biome>, RenderError> {
    let mut all = Vec::with_capacity(strip.len());
    biomes::in_strips(
        &map.of_pixels(strip).y(Height::Surface),
        |_, biomes| Ok(biomes),
        |biomes| {
            all.extend(biomes);
            Ok(())
        },
    )?;
    Ok(all)
}

/// The Nether's floor lies under its roof, so whole columns are needed.
fn caverns(world: &World, land: &Land, step: u32, strip: Area, biomes: &[Biome]) -> Vec<ColumnView> {
    let (palette, range) = (Palette::of(world), land.blueprint().noise_range());
    let min_y = land.blueprint().range().min_y;
    land.survey(strip, |terrain, scratch, tile| {
        let view = |cell: Area| {
            let [x, z] = [cell.x, cell.z].map(|at| world.column_of_cell(step, at));
            let states = terrain.noise_column(scratch, x, z);
            // The roof of bedrock comes with the surface.
            let roof = range.end_y() - 1;
            let block = |y: i32| if y == roof { Block::BEDROCK } else { land.block(states[(y - min_y) as usize]) };
            palette.bare_cavern(range.ys(), block, biomes[strip.index(cell.x, cell.z).unwrap_or_default()])
        };
        tile.tiles(1, 1).map(view).collect()
    })
}
