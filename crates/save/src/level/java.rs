//! Reading the `level.dat` of Java, of any age, and of the consoles, which share its form.

use worldloom_model::{Compound, Era, WorldOptions};

use super::release::{self, JAVA_1_1};
use super::{GameMode, LevelData, console, old_generator, spawn, within_reach, world_gen_settings};
use crate::fields::Fields;
use crate::{Damage, Format};

pub(super) fn read(data: &Compound) -> Result<LevelData, Damage> {
    let is_anvil = |version: i32| version != Format::McRegion.version();
    // Alpha states no version, and has none of the later tags.
    let has_later_tags = ["generatorName", "WorldGenSettings", "DataVersion"].iter().any(|it| data.contains_key(*it));
    let format = if data.int("version").map_or(has_later_tags, is_anvil) { Format::Anvil } else { Format::McRegion };
    let is_console = console::is_level(data);
    let converted_from = console::converted_from(data);
    let (stated, games) = match release::stated(data) {
        _ if converted_from.is_some() => (console::stated(data), Vec::from_iter(converted_from)),
        _ if is_console => (console::stated(data), console::games(data)),
        Some((stated, game)) => (Some(stated), vec![game]),
        None => (None, release::by_tags(data, format)),
    };
    let options = WorldOptions::new(games[0], 0);
    let spawn = data.compound("spawn").and_then(|spawn| spawn.ints("pos")).map_or_else(|_| spawn(data), within_reach);
    let data_packs = data.compound("DataPacks").into_iter().flat_map(|packs| packs.texts("Enabled"));
    let is_hardcore = data.compound("difficulty_settings").is_ok_and(|tags| tags.flag("hardcore") == Some(true));
    let mut level = LevelData {
        games,
        stated,
        format,
        is_converted: converted_from.is_some(),
        time: data.int("Time").unwrap_or(0),
        mode: if is_hardcore { GameMode::Hardcore } else { GameMode::from_tags(data, "hardcore") },
        cheats: data.flag("allowCommands").unwrap_or(false),
        data_packs: data_packs.map(str::to_owned).collect(),
        ..LevelData::new(data.text("LevelName").unwrap_or_default(), options, spawn)
    };
    match data.compound("WorldGenSettings") {
        Ok(settings) => world_gen_settings::read(settings, &mut level)?,
        Err(_) => old_generator::read(data, &mut level)?,
    }
    if is_console {
        console::read(data, &mut level);
    } else if format == Format::Anvil && old_generator::is_default_1_1(data) {
        keep_biomes_of_1_1(&mut level);
    }
    Ok(level)
}

/// Takes note of a world that the game converted from McRegion. Up to 1.6 it keeps the biomes of 1.1.
fn keep_biomes_of_1_1(level: &mut LevelData) {
    if level.games[0].profile().era > Era::Classic {
        level.unsupported.push(old_generator::DEFAULT_1_1.to_owned());
    } else {
        level.games.insert(0, JAVA_1_1);
        level.options.game = JAVA_1_1;
    }
}
