//! Packs, up to the parts that they change.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_model::Game;
use worldloom_world::{Pack, World};

const SAMPLES: [&str; 3] = [
    include_str!("../../packs/gemstones.toml"),
    include_str!("../../packs/ruins.toml"),
    include_str!("../../packs/wildwoods.toml"),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    match Pack::parse("fuzz.toml", text_from(SAMPLES[usize::from(*choice) % SAMPLES.len()], input)) {
        Ok(pack) => _ = World::builder().game(Game::java(1, 6, 4)).pack(pack).build().map_err(|it| it.to_string()),
        Err(error) => _ = error.to_string(),
    }
});
