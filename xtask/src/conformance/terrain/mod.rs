//! The land of Java 1.18 and later against the game's data, its saves and its dumps.

mod dumps;
pub(super) mod layouts;
pub(super) mod saves;
mod settings;

use std::fs;

use anyhow::{Context, Result};
use worldloom_gamedata::Pack;
use worldloom_model::Game;

use super::{Reference, Table};

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    settings::check(reference, table)?;
    dumps::check(reference, table)?;
    saves::check(reference, table)
}

/// A release by its number, in which `1.21` is the first of its series.
pub(super) fn release(number: &str) -> Result<Game> {
    let patch = if number.matches('.').count() == 1 { ".0" } else { "" };
    Ok(format!("java-{number}{patch}").parse()?)
}

pub(super) fn read(reference: &Reference, name: &str) -> Result<Vec<u8>> {
    let path = reference.dir.join("modern").join(name);
    fs::read(&path).with_context(|| path.display().to_string())
}

pub(super) fn pack(reference: &Reference, name: &str) -> Result<Pack> {
    Ok(Pack::from_zip(name, &read(reference, &format!("data/{name}.zip"))?)?)
}

/// Counts cases, and names those that fail.
#[derive(Default)]
pub(super) struct Tally {
    equal: u64,
    total: u64,
}

impl Tally {
    pub(super) fn add(&mut self, equal: bool, case: impl FnOnce() -> String) {
        self.equal += u64::from(equal);
        self.total += 1;
        if !equal {
            eprintln!("differs: {}", case());
        }
    }

    /// Adds a row in which every case must be equal.
    pub(super) fn report(&self, table: &mut Table, what: &str) {
        self.report_with(table, what, Some(100.0));
    }

    /// Adds a row with this floor, in percent.
    pub(super) fn report_with(&self, table: &mut Table, what: &str, floor: Option<f64>) {
        table.row(what, self.equal, self.total, floor);
    }
}
