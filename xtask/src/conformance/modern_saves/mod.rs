//! The saves of Java 1.18 and later: read, written, checked by `verify`, and extended.

mod edits;
mod writing;

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{Chunk, ChunkStatus, Dimension};
use worldloom_save::Save;
use worldloom_world::World;

use super::terrain::read;
use super::{Reference, Table};

/// One dimension of one real save.
struct Specimen {
    name: String,
    save: Save,
    dimension: Dimension,
    jar: PathBuf,
}

impl Specimen {
    /// The world of the save. It has structures only where the jar has their templates, unless `as_saved`.
    fn world(&self, as_saved: bool) -> Result<World> {
        let builder = World::builder().options(self.save.level().options.clone()).dimension(self.dimension);
        let world = builder.jar(&self.jar).build()?;
        let is_whole = as_saved || world.check_jar(Default::default()).is_ok();
        Ok(if is_whole { world } else { world.to_builder().structures(false).build()? })
    }
}

fn status(chunk: &Chunk) -> ChunkStatus {
    chunk.records.as_ref().map_or(ChunkStatus::Empty, |records| records.status)
}

/// The dimensions of the saves in `names`, or with `--thorough` those of every save.
fn specimens(reference: &Reference, names: &[&str]) -> Result<Vec<Specimen>> {
    let index: Value = serde_json::from_slice(&read(reference, "index.json")?)?;
    let folder = reference.dir.join("modern");
    let mut specimens = Vec::new();
    for (name, entry) in index["worlds"].as_object().context("the index lists no saves")? {
        if !reference.thorough && !names.contains(&name.as_str()) {
            continue;
        }
        let save = Save::open(folder.join(name))?;
        let jar = folder.join(entry["data"].as_str().context("a save has no data")?);
        for &dimension in Dimension::ALL.iter().filter(|it| entry["dimensions"][it.name()].is_object()) {
            specimens.push(Specimen { name: name.clone(), save: save.clone(), dimension, jar: jar.clone() });
        }
    }
    Ok(specimens)
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    writing::check(reference, table)?;
    edits::check(reference, table)
}
