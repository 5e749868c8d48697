//! The files of one jar or data pack.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use worldloom_model::Game;
use zip::ZipArchive;

use crate::json::{Document, Result};
use crate::{DataError, limits};

pub(crate) const MANIFEST: &str = "pack.mcmeta";
const VERSION: &str = "version.json";

/// The folders of a namespace whose JSON is kept.
const KEPT: [&str; 6] = ["dimension", "loot_table", "tags/block", "tags/worldgen/", "trial_spawner/", "worldgen/"];

/// The folders of a jar from before 1.13 whose files are kept.
const KEPT_ASSETS: [&str; 2] = ["assets/minecraft/structures/", "assets/minecraft/loot_tables/chests/"];

/// A path within a pack: the overlay, which is empty for the pack itself, the namespace, and the rest.
pub(crate) fn split(path: &str) -> Option<[&str; 3]> {
    let (overlay, within) = match path.strip_prefix("data/") {
        Some(within) => ("", within),
        None => path.split_once("/data/")?,
    };
    let (namespace, rest) = within.split_once('/')?;
    Some([overlay, namespace, rest])
}

/// A jar or a data pack, unpacked as far as world generation needs.
#[derive(Clone, Debug)]
pub struct Pack {
    pub(crate) name: String,
    /// Every path under `data`, and the bytes of those that are [`needed`](Self::needs).
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    size: u64,
}

impl Pack {
    /// Whether the bytes of the file at this path are read. Of other files only the path counts.
    pub fn needs(path: &str) -> bool {
        let is_json = |rest: &str| rest.ends_with(".json") && KEPT.iter().any(|it| rest.starts_with(it));
        let kept = |[_, _, rest]: [&str; 3]| is_json(rest) || rest.starts_with("structure") && rest.ends_with(".nbt");
        let is_asset = KEPT_ASSETS.iter().any(|folder| path.starts_with(folder));
        path == MANIFEST || path == VERSION || is_asset || split(path).is_some_and(kept)
    }

    /// A folder's files, by their paths within it, with `/` between the parts. Errors call it `name`.
    ///
    /// # Errors
    /// If it is past the [`limits`].
    pub fn from_files(name: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self> {
        let mut pack = Self { name: name.to_owned(), files: BTreeMap::new(), size: 0 };
        files.into_iter().try_for_each(|(path, bytes)| pack.add(path, bytes))?;
        Ok(pack)
    }

    /// A zipped pack, a client jar, a server jar, or the bundle that holds one. Errors call it `name`.
    ///
    /// # Errors
    /// If it is no zip, or is past the [`limits`].
    pub fn from_zip(name: &str, bytes: &[u8]) -> Result<Self> {
        let (pack, bundled) = Self::unzip(name, bytes)?;
        bundled.map_or(Ok(pack), |jar| Ok(Self::unzip(name, &jar)?.0))
    }

    /// The pack, and the bytes of the jar that it wraps, if any.
    fn unzip(name: &str, bytes: &[u8]) -> Result<(Self, Option<Vec<u8>>)> {
        let damaged = |error: &dyn std::error::Error| DataError::new(name, "", format!("cannot be unzipped: {error}"));
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|it| damaged(&it))?;
        let mut pack = Self::from_files(name, [])?;
        if archive.len() > limits::FILES {
            return Err(pack.too_many_files());
        }
        for index in 0..archive.len() {
            let Some(path) = archive.name_for_index(index) else { continue };
            let path = path.map_err(|it| damaged(&it))?.into_owned();
            let mut read = |limit: u64| {
                let mut bytes = Vec::new();
                let file = archive.by_index(index).map_err(|it| damaged(&it))?;
                file.take(limit + 1).read_to_end(&mut bytes).map_err(|it| damaged(&it))?;
                Ok(bytes)
            };
            if path.starts_with("META-INF/versions/") && path.ends_with(".jar") {
                let jar = read(limits::PACK_BYTES)?;
                pack.check_size(&path, jar.len() as u64, limits::PACK_BYTES)?;
                return Ok((pack, Some(jar)));
            }
            let bytes = if Self::needs(&path) { read(limits::FILE_BYTES)? } else { Vec::new() };
            pack.add(path, bytes)?;
        }
        Ok((pack, None))
    }

    fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<()> {
        if Self::needs(&path) {
            self.size += bytes.len() as u64;
            self.check_size(&path, bytes.len() as u64, limits::FILE_BYTES)?;
            if self.size > limits::PACK_BYTES {
                let problem = format!("the pack's world generation files pass {} MiB here", limits::PACK_BYTES >> 20);
                return Err(DataError::new(self.file(&path), "", problem));
            }
            self.files.insert(path, bytes);
        } else if split(&path).is_some() && !path.ends_with('/') {
            self.files.insert(path, Vec::new());
        }
        if self.files.len() > limits::FILES { Err(self.too_many_files()) } else { Ok(()) }
    }

    fn check_size(&self, path: &str, size: u64, limit: u64) -> Result<()> {
        if size > limit {
            return Err(DataError::new(self.file(path), "", format!("is larger than {} MiB", limit >> 20)));
        }
        Ok(())
    }

    fn too_many_files(&self) -> DataError {
        DataError::new(&self.name, "", format!("has more than {} files", limits::FILES))
    }

    /// The name by which errors call one of its files.
    pub(crate) fn file(&self, path: &str) -> String {
        format!("{}/{}", self.name, path.escape_debug())
    }

    /// The bytes of a file that is [`needed`](Self::needs), if the pack has it.
    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).filter(|_| Self::needs(path)).map(Vec::as_slice)
    }

    pub(crate) fn document(&self, path: &str) -> Option<Result<Document>> {
        Some(Document::parse(self.file(path), self.files.get(path)?))
    }

    /// The release that a jar is of. A snapshot counts as the release that its name starts with.
    ///
    /// # Errors
    /// If it is no jar of a known release.
    pub fn release(&self) -> Result<Game> {
        let problem = "has no version.json, so it is not the jar of Minecraft 1.14 or later";
        let document = self.document(VERSION).ok_or_else(|| DataError::new(&self.name, "", problem))??;
        let id = document.root().get("id")?;
        let number = id.str()?.split(['-', ' ']).next().unwrap_or_default();
        // On its own, `java-1.21` would mean the last release of that series.
        let patch = if number.matches('.').count() == 1 { ".0" } else { "" };
        format!("java-{number}{patch}").parse().map_err(|_| id.error(format!("{} is not a known release", id.value)))
    }
}
