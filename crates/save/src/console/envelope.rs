//! The packing around a console's archive, which differs from console to console.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use worldloom_model::Platform;

use super::archive::{HEAD, table, version};
use super::lzx::LzxDecoder;
use super::regions::ChunkCompression;
use super::split::Quarter;
use super::stfs;
use crate::level::console::NEWER_PLATFORMS;
use crate::nbt::Endian;
use crate::packing::unpack;
use crate::storage::disk::Disk;
use crate::storage::{FILE_LIMIT, Storage};
use crate::{Damage, SaveError};

/// The most that a container may unpack to. A large world that is explored in full takes half of it.
const LIMIT: usize = 1 << 30;
/// How many of a file's first bytes tell its packing.
const SAMPLED: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Packing {
    Zlib(Endian),
    /// The Vita's packing: `00 n` stands for n zeros.
    ZeroRuns,
    /// A PS3's, once decrypted: raw deflate.
    Deflate,
    /// A PS3's other form: the archive itself, with no wrapper.
    Bare,
    /// The Xbox 360's.
    Lzx,
}

/// Recognises the packing of a file of `len` bytes, and gives it with the archive inside. Errors name `path`.
pub(super) fn open(path: &Path, mut file: impl BufRead, len: u64) -> Result<(Packing, Vec<u8>), SaveError> {
    if !stfs::is_package(file.fill_buf().map_err(SaveError::io(path))?) {
        return unwrap(path, file, len);
    }
    let inner = unpack(file, FILE_LIMIT).and_then(|package| stfs::extract(&package, "savegame.dat"));
    let inner = inner.map_err(SaveError::file(path))?.ok_or_else(|| SaveError::Unsuitable {
        path: path.to_owned(),
        reason: "is an Xbox 360 package with no savegame.dat in it",
        hint: "name a world's own package, whose name ends in .bin",
    })?;
    unwrap(path, &inner[..], inner.len() as u64)
}

fn unwrap(path: &Path, mut file: impl BufRead, len: u64) -> Result<(Packing, Vec<u8>), SaveError> {
    let start: Vec<u8> = file.fill_buf().map_err(SaveError::io(path))?.iter().copied().take(SAMPLED).collect();
    let fitting = Packing::ALL.into_iter().find_map(|packing| Some((packing, packing.size_if_fits(&start, len)?)));
    let (packing, size) = fitting.ok_or_else(|| refusal(path, &start, len))?;
    if size > LIMIT {
        return Err(SaveError::file(path)(Damage::TooLarge(LIMIT)));
    }
    file.consume(packing.wrapper_len());
    let damaged = |cause: io::Error| SaveError::file(path)(Damage::Stream(cause.to_string()));
    Ok((packing, packing.unpack(file, size).map_err(damaged)?))
}

impl Packing {
    /// In the order in which they are tried. The Xbox 360's has the weakest mark.
    const ALL: [Self; 6] =
        [Self::Zlib(Endian::Little), Self::Zlib(Endian::Big), Self::ZeroRuns, Self::Deflate, Self::Bare, Self::Lzx];

    pub(super) fn endian(self) -> Endian {
        match self {
            Self::Zlib(endian) => endian,
            Self::ZeroRuns => Endian::Little,
            Self::Deflate | Self::Bare | Self::Lzx => Endian::Big,
        }
    }

    pub(super) fn chunk_compression(self) -> ChunkCompression {
        match self {
            Self::Zlib(_) | Self::ZeroRuns => ChunkCompression::Zlib,
            Self::Deflate | Self::Bare => ChunkCompression::Deflate,
            Self::Lzx => ChunkCompression::Lzx,
        }
    }

