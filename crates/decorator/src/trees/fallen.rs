//! The fallen and the dying trees of the late consoles.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::{VINES, Wood, random_step};
use crate::rules::DecorationRules;

/// Rolls for whether a tree has fallen, in a release that has such trees.
pub(super) fn has_fallen(level: &Level, random: &mut JavaRandom) -> bool {
    DecorationRules::at(level).fallen_trees && random.one_in(80)
}

/// Rolls for whether a tree is dying, and gives the share of its trunk that vines then cover.
pub(super) fn vines_if_dying(random: &mut JavaRandom) -> Option<f32> {
    random.one_in(12).then_some(1.0)
}

/// The share of a stump's sides that have vines.
const STUMP_VINES: f32 = 2.0 / 3.0;

/// Places a trunk, with vines on a share of its sides if one is given.
pub(super) fn raise_trunk(
    wood: Wood,
    level: &mut Level,
    random: &mut JavaRandom,
    foot: BlockPos,
    height: i32,
    vines: Option<f32>,
) {
    for pos in (0..height).map(|y| foot.offset(0, y, 0)) {
        if level.kind(pos) == BlockKind::VINE {
            level.set_block(pos, Block::AIR);
        }
        let grew = wood.grow_trunk(level, pos);
        let Some(share) = vines.filter(|_| grew) else { continue };
        for (side, vine) in pos.sides().into_iter().zip(VINES) {
            if random.next_float() < share && level.is_air(side) {
                level.set_block(side, vine);
            }
        }
    }
}

/// Places the stump of a trunk of this `height`, and the rest of it on the ground nearby if there is room.
pub(super) fn fell(wood: Wood, level: &mut Level, random: &mut JavaRandom, foot: BlockPos, height: i32) {
    let (east, south) = random_step(level, random);
    let gap = 2 + random.next_int(2);
    let before = foot.offset(east * gap, 0, south * gap);
    let before = before.with_y(level.top_solid_or_liquid(before.x, before.z));
    let log: Vec<_> = (1..=height - 2).map(|step| before.offset(east * step, 0, south * step)).collect();
    if before.y <= foot.y + 1 && lies_well(level, &log) {
        let axis = if east == 0 { 8 } else { 4 };
        for pos in log {
            wood.put(level, pos, wood.trunk.with_data(wood.trunk.data() | if wood.trunk.is_log() { axis } else { 0 }));
            if random.one_in(10) && level.is_air(pos.above()) {
                level.set_block(
                    pos.above(),
                    if random.next_bool() { Block::RED_MUSHROOM } else { Block::BROWN_MUSHROOM },
                );
            }
        }
    }
    raise_trunk(wood, level, random, foot, 1, (wood != Wood::BIRCH).then_some(STUMP_VINES));
}

/// Whether a log lies in the air, and bridges no gap of more than two blocks. Estimate: saves have few fallen trees.
fn lies_well(level: &Level, log: &[BlockPos]) -> bool {
    let is_unsupported = |pos: &BlockPos| !level.material(pos.below()).is_solid();
    log.iter().all(|pos| level.is_air(*pos)) && !log.windows(3).any(|span| span.iter().all(is_unsupported))
}
