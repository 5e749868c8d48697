//! Which blocks can stay where they are.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};

use super::Habitat;
use crate::rules::Rules;

/// Whether `block` can stay at `pos`. The game drops one that cannot as soon as a neighbour updates it.
#[inline]
pub(super) fn holds(level: &Level, pos: BlockPos, block: Block) -> bool {
    match block {
        Block::SNOW_LAYER => level.def(pos.below()).opaque_cube,
        Block::CACTUS => {
            matches!(level.block(pos.below()), Block::SAND | Block::CACTUS)
                && !pos.sides().iter().any(|side| level.material(*side).is_solid())
        }
        Block::REEDS => match level.block(pos.below()) {
            Block::REEDS => true,
            Block::GRASS | Block::DIRT => is_watered(level, pos),
            Block::SAND => Rules::of(level.game()).reeds_on_sand && is_watered(level, pos),
            _ => false,
        },
        _ => Habitat::of(block).is_none_or(|habitat| habitat.suits(level, pos)),
    }
}

/// Whether water lies beside the ground under `pos`.
pub(super) fn is_watered(level: &Level, pos: BlockPos) -> bool {
    pos.below().sides().iter().any(|side| level.block(*side).is_water())
}