    /// The consoles that pack a file so. The Switch, the PS4 and the Xbox One differ only in the names of their files.
    pub(super) fn platforms(self, path: &Path, on_disk: bool) -> &'static [Platform] {
        let has_files = |folder: PathBuf| on_disk && Disk.list(&folder).is_ok_and(|names| !names.is_empty());
        match self {
            Self::ZeroRuns => &[Platform::Vita],
            Self::Deflate | Self::Bare => &[Platform::Ps3],
            Self::Lzx => &[Platform::Xbox360],
            Self::Zlib(Endian::Big) => &[Platform::WiiU],
            _ if has_files(path.with_extension("sub")) => &[Platform::Switch],
            _ if has_files(path.with_file_name("sce_sys")) => &[Platform::Ps4],
            _ => NEWER_PLATFORMS,
        }
    }

    /// The bytes before the packed archive, which hold its sizes.
    fn wrapper_len(self) -> usize {
        match self {
            Self::Bare => 0,
            Self::Zlib(_) | Self::ZeroRuns => 8,
            Self::Deflate | Self::Lzx => 12,
        }
    }

    /// The unpacked size, if a file of `len` bytes that begins with `start` makes sense in this packing.
    fn size_if_fits(self, start: &[u8], len: u64) -> Option<usize> {
        match (self, start) {
            (Self::Bare, _) => {
                let table = table(start, Endian::Big)?;
                (!table.is_empty() && table.end as u64 == len).then_some(table.end)
            }
            // The packed size, and the unpacked size in 64 bits. The first frame is too long to be tried here.
            (Self::Lzx, [0..0x40, _, _, _, 0, 0, 0, 0, ..]) if start[..4] != [0; 4] => {
                Endian::Big.word(start, 8).map(|size| size as usize).filter(|size| *size > 0)
            }
            (Self::Zlib(_) | Self::ZeroRuns | Self::Deflate, [0, 0, 0, 0, ..]) => {
                let size = self.endian().word(start, 4)? as usize;
                let head = self.unpack(start.get(self.wrapper_len()..)?, HEAD).ok()?;
                let table = table(&head, self.endian())?;
                (version(&head, self.endian())? < 256 && !table.is_empty() && table.end <= size).then_some(size)
            }
            _ => None,
        }
    }

    /// The first `size` bytes of what `payload` unpacks to.
    fn unpack(self, payload: impl BufRead, size: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size + 256)?;
        let len = match self {
            Self::Zlib(_) => ZlibDecoder::new(payload).take(size as u64).read_to_end(&mut bytes),
            Self::ZeroRuns => expand_zero_runs(payload, size, &mut bytes),
            Self::Deflate => DeflateDecoder::new(payload).take(size as u64).read_to_end(&mut bytes),
            Self::Bare => payload.take(size as u64).read_to_end(&mut bytes),
            Self::Lzx => LzxDecoder::new(payload).take(size as u64).read_to_end(&mut bytes),
        }?;
        if len < size {
            return Err(io::Error::other(format!("it ends after {len} of its {size} bytes")));
        }
        Ok(bytes)
    }
}

/// Fills `bytes` up to `size`, and gives their length.
fn expand_zero_runs(payload: impl BufRead, size: usize, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let mut payload = payload.bytes();
    while bytes.len() < size {
        match payload.next().transpose()? {
            Some(0) => bytes.resize(bytes.len() + usize::from(payload.next().transpose()?.unwrap_or(0)), 0),
            Some(literal) => bytes.push(literal),
            None => break,
        }
    }
    Ok(bytes.len())
}

/// Why a file of `len` bytes that begins with `start` cannot be read.
fn refusal(path: &Path, start: &[u8], len: u64) -> SaveError {
    if Quarter::named(path).is_some() {
        return SaveError::Unsuitable {
            path: path.to_owned(),
            reason: "is one region of a console's save",
            hint: "name the main file: the GAMEDATA beside it, or the .dat file beside its .sub folder",
        };
    }
    let is_wrapped = start.starts_with(&[0; 4]) && (len <= 32 || !start.starts_with(&[0; 8]));
    if is_wrapped {
        return SaveError::file(path)(Damage::CutOff("table of files"));
    }
    match encrypting_platform(path).filter(|_| looks_random(start)) {
        Some(platform) => SaveError::Encrypted { path: path.to_owned(), platform },
        None => SaveError::NotASave { path: path.to_owned() },
    }
}

/// The console that encrypts a file of this name.
fn encrypting_platform(path: &Path) -> Option<Platform> {
    match path.file_name()?.to_str()? {
        "GAMEDATA" => Some(Platform::Ps3),
        "GAMEDATA.bin" => Some(Platform::Vita),
        _ => None,
    }
}

/// Whether `bytes` take nearly all values, as a few thousand encrypted ones do, and text and tables do not.
fn looks_random(bytes: &[u8]) -> bool {
    bytes.iter().collect::<BTreeSet<_>>().len() > 240
}
