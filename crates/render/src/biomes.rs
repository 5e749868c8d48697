//! Maps of biomes, and of single layers.

use worldloom_layers::LayerView;
use worldloom_model::{Area, Biome, BiomeSource, Dimension, Scale};
use worldloom_world::OrderedJobs;

use crate::colour::{Rgb, VOID, faded, of_number};
use crate::map::RowSink;
use crate::{Map, RenderError, hillshade};

/// Beyond this many cells to a pixel's side, it is cheaper to ask for each pixel's own cell than for the whole area.
const MOST_CELLS: u32 = 16;
/// The same for layered biomes, whose coarse cells are dear.
const MOST_LAYERED_CELLS: u32 = 2;
/// About how many pixels a strip has, and the limits on its rows. The layers' tiles are 256 cells deep.
const STRIP_PIXELS: u32 = 1 << 20;
const FEWEST_ROWS: u32 = 16;
const MOST_ROWS: u32 = 256;
/// The most cells that one thread holds.
const CELLS_AT_ONCE: u32 = 8 << 20;

/// The layer that a map shows, if it shows one.
pub(crate) fn layer<'a>(map: &Map<'a>) -> Result<Option<LayerView<'a>>, RenderError> {
    map.layer.map(|name| Ok(map.world.layers().ok_or(RenderError::NoLayers)?.view(name)?)).transpose()
}

/// The colour of each biome id. The early layers also hold numbers that are not biomes.
pub(crate) fn colours(map: &Map) -> [Rgb; 256] {
    std::array::from_fn(|id| {
        let (biome, def) = (Biome(id as u8), map.world.biome_table().get(Biome(id as u8)));
        let colour = match biome {
            Biome::THE_VOID if map.layer.is_none() => VOID,
            _ if def.name.is_empty() => of_number(biome.0.into()),
            _ => def.colour,
        };
        if map.highlight.is_empty() || map.highlight.contains(biome) { colour } else { faded(colour) }
    })
}

pub(crate) fn draw(map: &Map, sink: RowSink) -> Result<(), RenderError> {
    let colours = colours(map);
    let paint = |strip: Area, biomes: Vec<Biome>| {
        let mut pixels = Vec::from_iter(biomes.iter().map(|biome| colours[biome.index()]));
        if map.relief {
            let levels = hillshade::brightness(map, strip)?;
            pixels.iter_mut().zip(levels).for_each(|(pixel, level)| *pixel = hillshade::shaded(*pixel, level));
        }
        Ok(pixels)
    };
    in_strips(map, paint, |mut pixels| pixels.chunks_mut(map.pixels().width as usize).try_for_each(&mut *sink))
}

/// Gives `work` the biomes of the pixels in strips of whole rows, on any thread, and `each` its results from the top.
pub(crate) fn in_strips<R: Send>(
    map: &Map,
    work: impl Fn(Area, Vec<Biome>) -> Result<R, RenderError> + Sync,
    mut each: impl FnMut(R) -> Result<(), RenderError>,
) -> Result<(), RenderError> {
    let (pixels, layer, threads) = (map.pixels(), layer(map)?, rayon::current_num_threads());
    // Several strips for each thread even out their costs.
    let share = if threads == 1 { pixels.depth } else { pixels.depth / (4 * threads as u32) };
    let fewest_rows = if map.relief { Map::STRIP_ROWS } else { FEWEST_ROWS };
    let rows = (STRIP_PIXELS / pixels.width).clamp(Map::STRIP_ROWS, MOST_ROWS).min(share.max(fewest_rows));
    let make = |strip| {
        map.unless_cancelled()?;
        work(strip, of_pixels(map, layer.as_ref(), strip))
    };
    // The strips of a very wide map take more memory, and differ less in their costs.
    let ahead = if rows * pixels.width > STRIP_PIXELS { threads } else { 2 * threads };
    OrderedJobs::run(ahead, pixels.tiles(pixels.width, rows), &make, |result| each(result?))
}

fn of_pixels(map: &Map, layer: Option<&LayerView>, pixels: Area) -> Vec<Biome> {
    let (world, size) = (map.world, map.blocks_per_pixel());
    let scale = Scale::ALL.iter().copied().rfind(|scale| scale.blocks() <= size).unwrap_or(Scale::Block);
    let (source, cell_size) = match layer {
        Some(layer) => (layer as &dyn BiomeSource, layer.cell_size(scale)),
        None => (world.biome_source(), scale.blocks()),
    };
    let cell = |pixel: i32| map.middle(pixel).div_euclid(cell_size as i32);
    let cells_of =
        |part: Area| Area::between(cell(part.x), cell(part.z), cell(part.end_x() - 1) + 1, cell(part.end_z() - 1) + 1);
    let columns: Vec<i32> = (pixels.x..pixels.end_x()).map(cell).collect();
    let most_cells = if layer.is_none() && world.layers().is_some() { MOST_LAYERED_CELLS } else { MOST_CELLS };
    let mut biomes = Vec::with_capacity(pixels.len());
    if size / most_cells > cell_size {
        for z in pixels.z..pixels.end_z() {
            biomes.extend(columns.iter().map(|&x| source.at(scale, x, cell(z), map.y)));
        }
    } else {
        let rows = (CELLS_AT_ONCE / cells_of(pixels).width / size.div_ceil(cell_size)).max(1);
        for part in pixels.tiles(pixels.width, rows) {
            let area = cells_of(part);
            let cells = source.area(scale, area, map.y);
            for z in part.z..part.end_z() {
                let row = &cells[(cell(z) - area.z) as usize * area.width as usize..];
                biomes.extend(columns.iter().map(|x| row[(x - area.x) as usize]));
            }
        }
    }
    if let Some(land) = world.bounds().map(|chunks| chunks.blocks()) {
        let outside = if world.dimension() == Dimension::Overworld { Biome::OCEAN } else { Biome::THE_VOID };
        for (z, row) in (pixels.z..).zip(biomes.chunks_mut(pixels.width as usize)) {
            let beyond = (pixels.x..).zip(row).filter(|(x, _)| !land.contains(map.middle(*x), map.middle(z)));
            beyond.for_each(|(_, biome)| *biome = outside);
        }
    }
    biomes
}
