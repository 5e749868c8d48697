//! A save's folder, opened for writing.

use std::fs;
use std::path::{Path, PathBuf};

use worldloom_model::Dimension;

use crate::packing::write_dat;
use crate::{AtomicFile, ChunkEncoder, LevelData, Recipe, Region, SaveError, StructureFiles, region, structures};

/// Writes the files of a save. Each appears whole or not at all.
#[derive(Clone, Debug)]
pub struct SaveWriter {
    folder: PathBuf,
    level: LevelData,
}

impl SaveWriter {
    /// Makes a save that has a `level.dat` and no land yet. A folder that holds anything is refused.
    pub fn create(folder: &Path, level: LevelData) -> Result<Self, SaveError> {
        Self::check_unused(folder)?;
        fs::create_dir_all(folder).map_err(SaveError::io(folder))?;
        write_dat(&folder.join("level.dat"), &level.to_tags())?;
        Ok(Self { folder: folder.to_owned(), level })
    }

    /// Fails as [`create`](Self::create) would if `folder` is in use, and changes nothing.
    pub fn check_unused(folder: &Path) -> Result<(), SaveError> {
        // An empty path names the current folder, which `exists` denies.
        let probe = Path::new(".").join(folder);
        if probe.exists() && fs::read_dir(&probe).map_err(SaveError::io(folder))?.next().is_some() {
            return Err(SaveError::NotEmpty { path: folder.to_owned() });
        }
        Ok(())
    }

    /// What its `level.dat` says.
    pub fn level(&self) -> &LevelData {
        &self.level
    }

    /// The encoder for this save's chunks.
    pub fn encoder(&self, dimension: Dimension) -> ChunkEncoder {
        ChunkEncoder::new(self.level.options.game, self.level.format, dimension)
    }

    /// Records the options that made the save.
    pub fn write_recipe(&self, recipe: &Recipe) -> Result<(), SaveError> {
        recipe.write(&self.folder)
    }

    /// Writes or replaces a region file.
    pub fn write_region(&self, dimension: Dimension, region: &Region) -> Result<(), SaveError> {
        let path = region::folder(&self.folder, dimension).join(self.level.format.file_name(region.pos()));
        AtomicFile::put(&path, region.as_bytes()).map_err(SaveError::io(&path))
    }

    /// Writes or replaces the five structure files.
    pub fn write_structures(&self, files: StructureFiles) -> Result<(), SaveError> {
        files.finish().try_for_each(|(name, bytes)| {
            let path = structures::path(&self.folder, name);
            bytes.and_then(|bytes| AtomicFile::put(&path, &bytes)).map_err(SaveError::io(&path))
        })
    }
}
