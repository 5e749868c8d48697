//! Where a save's files lie: on disk, in a zip or in a console's container.
//!
//! A file inside an archive has the path that it would have if the archive were a folder, and errors show that path.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use worldloom_model::Compound;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::console::Container;
use crate::packing::{dat_tags, unpack};
use crate::{Damage, SaveError};

/// The most bytes of one file. A region full of a city takes a tenth of it.
const FILE_LIMIT: usize = 256 << 20;

/// A zip on disk, or one that has been read from inside another.
pub(crate) trait ZipBytes: Read + Seek + Send + Debug {}

impl<T: Read + Seek + Send + Debug> ZipBytes for T {}

#[derive(Debug)]
pub(crate) enum Store {
    Disk,
    Zip { archive: Mutex<ZipArchive<Box<dyn ZipBytes>>>, files: BTreeMap<PathBuf, usize> },
    Console(Container),
}

fn zip_damage(cause: ZipError) -> Damage {
    match cause {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Damage::Unsupported(cause.to_string())
        }
        _ => Damage::Stream(cause.to_string()),
    }
}

impl Store {
    pub(crate) fn zip(path: &Path) -> Result<Self, SaveError> {
        Self::zip_of(path, Box::new(File::open(path).map_err(SaveError::io(path))?))
    }

    pub(crate) fn zip_of(path: &Path, file: Box<dyn ZipBytes>) -> Result<Self, SaveError> {
        let mut archive = ZipArchive::new(file).map_err(zip_damage).map_err(SaveError::file(path))?;
        let mut files = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(zip_damage).map_err(SaveError::file(path))?;
            files.extend(entry.enclosed_name().map(|name| (path.join(name), index)));
        }
        Ok(Self::Zip { archive: Mutex::new(archive), files })
    }

    pub(crate) fn container(&self) -> Option<&Container> {
        if let Self::Console(container) = self { Some(container) } else { None }
    }

    /// A file's bytes, or `None` if there is no such file.
    pub(crate) fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
        match self {
            Self::Disk => match fs::metadata(path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
                Ok(file) if file.len() > FILE_LIMIT as u64 => Err(SaveError::file(path)(Damage::TooLarge(FILE_LIMIT))),
                _ => fs::read(path).map(Some).map_err(SaveError::io(path)),
            },
            Self::Zip { archive, files } => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let read = |index: &usize| unpack(archive.by_index(*index).map_err(zip_damage)?, FILE_LIMIT);
                files.get(path).map(read).transpose().map_err(SaveError::file(path))
            }
            Self::Console(container) => container.file(path).transpose().map_err(SaveError::file(path)),
        }
    }

    /// The root of a `.dat` file, or `None` if there is no such file.
    pub(crate) fn read_dat(&self, path: &Path) -> Result<Option<Compound>, SaveError> {
        self.read(path)?.map(|file| dat_tags(&file)).transpose().map_err(SaveError::file(path))
    }

    /// The names of the files and folders in a folder; none if there is no such folder.
    pub(crate) fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        let child = |path: &PathBuf| Some(path.strip_prefix(folder).ok()?.iter().next()?.display().to_string());
        match self {
            Self::Disk => match fs::read_dir(folder) {
                Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                    Ok(BTreeSet::new())
                }
                entries => entries
                    .and_then(|entries| entries.map(|entry| Ok(entry?.file_name().display().to_string())).collect())
                    .map_err(SaveError::io(folder)),
            },
            Self::Zip { files, .. } => Ok(files.keys().filter_map(child).collect()),
            Self::Console(container) => Ok(container.paths().filter_map(child).collect()),
        }
    }

    /// The folders under `top` that hold a `level.dat` and lie nearest to it. On disk it looks one folder down.
    pub(crate) fn worlds(&self, top: &Path) -> Result<Vec<PathBuf>, SaveError> {
        let levels: Vec<PathBuf> = match self {
            Self::Disk if top.join("level.dat").is_file() => vec![top.join("level.dat")],
            Self::Disk => {
                self.list(top)?.iter().map(|name| top.join(name).join("level.dat")).filter(|it| it.is_file()).collect()
            }
            Self::Zip { files, .. } => files.keys().cloned().collect(),
            Self::Console(container) => container.paths().cloned().collect(),
        };
        let folders = levels.iter().filter(|path| path.ends_with("level.dat")).filter_map(|path| path.parent());
        let least = folders.clone().map(|folder| folder.iter().count()).min();
        Ok(folders.filter(|folder| Some(folder.iter().count()) == least).map(Path::to_owned).collect())
    }
}
