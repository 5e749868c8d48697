//! Shaded relief for a map of biomes, lit from the north-west.

use worldloom_model::{Area, Dimension};

use crate::colour::{Rgb, scaled};
use crate::relief::{flattening, soften};
use crate::{Map, RenderError};

/// The brightness that leaves a colour as it is.
const PLAIN: f32 = 128.0;
/// From this many blocks to a pixel, the land of 1.18 and later is shaded from its estimated height.
const ESTIMATED_FROM: u32 = 4;
const SEA_LEVEL: f32 = 63.0;

/// The brightness of each of `pixels`, z outer and x inner.
pub(crate) fn brightness(map: &Map, pixels: Area) -> Result<Vec<u8>, RenderError> {
    let (world, step, around) = (map.world, map.blocks_per_pixel(), pixels.grow(1));
    let heights = match world.land() {
        Some(land) if step >= ESTIMATED_FROM => land.estimated_heights(step, around),
        _ => world.heights(step, around)?.into_iter().map(f32::from).collect(),
    };
    let sea = match world.dimension() {
        Dimension::Overworld => world.land().map_or(SEA_LEVEL, |land| land.blueprint().sea_level() as f32),
        _ => f32::MIN,
    };
    let (width, flattening) = (around.width as usize, flattening(step));
    let mut levels = Vec::with_capacity(pixels.len());
    for z in 0..pixels.depth as usize {
        let [north, middle, south] = [0, 1, 2].map(|row| &heights[(z + row) * width..][..width]);
        levels.extend((0..width - 2).map(|x| {
            let toward_light = north[x] + north[x + 1] + middle[x];
            let away = south[x + 2] + south[x + 1] + middle[x + 2];
            let slope = soften((away - toward_light) * flattening / 7.0);
            // Level ground is a little dim, so that the lit slopes of white biomes show.
            let light = if middle[x + 1] < sea - 2.0 { 0.96 + 0.25 * slope } else { 0.96 + 0.6 * slope };
            (light * PLAIN) as u8
        }));
    }
    Ok(levels)
}

pub(crate) fn shaded(colour: Rgb, brightness: u8) -> Rgb {
    scaled(colour, [f32::from(brightness) / PLAIN; 3])
}
