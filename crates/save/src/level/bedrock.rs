//! Reading Bedrock's `level.dat`: a version, a length, and little-endian NBT.

use serde_json::Value;
use worldloom_model::{Compound, Game, Tag, WorldOptions, WorldType};

use super::{GameMode, LevelData, StatedRelease, flat, older_land, spawn};
use crate::Damage;
use crate::fields::Fields;
use crate::nbt::{self, Endian};

/// The first release whose biomes we have.
const OLDEST: Game = Game::bedrock(1, 4, 0);

/// Until this release, the one switch for all experiments turns on its villages and outposts.
const VILLAGE_AND_PILLAGE: Game = Game::bedrock(1, 11, 0);

/// The experiments that change no generation from some release on: they never did, or they became the default there.
const HARMLESS_EXPERIMENTS: &[(&str, Game)] = &[
    ("experiments_ever_used", OLDEST),
    ("saved_with_toggled_experiments", OLDEST),
    ("caves_and_cliffs", Game::bedrock(1, 18, 0)),
    ("cameras", OLDEST),
    ("data_driven_biomes", OLDEST),
    ("data_driven_items", OLDEST),
    ("deferred_technical_preview", OLDEST),
    ("experimental_creator_cameras", OLDEST),
    ("experimental_molang_features", OLDEST),
    ("gametest", OLDEST),
    ("jigsaw_structures", OLDEST),
    ("recipe_unlocking", OLDEST),
    ("short_sneaking", OLDEST),
    ("spectator_mode", OLDEST),
    ("upcoming_creator_features", OLDEST),
    ("villager_trades_rebalance", OLDEST),
    ("wild_update", Game::bedrock(1, 19, 0)),
    ("next_major_update", Game::bedrock(1, 20, 0)),
    ("updateAnnouncedLive2023", Game::bedrock(1, 21, 0)),
];

/// Whether a file starts as Bedrock's does.
pub(crate) fn is_level(file: &[u8]) -> bool {
    matches!(file, [_, 0, 0, 0, _, _, _, _, 10, 0, 0, ..])
}

pub(crate) fn read(file: &[u8]) -> Result<LevelData, Damage> {
    let tags = nbt::read(&file[8..], Endian::Little)?;
    let release: Vec<_> = tags.list("lastOpenedWithVersion").iter().take(3).filter_map(Tag::as_integer).collect();
    let name = release.iter().map(i64::to_string).collect::<Vec<_>>().join(".");
    let (known, is_old) = (format!("bedrock-{name}").parse().ok(), release[..] < [1, 4][..]);
    let game = known.unwrap_or(if is_old { OLDEST } else { Game::NEWEST_BEDROCK });
    let mut options = WorldOptions::new(game, game.narrow_seed(tags.int("RandomSeed")?));
    options.bonus_chest = tags.flag("bonusChestEnabled").unwrap_or(false);
    // A height of 32,767 stands for the surface.
    let spawn = spawn(&tags);
    let spawn = if spawn.y < i16::MAX.into() { spawn } else { spawn.with_y(64) };
    let mut level = LevelData {
        stated: Some(StatedRelease { name: format!("Bedrock {name}"), is_known: known.is_some() }),
        time: tags.int("Time").unwrap_or(0),
        mode: GameMode::from_tags(&tags, "IsHardcore"),
        cheats: tags.flag("commandsEnabled").unwrap_or(false),
        ..LevelData::new(tags.text("LevelName").unwrap_or_default(), options, spawn)
    };
    if is_old {
        level.unsupported.push(format!("the generator of Bedrock {name}, from before 1.4"));
        return Ok(level);
    }
    read_generator(&tags, &mut level);
    level.unsupported.extend(changes_to_generator(&tags, &release, game));
    Ok(level)
}

fn read_generator(tags: &Compound, level: &mut LevelData) {
    match tags.int("Generator").unwrap_or(1) {
        0 => level.unsupported.push("the world type Old".to_owned()),
        1 => level.caveats.extend(older_land::note(tags, level.options.game)),
        2 => {
            level.options.world_type = WorldType::Flat;
            read_flat_layers(tags.text("FlatWorldLayers").unwrap_or_default(), level);
        }
        5 => level.unsupported.push("the void generator".to_owned()),
        other => level.unsupported.push(format!("the generator number {other}")),
    }
}

fn read_flat_layers(json: &str, level: &mut LevelData) {
    let settings: Value = serde_json::from_str(json).unwrap_or_default();
    let Some(layers) = settings["block_layers"].as_array() else { return };
    let layers = layers.iter().filter_map(|layer| Some((layer["count"].as_i64()?, layer["block_name"].as_str()?)));
    match settings["biome_id"].as_i64().unwrap_or(1) {
        // Later biomes have other ids than Java's.
        id @ (0..=39 | 129..=167) => level.options.preset = Some(flat::preset(layers, &id.to_string(), &[])),
        id => level.unsupported.push(format!("the superflat biome number {id}")),
    }
}

/// The tags that make a generator other than its release's.
fn changes_to_generator(tags: &Compound, release: &[i64], game: Game) -> Vec<String> {
    let mut changes = Vec::new();
    // Some releases put the prefix before an empty name, once more with each save.
    let biome = tags.text("BiomeOverride").unwrap_or_default().trim_start_matches("minecraft:");
    if !biome.is_empty() {
        changes.push(format!("the BiomeOverride {biome}"));
    }
    let base = tags.text("baseGameVersion").unwrap_or_default();
    let mut numbers: Vec<i64> = base.split('.').map_while(|number| number.parse().ok()).collect();
    if !numbers.is_empty() {
        numbers.resize(3, 0);
        changes.extend((numbers[..] < *release).then(|| format!("the baseGameVersion {base}")));
    }
    if tags.flag("experimentalgameplay") == Some(true) && !game.since(VILLAGE_AND_PILLAGE) {
        changes.push("experimental gameplay".to_owned());
    }
    for (name, switch) in tags.compound("experiments").into_iter().flatten() {
        let is_harmless = HARMLESS_EXPERIMENTS.iter().any(|(known, from)| known == name && game.since(*from));
        if switch.as_integer() == Some(1) && !is_harmless {
            changes.push(format!("the experiment {name}"));
        }
    }
    changes
}
