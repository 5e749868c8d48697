//! A console's one file, as the storage of a save.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use worldloom_model::{Dimension, Platform, RegionPos};

use super::archive::Archive;
use super::entities::EntityFile;
use super::envelope::{self, Packing};
use super::regions::ConsoleRegion;
use super::split::{self, Quarter};
use crate::nbt::Endian;
use crate::storage::{Storage, children};
use crate::{Damage, Format, SaveError, region};

#[derive(Debug)]
pub(crate) struct Container {
    path: PathBuf,
    packing: Packing,
    /// The consoles that pack and name their files so, likeliest first.
    platforms: &'static [Platform],
    archive: Archive,
    /// Each file's place in the archive, by the path that it would have in a Java save.
    files: BTreeMap<PathBuf, usize>,
    /// The files outside the archive, by the path of the region that they are part of.
    quarters: BTreeMap<PathBuf, Vec<Quarter>>,
    /// Each dimension's entities, which are read when its first region is.
    entities: [OnceLock<Result<Arc<EntityFile>, Damage>>; 3],
}

impl Container {
    pub(crate) fn open(path: &Path) -> Result<Self, SaveError> {
        let file = File::open(path).map_err(SaveError::io(path))?;
        let len = file.metadata().map_err(SaveError::io(path))?.len();
        Self::unpack(path, BufReader::new(file), len, true)
    }

    /// Reads a container of `len` bytes. Only one that is `on_disk` has files beside it.
    pub(crate) fn unpack(path: &Path, file: impl BufRead, len: u64, on_disk: bool) -> Result<Self, SaveError> {
        let (packing, bytes) = envelope::open(path, file, len)?;
        let archive = Archive::read(bytes, packing.endian()).map_err(SaveError::file(path))?;
        let files =
            archive.names().enumerate().filter_map(|(index, name)| Some((java_path(path, name)?, index))).collect();
        let mut quarters = BTreeMap::<_, Vec<_>>::new();
        let has_entity_file = archive.names().any(|name| name == "entities.dat");
        let has_regions = archive.names().any(|name| name.ends_with(".mcr"));
        if on_disk && packing == Packing::Zlib(Endian::Little) && (has_entity_file || !has_regions) {
            for quarter in split::find(path)? {
                quarters
                    .entry(region_path(path, quarter.dimension, quarter.corner.region()))
                    .or_default()
                    .push(quarter);
            }
        }
        let platforms = packing.platforms(path, on_disk);
        Ok(Self { path: path.to_owned(), packing, platforms, archive, files, quarters, entities: Default::default() })
    }

    /// How the container's regions are laid out.
    pub(crate) fn region_layout(&self) -> ConsoleRegion {
        ConsoleRegion {
            endian: self.packing.endian(),
            compression: self.packing.chunk_compression(),
            entities: Arc::default(),
            quarters: Default::default(),
        }
    }

    /// The files outside the container that hold the chunks of the region at `path`.
    pub(crate) fn quarters(&self, path: &Path) -> &[Quarter] {
        self.quarters.get(path).map_or(&[], Vec::as_slice)
    }

    /// The entities that a dimension keeps apart from its chunks. Only a split save has any.
    pub(crate) fn entities(&self, dimension: Dimension) -> Result<Arc<EntityFile>, SaveError> {
        let (name, entities) = match dimension {
            Dimension::Overworld => ("entities.dat", &self.entities[0]),
            Dimension::Nether => ("DIM-1entities.dat", &self.entities[1]),
            Dimension::End => ("DIM1/entities.dat", &self.entities[2]),
        };
        let path = self.path.join(name);
        let Some(index) = self.files.get(&path) else { return Ok(Arc::default()) };
        let read = || self.archive.file(*index).and_then(EntityFile::read).map(Arc::new);
        entities.get_or_init(read).clone().map_err(SaveError::file(&path))
    }

    pub(crate) fn platforms(&self) -> &'static [Platform] {
        self.platforms
    }

    /// Whether the regions lie outside the container, in files of their own.
    fn is_split(&self) -> bool {
        !self.quarters.is_empty() || self.archive.names().any(|name| name == "entities.dat")
    }

    /// Whether the save is split, and none of its region files was found.
    pub(crate) fn lacks_regions(&self) -> bool {
        self.is_split() && self.quarters.is_empty() && !self.archive.names().any(|name| name.ends_with(".mcr"))
    }

    /// Whether the version of the archive is Update Aquatic's or later.
    pub(crate) fn is_aquatic(&self) -> bool {
        self.archive.version() >= Some(11)
    }

    /// The names of the quarters that hold mobs of a dimension, and that were not found.
    pub(super) fn missing_quarters(&self, dimension: Dimension) -> BTreeSet<String> {
        let entities = self.entities(dimension).unwrap_or_default();
        let found = self.quarters.values().flatten().map(|it| split::file_name(it.dimension, it.corner));
        let found: BTreeSet<_> = found.collect();
        let wanted = entities.inhabited_chunks().map(|chunk| split::file_name(dimension, chunk));
        wanted.filter(|name| !found.is_empty() && !found.contains(name)).collect()
    }

    /// The [`paths`](Self::paths) in the order of the archive's table.
    pub(super) fn paths_in_order(&self) -> Vec<&PathBuf> {
        let mut paths: Vec<_> = self.paths().collect();
        paths.sort_by_key(|path| self.files[*path]);
        paths
    }

    /// The paths of the files in the archive.
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }
}

impl Storage for Container {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
        let bytes = self.files.get(path).map(|index| self.archive.file(*index).map(<[u8]>::to_vec));
        bytes.transpose().map_err(SaveError::file(path))
    }

    fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        Ok(children(folder, self.paths().chain(self.quarters.keys())))
    }

    fn level_candidates(&self, _: &Path) -> Result<Vec<PathBuf>, SaveError> {
        Ok(self.paths().cloned().collect())
    }
}

fn region_path(save: &Path, dimension: Dimension, pos: RegionPos) -> PathBuf {
    region::folder(save, dimension).join(Format::Anvil.file_name(pos))
}

/// Where a Java save would keep the file that a console calls `name`. `None` for a name that could leave the save.
fn java_path(save: &Path, name: &str) -> Option<PathBuf> {
    let is_plain = |c: char| c.is_alphanumeric() || "._- ".contains(c);
    if name.split('/').any(|part| part.is_empty() || part.starts_with('.') || !part.chars().all(is_plain)) {
        return None;
    }
    let name = if name == "data/StrongHold.dat" { "data/Stronghold.dat" } else { name };
    let prefixes = [("r.", Dimension::Overworld), ("DIM-1r.", Dimension::Nether), ("DIM1/r.", Dimension::End)];
    let region = prefixes.into_iter().find_map(|(prefix, dimension)| {
        let place = name.strip_prefix(prefix)?.strip_suffix(".mcr")?;
        Some(region::folder(save, dimension).join(format!("r.{place}.mca")))
    });
    Some(region.unwrap_or_else(|| save.join(name)))
}
