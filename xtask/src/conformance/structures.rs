//! Starts and pieces against the saves' structure files, and the consoles' placement rules.
//! The blocks of fresh saves are checked in `saves`.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{
    Biome, BlockPos, ChunkArea, ChunkPos, Dimension, Game, StructureRecord, WorldOptions, WorldSize, WorldType,
};
use worldloom_structures::start_rule::Candidate;
use worldloom_structures::{Site, StructureFeature, StructureStart, Structures, stock_features};
use worldloom_survey::verify::{BlockClass, Share, StructureReport, Summary, Verifier};
use worldloom_world::World;

use super::reference::RealWorld;
use super::{Reference, Table};

/// Biome mods moved the strongholds of these.
const MODDED_BIOMES: [&str; 2] = ["java-1.6-layout-a", "java-1.6-layout-b"];
/// A seed of Java 1.3, and a block in the first chunk of each of its strongholds.
const KNOWN_STRONGHOLDS: (i64, [(i32, i32); 3]) = (3_242_430_256_368_265_153, [(-588, 436), (4, -972), (724, 500)]);
/// The chunk that the Vita save's `level.dat` names.
const VITA_STRONGHOLD: ChunkPos = ChunkPos::new(1, 13);

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut row = |what: &str, share: Share| table.row(what, share.equal, share.total, 100.0);
    let [mut starts, mut pieces, mut details] = [Share::default(); 3];
    for real in reference.worlds.iter().filter(|real| real.index["structure_files"].is_object()) {
        for report in compare(real)? {
            starts += report.starts;
            pieces += report.pieces;
            details += report.details;
            report.differing.iter().for_each(|(id, chunk)| println!("{}: {id} {chunk} differs", real.name));
        }
    }
    row("Java 1.6.4: recorded starts", starts);
    row("The same: pieces, by id and box", pieces);
    row("The same: their facing, depth and details", details);

    let (seed, blocks) = KNOWN_STRONGHOLDS;
    let chunks = blocks.map(|(x, z)| BlockPos::new(x, 0, z).chunk());
    row("Java 1.3: published strongholds", strongholds(WorldOptions::new(Game::java(1, 3, 2), seed), &chunks)?);
    let vita = reference.worlds.iter().find(|real| real.name == "vita-tutorial").context("the Vita save is missing")?;
    row("Vita: the stronghold", strongholds(vita.options.clone(), &[VITA_STRONGHOLD])?);

    let recorded = reference.json("console-worlds/structure-starts.json")?;
    let worlds = recorded["worlds"].as_array().context("structure-starts.json lists no worlds")?;
    for (list, id, what) in [
        ("villages", "Village", "Console: village starts that are candidates"),
        ("temples", "Temple", "Console: temple starts that are candidates, where the old grid still holds"),
        ("fortresses", "Fortress", "Console: fortress starts"),
    ] {
        let mut share = Share::default();
        for world in worlds {
            share += console_candidates(world, list, id)?;
        }
        row(what, share);
    }

    // No fresh save has one. Players made these chunks in an unknown order, and have dug and looted since.
    let played = stronghold_blocks(reference)?;
    let blocks = played.class(BlockClass::Structures);
    table.row("Strongholds in played saves: chunks with the same structure blocks", blocks.equal, blocks.total, 70.0);
    table.row("The same: chests, slot for slot", played.chests.equal, played.chests.total, 70.0);
    Ok(())
}

