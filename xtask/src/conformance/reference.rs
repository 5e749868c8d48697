//! The folder of real saves, and what its indexes say about each.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use worldloom_model::{Game, Platform, WorldOptions};
use worldloom_save::Save;

/// The reference folder.
pub(super) struct Reference {
    /// Its path.
    pub(super) dir: PathBuf,
    /// Whether a filter left some saves out, so that a figure may have nothing to count.
    pub(super) filtered: bool,
    /// The Java and console saves that the filter lets through.
    pub(super) worlds: Vec<RealWorld>,
}

/// One real save.
pub(super) struct RealWorld {
    pub(super) name: String,
    pub(super) save: Save,
    /// The save's options, with the game and platform of its index entry.
    pub(super) options: WorldOptions,
    /// Its entry in the index.
    pub(super) index: Value,
}

impl Reference {
    pub(super) fn open(dir: &Path, filter: Option<&str>) -> Result<Self> {
        let mut reference = Self { dir: dir.to_owned(), filtered: filter.is_some(), worlds: Vec::new() };
        let (java, console) = (reference.json("worlds/index.json")?, reference.json("console-worlds/index.json")?);
        let java = java["worlds"].as_object().into_iter().flatten().map(|(name, index)| ("worlds", &**name, index));
        let console = console["worlds"].as_array().into_iter().flatten();
        let console = console.filter_map(|index| Some(("console-worlds", index["name"].as_str()?, index)));
        for (folder, name, index) in java.chain(console).filter(|(_, name, _)| name.contains(filter.unwrap_or(""))) {
            let save = Save::open(dir.join(folder).join(name))?;
            let mut options = save.level().options.clone();
            // A range of releases, as in b1.6.6-b1.7.2, counts as its last.
            options.game = match index["version"].as_str().and_then(|version| version.rsplit('-').next()) {
                Some(version) => {
                    version.strip_prefix('b').map_or(format!("java-{version}"), |v| format!("beta-{v}")).parse()?
                }
                None => Game::CONSOLE,
            };
            options.platform = index["platform"].as_str().map_or(Ok(Platform::default()), str::parse)?;
            reference.worlds.push(RealWorld { name: name.to_owned(), save, options, index: index.clone() });
        }
        ensure!(!reference.worlds.is_empty(), "no topic or save matches the filter");
        Ok(reference)
    }

    /// A JSON file of the folder.
    pub(super) fn json(&self, name: &str) -> Result<Value> {
        let path = self.dir.join(name);
        let text = fs::read(&path).with_context(|| format!("{} is not in the reference folder", path.display()))?;
        serde_json::from_slice(&text).with_context(|| path.display().to_string())
    }
}
