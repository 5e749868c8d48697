//! How a console's region file differs from Java's.

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use worldloom_model::Compound;

use super::chunk::anvil_tags;
use crate::Damage;
use crate::nbt::Endian;
use crate::packing::{CHUNK_LIMIT, unpack};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ConsoleRegions {
    /// The byte order of the tables and of each chunk's length.
    pub(crate) endian: Endian,
    /// Whether chunks are raw deflate streams behind their inflated size, as on the PS3, and not zlib streams.
    pub(crate) has_raw_deflate: bool,
}

impl ConsoleRegions {
    /// How many bytes follow a chunk's `length` word. That word keeps flags in its top two bits, and does not count the
    /// unpacked size that comes first.
    pub(crate) fn body_len(length: u32) -> u32 {
        (length << 2 >> 2) + 4
    }

    /// The root compound that Java would hold for the chunk of this `length` word and `body`.
    pub(crate) fn tags(self, length: u32, body: &[u8]) -> Result<Compound, Damage> {
        let packed = &body[4..];
        let bytes = if self.has_raw_deflate {
            unpack(DeflateDecoder::new(packed.get(4..).unwrap_or_default()), CHUNK_LIMIT)
        } else {
            unpack(ZlibDecoder::new(packed), CHUNK_LIMIT)
        };
        anvil_tags(bytes?, length >> 31 == 1)
    }
}
