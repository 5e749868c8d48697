//! `verify` and `generate --into` on copies of real saves.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos, ChunkStatus};
use worldloom_save::{PalettedEncoder, Save, SaveEditor, SessionLock, StoredChunk};
use worldloom_survey::verify::{ChunkReport, Finding, Progress, Share, Verifier};
use worldloom_world::{Pregeneration, World};

use super::{Specimen, specimens, status};
use crate::conformance::{Reference, Table};

/// Among them are all three dimensions, and a release whose jar has no templates.
const SAVES: [&str; 4] = ["java-1.20.1-d", "java-1.21.11-c", "java-26.1-d", "java-26.1-g"];

#[derive(Default)]
struct Tally {
    unblamed: Share,
    mined: Share,
    walls: Share,
    kept: Share,
    finished: Share,
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut tally = Tally::default();
    for specimen in specimens(reference, &SAVES)?.iter().filter(|it| it.save.takes_paletted_chunks()) {
        let world = specimen.world(true)?;
        for report in reports(&specimen.save, &world)?.values() {
            if let Some(first) = report.changes.first() {
                let [real, ours] = [first.real, first.ours].map(|block| world.block_table().name(block));
                println!(
                    "{}: {} blocks, as {real} in place of {ours} at {}",
                    specimen.name,
                    report.changes.len(),
                    first.pos
                );
            }
            tally.unblamed +=
                matches!(report.finding, Some(Finding::Untouched | Finding::Order | Finding::Unexplained)).into();
        }
        let folder = tempfile::tempdir()?;
        copy(specimen.save.folder(), folder.path())?;
        let copy = Save::open(folder.path())?;
        find_edits(&copy, &world, &mut tally)?;
        extend(&copy, specimen, &mut tally)?;
    }
    for (what, share, floor) in [
        ("Finished chunks of real saves in which verify blames no player", tally.unblamed, 99.0),
        ("Ores, one mined in each of them, that it finds", tally.mined, 95.0),
        ("Walls, one built in each of them, that it finds", tally.walls, 95.0),
        ("Finished chunks that keep their bytes when land is added", tally.kept, 100.0),
        ("Chunks that are finished as planned", tally.finished, 100.0),
    ] {
        table.row(what, share.equal, share.total, floor);
    }
    Ok(())
}

fn reports(save: &Save, world: &World) -> Result<BTreeMap<ChunkPos, ChunkReport>> {
    let mut reports = BTreeMap::new();
    Verifier::new(save, world).explain().run(|report| {
        reports.extend((report.progress == Progress::Decorated).then_some((report.pos, report)));
    })?;
    Ok(reports)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        match to.join(entry.file_name()) {
            folder if entry.path().is_dir() => copy(&entry.path(), &folder)?,
            file => fs::write(file, fs::read(entry.path())?)?,
        }
    }
    Ok(())
}

/// Mines an ore and builds a wall in each finished chunk, and looks for them.
fn find_edits(save: &Save, world: &World, tally: &mut Tally) -> Result<()> {
    let dimension = world.dimension();
    let names = world.save_names();
    let mut edits = Vec::new();
    for pos in save.regions(dimension)? {
        let mut region = save.region(dimension, pos)?;
        for pos in Vec::from_iter(region.positions()) {
            let mut chunk = region.chunk_with(pos, &names)?.context("a chunk has gone")?;
            if status(&chunk) == ChunkStatus::Full {
                edits.push((pos, mine(&mut chunk, world), build(&mut chunk)));
                let encoder = PalettedEncoder::new(save.saved_by(), 0, dimension, chunk.range(), |_| false);
                region.insert(pos, &encoder.context("no layout")?.encode(&chunk).blocks)?;
            }
        }
        fs::write(region.path(), region.as_bytes())?;
    }
    let reports = reports(save, world)?;
    for (chunk, ore, wall) in edits {
        let is_found = |pos| reports[&chunk].changes.iter().any(|change| change.pos == pos);
        ore.into_iter().for_each(|pos| tally.mined += is_found(pos).into());
        tally.walls += wall.into_iter().any(is_found).into();
    }
    Ok(())
}

/// Takes out the middle one of a chunk's ores.
fn mine(chunk: &mut Chunk, world: &World) -> Option<BlockPos> {
    let is_ore = |(_, block): &(BlockPos, Block)| world.block_table().get(*block).name.ends_with("_ore");
    let ores: Vec<_> = chunk.blocks().filter(is_ore).collect();
    let (pos, _) = *ores.get(ores.len() / 2)?;
    chunk.set_block(pos, Block::AIR);
    Some(pos)
}

/// Puts a wall of cobblestone, five long and two high, on a chunk's highest blocks.
fn build(chunk: &mut Chunk) -> Vec<BlockPos> {
    let foot = chunk.pos.block(5, chunk.height(5, 8), 8);
    let wall: Vec<_> = (0..10).map(|at| foot.offset(at % 5, at / 5, 0)).collect();
    wall.iter().for_each(|pos| chunk.set_block(*pos, Block::COBBLESTONE));
    wall
}

/// Finishes the land about a half-made chunk that lies nearest to a finished one.
fn extend(save: &Save, specimen: &Specimen, tally: &mut Tally) -> Result<()> {
    let world = specimen.world(false)?;
    let before = stored(save, specimen)?;
    let with_status = |wanted| before.iter().filter(move |(_, (status, _))| *status == wanted).map(|(pos, _)| *pos);
    let pairs =
        with_status(ChunkStatus::Full).flat_map(|full| with_status(ChunkStatus::Carvers).map(move |it| (full, it)));
    let nearest = pairs.min_by_key(|(full, half)| full.x.abs_diff(half.x).max(full.z.abs_diff(half.z)));
    let Some((full, half_made)) = nearest else { return Ok(()) };
    let area = ChunkArea::single(full).hull(ChunkArea::single(half_made)).intersection(ChunkArea::single(full).grow(6));
    let pregeneration = Pregeneration::plan(save, &world, area)?;
    let planned = pregeneration.counts().finished as u64;
    pregeneration.run(&SaveEditor::open(save, SessionLock::probe(save)?)?, |_| true)?;

    let after = stored(save, specimen)?;
    let kept: Share = with_status(ChunkStatus::Full).map(|pos| after[&pos] == before[&pos]).collect();
    let finished = after.values().filter(|(status, _)| *status == ChunkStatus::Full).count() as u64;
    tally.kept += kept;
    tally.finished += Share { equal: finished - kept.total, total: planned };
    Ok(())
}

fn stored(save: &Save, specimen: &Specimen) -> Result<BTreeMap<ChunkPos, (ChunkStatus, Option<StoredChunk>)>> {
    let mut chunks = BTreeMap::new();
    for pos in save.regions(specimen.dimension)? {
        let region = save.region(specimen.dimension, pos)?;
        for pos in region.positions() {
            chunks.insert(pos, (region.summary(pos)?.context("a chunk has gone")?.status, region.stored(pos)?));
        }
    }
    Ok(chunks)
}
