//! Maps of biomes.

use rayon::prelude::*;
use worldloom_model::{Area, Biome, Dimension, Scale};

use crate::colour::{Rgb, VOID};
use crate::map::RowSink;
use crate::{Map, RenderError};

/// Beyond this many cells to a pixel's side, asking for each pixel's own cell is the cheaper way.
const MOST_CELLS: u32 = 16;

pub(crate) fn draw(map: &Map, sink: RowSink) -> Result<(), RenderError> {
    let (world, pixels, size) = (map.world, map.pixels(), map.blocks_per_pixel());
    let scale = Scale::ALL.iter().copied().rfind(|scale| scale.blocks() <= size).unwrap_or(Scale::Block);
    let cell = |pixel: i32| map.middle(pixel) >> scale.blocks().ilog2();
    let colours: [Rgb; 256] = std::array::from_fn(|id| world.biome_table().get(Biome(id as u8)).colour);
    let outside = if world.dimension() == Dimension::Overworld { colours[Biome::OCEAN.index()] } else { VOID };
    let bounds = world.bounds().map(|chunks| chunks.blocks());
    let colour = |x: i32, z: i32, biome: Biome| {
        let inside = bounds.is_none_or(|bounds| bounds.contains(map.middle(x), map.middle(z)));
        if inside { colours[biome.index()] } else { outside }
    };
    let columns = pixels.x..pixels.end_x();
    if size > MOST_CELLS * scale.blocks() {
        return (pixels.z..pixels.end_z()).try_for_each(|z| {
            let pixel = |x| colour(x, z, world.biome_source().at(scale, cell(x), cell(z), map.y));
            sink(&mut columns.clone().into_par_iter().map(pixel).collect::<Vec<_>>())
        });
    }
    let cells =
        Area::between(cell(pixels.x), cell(pixels.z), cell(pixels.end_x() - 1) + 1, cell(pixels.end_z() - 1) + 1);
    let mut rows = (pixels.z..pixels.end_z()).peekable();
    worldloom_world::stream_biomes(world.biome_source(), scale, cells, map.y, |strip, biomes| {
        while let Some(z) = rows.next_if(|z| cell(*z) < strip.end_z()) {
            let row = &biomes[(cell(z) - strip.z) as usize * strip.width as usize..];
            sink(&mut columns.clone().map(|x| colour(x, z, row[(cell(x) - strip.x) as usize])).collect::<Vec<_>>())?;
        }
        Ok(())
    })
}
