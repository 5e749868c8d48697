//! The packing around a console's archive, which differs from console to console.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::ZlibDecoder;
use worldloom_model::Platform;

use super::archive::{HEAD, table, version};
use crate::level::console::NEWER_PLATFORMS;
use crate::nbt::Endian;
use crate::storage::Storage;
use crate::storage::disk::Disk;
use crate::{Damage, SaveError};

/// The most that a container may unpack to. A large world that is explored in full takes half of it.
const LIMIT: usize = 1 << 30;
/// The length of the wrapper: four zeros and the unpacked size.
const WRAPPER: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Packing {
    Zlib(Endian),
    /// The Vita's packing: `00 n` stands for n zeros.
    ZeroRuns,
    /// A PS3's, once decrypted: the archive itself, with no wrapper.
    Bare,
}

/// Recognises the packing of a file of `len` bytes, and gives it with the archive inside. Errors name `path`.
pub(super) fn open(path: &Path, mut file: impl BufRead, len: u64) -> Result<(Packing, Vec<u8>), SaveError> {
    let start = file.fill_buf().map_err(SaveError::io(path))?.to_vec();
    let mut packings = [Packing::Zlib(Endian::Little), Packing::Zlib(Endian::Big), Packing::ZeroRuns].into_iter();
    let (packing, size) = match packings.find_map(|packing| Some((packing, packing.size_if_fits(&start)?))) {
        Some(wrapped) => {
            file.consume(WRAPPER);
            wrapped
        }
        None if table(&start, Endian::Big).is_some_and(|it| !it.is_empty() && it.end as u64 == len) => {
            (Packing::Bare, len as usize)
        }
        None => return Err(refusal(path, &start, len)),
    };
    if size > LIMIT {
        return Err(SaveError::file(path)(Damage::TooLarge(LIMIT)));
    }
    let damaged = |cause: io::Error| SaveError::file(path)(Damage::Stream(cause.to_string()));
    Ok((packing, packing.unpack(file, size).map_err(damaged)?))
}

impl Packing {
    pub(super) fn endian(self) -> Endian {
        match self {
            Self::Zlib(endian) => endian,
            Self::ZeroRuns => Endian::Little,
            Self::Bare => Endian::Big,
        }
    }

    /// The consoles that pack a file so. The Switch, the PS4 and the Xbox One differ only in the names of their files.
    pub(super) fn platforms(self, path: &Path) -> &'static [Platform] {
        let has_files = |folder: PathBuf| Disk.list(&folder).is_ok_and(|names| !names.is_empty());
        match self {
            Self::ZeroRuns => &[Platform::Vita],
            Self::Bare => &[Platform::Ps3],
            Self::Zlib(Endian::Big) => &[Platform::WiiU],
            _ if has_files(path.with_extension("sub")) => &[Platform::Switch],
            _ if has_files(path.with_file_name("sce_sys")) => &[Platform::Ps4],
            _ => NEWER_PLATFORMS,
        }
    }

    /// The unpacked size, if a file that begins with `start` makes sense in this packing.
    fn size_if_fits(self, start: &[u8]) -> Option<usize> {
        let size = self.endian().word(start.strip_prefix(&[0; 4])?, 0)? as usize;
        let head = self.unpack(&start[WRAPPER..], HEAD).ok()?;
        let is_version = version(&head, self.endian())? < 256;
        table(&head, self.endian()).filter(|table| is_version && !table.is_empty() && table.end <= size).map(|_| size)
    }

    /// The first `size` bytes of what `payload` unpacks to.
    fn unpack(self, payload: impl BufRead, size: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size + 256)?;
        if self == Self::ZeroRuns {
            let mut payload = payload.bytes();
            while bytes.len() < size {
                match payload.next().transpose()? {
                    Some(0) => bytes.resize(bytes.len() + usize::from(payload.next().transpose()?.unwrap_or(0)), 0),
                    Some(literal) => bytes.push(literal),
                    None => break,
                }
            }
        } else if self == Self::Bare {
            payload.take(size as u64).read_to_end(&mut bytes)?;
        } else {
            ZlibDecoder::new(payload).take(size as u64).read_to_end(&mut bytes)?;
        }
        if bytes.len() < size {
            return Err(io::Error::other(format!("it ends after {} of its {size} bytes", bytes.len())));
        }
        Ok(bytes)
    }
}

/// Why a file of `len` bytes that begins with `start` cannot be read.
fn refusal(path: &Path, start: &[u8], len: u64) -> SaveError {
    const ZLIB: u8 = 0x78;
    let platform = match start {
        // The signed package that holds the file on the console's disk.
        [b'C', b'O', b'N', b' ', ..] => "Xbox 360",
        [0, 0, 0, 0, _, _, _, _, ZLIB, ..] => return SaveError::file(path)(Damage::CutOff("table of files")),
        [0, 0, 0, 0, ..] if len <= 32 => return SaveError::file(path)(Damage::CutOff("table of files")),
        [0, 0, 0, 0, size @ ..] if size[..4] != [0; 4] => "PlayStation 3",
        // The packed size, and the unpacked size in 64 bits.
        [0..0x40, _, _, _, 0, 0, 0, 0, size @ ..] if size.iter().take(4).any(|byte| *byte != 0) => "Xbox 360",
        _ => return SaveError::NotASave { path: path.to_owned() },
    };
    SaveError::UnreadablePlatform { path: path.to_owned(), platform }
}
