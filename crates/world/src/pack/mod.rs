//! Mods that need no compiler: TOML files that add, change and remove what a world is made of.

mod apply;
mod biomes;
mod blocks;
mod building;
mod decoration;
mod ledger;
mod loader;
mod loot;
mod mobs;
mod ores;
mod placing;
mod plants;
mod scope;
mod show;
mod spikes;
mod structures;
mod trees;
mod value;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use self::apply::apply;
pub use self::ledger::{NoteKind, PackNote};
use self::value::Value;

/// A pack: a TOML file that changes world generation, described in `docs/packs.md`.
/// [`WorldBuilder::pack`](crate::WorldBuilder::pack) loads it.
///
/// Reading a pack checks its syntax and format version. What its rows mean depends on the game and on the packs before
/// it, so they are checked when a world is built.
///
/// ```
/// use worldloom_world::{Pack, World};
///
/// let pack = Pack::parse("typo.toml", "format = 1\n[[ore]]\nblock = 'spunge'")?;
/// let refusal = World::builder().pack(pack).build().unwrap_err();
/// assert_eq!(refusal.to_string(), "typo.toml:3: unknown block spunge: did you mean sponge?");
/// # Ok::<(), worldloom_world::PackError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    name: Arc<str>,
    text: Arc<str>,
}

impl Pack {
    /// The version of the pack format that this library reads and writes.
    pub const FORMAT: i64 = 1;
    /// The largest size of a pack, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a pack from a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, PackError> {
        let (name, mut bytes) = (path.as_ref().to_string_lossy(), Vec::new());
        let read = File::open(&path).and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        let unreadable = |cause: io::Error| format!("{cause}\nhint: give the path of a pack, which is a .toml file");
        read.map_err(|cause| PackError::about(&name, unreadable(cause)))?;
        Self::parse(&name, bytes)
    }

    /// Reads a pack from bytes in UTF-8 or, after a byte order mark, UTF-16. Messages call the pack `name`.
    pub fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, PackError> {
        Self::check_size(name, bytes.as_ref())?;
        Self::from_text(name, &encoding_rs::UTF_8.decode(bytes.as_ref()).0)
    }

    fn check_size(name: &str, bytes: &[u8]) -> Result<(), PackError> {
        if bytes.len() > Self::MAX_BYTES {
            let cause = format!("a pack may have at most {} bytes\nhint: split it into several", Self::MAX_BYTES);
            return Err(PackError::about(name, cause));
        }
        Ok(())
    }

    /// Reads a pack from its text. A program that reads packs only so is spared the tables of all other encodings.
    pub fn from_text(name: &str, text: &str) -> Result<Self, PackError> {
        Self::check_size(name, text.as_bytes())?;
        let pack = Self { name: name.into(), text: text.into() };
        let document = pack.document()?;
        let root = Value::root(&pack, &document);
        let Some(format) = root.peek("format") else {
            return Err(root.error(format!("the pack names no format\nhint: begin it with format = {}", Self::FORMAT)));
        };
        match format.whole(1..=i64::MAX)? {
            Self::FORMAT => root.table(&apply::top_keys()).map(drop)?,
            newer => return Err(format.error(format!("format {newer} is too new\nhint: update Worldloom"))),
        }
        Ok(pack.clone())
    }

    /// The pack's name in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pack's TOML text.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn document(&self) -> Result<Spanned<DeValue<'_>>, PackError> {
        let table = DeTable::parse(&self.text).map_err(|fault| {
            let place = self.place(fault.span().map_or(0, |span| span.start));
            let line = self.text.lines().nth(place.line.unwrap_or(1) - 1).unwrap_or_default();
            // These characters come with text copied from a web page, and look just like the right ones.
            let hint = match line.contains(['\u{a0}', '“', '”', '‘', '’']) {
                true => "retype the line, which has a no-break space or curly quotes",
                false => "a pack is TOML; `worldloom pack show` prints a valid one",
            };
            PackError { place, cause: format!("{}\nhint: {hint}", fault.message()) }
        })?;
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    fn place(&self, offset: usize) -> PackPlace {
        let line = 1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        PackPlace { pack: self.name.to_string(), line: Some(line) }
    }
}

/// A place in a pack. It prints as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackPlace {
    /// The pack's name.
    pub pack: String,
    /// The line, from 1; `None` for the file as a whole.
    pub line: Option<usize>,
}

impl fmt::Display for PackPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pack)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// Why a pack cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct PackError {
    /// The pack and line of the error.
    pub place: PackPlace,
    /// The description of the error, and how to fix it.
    pub cause: String,
}

impl PackError {
    fn about(pack: &str, cause: String) -> Self {
        Self { place: PackPlace { pack: pack.to_owned(), line: None }, cause }
    }
}
