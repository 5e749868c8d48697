//! The bit that asks leaves to check whether they should decay.

use worldloom_model::{Block, BlockBytes, BlockKind, BlockPos, Chunk};

use super::Level;

const CHECK_DECAY: u8 = 8;

impl Level {
    /// Flags the leaves about a log or a leaf block that is being replaced, as the game does whatever replaces it. Every
    /// trunk that grows through its own crown does so. Test: `replaced_logs_and_leaves_flag_the_leaves_nearby`.
    ///
    /// Returns the block to place, since from Java 1.8 new leaves are in their place already, and get the flag too.
    #[inline(never)]
    pub(super) fn flag_leaves_around(&mut self, pos: BlockPos, removed: Block, placed: Block) -> Block {
        let rules = &self.context.terrain;
        let is_tree = rules.second_tree_ids || matches!(removed.kind(), BlockKind::LOG | BlockKind::LEAVES);
        if !is_tree || removed.kind() == placed.kind() && !rules.data_changes_flag_leaves {
            return placed;
        }
        let leaves = [Block::LEAVES, if rules.second_tree_ids { Block::LEAVES2 } else { Block::LEAVES }];
        let reach = if removed.is_log() { 4 } else { 1 };
        if !self.is_loaded_around(pos, reach + 1) {
            return placed;
        }
        let min = pos.offset(-reach, -reach, -reach);
        let max = pos.offset(reach, reach, reach);
        for (chunk, place) in self.chunks.iter_mut().zip(Self::positions(self.origin.chunk())) {
            let corner = place.block(0, 0, 0);
            let first = BlockPos::new(min.x.max(corner.x), min.y, min.z.max(corner.z));
            let last = BlockPos::new(max.x.min(corner.x + 15), max.y, max.z.min(corner.z + 15));
            if first.x <= last.x && first.z <= last.z {
                flag_between(chunk.bytes_mut(), leaves.map(|block| block.id() as u8), first, last);
            }
        }
        let is_flagged = placed.is_leaves() && !self.context.terrain.data_changes_flag_leaves;
        if is_flagged { placed.with_data(placed.data() | CHECK_DECAY) } else { placed }
    }
}

/// Flags the leaves in a box that lies within one chunk.
fn flag_between(bytes: &mut BlockBytes, leaves: [u8; 2], first: BlockPos, last: BlockPos) {
    for y in first.y.max(0)..bytes.layers().min(last.y + 1) {
        for z in first.z..last.z + 1 {
            let start = Chunk::index(BlockPos::new(first.x, y, z));
            for index in start..start + (last.x - first.x) as usize + 1 {
                if (bytes.ids[index] == leaves[0] || bytes.ids[index] == leaves[1]) && bytes.add.get(index) == 0 {
                    bytes.data.set(index, bytes.data.get(index) | CHECK_DECAY);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use worldloom_model::Game;

    use super::*;

    #[test]
    fn replaced_logs_and_leaves_flag_the_leaves_nearby() {
        let birch = Block::LEAVES.with_data(2);
        let centre = BlockPos::new(15, 70, 16);
        for (old, new, flagged) in [(birch, birch, 0), (birch, Block::LOG, 2), (Block::LOG, Block::AIR, 8)] {
            let mut level = Level::scratch(Game::java(1, 5, 2));
            (-6..7).filter(|x| *x != 0).for_each(|x| level.set_block(centre.offset(x, 1, 0), birch));
            level.set_block(centre, old);
            level.set_block(centre, new);
            assert_eq!(level.find(birch.with_data(10)).len(), flagged);
        }
    }
}
