//! Checks against real game output, one module for each topic.

mod bedrock;
mod bedrock_land;
mod beta;
mod buildings;
mod climate;
mod console;
mod console_blocks;
mod containers;
mod conversions;
mod digests;
mod features;
mod finished;
mod fresh;
mod late_structures;
mod layers;
mod modern_saves;
mod opening;
mod own_worlds;
mod places;
mod reading;
mod recorded;
mod records;
mod reference;
mod reported;
mod saves;
mod starts;
mod stored_layouts;
mod structures;
mod table;
mod tags;
mod tall_worlds;
mod terrain;
mod verify;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use reference::Reference;
use table::Table;

/// Adds a topic's figures to its table.
type Check = fn(&Reference, &mut Table) -> Result<()>;

#[rustfmt::skip]
const TOPICS: &[(&str, Check)] = &[
    ("reading", reading::check),
    ("tags", tags::check),
    ("modern-saves", modern_saves::check),
    ("opening", opening::check),
    ("containers", containers::check),
    ("conversions", conversions::check),
    ("own-worlds", own_worlds::check),
    ("saves", saves::check),
    ("fresh", fresh::check),
    ("verify", verify::check),
    ("worlds-1.12", tall_worlds::check),
    ("digests", digests::check),
    ("structures", structures::check),
    ("late-structures", late_structures::check),
    ("records", records::check),
    ("buildings", buildings::check),
    ("console", console::check),
    ("console-blocks", console_blocks::check),
    ("mc173", beta::check),
    ("layers", layers::check),
    ("climate", climate::check),
    ("bedrock-land", bedrock_land::check),
    ("places", places::check),
    ("recorded", recorded::check),
    ("reported", reported::check),
    ("layouts", stored_layouts::check),
    ("terrain", terrain::check),
    ("features", features::check),
    ("finished", finished::check),
    ("starts", starts::check),
    ("bedrock", bedrock::check),
];

/// The topics that run when the filter names saves.
const BY_SAVE: &[&str] = &["saves", "fresh", "worlds-1.12", "console"];

/// Compares generated worlds with real saves. Fails if a figure is below its floor or differs from its pinned count.
#[derive(clap::Args)]
pub(crate) struct Conformance {
    /// The reference folder, which holds `worlds` and `console-worlds`.
    dir: PathBuf,
    /// A topic's name, or part of the name of the saves to check.
    filter: Option<String>,
    /// Checks every chunk, where a topic would take a sample.
    #[arg(long)]
    thorough: bool,
    /// Rewrites the pinned counts. Explain each change before you commit it.
    #[arg(long)]
    pin: bool,
}

impl Conformance {
    pub(crate) fn run(&self) -> Result<()> {
        let filter = self.filter.as_deref();
        let topic = filter.filter(|filter| TOPICS.iter().any(|(name, _)| name == filter));
        let mut reference = Reference::open(&self.dir, filter.filter(|_| topic.is_none()))?;
        reference.thorough = self.thorough;
        // Pins count the default sample of all the saves.
        let has_pins = !reference.filtered && !self.thorough;
        ensure!(has_pins || !self.pin, "--pin takes a whole topic, without --thorough");
        let chosen = |name: &str| topic.map_or(filter.is_none() || BY_SAVE.contains(&name), |topic| topic == name);
        let mut failed = Vec::new();
        for (name, check) in TOPICS.iter().filter(|(name, _)| chosen(name)) {
            println!(
                "
## {name}
"
            );
            let started = Instant::now();
            let mut table = Table::default();
            check(&reference, &mut table)?;
            println!(
                "{table}
{:.0?}",
                started.elapsed()
            );
            if table.failures() > 0 || has_pins && !self.keeps_pins(name, &table)? {
                failed.push(*name);
            }
        }
        ensure!(
            failed.is_empty(),
            "figures are below their floors, or differ from xtask/pins, in {}",
            failed.join(", ")
        );
        Ok(())
    }

    /// Prints each count that differs from the topic's pins, and with `--pin` accepts it.
    fn keeps_pins(&self, topic: &str, table: &Table) -> Result<bool> {
        let path = Path::new("xtask/pins").join(format!("{topic}.tsv"));
        let changes = table.changes_from(&fs::read_to_string(&path).unwrap_or_default());
        changes.iter().for_each(|change| println!("{change}"));
        if self.pin {
            fs::write(&path, table.pins()).context("run this in the root of the repository")?;
        }
        Ok(self.pin || changes.is_empty())
    }
}
