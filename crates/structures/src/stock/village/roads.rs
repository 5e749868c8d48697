//! The blocks of a village's roads.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};

use super::style::VillageStyle;
use crate::Canvas;

pub(super) fn pave(canvas: &mut Canvas, style: VillageStyle) {
    for top in canvas.surface() {
        if style.rules.village_styles {
            tread(canvas.level, top, style);
        } else {
            gravel(canvas.level, top, style);
        }
    }
}

fn gravel(level: &mut Level, pos: BlockPos, style: VillageStyle) {
    level.set_block(pos, style.material.swap(Block::GRAVEL));
    if style.rules.road_beds {
        level.set_block(pos.below(), style.material.swap(Block::COBBLESTONE));
    }
}

/// From `top` down to the sea, makes a path of the first grass, a bridge of liquid or a road of sand.
fn tread(level: &mut Level, top: BlockPos, style: VillageStyle) {
    let lowest = style.sea_level - 1;
    for pos in (lowest..=top.y.max(lowest)).rev().map(|y| top.with_y(y)) {
        match level.kind(pos) {
            BlockKind::GRASS if level.is_air(pos.above()) => level.set_block(pos, Block::GRASS_PATH),
            BlockKind::SAND | BlockKind::SANDSTONE | BlockKind::RED_SANDSTONE => gravel(level, pos, style),
            _ if level.block(pos).is_liquid() => level.set_block(pos, style.material.swap(Block::PLANKS)),
            _ => continue,
        }
        return;
    }
}
