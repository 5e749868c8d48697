//! Superflat presets, up to the world that they choose.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_model::{Game, WorldOptions, WorldType};
use worldloom_world::World;

const SAMPLE: &str =
    "2;7,2x3,3*minecraft:wool:14,2;1;village(size=1 distance=32),stronghold(count=3),mineshaft(chance=0.1),lake";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = WorldOptions::new(Game::java(1, 6, 4), 1);
    (options.world_type, options.preset) = (WorldType::Flat, Some(text_from(SAMPLE, input)));
    _ = World::builder().options(options).build().map_err(|error| error.to_string());
});
