//! The late consoles' structures against the starts and pieces that their saves record.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{BoundingBox, ChunkPos, Compound, Dimension, Game, PieceRecord, StructureRecord};
use worldloom_save::Save;
use worldloom_structures::placement::Placement;
use worldloom_survey::verify::{Share, StructureReport};
use worldloom_world::{World, WorldBuilder};

use super::places::chunk;
use super::{Reference, Table};

const FOLDER: &str = "console-late";
/// The save of Village & Pillage, all of which has been explored.
const EXPLORED: &str = "ps4-large";
/// Its kinds, each with the id of its file.
const KINDS: [(&str, &str); 7] = [
    ("ocean_ruin", "Ocean Ruin"),
    ("shipwreck", "Shipwreck"),
    ("buried_treasure", "BuriedTreasure"),
    ("monument", "Monument"),
    ("mansion", "Mansion"),
    ("pillager_outpost", "PillagerOutpost"),
    ("village", "Village"),
];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json(&format!("{FOLDER}/index.json"))?;
    let mut pieces = BTreeMap::<_, Share>::new();
    let mut strongholds = BTreeMap::new();
    for entry in index["worlds"].as_array().context("the index lists no worlds")? {
        let name = entry["name"].as_str().context("a world has no name")?;
        let Some(flags) = entry["flags"].as_str().filter(|flags| flags.contains("console")) else { continue };
        let is_aquatic = flags.contains("console-late");
        let builder = World::builder()
            .options(Save::open(reference.dir.join(FOLDER).join(name))?.level().options.clone())
            .platform(entry["platform"].as_str().context("a world has no platform")?.parse()?)
            .game(if is_aquatic { Game::CONSOLE_LATE } else { Game::console(54) });
        if let Some(stored) = chunk(&entry["stronghold_chunk"]) {
            let world = builder.build()?;
            strongholds.insert(world.options().seed, starts(&world, "stronghold")? == BTreeSet::from([stored]));
        }
        let Ok(listed) = reference.json(&format!("{FOLDER}/{name}/structures.json")) else { continue };
        let records = listed.as_array().into_iter().flatten().map(record).collect::<Result<Vec<_>>>()?;
        if name == EXPLORED {
            compare_positions(&builder.build()?, &records, table)?;
        }
        for (id, share) in compare_pieces(&builder.game(Game::console(54)), &records)? {
            *pieces.entry((is_aquatic, id)).or_default() += share;
        }
    }
    let found: Share = strongholds.into_values().collect();
    table.row("Seeds whose stronghold is in the stored chunk", found.equal, found.total, 100.0);
    let mut before_aquatic = Share::default();
    for ((is_aquatic, id), share) in pieces {
        let era = if is_aquatic { "Aquatic and later, laid out as TU54 does" } else { "Before Aquatic" };
        table.row(format!("{era}: pieces of {id}"), share.equal, share.total, None);
        before_aquatic += if is_aquatic { Share::default() } else { share };
    }
    table.row("Before Aquatic: all recorded pieces", before_aquatic.equal, before_aquatic.total, 97.0);
    Ok(())
}

/// An entry of `structures.json`.
fn record(listed: &Value) -> Result<StructureRecord> {
    let piece = |piece: &Value| {
        let (id, x0, y0, z0, x1, y1, z1, _, _): (_, _, _, _, _, _, _, i32, i32) =
            serde_json::from_value(piece.clone())?;
        Ok(PieceRecord { id, bounds: BoundingBox::from_array([x0, y0, z0, x1, y1, z1]), tags: Compound::new() })
    };
    Ok(StructureRecord {
        id: listed["id"].as_str().context("a start has no id")?.replace("StrongHold", "Stronghold"),
        chunk: chunk(&listed["chunk"]).context("a start has no chunk")?,
        bounds: BoundingBox::from_array(serde_json::from_value(listed["box"].clone())?),
        pieces: listed["pieces"].as_array().into_iter().flatten().map(piece).collect::<Result<_>>()?,
        tags: Compound::new(),
    })
}

/// For each id, the recorded pieces that we lay out with the same id and box, of all that are recorded.
fn compare_pieces(builder: &WorldBuilder, records: &[StructureRecord]) -> Result<BTreeMap<String, Share>> {
    let worlds = Dimension::ALL.iter().map(|dimension| builder.clone().dimension(*dimension).build());
    let worlds = worlds.collect::<Result<Vec<_>, _>>()?;
    let mut shares = BTreeMap::<_, Share>::new();
    for record in records {
        let equal = worlds.iter().map(|world| StructureReport::new(std::slice::from_ref(record), world).pieces.equal);
        *shares.entry(record.id.clone()).or_default() +=
            Share { equal: equal.sum(), total: record.pieces.len() as u64 };
    }
    Ok(shares)
}

fn starts(world: &World, kind: &str) -> Result<BTreeSet<ChunkPos>> {
    let placement = Placement::of(world.options(), Dimension::Overworld, kind).context("the console lacks a kind")?;
    Ok(placement.starts(world.options().seed, world.biome_source(), world.border().chunks()).into_iter().collect())
}

/// The starts that both sides have, of those that either has inside the world.
fn compare_positions(world: &World, records: &[StructureRecord], table: &mut Table) -> Result<()> {
    for (kind, id) in KINDS {
        let inside = records.iter().filter(|record| record.id == id && world.border().chunks().contains(record.chunk));
        let real: BTreeSet<_> = inside.map(|record| record.chunk).collect();
        let ours = starts(world, kind)?;
        let [both, either] = [&real & &ours, &real | &ours].map(|chunks| chunks.len() as u64);
        table.row(format!("{EXPLORED}: listed if and only if recorded: {kind}"), both, either, 90.0);
    }
    Ok(())
}
