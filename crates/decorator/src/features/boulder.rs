//! The boulders of the giant taigas.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::JavaRandom;

use super::scatter::moved;
use crate::Feature;
use crate::rules::DecorationRules;

/// Three small lumps of a block, half sunk in the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoulderFeature(pub Block);

impl Feature for BoulderFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        let is_ground = |y: &i32| matches!(level.block(pos.with_y(y - 1)), Block::GRASS | Block::DIRT | Block::STONE);
        let Some(y) = (4..pos.y + 1).rfind(is_ground) else { return false };
        let mut centre = pos.with_y(y);
        for _ in 0..3 {
            let [reach_x, reach_y, reach_z] = [(); 3].map(|()| random.next_int(2));
            let radius = (reach_x + reach_y + reach_z) as f32 * 0.333 + 0.5;
            for x in -reach_x..reach_x + 1 {
                for z in -reach_z..reach_z + 1 {
                    for y in (-reach_y..reach_y + 1).filter(|y| (x * x + y * y + z * z) as f32 <= radius * radius) {
                        level.set_block(centre.offset(x, y, z), self.0);
                    }
                }
            }
            let [x, second, third] = [(); 3].map(|()| random.next_int(2));
            let (y, z) = if DecorationRules::at(level).reordered_heights { (second, third) } else { (third, second) };
            centre = moved(level, centre, [x - 1, -y, z - 1]);
        }
        true
    }
}
