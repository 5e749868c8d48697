//! The part of a save that the verifier holds in memory.

use std::collections::{HashMap, HashSet};

use worldloom_model::{Block, BlockEntityKind, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Dimension};

use super::classes::normalised;

/// The `TerrainPopulated` flags of a save's chunks. A chunk that the save lacks is in neither set.
#[derive(Default)]
pub(super) struct PopulatedFlags {
    pub(super) populated: HashSet<ChunkPos>,
    pub(super) unpopulated: HashSet<ChunkPos>,
}

/// The chunks of one region of a save, in which to look at a block's surroundings.
pub(super) struct SavedRegion<'a> {
    pub(super) blocks: &'a BlockTable,
    pub(super) dimension: Dimension,
    pub(super) chunks: HashMap<ChunkPos, &'a Chunk>,
}

impl SavedRegion<'_> {
    /// The block at `pos` without its data; `None` where its chunk is not in the region.
    pub(super) fn block(&self, pos: BlockPos) -> Option<Block> {
        self.chunks.get(&pos.chunk()).map(|chunk| normalised(chunk.block(pos)))
    }

    /// Whether the save has a `wanted` block within `reach` of `pos`, not counting the block at `pos`.
    pub(super) fn has_near(&self, pos: BlockPos, reach: i32, wanted: impl Fn(Block) -> bool) -> bool {
        cube(pos, reach).any(|near| near != pos && self.block(near).is_some_and(&wanted))
    }

    /// Whether the save or our chunk has the `wanted` liquid, or fire, within four blocks of `pos`.
    pub(super) fn either_has_near(&self, ours: &Chunk, pos: BlockPos, wanted: Block) -> bool {
        const REACH: i32 = 4;
        let has_it = |chunk: &Chunk| {
            let mut inside = cube(pos, REACH).filter(|near| near.chunk() == chunk.pos);
            inside.any(|near| normalised(chunk.block(near)) == wanted)
        };
        let first = pos.offset(-REACH, 0, -REACH).chunk();
        let last = pos.offset(REACH, 0, REACH).chunk();
        let reached = ChunkArea::single(first).hull(ChunkArea::single(last));
        has_it(ours) || reached.positions().filter_map(|near| self.chunks.get(&near)).any(|chunk| has_it(chunk))
    }
}

/// The blocks within `reach` of `pos` on each axis.
pub(super) fn cube(pos: BlockPos, reach: i32) -> impl Iterator<Item = BlockPos> {
    let steps = move || -reach..=reach;
    steps().flat_map(move |y| steps().flat_map(move |z| steps().map(move |x| pos.offset(x, y, z))))
}

/// Drops the tags that are not compared, which in a region of 1,024 chunks can take any amount of memory.
pub(super) fn without_tags(mut chunk: Chunk) -> Chunk {
    chunk.entities.retain(|entity| !entity.items.is_empty() || entity.loot.is_some());
    chunk.entities.iter_mut().for_each(|entity| entity.tags.clear());
    chunk.block_entities.retain(|it| !matches!(it.kind, BlockEntityKind::Other(_)));
    chunk.ticks = Vec::new();
    chunk
}
