//! Numbered blocks as arrays of bytes, in the layout that the old generators' vector kernels and Anvil's sections share.

use super::Chunk;
use crate::{Block, BlockPos};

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

/// The blocks of a chunk up to Java 1.12, from y 0, in the order of [`Chunk::index`].
///
/// This is for generators' kernels and for codecs. Code that only reads a chunk should ask the [`Chunk`], which
/// answers for every game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BlockBytes {
    /// The low 8 bits of each block's id, for whole sections. Above them is air.
    pub ids: Vec<u8>,
    /// The high 4 bits of each id; empty unless a mod's block needs them.
    pub add: Nibbles,
    /// Each block's data value (metadata).
    pub data: Nibbles,
}

impl BlockBytes {
    /// The number of horizontal layers that are stored. Everything above them is air.
    #[inline]
    pub fn layers(&self) -> i32 {
        (self.ids.len() / Chunk::LAYER) as i32
    }

    /// The block at `pos` without its data.
    #[inline]
    pub fn block(&self, pos: BlockPos) -> Block {
        let index = Chunk::index(pos);
        let low = self.ids.get(index).copied().unwrap_or(0);
        Block::new(u16::from(low) | u16::from(self.add.get(index)) << 8, 0)
    }

    /// The block at `pos` with its data.
    #[inline]
    pub fn state(&self, pos: BlockPos) -> Block {
        self.block(pos).with_data(self.data.get(Chunk::index(pos)))
    }

    /// Writes a block. A height outside 0..256 is ignored.
    #[inline(always)]
    pub fn set(&mut self, pos: BlockPos, block: Block) {
        let index = Chunk::index(pos);
        match self.ids.get_mut(index) {
            Some(id) => *id = block.id() as u8,
            None if block == Block::AIR || !(0..Chunk::HEIGHT).contains(&pos.y) => return,
            None => set_past_end(&mut self.ids, index, block.id() as u8, Chunk::SECTION),
        }
        self.add.set(index, (block.id() >> 8) as u8);
        self.data.set(index, block.data());
    }

    pub(super) fn layer(&self, y: i32) -> [Block; Chunk::LAYER] {
        fn part<const N: usize>(bytes: &[u8], y: i32) -> &[u8; N] {
            usize::try_from(y).ok().and_then(|y| bytes.as_chunks().0.get(y)).unwrap_or(const { &[0; N] })
        }
        let ids = part::<256>(&self.ids, y);
        let [add, data] = [&self.add, &self.data].map(|nibbles| part::<128>(&nibbles.0, y));
        if *add == [0; 128] && *data == [0; 128] {
            return ids.map(|id| Block::new(id.into(), 0));
        }
        let nibble = |pairs: &[u8; 128], at: usize| pairs[at / 2] >> (at % 2 * 4) & 15;
        std::array::from_fn(|at| Block::new(u16::from(ids[at]) | u16::from(nibble(add, at)) << 8, nibble(data, at)))
    }
}
