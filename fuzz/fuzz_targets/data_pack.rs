//! Jars and data packs: the zip, the manifest, and each kind of world generation file.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{Dimension, Game};
use worldloom_modern_terrain::{Blueprint, Preset};

const GAME: Game = Game::java(1, 21, 4);

/// A path and a sound file for each parser.
const FILES: [(&str, &str); 9] = [
    (
        "pack.mcmeta",
        r#"{"pack": {"pack_format": 61}, "overlays": {"entries": [{"directory": "new", "formats": [57, 71]}]}}"#,
    ),
    ("version.json", r#"{"id": "1.21.4"}"#),
    ("data/minecraft/worldgen/noise/ridge.json", r#"{"firstOctave": -7, "amplitudes": [1, 2, 1, 0]}"#),
    (
        "data/minecraft/worldgen/biome/plains.json",
        r#"{"temperature": 0.8, "temperature_modifier": "frozen", "carvers": ["test:tunnel", "minecraft:canyon"]}"#,
    ),
    (
        "data/test/worldgen/configured_carver/tunnel.json",
        r##"{"type": "cave", "config": {"probability": 0.1, "lava_level": {"above_bottom": 8}, "yScale": 0.5,
        "replaceable": "#test:soft", "y": {"type": "uniform", "min_inclusive": {"absolute": 0},
        "max_inclusive": {"below_top": 9}}, "floor_level": -0.7, "vertical_radius_multiplier": 1,
        "horizontal_radius_multiplier": {"type": "uniform", "min_inclusive": 0.7, "max_exclusive": 1.4}}}"##,
    ),
    ("data/test/tags/block/soft.json", r##"{"values": ["stone", {"id": "#minecraft:sand", "required": false}]}"##),
    ("data/minecraft/dimension_type/overworld.json", r#"{"min_y": -64, "height": 384}"#),
    (
        "data/minecraft/dimension/overworld.json",
        r#"{"type": "overworld", "generator": {"type": "noise", "settings": "test:land", "biome_source":
        {"type": "multi_noise", "biomes": [{"biome": "plains", "parameters": {"temperature": [-1, 1], "humidity": 0,
        "continentalness": 0, "erosion": 0, "depth": 0, "weirdness": 0, "offset": 0}}]}}}"#,
    ),
    (
        "data/test/worldgen/noise_settings/land.json",
        r#"{"noise": {"min_y": -16, "height": 64, "size_horizontal": 1, "size_vertical": 2}, "sea_level": 14,
        "default_block": {"Name": "stone"}, "default_fluid": {"Name": "water", "Properties": {"level": "0"}},
        "aquifers_enabled": true, "ore_veins_enabled": true, "legacy_random_source": false, "spawn_target": [],
        "noise_router": {"final_density": "overworld/depth", "initial_density_without_jaggedness": 0, "barrier": 0,
        "fluid_level_floodedness": 0, "fluid_level_spread": 0, "lava": 0, "temperature": 0, "vegetation": 0,
        "continents": 0, "erosion": 0, "depth": 0, "ridges": 0, "vein_toggle": 0, "vein_ridged": 0, "vein_gap": 0},
        "surface_rule": {"type": "sequence", "sequence": [{"type": "condition", "if_true": {"type": "not", "invert":
        {"type": "y_above", "anchor": {"absolute": 9}, "surface_depth_multiplier": 1, "add_stone_depth": true}},
        "then_run": {"type": "block", "result_state": {"Name": "dirt"}}}, {"type": "bandlands"}]}}"#,
    ),
];

fn changed_pack(choice: usize, input: &[u8]) -> Option<Pack> {
    let file = |(place, &(path, text)): (usize, &(&str, &str))| {
        let text = if place == choice { text_from(text, input) } else { text.to_owned() };
        (path.to_owned(), text.into_bytes())
    };
    Pack::from_files("fuzz", FILES.iter().enumerate().map(file)).ok()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    let choice = usize::from(*choice) % (FILES.len() + 1);
    let pack = if choice < FILES.len() { changed_pack(choice, input) } else { Pack::from_zip("fuzz", input).ok() };
    let Some(pack) = pack else { return };
    _ = pack.release().map_err(|error| error.to_string());
    match GameData::new(GAME, None, &[pack]) {
        Ok(data) => {
            _ = Blueprint::new(GAME, Dimension::Overworld, &Preset::Default, Some(&data)).map_err(|it| it.to_string());
        }
        Err(error) => _ = error.to_string(),
    }
});
