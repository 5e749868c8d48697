//! The features of Java 1.19.3 and later against the game's data and its hashes.

mod hashes;
pub(super) mod loading;

use std::io::{BufReader, Cursor};

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::Dimension;
use worldloom_modern_features::State;
use zip::ZipArchive;

use self::loading::{game_data, load};
use super::reference::Reference;
use super::table::Table;
use super::terrain::{read, release};

/// The releases whose data are in the reference, and whose features we run.
const JARS: [&str; 10] =
    ["1.19.4", "1.20.1", "1.20.4", "1.21.1", "1.21.4", "1.21.5", "1.21.8", "1.21.11", "26.1.2", "26.2"];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut runnable = 0;
    for jar in JARS {
        let data = game_data(reference, release(jar)?, jar)?;
        for &dimension in Dimension::ALL {
            match load(&data, dimension) {
                Ok(_) => runnable += 1,
                Err(error) => eprintln!("refused: {error}"),
            }
        }
    }
    table.row(
        "Dimensions of the jars with no feature refused",
        runnable,
        (JARS.len() * Dimension::ALL.len()) as u64,
        100.0,
    );
    let numbers = state_numbers(reference, table)?;
    hashes::check(reference, &numbers, table)
}

/// Checks our table against the game's report of 26.2, and gives the game's number for each of our states.
fn state_numbers(reference: &Reference, table: &mut Table) -> Result<Vec<u32>> {
    let mut jar = ZipArchive::new(Cursor::new(read(reference, "data/26.2.zip")?))?;
    let report: Value = serde_json::from_reader(BufReader::new(jar.by_name("reports/blocks.json")?))?;
    let mut numbers = vec![0; State::COUNT];
    let mut equal = 0;
    let mut total = 0;
    for (name, block) in report.as_object().context("the report lists no blocks")? {
        for entry in block["states"].as_array().into_iter().flatten() {
            let properties = entry["properties"].as_object().into_iter().flatten();
            let mut properties: Vec<_> =
                properties.map(|(key, word)| (key.as_str(), word.as_str().unwrap_or_default())).collect();
            properties.sort_unstable();
            let state =
                State::from_parts(name, properties.iter().copied()).with_context(|| format!("no block {name}"))?;
            numbers[state.index()] = entry["id"].as_u64().context("a state has no id")? as u32;
            let has_same_default = (state == state.block().state()) == (entry["default"] == true);
            equal += u64::from(has_same_default && Vec::from_iter(state.properties_in(hashes::GAME)) == properties);
            total += 1;
        }
    }
    table.row("Block states of 26.2, with their properties and defaults", equal, total, 100.0);
    Ok(numbers)
}
