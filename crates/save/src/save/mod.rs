//! A save, opened for reading.

mod data_packs;
pub(crate) mod open;
mod release;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use worldloom_model::{Chunk, ChunkPos, Dimension, Edition, Era, Game, Platform, RegionPos, StructureRecord};

use crate::console::Container;
use crate::console::regions::quarter_of;
use crate::level::release::BETA_1_7;
use crate::region::{Folders, RegionKind};
use crate::storage::Storage;
use crate::{LevelData, Recipe, Region, SaveError, structures};

/// A save of Java, of a console or of Bedrock. Nothing here writes to it.
#[derive(Clone, Debug)]
pub struct Save {
    pub(crate) store: Arc<dyn Storage>,
    pub(crate) medium: Medium,
    folder: PathBuf,
    /// The dimensions that a server keeps in folders of their own.
    homes: BTreeMap<Dimension, PathBuf>,
    level: LevelData,
    saved_by: Game,
    recipe: Option<Recipe>,
    /// The damage that has been skipped; `None` if damage is an error.
    skipped: Option<Arc<Mutex<BTreeSet<String>>>>,
}

/// The kind of place that a save lies in.
#[derive(Clone, Debug)]
pub(crate) enum Medium {
    Disk,
    Zip,
    Console(Arc<Container>),
}

impl Save {
    /// Makes readers of the save skip damaged files and chunks, and not fail. See [`forgive`](Self::forgive).
    #[must_use]
    pub fn skip_damaged(self) -> Self {
        Self { skipped: Some(Arc::default()), ..self }
    }

    /// Turns damage or an unsupported form into `None` and notes it, if [`skip_damaged`](Self::skip_damaged) was asked for.
    pub fn forgive<T>(&self, read: Result<T, SaveError>) -> Result<Option<T>, SaveError> {
        use SaveError::{DamagedChunk, DamagedFile, Unsupported, WouldLose};
        match (read, &self.skipped) {
            (
                Err(error @ (DamagedFile { .. } | DamagedChunk { .. } | Unsupported { .. } | WouldLose { .. })),
                Some(skipped),
            ) => {
                let without_hint = error.to_string().lines().take(1).collect();
                skipped.lock().unwrap_or_else(PoisonError::into_inner).insert(without_hint);
                Ok(None)
            }
            (read, _) => read.map(Some),
        }
    }

    /// A line for each damaged file and chunk that has been skipped.
    pub fn skipped(&self) -> Vec<String> {
        self.skipped.iter().flat_map(|lines| lines.lock().unwrap_or_else(PoisonError::into_inner).clone()).collect()
    }

    /// The save's folder. A zip or a console's file counts as a folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The recipe that made the save, if Worldloom made it.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// The contents of the save's `level.dat`, with the options of its [`recipe`](Self::recipe) if it has one.
    pub fn level(&self) -> &LevelData {
        &self.level
    }

    /// The release that last saved the world, as far as its tags tell. Its land may be older.
    pub fn saved_by(&self) -> Game {
        self.saved_by
    }

    /// The console that made it, if its recipe, its tags or its packing tell.
    pub fn platform(&self) -> Option<Platform> {
        let only = if let [only] = self.level.platforms[..] { Some(only) } else { None };
        self.recipe().map(|recipe| recipe.options.platform).or(only)
    }

    pub(crate) fn container(&self) -> Option<&Container> {
        if let Medium::Console(container) = &self.medium { Some(container) } else { None }
    }

    /// Whether the save is of the Xbox 360's first releases, which lay Beta's land on the console's bedrock.
    pub fn is_beta_on_console(&self) -> bool {
        (self.container().is_some() || self.level.is_converted) && self.saved_by == BETA_1_7
    }

    pub(crate) fn unsuitable(&self, reason: &'static str, hint: &'static str) -> SaveError {
        SaveError::Unsuitable { path: self.folder.clone(), reason, hint }
    }

    /// Refuses a save that its [`level`](Self::level)'s options do not describe: one with settings that Worldloom does
    /// not model, or with a pack that may change generation.
    pub fn check_generator(&self) -> Result<(), SaveError> {
        self.check_generator_with(&[], &[])
    }

    /// [`check_generator`](Self::check_generator) for a caller that runs the data packs named in `run`. The game passes
    /// over the stored settings of the dimensions that those packs define, and so does this check.
    pub fn check_generator_with(&self, run: &[&str], defined: &[Dimension]) -> Result<(), SaveError> {
        // A data pack can be added to a paletted save at any time, so its recipe does not tell all.
        if self.recipe.is_some() && !self.level.is_paletted() {
            return Ok(());
        }
        let (mut settings, options) = (self.level.unsupported.clone(), &self.level.options);
        settings.retain(|setting| !defined.iter().any(|dimension| setting.ends_with(&format!(" in the {dimension}"))));
        let mut offered = options.clone();
        offered.drop_lacking();
        if offered.world_type != options.world_type {
            settings.push(format!("the world type {} in {}", options.world_type, options.game));
        }
        settings.extend(self.packs_that_may_generate(run));
        if settings.is_empty() {
            return Ok(());
        }
        Err(SaveError::UnsupportedGenerator { path: self.folder.clone(), settings, seed: options.seed })
    }

