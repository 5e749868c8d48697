//! Writing the files of a new save.

use std::fmt::Debug;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use worldloom_model::{ChunkPos, Dimension, RegionPos};

use crate::clock::now;
use crate::new_folder::{self, NewFolder, UNFINISHED, is_unfinished};
use crate::region::{Folders, RegionKind};
use crate::save::open::SETTINGS;
use crate::storage::Sink;
use crate::storage::disk::Disk;
use crate::storage::zip::ZipSink;
use crate::{
    ChunkEncoder, EncodedChunk, LevelData, PackContents, Recipe, Region, Save, SaveError, StructureFiles, structures,
};

/// Writes the files of a new save. Each appears whole or not at all.
#[derive(Debug)]
pub struct SaveWriter {
    pub(crate) sink: Box<dyn Sink>,
    level: LevelData,
}

impl SaveWriter {
    /// Makes a save that has a `level.dat`, a record of what makes it, and no land yet.
    ///
    /// A folder that holds anything is refused, unless a writer of the same recipe left it unfinished.
    pub fn create(folder: &Path, level: LevelData, recipe: &Recipe) -> Result<Self, SaveError> {
        Self::new(Box::new(NewFolder::claim(folder, Some(recipe))?), level).describe(recipe)
    }

    /// Starts a save as [`create`](Self::create) does, but in a zip that holds it as one folder of this name.
    pub fn zipped(
        zip: impl Write + Seek + Send + Debug + 'static,
        folder: &str,
        level: LevelData,
        recipe: &Recipe,
    ) -> Result<Self, SaveError> {
        Self::new(Box::new(ZipSink::new(zip, folder)), level).describe(recipe)
    }

    pub(crate) fn new(sink: Box<dyn Sink>, level: LevelData) -> Self {
        Self { sink, level }
    }

    fn describe(self, recipe: &Recipe) -> Result<Self, SaveError> {
        recipe.write(&*self.sink)?;
        if let Some(settings) = self.level.settings_file() {
            self.sink.put_dat(Path::new(SETTINGS), &settings)?;
        }
        self.sink.put_dat(Path::new("level.dat"), &self.level.to_tags(now()))?;
        Ok(self)
    }

    /// Refuses a folder in which [`Save::convert`] was interrupted.
    #[doc(hidden)]
    pub fn check_no_unfinished_conversion(folder: &Path) -> Result<(), SaveError> {
        new_folder::check_no_unfinished_conversion(folder)
    }

    /// Fails as [`create`](Self::create) would if `folder` is in use, and changes nothing.
    pub fn check_unused(folder: &Path) -> Result<(), SaveError> {
        new_folder::check_unused(folder)
    }

    /// The recipe of the unfinished save in `folder`, if there is one.
    pub fn unfinished_recipe(folder: &Path) -> Option<Recipe> {
        is_unfinished(folder).then(|| Recipe::read(&Disk, folder).ok())??
    }

    /// The contents of the save's `level.dat`.
    pub fn level(&self) -> &LevelData {
        &self.level
    }

    /// The encoder for this save's chunks, if they have numbered blocks.
    pub fn encoder(&self, dimension: Dimension) -> ChunkEncoder {
        ChunkEncoder::new(self.level.options.game, self.level.format, dimension)
    }

    /// Writes a region file, unless an earlier run has.
    pub fn write_region(&self, dimension: Dimension, region: &Region) -> Result<(), SaveError> {
        self.sink.put_once(&self.region_name(RegionKind::Blocks, dimension, region.pos()), region.as_bytes())
    }

    /// Writes the files of the region `pos`, given all its chunks in any order, unless an earlier run has.
    pub fn write_chunks(
        &self,
        dimension: Dimension,
        pos: RegionPos,
        chunks: &[(ChunkPos, EncodedChunk)],
    ) -> Result<(), SaveError> {
        for kind in RegionKind::ALL {
            let mut region = Region::new(pos);
            if kind.add(chunks, &mut region)? {
                self.sink.put_once(&self.region_name(kind, dimension, pos), region.as_bytes())?;
            }
        }
        Ok(())
    }

    /// Whether an earlier run has written the files of a region.
    pub fn has_region(&self, dimension: Dimension, pos: RegionPos) -> bool {
        self.sink.has(&self.region_name(RegionKind::Blocks, dimension, pos))
    }

    pub(crate) fn region_name(&self, kind: RegionKind, dimension: Dimension, pos: RegionPos) -> PathBuf {
        let folder = Folders::of(self.level.opens_in()).dimension(Path::new(""), dimension);
        folder.join(kind.folder()).join(self.level.format.file_name(pos))
    }

    /// Copies in one of the [data packs](LevelData::data_packs) that `level.dat` names, such as `file/towers.zip`.
    pub fn write_data_pack(&self, name: &str, contents: &PackContents) -> Result<(), SaveError> {
        let pack = Path::new("datapacks").join(name.trim_start_matches("file/"));
        contents.files().into_iter().try_for_each(|(path, bytes)| {
            self.sink.put_once(&if path.is_empty() { pack.clone() } else { pack.join(path) }, bytes)
        })
    }

    /// Writes or replaces the structure files, in a game that has them.
    pub fn write_structures(&self, files: StructureFiles) -> Result<(), SaveError> {
        if self.level.is_paletted() {
            return Ok(());
        }
        files.finish().try_for_each(|(name, bytes)| {
            let path = structures::path(Path::new(""), name);
            self.sink.put(&path, &bytes.map_err(SaveError::io(&path))?)
        })
    }

    /// Marks the save as whole. From now on no writer touches it.
    pub fn finish(self) -> Result<LevelData, SaveError> {
        self.sink.commit()?;
        Ok(self.level)
    }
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
