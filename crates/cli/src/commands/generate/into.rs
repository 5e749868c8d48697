//! `worldloom generate --into`.

use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::{DecimalBytes, HumanCount};
use serde_json::{Value, json};
use worldloom_save::{Format, Outline, Save, SaveEditor, SaveWriter, SessionLock};
use worldloom_world::Extension;

use super::interruption::{self, Interruption};
use super::meter::Meter;
use super::outlines::{CircleFlag, outlines};
use super::{pregenerate, worlds};
use crate::output::{note, print};
use crate::saves::report_skipped;
use crate::session::{Session, WorldChoice};

pub(super) fn run(session: &Session, path: &Path, circle: CircleFlag, dry_run: bool) -> Result<()> {
    SaveWriter::check_no_unfinished_conversion(path)?;
    let mut save = session.open(path)?;
    if save.is_half_committed() && !dry_run {
        drop(SaveEditor::open(&save, SessionLock::probe(&save)?)?);
        save = session.open(path)?;
    }
    let lock = SessionLock::probe(&save)?;
    if save.takes_paletted_chunks() {
        return pregenerate::run(session, save, lock, circle, dry_run);
    }
    ensure!(
        circle.is_none(),
        "only a save of Java 1.19.3 or later can be extended in a circle\nhint: leave out --circle"
    );
    session.refuse_contradictions(&save)?;
    let choice = session.choose_by_fit(save.clone(), session.flags.game)?;
    let worlds = worlds(session, &choice)?;
    check_generator(session, &save, &choice)?;
    let mut asked = outlines(session, &worlds, None)?;

    let Interruption { was_interrupted, is_played, owed } =
        interruption::settle(&save, &choice, session.has_area(), dry_run)?;
    if is_played {
        asked = owed.iter().map(|(world, area)| (world, *area)).collect();
    } else if was_interrupted && !session.has_area() {
        asked.clear();
    }
    let plan = |(world, outline): (_, Outline)| Extension::plan(&save, world, outline.hull());
    let extensions = asked.into_iter().map(plan).collect::<Result<Vec<_>, _>>()?;

    let (new, changed): (usize, usize) =
        (extensions.iter().map(Extension::new_chunks).sum(), extensions.iter().map(Extension::changed_chunks).sum());
    if new + changed == 0 {
        note!("no land is missing from the area");
    } else {
        let (verb, size) =
            (if dry_run { "would add" } else { "adding" }, extensions.iter().map(Extension::estimated_size));
        let (new, size) = (HumanCount(new as u64), DecimalBytes(size.sum()));
        note!("{verb} {new} chunks, about {size}; their trees and ores reach into {changed} stored chunks");
    }
    report_players_work(&extensions, dry_run);
    if (new + changed > 0 || is_played) && !dry_run {
        let editor = SaveEditor::open(&save, lock)?;
        let mut meter = Meter::new(new + changed);
        Extension::stage(&extensions, &editor, |done| meter.show(done))?;
        if is_played { editor.commit_as_finished() } else { editor.commit() }?;
        drop(meter);
        note!("extended {}", save.folder().display());
    }
    report_skipped(&save);
    if !session.flags.json {
        return Ok(());
    }
    let options = choice.builder.chosen_options();
    print(json!({
        "path": save.folder().to_string_lossy(), "game": options.game.to_string(), "seed": options.seed.to_string(),
        "dry_run": dry_run, "interrupted": was_interrupted, "new_chunks": new, "changed_chunks": changed,
        "players_chunks": extensions.iter().flat_map(players_chunks).collect::<Vec<_>>(), "skipped": save.skipped(),
    }))
}

/// Says where players have worked on the old rim. A dry run names each chunk.
fn report_players_work(extensions: &[Extension], dry_run: bool) {
    let count: usize = extensions.iter().map(|it| it.chunks_with_players_work().len()).sum();
    if count > 0 {
        let more = if dry_run { ":" } else { "" };
        note!("players have built or dug in {count} of those, and nothing is added in or against their work{more}");
    }
    for extension in extensions.iter().filter(|_| dry_run) {
        for chunk in extension.chunks_with_players_work() {
            let corner = chunk.block(0, 0, 0);
            note!("  {} chunk {chunk}, from block ({}, {})", extension.dimension(), corner.x, corner.z);
        }
    }
}

fn players_chunks(extension: &Extension) -> Vec<Value> {
    let chunks = extension.chunks_with_players_work().iter();
    chunks.map(|chunk| json!({ "dimension": extension.dimension().name(), "chunk": [chunk.x, chunk.z] })).collect()
}

/// Refuses a generator whose land would not join the save's.
fn check_generator(session: &Session, save: &Save, choice: &WorldChoice) -> Result<()> {
    let (options, level, path) = (choice.builder.chosen_options(), save.level(), save.folder().display());
    let (game, seed, tagged) = (options.game, options.seed, level.games[0]);
    let fits = |choice: &WorldChoice| choice.source.as_ref().is_some_and(|source| source.has_seeds_land);
    let is_tagged = level.games.contains(&game);
    ensure!(
        is_tagged || session.flags.game.is_some(),
        "{path} has land of {game}, but has been upgraded by a newer game ({tagged})\n\
         hint: extend a backup from before the upgrade, or choose which land to add with --game"
    );
    // In a save that holds the land of two releases, `--game` may name the later.
    ensure!(
        fits(choice) || is_tagged && fits(&session.choose_by_fit(save.clone(), None)?),
        "{path} holds land that seed {seed} does not give in {game}, so new land would not join it\n\
         hint: `worldloom verify` shows how it differs; a different seed or a mod may have made it"
    );
    ensure!(
        level.format == Format::Anvil || Format::of(game) == Format::McRegion,
        "{path} is a McRegion save, and the blocks of {game} need Anvil\nhint: leave out --game"
    );
    Ok(())
}
