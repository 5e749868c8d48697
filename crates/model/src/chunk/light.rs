//! The stored light of a chunk.

use super::Nibbles;

/// The light of a chunk, from its lowest layer, in the order of [`Chunk::index`](super::Chunk::index).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Light {
    /// Sky light, for whole sections. Above them it is 15, or 0 where a dimension has no sky and this is empty.
    pub sky: Nibbles,
    /// Light from lava, torches and the like.
    pub block: Nibbles,
}

impl Light {
    /// The sky light at a [`Chunk::index`](super::Chunk::index).
    pub fn sky_at(&self, index: usize) -> u8 {
        if !self.sky.0.is_empty() && index / 2 >= self.sky.0.len() { 15 } else { self.sky.get(index) }
    }
}
