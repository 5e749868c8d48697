//! The folder of a new save, which shows by a mark that it is not whole yet.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use worldloom_model::Dimension;

use crate::storage::Sink;
use crate::storage::disk::Disk;
use crate::{AtomicFile, Recipe, SaveError, recipe, region, session};

/// An empty file that stands in a new save until all of it is written. Its writer keeps it locked.
pub(crate) const UNFINISHED: &str = "worldloom-unfinished";

/// A folder in which each file appears whole or not at all.
#[derive(Debug)]
pub(crate) struct NewFolder {
    folder: PathBuf,
    mark: File,
    /// A conversion has no recipe, so only its bytes show whether an earlier run was of the same save.
    is_conversion: bool,
}

impl NewFolder {
    /// Takes a folder that is new or empty, or that a run of the same recipe left unfinished.
    pub(crate) fn claim(folder: &Path, recipe: Option<&Recipe>) -> Result<Self, SaveError> {
        check_unused(folder)?;
        if recipe.is_some() {
            check_no_unfinished_conversion(folder)?;
        }
        // All land is made again, so the generator that began it does not matter.
        let renewed = |earlier| Recipe { generator_revision: Recipe::GENERATOR_REVISION, ..earlier };
        if Recipe::read(&Disk, folder)?.map(renewed).is_some_and(|earlier| Some(&earlier) != recipe) {
            let reason = "holds an unfinished world that has other options";
            let hint = match folder.join("level.dat").exists() {
                true => "finish it with `worldloom generate --into`, or delete it, or name another folder",
                false => "delete it, or name another folder",
            };
            return Err(SaveError::Unsuitable { path: folder.to_owned(), reason, hint });
        }
        fs::create_dir_all(folder).map_err(SaveError::io(folder))?;
        let path = folder.join(UNFINISHED);
        let mark = File::create(&path).map_err(SaveError::io(&path))?;
        session::unless_held(&path, mark.try_lock())?;
        Ok(Self { folder: folder.to_owned(), mark, is_conversion: recipe.is_none() })
    }
}

impl Sink for NewFolder {
    fn put(&self, name: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        let path = self.folder.join(name);
        AtomicFile::put(&path, bytes).map_err(SaveError::io(&path))
    }

    fn put_once(&self, name: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        let path = self.folder.join(name);
        if !path.exists() {
            return self.put(name, bytes);
        }
        if self.is_conversion && fs::read(&path).map_err(SaveError::io(&path))? != bytes {
            return Err(unfinished_conversion(&self.folder));
        }
        Ok(())
    }

    fn has(&self, name: &Path) -> bool {
        self.folder.join(name).exists()
    }

    fn commit(self: Box<Self>) -> Result<(), SaveError> {
        let path = self.folder.join(UNFINISHED);
        drop(self.mark);
        fs::remove_file(&path).map_err(SaveError::io(&path))
    }
}

/// Refuses a folder that holds anything but an unfinished save.
pub(crate) fn check_unused(folder: &Path) -> Result<(), SaveError> {
    // An empty path names the current folder, but `exists` is false for it.
    let probe = Path::new(".").join(folder);
    let is_empty = !probe.exists() || fs::read_dir(&probe).map_err(SaveError::io(folder))?.next().is_none();
    if is_empty || is_unfinished(folder) { Ok(()) } else { Err(SaveError::NotEmpty { path: folder.to_owned() }) }
}

/// Refuses a folder in which a conversion was interrupted.
pub(crate) fn check_no_unfinished_conversion(folder: &Path) -> Result<(), SaveError> {
    let has_land = Dimension::ALL.iter().any(|dimension| region::folder(folder, *dimension).exists());
    if is_unfinished(folder) && has_land && !folder.join(recipe::FILE).exists() {
        return Err(unfinished_conversion(folder));
    }
    Ok(())
}

fn unfinished_conversion(folder: &Path) -> SaveError {
    let hint = "finish it by running the `worldloom convert` that began it again, or delete it";
    SaveError::Unsuitable { path: folder.to_owned(), reason: "holds an unfinished conversion", hint }
}

/// Whether the save is marked unfinished. Once a game has opened it, a save is the player's, whatever it lacks.
pub(crate) fn is_unfinished(folder: &Path) -> bool {
    folder.join(UNFINISHED).exists() && !folder.join(session::FILE).exists()
}
