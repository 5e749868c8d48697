//! Keeping what players have built and dug.

use worldloom_model::{Block, BlockPos, BlockTable, Chunk};

/// A stored chunk, beside the two things that the seed alone would have put there.
pub(super) struct Evidence<'a> {
    pub(super) blocks: &'a BlockTable,
    pub(super) stored: &'a Chunk,
    /// Before any window.
    pub(super) bare: &'a Chunk,
    /// After the windows that the save has had.
    pub(super) replayed: &'a Chunk,
}

impl Evidence<'_> {
    /// Undoes what windows have done to players' blocks in `chunk`, and to the blocks that hold those up.
    pub(super) fn restore(&self, chunk: &mut Chunk) {
        for index in 0..chunk.ids.len() as i32 {
            let pos = chunk.pos.block(index & 15, index >> 8, index >> 4 & 15);
            let (old, new) = (self.stored.state(pos), chunk.state(pos));
            if old != new && (self.is_players(pos) || self.is_solid(old) && !self.is_solid(new) && self.holds_up(pos)) {
                chunk.set_block(pos, old);
                chunk.block_entities.retain(|added| added.pos != pos);
            }
        }
        // A new chest on the very spot of a stored one would double its record.
        let is_kept = |pos: BlockPos| self.stored.block_entities.iter().any(|it| it.pos == pos);
        let mut added = std::mem::take(&mut chunk.block_entities);
        added.retain(|it| chunk.block(it.pos) != self.stored.block(it.pos) || !is_kept(it.pos));
        chunk.block_entities = added;
    }

    fn is_players(&self, pos: BlockPos) -> bool {
        let block = self.stored.state(pos);
        let differs = |chunk: &Chunk| chunk.state(pos) != block && !is_same_liquid(chunk.state(pos), block);
        let mut contents = self.stored.block_entities.iter().filter(|it| it.pos == pos);
        differs(self.replayed) && differs(self.bare) && !grows_wild(block)
            || contents.any(|it| !self.replayed.block_entities.contains(it))
    }

    fn is_solid(&self, block: Block) -> bool {
        self.blocks.get(block).material.is_solid()
    }

    /// Whether a player's torch, rail, door or the like touches this block, and so may hang or stand on it.
    fn holds_up(&self, pos: BlockPos) -> bool {
        pos.neighbours().into_iter().filter(|near| near.chunk() == pos.chunk()).any(|near| {
            let block = self.stored.block(near);
            block != Block::AIR && !block.is_liquid() && !self.blocks.get(block).opaque_cube && self.is_players(near)
        })
    }
}

fn is_same_liquid(a: Block, b: Block) -> bool {
    a.is_water() && b.is_water() || a.is_lava() && b.is_lava()
}

/// What another order of windows or the weather puts anywhere. A new tree must be able to grow through it.
fn grows_wild(block: Block) -> bool {
    const PLACED_BY_HAND: u8 = 4;
    match block.kind() {
        Block::LEAVES => block.data() & PLACED_BY_HAND == 0,
        kind => matches!(kind, Block::TALL_GRASS | Block::VINE | Block::SNOW_LAYER),
    }
}
