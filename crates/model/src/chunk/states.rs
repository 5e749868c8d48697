//! Blocks as named states, as the game has them from Java 1.13.

use std::io::{self, Write};
use std::sync::Arc;

use super::Chunk;
use crate::{Biome, Block, BlockPos, BlockTable, HeightRange};

/// One block with all its properties, as its number in a world's [`StateTable`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockState(pub u16);

/// The block states of one world. The first is air.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateTable {
    names: Vec<String>,
    blocks: Vec<Block>,
}

impl StateTable {
    /// A table of these states, each with its name and the [`Block`] that stands for it in the world's [`BlockTable`].
    pub fn new(states: impl IntoIterator<Item = (String, Block)>) -> Self {
        let (names, blocks) = states.into_iter().unzip();
        Self { names, blocks }
    }

    /// The name of each state, by number, such as `minecraft:oak_log[axis=y]`.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The block that a state is one of.
    #[inline]
    pub fn block(&self, state: BlockState) -> Block {
        self.blocks.get(usize::from(state.0)).copied().unwrap_or(Block::AIR)
    }

    /// The first state of `block`, which is added if the table has none.
    fn state_of(table: &mut Arc<Self>, block: Block) -> BlockState {
        let number = table.blocks.iter().position(|known| *known == block).unwrap_or_else(|| {
            let table = Arc::make_mut(table);
            table.names.push(BlockTable::stock().name(block));
            table.blocks.push(block);
            table.blocks.len() - 1
        });
        BlockState(number as u16)
    }
}

/// The block states and the biomes of a chunk whose game has named states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateBlocks {
    pub(super) range: HeightRange,
    table: Arc<StateTable>,
    states: Vec<BlockState>,
    biomes: Vec<Biome>,
}

impl StateBlocks {
    /// Blocks from the bottom of `range`. `states` has one for each block and `biomes` one for each 4×4×4 cell, both in
    /// y, z, x order. Where `states` ends below the top of the range, the rest is air.
    pub fn new(range: HeightRange, table: Arc<StateTable>, states: Vec<BlockState>, biomes: Vec<Biome>) -> Self {
        Self { range, table, states, biomes }
    }

    /// The table that gives each state its meaning.
    pub fn table(&self) -> &StateTable {
        &self.table
    }

    /// The state at `pos`; air outside the height range.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> BlockState {
        self.index(pos).and_then(|index| self.states.get(index)).copied().unwrap_or_default()
    }

    /// The states at height `y`, z outer and x inner.
    pub fn layer(&self, y: i32) -> &[BlockState; Chunk::LAYER] {
        let stored = usize::try_from(y - self.range.min_y).ok().and_then(|layer| self.states.as_chunks().0.get(layer));
        stored.unwrap_or(&[BlockState(0); Chunk::LAYER])
    }

    /// Writes the lowest `layers` as little-endian 16-bit numbers, in y, z, x order.
    pub fn write(&self, layers: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut numbers = Vec::with_capacity(layers * Chunk::LAYER);
        numbers.extend(self.states.iter().take(layers * Chunk::LAYER).map(|state| state.0.to_le_bytes()));
        numbers.resize(layers * Chunk::LAYER, [0; 2]);
        out.write_all(numbers.as_flattened())
    }

    #[inline]
    fn index(&self, pos: BlockPos) -> Option<usize> {
        self.range.contains(pos.y).then(|| Chunk::index(pos.offset(0, -self.range.min_y, 0)))
    }

    pub(super) fn top(&self) -> i32 {
        self.range.min_y + (self.states.len() / Chunk::LAYER) as i32
    }

    pub(super) fn biome(&self, pos: BlockPos) -> Option<Biome> {
        let layer = (pos.y.clamp(self.range.min_y, self.range.end_y() - 1) - self.range.min_y) >> 2;
        self.biomes.get((layer << 4 | pos.z & 12 | pos.x >> 2 & 3) as usize).copied()
    }

    pub(super) fn set(&mut self, pos: BlockPos, block: Block) {
        let Some(index) = self.index(pos) else { return };
        self.states.resize(self.states.len().max((index + 1).next_multiple_of(Chunk::LAYER)), BlockState::default());
        self.states[index] = StateTable::state_of(&mut self.table, block);
    }
}
