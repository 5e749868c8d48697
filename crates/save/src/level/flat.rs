//! A superflat world's settings from Java 1.13, turned into a preset.

use worldloom_model::{Compound, Game, Tag, Versions, same_name};

use super::LevelData;
use crate::fields::Fields;

/// A kind of structure: its name in a preset and in Java 1.16, that of its set from 1.18.2, and the spacing, the
/// separation and the salt that 1.16 gives it.
type Kind = (&'static str, &'static str, [i32; 3]);

const UNSPACED: [i32; 3] = [1, 0, 0];
const KINDS: &[Kind] = &[
    ("village", "villages", [32, 8, 10_387_312]),
    ("desert_pyramid", "desert_pyramids", [32, 8, 14_357_617]),
    ("igloo", "igloos", [32, 8, 14_357_618]),
    ("jungle_pyramid", "jungle_temples", [32, 8, 14_357_619]),
    ("swamp_hut", "swamp_huts", [32, 8, 14_357_620]),
    ("pillager_outpost", "pillager_outposts", [32, 8, 165_745_296]),
    ("monument", "ocean_monuments", [32, 5, 10_387_313]),
    ("mansion", "woodland_mansions", [80, 20, 10_387_319]),
    ("shipwreck", "shipwrecks", [24, 4, 165_745_295]),
    ("ocean_ruin", "ocean_ruins", [20, 8, 14_357_621]),
    ("ruined_portal", "ruined_portals", [40, 15, 34_222_645]),
    ("buried_treasure", "buried_treasures", UNSPACED),
    ("mineshaft", "mineshafts", UNSPACED),
    ("stronghold", "strongholds", UNSPACED),
    ("ancient_city", "ancient_cities", UNSPACED),
    ("trail_ruins", "trail_ruins", UNSPACED),
    ("trial_chambers", "trial_chambers", UNSPACED),
    ("abandoned_camp", "abandoned_camp", UNSPACED),
];

/// The first release that names sets of structures, and takes all of them where none is named.
const SETS: Versions<()> = Versions::new(&[(Game::java(1, 18, 2), ())], &[Game::java(26, 4, 0)]);

pub(super) fn read(settings: &Compound, level: &mut LevelData) {
    if !settings.contains_key("layers") {
        return;
    }
    let features = match settings.compound("structures") {
        Ok(structures) if structures.contains_key("structures") => spaced(structures),
        Ok(structures) => Ok(structures.iter().map(with_options).collect()),
        Err(_) if SETS.get(level.options.game).is_some() => of_sets(settings),
        Err(_) => Ok(Vec::new()),
    };
    let mut features = features.unwrap_or_else(|what| {
        level.unsupported.push(format!("the superflat structure {what}"));
        Vec::new()
    });
    for (switch, names) in [("features", "decoration"), ("lakes", "lake,lava_lake")] {
        features.extend((settings.flag(switch) == Some(true)).then(|| names.to_owned()));
    }
    let layers = settings.compounds("layers").filter_map(|it| Some((it.int("height").ok()?, it.text("block").ok()?)));
    level.options.preset = Some(preset(layers, settings.text("biome").unwrap_or_default(), &features));
}

/// A preset as Java 1.13 writes it, from each layer's count and block.
pub(super) fn preset(layers: impl Iterator<Item = (i64, impl ToString)>, biome: &str, features: &[String]) -> String {
    let layers: Vec<_> = layers.map(|(count, block)| format!("{count}*{}", block.to_string())).collect();
    let layers = if layers.is_empty() { "minecraft:air".to_owned() } else { layers.join(",") };
    format!("{layers};{biome};{}", features.join(","))
}

/// A feature of Java 1.13 to 1.15, whose options are texts.
fn with_options((name, options): (&String, &Tag)) -> String {
    let Tag::Compound(options) = options else { return name.clone() };
    let option = |(key, value): (&String, &Tag)| match value {
        Tag::String(value) => Some(format!("{key}={value}")),
        other => Some(format!("{key}={}", other.as_integer()?)),
    };
    let options: Vec<_> = options.iter().filter_map(option).collect();
    if options.is_empty() { name.clone() } else { format!("{name}({})", options.join(" ")) }
}

/// The features of Java 1.16 to 1.18.1, each of which has its own grid.
fn spaced(structures: &Compound) -> Result<Vec<String>, String> {
    let numbers = |tags: &Compound, names: [&'static str; 3]| names.map(|name| tags.int::<i32>(name).unwrap_or(-1));
    let mut features = Vec::new();
    for (id, grid) in structures.compound("structures").into_iter().flatten() {
        let (Some(&(name, _, usual)), Tag::Compound(grid)) = (KINDS.iter().find(|it| same_name(it.0, id)), grid) else {
            return Err(id.clone());
        };
        let own = numbers(grid, ["spacing", "separation", "salt"]);
        let rings = structures.compound("stronghold").map(|rings| numbers(rings, ["count", "distance", "spread"]));
        match name {
            "stronghold" if rings.is_err() => {}
            "stronghold" if rings != Ok([128, 32, 3]) => return Err(format!("{id} with rings of its own")),
            // Java 1.18 spaces villages more widely, and an older world keeps its own grid.
            "village" if own[1..] == usual[1..] => features.push(format!("village(distance={})", own[0])),
            _ if own == usual => features.push(name.to_owned()),
            _ => return Err(format!("{id} with a spacing of its own")),
        }
    }
    Ok(features)
}

/// The features from Java 1.18.2.
fn of_sets(settings: &Compound) -> Result<Vec<String>, String> {
    let feature = |set: &str| {
        KINDS.iter().find(|kind| same_name(kind.1, set)).map(|kind| kind.0.to_owned()).ok_or(set.to_owned())
    };
    match settings.get("structure_overrides") {
        None => Ok(KINDS.iter().map(|kind| kind.0.to_owned()).collect()),
        Some(Tag::String(set)) => Ok(vec![feature(set)?]),
        Some(_) => settings.texts("structure_overrides").map(feature).collect(),
    }
}
