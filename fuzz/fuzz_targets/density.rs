//! Density functions, from their JSON to a column of land, on which the compiled path must equal the plain one.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{Dimension, Game};
use worldloom_modern_terrain::{Blueprint, Preset, Scratch};
use worldloom_noise::simd::Isa;

const GAME: Game = Game::java(26, 2, 0);
const PATH: &str = "data/minecraft/worldgen/density_function/end/sloped_cheese.json";

const SAMPLES: [&str; 4] = [
    r#"{"type": "add", "argument1": "end/base_3d_noise", "argument2": {"type": "clamp", "min": -1, "max": 2, "input":
    {"type": "y_clamped_gradient", "from_y": 0, "to_y": 90, "from_value": 3, "to_value": -2}}}"#,
    r#"{"type": "range_choice", "min_inclusive": -0.2, "max_exclusive": 0.3, "when_in_range": 1, "input":
    {"type": "flat_cache", "argument": {"type": "shift_a", "argument": "offset"}}, "when_out_of_range":
    {"type": "invert", "argument": {"type": "noise", "noise": "pillar", "xz_scale": 25, "y_scale": 0.3}}}"#,
    r#"{"type": "spline", "spline": {"coordinate": "overworld/ridges", "points": [{"location": -0.4, "value": -1,
    "derivative": 0.5}, {"location": 0.4, "derivative": 0, "value": {"coordinate": "y", "points":
    [{"location": 40, "value": 1, "derivative": -0.1}]}}]}}"#,
    r#"{"type": "interval_select", "input": {"type": "end_islands"}, "thresholds": [0.1], "functions": [-1,
    {"type": "find_top_surface", "density": "overworld/depth", "upper_bound": 90, "lower_bound": 0, "cell_height": 8}]}"#,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    let function = text_from(SAMPLES[usize::from(*choice) % SAMPLES.len()], input);
    let files = [("pack.mcmeta".to_owned(), b"{}".to_vec()), (PATH.to_owned(), function.into_bytes())];
    let Ok(pack) = Pack::from_files("fuzz", files) else { return };
    let Ok(data) = GameData::new(GAME, None, &[pack]) else { return };
    let Ok(blueprint) = Blueprint::new(GAME, Dimension::End, &Preset::Default, Some(&data)) else { return };
    let column = |isa| blueprint.seeded_with(1, isa).noise_column(&mut Scratch::default(), 21, -7);
    assert_eq!(column(Isa::detect()), column(Isa::Scalar));
});
