//! Snow and ice.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk};
use worldloom_noise::JavaRandom;

use super::flow;
use super::footing::holds_snow;
use crate::Feature;
use crate::rules::DecorationRules;

/// The block in which rain lands, for each column in the middle of the window: x outer and z inner.
pub(crate) fn rain_heights(level: &Level) -> impl Iterator<Item = BlockPos> + use<> {
    let corner = level.bounds().min;
    let tops = level.middle_tops(|material| material.blocks_motion() || material.is_liquid());
    (0..256).map(move |at| corner.offset(at / 16, 0, at % 16).with_y(tops[Chunk::column(at / 16, at % 16)]))
}

/// Whether it is cold enough at `pos` for snow and ice.
#[inline]
fn is_frosty(level: &Level, pos: BlockPos) -> bool {
    level.is_cold_at(pos) && (!DecorationRules::at(level).strict_frost || level.is_colder_than(pos, 0.15))
}

/// Whether the block at `pos` is water that turns to ice.
#[inline]
pub(super) fn freezes(level: &Level, pos: BlockPos) -> bool {
    matches!(level.state(pos), Block::WATER | Block::FLOWING_WATER) && is_frosty(level, pos)
}

/// Places snow or ice.
pub(crate) fn lay(level: &mut Level, pos: BlockPos, block: Block) {
    level.set_block(pos, block);
    if DecorationRules::at(level).snow_tells_neighbours {
        flow::tell_neighbours(level, pos);
    }
}

/// Freezes the water and covers the land of every cold column in the middle of the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct SnowFeature;

impl Feature for SnowFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, _: BlockPos) -> bool {
        let corner = level.bounds().min;
        // No block of a column is colder than the air above all the land.
        let corner = corner.with_y(level.ceiling());
        if !(0..256).any(|column| level.is_cold_at(corner.offset(column % 16, 0, column / 16))) {
            return false;
        }
        for top in rain_heights(level) {
            if freezes(level, top.below()) {
                lay(level, top.below(), Block::ICE);
            }
            if level.is_air(top) && holds_snow(level, top.below()) && is_frosty(level, top) {
                lay(level, top, Block::SNOW_LAYER);
            }
        }
        true
    }
}
