//! Blocks that look at their neighbours when they are placed.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Tag, compound};

use super::rails;
use crate::Facing;
use crate::rules::{Facings, StructureRules};

/// The data of a torch that stands on the floor.
const STANDING: u8 = 5;

/// Whether placing this block does more than store it.
#[inline]
pub(crate) fn settles(block: Block) -> bool {
    matches!(block.kind(), BlockKind::TORCH | BlockKind::FURNACE | BlockKind::DISPENSER | BlockKind::RAIL)
        || matches!(block, Block::FLOWING_WATER | Block::FLOWING_LAVA)
}

/// A block of a plan as it stands in a piece that faces some way, from Java 1.8.
pub(super) fn turn(rules: &StructureRules, facing: Facing, block: Block) -> Block {
    let is_given = matches!(block.kind(), BlockKind::TORCH | BlockKind::VINE);
    if is_given || rules.facings == Facings::Mirrored { facing.pose().turn(block) } else { facing.turn(block) }
}

pub(super) fn place(level: &mut Level, rules: &StructureRules, pos: BlockPos, block: Block) {
    level.set_block(pos, block);
    let finds_facing = rules.facings == Facings::Found;
    match block.kind() {
        BlockKind::TORCH if finds_facing => level.set_block(pos, torch(level, pos)),
        BlockKind::TORCH if holds_torch(level, pos, block.data()) => {}
        BlockKind::TORCH => level.set_block(pos, Block::AIR),
        BlockKind::FURNACE | BlockKind::DISPENSER => {
            let facing = if finds_facing { away_from_walls(level, pos) } else { unblocked(level, pos, block.data()) };
            level.set_block(pos, block.with_data(facing));
            if block.kind() == BlockKind::FURNACE {
                let empty = compound! {
                    "id" => "Furnace", "BurnTime" => 0_i16, "CookTime" => 0_i16, "Items" => Vec::<Tag>::new(),
                };
                level.set_block_entity(pos, BlockEntityKind::Other(empty));
            }
        }
        BlockKind::RAIL => rails::join(level, pos),
        BlockKind::FLOWING_WATER => level.schedule_tick(pos, 5),
        _ => level.schedule_tick(pos, 30),
    }
}

/// Whether things can be fixed to the block.
pub(super) fn is_wall(level: &Level, pos: BlockPos) -> bool {
    let def = level.def(pos);
    def.opaque_cube && def.material.is_opaque() || level.kind(pos) == BlockKind::SPAWNER
}

/// Whether a torch with this data has a wall behind it, or a floor if it stands.
fn holds_torch(level: &Level, pos: BlockPos, data: u8) -> bool {
    if let Some(wall) = pos.sides().get(usize::from(data).wrapping_sub(1)) {
        return is_wall(level, *wall);
    }
    let is_fence = |kind| {
        matches!(kind, BlockKind::FENCE | BlockKind::NETHER_BRICK_FENCE)
            || (BlockKind::SPRUCE_FENCE..=BlockKind::ACACIA_FENCE).contains(&kind)
    };
    is_wall(level, pos.below()) || is_fence(level.kind(pos.below()))
}

/// A torch on the first wall that it finds, or on the floor; with neither, it falls off.
fn torch(level: &Level, pos: BlockPos) -> Block {
    (1..=STANDING).find(|data| holds_torch(level, pos, *data)).map_or(Block::AIR, |data| Block::TORCH.with_data(data))
}

/// The facing of a furnace or dispenser that turns round if only its front is against a wall.
fn unblocked(level: &Level, pos: BlockPos, facing: u8) -> u8 {
    let [west, east, north, south] = pos.sides().map(|side| level.def(side).opaque_cube);
    let is_blocked = |facing: u8| [north, south, west, east].get(usize::from(facing).wrapping_sub(2)) == Some(&true);
    if is_blocked(facing) && !is_blocked(facing ^ 1) { facing ^ 1 } else { facing }
}

fn away_from_walls(level: &Level, pos: BlockPos) -> u8 {
    match pos.sides().map(|side| level.def(side).opaque_cube) {
        [true, false, ..] => 5,
        [false, true, ..] => 4,
        [.., false, true] => 2,
        _ => 3,
    }
}
