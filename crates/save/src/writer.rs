//! A new save's folder, opened for writing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use worldloom_model::Dimension;

use crate::packing::write_dat;
use crate::store::Store;
use crate::{
    AtomicFile, ChunkEncoder, LevelData, Recipe, Region, Save, SaveError, StructureFiles, recipe, region, session,
    structures,
};

/// The name of an empty marker file that a new save has until all of it is written. The writer keeps it locked.
pub(crate) const UNFINISHED: &str = "worldloom-unfinished";

/// Writes the files of a new save. Each appears whole or not at all.
#[derive(Debug)]
pub struct SaveWriter {
    folder: PathBuf,
    level: LevelData,
    mark: File,
    /// A conversion has no recipe, so only its bytes show whether an earlier run was of the same save.
    is_conversion: bool,
}

impl SaveWriter {
    /// Makes a save that has a `level.dat`, a record of what makes it, and no land yet.
    ///
    /// A folder that holds anything is refused, unless a writer of the same recipe left it unfinished.
    pub fn create(folder: &Path, level: LevelData, recipe: &Recipe) -> Result<Self, SaveError> {
        let writer = Self::begin(folder, level, Some(recipe))?;
        recipe.write(folder)?;
        write_dat(&folder.join("level.dat"), &writer.level.to_tags())?;
        Ok(writer)
    }

    pub(crate) fn begin(folder: &Path, level: LevelData, recipe: Option<&Recipe>) -> Result<Self, SaveError> {
        Self::check_unused(folder)?;
        if recipe.is_some() {
            Self::check_no_unfinished_conversion(folder)?;
        }
        // All land is made again, so the generator that began it does not matter.
        let renewed = |earlier| Recipe { generator_revision: Recipe::GENERATOR_REVISION, ..earlier };
        if Recipe::read(&Store::Disk, folder)?.map(renewed).is_some_and(|earlier| Some(&earlier) != recipe) {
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
        Ok(Self { folder: folder.to_owned(), level, mark, is_conversion: recipe.is_none() })
    }

    /// Refuses a folder in which [`Save::convert`] was interrupted.
    #[doc(hidden)]
    pub fn check_no_unfinished_conversion(folder: &Path) -> Result<(), SaveError> {
        let has_land = Dimension::ALL.iter().any(|dimension| region::folder(folder, *dimension).exists());
        if is_unfinished(folder) && has_land && !folder.join(recipe::FILE).exists() {
            return Err(unfinished_conversion(folder));
        }
        Ok(())
    }

    /// Fails as [`create`](Self::create) would if `folder` is in use, and changes nothing.
    pub fn check_unused(folder: &Path) -> Result<(), SaveError> {
        // An empty path names the current folder, but `exists` is false for it.
        let probe = Path::new(".").join(folder);
        let is_empty = !probe.exists() || fs::read_dir(&probe).map_err(SaveError::io(folder))?.next().is_none();
        if is_empty || is_unfinished(folder) { Ok(()) } else { Err(SaveError::NotEmpty { path: folder.to_owned() }) }
    }

    /// The recipe of the unfinished save in `folder`, if there is one.
    pub fn unfinished_recipe(folder: &Path) -> Option<Recipe> {
        is_unfinished(folder).then(|| Recipe::read(&Store::Disk, folder).ok())??
    }

    /// The contents of the save's `level.dat`.
    pub fn level(&self) -> &LevelData {
        &self.level
    }

    /// The encoder for this save's chunks.
    pub fn encoder(&self, dimension: Dimension) -> ChunkEncoder {
        ChunkEncoder::new(self.level.options.game, self.level.format, dimension)
    }

    /// Writes a region file, unless an earlier run has.
    pub fn write_region(&self, dimension: Dimension, region: &Region) -> Result<(), SaveError> {
        let path = region::folder(&self.folder, dimension).join(self.level.format.file_name(region.pos()));
        if !path.exists() {
            return AtomicFile::put(&path, region.as_bytes()).map_err(SaveError::io(&path));
        }
        if self.is_conversion && fs::read(&path).map_err(SaveError::io(&path))? != region.as_bytes() {
            return Err(unfinished_conversion(&self.folder));
        }
        Ok(())
    }

    /// Writes or replaces the five structure files.
    pub fn write_structures(&self, files: StructureFiles) -> Result<(), SaveError> {
        files.finish().try_for_each(|(name, bytes)| {
            let path = structures::path(&self.folder, name);
            bytes.and_then(|bytes| AtomicFile::put(&path, &bytes)).map_err(SaveError::io(&path))
        })
    }

    /// Marks the save as whole. From now on no writer touches it.
    pub fn finish(self) -> Result<LevelData, SaveError> {
        let path = self.folder.join(UNFINISHED);
        drop(self.mark);
        fs::remove_file(&path).map_err(SaveError::io(&path))?;
        Ok(self.level)
    }
}

fn unfinished_conversion(folder: &Path) -> SaveError {
    let hint = "finish it by running the `worldloom convert` that began it again, or delete it";
    SaveError::Unsuitable { path: folder.to_owned(), reason: "holds an unfinished conversion", hint }
}

/// Whether the save is marked unfinished. Once a game has opened it, a save is the player's, whatever it lacks.
fn is_unfinished(folder: &Path) -> bool {
    folder.join(UNFINISHED).exists() && !folder.join(session::FILE).exists()
}

impl Save {
    /// Whether its [`SaveWriter`] was interrupted, so that it may lack land of its recipe.
    pub fn was_interrupted(&self) -> bool {
        self.recipe().is_some() && self.folder().join(UNFINISHED).exists()
    }

    /// Whether the save's [`SaveWriter`] was interrupted, and no game has opened it since.
    pub fn is_unfinished(&self) -> bool {
        self.recipe().is_some() && is_unfinished(self.folder())
    }
}
