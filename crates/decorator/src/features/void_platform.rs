//! The platform of a superflat void, from Java 1.9.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::JavaRandom;

use super::square;
use crate::Feature;

/// A square of stone under the spawn, with cobblestone in its middle. Each window lays the part in its first chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VoidPlatformFeature;

impl Feature for VoidPlatformFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, _: BlockPos) -> bool {
        const MIDDLE: BlockPos = BlockPos::new(8, 3, 8);
        let window = level.window();
        if window.x.abs() > 1 || window.z.abs() > 1 {
            return false;
        }
        for (pos, ..) in square(MIDDLE, 16).filter(|(pos, ..)| pos.chunk() == window) {
            level.set_block(pos, if pos == MIDDLE { Block::COBBLESTONE } else { Block::STONE });
        }
        true
    }
}
