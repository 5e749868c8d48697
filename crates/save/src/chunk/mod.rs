//! Chunks to and from their tags.

mod columns;
mod decode;
mod encode;
mod entities;
mod later_tags;
mod merge;

pub(crate) use decode::{block_pos, placed_entity};
pub use decode::{decode_chunk, upgraded_by};
pub use encode::{ChunkEncoder, stored_biome};
use worldloom_model::{Biome, Chunk};

/// The biome of a column whose save stores none for it, as in all of McRegion.
pub const UNSET_BIOME: Biome = Biome(255);

/// The bit of a console's `TerrainPopulatedFlags` that stands for `TerrainPopulated`.
pub(crate) const POPULATED_FLAG: i16 = 2;

/// The bytes of one section's nibbles.
pub(crate) const HALF_SECTION: usize = Chunk::SECTION / 2;
/// The height and the blocks of a McRegion chunk.
const MCREGION_HEIGHT: usize = 128;
const MCREGION_BLOCKS: usize = MCREGION_HEIGHT * Chunk::LAYER;

/// Where McRegion, which runs x, z, y, keeps the block that has this [`Chunk::index`].
const fn mcregion_index(index: usize) -> usize {
    index & MCREGION_BLOCKS | (index & 15) << 11 | (index >> 4 & 15) << 7 | index >> 8 & 127
}
