//! A console's one file, as the storage of a save.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use worldloom_model::{Dimension, Platform};

use super::archive::Archive;
use super::envelope::{self, Packing};
use super::regions::ConsoleRegions;
use crate::storage::{Storage, children};
use crate::{SaveError, region};

#[derive(Debug)]
pub(crate) struct Container {
    packing: Packing,
    /// The consoles that pack and name their files so, likeliest first.
    platforms: &'static [Platform],
    archive: Archive,
    /// Each file's place in the archive, by the path that it would have in a Java save.
    files: BTreeMap<PathBuf, usize>,
}

impl Container {
    pub(crate) fn open(path: &Path) -> Result<Self, SaveError> {
        let file = File::open(path).map_err(SaveError::io(path))?;
        let len = file.metadata().map_err(SaveError::io(path))?.len();
        let (packing, bytes) = envelope::open(path, BufReader::new(file), len)?;
        let archive = Archive::read(bytes, packing.endian()).map_err(SaveError::file(path))?;
        let files =
            archive.names().enumerate().filter_map(|(index, name)| Some((java_path(path, name)?, index))).collect();
        Ok(Self { packing, platforms: packing.platforms(path), archive, files })
    }

    /// How the container's regions are laid out.
    pub(crate) fn regions(&self) -> ConsoleRegions {
        ConsoleRegions { endian: self.packing.endian(), has_raw_deflate: self.packing == Packing::Bare }
    }

    pub(crate) fn platforms(&self) -> &'static [Platform] {
        self.platforms
    }

    /// Whether the regions lie outside the container, in files of their own.
    pub(crate) fn is_split(&self) -> bool {
        self.archive.names().any(|name| name == "entities.dat")
    }

    /// Whether the version of the archive is Update Aquatic's or later.
    pub(crate) fn is_aquatic(&self) -> bool {
        self.archive.version() >= Some(11)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }
}

impl Storage for Container {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
        let bytes = self.files.get(path).map(|index| self.archive.file(*index).map(<[u8]>::to_vec));
        bytes.transpose().map_err(SaveError::file(path))
    }

    fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        Ok(children(folder, self.paths()))
    }

    fn level_candidates(&self, _: &Path) -> Result<Vec<PathBuf>, SaveError> {
        Ok(self.paths().cloned().collect())
    }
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
