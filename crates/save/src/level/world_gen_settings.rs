//! The generators' tags from Java 1.16.

use std::collections::BTreeSet;

use worldloom_model::{Compound, Dimension, Tag, WorldType, same_name};

use super::{LevelData, flat};
use crate::Damage;
use crate::fields::Fields;

/// Each dimension's key, which is also the name of its type, and its stock noise settings.
pub(crate) const DIMENSIONS: [(Dimension, &str, &str); 3] = [
    (Dimension::Overworld, "minecraft:overworld", "overworld"),
    (Dimension::Nether, "minecraft:the_nether", "nether"),
    (Dimension::End, "minecraft:the_end", "end"),
];

pub(super) fn read(settings: &Compound, level: &mut LevelData) -> Result<(), Damage> {
    level.options.seed = settings.int("seed")?;
    level.options.structures =
        settings.flag("generate_features").or(settings.flag("generate_structures")) != Some(false);
    level.options.bonus_chest = settings.flag("bonus_chest").unwrap_or(false);
    for (dimension, key, stock_noise) in DIMENSIONS {
        let Ok(stem) = settings.compound("dimensions").and_then(|all| all.compound(key)) else { continue };
        if let Err(what) = read_dimension(stem, dimension, stock_noise, level) {
            level.unsupported.push(format!("{what} in the {dimension}"));
        }
        if let Err(what) = expect(stem, "type", key, "dimension type") {
            level.unsupported.push(format!("{what} in the {dimension}"));
        }
    }
    Ok(())
}

/// Sets the options that a dimension's generator stands for, or says what no option does.
fn read_dimension(
    stem: &Compound,
    dimension: Dimension,
    stock_noise: &str,
    level: &mut LevelData,
) -> Result<(), String> {
    let empty = Compound::new();
    let generator = stem.compound("generator").unwrap_or(&empty);
    let biomes = generator.compound("biome_source").unwrap_or(&empty);
    let is = |tags: &Compound, name, value| tags.text(name).is_ok_and(|own| same_name(own, value));
    let is_overworld = dimension == Dimension::Overworld;
    if is_overworld && is(generator, "type", "flat") {
        level.options.world_type = WorldType::Flat;
        flat::read(generator.compound("settings").unwrap_or(&empty), level);
        return Ok(());
    }
    expect(generator, "type", "noise", "generator")?;
    let mut seeds = [generator, biomes].into_iter().filter_map(|tags| tags.int::<i64>("seed").ok());
    if let Some(own) = seeds.find(|own| *own != level.options.seed) {
        return Err(format!("the separate seed {own}"));
    }
    if is_overworld && is(biomes, "type", "fixed") {
        level.set_single_biome(biomes.text("biome").unwrap_or_default());
        return expect(generator, "settings", stock_noise, "noise settings");
    }
    check_biomes(biomes, dimension, stock_noise)?;
    if !is_overworld {
        return expect(generator, "settings", stock_noise, "noise settings");
    }
    if biomes.flag("large_biomes") == Some(true) {
        level.options.world_type = WorldType::LargeBiomes;
    } else if is(generator, "settings", "large_biomes") {
        level.options.world_type = WorldType::LargeBiomes;
        return Ok(());
    } else if is(generator, "settings", "amplified") {
        level.options.world_type = WorldType::Amplified;
        return Ok(());
    }
    expect(generator, "settings", stock_noise, "noise settings")
}

/// Refuses any biome source but the dimension's own.
fn check_biomes(source: &Compound, dimension: Dimension, preset: &str) -> Result<(), String> {
    let stock = match dimension {
        Dimension::Overworld if source.text("type").is_ok_and(|it| same_name(it, "vanilla_layered")) => {
            "vanilla_layered"
        }
        Dimension::End => "the_end",
        _ => "multi_noise",
    };
    expect(source, "type", stock, "biome source")?;
    expect(source, "preset", preset, "biome preset")?;
    if source.flag("legacy_biome_init_layer") == Some(true) {
        return Err("legacy_biome_init_layer".to_owned());
    }
    if !source.contains_key("biomes") {
        return Ok(());
    }
    let names = source.compounds("biomes").filter_map(|entry| entry.text("biome").ok());
    let owners: BTreeSet<_> = names.filter_map(|name| Some(name.split_once(':')?.0)).collect();
    match owners.into_iter().find(|owner| *owner != "minecraft") {
        Some(owner) => Err(format!("biomes of {owner}")),
        None => Err("a list of biomes of its own".to_owned()),
    }
}

/// Refuses a tag that names something other than `stock`, or that spells it out in place.
fn expect(tags: &Compound, name: &str, stock: &str, what: &str) -> Result<(), String> {
    match tags.get(name) {
        None => Ok(()),
        Some(Tag::String(own)) if same_name(own, stock) => Ok(()),
        Some(Tag::String(own)) => Err(format!("the {what} {own}")),
        Some(_) => Err(format!("inline {what}")),
    }
}
