//! A console's one file: a packed archive of `level.dat`, regions and the rest.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};

use flate2::bufread::ZlibDecoder;
use worldloom_model::{Dimension, Platform};

use crate::nbt::Endian;
use crate::{Damage, SaveError, region};

/// The most that a container may unpack to. A large world that is explored in full takes half of it.
const LIMIT: usize = 1 << 30;
/// Four zeros and the unpacked size.
const WRAPPER: usize = 8;
/// The table's offset, the count of files, and two versions.
const HEAD: usize = 12;
/// A name of 64 UTF-16 units, a size, an offset and a time.
const ENTRY: usize = 144;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Packing {
    Zlib(Endian),
    /// The Vita's: `00 n` stands for n zeros.
    ZeroRuns,
}

#[derive(Debug)]
pub(crate) struct Container {
    packing: Packing,
    bytes: Vec<u8>,
    /// By the paths that they would have in a Java save.
    files: BTreeMap<PathBuf, Range<usize>>,
}

impl Container {
    pub(crate) fn open(path: &Path) -> Result<Self, SaveError> {
        let mut file = BufReader::new(File::open(path).map_err(SaveError::io(path))?);
        let start = file.fill_buf().map_err(SaveError::io(path))?.to_vec();
        let mut packings = [Packing::Zlib(Endian::Little), Packing::Zlib(Endian::Big), Packing::ZeroRuns].into_iter();
        let Some((packing, size)) = packings.find_map(|packing| Some((packing, packing.size_if_fits(&start)?))) else {
            return Err(refusal(path, &start, file.seek(io::SeekFrom::End(0)).map_err(SaveError::io(path))?));
        };
        file.consume(WRAPPER);
        Self::unpack(path, packing, size, file).map_err(SaveError::file(path))
    }

    fn unpack(path: &Path, packing: Packing, size: usize, payload: impl BufRead) -> Result<Self, Damage> {
        if size > LIMIT {
            return Err(Damage::TooLarge(LIMIT));
        }
        let bytes = packing.unpack(payload, size).map_err(|cause| Damage::Stream(cause.to_string()))?;
        let endian = packing.endian();
        let file = |entry: &[u8]| {
            let units: Vec<u16> = (0..64).map_while(|at| endian.short(entry, 2 * at).filter(|it| *it != 0)).collect();
            let (size, offset) = (endian.word(entry, 128)? as usize, endian.word(entry, 132)? as usize);
            Some((java_path(path, &String::from_utf16_lossy(&units))?, offset..offset.checked_add(size)?))
        };
        let table = table(&bytes, endian).and_then(|table| bytes.get(table)).ok_or(Damage::CutOff("table of files"))?;
        let files = table.chunks_exact(ENTRY).filter_map(file).collect();
        Ok(Self { packing, bytes, files })
    }

    /// The byte order of its regions.
    pub(crate) fn endian(&self) -> Endian {
        self.packing.endian()
    }

    /// The console that made it. The Switch, the PS4 and the Xbox One all pack alike.
    pub(crate) fn platform(&self) -> Option<Platform> {
        match self.packing {
            Packing::ZeroRuns => Some(Platform::Vita),
            Packing::Zlib(endian) => (endian == Endian::Big).then_some(Platform::WiiU),
        }
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    pub(crate) fn file(&self, path: &Path) -> Option<Result<Vec<u8>, Damage>> {
        let bytes = self.bytes.get(self.files.get(path)?.clone());
        Some(bytes.map(<[u8]>::to_vec).ok_or(Damage::CutOff("entry in the table of files")))
    }
}

impl Packing {
    fn endian(self) -> Endian {
        if let Self::Zlib(endian) = self { endian } else { Endian::Little }
    }

    /// The unpacked size, if a file that starts so makes sense in this packing.
    fn size_if_fits(self, start: &[u8]) -> Option<usize> {
        let size = self.endian().word(start.strip_prefix(&[0; 4])?, 0)? as usize;
        let head = self.unpack(&start[WRAPPER..], HEAD).ok()?;
        let is_version = self.endian().short(&head, 10)? < 256;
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
        } else {
            ZlibDecoder::new(payload).take(size as u64).read_to_end(&mut bytes)?;
        }
        if bytes.len() < size {
            return Err(io::Error::other(format!("it ends after {} of its {size} bytes", bytes.len())));
        }
        Ok(bytes)
    }
}

/// Where the table of files lies.
fn table(head: &[u8], endian: Endian) -> Option<Range<usize>> {
    let (offset, count) = (endian.word(head, 0)? as usize, endian.word(head, 4)? as usize);
    Some(offset..offset.checked_add(count.checked_mul(ENTRY)?)?)
}

/// Why a file of `len` bytes that starts so cannot be read.
fn refusal(path: &Path, start: &[u8], len: u64) -> SaveError {
    const ZLIB: u8 = 0x78;
    let is_bare_archive = table(start, Endian::Big).is_some_and(|it| !it.is_empty() && it.end as u64 == len);
    let platform = match start {
        // The signed package that holds the file on the console's disk.
        [b'C', b'O', b'N', b' ', ..] => "Xbox 360",
        [0, 0, 0, 0, _, _, _, _, ZLIB, ..] => return SaveError::file(path)(Damage::CutOff("table of files")),
        [0, 0, 0, 0, ..] if len <= 32 => return SaveError::file(path)(Damage::CutOff("table of files")),
        [0, 0, 0, 0, size @ ..] if size[..4] != [0; 4] => "PlayStation 3",
        // The packed size, and the unpacked size in 64 bits.
        [0..0x40, _, _, _, 0, 0, 0, 0, size @ ..] if size.iter().take(4).any(|byte| *byte != 0) => "Xbox 360",
        _ if is_bare_archive => "PlayStation 3",
        _ => return SaveError::NotASave { path: path.to_owned() },
    };
    SaveError::UnreadablePlatform { path: path.to_owned(), platform }
}

/// Where a Java save would keep the file that a console calls `name`. `None` for a name that could leave the save.
fn java_path(save: &Path, name: &str) -> Option<PathBuf> {
    let is_plain = |c: char| c.is_alphanumeric() || "._- ".contains(c);
    if name.split('/').any(|part| part.is_empty() || part.starts_with('.') || !part.chars().all(is_plain)) {
        return None;
    }
    let prefixes = [("r.", Dimension::Overworld), ("DIM-1r.", Dimension::Nether), ("DIM1/r.", Dimension::End)];
    let region = prefixes.into_iter().find_map(|(prefix, dimension)| {
        let place = name.strip_prefix(prefix)?.strip_suffix(".mcr")?;
        Some(region::folder(save, dimension).join(format!("r.{place}.mca")))
    });
    Some(region.unwrap_or_else(|| save.join(name)))
}
