//! Reading Bedrock's `level.dat`: a version, a length, and little-endian NBT.

use serde_json::Value;
use worldloom_model::{Compound, Game, Tag, WorldOptions, WorldType};

use super::{GameMode, LevelData, preset, spawn};
use crate::Damage;
use crate::fields::Fields;
use crate::nbt::{self, Endian};

/// The first release whose biomes we have.
const OLDEST: Game = Game::bedrock(1, 18, 0);
const FLAT_GENERATOR: i32 = 2;

/// Whether a file starts as Bedrock's does.
pub(crate) fn is_level(file: &[u8]) -> bool {
    matches!(file, [_, 0, 0, 0, _, _, _, _, 10, 0, 0, ..])
}

pub(crate) fn read(file: &[u8]) -> Result<LevelData, Damage> {
    let tags = nbt::read(&file[8..], Endian::Little)?;
    let (game, caveat) = release(&tags);
    let mut options = WorldOptions::new(game, tags.int("RandomSeed")?);
    options.bonus_chest = tags.flag("bonusChestEnabled").unwrap_or(false);
    if tags.int("Generator") == Ok(FLAT_GENERATOR) {
        options.world_type = WorldType::Flat;
        options.preset = tags.text("FlatWorldLayers").ok().and_then(flat_layers);
    }
    // A height of 32,767 stands for the surface.
    let spawn = spawn(&tags);
    let spawn = if spawn.y < i16::MAX.into() { spawn } else { spawn.with_y(64) };
    Ok(LevelData {
        time: tags.int("Time").unwrap_or(0),
        mode: GameMode::from_tags(&tags, "IsHardcore"),
        cheats: tags.flag("commandsEnabled").unwrap_or(false),
        caveats: caveat.into_iter().collect(),
        ..LevelData::new(tags.text("LevelName").unwrap_or_default(), options, spawn)
    })
}

/// The release that last opened the world, or the nearest that we know.
fn release(tags: &Compound) -> (Game, Option<String>) {
    let numbers: Vec<_> = tags.list("lastOpenedWithVersion").iter().take(3).filter_map(Tag::as_integer).collect();
    let name = |count: usize| numbers.iter().take(count).map(i64::to_string).collect::<Vec<_>>().join(".");
    let parse = |count| format!("bedrock-{}", name(count)).parse().ok();
    if let Some(game) = parse(3).or_else(|| parse(2).filter(|_| numbers[..] < [1, 26][..])) {
        return (game, None);
    }
    let nearest = if numbers[..] < [1, 18][..] { OLDEST } else { Game::NEWEST_BEDROCK };
    (nearest, Some(format!("Worldloom lacks Bedrock {}, which last opened it, and uses {nearest}", name(3))))
}

fn flat_layers(json: &str) -> Option<String> {
    let settings: Value = serde_json::from_str(json).ok()?;
    let layers = settings["block_layers"].as_array()?.iter();
    let layers = layers.filter_map(|layer| Some((layer["count"].as_i64()?, layer["block_name"].as_str()?)));
    Some(preset(layers, &settings["biome_id"].as_i64()?.to_string()))
}
