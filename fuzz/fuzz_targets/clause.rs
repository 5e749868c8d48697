//! The clauses of `find`, up to the plan that they give.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_model::Game;
use worldloom_survey::find::Finder;
use worldloom_world::World;

const SAMPLES: [&str; 8] = [
    "village within 200 of spawn as home\njungle|jungle_hills within 800 of home",
    "ocean covers <30% within 1000 of -5,7 y 64\nno swampland in -256,-256,512,512",
    "2 spawner[mob=zombie] within 100 as a\nchest[item=diamond] within 20 of a",
    "desert borders plains within 300\nfortress at 10,-10",
    "swamp_hut within 5000 as a # quad\n3 swamp_hut within 220 of a",
    "all biomes within 3000\n3 forest biomes within 200 of spawn\nno any ocean at spawn",
    "island of at least 500 and at most 9000 blocks within 300 as i\nany jungle patch >400 at i",
    "ground above 90 covers >5% within 50\ndiamond_ore[blocks>=6][blocks<9] within 20",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    let game = if choice & 8 == 0 { Game::java(1, 6, 4) } else { Game::java(1, 16, 5) };
    let text = text_from(SAMPLES[usize::from(choice & 7)], input);
    _ = Finder::builder(World::builder().game(game)).build(&Vec::from_iter(text.lines())).map_err(|it| it.to_string());
});
