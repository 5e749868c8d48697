//! Where a save's files lie. The rest of this crate turns bytes into worlds and back, and does not care.
//!
//! A file inside another goes by the path that it would have if that one were a folder, which is what errors show.

pub(crate) mod disk;
pub(crate) mod memory;
pub(crate) mod zip;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

use worldloom_model::Compound;

use crate::SaveError;
use crate::packing::{dat_file, dat_tags};

/// The most bytes of one file. A region full of a city takes a tenth of it.
pub(crate) const FILE_LIMIT: usize = 256 << 20;

/// Files that can be read: on disk, in a zip or in a console's container.
pub(crate) trait Storage: Debug + Send + Sync {
    /// A file's bytes, or `None` if there is no such file.
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError>;

    /// The names of the files and folders in a folder; none if there is no such folder.
    fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError>;

    /// Files under `top`, among them every `level.dat` that may be the one meant.
    fn level_candidates(&self, top: &Path) -> Result<Vec<PathBuf>, SaveError>;

    /// Up to `most` of the files at any depth under `folder`.
    fn files_under(&self, folder: &Path, most: usize) -> Result<Vec<PathBuf>, SaveError> {
        let is_inside = |path: &PathBuf| path != folder && path.starts_with(folder);
        Ok(self.level_candidates(folder)?.into_iter().filter(is_inside).take(most).collect())
    }

    /// The root of a `.dat` file, or `None` if there is no such file.
    fn read_dat(&self, path: &Path) -> Result<Option<Compound>, SaveError> {
        self.read(path)?.map(|file| dat_tags(&file)).transpose().map_err(SaveError::file(path))
    }

    /// The folders under `top` that hold a `level.dat` and lie nearest to it.
    fn worlds(&self, top: &Path) -> Result<Vec<PathBuf>, SaveError> {
        let levels = self.level_candidates(top)?;
        let folders = levels.iter().filter(|path| path.ends_with("level.dat")).filter_map(|path| path.parent());
        let least = folders.clone().map(|folder| folder.iter().count()).min();
        Ok(folders.filter(|folder| Some(folder.iter().count()) == least).map(Path::to_owned).collect())
    }
}

/// A place for the files of a new save: a folder or a zip. Names start from the save's own folder.
pub(crate) trait Sink: Debug + Send + Sync {
    /// Writes a whole file.
    fn put(&self, name: &Path, bytes: &[u8]) -> Result<(), SaveError>;

    /// Writes a whole file, unless an interrupted run has.
    fn put_once(&self, name: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        self.put(name, bytes)
    }

    /// Whether an interrupted run has written this file.
    fn has(&self, _name: &Path) -> bool {
        false
    }

    /// Marks the save as whole.
    fn commit(self: Box<Self>) -> Result<(), SaveError>;

    /// Writes a gzipped NBT file.
    fn put_dat(&self, name: &Path, root: &Compound) -> Result<(), SaveError> {
        self.put(name, &dat_file(root).map_err(SaveError::io(name))?)
    }
}

/// [`Storage::list`] for an archive, which knows only the paths of its files.
pub(crate) fn children<'a>(folder: &Path, files: impl Iterator<Item = &'a PathBuf>) -> BTreeSet<String> {
    files.filter_map(|path| Some(path.strip_prefix(folder).ok()?.iter().next()?.display().to_string())).collect()
}
