//! Structures, their sets and their template pools, read and then laid out.
#![no_main]

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use worldloom_fuzz::text_from;
use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{ChunkPos, Dimension, Game, Tag, compound};
use worldloom_modern_structures::Structures;
use worldloom_modern_terrain::{Blueprint, Preset, Scratch};

const GAME: Game = Game::java(26, 2, 0);

/// Each sample with its folder. The first three make a whole pack, in which the input replaces one file.
const SAMPLES: [(&str, &str); 7] = [
    (
        "structure",
        r#"{"type": "jigsaw", "biomes": ["plains"], "step": "surface_structures", "start_pool": "own", "size": 4,
        "start_height": {"type": "uniform", "min_inclusive": {"absolute": 3}, "max_inclusive": {"below_top": 90}},
        "start_jigsaw_name": "door", "max_distance_from_center": {"horizontal": 40, "vertical": 9},
        "use_expansion_hack": true, "dimension_padding": {"bottom": 4}, "liquid_settings": "ignore_waterlogging",
        "terrain_adaptation": "beard_box", "pool_aliases": [{"type": "random_group", "groups": [{"weight": 1, "data":
        [{"type": "random", "alias": "own", "targets": [{"weight": 2, "data": "own"}]}]}]}]}"#,
    ),
    (
        "structure_set",
        r#"{"structures": [{"structure": "own", "weight": 2}], "placement": {"type": "random_spread", "salt": 7,
        "spacing": 1, "separation": 0, "spread_type": "triangular", "frequency": 0.99,
        "frequency_reduction_method": "legacy_type_1"}}"#,
    ),
    (
        "template_pool",
        r#"{"fallback": "empty", "elements": [{"weight": 3, "element": {"element_type": "list_pool_element",
        "projection": "rigid", "elements": [{"element_type": "legacy_single_pool_element", "location": "own",
        "projection": "rigid", "override_liquid_settings": "apply_waterlogging", "processors": [{"processor_type":
        "block_age", "mossiness": 0.5}, {"processor_type": "rule", "rules": [{"input_predicate": {"predicate_type":
        "always_true"}, "location_predicate": {"predicate_type": "always_true"}, "output_state": {"Name": "chest"},
        "block_entity_modifier": {"type": "append_static", "data": {"a": [1, 2.5], "b": {"c": true}}}}]}]}]}},
        {"weight": 1, "element": {"element_type": "feature_pool_element", "projection": "terrain_matching",
        "feature": {"placement": [], "feature": {"type": "kelp", "config": {}}}}}]}"#,
    ),
    (
        "structure_set",
        r#"{"structures": [{"structure": "own", "weight": 1}], "placement": {"type": "concentric_rings", "salt": 0,
        "count": 9, "distance": 1, "spread": 3, "preferred_biomes": "plains", "exclusion_zone": {"other_set": "own",
        "chunk_count": 2}}}"#,
    ),
    ("structure", r#"{"type": "mineshaft", "biomes": "plains", "step": "lakes", "mineshaft_type": "mesa"}"#),
    (
        "structure",
        r#"{"type": "ruined_portal", "biomes": "plains", "step": "lakes", "setups": [{"air_pocket_probability": 0.5,
        "can_be_cold": true, "mossiness": 0.2, "overgrown": false, "placement": "underground", "vines": false,
        "replace_with_blackstone": false, "weight": 0.5}]}"#,
    ),
    (
        "structure",
        r#"{"type": "ocean_ruin", "biomes": "plains", "step": "lakes", "biome_temp": "cold",
        "cluster_probability": 0.9, "large_probability": 0.3}"#,
    ),
];

/// A corridor with a jigsaw block at each end.
fn template() -> Vec<u8> {
    let list = |numbers: [i32; 3]| Vec::from(numbers.map(Tag::from));
    let state =
        |it: &str| Tag::from(compound! { "Name" => "jigsaw", "Properties" => compound! { "orientation" => it } });
    let tags = compound! { "name" => "door", "target" => "door", "pool" => "own" };
    let block =
        |x, state: i32| Tag::from(compound! { "pos" => list([x, 0, 0]), "state" => state, "nbt" => tags.clone() });
    let root = compound! {
        "size" => list([3, 2, 1]),
        "palette" => vec![state("west_up"), state("east_up")],
        "blocks" => vec![block(0, 0), block(2, 1)],
    };
    let mut packed = GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(&worldloom_save::nbt::write(&root)).expect("memory takes any write");
    packed.finish().expect("memory takes any write")
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    let (changed, sample) = SAMPLES[usize::from(*choice) % SAMPLES.len()];
    let file = |&(folder, text): &(&str, &str)| {
        let text = if folder == changed { text_from(sample, input) } else { text.to_owned() };
        (format!("data/minecraft/worldgen/{folder}/own.json"), text.into_bytes())
    };
    let others =
        [("pack.mcmeta".to_owned(), b"{}".to_vec()), ("data/minecraft/structure/own.nbt".to_owned(), template())];
    let Ok(pack) = Pack::from_files("fuzz", SAMPLES[..3].iter().map(file).chain(others)) else { return };
    let data = GameData::new(GAME, None, &[pack]).expect("structures are read later");
    let land = Blueprint::new(GAME, Dimension::Overworld, &Preset::SingleBiome("plains".into()), None);
    let land = land.expect("the land is built in");
    let Ok(structures) = Structures::new(&data, &land).map_err(|error| error.to_string()) else { return };
    for start in structures.seeded(1).of_chunk(&land.seeded(1), &mut Scratch::default(), ChunkPos::new(2, -1)) {
        worldloom_save::nbt::write(&start.tags(None));
    }
});
