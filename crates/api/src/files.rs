//! The files that are dropped on the page.
//!
//! The page keeps them. A request names those that apply by their ids, and a file that is not here is asked for. So
//! no answer depends on an earlier request, and a server or a worker may start afresh at any time.

use std::sync::Arc;

use worldloom_save::{PackContents, Save, SaveError};
use worldloom_world::{DataPack, Pack};

use crate::recent::Recent;
use crate::refusal::{Refusal, Result};

/// The most files that apply at once.
pub(crate) const MOST_FILES: usize = 8;
/// The most bytes of one file.
pub(crate) const MOST_BYTES: usize = 256 << 20;

pub(crate) enum Dropped {
    Save(Box<Save>),
    Pack(Pack),
    DataPack(DataPack),
    Jar(DataPack),
}

impl Dropped {
    fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let ends_with = |ending| name.to_lowercase().ends_with(ending);
        if ends_with(".toml") {
            // The page has decoded it, which keeps 120 kB of encodings out of the site's engine.
            return Ok(Self::Pack(Pack::from_text(name, &String::from_utf8_lossy(&bytes))?));
        }
        let zip = bytes.starts_with(b"PK").then(|| bytes.clone());
        match (Save::from_bytes(name, bytes), zip) {
            (Err(SaveError::NotASave { .. }), Some(zip)) => {
                let pack = DataPack::parse(name, PackContents::Zip(zip))?;
                match (pack.is_jar(), ends_with(".jar")) {
                    (true, _) => Ok(Self::Jar(pack)),
                    (false, false) => Ok(Self::DataPack(pack)),
                    (false, true) => Err(Refusal::bad(format!(
                        "{name} is no jar that Worldloom reads\nhint: drop that of Minecraft 1.12.2, or of 1.18 or later"
                    ))),
                }
            }
            (save, _) => Ok(Self::Save(Box::new(save?))),
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Save(_) => "save",
            Self::Pack(_) => "pack",
            Self::DataPack(_) => "data-pack",
            Self::Jar(_) => "jar",
        }
    }
}

/// The files that have been sent, by their ids.
pub(crate) struct Files(Recent<String, Dropped>);

impl Files {
    pub(crate) fn new() -> Self {
        // One more, for the file that is being tried beside the others.
        Self(Recent::new(MOST_FILES + 1))
    }

    pub(crate) fn add(&self, id: String, name: &str, bytes: Vec<u8>) -> Result<Arc<Dropped>> {
        self.0.get_or(id, || Dropped::read(name, bytes))
    }

    pub(crate) fn get(&self, id: &str) -> Result<Arc<Dropped>> {
        self.0.get_or(id.to_owned(), || Err(Refusal::new(409, id)))
    }
}
