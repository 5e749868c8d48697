//! The generator's tags up to Java 1.15.

use worldloom_model::{Compound, Customized, WorldType, same_name};

use super::{LevelData, flat};
use crate::Damage;
use crate::fields::Fields;

/// From Java 1.7 this type has biomes that are neither 1.1's nor the default's.
pub(crate) const DEFAULT_1_1: &str = "the world type default_1_1 in Java 1.7 or later";

pub(super) fn read(data: &Compound, level: &mut LevelData) -> Result<(), Damage> {
    level.options.seed = data.int("RandomSeed")?;
    level.options.structures = data.flag("MapFeatures").unwrap_or(true);
    level.options.bonus_chest = data.flag("spawnBonusChest").unwrap_or(false);
    let text = data.text("generatorOptions").unwrap_or_default().trim();
    let settings = data.compound("generatorOptions").ok();
    match data.text("generatorName").unwrap_or_default() {
        name if same_name(name, "flat") => {
            level.options.world_type = WorldType::Flat;
            level.options.preset = Some(text.to_owned()).filter(|text| !text.is_empty());
            settings.into_iter().for_each(|settings| flat::read(settings, level));
            return Ok(());
        }
        name if same_name(name, "large_biomes") => level.options.world_type = WorldType::LargeBiomes,
        name if same_name(name, "amplified") => level.options.world_type = WorldType::Amplified,
        name if same_name(name, "customized") && level.options.game.has_customized_worlds() => {
            level.options.world_type = WorldType::Customized
        }
        name if same_name(name, "buffet") => read_buffet(settings.unwrap_or(&Compound::new()), level),
        name if ["", "default", "default_1_1"].iter().any(|known| same_name(name, known)) => {}
        name => {
            level.unsupported.push(format!("the world type {name}"));
            return Ok(());
        }
    }
    if level.options.game.has_customized_worlds() && text.starts_with('{') && text.contains(':') {
        match Customized::without_unknown_keys(text) {
            Ok(json) => level.options.preset = Some(json),
            Err(error) => level.unsupported.push(error.to_string().lines().take(1).collect()),
        }
    }
    Ok(())
}

/// Whether the type is `default_1_1`, for which version 0 of `default` stands too.
pub(super) fn is_default_1_1(data: &Compound) -> bool {
    let name = data.text("generatorName").unwrap_or_default();
    same_name(name, "default_1_1") || same_name(name, "default") && data.int("generatorVersion") == Ok(0)
}

/// Of the buffet's worlds we make those of one biome, on the usual surface of stone and water.
fn read_buffet(settings: &Compound, level: &mut LevelData) {
    let part = |name| settings.compound(name).ok();
    let kind = |name| part(name).and_then(|part| part.text("type").ok());
    let options = |name| part(name).and_then(|part| part.compound("options").ok());
    let material = |name| options("chunk_generator").and_then(|options| options.text(name).ok());
    let choices = [
        (kind("biome_source").or(Some("vanilla_layered")), "fixed"),
        (kind("chunk_generator"), "surface"),
        (material("default_block"), "stone"),
        (material("default_fluid"), "water"),
    ];
    match choices.into_iter().find_map(|(chosen, usual)| chosen.filter(|chosen| !same_name(chosen, usual))) {
        Some(other) => level.unsupported.push(format!("the world type buffet with {other}")),
        None => {
            let biome = options("biome_source").and_then(|options| options.texts("biomes").next());
            level.set_single_biome(biome.unwrap_or("ocean"));
        }
    }
}
