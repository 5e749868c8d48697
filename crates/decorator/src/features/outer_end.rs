//! The outer islands of the End, from Java 1.9: islets, chorus plants and gateways.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockPos, compound};
use worldloom_noise::JavaRandom;

use super::square;
use crate::Feature;

/// A small island of end stone, flat on top.
#[derive(Clone, Copy, Debug, Default)]
pub struct EndIslandFeature;

impl Feature for EndIslandFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, top: BlockPos) -> bool {
        // The radius is in half blocks.
        let mut radius = 2 * (random.next_int(3) + 4);
        let mut centre = top;
        while radius > 1 {
            square(centre, (radius + 1) / 2)
                .filter(|(_, x, z)| 4 * (x * x + z * z) <= (radius + 2) * (radius + 2))
                .for_each(|(pos, ..)| level.set_block(pos, Block::END_STONE));
            radius -= 2 * random.next_int(2) + 1;
            centre = centre.below();
        }
        true
    }
}

/// A full-grown chorus plant on end stone.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChorusFeature;

impl Feature for ChorusFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let fits = level.is_air(foot) && level.block(foot.below()) == Block::END_STONE;
        if fits {
            grow_stem(level, random, foot, 0);
        }
        fits
    }
}

/// Grows a stem from `start`, which lies `depth` forks above the plant's foot, and then its branches or its flower.
fn grow_stem(level: &mut Level, random: &mut JavaRandom, start: BlockPos, depth: i32) {
    const DEAD_FLOWER: Block = Block::CHORUS_FLOWER.with_data(5);
    /// North, east, south, west.
    const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
    let is_first = i32::from(depth == 0);
    level.set_block(start, Block::CHORUS_PLANT);
    let mut top = start;
    for _ in 0..random.next_int(4) + 1 + is_first {
        top = top.above();
        if !top.sides().iter().all(|side| level.is_air(*side)) {
            return;
        }
        level.set_block(top, Block::CHORUS_PLANT);
    }
    let mut has_branch = false;
    let branches = if depth < 4 { random.next_int(4) + is_first } else { 0 };
    for _ in 0..branches {
        let (x, z) = STEPS[random.next_int(4) as usize];
        let fork = top.offset(x, 0, z);
        let mut around = fork.sides().into_iter().chain([fork, fork.below()]);
        if around.all(|pos| pos == top || level.is_air(pos)) {
            has_branch = true;
            grow_stem(level, random, fork, depth + 1);
        }
    }
    if !has_branch {
        level.set_block(top, DEAD_FLOWER);
    }
}

/// A gateway that hangs a few blocks above the ground, and leads to the platform on which players enter the End.
#[derive(Clone, Copy, Debug, Default)]
pub struct EndGatewayFeature;

impl Feature for EndGatewayFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, ground: BlockPos) -> bool {
        if ground.y <= 0 {
            return false;
        }
        let centre = ground.offset(0, 3 + random.next_int(7), 0);
        for y in -2..3_i32 {
            for (pos, x, z) in square(centre.offset(0, y, 0), 1) {
                let is_frame = y != 0 && x.abs() + z.abs() + y.abs() <= 2;
                level.set_block(pos, if is_frame { Block::BEDROCK } else { Block::AIR });
            }
        }
        level.set_block(centre, Block::END_GATEWAY);
        let exit = compound! { "X" => 100, "Y" => 50, "Z" => 0 };
        let tags = compound! { "id" => "EndGateway", "Age" => 0_i64, "ExitPortal" => exit, "ExactTeleport" => true };
        level.set_block_entity(centre, BlockEntityKind::Other(tags));
        true
    }
}
