//! Maps of a save's own blocks.

use std::collections::BTreeSet;

use worldloom_model::{Block, BlockPos};

use crate::support::Sandbox;

const WORLD: &str = "--game java-1.8 --seed 7 --area 4096,4096,64,64";

#[test]
fn a_saves_map_is_its_terrain_with_what_was_built() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {WORLD} -o world")).ok();
    sandbox.run(&format!("map {WORLD} --style terrain -o seed.png")).ok();
    let draw = |options: &str| {
        sandbox.run(&format!("map --save world --style saved {options} -o saved.png")).ok();
        sandbox.pixels("saved.png")
    };
    let inner = |pixels: Vec<Vec<[u8; 3]>>| Vec::from_iter(pixels[16..].iter().map(|row| row[16..].to_vec()));
    assert!(inner(draw("--area 4096,4096,64,64")) == inner(sandbox.pixels("seed.png")));

    sandbox.build("world", &[(BlockPos::new(4130, 200, 4140), Block::WOOL.with_data(14))]);
    sandbox.forget_recipe("world");
    let [red, green, blue] = draw("--area 4096,4096,64,64")[44][34];
    assert!(red / 2 > green.max(blue));
    // With no area it shows every chunk, those of the rim too.
    let rows: BTreeSet<_> = sandbox.chunks("world").keys().map(|pos| pos.z).collect();
    assert_eq!(draw("").len(), 16 * rows.len());
    assert_eq!(draw("--scale 32 --area 0,0,64,64"), [[[0xe4, 0xe1, 0xd8]; 2]; 2]);
}

#[test]
fn the_style_needs_a_save_that_has_the_dimension() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("map {WORLD} --style saved -o map.png")).refused("add --save");
    sandbox.run(&format!("generate {WORLD} -o world")).ok();
    sandbox.run("map --save world --style saved --dimension end -o map.png").refused("no chunks in the end");
}
