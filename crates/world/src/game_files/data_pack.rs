//! One of the game's data packs.

use std::path::Path;
use std::sync::Arc;

use worldloom_gamedata::Pack;
use worldloom_save::{PackContents, Save, SaveError};

use super::error::GameFileError;

/// A data pack for Java 1.18.2 or later, read into memory. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct DataPack {
    name: Arc<str>,
    contents: Arc<PackContents>,
    pub(super) files: Arc<Pack>,
}

impl DataPack {
    /// Reads a zip or a folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, GameFileError> {
        let path = path.as_ref();
        Self::parse(&path.display().to_string(), PackContents::read(path, is_read).map_err(unreadable)?)
    }

    /// The packs that a save holds and has switched on, lowest first, but for those that leave generation alone.
    pub fn of_save(save: &Save) -> Result<Vec<Self>, GameFileError> {
        let stored = save.generating_packs(is_read).map_err(unreadable)?;
        stored.into_iter().map(|(name, contents)| Self::parse(&name, contents)).collect()
    }

    /// A pack that is in memory already. Errors call it `name`.
    pub fn parse(name: &str, contents: PackContents) -> Result<Self, GameFileError> {
        let files = match &contents {
            PackContents::Zip(bytes) => Pack::from_zip(name, bytes)?,
            PackContents::Files(files) => Pack::from_files(name, files.iter().cloned())?,
        };
        Ok(Self { name: name.into(), contents: Arc::new(contents), files: Arc::new(files) })
    }

    /// The pack's path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this is one of the game's jars, and no pack.
    pub fn is_jar(&self) -> bool {
        ["version.json", super::jar::MANSION_ENTRANCE].iter().any(|file| self.files.bytes(file).is_some())
    }

    /// The bytes from which [`parse`](Self::parse) makes this pack again.
    pub fn contents(&self) -> &PackContents {
        &self.contents
    }
}

/// A new save gets a copy of the pack, so the files that only the game reads are kept too.
fn is_read(path: &str) -> bool {
    Pack::needs(path) || PackContents::is_game_file(path)
}

fn unreadable(cause: SaveError) -> GameFileError {
    GameFileError::Unreadable(cause.to_string())
}
