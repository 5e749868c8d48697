//! Springs in walls.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::flow;
use crate::Feature;

/// How many of `around` hold `rock`, and how many air. Hidden lava is tried at the very edge of the window, beyond which
/// rock is by far the best guess.
fn count(level: &Level, around: &[BlockPos], rock: Block) -> (usize, usize) {
    around
        .iter()
        .map(|pos| if level.contains(*pos) { level.block(*pos) } else { rock })
        .fold((0, 0), |(rocks, gaps), block| {
            (rocks + usize::from(block == rock), gaps + usize::from(block == Block::AIR))
        })
}

fn is_under_rock(level: &Level, pos: BlockPos, rock: Block) -> bool {
    level.block(pos.above()) == rock && (level.block(pos) == rock || level.is_air(pos))
}

/// One block of water or lava in a stone wall, which flows out at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpringFeature(pub Block);

impl Feature for SpringFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, pos: BlockPos) -> bool {
        let fits = is_under_rock(level, pos, Block::STONE)
            && count(level, &pos.sides(), Block::STONE) == (3, 1)
            && level.kind(pos.below()) == BlockKind::STONE;
        if fits {
            flow::pour(level, pos, self.0);
        }
        fits
    }
}

/// One block of lava in netherrack: open on one side or below, or shut in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HellSpringFeature {
    /// Whether the spring may have one open side.
    pub open: bool,
    /// Whether the spring may be shut in on all sides.
    pub hidden: bool,
}

impl Feature for HellSpringFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, pos: BlockPos) -> bool {
        let [west, east, down, _, north, south] = pos.neighbours();
        let fits = is_under_rock(level, pos, Block::NETHERRACK)
            && match count(level, &[west, east, north, south, down], Block::NETHERRACK) {
                (4, 1) => self.open,
                (5, _) => self.hidden,
                _ => false,
            };
        if fits {
            flow::pour(level, pos, Block::FLOWING_LAVA);
        }
        fits
    }
}
