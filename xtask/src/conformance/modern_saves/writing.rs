//! What we write against what the game wrote: real chunks encoded again, and the tags of our own saves.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use worldloom_model::{ChunkArea, ChunkPos, ChunkStatus, Compound, Tag};
use worldloom_save::{PalettedEncoder, Save, decode_chunk};
use worldloom_survey::verify::Share;
use worldloom_world::Export;

use super::{Specimen, specimens, status};
use crate::conformance::tags::Types;
use crate::conformance::{Reference, Table};

/// One save of each layout.
const SAVES: [&str; 5] = ["java-1.20.1-a", "java-1.21.4-a", "java-1.21.11-b", "java-26.1-b", "java-26.2-b"];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut specimens = specimens(reference, &SAVES)?;
    specimens.retain(|it| it.save.takes_paletted_chunks());
    let mut same = Share::default();
    let mut by_release = BTreeMap::<String, [Types; 2]>::new();
    for specimen in &specimens {
        same += encode_again(specimen)?;
        // Paper leaves out some of the game's tags.
        if !specimen.name.contains("paper") {
            let [real, ours] = by_release.entry(specimen.save.saved_by().to_string()).or_default();
            real.add_save(&specimen.save)?;
            add_own_save(specimen, ours)?;
        }
    }
    table.row("Real chunks that are encoded again with the same contents and tags", same.equal, same.total, 100.0);
    for (release, [real, ours]) in by_release {
        ours.report(&real, &release, table);
        // Level.dat's tags, and those of a chunk that every kind has. Deeper ones depend on what the land holds.
        let is_fixed = |path: &&String| path.matches('/').count() == 1 || path.to_lowercase().starts_with("/data/");
        let has = |path: &String| ours.paths().any(|own| own == path) || path.contains("DataPacks/");
        let fixed: Vec<_> = real.paths().filter(is_fixed).filter(|path| !path.ends_with("[]")).collect();
        fixed.iter().filter(|path| !has(path)).for_each(|path| println!("{release}: we lack {path}"));
        let found = fixed.iter().filter(|path| has(path)).count();
        table.row(format!("{release}: the game's tags that we write too"), found as u64, fixed.len() as u64, None);
    }
    Ok(())
}

fn encode_again(specimen: &Specimen) -> Result<Share> {
    let Specimen { save, dimension, name, .. } = specimen;
    let mut same = Share::default();
    for pos in save.regions(*dimension)? {
        let region = save.region(*dimension, pos)?;
        for pos in region.positions() {
            let root = region.tags(pos)?.unwrap_or_default();
            let real = decode_chunk(&root)?;
            // The chunks that hold only a start have been cut back by an editor.
            if status(&real) < ChunkStatus::Noise {
                continue;
            }
            let encoder = PalettedEncoder::new(save.saved_by(), 0, *dimension, real.range(), |_| false);
            let own_root = encoder.context("no layout")?.encode(&real).blocks.tags()?;
            let ours = decode_chunk(&own_root)?;
            let mut diagonals = real.range().ys().flat_map(|y| (0..16).map(move |at| pos.block(at, y, at)));
            let is_same = (ours.states(), &ours.records) == (real.states(), &real.records)
                && ours.block_entities == real.block_entities
                && diagonals.all(|pos| ours.light_at(pos) == real.light_at(pos))
                && (names(&own_root) == names(&root) || name.contains("paper"));
            if !is_same {
                println!("{name}: chunk {pos} of the {dimension} differs");
            }
            same += is_same.into();
        }
    }
    Ok(same)
}

fn names(root: &Compound) -> BTreeSet<(&String, bool)> {
    root.iter().map(|(name, tag)| (name, matches!(tag, Tag::Compound(_)))).collect()
}

/// Makes the real save's richest chunk, so that both have block entities of the same kinds.
fn add_own_save(specimen: &Specimen, types: &mut Types) -> Result<()> {
    let chunks = specimen.save.chunks(specimen.dimension)?;
    let richest = chunks.values().max_by_key(|chunk| chunk.block_entities.len());
    let area = ChunkArea::single(richest.map_or(ChunkPos::default(), |chunk| chunk.pos));
    let folder = tempfile::tempdir()?;
    Export::new(&specimen.world(false)?, area)?.write(folder.path())?;
    types.add_save(&Save::open(folder.path())?)
}
