//! From the flags that name pictures to a world's heights and biomes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use worldloom_model::{Biome, Dimension};
use worldloom_render::{Grid, Picture};
use worldloom_world::{BiomeOverride, HeightGrid, World, WorldBuilder};

use crate::flags::Flags;

/// The width of a cell of the 1:4 biome map, which shapes the land and which `biomes` prints by default.
const QUART: u32 = 4;

/// Adds the heightmaps and the biome map that the flags name.
pub(crate) fn add(flags: &Flags, mut builder: WorldBuilder) -> Result<WorldBuilder> {
    let bounds = builder.chosen_options().bounds(Dimension::Overworld);
    let mut frame = PictureFit { scale: flags.picture_scale, side: bounds.map(|bounds| bounds.blocks().width) };
    if let Some(path) = &flags.heightmap {
        let ground = frame.heights(path)?;
        frame.side = Some(ground.area().width.max(ground.area().depth));
        builder = builder.heightmap(ground);
    }
    if let Some(path) = &flags.waterheight {
        builder = builder.water_height(frame.heights(path)?);
    }
    if let Some(path) = &flags.biome_override {
        // Only a finished world knows the biomes that its mods add.
        let world = builder.clone().dimension(Dimension::Overworld).build()?;
        builder = builder.biome_override(frame.biomes(path, &world)?);
    }
    Ok(builder)
}

/// The size at which pictures are laid on the world.
struct PictureFit {
    /// The blocks to a pixel, if the user has said.
    scale: Option<u32>,
    /// Without a scale, the blocks that a picture's longer side fills: the width of a finite world, or of the
    /// heightmap.
    side: Option<u32>,
}

impl PictureFit {
    /// The width and depth in blocks of a picture whose pixels are `natural` blocks wide unless the frame says otherwise.
    fn span(&self, path: &Path, grid: &Grid, natural: u32) -> Result<(u32, u32)> {
        let (longest, most) = (grid.width.max(grid.depth), Picture::MAX_SIDE);
        let side = self.scale.map(|scale| scale * longest).or(self.side).unwrap_or(natural * longest);
        ensure!(
            side <= most,
            "{} would span {side} blocks, past the limit of {most}\nhint: give a lower --picture-scale",
            path.display()
        );
        Ok(((grid.width * side / longest).max(1), (grid.depth * side / longest).max(1)))
    }

    fn heights(&self, path: &Path) -> Result<HeightGrid> {
        let grid = Picture::open(path)?.heights()?;
        let (width, depth) = self.span(path, &grid, 1)?;
        Ok(HeightGrid::new(width, depth, grid.resized_smoothly(width, depth).cells)?)
    }

    fn biomes(&self, path: &Path, world: &World) -> Result<BiomeOverride> {
        let picture = Picture::open(path)?;
        let grid = picture.biomes(world)?;
        let (width, depth) = self.span(path, &grid, if picture.is_raw() { QUART } else { 1 })?;
        // Pixels that are whole cells of the 1:4 map go into that map, and so get the game's own ragged borders.
        let is_in_quarts = [(width, grid.width), (depth, grid.depth)]
            .into_iter()
            .all(|(blocks, pixels)| blocks.is_multiple_of(pixels * QUART) && blocks.is_multiple_of(2 * QUART));
        let cell = if is_in_quarts { QUART } else { 1 };
        let Grid { width, depth, cells } = grid.resized(width / cell, depth / cell);
        BiomeOverride::centred(width, depth, cells.into_iter().map(Biome).collect(), cell as u16)
            .context("the biome map is empty")
    }
}
