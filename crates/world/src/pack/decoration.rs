//! A pack's `[[decoration]]` section: how often each of the game's rows is tried.

use worldloom_decorator::Row;
use worldloom_decorator::features::{SpikeFeature, SpikeRingFeature};
use worldloom_model::Dimension;

use super::loader::{Loader, all_rows};
use super::placing::{most_tries, set_tries, tries};
use super::value::{Result, Table, Value};

/// The rows that the game's `liquids` switch turns on and off.
const LIQUIDS: [&str; 2] = ["water_springs", "lava_springs"];
/// Rows that may run only once: a second try would do the same again, or add a second dragon.
const ONCE: [&str; 4] = ["snow", "podium", "dragon", "platform"];

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    if !row.is_table() {
        return Err(row.expected("a table of counts, such as trees = 10"));
    }
    let scope = loader.scope(Table(row), Dimension::Overworld)?;
    // Only Beta counts its roses apart from its other flowers.
    let mut names = Vec::from(["dimension", "biomes", "liquids", "roses"].map(str::to_owned));
    let rows = loader.known_rows(scope.dimension).chain(loader.later_rows(scope.dimension));
    names.extend(rows.map(|row| row.name.to_string()));
    names.sort();
    names.dedup();
    row.table(&names.iter().map(String::as_str).collect::<Vec<_>>())?;

    for count in row.entries().filter(|entry| !matches!(entry.key, "dimension" | "biomes")) {
        let flag = if count.key == "liquids" { Some(count.flag()?) } else { count.as_flag() };
        let new = flag.is_none().then(|| tries(count)).transpose()?;
        let is_fixed = |row: &Row| {
            let is_ring = row.feature.downcast_ref::<SpikeRingFeature>().is_some();
            row.name == count.key && (is_ring || row.feature.downcast_ref::<SpikeFeature>().is_some())
        };
        let once = ONCE.contains(&count.key) || all_rows(&loader.decorators[scope.dimension as usize]).any(is_fixed);
        if once && new.as_ref().is_some_and(|new| most_tries(new) > 1) {
            return Err(count.expected("0 or 1"));
        }
        let change = |row: &mut Row| new.iter().for_each(|new| set_tries(row, new));
        let removes = flag == Some(false);
        for name in if count.key == "liquids" { &LIQUIDS[..] } else { std::slice::from_ref(&count.key) } {
            if !loader.change_row(&scope, name, (!removes).then_some(&change)) {
                loader.lacks(count, name);
            }
            loader.ledger.set(name, &scope, if removes { "remove" } else { "tries" }, count);
        }
    }
    Ok(())
}
