//! Checks against real game output, one module for each topic.

mod beta;
mod climate;
mod console;
mod fresh;
mod layers;
mod opening;
mod own_worlds;
mod places;
mod reading;
mod recorded;
mod reference;
mod reported;
mod saves;
mod structures;
mod table;
mod tags;

use std::path::Path;

use anyhow::{Result, ensure};
use reference::Reference;
use table::Table;

/// Adds a topic's figures to its table.
type Check = fn(&Reference, &mut Table) -> Result<()>;

#[rustfmt::skip]
const TOPICS: &[(&str, Check)] = &[
    ("reading", reading::check),
    ("tags", tags::check),
    ("opening", opening::check),
    ("own-worlds", own_worlds::check),
    ("saves", saves::check),
    ("fresh", fresh::check),
    ("structures", structures::check),
    ("console", console::check),
    ("mc173", beta::check),
    ("layers", layers::check),
    ("climate", climate::check),
    ("places", places::check),
    ("recorded", recorded::check),
    ("reported", reported::check),
];

/// The topics that run when the filter names saves.
const BY_SAVE: &[&str] = &["saves", "fresh", "console"];

pub(crate) fn run(dir: &Path, filter: Option<&str>) -> Result<()> {
    let topic = filter.filter(|filter| TOPICS.iter().any(|(name, _)| name == filter));
    let reference = Reference::open(dir, filter.filter(|_| topic.is_none()))?;
    let chosen = |name: &str| topic.map_or(filter.is_none() || BY_SAVE.contains(&name), |topic| topic == name);
    let mut failures = 0;
    for (name, check) in TOPICS.iter().filter(|(name, _)| chosen(name)) {
        println!("\n## {name}\n");
        let mut table = Table::default();
        check(&reference, &mut table)?;
        print!("{table}");
        failures += table.failures();
    }
    ensure!(failures == 0, "{failures} figures are below their floors");
    Ok(())
}
