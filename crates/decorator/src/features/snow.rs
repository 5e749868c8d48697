//! Snow and ice.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::JavaRandom;

use crate::Feature;

fn is_cold(level: &Level, pos: BlockPos) -> bool {
    level.biome_def(level.biome(pos.x, pos.z)).temperature <= 0.15
}

/// The block of a column in which rain lands.
pub(crate) fn rain_height(level: &Level, column: BlockPos) -> BlockPos {
    column.with_y(level.top(column.x, column.z, |material| material.blocks_motion() || material.is_liquid()))
}

/// Whether the block at `pos` is water that turns to ice.
pub(super) fn freezes(level: &Level, pos: BlockPos) -> bool {
    matches!(level.state(pos), Block::WATER | Block::FLOWING_WATER) && is_cold(level, pos)
}

/// Freezes the water and covers the land of every cold column in the middle of the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct SnowFeature;

impl Feature for SnowFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, _: BlockPos) -> bool {
        let corner = level.bounds().min;
        for column in (0..256).map(|column| corner.offset(column / 16, 0, column % 16)) {
            if !is_cold(level, column) {
                continue;
            }
            let top = column
                .with_y(level.top(column.x, column.z, |material| material.blocks_motion() || material.is_liquid()));
            if freezes(level, top.below()) {
                level.set_block(top.below(), Block::ICE);
            }
            if level.is_air(top) && level.def(top.below()).opaque_cube {
                level.set_block(top, Block::SNOW_LAYER);
            }
        }
        true
    }
}
