//! How a console's region file differs from Java's.

use std::path::PathBuf;
use std::sync::Arc;

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use worldloom_model::ChunkPos;

use super::chunk::ConsoleChunk;
use super::entities::EntityFile;
use super::lzx::LzxDecoder;
use crate::Damage;
use crate::nbt::Endian;
use crate::packing::{CHUNK_LIMIT, unpack};

/// How a console compresses a chunk.
#[derive(Clone, Copy, Debug)]
pub(super) enum ChunkCompression {
    Zlib,
    /// The PS3's: the inflated size, and a raw deflate stream.
    Deflate,
    /// The Xbox 360's.
    Lzx,
}

#[derive(Clone, Debug)]
pub(crate) struct ConsoleRegion {
    /// The byte order of the tables and of each chunk's length.
    pub(crate) endian: Endian,
    pub(super) compression: ChunkCompression,
    /// The entities that a split save keeps apart from its chunks.
    pub(crate) entities: Arc<EntityFile>,
    /// The files that a split save's region was joined from, by [`quarter_of`] their chunks.
    pub(crate) quarters: [Option<PathBuf>; 4],
}

impl ConsoleRegion {
    /// How many bytes follow a chunk's `length` word. That word keeps flags in its top two bits, and does not count the
    /// unpacked size that comes first.
    pub(crate) fn body_len(length: u32) -> u32 {
        (length << 2 >> 2) + 4
    }

    /// The chunk of this `length` word and `body`.
    pub(crate) fn chunk(&self, length: u32, body: &[u8]) -> Result<ConsoleChunk, Damage> {
        let packed = &body[4..];
        let bytes = match self.compression {
            ChunkCompression::Zlib => unpack(ZlibDecoder::new(packed), CHUNK_LIMIT),
            ChunkCompression::Deflate => unpack(DeflateDecoder::new(packed.get(4..).unwrap_or_default()), CHUNK_LIMIT),
            ChunkCompression::Lzx => unpack(LzxDecoder::new(packed), CHUNK_LIMIT),
        };
        let mut stored = ConsoleChunk::read(bytes?, length >> 31 == 1)?;
        stored.tags.extend(self.entities.tags(stored.chunk.pos)?);
        Ok(stored)
    }
}

/// Which of the four quarters of its region a chunk lies in.
pub(crate) fn quarter_of(pos: ChunkPos) -> usize {
    (pos.z >> 3 & 2 | pos.x >> 4 & 1) as usize
}
