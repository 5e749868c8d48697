//! Adds a layer to a stock stack, replaces one and removes one, and draws the world before and after.
//!
//! `cargo run -p worldloom-layers --example custom_layer [FILE.png]`

mod picture;

use worldloom_layers::*;

const AREA: Area = Area::around(0, 0, 256);

/// One cell in twelve of the open desert becomes an oasis.
fn oasis(at: Around, rng: &mut CellRng) -> Biome {
    let open_desert = at.centre == Biome::DESERT && at.sides() == [Biome::DESERT; 4];
    if open_desert && rng.one_in(12) { Biome::JUNGLE } else { at.centre }
}

fn stock() -> LayerStack {
    LayerStack::stock(&WorldOptions::new(Game::java(1, 6, 4), 0)).expect("1.6 has layers")
}

fn modded() -> Result<LayerStack, StackError> {
    let mut stack = stock();
    stack.insert_after("shore", "oasis", oasis, 4242)?;
    stack.replace("region_hills", RegionHillsLayer::new(&[(Biome::PLAINS, Biome::WINDSWEPT_HILLS)]))?;
    stack.remove("swamp_rivers")?;
    Ok(stack)
}

fn map(stack: &LayerStack) -> Vec<Biome> {
    stack.seed(5).area(Scale::Quart, AREA, Height::Surface)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture::write("custom_layer.png", AREA.width, &[&map(&stock()), &map(&modded()?)])
}

#[test]
fn deserts_gain_oases_and_lose_their_hills() {
    let (before, after) = (map(&stock()), map(&modded().unwrap()));
    assert!(before.iter().zip(&after).any(|pair| pair == (&Biome::DESERT, &Biome::JUNGLE)));
    assert!(before.contains(&Biome::DESERT_HILLS) && !after.contains(&Biome::DESERT_HILLS));
}
