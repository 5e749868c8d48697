//! A 16×16 column of the world.

use crate::{Biome, Block, BlockEntity, BlockPos, BlockTable, ChunkPos, Entity, Handover, ScheduledTick};

/// Four-bit values, two to a byte with the even index low, as saves hold them. Reads past the end give 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Nibbles(pub Vec<u8>);

impl Nibbles {
    /// The value at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> u8 {
        self.0.get(index / 2).map_or(0, |byte| byte >> (index % 2 * 4) & 15)
    }

    /// Sets the value at `index`, growing by whole sections if need be.
    #[inline]
    pub fn set(&mut self, index: usize, value: u8) {
        let shift = index % 2 * 4;
        match self.0.get_mut(index / 2) {
            Some(byte) => *byte = *byte & !(15 << shift) | (value & 15) << shift,
            None if value == 0 => {}
            None => set_past_end(&mut self.0, index / 2, (value & 15) << shift, Chunk::SECTION / 2),
        }
    }
}

/// Adds whole sections of zeros, up to the one that holds `index`, and writes a byte there.
#[cold]
fn set_past_end(bytes: &mut Vec<u8>, index: usize, byte: u8, section: usize) {
    bytes.resize((index + 1).next_multiple_of(section), 0);
    bytes[index] = byte;
}

/// The light of a chunk, in the order of its blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Light {
    /// Sky light, for whole sections. Above them it is 15, or 0 where a dimension has no sky and this is empty.
    pub sky: Nibbles,
    /// Light from lava, torches and the like.
    pub block: Nibbles,
}

impl Light {
    /// The sky light at a [`Chunk::index`].
    pub fn sky_at(&self, index: usize) -> u8 {
        if !self.sky.0.is_empty() && index / 2 >= self.sky.0.len() { 15 } else { self.sky.get(index) }
    }
}

/// The blocks of one chunk, in y, z, x order, with all else that a save holds for it.
///
/// Only the sections up to the highest block take memory. Methods that take a [`BlockPos`] use the low four bits of its
/// x and z, so world and local positions both work.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk {
    /// Where it lies.
    pub pos: ChunkPos,
    /// The low 8 bits of each block's id, for whole sections. Above them is air.
    pub ids: Vec<u8>,
    /// The high 4 bits of each id; empty unless a mod's block needs them.
    pub add: Nibbles,
    /// Each block's data.
    pub data: Nibbles,
    /// For each column, z outer and x inner: one above the top block that dims light.
    pub heights: [u16; 256],
    /// Each column's biome, z outer and x inner.
    pub biomes: [Biome; 256],
    /// Its light, once it has been lit.
    pub light: Option<Light>,
    /// Whether the window that starts at this chunk has been populated.
    pub populated: bool,
    /// Its chests and spawners.
    pub block_entities: Vec<BlockEntity>,
    /// Its mobs.
    pub entities: Vec<Entity>,
    /// The block updates that the game still owes.
    pub ticks: Vec<ScheduledTick>,
    /// The values that one step of generation leaves for a later one. Saves do not hold them.
    pub handover: Handover,
}

impl Chunk {
    /// The most blocks that a column holds.
    pub const HEIGHT: i32 = 256;
    /// The blocks in one horizontal layer.
    pub const LAYER: usize = 256;
    /// The blocks in one 16×16×16 section.
    pub const SECTION: usize = 4096;

    /// A chunk of air.
    pub fn new(pos: ChunkPos) -> Self {
        Self {
            pos,
            ids: Vec::new(),
            add: Nibbles::default(),
            data: Nibbles::default(),
            heights: [0; 256],
            biomes: [Biome::OCEAN; 256],
            light: None,
            populated: false,
            block_entities: Vec::new(),
            entities: Vec::new(),
            ticks: Vec::new(),
            handover: Handover::default(),
        }
    }

    /// The place of a column in `heights` and `biomes`.
    #[inline]
    pub const fn column(x: i32, z: i32) -> usize {
        ((z & 15) << 4 | x & 15) as usize
    }

    /// The place of a block in `ids`. A height below 0 gives a place past the end.
    #[inline]
    pub const fn index(pos: BlockPos) -> usize {
        (pos.y as u16 as usize) << 8 | Self::column(pos.x, pos.z)
    }

    /// How many layers take memory; all above them is air.
    #[inline]
    pub fn layers(&self) -> i32 {
        (self.ids.len() / Self::LAYER) as i32
    }

    /// The block at `pos` without its data, so that it compares with the constants of [`Block`].
    #[inline]
    pub fn block(&self, pos: BlockPos) -> Block {
        let index = Self::index(pos);
        let low = self.ids.get(index).copied().unwrap_or(0);
        Block::new(u16::from(low) | u16::from(self.add.get(index)) << 8, 0)
    }

    /// The block at `pos` with its data.
    #[inline]
    pub fn state(&self, pos: BlockPos) -> Block {
        self.block(pos).with_data(self.data.get(Self::index(pos)))
    }

    /// Writes a block and nothing else: not the height map. A height outside 0..256 is ignored.
    #[inline(always)]
    pub fn set_block(&mut self, pos: BlockPos, block: Block) {
        let index = Self::index(pos);
        match self.ids.get_mut(index) {
            Some(id) => *id = block.id() as u8,
            None if block == Block::AIR || !(0..Self::HEIGHT).contains(&pos.y) => return,
            None => set_past_end(&mut self.ids, index, block.id() as u8, Self::SECTION),
        }
        self.add.set(index, (block.id() >> 8) as u8);
        self.data.set(index, block.data());
    }

    /// One above the top block of a column that dims light.
    #[inline]
    pub fn height(&self, x: i32, z: i32) -> i32 {
        self.heights[Self::column(x, z)].into()
    }

    /// The biome of a column.
    #[inline]
    pub fn biome(&self, x: i32, z: i32) -> Biome {
        self.biomes[Self::column(x, z)]
    }

    /// Works out `heights` from the blocks.
    pub fn compute_heights(&mut self, blocks: &BlockTable) {
        for column in 0..256 {
            let dims = |y: &i32| blocks.get(self.block(BlockPos::new(column & 15, *y, column >> 4))).opacity > 0;
            self.heights[column as usize] = (0..self.layers()).rfind(dims).map_or(0, |y| y as u16 + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_high_id_and_data() {
        let mut chunk = Chunk::new(ChunkPos::new(-3, 7));
        let (pos, block) = (BlockPos::new(-33, 200, 113), Block::new(3001, 9));
        chunk.set_block(pos, block);
        chunk.compute_heights(BlockTable::stock());
        assert_eq!((chunk.state(pos), chunk.block(pos), chunk.height(pos.x, pos.z)), (block, block.kind(), 201));
        assert_eq!(chunk.block(pos.offset(-1, 0, 0)), Block::AIR);
    }

    #[test]
    fn heights_outside_the_world_hold_air() {
        let mut chunk = Chunk::new(ChunkPos::default());
        for y in [-1, 256] {
            chunk.set_block(BlockPos::new(0, y, 0), Block::STONE);
            assert_eq!(chunk.block(BlockPos::new(0, y, 0)), Block::AIR);
        }
        assert_eq!(chunk.layers(), 0);
    }
}
