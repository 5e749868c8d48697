//! Unpacking, with a limit on the result.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use worldloom_model::Compound;

use crate::nbt::{self, Endian};
use crate::{Damage, SaveError};

/// The most that one chunk may unpack to. A full chunk of blocks takes 200 kB.
pub(crate) const CHUNK_LIMIT: usize = 16 << 20;
/// The most that a `.dat` file may unpack to.
const DAT_LIMIT: usize = 128 << 20;

/// The NBT that `decoder` yields, which may take `limit` bytes.
pub(crate) fn unpack(decoder: impl Read, limit: usize) -> Result<Compound, Damage> {
    let mut bytes = Vec::new();
    decoder.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|cause| Damage::Stream(cause.to_string()))?;
    if bytes.len() > limit {
        return Err(Damage::TooLarge(limit));
    }
    Ok(nbt::read(&bytes, Endian::Big)?)
}

/// The root of a gzipped NBT file.
pub(crate) fn read_dat(path: &Path) -> Result<Compound, SaveError> {
    let file = File::open(path).map_err(SaveError::io(path))?;
    unpack(GzDecoder::new(file), DAT_LIMIT).map_err(SaveError::file(path))
}
