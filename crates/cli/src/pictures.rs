//! From the flags that name pictures to a world's heights and biomes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use worldloom_model::{Biome, Dimension};
use worldloom_render::{Grid, Picture};
use worldloom_world::{BiomeOverride, HeightGrid, WorldBuilder};

use crate::flags::Flags;

/// Adds the height maps and the biome map that the flags name.
pub(crate) fn add(flags: &Flags, mut builder: WorldBuilder) -> Result<WorldBuilder> {
    let options = builder.chosen_options().clone();
    let finite_width = options.bounds(Dimension::Overworld).map(|bounds| bounds.blocks().width);
    let size_in_blocks = |path: &Path, grid: &Grid| {
        let longest = grid.width.max(grid.depth);
        let side = flags.picture_scale.map(|scale| scale * longest).or(finite_width).unwrap_or(longest);
        let most = Picture::MAX_SIDE;
        ensure!(
            side <= most,
            "{} would span {side} blocks, past the limit of {most}\nhint: lower --picture-scale",
            path.display()
        );
        Ok(((grid.width * side / longest).max(1), (grid.depth * side / longest).max(1)))
    };
    let heights = |path: &Path| -> Result<HeightGrid> {
        let grid = Picture::open(path)?.heights()?;
        let (width, depth) = size_in_blocks(path, &grid)?;
        Ok(HeightGrid::new(width, depth, grid.resized_smoothly(width, depth).cells)?)
    };
    if let Some(path) = &flags.heightmap {
        builder = builder.heightmap(heights(path)?);
    }
    if let Some(path) = &flags.waterheight {
        builder = builder.water_height(heights(path)?);
    }
    if let Some(path) = &flags.biome_override {
        // Only a finished world knows the biomes that its mods add.
        let world = builder.clone().dimension(Dimension::Overworld).build()?;
        let grid = Picture::open(path)?.biomes(&world)?;
        let (width, depth) = size_in_blocks(path, &grid)?;
        let ids = grid.resized(width, depth).cells.into_iter().map(Biome).collect();
        builder =
            builder.biome_override(BiomeOverride::centred(width, depth, ids, 1).context("the biome map is empty")?);
    }
    Ok(builder)
}
