//! Spikes and patches of packed ice.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::JavaRandom;

use super::square;
use crate::Feature;

/// The root of a spike stays above this height.
const ROOT_FLOOR: i32 = 50;

/// The first block from `pos` down that is not air, if it is a block of snow.
fn snow_below(level: &Level, pos: BlockPos) -> Option<BlockPos> {
    let ground = pos.with_y((3..pos.y + 1).rfind(|y| !level.is_air(pos.with_y(*y))).unwrap_or(2));
    (level.block(ground) == Block::SNOW_BLOCK).then_some(ground)
}

fn is_frozen_ground(block: Block) -> bool {
    matches!(block, Block::DIRT | Block::SNOW_BLOCK | Block::ICE)
}

/// Places packed ice in air or frozen ground, and says whether there is packed ice at `pos` now.
fn pack(level: &mut Level, pos: BlockPos) -> bool {
    let old = level.block(pos);
    let fits = is_frozen_ground(old) || matches!(old, Block::AIR | Block::PACKED_ICE);
    if fits {
        level.set_block(pos, Block::PACKED_ICE);
    }
    fits
}

/// A cone of packed ice on snow. One wide cone in 60 stands on a tall column.
#[derive(Clone, Copy, Debug, Default)]
pub struct IceSpikeFeature;

impl Feature for IceSpikeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        let Some(ground) = snow_below(level, pos) else { return false };
        let mut base = ground.offset(0, random.next_int(4), 0);
        let height = random.next_int(4) + 7;
        let width = height / 4 + random.next_int(2);
        if width > 1 && random.one_in(60) {
            base = base.offset(0, 10 + random.next_int(30), 0);
        }
        for y in 0..height {
            let radius = (1.0 - y as f32 / height as f32) * width as f32;
            let reach = libm::ceilf(radius) as i32;
            let share = |at: i32| (at.abs() as f32 - 0.25) * (at.abs() as f32 - 0.25);
            for (column, x, z) in square(base, reach) {
                let inside = (x, z) == (0, 0) || share(x) + share(z) <= radius * radius;
                if inside && (x.abs() != reach && z.abs() != reach || random.next_float() <= 0.75) {
                    pack(level, column.offset(0, y, 0));
                    if reach > 1 {
                        pack(level, column.offset(0, -y, 0));
                    }
                }
            }
        }
        for (top, x, z) in square(base.below(), (width - 1).clamp(0, 1)) {
            let unbroken = if x != 0 && z != 0 { random.next_int(5) } else { 50 };
            grow_root(level, random, top, unbroken);
        }
        true
    }
}

/// Fills a column down from `pos`, with random gaps after the first `unbroken` blocks.
fn grow_root(level: &mut Level, random: &mut JavaRandom, mut pos: BlockPos, mut unbroken: i32) {
    while pos.y > ROOT_FLOOR && pack(level, pos) {
        pos = pos.below();
        unbroken -= 1;
        if unbroken <= 0 {
            pos = pos.offset(0, -1 - random.next_int(5), 0);
            unbroken = random.next_int(5);
        }
    }
}

/// A disc of packed ice in snow.
#[derive(Clone, Copy, Debug, Default)]
pub struct IcePatchFeature;

impl Feature for IcePatchFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        let Some(centre) = snow_below(level, pos) else { return false };
        let radius = random.next_int(2) + 2;
        for (column, ..) in square(centre, radius).filter(|(_, x, z)| x * x + z * z <= radius * radius) {
            for pos in [column.below(), column, column.above()] {
                if is_frozen_ground(level.block(pos)) {
                    level.set_block(pos, Block::PACKED_ICE);
                }
            }
        }
        true
    }
}
