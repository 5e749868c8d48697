//! `worldloom verify`.

mod findings;
mod json;
mod legend;
mod map;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use worldloom_model::{ChunkArea, Game, StructureRecord};
use worldloom_save::Save;
use worldloom_survey::verify::{StructureReport, Verifier};
use worldloom_world::World;

use self::findings::Findings;
use crate::flags::Dimensions;
use crate::output::{drawn, note, print, progress, write_to};
use crate::saves::report_skipped;
use crate::session::Session;

/// Say whether a save is its seed's, and find what players have changed
///
/// The exit status is 1 if the save's biomes or terrain are not this seed's. Here --seed and the other options may differ
/// from the save's, to test a guess.
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom verify my-world --map changes.png")]
pub(crate) struct Verify {
    /// The save's folder, its level.dat, a zip of it, or a console's file
    #[arg(value_name = "SAVE", conflicts_with = "save")]
    path: Option<PathBuf>,
    /// Draw the first dimension's blocks, with what was found in each chunk laid over them
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// Also list the N commonest kinds of block that differ, each with a place to look
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    differences: usize,
}

impl Verify {
    pub(crate) fn run(self, session: &Session) -> Result<ExitCode> {
        let path = self.path.as_ref().or(session.flags.save.as_ref());
        let save = session.open(path.context("no save was given\nhint: worldloom verify FOLDER")?)?;
        // A world that began with numbered blocks is compared with the land that the game has added since.
        let is_upgraded = save.has_new_land() && save.recipe().is_some() && !save.level().is_paletted();
        let save = if is_upgraded { save.without_recipe()? } else { save };
        if !save.has_new_land() {
            save.check_chunks()?;
        }
        if self.path.is_none() {
            session.refuse_contradictions(&save)?;
        }
        ensure!(self.map.as_ref().is_none_or(|it| it.as_os_str() != "-"), "the report takes stdout\nhint: name a file");
        let choice = session.choose_by_fit(save.clone(), session.flags.game)?;
        let worlds = choice.worlds(session.flags.dimension.as_ref().unwrap_or(&Dimensions::All))?;
        choice.announce(&worlds);
        if save.has_new_land() {
            note_lacking_files(&worlds[0]);
        }
        note_console_limits(&save, &worlds[0]);

        let records = save.forgive(save.structures())?.unwrap_or_default();
        let mut findings = worlds.iter().map(|it| inspect(session, &save, &records, it)).collect::<Result<Vec<_>>>()?;
        report_skipped(&save);
        findings.retain(|found| !found.chunks.is_empty() || found.structures.starts.total > 0);
        let by_land = findings.iter().filter_map(|found| found.verdict.is_this_seed()).reduce(|a, b| a && b);
        let starts = findings.iter().map(|found| found.structures.starts).filter(|starts| starts.total > 0);
        let Some(matches) = by_land.or(starts.map(|starts| starts.reaches(50)).reduce(|a, b| a || b)) else {
            let path = save.folder().display();
            bail!("{path} has no chunks that can be compared\nhint: check the game, the dimension and the area");
        };
        if let Some(path) = &self.map {
            let found = findings.iter().find(|found| !found.chunks.is_empty());
            let found = found.context("the save has no chunks to draw\nhint: leave out --map")?;
            let mut caption = String::new();
            write_to(Some(path), |out| drawn(map::draw(&save, found, out)).map(|line| caption = line))?;
            note!("wrote {}: {caption}", path.display());
        }
        if session.flags.json {
            print(json::report(&save, &findings, matches, self.differences))?;
        } else {
            print(text::report(&findings, matches, self.differences))?;
        }
        Ok(ExitCode::from(u8::from(!matches)))
    }
}

/// Says what cannot be compared for want of the jar, or of its templates.
fn note_lacking_files(world: &World) {
    let Err(cause) = world.check_jar(ChunkArea::new(0, 0, 1, 1)) else { return };
    let plain = world.to_builder().structures(false).build();
    if plain.is_ok_and(|plain| plain.check_jar(ChunkArea::new(0, 0, 1, 1)).is_ok()) {
        note!("note: the jar cannot build the structures, so players' work goes unseen where one may lie");
    } else {
        note!("note: only biomes and bare land are compared, so no player's work is found: {cause}");
    }
}

/// Says what is not compared in a late console's save.
fn note_console_limits(save: &Save, world: &World) {
    if !world.options().game.since(Game::console(31)) || save.recipe().is_some() {
        return;
    }
    if !world.has_blocks() {
        note!(
            "note: only biomes and ground are compared, with the land from before Update Aquatic; \
             plants, ores, structures and the work of players are not"
        );
    } else if world.options().game.since(Game::console(43)) && world.assets().is_err() {
        note!("note: igloos, mansions, fossils and the End city are not compared; --jar with a 1.12.2 jar adds them");
    }
}

fn inspect<'a>(session: &Session, save: &Save, records: &[StructureRecord], world: &'a World) -> Result<Findings<'a>> {
    let area = if session.has_area() { session.asked_area(world) } else { world.border() };
    let structures = if world.has_blocks() { StructureReport::new(records, world) } else { Default::default() };
    let mut found = Findings::new(world, structures);
    let bar = progress(save.regions(world.dimension())?.len(), "regions");
    let mut region = None;
    Verifier::new(save, world).within(area.chunks()).explain().run(|report| {
        bar.inc((region.replace(report.pos.region()) != region).into());
        found.add(&report);
    })?;
    Ok(found)
}
