//! A chunk as a region file holds it.

use flate2::bufread::{GzDecoder, ZlibDecoder};
use lz4_java_wrc::Lz4BlockInput;
use worldloom_model::Compound;

use super::{CUSTOM, GZIP, LZ4, UNCOMPRESSED, ZLIB};
use crate::Damage;
use crate::nbt::{self, Strings};
use crate::packing::{CHUNK_LIMIT, chunk_tags, chunk_tags_with, pack, pack_paletted, unpack};

/// A chunk as its region file holds it, still compressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredChunk {
    /// When the chunk was saved, in Unix seconds.
    pub timestamp: u32,
    /// 1 for gzip, 2 for zlib, 3 for none, 4 for LZ4.
    pub compression: u8,
    /// The chunk's compressed NBT.
    pub bytes: Vec<u8>,
}

impl StoredChunk {
    /// The release day of Java 1.6.4. It stands in for the clock, so that the same options give the same region files.
    const TIMESTAMP: u32 = 1_379_548_800;

    /// Compresses a chunk's root compound.
    pub fn from_tags(root: &Compound) -> Self {
        Self::from_nbt(&nbt::write(root))
    }

    pub(crate) fn from_nbt(nbt: &[u8]) -> Self {
        Self { timestamp: Self::TIMESTAMP, compression: ZLIB, bytes: pack(nbt) }
    }

    pub(crate) fn from_paletted_nbt(nbt: &[u8]) -> Self {
        Self { timestamp: Self::TIMESTAMP, compression: ZLIB, bytes: pack_paletted(nbt) }
    }

    /// Unpacks the chunk's root compound, with every tag.
    pub fn tags(&self) -> Result<Compound, Damage> {
        self.tags_with(Strings::Decoded)
    }

    pub(crate) fn tags_with(&self, strings: Strings) -> Result<Compound, Damage> {
        chunk_tags_with(&self.nbt()?, strings)
    }

    /// Those tags of the root whose names `is_wanted`.
    pub(crate) fn tags_where(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Compound, Damage> {
        let nbt = self.nbt()?;
        // The full reader says what is wrong with malformed bytes.
        let mut root = chunk_tags(nbt::skim(&nbt, &is_wanted).as_ref().unwrap_or(&nbt))?;
        root.retain(|name, _| is_wanted(name));
        Ok(root)
    }

    fn nbt(&self) -> Result<Vec<u8>, Damage> {
        match self.compression {
            GZIP => unpack(GzDecoder::new(&self.bytes[..]), CHUNK_LIMIT),
            ZLIB => unpack(ZlibDecoder::new(&self.bytes[..]), CHUNK_LIMIT),
            UNCOMPRESSED => unpack(&self.bytes[..], CHUNK_LIMIT),
            LZ4 => unpack(Lz4BlockInput::new(&self.bytes[..]), CHUNK_LIMIT),
            CUSTOM => Err(Damage::Unsupported("it has a mod's compression".to_owned())),
            other => Err(Damage::Compression(other)),
        }
    }
}
