//! The region files that the Switch, the PS4 and the Xbox One keep outside their main file.
//!
//! Each holds 16×16 chunks, a *quarter* of a region, and is named `GAMEDATA_` with its dimension, x and z in hexadecimal.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use worldloom_model::{ChunkPos, Dimension};

use super::cursor::Cursor;
use crate::nbt::Endian;
use crate::region::{HEADER, SECTOR, slot};
use crate::storage::disk::Disk;
use crate::storage::{FILE_LIMIT, Storage};
use crate::{Damage, SaveError};

/// The chunks along a quarter's side.
const SIDE: i32 = 16;
/// The most that a quarter may unpack to.
const LIMIT: usize = FILE_LIMIT / 4;

/// The file of one quarter.
#[derive(Clone, Debug)]
pub(crate) struct Quarter {
    pub(crate) path: PathBuf,
    pub(super) dimension: Dimension,
    /// The north-western chunk.
    pub(crate) corner: ChunkPos,
}

impl Quarter {
    /// The quarter that `path` holds, if its name is that of one.
    pub(super) fn named(path: &Path) -> Option<Self> {
        let digits = path.file_name()?.to_str()?.strip_prefix("GAMEDATA_").filter(|digits| digits.len() == 8)?;
        let (dimension, x, z) = match u32::from_str_radix(digits, 16).ok()?.to_be_bytes() {
            [0, 0, x, z] => (Dimension::Overworld, x, z),
            [0, 1, x, z] => (Dimension::Nether, x, z),
            [0, 2, x, z] => (Dimension::End, x, z),
            _ => return None,
        };
        let corner = ChunkPos::new(i32::from(x as i8) * SIDE, i32::from(z as i8) * SIDE);
        Some(Self { path: path.to_owned(), dimension, corner })
    }

    /// Adds the file's chunks to the bytes of their `region`. Damage leaves those bytes as they were.
    pub(crate) fn add_to(&self, region: &mut Vec<u8>) -> Result<(), SaveError> {
        let file = Disk.read(&self.path)?.unwrap_or_default();
        let quarter = expand_zeros(&file).map_err(SaveError::file(&self.path))?;
        if (1..HEADER).contains(&quarter.len()) {
            return Err(SaveError::file(&self.path)(Damage::ShortHeader(quarter.len() as u64)));
        }
        region.resize(region.len().max(HEADER).next_multiple_of(SECTOR), 0);
        let first_sector = (region.len() / SECTOR) as u32;
        let sectors = HEADER / SECTOR..quarter.len().div_ceil(SECTOR);
        for own in (0..SIDE * SIDE).map(|at| ChunkPos::new(at % SIDE, at / SIDE)) {
            let place = match Endian::Little.word(&quarter, 4 * slot(own)) {
                None | Some(0) => continue,
                Some(place) if sectors.contains(&(place as usize >> 8)) => place + (first_sector << 8),
                // A place outside the quarter must not come to lie in another, so it moves to the header.
                Some(_) => 1,
            };
            region[4 * slot(self.corner.offset(own.x, own.z))..][..4].copy_from_slice(&place.to_le_bytes());
        }
        region.extend(quarter);
        Ok(())
    }
}

/// The name of the file that holds a chunk.
pub(super) fn file_name(dimension: Dimension, chunk: ChunkPos) -> String {
    let [x, z] = [chunk.x, chunk.z].map(|at| at.div_euclid(SIDE) as u8);
    format!("GAMEDATA_{:04x}{x:02x}{z:02x}", dimension as u8)
}

/// Unpacks a size and zero runs: `00 n` is n zeros, and `00 00` with a 16-bit k is k + 256.
fn expand_zeros(file: &[u8]) -> Result<Vec<u8>, Damage> {
    if file.is_empty() {
        return Ok(Vec::new());
    }
    let mut rest = Cursor(file);
    let size = u32::from_le_bytes(rest.array("header")?) as usize;
    if size > LIMIT {
        return Err(Damage::TooLarge(LIMIT));
    }
    let mut bytes = Vec::new();
    let mut coded = rest.0;
    while bytes.len() < size {
        let (count, value, rest) = match *coded {
            [0, 0, high, low, ref rest @ ..] => (usize::from(u16::from_be_bytes([high, low])) + 256, 0, rest),
            [0, count @ 1..=255, ref rest @ ..] => (count.into(), 0, rest),
            [value @ 1..=255, ref rest @ ..] => (1, value, rest),
            _ => return Err(Damage::Stream(format!("it ends after {} of its {size} bytes", bytes.len()))),
        };
        bytes.resize(bytes.len() + count, value);
        coded = rest;
    }
    Ok(bytes)
}

/// The quarters of the save whose main file is `main`: in the Switch's `.sub` folder, or else beside it.
pub(super) fn find(main: &Path) -> Result<Vec<Quarter>, SaveError> {
    let own = main.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let sub = main.with_extension("sub");
    let mut folders = if sub.is_dir() { vec![sub] } else { vec![own.to_owned()] };
    folders.extend(ps4_siblings(own).unwrap_or_default());
    let mut quarters = BTreeMap::new();
    for folder in folders {
        for name in Disk.list(&folder)? {
            if let Some(quarter) = Quarter::named(&folder.join(&name)) {
                quarters.entry(name.to_lowercase()).or_insert(quarter);
            }
        }
    }
    Ok(quarters.into_values().collect())
}

/// The folders beside a PS4's save folder, over which it may have spread a world. `None` if one of them has a main
/// file too, since nothing then tells whose the quarters are.
fn ps4_siblings(own: &Path) -> Option<Vec<PathBuf>> {
    const MOUNTED: &str = "savedata0";
    let own = own.canonicalize().ok()?;
    let (save_folder, inner) = match own.parent()? {
        parent if own.ends_with(MOUNTED) => (parent, MOUNTED),
        _ if own.join("sce_sys").is_dir() => (&*own, ""),
        _ => return None,
    };
    let top = save_folder.parent()?;
    let all = Disk.list(top).ok()?.into_iter().map(|name| top.join(name).join(inner));
    let siblings: Vec<_> = all.filter(|folder| *folder != own && folder.read_dir().is_ok()).collect();
    siblings.iter().all(|folder| !folder.join("GAMEDATA").exists()).then_some(siblings)
}
