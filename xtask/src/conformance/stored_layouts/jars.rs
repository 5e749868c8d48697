//! The structures of the reference's jars, most of which lack their templates.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{Cursor, Read};
use std::rc::Rc;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{Dimension, Game};
use worldloom_modern_structures::{Starts, Structures};
use worldloom_modern_terrain::{Blueprint, Preset, Terrain};
use zip::ZipArchive;

use crate::conformance::Reference;
use crate::conformance::terrain::{read, release};

/// The oldest jar that has templates. It lends them to the older ones, whose own may differ.
const LENDER: &str = "1.21.11";

/// Each jar, with the first release that it serves.
const JARS: [(&str, &str); 10] = [
    ("1.19.4", "1.19.4"),
    ("1.20", "1.20.1"),
    ("1.20.3", "1.20.4"),
    ("1.21", "1.21.1"),
    ("1.21.4", "1.21.4"),
    ("1.21.5", "1.21.5"),
    ("1.21.7", "1.21.8"),
    (LENDER, LENDER),
    ("26.1", "26.1.2"),
    ("26.2", "26.2"),
];

type Files = Vec<(String, Vec<u8>)>;

/// One dimension of a save.
pub(super) struct Sample {
    pub(super) data: Rc<GameData>,
    pub(super) land: Blueprint,
    pub(super) terrain: Terrain,
    pub(super) starts: Starts,
    /// The jar has its own templates.
    pub(super) has_templates: bool,
}

impl Sample {
    /// The words that set apart the figures of jars with and without templates.
    pub(super) fn label(has_templates: bool) -> &'static str {
        if has_templates { "1.21.11 and later" } else { "older, on the templates of 1.21.11" }
    }
}

pub(super) struct Jars<'a> {
    reference: &'a Reference,
    lent: Files,
    data: HashMap<&'static str, Rc<GameData>>,
    structures: HashMap<(&'static str, Dimension), (Blueprint, Structures)>,
}

fn unzip(reference: &Reference, jar: &str) -> Result<Files> {
    let mut archive = ZipArchive::new(Cursor::new(read(reference, &format!("data/{jar}.zip"))?))?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index)?;
        let (path, mut bytes) = (file.name()?.into_owned(), Vec::new());
        if Pack::needs(&path) {
            file.read_to_end(&mut bytes)?;
            files.push((path, bytes));
        }
    }
    Ok(files)
}

impl<'a> Jars<'a> {
    pub(super) fn new(reference: &'a Reference) -> Result<Self> {
        let mut lent = unzip(reference, LENDER)?;
        lent.retain(|(path, _)| path.ends_with(".nbt"));
        Ok(Self { reference, lent, data: HashMap::new(), structures: HashMap::new() })
    }

    /// A dimension of a save that an index describes. `None` if no jar serves its release.
    pub(super) fn sample(&mut self, save: &Value, dimension: Dimension) -> Result<Option<Sample>> {
        let game = release(save["version"].as_str().context("no version")?)?;
        let serves = |(first, _): &&(&str, &str)| release(first).is_ok_and(|first| game.since(first));
        let Some(&(_, jar)) = JARS.iter().rfind(serves) else { return Ok(None) };
        let has_templates = game.since(release(LENDER)?);
        if !self.data.contains_key(jar) {
            self.data.insert(jar, Rc::new(self.read(jar, has_templates)?));
        }
        let data = self.data[jar].clone();
        if let Entry::Vacant(slot) = self.structures.entry((jar, dimension)) {
            let land = Blueprint::new(data.game(), dimension, &Preset::Default, None)?;
            slot.insert((land.clone(), Structures::new(&data, &land)?));
        }
        let (land, structures) = self.structures[&(jar, dimension)].clone();
        let seed = save["seed"].as_str().context("no seed")?.parse()?;
        Ok(Some(Sample { data, terrain: land.seeded(seed), land, starts: structures.seeded(seed), has_templates }))
    }

    fn read(&self, jar: &str, has_templates: bool) -> Result<GameData> {
        let game = release(jar)?;
        let folder = if game.since(Game::java(1, 21, 0)) { "/structure/" } else { "/structures/" };
        let lent = self.lent.iter().filter(|_| !has_templates);
        let lent = lent.map(|(path, bytes)| (path.replacen("/structure/", folder, 1), bytes.clone()));
        let pack = Pack::from_files(jar, unzip(self.reference, jar)?.into_iter().chain(lent))?;
        Ok(GameData::new(game, Some(&pack), &[])?)
    }
}
