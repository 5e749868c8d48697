//! What users do with saves of their own: convert them, have their release told, check them and extend them.

use std::fs;
use std::path::Path;

use anyhow::Result;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Dimension};
use worldloom_save::{Save, SaveEditor, SessionLock};
use worldloom_survey::verify::{Finding, Fit, Share, Verifier};
use worldloom_world::{Extension, World};

use super::reference::RealWorld;
use super::{Reference, Table};

/// Saves of land that is hardly played, much of it beyond the spawn area. Players have broken two blocks in all.
const UNPLAYED: [&str; 3] = ["java-1.6-b", "java-1.2-a", "beta-1.7.3-b"];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut row = |what: &str, share: Share, floor| table.row(what, share.equal, share.total, floor);
    row("Chunks of the Vita's container that equal vita-tutorial's", converted(reference)?, Some(100.0));

    let has_land = |world: &&RealWorld| world.index["dimensions"].is_object();
    let [mut told, mut innocent, mut kept, mut joined] = [Share::default(); 4];
    for real in reference.worlds.iter().filter(has_land) {
        let fit = Fit::find(&real.save, &World::builder().options(real.save.level().options.clone()), None, None)?;
        let [ours, theirs] = [fit.builder.chosen_options().game, real.options.game].map(|game| game.to_string());
        // Before Beta 1.8 releases differ only in some plants, which a few chunks may lack.
        let series = |name: &str| name.replace("beta-1.5", "beta-1.7").split('.').take(2).collect::<String>();
        told += (fit.has_seeds_land && series(&ours) == series(&theirs)).into();
        if UNPLAYED.contains(&&*real.name) {
            let world = fit.builder.build()?;
            Verifier::new(&real.save, &world).explain().run(|it| innocent += is_natural(it.finding).into())?;
            extend(&real.save, &world, &mut kept, &mut joined)?;
        }
    }
    row("Saves whose release is told from their tags and land", told, Some(100.0));
    row("Unplayed saves: chunks that are not taken for changed", innocent, Some(99.5));
    row("Extended, their finished chunks stay byte for byte", kept, Some(100.0));
    row("The same: rim and new chunks that some order gives", joined, Some(95.0));
    Ok(())
}

fn is_natural(finding: Option<Finding>) -> bool {
    matches!(finding, Some(Finding::Untouched | Finding::Order | Finding::Unfinished | Finding::Unexplained))
}

fn converted(reference: &Reference) -> Result<Share> {
    let (console, folder) = (reference.dir.join("console-worlds"), tempfile::tempdir()?);
    Save::open(console.join("containers/vita-tutorial.GAMEDATA.bin"))?.convert(folder.path())?;
    let (ours, real, mut share) =
        (Save::open(folder.path())?, Save::open(console.join("vita-tutorial"))?, Share::default());
    let is_same = |ours: &Chunk, real: &Chunk| {
        let mut cells =
            (0..real.layers().max(ours.layers()) * 256).map(|at| real.pos.block(at & 15, at >> 8, at >> 4 & 15));
        let lights = ours.light.iter().zip(&real.light).all(|(ours_lit, real_lit)| {
            let mut solid = (0..real.bytes().ids.len())
                .filter(|at| real.bytes().ids[at & !4095..][..4096].iter().any(|id| *id != 0));
            solid.all(|at| {
                (ours_lit.sky.get(at), ours_lit.block.get(at)) == (real_lit.sky.get(at), real_lit.block.get(at))
            })
        });
        (ours.heights, ours.biomes, ours.populated) == (real.heights, real.biomes, real.populated)
            && real.block_entities.iter().all(|it| ours.block_entities.contains(it))
            && cells.all(|pos| ours.state(pos) == real.state(pos))
            && lights
    };
    for &dimension in Dimension::ALL {
        let ours = ours.chunks(dimension)?;
        share += real
            .chunks(dimension)?
            .values()
            .map(|real| ours.get(&real.pos).is_some_and(|it| is_same(it, real)))
            .collect();
    }
    Ok(share)
}

pub(super) fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let path = entry?.path();
        let target = to.join(path.file_name().unwrap_or_default());
        if path.is_dir() { copy(&path, &target)? } else { fs::write(target, fs::read(path)?)? }
    }
    Ok(())
}

/// Extends a copy of the save about one of its unpopulated chunks.
fn extend(real: &Save, world: &World, kept: &mut Share, joined: &mut Share) -> Result<()> {
    let (folder, before) = (tempfile::tempdir()?, real.chunks(Dimension::Overworld)?);
    copy(real.folder(), folder.path())?;
    let save = Save::open(folder.path())?;
    let rim = before.values().find(|chunk| !chunk.populated).map(|chunk| chunk.pos).unwrap_or_default();
    let area = ChunkArea::single(rim).grow(6);
    let editor = SaveEditor::open(&save, SessionLock::probe(&save)?)?;
    Extension::stage(&[Extension::plan(&save, world, area)?], &editor, |_| true)?;
    editor.commit()?;

    let is_finished = |pos: &ChunkPos| {
        ChunkArea::new(pos.x - 1, pos.z - 1, 2, 2).positions().all(|it| before.get(&it).is_some_and(|it| it.populated))
    };
    for pos in save.regions(Dimension::Overworld)? {
        let (old, new) = (real.region(Dimension::Overworld, pos)?, save.region(Dimension::Overworld, pos)?);
        for pos in old.positions().filter(is_finished) {
            *kept += (old.stored(pos)? == new.stored(pos)?).into();
        }
    }
    Verifier::new(&save, world).within(area).explain().run(|report| {
        if !is_finished(&report.pos) {
            *joined += is_natural(report.finding).into();
        }
    })?;
    Ok(())
}
