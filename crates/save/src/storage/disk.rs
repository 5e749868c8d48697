//! Files on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{FILE_LIMIT, Storage};
use crate::{Damage, SaveError};

#[derive(Debug)]
pub(crate) struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
        match fs::metadata(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Ok(file) if file.len() > FILE_LIMIT as u64 => Err(SaveError::file(path)(Damage::TooLarge(FILE_LIMIT))),
            _ => fs::read(path).map(Some).map_err(SaveError::io(path)),
        }
    }

    fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        match fs::read_dir(folder) {
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(BTreeSet::new()),
            // Wine has another error for listing a file.
            Err(_) if folder.is_file() => Ok(BTreeSet::new()),
            entries => entries
                .and_then(|entries| entries.map(|entry| Ok(entry?.file_name().display().to_string())).collect())
                .map_err(SaveError::io(folder)),
        }
    }

    fn files_under(&self, folder: &Path, most: usize) -> Result<Vec<PathBuf>, SaveError> {
        let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let files = entries.filter(|entry| entry.as_ref().map_or(true, |entry| entry.file_type().is_file()));
        let paths: Result<_, walkdir::Error> = files.take(most).map(|entry| Ok(entry?.into_path())).collect();
        paths.map_err(|cause| SaveError::io(folder)(cause.into()))
    }

    /// On disk the search goes only one folder down.
    fn level_candidates(&self, top: &Path) -> Result<Vec<PathBuf>, SaveError> {
        if top.join("level.dat").is_file() {
            return Ok(vec![top.join("level.dat")]);
        }
        Ok(self.list(top)?.iter().map(|name| top.join(name).join("level.dat")).filter(|path| path.is_file()).collect())
    }
}
