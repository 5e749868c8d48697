//! The map's tiles, as raw bytes, z outer and x inner.

use std::convert::Infallible;

use worldloom_model::{Biome, Scale};
use worldloom_render::{Map, Style};
use worldloom_world::{World, stream_biomes};

use super::App;
use crate::params::Params;
use crate::refusal::{Refusal, Result};

/// The most cells on the side of a tile of biomes, and the most blocks on that of a tile of terrain.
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
    let (area, scale) = (params.area(LONGEST_SIDE)?, params.or("scale", 1)?);
    if !(1..=16).contains(&scale) {
        return Err(Refusal::bad("scale: terrain is drawn at 1 to 16 blocks to a pixel"));
    }
    let world = app.worlds.chosen(params)?;
    Ok(Map::new(&world, area).style(Style::Terrain).scale(scale).image()?.pixels.into_flattened())
}
