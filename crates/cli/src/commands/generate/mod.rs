//! `worldloom generate`.

mod interruption;
mod into;
mod meter;
mod outlines;
mod pregenerate;
mod shards;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;
use worldloom_model::{Dimension, WorldType};
use worldloom_save::{Format, GameMode, LevelData, Save, SaveWriter, Shard};
use worldloom_world::{Export, World, opening_advice};

use self::meter::Meter;
use self::outlines::{CircleFlag, outlines};
use crate::flags::Dimensions;
use crate::output::{note, print};
use crate::session::{Session, WorldChoice};

const LONGEST_NAME: usize = 255;
/// The chunks of sea about a new console world: more than the game's usual view distance of 12.
const USUAL_OCEAN_MARGIN: u32 = 16;

/// Write a new world as a Java save, or add land to a save
#[derive(Args)]
#[command(after_help = "Examples:\n  worldloom generate --game java-1.6 --seed Glacier --radius 100 -o my-world\n  \
                        worldloom generate --into my-world --radius 300\n  \
                        worldloom generate --into server/world --jar server/server.jar --radius 5000 --circle")]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub(crate) struct Generate {
    /// The save's folder, which must be new or empty
    #[arg(short, long, value_name = "DIR", group = "target")]
    output: Option<PathBuf>,
    /// Add the land that this save lacks, with its own generator; or finish it, if `generate` was interrupted
    #[arg(long, value_name = "SAVE", group = "target", conflicts_with_all = ["name", "mode", "cheats", "format"])]
    into: Option<PathBuf>,
    /// Make only the circle inside the square, from Java 1.19.3 [default radius: that of --radius]
    #[arg(long, value_name = "RADIUS", num_args = 0..=1, value_parser = clap::value_parser!(u32).range(1..=30_000_000))]
    circle: Option<Option<u32>>,
    /// Write only part I of N of the regions, for --merge to join
    #[arg(long, value_name = "I/N", conflicts_with = "into", value_parser = shards::parse)]
    shard: Option<Shard>,
    /// Copy the folders that --shard wrote into one save
    #[arg(long, value_name = "SHARD", num_args = 1..)]
    #[arg(conflicts_with_all = ["into", "shard", "circle", "dry_run", "mode", "cheats", "format"])]
    merge: Vec<PathBuf>,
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
        let circle: CircleFlag = self.circle;
        ensure!(
            circle.is_none() || session.flags.area.is_none(),
            "--circle needs a centre and a radius\nhint: give --center and --radius in place of --area"
        );
        let Some(output) = &self.output else {
            ensure!(session.flags.save.is_none(), "--into takes its options from its own save\nhint: leave out --save");
            return into::run(session, &self.into.unwrap_or_default(), circle, self.dry_run);
        };
        if !self.merge.is_empty() {
            return shards::merge(session, &self.merge, output, &self.name_in(output)?);
        }
        let unfinished = SaveWriter::unfinished_recipe(output).map(|recipe| recipe.options.seed);
        // Shards must agree on their seed, so none is picked for them.
        let mut choice = session.choose(self.shard.is_none().then(|| unfinished.unwrap_or_else(rand::random)))?;
        if session.flags.ocean_margin.is_none() && needs_sea(&choice) {
            choice.builder = choice.builder.ocean_margin(USUAL_OCEAN_MARGIN);
        }
        let worlds = worlds(session, &choice)?;
        let written_shard = self.shard.and_then(|_| Save::open(output).ok()).filter(|save| !save.was_interrupted());
        if written_shard.is_none() {
            SaveWriter::check_unused(output)?;
        }
        let land = outlines(session, &worlds, circle)?;
        let export = Export::new(land[0].0, land[0].1)?;
        let export = land[1..].iter().try_fold(export, |export, (world, outline)| export.and(world, *outline))?;
        let export = self.configure(export.shard(self.shard), output)?;

        let options = worlds[0].options();
        let mut report = json!({
            "path": output.to_string_lossy(), "game": options.game.to_string(), "seed": options.seed.to_string(),
            "chunks": export.chunk_count(), "dry_run": self.dry_run,
        });
        if self.dry_run {
            note!("would write {}", estimate(&export));
        } else if written_shard.is_some_and(|save| save.recipe() == Some(&export.recipe())) {
            note!("{} holds this shard already", output.display());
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

    /// The world's name, for a save in this folder.
    fn name_in(&self, output: &Path) -> Result<String> {
        let folder = output.file_name().map_or("World".into(), |name| name.to_string_lossy());
        let name = self.name.as_deref().unwrap_or(&folder);
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            "the name is too long\nhint: use at most {LONGEST_NAME} characters"
        );
        Ok(name.to_owned())
    }

    fn configure<'a>(&self, export: Export<'a>, output: &Path) -> Result<Export<'a>> {
        let export = export.name(&self.name_in(output)?).cheats(self.cheats).mode(match self.mode {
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

/// Whether Java would grow foreign land against the world's edge. A copy of one of our own saves keeps its margin.
fn needs_sea(choice: &WorldChoice) -> bool {
    let options = choice.builder.chosen_options();
    let is_copy = choice.source.as_ref().is_some_and(|source| source.save.recipe().is_some());
    options.game.profile().is_finite && options.world_type != WorldType::Flat && !is_copy
}

/// A world for each dimension that is asked for, announced. A console's world is small, so it gets all three.
fn worlds(session: &Session, choice: &WorldChoice) -> Result<Vec<World>> {
    let is_finite = choice.builder.chosen_options().game.profile().is_finite;
    let usual = if is_finite { Dimensions::All } else { Dimensions::Listed(vec![Dimension::Overworld]) };
    let worlds = choice.worlds(session.flags.dimension.as_ref().unwrap_or(&usual))?;
    choice.announce(&worlds);
    Ok(worlds)
}

fn estimate(export: &Export) -> String {
    format!("{} chunks, about {}", HumanCount(export.chunk_count() as u64), DecimalBytes(export.estimated_size()))
}

fn write(export: &Export, folder: &Path) -> Result<LevelData> {
    let started = Instant::now();
    note!("writing {}", estimate(export));
    let mut meter = Meter::new(export.chunk_count());
    let level = export.write_with(folder, |done| meter.show(done))?;
    drop(meter);
    if let Some(shard) = export.recipe().shard {
        note!("wrote shard {shard} to {} in {:.1} s", folder.display(), started.elapsed().as_secs_f32());
        note!("once all are written, join them with `worldloom generate --merge SHARD... -o DIR`");
        return Ok(level);
    }
    note!("wrote {} in {:.1} s; you start at {}", folder.display(), started.elapsed().as_secs_f32(), level.spawn);
    note!("{}", how_to_play(&export.opening_advice()));
    Ok(level)
}

/// How to play a save that has only the game's own blocks and biomes.
pub(super) fn how_to_open(level: &LevelData) -> String {
    how_to_play(&opening_advice(level, &[]))
}

/// Where to put a save, and then the `advice` on which game opens it.
pub(super) fn how_to_play(advice: &str) -> String {
    let saves = match std::env::consts::OS {
        "windows" => r"%APPDATA%\.minecraft\saves",
        "macos" => "~/Library/Application Support/minecraft/saves",
        _ => "~/.minecraft/saves",
    };
    format!("to play, move the folder into {saves}. {advice}")
}
