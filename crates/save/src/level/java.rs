//! Reading the `level.dat` of Java, of any age, and of the consoles, which share its form.

use worldloom_model::{BiomeScale, Compound, Dimension, Game, WorldOptions, WorldSize, WorldType, same_name};

use super::{GameMode, LevelData, preset, spawn, within_reach};
use crate::dialect::release_of;
use crate::fields::Fields;
use crate::{Damage, Format};

pub(super) fn read(data: &Compound) -> Result<LevelData, Damage> {
    let is_anvil = |version: i32| version != Format::McRegion.version();
    // Alpha states no version, and has none of the later tags.
    let is_anvil = data.int("version").map_or(data.contains_key("generatorName") || has_settings(data), is_anvil);
    let format = if is_anvil { Format::Anvil } else { Format::McRegion };
    let games = games_that_write(data, format);
    let (mut options, generator) = match data.compound("WorldGenSettings") {
        Ok(settings) => new_options(games[0], settings)?,
        Err(_) => old_options(games[0], data)?,
    };
    let mut caveats = Vec::new();
    match generator.trim_start_matches("minecraft:") {
        name if same_name(name, "flat") => options.world_type = WorldType::Flat,
        name if same_name(name, "large_biomes") => options.world_type = WorldType::LargeBiomes,
        name if ["", "default", "default_1_1", "overworld"].iter().any(|known| same_name(name, known)) => {}
        name => caveats.push(format!("Worldloom lacks its world type {name:?}, and uses the default")),
    }
    options.preset = options.preset.filter(|_| options.world_type == WorldType::Flat);
    let spawn = data.compound("spawn").and_then(|spawn| spawn.ints("pos")).map_or_else(|_| spawn(data), within_reach);
    Ok(LevelData {
        games,
        format,
        time: data.int("Time").unwrap_or(0),
        mode: GameMode::from_tags(data, "hardcore"),
        cheats: data.flag("allowCommands").unwrap_or(false),
        caveats,
        ..LevelData::new(data.text("LevelName").unwrap_or_default(), options, spawn)
    })
}

fn has_settings(data: &Compound) -> bool {
    data.contains_key("WorldGenSettings") || data.contains_key("DataVersion")
}

/// The options and the generator's name, up to Java 1.15.
fn old_options(game: Game, data: &Compound) -> Result<(WorldOptions, &str), Damage> {
    let mut options = WorldOptions::new(game, data.int("RandomSeed")?);
    let text = data.text("generatorOptions").ok().filter(|text| !text.is_empty()).map(str::to_owned);
    options.preset = text.or_else(|| flat_settings(data.compound("generatorOptions").ok()?));
    options.structures = data.flag("MapFeatures").unwrap_or(true);
    options.bonus_chest = data.flag("spawnBonusChest").unwrap_or(false);
    let size = WorldSize::ALL.iter().find(|size| data.int("XZSize") == Ok(size.chunks(Dimension::Overworld)));
    options.size = size.copied().unwrap_or_default();
    options.biome_scale = BiomeScale::ALL.get(data.int("BiomeScale").unwrap_or(0)).copied().unwrap_or_default();
    Ok((options, data.text("generatorName").unwrap_or_default()))
}

/// The same from Java 1.16.
fn new_options(game: Game, settings: &Compound) -> Result<(WorldOptions, &str), Damage> {
    let mut options = WorldOptions::new(game, settings.int("seed")?);
    options.structures = settings.flag("generate_features").or(settings.flag("generate_structures")).unwrap_or(true);
    options.bonus_chest = settings.flag("bonus_chest").unwrap_or(false);
    let path = ["dimensions", "minecraft:overworld", "generator"];
    let Ok(generator) = path.into_iter().try_fold(settings, Fields::compound) else { return Ok((options, "")) };
    options.preset = generator.compound("settings").ok().and_then(flat_settings);
    let biomes = generator.compound("biome_source");
    let name = match generator.text("type") {
        Ok(kind) if kind != "minecraft:noise" => kind,
        _ if biomes.as_ref().is_ok_and(|biomes| biomes.flag("large_biomes") == Some(true)) => "large_biomes",
        _ if biomes.is_ok_and(|biomes| biomes.contains_key("biome")) => "single_biome",
        _ => generator.text("settings").unwrap_or_default(),
    };
    Ok((options, name))
}

/// The layers and the biome of a superflat world, from Java 1.13.
fn flat_settings(settings: &Compound) -> Option<String> {
    let layers = settings.compounds("layers").filter_map(|it| Some((it.int("height").ok()?, it.text("block").ok()?)));
    settings.contains_key("layers").then(|| preset(layers, settings.text("biome").unwrap_or_default()))
}

/// The release that `Version` names, or that a snapshot led up to.
fn stated_release(data: &Compound) -> Option<Game> {
    let name = data.compound("Version").and_then(|version| version.text("Name")).unwrap_or_default();
    let number = name.split(['-', ' ']).next().filter(|number| number.contains('.'));
    // The game's "1.16" is the first of its series, and ours is the last.
    let parse = |number: &str| format!("java-{number}.0").parse().or(format!("java-{number}").parse()).ok();
    number.and_then(parse).or(data.int("DataVersion").ok().map(release_of))
}

/// Tells releases apart by the tags that each one added.
fn games_that_write(data: &Compound, format: Format) -> Vec<Game> {
    /// The `DataVersion` of the consoles' Update Aquatic.
    const AQUATIC: i32 = 1024;
    let has = |name: &str| data.contains_key(name);
    let has_rule = |name: &str| data.compound("GameRules").is_ok_and(|rules| rules.contains_key(name));
    let is_aquatic = data.int::<i32>("DataVersion").is_ok_and(|version| version >= AQUATIC);
    let mut games = match (format, stated_release(data)) {
        _ if has("XZSize") && is_aquatic => vec![Game::CONSOLE_LATE, Game::console(54), Game::CONSOLE],
        _ if has("BiomeScale") => vec![Game::console(54), Game::CONSOLE_LATE, Game::CONSOLE],
        _ if has("XZSize") || has("newSeaLevel") => vec![Game::CONSOLE],
        (_, Some(stated)) => vec![stated],
        _ if has("WorldGenSettings") => vec![Game::java(1, 16, 5)],
        (Format::Anvil, _) if has("Difficulty") || has("BorderSize") => vec![Game::java(1, 8, 9)],
        (Format::Anvil, _) if has_rule("naturalRegeneration") => vec![Game::java(1, 6, 4)],
        (Format::Anvil, _) if has("GameRules") => vec![Game::java(1, 5, 2), Game::java(1, 4, 7)],
        (Format::Anvil, _) if has("allowCommands") => vec![Game::java(1, 3, 2)],
        (Format::Anvil, _) => vec![Game::java(1, 2, 5)],
        _ if has("generatorName") => vec![Game::java(1, 1, 0)],
        _ if has("hardcore") => vec![Game::java(1, 0, 1)],
        _ if has("GameType") => vec![Game::beta(1, 8, 1)],
        _ => vec![Game::beta(1, 7, 3), Game::beta(1, 5, 1)],
    };
    // A world that the game converted from McRegion keeps the biomes of 1.1.
    if data.text("generatorName") == Ok("default_1_1") && !games[0].since(Game::java(1, 7, 0)) {
        games.insert(0, Game::java(1, 1, 0));
    }
    games
}
