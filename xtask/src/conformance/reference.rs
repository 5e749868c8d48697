//! The folder of real saves, and what its indexes say about each.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use worldloom_model::{ChunkPos, Dimension, Game, Platform, WorldOptions};
use worldloom_save::Save;
use worldloom_survey::verify::{ChunkReport, Verifier};
use worldloom_world::World;

/// The reference folder.
pub(super) struct Reference {
    /// Its path.
    pub(super) dir: PathBuf,
    /// Whether a filter left some saves out, so that a figure may have nothing to count.
    pub(super) filtered: bool,
    /// Whether to check every chunk, where a topic would take a sample.
    pub(super) thorough: bool,
    /// The Java and console saves that the filter lets through.
    pub(super) worlds: Vec<RealWorld>,
    /// The spawn areas, straight from the game's servers, that the filter lets through.
    pub(super) fresh: Vec<RealWorld>,
    /// The saves of Java 1.7 to 1.12.2 that the filter lets through.
    pub(super) tall: Vec<RealWorld>,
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

impl RealWorld {
    fn open(folder: &Path, name: &str, index: &Value) -> Result<Self> {
        let save = Save::open(folder.join(name))?;
        let mut options = save.level().options.clone();
        // A range of releases, as in b1.6.6-b1.7.2, counts as its last.
        options.game = match index["version"].as_str().and_then(|version| version.rsplit('-').next()) {
            Some(version) => {
                version.strip_prefix('b').map_or(format!("java-{version}"), |v| format!("beta-{v}")).parse()?
            }
            None => Game::CONSOLE,
        };
        options.platform = index["platform"].as_str().map_or(Ok(Platform::default()), str::parse)?;
        Ok(Self { name: name.to_owned(), save, options, index: index.clone() })
    }

    /// The templates and loot tables that lie beside the saves of Java 1.7 to 1.12.2.
    pub(super) fn jar(&self) -> PathBuf {
        self.save.folder().with_file_name("data").join("1.12.2.zip")
    }

    /// The dimensions of which the save has chunks.
    pub(super) fn dimensions(&self) -> impl Iterator<Item = Dimension> {
        Dimension::ALL.iter().copied().filter(|dimension| self.index["dimensions"][dimension.name()].is_object())
    }

    /// The chunks that the index lists under `key` for a dimension.
    pub(super) fn listed_chunks(&self, dimension: Dimension, key: &str) -> HashSet<ChunkPos> {
        positions(&self.index["dimensions"][dimension.name()][key])
    }

    /// Compares each of the save's chunks in the dimension of `world` with that world's.
    pub(super) fn reports(&self, world: &World) -> Result<Vec<ChunkReport>> {
        let trimmed = fs::read(self.save.folder().join("trimmed-neighbours.json"));
        let trimmed: Value = trimmed.map_or(Ok(Value::Null), |text| serde_json::from_slice(&text))?;
        let populated = positions(&trimmed[world.dimension().name()]["populated"]);
        let mut reports = Vec::new();
        Verifier::new(&self.save, world).with_trimmed(populated).run(|report| reports.push(report))?;
        Ok(reports)
    }
}

fn positions(list: &Value) -> HashSet<ChunkPos> {
    let position = |pair: &Value| Some(ChunkPos::new(pair[0].as_i64()? as i32, pair[1].as_i64()? as i32));
    list.as_array().into_iter().flatten().filter_map(position).collect()
}

impl Reference {
    pub(super) fn open(dir: &Path, filter: Option<&str>) -> Result<Self> {
        let mut reference = Self {
            dir: dir.to_owned(),
            filtered: filter.is_some(),
            thorough: false,
            worlds: Vec::new(),
            fresh: Vec::new(),
            tall: Vec::new(),
        };
        let filter = filter.unwrap_or("");
        reference.worlds = reference.saves_in("worlds", filter)?;
        reference.worlds.extend(reference.saves_in("console-worlds", filter)?);
        reference.fresh = reference.saves_in("worlds-fresh", filter)?;
        reference.tall = reference.saves_in("worlds-1.12", filter)?;
        let has_saves = [&reference.worlds, &reference.fresh, &reference.tall].iter().any(|saves| !saves.is_empty());
        ensure!(has_saves, "no topic or save matches the filter");
        Ok(reference)
    }

    /// The saves of a folder whose names contain `filter`. An index lists them by name, or as entries that hold a name.
    fn saves_in(&self, folder: &str, filter: &str) -> Result<Vec<RealWorld>> {
        let index = self.json(&format!("{folder}/index.json"))?;
        let keyed = index["worlds"].as_object().into_iter().flatten().map(|(name, entry)| (&**name, entry));
        let listed = index["worlds"].as_array().into_iter().flatten();
        let listed = listed.filter_map(|entry| Some((entry["name"].as_str()?, entry)));
        let chosen = keyed.chain(listed).filter(|(name, _)| name.contains(filter));
        chosen.map(|(name, entry)| RealWorld::open(&self.dir.join(folder), name, entry)).collect()
    }

    /// A JSON file of the folder.
    pub(super) fn json(&self, name: &str) -> Result<Value> {
        let path = self.dir.join(name);
        let text = fs::read(&path).with_context(|| format!("{} is not in the reference folder", path.display()))?;
        serde_json::from_slice(&text).with_context(|| path.display().to_string())
    }
}
