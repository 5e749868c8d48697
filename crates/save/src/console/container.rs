//! A console's one file: a packed archive of `level.dat`, regions and the rest.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use worldloom_model::{Compound, Dimension, Platform};

use super::chunk::anvil_tags;
use crate::level::console::NEWER_PLATFORMS;
use crate::nbt::Endian;
use crate::packing::{CHUNK_LIMIT, unpack};
use crate::store::Store;
use crate::{Damage, SaveError, region};

/// The most that a container may unpack to. A large world that is explored in full takes half of it.
const LIMIT: usize = 1 << 30;
/// The length of the wrapper: four zeros and the unpacked size.
const WRAPPER: usize = 8;
/// The length of the header: the table's offset, the count of files, and two versions.
const HEAD: usize = 12;
/// The length of a table entry: a name of 64 UTF-16 units, a size, an offset and a time.
const ENTRY: usize = 144;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Packing {
    Zlib(Endian),
    /// The Vita's packing: `00 n` stands for n zeros.
    ZeroRuns,
    /// A PS3's, once decrypted: the archive itself, with no wrapper.
    Bare,
}

#[derive(Debug)]
pub(crate) struct Container {
    packing: Packing,
    /// The consoles that pack and name their files so, likeliest first.
    platforms: &'static [Platform],
    /// Whether its regions lie outside it, in files of their own.
    is_split: bool,
    bytes: Vec<u8>,
    /// The byte range of each file, by the path that it would have in a Java save.
    files: BTreeMap<PathBuf, Range<usize>>,
}

impl Container {
    pub(crate) fn open(path: &Path) -> Result<Self, SaveError> {
        let mut file = BufReader::new(File::open(path).map_err(SaveError::io(path))?);
        let start = file.fill_buf().map_err(SaveError::io(path))?.to_vec();
        let mut packings = [Packing::Zlib(Endian::Little), Packing::Zlib(Endian::Big), Packing::ZeroRuns].into_iter();
        let len = path.metadata().map_err(SaveError::io(path))?.len();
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
        let files: BTreeMap<_, _> = table.chunks_exact(ENTRY).filter_map(file).collect();
        let is_split = files.contains_key(&path.join("entities.dat"));
        Ok(Self { packing, platforms: packing.platforms(path), is_split, bytes, files })
    }

    /// The byte order of the container's regions.
    pub(crate) fn endian(&self) -> Endian {
        self.packing.endian()
    }

    pub(crate) fn platforms(&self) -> &'static [Platform] {
        self.platforms
    }

    pub(crate) fn is_split(&self) -> bool {
        self.is_split
    }

    /// Whether the version of its archive is Update Aquatic's or later.
    pub(crate) fn is_aquatic(&self) -> bool {
        self.endian().short(&self.bytes, 10) >= Some(11)
    }

    /// The root compound that Java would hold for a chunk of one of its regions.
    pub(crate) fn chunk(&self, packed: &[u8], has_runs: bool) -> Result<Compound, Damage> {
        let bytes = match self.packing {
            // The inflated size stands before a raw stream.
            Packing::Bare => unpack(DeflateDecoder::new(packed.get(4..).unwrap_or_default()), CHUNK_LIMIT),
            _ => unpack(ZlibDecoder::new(packed), CHUNK_LIMIT),
        };
        anvil_tags(bytes?, has_runs)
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
        match self {
            Self::Zlib(endian) => endian,
            Self::ZeroRuns => Endian::Little,
            Self::Bare => Endian::Big,
        }
    }

    /// The consoles that pack a file so. The Switch, the PS4 and the Xbox One differ only in the names of their files.
    fn platforms(self, path: &Path) -> &'static [Platform] {
        let has_files = |folder: PathBuf| Store::Disk.list(&folder).is_ok_and(|names| !names.is_empty());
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

/// Where the table of files lies.
fn table(head: &[u8], endian: Endian) -> Option<Range<usize>> {
    let (offset, count) = (endian.word(head, 0)? as usize, endian.word(head, 4)? as usize);
    Some(offset..offset.checked_add(count.checked_mul(ENTRY)?)?)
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

/// Where a Java save would keep the file that a console calls `name`. `None` for a name that could leave the save.
fn java_path(save: &Path, name: &str) -> Option<PathBuf> {
    let is_plain = |c: char| c.is_alphanumeric() || "._- ".contains(c);
    if name.split('/').any(|part| part.is_empty() || part.starts_with('.') || !part.chars().all(is_plain)) {
        return None;
    }
    let name = if name == "data/StrongHold.dat" { "data/Stronghold.dat" } else { name };
    let prefixes = [("r.", Dimension::Overworld), ("DIM-1r.", Dimension::Nether), ("DIM1/r.", Dimension::End)];
    let region = prefixes.into_iter().find_map(|(prefix, dimension)| {
        let place = name.strip_prefix(prefix)?.strip_suffix(".mcr")?;
        Some(region::folder(save, dimension).join(format!("r.{place}.mca")))
    });
    Some(region.unwrap_or_else(|| save.join(name)))
}
