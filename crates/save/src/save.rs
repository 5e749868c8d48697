//! A save's folder, opened for reading.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use worldloom_model::{Chunk, ChunkPos, Dimension, RegionPos, StructureRecord};

use crate::packing::read_dat;
use crate::{LevelData, Recipe, Region, SaveError, region, structures};

/// A save on disk. Nothing here writes to it.
#[derive(Clone, Debug)]
pub struct Save {
    folder: PathBuf,
    level: LevelData,
    recipe: Option<Recipe>,
}

impl Save {
    /// Opens a save by its folder or its `level.dat`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        let folder = path.parent().filter(|_| path.ends_with("level.dat")).unwrap_or(path).to_owned();
        let file = folder.join("level.dat");
        if !file.is_file() {
            return Err(SaveError::NotASave { path: path.to_owned() });
        }
        let mut level = LevelData::from_tags(&read_dat(&file)?).map_err(SaveError::file(&file))?;
        // A record that has another seed was left behind by an earlier world.
        let recipe = Recipe::read(&folder)?.filter(|recipe| recipe.options.seed == level.options.seed);
        if let Some(recipe) = &recipe {
            level.options = recipe.options.clone();
            level.games = vec![recipe.options.game];
        }
        Ok(Self { folder, level, recipe })
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Everything that made it, if Worldloom did.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// What its `level.dat` says, with the options of its [`recipe`](Self::recipe) if it has one.
    pub fn level(&self) -> &LevelData {
        &self.level
    }

    /// The regions of a dimension that have a file in the save's live format, z outer and x inner.
    pub fn regions(&self, dimension: Dimension) -> Result<Vec<RegionPos>, SaveError> {
        let folder = region::folder(&self.folder, dimension);
        let entries = match fs::read_dir(&folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(SaveError::io(&folder))?,
        };
        let mut regions = Vec::new();
        for entry in entries {
            let name = entry.map_err(SaveError::io(&folder))?.file_name();
            regions.extend(self.level.format.parse_file_name(&name.to_string_lossy()));
        }
        regions.sort_by_key(|pos| (pos.z, pos.x));
        Ok(regions)
    }

    /// Reads a region. One that has no file has no chunks.
    pub fn region(&self, dimension: Dimension, pos: RegionPos) -> Result<Region, SaveError> {
        let path = region::folder(&self.folder, dimension).join(self.level.format.file_name(pos));
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(SaveError::io(&path))?,
        };
        Region::from_bytes(&path, pos, bytes)
    }

    /// Every chunk of a dimension at once, at about 60 kB each. For a large save, go region by region.
    pub fn chunks(&self, dimension: Dimension) -> Result<BTreeMap<ChunkPos, Chunk>, SaveError> {
        let mut chunks = BTreeMap::new();
        for pos in self.regions(dimension)? {
            for chunk in self.region(dimension, pos)?.chunks() {
                let chunk = chunk?;
                chunks.insert(chunk.pos, chunk);
            }
        }
        Ok(chunks)
    }

    /// The structures that its `data/*.dat` files record, of all dimensions.
    pub fn structures(&self) -> Result<Vec<StructureRecord>, SaveError> {
        let mut records = Vec::new();
        for name in structures::FILES {
            let path = structures::path(&self.folder, name);
            if path.exists() {
                records.extend(structures::decode(&read_dat(&path)?).map_err(SaveError::file(&path))?);
            }
        }
        Ok(records)
    }
}
