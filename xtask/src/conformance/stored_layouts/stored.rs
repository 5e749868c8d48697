//! The starts and the references that saved chunks store.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use worldloom_model::{ChunkPos, Compound, Tag};
use worldloom_modern_terrain::Scratch;

use super::jars::{Jars, Sample};
use crate::conformance::terrain::Tally;
use crate::conformance::terrain::layouts::{MOVED_LATER, at, compound, int, list, longs, text};
use crate::conformance::terrain::saves::Regions;
use crate::conformance::{Reference, Table};

/// The flags that a piece sets as it is built. A save may hold it built or not.
const FLAGS: [&str; 5] = ["hps", "Chest", "Mob", "Witch", "Cat"];
const FLAG_PREFIXES: [&str; 2] = ["placed", "hasPlaced"];
/// The tags, besides its box, that say at what height a piece has been built.
const HEIGHTS: [&str; 3] = ["HPos", "TPY", "height_adjusted"];

/// Whether the expansion hack makes a structure's boxes taller. They shrink back once the game has reloaded them.
pub(super) fn is_expanded(structure: &str) -> bool {
    structure.contains("village") || structure.contains("outpost")
}

/// A piece's tags, without those that building changes.
fn lasting(structure: &str, piece: &Tag) -> Compound {
    let mut tags = compound(piece).cloned().unwrap_or_default();
    tags.retain(|name, _| !FLAGS.contains(&name.as_str()) && !FLAG_PREFIXES.iter().any(|it| name.starts_with(it)));
    if MOVED_LATER.iter().any(|kind| structure.contains(kind)) {
        tags.retain(|name, _| !HEIGHTS.contains(&name.as_str()));
        if let Some(Tag::IntArray(corners)) = tags.get_mut("BB") {
            corners[4] -= std::mem::take(&mut corners[1]);
        }
    }
    tags
}

/// The first way in which two starts differ.
fn difference(structure: &str, ours: &Compound, theirs: &Compound) -> Option<String> {
    let [own, games] = [ours, theirs].map(|start| list(start.get("Children")));
    for (place, (own, games)) in own.iter().zip(games).enumerate() {
        let [mut own, games] = [own, games].map(|piece| lasting(structure, piece));
        if let (Some(Tag::IntArray(own)), Some(Tag::IntArray(games))) = (own.get_mut("BB"), games.get("BB"))
            && is_expanded(structure)
        {
            own[4] = own[4].min(games[4]);
        }
        if let Some(name) = own.keys().chain(games.keys()).find(|name| own.get(*name) != games.get(*name)) {
            return Some(format!("piece {place} has {name} {:?} for {:?}", own.get(name), games.get(name)));
        }
    }
    if own.len() != games.len() {
        return Some(format!("{} pieces for {}", own.len(), games.len()));
    }
    // `references` counts the maps that point at a structure.
    let differs = |name: &&String| ours.get(*name) != theirs.get(*name) && *name != "Children" && *name != "references";
    ours.keys().chain(theirs.keys()).find(differs).map(|name| format!("another {name}"))
}

#[derive(Default)]
struct Tallies {
    /// By whether the jar has templates, and by whether the structure is a jigsaw.
    layouts: BTreeMap<(bool, bool), Tally>,
    references: Tally,
    /// The lists of several starts of one structure, whose order is that in which they are built.
    orders: Tally,
}

pub(super) fn check(reference: &Reference, jars: &mut Jars, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/index.json")?;
    let mut tallies = Tallies::default();
    let mut scratch = Scratch::default();
    for (name, world) in index["worlds"].as_object().context("the index lists no worlds")? {
        for dimension in world["dimensions"].as_object().into_iter().flat_map(|it| it.keys()) {
            let Some(sample) = jars.sample(world, dimension.parse()?)? else { continue };
            for chunk in Regions::new(reference.dir.join("modern").join(name), dimension.parse()?).all()? {
                compare(name, &sample, &mut scratch, &chunk, &mut tallies);
            }
        }
    }
    for (&(has_templates, is_jigsaw), tally) in tallies.layouts.iter().rev() {
        let kind = if is_jigsaw { "jigsaw" } else { "coded" };
        let what = format!("Stored {kind} layouts, tag for tag, {}", Sample::label(has_templates));
        tally.report_with(table, &what, has_templates.then_some(100.0));
    }
    tallies.references.report(table, "Chunks with the stored references, 1.21.11 and later");
    tallies.orders.report(table, "Their lists of several starts that are in our order");
    Ok(())
}

fn compare(world: &str, sample: &Sample, scratch: &mut Scratch, chunk: &Compound, tallies: &mut Tallies) {
    let pos = ChunkPos::new(int(chunk, "xPos"), int(chunk, "zPos"));
    let entries = |key| at(chunk, &["structures", key]).and_then(compound).into_iter().flatten();
    for (structure, theirs) in entries("starts").filter_map(|(id, start)| Some((id, compound(start)?))) {
        let Some(first) = list(theirs.get("Children")).first().and_then(compound) else { continue };
        let starts = sample.starts.of_chunk(&sample.terrain, scratch, pos);
        let ours = starts.iter().find(|start| start.id().as_str() == structure);
        let difference = ours.map_or(Some("no start".into()), |it| difference(structure, &it.tags(None), theirs));
        let tally = tallies.layouts.entry((sample.has_templates, text(first.get("id")) == "minecraft:jigsaw"));
        let case = || format!("{world}, {structure} at {pos}: {}", difference.clone().unwrap_or_default());
        tally.or_default().add(difference.is_none(), case);
    }
    if sample.has_templates && !text(chunk.get("Status")).ends_with("structure_starts") {
        let start = |key: &i64| ChunkPos::new(*key as i32, (key >> 32) as i32);
        let theirs =
            entries("References").map(|(id, keys)| (id.clone(), Vec::from_iter(longs(Some(keys)).iter().map(start))));
        let mut theirs = BTreeMap::from_iter(theirs.filter(|(_, starts)| !starts.is_empty()));
        let mut ours = sample.starts.nearby(&sample.terrain, scratch, pos).references();
        for (id, starts) in theirs.iter().filter(|(_, starts)| starts.len() > 1) {
            tallies.orders.add(ours.get(id) == Some(starts), || format!("{world}, the order of {id} at {pos}"));
        }
        ours.values_mut().chain(theirs.values_mut()).for_each(|starts| starts.sort_unstable());
        tallies.references.add(ours == theirs, || format!("{world}, references of {pos}: {ours:?} for {theirs:?}"));
    }
}
