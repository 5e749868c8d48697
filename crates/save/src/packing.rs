//! Compression, and a limit on what is unpacked.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compress, Compression, FlushCompress};
use worldloom_model::Compound;

use crate::Damage;
use crate::nbt::{self, Endian, Strings};

/// The most that one chunk may unpack to. A full chunk of blocks takes 200 kB.
pub(crate) const CHUNK_LIMIT: usize = 16 << 20;
/// The most memory that one chunk's tags may take, which each thread may need at once.
const CHUNK_MEMORY: usize = 64 << 20;
/// The most that a `.dat` file may unpack to.
const DAT_LIMIT: usize = 128 << 20;

/// The bytes that `decoder` yields. Fails if there are more than `limit`.
pub(crate) fn unpack(decoder: impl Read, limit: usize) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    decoder.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|cause| Damage::Stream(cause.to_string()))?;
    if bytes.len() > limit { Err(Damage::TooLarge(limit)) } else { Ok(bytes) }
}

/// The root of a chunk's NBT.
pub(crate) fn chunk_tags(bytes: &[u8]) -> Result<Compound, Damage> {
    chunk_tags_with(bytes, Strings::Decoded)
}

pub(crate) fn chunk_tags_with(bytes: &[u8], strings: Strings) -> Result<Compound, Damage> {
    Ok(nbt::read_within(bytes, Endian::Big, CHUNK_MEMORY, strings)?)
}

/// The root of a `.dat` file, which Java gzips and consoles do not.
pub(crate) fn dat_tags(file: &[u8]) -> Result<Compound, Damage> {
    const UNNAMED_COMPOUND: &[u8] = &[10, 0, 0];
    if file.starts_with(UNNAMED_COMPOUND) {
        return Ok(nbt::read(file, Endian::Big)?);
    }
    Ok(nbt::read(&unpack(GzDecoder::new(file), DAT_LIMIT)?, Endian::Big)?)
}

/// The bytes of a gzipped NBT file.
pub(crate) fn dat_file(root: &Compound) -> io::Result<Vec<u8>> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&nbt::write(root))?;
    gzip.finish()
}

/// A numbered chunk's NBT as a zlib stream.
///
/// On real chunks level 1 takes two thirds of the time of level 2, for region files that are 40% larger.
pub(crate) fn pack(nbt: &[u8]) -> Vec<u8> {
    thread_local! {
        // Each thread keeps a compressor, since making one costs as much as using it.
        static ZLIB: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(1), true));
    }
    ZLIB.with_borrow_mut(|zlib| deflate(zlib, nbt))
}

/// A paletted chunk's NBT as a zlib stream.
///
/// On real chunks level 1 saves under a third of the time of level 2, for region files that are 17% larger.
pub(crate) fn pack_paletted(nbt: &[u8]) -> Vec<u8> {
    thread_local! {
        static ZLIB: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(2), true));
    }
    ZLIB.with_borrow_mut(|zlib| deflate(zlib, nbt))
}

fn deflate(zlib: &mut Compress, nbt: &[u8]) -> Vec<u8> {
    let mut packed = Vec::with_capacity(nbt.len() * 2 + 64);
    zlib.reset();
    zlib.compress_vec(nbt, &mut packed, FlushCompress::Finish).expect("any bytes can be compressed");
    packed.shrink_to_fit();
    packed
}
