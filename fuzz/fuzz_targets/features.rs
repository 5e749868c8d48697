//! Placed features and what they hold: modifiers, providers, predicates, placers and processors.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{Dimension, Game};
use worldloom_modern_features::{Decoration, State};
use worldloom_modern_terrain::{Blueprint, Preset};

const GAME: Game = Game::java(26, 2, 0);
const BIOME: &str = r#"{"temperature": 0.8, "carvers": [], "features": [["own"]]}"#;

const SAMPLES: [&str; 4] = [
    r##"{"feature": {"type": "ore", "config": {"size": 9, "discard_chance_on_air_exposure": 0.5, "targets": [{"target":
    {"predicate_type": "tag_match", "tag": "dirt"}, "state": {"Name": "oak_log", "Properties": {"axis": "x"}}}]}},
    "placement": [{"type": "count", "count": {"type": "weighted_list", "distribution": [{"weight": 2, "data":
    {"type": "clamped_normal", "mean": 1, "deviation": 2, "min_inclusive": 0, "max_inclusive": 4}}]}},
    {"type": "height_range", "height": {"absolute": 3}}, {"type": "environment_scan", "max_steps": 9,
    "direction_of_search": "up", "target_condition": {"type": "any_of", "predicates": [{"type": "solid"},
    {"type": "matching_fluids", "fluids": "#water", "offset": [0, 1, 0]}]}}, {"type": "biome"}]}"##,
    r#"{"placement": [], "feature": {"type": "tree", "config": {"minimum_size": {"type": "three_layers_feature_size"},
    "trunk_provider": {"type": "rotated_block_provider", "state": {"Name": "oak_log"}},
    "foliage_provider": {"type": "noise_provider", "seed": 1, "scale": 0.5, "states": [{"Name": "oak_leaves"}],
    "noise": {"firstOctave": 0, "amplitudes": [1]}}, "decorators": [{"type": "cocoa", "probability": 0.2}],
    "trunk_placer": {"type": "bending_trunk_placer", "base_height": 4, "height_rand_a": 2, "height_rand_b": 0,
    "bend_length": 2}, "foliage_placer": {"type": "pine_foliage_placer", "radius": 2, "offset": 0, "height": 3}}}}"#,
    r#"{"placement": [], "feature": {"type": "fossil", "config": {"fossil_structures": ["a"], "overlay_structures": ["b"],
    "max_empty_corners_allowed": 4, "fossil_processors": [{"processor_type": "block_rot", "integrity": 0.9}],
    "overlay_processors": [{"processor_type": "capped", "limit": 3, "delegate": {"processor_type": "rule", "rules":
    [{"input_predicate": {"predicate_type": "always_true"}, "location_predicate": {"predicate_type": "always_true"},
    "position_predicate": {"predicate_type": "linear_pos", "max_dist": 9}, "output_state": {"Name": "stone"}}]}}]}}}"#,
    r#"{"placement": [], "feature": {"type": "random_selector", "config": {"features": [{"chance": 0.5, "feature":
    {"placement": [], "feature": {"type": "kelp", "config": {}}}}], "default": "own"}}}"#,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    _ = State::parse(&text_from("minecraft:oak_stairs[facing=east,half=top]", input));
    let feature = text_from(SAMPLES[usize::from(*choice) % SAMPLES.len()], input);
    let files = [
        ("pack.mcmeta", "{}"),
        ("data/minecraft/worldgen/biome/plains.json", BIOME),
        ("data/minecraft/worldgen/placed_feature/own.json", &feature),
    ];
    let Ok(pack) = Pack::from_files("fuzz", files.map(|(path, text)| (path.to_owned(), text.into()))) else { return };
    let data = GameData::new(GAME, None, &[pack]).expect("features are read later");
    let land = Blueprint::new(GAME, Dimension::Overworld, &Preset::SingleBiome("plains".into()), None);
    _ = Decoration::new(&data, &land.expect("the land is built in")).map_err(|error| error.to_string());
});
