//! `worldloom generate`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;
use worldloom_model::{Dimension, Edition, Game};
use worldloom_save::{Format, GameMode, LevelData, SaveWriter};
use worldloom_world::Export;

use crate::flags::Dimensions;
use crate::output::{note, print, progress};
use crate::session::Session;

const LONGEST_NAME: usize = 255;

/// Write a new world as a Java save
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom generate --game java-1.6 --seed Glacier --radius 100 -o my-world")]
pub(crate) struct Generate {
    /// The save's folder, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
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
        let started = Instant::now();
        let choice = session.choose(Some(rand::random()))?;
        let dimensions =
            session.flags.dimension.clone().unwrap_or(match choice.builder.chosen_options().game.edition() {
                Edition::Console => Dimensions::All,
                _ => Dimensions::Listed(vec![Dimension::Overworld]),
            });
        let worlds = choice.worlds(&dimensions)?;
        choice.announce(&worlds);
        SaveWriter::check_unused(&self.output)?;

        let mut export = Export::new(&worlds[0], session.area(&worlds[0])?.chunks())?;
        for world in &worlds[1..] {
            // A console's Nether and End are smaller than its overworld, so they take what part of the area they have.
            let area = session.asked_area(world).intersection(world.border()).chunks();
            if !area.is_empty() {
                export = export.and(world, area)?;
            }
        }
        let export = self.configure(export)?;
        let chunks = export.chunk_count();
        note!("writing {} chunks, about {}", HumanCount(chunks as u64), DecimalBytes(export.estimated_size()));
        let bar = progress(chunks, "chunks");
        let level = export.write_with(&self.output, |done| {
            bar.set_position(done as u64);
            true
        })?;
        drop(bar);

        note!(
            "wrote {} in {:.1} s; you start at {}",
            self.output.display(),
            started.elapsed().as_secs_f32(),
            level.spawn
        );
        note!("{}", how_to_open(&level));
        if !session.flags.json {
            return Ok(());
        }
        print(json!({
            "path": self.output.to_string_lossy(),
            "game": level.options.game.to_string(),
            "seed": level.options.seed.to_string(),
            "spawn": [level.spawn.x, level.spawn.y, level.spawn.z],
            "chunks": chunks,
            "opens_in": level.opens_in().to_string(),
        }))
    }

    fn configure<'a>(&self, export: Export<'a>) -> Result<Export<'a>> {
        let folder = self.output.file_name().map_or("World".into(), |name| name.to_string_lossy());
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

fn how_to_open(level: &LevelData) -> String {
    let release = |game: Game| game.to_string().replace("java-", "Java Edition ").replace("beta-", "Beta ");
    let others = match level.format {
        Format::Anvil => "or any later release, which upgrades it",
        Format::McRegion => "(for today's game, add --format anvil)",
    };
    let saves = match std::env::consts::OS {
        "windows" => r"%APPDATA%\.minecraft\saves",
        "macos" => "~/Library/Application Support/minecraft/saves",
        _ => "~/.minecraft/saves",
    };
    format!("to play, move the folder into {saves} and open it in Minecraft {} {others}", release(level.opens_in()))
}
