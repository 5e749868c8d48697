//! Fire and glowstone.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::plants::patch;
use super::scatter::{moved, offset_order, spread};
use crate::Feature;

/// A patch of fire on netherrack.
#[derive(Clone, Copy, Debug, Default)]
pub struct HellFireFeature;

impl Feature for HellFireFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        patch(level, random, centre, 64, |level, _, pos| {
            if level.kind(pos.below()) == BlockKind::NETHERRACK {
                level.set_block(pos, Block::FIRE);
            }
        })
    }
}

/// A cluster of glowstone that hangs from netherrack.
#[derive(Clone, Copy, Debug, Default)]
pub struct LightGemFeature;

/// The game's second glowstone feature. Despite its name, it is identical to the first.
pub use LightGemFeature as HellPortalFeature;

impl Feature for LightGemFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, root: BlockPos) -> bool {
        if !level.is_air(root) || level.kind(root.above()) != BlockKind::NETHERRACK {
            return false;
        }
        level.set_block(root, Block::GLOWSTONE);
        let order = offset_order(level);
        for _ in 0..1500 {
            let pos = moved(level, root, [spread(order, random, 8), -random.next_int(12), spread(order, random, 8)]);
            let touching = || pos.neighbours().iter().filter(|at| level.kind(**at) == BlockKind::GLOWSTONE).count();
            if level.is_air(pos) && touching() == 1 {
                level.set_block(pos, Block::GLOWSTONE);
            }
        }
        true
    }
}
