//! Maps of biomes, and of single layers.

use rayon::prelude::*;
use worldloom_layers::LayerView;
use worldloom_model::{Area, Biome, BiomeSource, Dimension, Scale};

use crate::colour::{Rgb, VOID, faded, of_number};
use crate::map::RowSink;
use crate::{Map, RenderError, hillshade};

/// Beyond this many cells to a pixel's side, it is cheaper to ask for each pixel's own cell than for the whole area.
const MOST_CELLS: u32 = 16;
/// The same for layered biomes, whose coarse cells are dear.
const MOST_LAYERED_CELLS: u32 = 2;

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
    let (colours, mut pixels) = (colours(map), vec![VOID; map.pixels().width as usize]);
    let mut strips = map.pixels().tiles(map.pixels().width, Map::STRIP_ROWS).take_while(|_| map.relief);
    let mut brightness = Vec::new().into_iter();
    rows(map, |biomes| {
        pixels.iter_mut().zip(biomes).for_each(|(pixel, biome)| *pixel = colours[biome.index()]);
        if let Some(strip) = (brightness.len() == 0).then(|| strips.next()).flatten() {
            brightness = hillshade::brightness(map, strip)?.into_iter();
        }
        pixels.iter_mut().zip(&mut brightness).for_each(|(pixel, level)| *pixel = hillshade::shaded(*pixel, level));
        sink(&mut pixels)
    })
}

/// Hands over the biome of each pixel, row by row.
pub(crate) fn rows(map: &Map, mut each: impl FnMut(&[Biome]) -> Result<(), RenderError>) -> Result<(), RenderError> {
    let (world, pixels, size, layer) = (map.world, map.pixels(), map.blocks_per_pixel(), layer(map)?);
    let scale = Scale::ALL.iter().copied().rfind(|scale| scale.blocks() <= size).unwrap_or(Scale::Block);
    let (source, cell_size) = match &layer {
        Some(layer) => (layer as &dyn BiomeSource, layer.cell_size(scale)),
        None => (world.biome_source(), scale.blocks()),
    };
    let cell = |pixel: i32| map.middle(pixel).div_euclid(cell_size as i32);
    let columns: Vec<i32> = (pixels.x..pixels.end_x()).map(cell).collect();
    let outside = if world.dimension() == Dimension::Overworld { Biome::OCEAN } else { Biome::THE_VOID };
    let mut give = |z: i32, row: &mut [Biome]| {
        if let Some(land) = world.bounds().map(|chunks| chunks.blocks()) {
            let beyond = (pixels.x..).zip(&mut *row).filter(|(x, _)| !land.contains(map.middle(*x), map.middle(z)));
            beyond.for_each(|(_, biome)| *biome = outside);
        }
        each(row)
    };
    let most_cells = if layer.is_none() && world.layers().is_some() { MOST_LAYERED_CELLS } else { MOST_CELLS };
    if size / most_cells > cell_size {
        return (pixels.z..pixels.end_z()).try_for_each(|z| {
            give(z, &mut columns.par_iter().map(|&x| source.at(scale, x, cell(z), map.y)).collect::<Vec<_>>())
        });
    }
    let cells = Area::between(columns[0], cell(pixels.z), cell(pixels.end_x() - 1) + 1, cell(pixels.end_z() - 1) + 1);
    let (mut rows, mut row) = ((pixels.z..pixels.end_z()).peekable(), vec![outside; columns.len()]);
    worldloom_world::stream_biomes(source, scale, cells, map.y, |strip, biomes| {
        while let Some(z) = rows.next_if(|z| cell(*z) < strip.end_z()) {
            let cells = &biomes[(cell(z) - strip.z) as usize * strip.width as usize..];
            row.iter_mut().zip(&columns).for_each(|(biome, x)| *biome = cells[(x - strip.x) as usize]);
            give(z, &mut row)?;
        }
        Ok(())
    })
}
