//! `worldloom generate --into` for a save of Java 1.19.3 or later.

use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;
use worldloom_save::{Save, SaveEditor, SessionLock};
use worldloom_survey::verify::has_seeds_new_land;
use worldloom_world::{Pregeneration, PregenerationCounts};

use super::interruption::{self, Interruption};
use super::meter::Meter;
use super::outlines::{CircleFlag, outlines};
use super::worlds;
use crate::output::{note, print};
use crate::saves::report_skipped;
use crate::session::Session;

pub(super) fn run(session: &Session, save: Save, lock: SessionLock, circle: CircleFlag, dry_run: bool) -> Result<()> {
    // Once a later release has saved the world, new land must be that release's.
    let is_upgraded = save.recipe().is_some_and(|recipe| recipe.options.game != save.saved_by());
    let save = if is_upgraded { save.without_recipe()? } else { save };
    let choice = session.choose_as_stated(save.clone())?;
    let worlds = worlds(session, &choice)?;
    let has_area = session.has_area() || circle.is_some();
    let Interruption { was_interrupted, is_played, owed } = interruption::settle(&save, &choice, has_area, dry_run)?;
    let asked = match was_interrupted {
        _ if is_played => owed.iter().map(|(world, outline)| (world, *outline)).collect(),
        true if !has_area => Vec::new(),
        _ => outlines(session, &worlds, circle)?,
    };
    let mut plans = Vec::new();
    for (world, outline) in asked {
        plans.push(Pregeneration::plan(&save, world, outline)?);
        ensure!(
            has_seeds_new_land(&save, world)?,
            "{} holds land that seed {} does not give in the {} of {}, so new land would not join it\n\
             hint: `worldloom verify` shows how it differs; a mod or a plugin may have made it",
            save.folder().display(),
            world.options().seed,
            world.dimension(),
            world.options().game
        );
    }
    let sum = |count: fn(PregenerationCounts) -> usize| plans.iter().map(|plan| count(plan.counts())).sum::<usize>();
    let options = choice.builder.chosen_options();
    let mut report = json!({
        "path": save.folder().to_string_lossy(), "game": options.game.to_string(), "seed": options.seed.to_string(),
        "dry_run": dry_run, "interrupted": was_interrupted, "new_chunks": sum(|it| it.new),
        "changed_chunks": sum(|it| it.changed), "finished_chunks": sum(|it| it.finished),
        "left_chunks": sum(|it| it.left), "players_chunks": [],
    });
    let total = sum(|it| it.finished);
    plans.iter().for_each(|plan| announce(plan, dry_run));
    if (total > 0 || is_played) && !dry_run {
        let started = Instant::now();
        let editor = SaveEditor::open(&save, lock)?;
        let mut meter = Meter::new(total);
        let mut before = 0;
        for plan in plans {
            let finished = plan.counts().finished;
            plan.run(&editor, |done| meter.show(before + done))?;
            before += finished;
        }
        if is_played { editor.commit_as_finished() } else { editor.commit() }?;
        drop(meter);
        note!("extended {} in {:.1} s", save.folder().display(), started.elapsed().as_secs_f32());
    }
    report_skipped(&save);
    report["skipped"] = save.skipped().into();
    if session.flags.json { print(report) } else { Ok(()) }
}

fn announce(plan: &Pregeneration, dry_run: bool) {
    let counts = plan.counts();
    let dimension = plan.dimension();
    let count = |chunks: usize| HumanCount(chunks as u64);
    if counts.finished > 0 {
        note!(
            "{dimension}: {} {} chunks; with the rim, that adds {}, about {}, and carries on with {} half-made ones",
            if dry_run { "would finish" } else { "finishing" },
            count(counts.finished),
            count(counts.new),
            DecimalBytes(plan.estimated_size()),
            count(counts.changed)
        );
    } else if counts.left == 0 {
        note!("{dimension}: no land is missing from the area");
    }
    if counts.left > 0 {
        note!(
            "{dimension}: {} chunks are left to the game, since they lie near land from before 1.18, or beside \
             half-made chunks that only the game can finish",
            count(counts.left)
        );
    }
}
