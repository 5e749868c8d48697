//! Hanging doors.

use super::Canvas;
use super::fittings::is_wall;
use worldloom_model::{Block, BlockPos};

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
