//! `worldloom.json`, in which a save records what made it.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use worldloom_model::{ChunkArea, Compound, Dimension, WorldOptions};

use crate::storage::{Sink, Storage};
use crate::{Circle, Damage, Outline, SaveError, Shard};

pub(crate) const FILE: &str = "worldloom.json";
const INPUTS_FILE: &str = "worldloom-inputs.dat";
const VERSION: u32 = 1;

/// Everything that made a save, much of which `level.dat` has no place for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The seed and the options.
    pub options: WorldOptions,
    /// The [revision](Self::GENERATOR_REVISION) of the generator that began the save.
    pub generator_revision: u32,
    /// The finished chunks that were asked for.
    pub areas: BTreeMap<Dimension, ChunkArea>,
    /// For a dimension in which only a circle was asked for, that circle. Its entry in `areas` is the square about it.
    pub circles: BTreeMap<Dimension, Circle>,
    /// The share of the regions that this folder holds, if it does not hold all.
    pub shard: Option<Shard>,
    /// The name and the checksum of each data pack, in order. They are kept in `datapacks`.
    pub data_packs: Vec<(String, u32)>,
    /// The areas added later, in a world whose mods add something. No flag in a chunk says where mods have run.
    pub extensions: Vec<(Dimension, ChunkArea)>,
    /// Bulky inputs by name, such as a heightmap. They are kept in `worldloom-inputs.dat`.
    pub inputs: Compound,
    /// The name and the text of each pack, in order. They are kept as `worldloom-pack-1.toml` and so on.
    pub packs: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// x, z, width and depth, in chunks.
type StoredArea = (i32, i32, u32, u32);

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    options: WorldOptions,
    #[serde(default)]
    generator_revision: u32,
    chunks: BTreeMap<String, StoredArea>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    circles: BTreeMap<String, Circle>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    data_packs: Vec<(String, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extensions: Vec<(String, StoredArea)>,
    inputs: Vec<String>,
    #[serde(default)]
    packs: Vec<String>,
}

impl Recipe {
    /// Rises with each release of Worldloom that corrects the blocks of some game.
    pub const GENERATOR_REVISION: u32 = 1;

    /// A recipe with no land and no inputs.
    pub fn new(options: WorldOptions) -> Self {
        Self {
            options,
            generator_revision: Self::GENERATOR_REVISION,
            areas: BTreeMap::new(),
            circles: BTreeMap::new(),
            shard: None,
            data_packs: Vec::new(),
            extensions: Vec::new(),
            inputs: Compound::new(),
            packs: Vec::new(),
        }
    }

    /// The chunks of a dimension that were first asked for.
    pub fn outline(&self, dimension: Dimension) -> Option<Outline> {
        let circle = self.circles.get(&dimension).copied().map(Outline::Circle);
        circle.or(self.areas.get(&dimension).copied().map(Outline::Rectangle))
    }

    /// Each area of a dimension that has been asked for, first or later.
    pub fn all_areas(&self, dimension: Dimension) -> impl Iterator<Item = ChunkArea> {
        let later = self.extensions.iter().filter(move |(own, _)| *own == dimension).map(|(_, area)| area);
        self.areas.get(&dimension).into_iter().chain(later).copied()
    }

    pub(crate) fn write(&self, sink: &dyn Sink) -> Result<(), SaveError> {
        if !self.inputs.is_empty() {
            sink.put_dat(Path::new(INPUTS_FILE), &self.inputs)?;
        }
        for (place, (_, text)) in self.packs.iter().enumerate() {
            sink.put(&pack_path(Path::new(""), place), text.as_bytes())?;
        }
        sink.put(Path::new(FILE), self.to_json().as_bytes())
    }

    pub(crate) fn to_json(&self) -> String {
        let named = |dimension: &Dimension, at: &ChunkArea| (dimension.to_string(), (at.x, at.z, at.width, at.depth));
        let stored = Stored {
            version: VERSION,
            options: self.options.clone(),
            generator_revision: self.generator_revision,
            chunks: self.areas.iter().map(|(dimension, area)| named(dimension, area)).collect(),
            circles: self.circles.iter().map(|(dimension, circle)| (dimension.to_string(), *circle)).collect(),
            shard: self.shard,
            data_packs: self.data_packs.clone(),
            extensions: self.extensions.iter().map(|(dimension, area)| named(dimension, area)).collect(),
            inputs: self.inputs.keys().cloned().collect(),
            packs: self.packs.iter().map(|(name, _)| name.clone()).collect(),
        };
        serde_json::to_string_pretty(&stored).expect("its keys are strings") + "\n"
    }

    pub(crate) fn read(store: &dyn Storage, folder: &Path) -> Result<Option<Self>, SaveError> {
        let path = folder.join(FILE);
        let Some(text) = store.read(&path)? else { return Ok(None) };
        let damaged = |cause: &dyn Error| SaveError::file(&path)(Damage::Recipe(cause.to_string()));
        let Versioned { version } = serde_json::from_slice(&text).map_err(|cause| damaged(&cause))?;
        if version > VERSION {
            return Err(SaveError::NewerRecipe { path, version });
        }
        let stored: Stored = serde_json::from_slice(&text).map_err(|cause| damaged(&cause))?;
        let mut recipe = stored.parse().map_err(|cause| damaged(&*cause))?;
        if !stored.inputs.is_empty() {
            let path = folder.join(INPUTS_FILE);
            recipe.inputs = store.read_dat(&path)?.ok_or_else(|| SaveError::io(&path)(ErrorKind::NotFound.into()))?;
        }
        for (place, name) in stored.packs.into_iter().enumerate() {
            let path = pack_path(folder, place);
            let text = store.read(&path)?.ok_or_else(|| SaveError::io(&path)(ErrorKind::NotFound.into()))?;
            recipe.packs.push((name, String::from_utf8_lossy(&text).into_owned()));
        }
        Ok(Some(recipe))
    }
}

fn pack_path(folder: &Path, place: usize) -> PathBuf {
    folder.join(format!("worldloom-pack-{}.toml", place + 1))
}

impl Stored {
    fn parse(&self) -> Result<Recipe, Box<dyn Error>> {
        let mut recipe = Recipe { generator_revision: self.generator_revision, ..Recipe::new(self.options.clone()) };
        for (dimension, area) in &self.chunks {
            recipe.areas.insert(dimension.parse()?, parse_area(*area)?);
        }
        for (dimension, circle) in &self.circles {
            parse_area((circle.x >> 4, circle.z >> 4, circle.radius >> 3, 0))?;
            recipe.circles.insert(dimension.parse()?, *circle);
        }
        recipe.shard = self.shard;
        recipe.data_packs.clone_from(&self.data_packs);
        if self.shard.is_some_and(|shard| !(1..=shard.count).contains(&shard.number)) {
            return Err("its shard is not one of its shards".into());
        }
        for (dimension, area) in &self.extensions {
            recipe.extensions.push((dimension.parse()?, parse_area(*area)?));
        }
        Ok(recipe)
    }
}

fn parse_area((x, z, width, depth): StoredArea) -> Result<ChunkArea, &'static str> {
    const REACH: u32 = 1 << 22;
    let is_inside = [x.unsigned_abs(), z.unsigned_abs(), width, depth].iter().all(|chunks| *chunks <= REACH);
    is_inside.then_some(ChunkArea::new(x, z, width, depth)).ok_or("an area lies outside every world")
}
