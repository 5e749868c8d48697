//! The templates and chest loot tables of Java 1.9 to 1.12.2.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use worldloom_model::{Block, Game, Inventory, StoredLoot};

use crate::json::{Document, Result};
use crate::loot::{ChestTable, Enchanter};
use crate::template::numeric_block;
use crate::{DataError, Pack, Template};

const TEMPLATES: &str = "assets/minecraft/structures/";
const LOOT_TABLES: &str = "assets/minecraft/loot_tables/";

/// The templates and chest loot tables in a jar of Java 1.9 to 1.12.2.
#[derive(Debug)]
pub struct Assets {
    jar: String,
    templates: BTreeMap<String, TemplateFile>,
    tables: BTreeMap<String, ChestTable>,
}

/// A template that is read when it is first asked for, since most jobs need only a few.
#[derive(Debug)]
struct TemplateFile {
    file: String,
    bytes: Vec<u8>,
    template: OnceLock<Result<Template<Block>>>,
}

impl TemplateFile {
    fn read(&self) -> Result<Template<Block>> {
        let unknown =
            |state: &str| DataError::new(&self.file, "palette", format!("{state} is not a block of Java 1.12"));
        Template::read(&self.file, &self.bytes)?.try_map(|state| numeric_block(state).ok_or_else(|| unknown(state)))
    }
}

/// The name, path and bytes of each file under `folder` that has this ending.
fn files<'a>(jar: &'a Pack, folder: &'a str, ending: &'a str) -> impl Iterator<Item = (&'a str, &'a str, &'a [u8])> {
    let named = move |(path, bytes): (&'a String, &'a Vec<u8>)| {
        Some((path.strip_prefix(folder)?.strip_suffix(ending)?, path.as_str(), bytes.as_slice()))
    };
    jar.files.iter().filter_map(named)
}

impl Assets {
    /// Reads the loot tables, and keeps the templates until they are asked for.
    ///
    /// # Errors
    /// If a loot table cannot be used.
    pub fn new(jar: &Pack) -> Result<Self> {
        let mut assets = Self { jar: jar.name.clone(), templates: BTreeMap::new(), tables: BTreeMap::new() };
        for (name, path, bytes) in files(jar, TEMPLATES, ".nbt") {
            let file = TemplateFile { file: jar.file(path), bytes: bytes.to_vec(), template: OnceLock::new() };
            assets.templates.insert(name.to_owned(), file);
        }
        for (name, path, bytes) in files(jar, LOOT_TABLES, ".json") {
            let table = ChestTable::read(&Document::parse(jar.file(path), bytes)?.root())?;
            assets.tables.insert(format!("minecraft:{name}"), table);
        }
        Ok(assets)
    }

    /// The template of this name, such as `igloo/igloo_top`.
    ///
    /// # Errors
    /// If the jar lacks the template, or has it damaged.
    pub fn template(&self, name: &str) -> Result<&Template<Block>> {
        let file = self.templates.get(name).ok_or_else(|| self.lacks("template", name))?;
        file.template.get_or_init(|| file.read()).as_ref().map_err(Clone::clone)
    }

    /// The contents of a container of `slots` slots once a player opens it in `game`.
    ///
    /// # Errors
    /// If the jar lacks the table, or the game has no such tables.
    pub fn roll(&self, game: Game, loot: &StoredLoot, slots: u8) -> Result<Inventory> {
        let found = self.tables.get(&loot.table).zip(Enchanter::of(game));
        let (table, enchanter) = found.ok_or_else(|| self.lacks("loot table", &loot.table))?;
        Ok(table.fill(enchanter, loot.seed, slots))
    }

    fn lacks(&self, what: &str, name: &str) -> DataError {
        DataError::new(&self.jar, "", format!("has no {what} {name}\nhint: name the jar of Minecraft 1.12.2"))
    }
}
