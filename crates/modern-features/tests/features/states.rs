//! The table of block states.

use worldloom_gamedata::{Mirror, Rotation};
use worldloom_model::Game;
use worldloom_modern_features::{Direction, Fluid, State};

fn state(name: &str) -> State {
    State::parse(name).unwrap()
}

#[test]
fn every_state_is_found_by_its_name() {
    assert_eq!(State::COUNT, 32_366);
    for each in State::all() {
        assert_eq!(state(&each.to_string()), each);
    }
    assert_eq!(State::parse("some_mod:stone"), None);
}

#[test]
fn older_releases_have_their_own_names() {
    let old = Game::java(1, 20, 1);
    assert_eq!(state("short_grass").name_in(old), "minecraft:grass");
    assert_eq!(state("chain[axis=x]").name_in(old), "minecraft:chain[axis=x,waterlogged=false]");
    assert_eq!(state("creeper_head").name_in(old), "minecraft:creeper_head[rotation=0]");
}

#[test]
fn turns_and_mirrors_come_back() {
    for each in State::all().step_by(7) {
        assert_eq!(each.rotated(Rotation::Clockwise90).rotated(Rotation::Counterclockwise90), each);
        assert_eq!(each.mirrored(Mirror::LeftRight).mirrored(Mirror::LeftRight), each);
    }
    for (before, after) in [
        ("rail[shape=south_east]", "rail[shape=south_west]"),
        ("oak_log[axis=x]", "oak_log[axis=z]"),
        ("vine[north=true]", "vine[east=true]"),
        ("oak_sign[rotation=14]", "oak_sign[rotation=2]"),
        ("jigsaw[orientation=up_north]", "jigsaw[orientation=up_east]"),
    ] {
        assert_eq!(state(before).rotated(Rotation::Clockwise90), state(after));
    }
}

#[test]
fn shapes_hold_blocks_and_stop_light() {
    let stairs = state("oak_stairs[facing=east]");
    assert!(stairs.is_sturdy(Direction::East) && !stairs.is_sturdy(Direction::Up));
    let leaves = state("oak_leaves[waterlogged=true]");
    assert!(leaves.holds_vines(Direction::Up) && !leaves.is_sturdy(Direction::Up));
    assert_eq!((leaves.fluid(), leaves.light_opacity()), (Fluid::Water, 1));
    let [low, high] = ["oak_slab[type=bottom]", "oak_slab[type=top]"].map(state);
    assert!(low.seals_light(Direction::East, high) && !low.seals_light(Direction::East, low));
    assert!(State::AIR.seals_light(Direction::Up, low));
    assert_eq!(state("sea_pickle[pickles=2]").light_emission(), 9);
}
