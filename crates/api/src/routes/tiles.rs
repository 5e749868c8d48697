//! The map's tiles, as raw bytes, z outer and x inner.

use std::convert::Infallible;

use worldloom_model::{Biome, Scale};
use worldloom_render::{Map, Style};
use worldloom_world::{World, stream_biomes};

use crate::refusal::{Refusal, Result};
use crate::{Api, Request};

/// The most cells on the side of a tile, and the most blocks on that of a tile that is made of chunks.
const LONGEST_SIDE: u32 = 512;

/// A tile of biomes, with one id for each cell. The page colours them.
pub(super) fn biomes(api: &Api, request: &Request) -> Result<Vec<u8>> {
    biomes_of(&*api.worlds.chosen(request)?, request)
}

/// Like [`biomes`], for a world that is seen once and so should not push another out of the cache.
pub(super) fn thumbnail(api: &Api, request: &Request) -> Result<Vec<u8>> {
    biomes_of(&api.worlds.builder(request)?.dimension(request.need("dimension")?).build()?, request)
}

fn biomes_of(world: &World, request: &Request) -> Result<Vec<u8>> {
    let (scale, y) = (request.or("scale", Scale::Quart)?, request.height()?);
    world.check_biome_height(y)?;
    let cells = request.area(LONGEST_SIDE * scale.blocks())?.coarsen(scale.blocks());
    let mut ids = Vec::with_capacity(cells.len());
    stream_biomes(world.biome_source(), scale, cells, y, |_, strip| {
        ids.extend_from_slice(Biome::as_bytes(strip));
        Ok::<_, Infallible>(())
    })?;
    Ok(ids)
}

/// A tile of terrain: red, green and blue for each pixel.
pub(super) fn terrain(api: &Api, request: &Request) -> Result<Vec<u8>> {
    let world = api.worlds.chosen(request)?;
    Ok(map_of_land(&world, request)?.style(Style::Terrain).image()?.pixels.into_flattened())
}

/// A tile of the blocks that the world's save holds, in the form of [`terrain`].
pub(super) fn saved(api: &Api, request: &Request) -> Result<Vec<u8>> {
    let (setup, world) = (api.worlds.setup(request)?, api.worlds.chosen(request)?);
    let save = setup.save_of(world.options());
    let save = save.ok_or_else(|| Refusal::bad("this world has no save\nhint: drop one on the page"))?;
    // One damaged chunk must not cost the whole tile.
    let save = save.clone().skip_damaged();
    let map = Map::new(&world, request.area(LONGEST_SIDE)?).scale(request.or("scale", 1)?);
    Ok(map.saved(&save).cancel_on(request.cancel).image()?.pixels.into_flattened())
}

/// A tile of shaded relief: a brightness for each pixel, of which 128 changes nothing.
pub(super) fn relief(api: &Api, request: &Request) -> Result<Vec<u8>> {
    let world = api.worlds.chosen(request)?;
    Ok(map_of_land(&world, request)?.brightness()?)
}

/// Land that is made in whole chunks costs by the block, and that of 1.18 and later by the pixel.
fn map_of_land<'a>(world: &'a World, request: &Request<'a>) -> Result<Map<'a>> {
    let scale = request.or("scale", 1)?;
    let coarsest = if world.land().is_some() { Scale::Coarsest.blocks() } else { 16 };
    if !(1..=coarsest).contains(&scale) {
        return Err(Refusal::bad(format!("scale: terrain is drawn at 1 to {coarsest} blocks to a pixel")));
    }
    let longest = if world.land().is_some() { LONGEST_SIDE * scale } else { LONGEST_SIDE };
    Ok(Map::new(world, request.area(longest)?).scale(scale).cancel_on(request.cancel))
}
