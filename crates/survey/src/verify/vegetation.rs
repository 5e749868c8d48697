//! Plants that stand elsewhere than ours.
//!
//! One tree that fails or fits in another population order shifts every later draw of its window, so all the plants after
//! it move. Windows further out can cause that, and no search covers those.

use std::collections::HashSet;

use worldloom_model::{Block, BlockKind as Kind, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Material};

use super::case::Case;
use super::classes::is_hollow;
use super::report::Progress;
use super::saved::{SavedRegion, cube};

/// Drops the mismatches that moved plants explain, in and beside the chunks where plants have plainly moved, and in the
/// chunks of `also`.
pub(super) fn allow_for_moved_plants(region: &SavedRegion, cases: &mut [Case], also: &HashSet<ChunkPos>) {
    let moved = cases.iter().filter(|case| has_moved_plants(region, case));
    let near: HashSet<_> = moved.flat_map(|case| ChunkArea::single(case.pos()).grow(1).positions()).collect();
    for case in cases.iter_mut().filter(|case| near.contains(&case.pos()) || also.contains(&case.pos())) {
        if let Some(ours) = &case.ours {
            case.mismatches.retain(|pos| !moved_plant_explains(region, case.real, ours, *pos));
        }
    }
}

fn has_moved_plants(region: &SavedRegion, case: &Case) -> bool {
    const FEWEST_PLANTS: usize = 3;
    /// A player may take a few blocks of glowstone, but another draw loses a whole cluster.
    const A_CLUSTER: usize = 8;
    let wild = |chunk: &Chunk| case.mismatches.iter().filter(|pos| is_wild(region, chunk.state(**pos))).count();
    let has_extra_plants = case.is_open() && wild(case.real) >= FEWEST_PLANTS;
    let missing = case.ours.as_ref().map_or(0, wild);
    match region.dimension {
        Dimension::Nether => has_extra_plants || missing >= A_CLUSTER || has_other_nether_draws(case),
        // The End's spikes come from an unseeded RNG.
        Dimension::End => has_extra_plants || missing > 0,
        _ => has_extra_plants,
    }
}

/// A Nether window draws on from whichever chunk the game made last. We know that chunk only in the spawn area, and only
/// if the fires and mushrooms there bear it out.
fn has_other_nether_draws(case: &Case) -> bool {
    let report = &case.report;
    let is_scattered = |block| matches!(block, Block::FIRE | Block::BROWN_MUSHROOM | Block::RED_MUSHROOM);
    let has_other_scatter = report.differences.iter().any(|it| is_scattered(it.ours) || is_scattered(it.real));
    report.progress == Progress::Decorated && (!report.known_order || has_other_scatter)
}

/// Whether a plant that has moved can turn our block at `pos` into the save's.
pub(super) fn moved_plant_explains(region: &SavedRegion, real: &Chunk, ours: &Chunk, pos: BlockPos) -> bool {
    let old = ours.state(pos);
    let new = real.state(pos);
    let is_tree = |near| near != pos && region.block(near).is_none_or(|it| it.is_log() || it.is_leaves());
    match new.kind() {
        Kind::LOG | Kind::LOG2 => cube(pos, 1).any(is_tree),
        _ if is_wild(region, new) => true,
        Kind::NETHERRACK | Kind::END_STONE => is_wild(region, old),
        // Quartz that lies elsewhere leaves netherrack. Only a player leaves air.
        Kind::AIR if old == Block::QUARTZ_ORE => false,
        _ => is_hollow(new) && (old.is_log() || is_wild(region, old)),
    }
}

/// Whether decoration scatters this block. Logs are left out, since players build with them.
pub(super) fn is_wild(region: &SavedRegion, block: Block) -> bool {
    const PLACED_BY_HAND: u8 = 4;
    match block.kind() {
        Kind::LEAVES | Kind::LEAVES2 => block.data() & PLACED_BY_HAND == 0,
        Kind::DANDELION | Kind::ROSE | Kind::LILY_PAD | Kind::COCOA | Kind::PUMPKIN | Kind::CACTUS | Kind::REEDS => {
            true
        }
        Kind::BROWN_MUSHROOM | Kind::RED_MUSHROOM | Kind::BROWN_MUSHROOM_BLOCK | Kind::RED_MUSHROOM_BLOCK => true,
        Kind::DOUBLE_PLANT => true,
        Kind::GLOWSTONE | Kind::QUARTZ_ORE | Kind::MAGMA => region.dimension == Dimension::Nether,
        Kind::OBSIDIAN | Kind::BEDROCK | Kind::CHORUS_PLANT | Kind::CHORUS_FLOWER => region.dimension == Dimension::End,
        _ => region.blocks.get(block).material == Material::Undergrowth,
    }
}
