//! The map's tiles, as raw bytes, z outer and x inner.

use std::convert::Infallible;

use worldloom_model::{Biome, Scale};
use worldloom_render::{Map, Style};
use worldloom_world::{World, stream_biomes};

use super::App;
use crate::params::Params;
use crate::refusal::{Refusal, Result};

/// The most cells on the side of a tile, and the most blocks on that of a tile that is made of chunks.
const LONGEST_SIDE: u32 = 512;

/// A tile of biomes, with one id for each cell. The page colours them.
pub(super) fn biomes(app: &App, params: &Params) -> Result<Vec<u8>> {
    biomes_of(&*app.worlds.chosen(params)?, params)
}

/// Like [`biomes`], for a world that is seen once and so should not push another out of the cache.
pub(super) fn thumbnail(app: &App, params: &Params) -> Result<Vec<u8>> {
    let builder = app.worlds.builder(app.worlds.options(params)?);
    biomes_of(&builder.dimension(params.need("dimension")?).build()?, params)
}

fn biomes_of(world: &World, params: &Params) -> Result<Vec<u8>> {
    let (scale, y) = (params.or("scale", Scale::Quart)?, params.height()?);
    world.check_biome_height(y)?;
    let cells = params.area(LONGEST_SIDE * scale.blocks())?.coarsen(scale.blocks());
    let mut ids = Vec::with_capacity(cells.len());
    stream_biomes(world.biome_source(), scale, cells, y, |_, strip| {
        ids.extend_from_slice(Biome::as_bytes(strip));
        Ok::<_, Infallible>(())
    })?;
    Ok(ids)
}

/// A tile of terrain: red, green and blue for each pixel.
pub(super) fn terrain(app: &App, params: &Params) -> Result<Vec<u8>> {
    let world = app.worlds.chosen(params)?;
    Ok(map_of_land(&world, params)?.style(Style::Terrain).image()?.pixels.into_flattened())
}

/// A tile of shaded relief: a brightness for each pixel, of which 128 changes nothing.
pub(super) fn relief(app: &App, params: &Params) -> Result<Vec<u8>> {
    let world = app.worlds.chosen(params)?;
    Ok(map_of_land(&world, params)?.brightness()?)
}

/// Land that is made in whole chunks costs by the block, and that of 1.18 and later by the pixel.
fn map_of_land<'a>(world: &'a World, params: &Params) -> Result<Map<'a>> {
    let scale = params.or("scale", 1)?;
    let coarsest = if world.land().is_some() { Scale::Coarsest.blocks() } else { 16 };
    if !(1..=coarsest).contains(&scale) {
        return Err(Refusal::bad(format!("scale: terrain is drawn at 1 to {coarsest} blocks to a pixel")));
    }
    let longest = if world.land().is_some() { LONGEST_SIDE * scale } else { LONGEST_SIDE };
    Ok(Map::new(world, params.area(longest)?).scale(scale))
}
