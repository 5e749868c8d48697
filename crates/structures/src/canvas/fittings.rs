//! Blocks that look at their neighbours when they are placed.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Tag, compound};

use super::{Canvas, rails};

/// Whether placing this block does more than store it.
#[inline]
pub(crate) fn settles(block: Block) -> bool {
    matches!(block.kind(), BlockKind::TORCH | BlockKind::FURNACE | BlockKind::DISPENSER | BlockKind::RAIL)
        || matches!(block, Block::FLOWING_WATER | Block::FLOWING_LAVA)
}

pub(super) fn place(level: &mut Level, pos: BlockPos, block: Block) {
    level.set_block(pos, block);
    match block.kind() {
        BlockKind::TORCH => level.set_block(pos, torch(level, pos)),
        BlockKind::FURNACE => {
            level.set_block(pos, block.with_data(away_from_walls(level, pos)));
            let empty =
                compound! { "id" => "Furnace", "BurnTime" => 0_i16, "CookTime" => 0_i16, "Items" => Vec::<Tag>::new() };
            level.set_block_entity(pos, BlockEntityKind::Other(empty));
        }
        BlockKind::DISPENSER => level.set_block(pos, block.with_data(away_from_walls(level, pos))),
        BlockKind::RAIL => rails::join(level, pos),
        BlockKind::FLOWING_WATER => level.schedule_tick(pos, 5),
        _ => level.schedule_tick(pos, 30),
    }
}

/// Whether things can be fixed to the block.
fn is_wall(level: &Level, pos: BlockPos) -> bool {
    let def = level.def(pos);
    def.opaque_cube && def.material.is_opaque() || level.kind(pos) == BlockKind::SPAWNER
}

/// A torch on the first wall that it finds, or on the floor; with neither, it falls off.
fn torch(level: &Level, pos: BlockPos) -> Block {
    let floor = pos.below();
    let stands = is_wall(level, floor) || matches!(level.kind(floor), BlockKind::FENCE | BlockKind::NETHER_BRICK_FENCE);
    let wall = (1..).zip(pos.sides()).find(|(_, side)| is_wall(level, *side)).map(|(data, _)| data);
    wall.or(stands.then_some(5)).map_or(Block::AIR, |data| Block::TORCH.with_data(data))
}

fn away_from_walls(level: &Level, pos: BlockPos) -> u8 {
    match pos.sides().map(|side| level.def(side).opaque_cube) {
        [true, false, ..] => 5,
        [false, true, ..] => 4,
        [.., false, true] => 2,
        _ => 3,
    }
}

impl Canvas<'_> {
    /// Hangs both halves of a door as a player would, with the hinge on the side that has more wall.
    pub fn door(&mut self, at: [i32; 3], door: Block) {
        let Some(pos) = self.inside(at) else { return };
        let side = self.frame.facing.turn(door).data() & 3;
        let [x, z] = [[0, 1], [-1, 0], [0, -1], [1, 0]][usize::from(side)];
        let [left, right] = [pos.offset(-x, 0, -z), pos.offset(x, 0, z)].map(|post| [post, post.above()]);
        let walls = |post: [BlockPos; 2]| post.iter().filter(|pos| is_wall(self.level, **pos)).count();
        let has_door = |post: [BlockPos; 2]| post.iter().any(|pos| self.level.kind(*pos) == door.kind());
        let mirrored = has_door(left) && !has_door(right) || walls(right) > walls(left);
        let [lower, upper] = match (self.rules.door_hinges, mirrored) {
            (true, _) => [side, 8 + u8::from(mirrored)],
            // Before doors had hinges, a mirrored one was an open door that faced another way.
            (false, true) => [4, 12].map(|half| half + (side + 3) % 4),
            (false, false) => [side, 8 + side],
        };
        self.level.set_block(pos, door.with_data(lower));
        self.level.set_block(pos.above(), door.with_data(upper));
    }
}
