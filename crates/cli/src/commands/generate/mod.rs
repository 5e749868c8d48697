//! `worldloom generate`.

mod into;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;
use worldloom_model::{ChunkArea, Dimension};
use worldloom_save::{Format, GameMode, LevelData, SaveWriter};
use worldloom_world::{Export, World, opening_advice};

use crate::flags::Dimensions;
use crate::output::{note, print, progress};
use crate::session::{Session, WorldChoice};

const LONGEST_NAME: usize = 255;

/// Write a new world as a Java save, or add land to a save
#[derive(Args)]
#[command(after_help = "Examples:\n  worldloom generate --game java-1.6 --seed Glacier --radius 100 -o my-world\n  \
                        worldloom generate --into my-world --radius 300")]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub(crate) struct Generate {
    /// The save's folder, which must be new or empty
    #[arg(short, long, value_name = "DIR", group = "target")]
    output: Option<PathBuf>,
    /// Add the land that this save lacks, with its own generator; or finish it, if `generate` was interrupted
    #[arg(long, value_name = "SAVE", group = "target", conflicts_with_all = ["name", "mode", "cheats", "format"])]
    into: Option<PathBuf>,
    /// Say what would be done, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The name in the game's list of worlds [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// How the world is played
    #[arg(long, default_value = "survival", ignore_case = true)]
    mode: Mode,
    /// Allow commands
    #[arg(long)]
    cheats: bool,
    /// Today's game opens only anvil [default: the game's own]
    #[arg(long, ignore_case = true)]
    format: Option<SaveFormat>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    Survival,
    Creative,
    Adventure,
    Hardcore,
}

#[derive(Clone, Copy, ValueEnum)]
enum SaveFormat {
    Anvil,
    Mcregion,
}

impl Generate {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let Some(output) = &self.output else {
            ensure!(session.flags.save.is_none(), "--into takes its options from its own save\nhint: leave out --save");
            return into::run(session, &self.into.unwrap_or_default(), self.dry_run);
        };
        let unfinished = SaveWriter::unfinished_recipe(output).map(|recipe| recipe.options.seed);
        let choice = session.choose(unfinished.or(Some(rand::random())))?;
        let worlds = worlds(session, &choice)?;
        SaveWriter::check_unused(output)?;
        let areas = areas(session, &worlds)?;
        let export = Export::new(areas[0].0, areas[0].1)?;
        let export = areas[1..].iter().try_fold(export, |export, (world, area)| export.and(world, *area))?;
        let export = self.configure(export, output)?;

        let options = worlds[0].options();
        let mut report = json!({
            "path": output.to_string_lossy(), "game": options.game.to_string(), "seed": options.seed.to_string(),
            "chunks": export.chunk_count(), "dry_run": self.dry_run,
        });
        if self.dry_run {
            note!("would write {}", estimate(&export));
        } else {
            let level = write(&export, output)?;
            if level.format == Format::McRegion {
                note!("hint: for today's game, generate it with --format anvil");
            }
            report["spawn"] = json!([level.spawn.x, level.spawn.y, level.spawn.z]);
            report["opens_in"] = level.opens_in().to_string().into();
        }
        if session.flags.json { print(report) } else { Ok(()) }
    }

    fn configure<'a>(&self, export: Export<'a>, output: &Path) -> Result<Export<'a>> {
        let folder = output.file_name().map_or("World".into(), |name| name.to_string_lossy());
        let name = self.name.as_deref().unwrap_or(&folder);
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            "the name is too long\nhint: use at most {LONGEST_NAME} characters"
        );
        let export = export.name(name).cheats(self.cheats).mode(match self.mode {
            Mode::Survival => GameMode::Survival,
            Mode::Creative => GameMode::Creative,
            Mode::Adventure => GameMode::Adventure,
            Mode::Hardcore => GameMode::Hardcore,
        });
        let export = match self.format {
            Some(SaveFormat::Anvil) => export.format(Format::Anvil),
            Some(SaveFormat::Mcregion) => export.format(Format::McRegion),
            None => export,
        };
        export.check()?;
        Ok(export)
    }
}

/// A world for each dimension that is asked for, announced. A console's world is small, so it gets all three.
fn worlds(session: &Session, choice: &WorldChoice) -> Result<Vec<World>> {
    let is_finite = choice.builder.chosen_options().game.profile().is_finite;
    let usual = if is_finite { Dimensions::All } else { Dimensions::Listed(vec![Dimension::Overworld]) };
    let worlds = choice.worlds(session.flags.dimension.as_ref().unwrap_or(&usual))?;
    choice.announce(&worlds);
    Ok(worlds)
}

/// The area of each world. A console's Nether and End are smaller than its overworld, so they get the part of the area
/// that they have.
fn areas<'a>(session: &Session, worlds: &'a [World]) -> Result<Vec<(&'a World, ChunkArea)>> {
    let mut areas = vec![(&worlds[0], session.area(&worlds[0])?.chunks())];
    let part = |world: &'a World| (world, session.asked_area(world).intersection(world.border()).chunks());
    areas.extend(worlds[1..].iter().map(part).filter(|(_, area)| !area.is_empty()));
    Ok(areas)
}

fn estimate(export: &Export) -> String {
    format!("{} chunks, about {}", HumanCount(export.chunk_count() as u64), DecimalBytes(export.estimated_size()))
}

fn write(export: &Export, folder: &Path) -> Result<LevelData> {
    let started = Instant::now();
    note!("writing {}", estimate(export));
    let bar = progress(export.chunk_count(), "chunks");
    let level = export.write_with(folder, |done| {
        bar.set_position(done as u64);
        true
    })?;
    drop(bar);
    note!("wrote {} in {:.1} s; you start at {}", folder.display(), started.elapsed().as_secs_f32(), level.spawn);
    note!("{}", how_to_play(&export.opening_advice()));
    Ok(level)
}

/// How to play a save that has only the game's own blocks and biomes.
pub(super) fn how_to_open(level: &LevelData) -> String {
    how_to_play(&opening_advice(level, &[]))
}

/// Where to put a save, and then the `advice` on which game opens it.
fn how_to_play(advice: &str) -> String {
    let saves = match std::env::consts::OS {
        "windows" => r"%APPDATA%\.minecraft\saves",
        "macos" => "~/Library/Application Support/minecraft/saves",
        _ => "~/.minecraft/saves",
    };
    format!("to play, move the folder into {saves}. {advice}")
}
