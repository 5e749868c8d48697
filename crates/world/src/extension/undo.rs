//! Taking back what new windows have done in players' homes, and all that would be left hanging or running.

use std::collections::{BTreeMap, VecDeque};

use ahash::AHashSet;
use worldloom_model::{BlockKind, BlockPos, BlockTable, Chunk, ChunkPos};

use super::block_set::{BlockSet, blocks_of, cube};
use crate::Patch;

/// Leaves wither that are more steps than this from a log.
const LEAF_REACH: usize = 4;

/// Gives `land` the blocks of `before` again in `space`. A tree whose trunk stood there goes whole, and so does a lake
/// or a stream that reached in.
pub(super) fn keep_out(space: &BlockSet, before: &BTreeMap<ChunkPos, Chunk>, land: &mut Patch, blocks: &BlockTable) {
    let mut undo = Undo { before, land, undone: BlockSet::default(), leaves: VecDeque::new() };
    for chunk in before.keys().filter(|chunk| space.has_any_in(**chunk)) {
        for pos in blocks_of(*chunk, Chunk::HEIGHT).filter(|pos| space.contains(*pos)) {
            undo.take_back(pos);
        }
    }
    while let Some(pos) = undo.leaves.pop_front() {
        if undo.added(pos).is_some() && !undo.is_fed(pos) {
            undo.take_back(pos);
        }
    }

    let undone = undo.undone;
    let is_kept_out = |pos: BlockPos| space.contains(pos) || undone.contains(pos);
    for old in before.values().filter(|old| space.has_any_in(old.pos) || undone.has_any_in(old.pos)) {
        let Some(chunk) = land.chunks.get_mut(&old.pos) else { continue };
        chunk.block_entities.retain(|it| !is_kept_out(it.pos) || old.block_entities.contains(it));
        chunk.entities.retain(|it| !is_kept_out(it.block_pos()) || old.entities.contains(it));
        chunk.ticks.retain(|it| !is_kept_out(it.pos) || old.ticks.contains(it));
        chunk.compute_heights(blocks);
    }
}

struct Undo<'a, 'w> {
    before: &'a BTreeMap<ChunkPos, Chunk>,
    land: &'a mut Patch<'w>,
    undone: BlockSet,
    /// New leaves that may have lost their tree.
    leaves: VecDeque<BlockPos>,
}

impl Undo<'_, '_> {
    fn kind(&self, pos: BlockPos) -> Option<BlockKind> {
        self.land.get(pos.chunk()).map(|chunk| family(chunk.kind(pos)))
    }

    /// The kinds of block before and now, if the windows have changed it.
    fn added(&self, pos: BlockPos) -> Option<(BlockKind, BlockKind)> {
        let old = self.before.get(&pos.chunk())?.state(pos);
        let new = self.land.get(pos.chunk())?.state(pos);
        (old != new).then_some((family(old.kind()), family(new.kind())))
    }

    /// Restores a block, and each new one that depends on it.
    fn take_back(&mut self, first: BlockPos) {
        let mut waiting = vec![first];
        while let Some(pos) = waiting.pop() {
            let Some(gone) = self.added(pos) else { continue };
            let old = self.before[&pos.chunk()].state(pos);
            self.land.chunks.entry(pos.chunk()).and_modify(|chunk| chunk.set_block(pos, old));
            self.undone.insert(pos);
            for near in cube(pos, 1) {
                let Some(other) = self.added(near) else { continue };
                if other.1 == BlockKind::LEAVES {
                    self.leaves.extend(matches!(gone.1, BlockKind::LOG | BlockKind::LEAVES).then_some(near));
                } else if depends_on((near, other), (pos, gone)) {
                    waiting.push(near);
                }
            }
        }
    }

    /// Whether the game would keep these leaves alive.
    fn is_fed(&self, leaves: BlockPos) -> bool {
        let mut seen = AHashSet::from([leaves]);
        let mut edge = vec![leaves];
        for _ in 0..LEAF_REACH {
            edge = edge.iter().flat_map(|pos| pos.neighbours()).filter(|pos| seen.insert(*pos)).collect();
            if edge.iter().any(|pos| self.kind(*pos) == Some(BlockKind::LOG)) {
                return true;
            }
            edge.retain(|pos| self.kind(*pos) == Some(BlockKind::LEAVES));
        }
        false
    }
}

/// A kind of block, with the two ids of logs as one, and those of leaves too.
fn family(kind: BlockKind) -> BlockKind {
    match kind {
        BlockKind::LOG2 => BlockKind::LOG,
        BlockKind::LEAVES2 => BlockKind::LEAVES,
        other => other,
    }
}

/// A position, with its kinds of block before and after the windows.
type Change = (BlockPos, (BlockKind, BlockKind));

/// Whether a change must be taken back once the one beside it has been.
fn depends_on((pos, (old, new)): Change, (gone_pos, (gone_old, gone)): Change) -> bool {
    let is_stem =
        |block| matches!(block, BlockKind::LOG | BlockKind::BROWN_MUSHROOM_BLOCK | BlockKind::RED_MUSHROOM_BLOCK);
    // Ice on the sea is no part of a new lake.
    let is_pool = |old: BlockKind, new: BlockKind| !old.is_liquid() && (new.is_liquid() || new == BlockKind::ICE);
    let shares_a_face = gone_pos.neighbours().contains(&pos);
    match new {
        _ if pos == gone_pos.above() => true,
        _ if is_stem(new) => new == gone,
        BlockKind::DOUBLE_PLANT => gone == new && pos == gone_pos.below(),
        BlockKind::PACKED_ICE | BlockKind::CHORUS_PLANT => new == gone,
        BlockKind::CHORUS_FLOWER => gone == BlockKind::CHORUS_PLANT,
        BlockKind::COCOA => shares_a_face && gone == BlockKind::LOG,
        BlockKind::VINE => shares_a_face && (gone != BlockKind::VINE || pos == gone_pos.below()),
        _ => shares_a_face && is_pool(old, new) && is_pool(gone_old, gone),
    }
}
