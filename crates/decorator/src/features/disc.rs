//! Discs on the floors of rivers and seas.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::JavaRandom;

use super::square;
use crate::Feature;

/// A disc of sand or gravel in the dirt under water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SandFeature {
    /// The block that the disc is made of.
    pub block: Block,
    /// The disc's radius is at least 2 and less than this value, which is clamped to between 3 and 9.
    pub radius: u8,
}

impl SandFeature {
    /// A disc of `block`.
    pub const fn new(block: Block, radius: u8) -> Self {
        Self { block, radius }
    }

    pub(crate) fn place_in(
        self,
        level: &mut Level,
        random: &mut JavaRandom,
        centre: BlockPos,
        reach: i32,
        targets: [Block; 2],
    ) -> bool {
        if !level.block(centre).is_water() {
            return false;
        }
        let radius = random.next_int(i32::from(self.radius.clamp(3, 9)) - 2) + 2;
        square(centre, radius).filter(|(_, x, z)| x * x + z * z <= radius * radius).for_each(|(column, ..)| {
            for pos in (-reach..reach + 1).map(|y| column.offset(0, y, 0)) {
                let old = level.block(pos);
                if old == targets[0] || old == targets[1] {
                    level.set_block(pos, self.block);
                }
            }
        });
        true
    }
}

impl Feature for SandFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        self.place_in(level, random, centre, 2, [Block::DIRT, Block::GRASS])
    }
}
