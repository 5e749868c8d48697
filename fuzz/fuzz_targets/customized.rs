//! The JSON of a customized world, up to one chunk of its land.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_model::{ChunkArea, Game, Stage, WorldOptions, WorldType};
use worldloom_world::World;

const SAMPLE: &str = r#"{"coordinateScale":684.412,"lowerLimitScale":64.0,"mainNoiseScaleY":160.0,"baseSize":8.5,
"stretchY":12.0,"biomeDepthWeight":2.0,"biomeScaleOffset":0.0,"seaLevel":63,"useCaves":true,"useLavaOceans":false,
"fixedBiome":-1,"biomeSize":4,"riverSize":4,"coalSize":17,"coalMinHeight":0,"coalMaxHeight":128,"lapisSpread":16}"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = WorldOptions::new(Game::java(1, 8, 9), 1);
    options.world_type = WorldType::Customized;
    options.preset = Some(text_from(SAMPLE, input));
    if let Ok(world) = World::builder().options(options).build() {
        world.chunks(ChunkArea::new(3, 3, 1, 1)).and_then(|job| job.stage(Stage::Carved).collect()).unwrap();
    }
});