/// Compares the chunks in which the saves have pieces of strongholds.
fn stronghold_blocks(reference: &Reference) -> Result<Summary> {
    let mut summary = Summary::default();
    for real in &reference.worlds {
        let listed = real.index["structures"].as_array().into_iter().flatten();
        for stronghold in listed.filter(|structure| structure["type"] == "stronghold") {
            let (x, z) = serde_json::from_value(stronghold["chunk"].clone())?;
            let world = World::builder().options(real.options.clone()).build()?;
            let start = world.structures().starts_in("stronghold", ChunkArea::new(x, z, 1, 1)).pop();
            let pieces = start.with_context(|| format!("{} has a stronghold that we lack", real.name))?.pieces;
            let corners = pieces.iter().flat_map(|placed| [placed.frame.bounds.min, placed.frame.bounds.max]);
            let chunks: HashSet<_> = corners.map(BlockPos::chunk).collect();
            let around = ChunkArea::new(x, z, 1, 1).grow(Structures::REACH);
            Verifier::new(&real.save, &world).within(around).run(|report| {
                if chunks.contains(&report.pos) {
                    summary.add(&report);
                }
            })?;
        }
    }
    Ok(summary)
}

fn compare(real: &RealWorld) -> Result<Vec<StructureReport>> {
    let records = real.save.structures()?;
    let mut builder = World::builder().options(real.options.clone());
    if MODDED_BIOMES.contains(&&*real.name) {
        let records = records.clone();
        builder = builder.modify(move |parts| {
            for feature in parts.structures.iter_mut().filter(|feature| feature.id() == "Stronghold") {
                *feature = Arc::new(AsRecorded { feature: Arc::clone(feature), records: records.clone() });
            }
            Ok(())
        });
    }
    let report = |dimension| Ok(StructureReport::new(&records, &builder.clone().dimension(dimension).build()?));
    [Dimension::Overworld, Dimension::Nether].into_iter().map(report).collect()
}

/// A feature that starts where a save says that it does.
struct AsRecorded {
    feature: Arc<dyn StructureFeature>,
    records: Vec<StructureRecord>,
}

impl StructureFeature for AsRecorded {
    fn id(&self) -> &str {
        self.feature.id()
    }

    fn kinds(&self) -> Vec<&str> {
        self.feature.kinds()
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        let own = self.records.iter().filter(|record| record.id == self.id() && area.contains(record.chunk));
        own.map(|record| Candidate::new(site.options.seed, record.chunk)).collect()
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        self.feature.lay_out(site, candidate)
    }
}

/// How many of `chunks` start a stronghold.
fn strongholds(options: WorldOptions, chunks: &[ChunkPos]) -> Result<Share> {
    let world = World::builder().options(options).build()?;
    Ok(chunks
        .iter()
        .map(|chunk| !world.structures().starts_in("stronghold", ChunkArea::single(*chunk)).is_empty())
        .collect())
}

/// How many of one list of a late console save's starts are candidates under the old rules. Its biomes are not the old
/// ones, and it may have grown since, so neither biomes nor bounds are tested.
fn console_candidates(world: &Value, list: &str, id: &str) -> Result<Share> {
    let mut options = WorldOptions::new(Game::CONSOLE, world["seed"].as_str().context("a world has no seed")?.parse()?);
    options.size = match world["xz_size"].as_u64() {
        Some(54) => WorldSize::Classic,
        Some(64) => WorldSize::Small,
        Some(192) => WorldSize::Medium,
        _ => WorldSize::Large,
    };
    // Late versions put temples closer together in small worlds; the old ones have none in flat worlds.
    if id == "Temple" && matches!(options.size, WorldSize::Classic | WorldSize::Small) {
        return Ok(Share::default());
    } else if id == "Village" && world["generator"] == "flat" {
        options.world_type = WorldType::Flat;
    }
    let dimension = if id == "Fortress" { Dimension::Nether } else { Dimension::Overworld };
    let site = Site::new(&options, dimension, Arc::new(Biome::PLAINS));
    let features = stock_features(&options, dimension, None);
    let feature = features.iter().find(|feature| feature.id() == id).context("the console lacks a structure")?;
    let chunks: Option<Vec<(i32, i32)>> = serde_json::from_value(world[list].clone())?;
    let is_candidate = |(x, z)| !feature.candidates(&site, ChunkArea::new(x, z, 1, 1)).is_empty();
    Ok(chunks.into_iter().flatten().map(is_candidate).collect())
}
