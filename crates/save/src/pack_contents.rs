//! The bytes of a data pack, from a zip or a folder, on disk or inside a zipped save.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::storage::disk::Disk;
use crate::storage::{FILE_LIMIT, Storage};
use crate::{Damage, SaveError};

/// The most files in a pack's folder.
const MOST_FILES: usize = 200_000;

/// A data pack or a jar that has been read, but not looked into.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PackContents {
    /// The bytes of a zip.
    Zip(Vec<u8>),
    /// A folder's files, by their paths within it, with `/` between the parts.
    Files(Vec<(String, Vec<u8>)>),
}

impl PackContents {
    /// Reads a zip or a folder. A folder's file is left empty unless `needs` accepts its path.
    pub fn read(path: &Path, needs: fn(&str) -> bool) -> Result<Self, SaveError> {
        Self::read_from(&Disk, path, needs)
    }

    /// Whether the game may read the file at this path within a pack: its description, its picture, or a file of its
    /// data or of an overlay's.
    pub fn is_game_file(path: &str) -> bool {
        let is_plain = path.split('/').all(|part| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']));
        is_plain && (matches!(path, "pack.mcmeta" | "pack.png") || path.split('/').take(2).any(|part| part == "data"))
    }

    /// The files that make up the pack in a save, by their paths within it. A zip is one file with an empty path.
    pub(crate) fn files(&self) -> Vec<(&str, &[u8])> {
        match self {
            Self::Zip(bytes) => vec![("", bytes)],
            Self::Files(files) => {
                let kept = files.iter().filter(|(path, _)| Self::is_game_file(path));
                kept.map(|(path, bytes)| (&**path, &**bytes)).collect()
            }
        }
    }

    /// A number by which a [`Recipe`](crate::Recipe) tells this pack from another of its name.
    pub fn checksum(&self) -> u32 {
        let mut files = self.files();
        files.sort_unstable();
        let mut crc = flate2::Crc::new();
        files.into_iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]).for_each(|bytes| crc.update(bytes));
        crc.sum()
    }

    pub(crate) fn read_from(store: &dyn Storage, path: &Path, needs: fn(&str) -> bool) -> Result<Self, SaveError> {
        let refusal = |kind, cause: &str| SaveError::io(path)(io::Error::new(kind, cause));
        if store.list(path)?.is_empty() {
            let zip = store.read(path)?;
            return zip.map(Self::Zip).ok_or_else(|| refusal(ErrorKind::NotFound, "there is no such file or folder"));
        }
        let paths = store.files_under(path, MOST_FILES + 1)?;
        if paths.len() > MOST_FILES {
            return Err(refusal(ErrorKind::InvalidInput, &format!("the folder has more than {MOST_FILES} files")));
        }
        let mut files = Vec::new();
        let mut size = 0;
        for file in paths {
            let parts: Vec<_> = file.iter().skip(path.iter().count()).map(|part| part.to_string_lossy()).collect();
            let name = parts.join("/");
            let bytes = if needs(&name) { store.read(&file)?.unwrap_or_default() } else { Vec::new() };
            size += bytes.len();
            if size > FILE_LIMIT {
                return Err(SaveError::file(path)(Damage::TooLarge(FILE_LIMIT)));
            }
            files.push((name, bytes));
        }
        Ok(Self::Files(files))
    }
}