    /// Whether Java 1.18 or later last saved it, so that its chunks are compared as named states.
    pub fn has_new_land(&self) -> bool {
        self.saved_by.edition() == Edition::Java && self.saved_by.profile().era >= Era::Density
    }

    /// Refuses a save whose chunks cannot be read as numbered blocks.
    pub fn check_chunks(&self) -> Result<(), SaveError> {
        const HINT: &str = "its seed and options can still be used, as in `worldloom map --save`";
        // Alpha has a folder for each remainder of x by 64, in base 36.
        let is_alpha = |name: &String| u8::from_str_radix(name, 36).is_ok_and(|remainder| remainder < 64);
        let names = self.store.list(&self.folder)?;
        let has_block_states = self.saved_by.profile().era >= Era::Flattened;
        if self.saved_by.edition() == Edition::Bedrock {
            Err(self.unsuitable("is a Bedrock save, whose chunks are unsupported", HINT))
        } else if self.saved_by.edition() == Edition::Java && has_block_states {
            Err(self.unsuitable(
                "was saved by Java 1.13 or later, whose chunks cannot be compared with numbered blocks",
                HINT,
            ))
        } else if self.container().is_some_and(Container::lacks_regions) {
            let hint = "copy the world's GAMEDATA_ files beside it, or a Switch's .sub folder of the same name";
            Err(self.unsuitable("keeps its regions in files of their own, and none was found", hint))
        } else if !names.contains("region") && names.iter().any(is_alpha) {
            Err(self.unsuitable("is from before Beta 1.3, and has no region files", "open it once in Beta 1.7.3"))
        } else {
            Ok(())
        }
    }

    /// The folder that holds a dimension's `DIM` folder and its structure files.
    pub(crate) fn home(&self, dimension: Dimension) -> &Path {
        self.homes.get(&dimension).unwrap_or(&self.folder)
    }

    /// The folder that holds a dimension's `region` folder.
    pub(crate) fn dimension_folder(&self, dimension: Dimension) -> PathBuf {
        let folders = if self.homes.contains_key(&dimension) { Folders::Numbered } else { Folders::of(self.saved_by) };
        folders.dimension(self.home(dimension), dimension)
    }

    pub(crate) fn region_path(&self, dimension: Dimension, pos: RegionPos) -> PathBuf {
        self.path_of_region(RegionKind::Blocks, dimension, pos)
    }

    pub(crate) fn path_of_region(&self, kind: RegionKind, dimension: Dimension, pos: RegionPos) -> PathBuf {
        self.dimension_folder(dimension).join(kind.folder()).join(self.level.format.file_name(pos))
    }

    pub(crate) fn structure_path(&self, name: &str) -> PathBuf {
        structures::path(self.home(if name == "Fortress" { Dimension::Nether } else { Dimension::Overworld }), name)
    }

    /// The regions of a dimension that have a file in the save's live format, z outer and x inner.
    pub fn regions(&self, dimension: Dimension) -> Result<Vec<RegionPos>, SaveError> {
        let names = self.store.list(&self.dimension_folder(dimension).join("region"))?;
        let mut regions: Vec<_> = names.iter().filter_map(|name| self.level.format.parse_file_name(name)).collect();
        regions.sort_by_key(|pos| (pos.z, pos.x));
        Ok(regions)
    }

    /// Reads a region. One that has no file has no chunks.
    pub fn region(&self, dimension: Dimension, pos: RegionPos) -> Result<Region, SaveError> {
        let path = self.region_path(dimension, pos);
        let mut bytes = self.store.read(&path)?.unwrap_or_default();
        let Some(container) = self.container() else {
            return Ok(Region::from_bytes(&path, pos, bytes)?.in_store(&self.store, None));
        };
        let mut layout = container.region_layout();
        layout.entities = self.forgive(container.entities(dimension))?.unwrap_or_default();
        for quarter in container.quarters(&path) {
            self.forgive(quarter.add_to(&mut bytes))?;
            layout.quarters[quarter_of(quarter.corner)] = Some(quarter.path.clone());
        }
        Ok(Region::from_bytes(&path, pos, bytes)?.in_store(&self.store, Some(layout)))
    }

    /// Every chunk of a dimension at once, at about 60 kB each. For a large save, go region by region.
    pub fn chunks(&self, dimension: Dimension) -> Result<BTreeMap<ChunkPos, Chunk>, SaveError> {
        let mut chunks = BTreeMap::new();
        for pos in self.regions(dimension)? {
            for chunk in self.forgive(self.region(dimension, pos))?.iter().flat_map(Region::chunks) {
                chunks.extend(self.forgive(chunk)?.map(|chunk| (chunk.pos, chunk)));
            }
        }
        Ok(chunks)
    }

    /// The structures that the save's `data/*.dat` files record, of all dimensions.
    pub fn structures(&self) -> Result<Vec<StructureRecord>, SaveError> {
        let mut records = Vec::new();
        for name in structures::FILES.into_iter().chain(structures::CONSOLE_FILES) {
            let path = self.structure_path(name);
            if let Some(root) = self.store.read_dat(&path)? {
                records.extend(structures::decode(name, &root).map_err(SaveError::file(&path))?);
            }
        }
        Ok(records)
    }
}
