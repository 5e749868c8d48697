//! No job gives chunks that lack something from the player's jar, unless it is told to.

use worldloom_model::{ChunkArea, Game, Stage};
use worldloom_world::{Export, World, WorldError};

/// A world whose jar is named and missing, so that none that the machine has is found.
fn without_jar(minor: u8, seed: i64) -> World {
    World::builder().game(Game::java(1, minor, 0)).seed(seed).jar("no such.jar").build().unwrap()
}

fn is_refused(world: &World, area: ChunkArea) -> bool {
    matches!(world.chunks(area).unwrap().check(), Err(WorldError::GameFile(_)))
}

/// A save of the 1.12.2 client records the igloo.
#[test]
fn an_igloo_is_refused_from_1_9_and_the_snow_beside_it_is_not() {
    let seed = -3963031866472288381;
    let world = without_jar(9, seed);
    let igloo = ChunkArea::new(176, 130, 1, 1);
    assert!(is_refused(&world, igloo) && Export::new(&world, igloo).is_err());
    assert!(igloo.positions().all(|pos| world.chunk(pos).is_none()));
    assert!(!is_refused(&world, ChunkArea::new(182, 130, 1, 1)));
    assert!(!is_refused(&without_jar(8, seed), igloo));
    assert!(world.chunks(igloo).unwrap().stage(Stage::Carved).check().is_ok());
    assert!(world.chunks(igloo).unwrap().even_without_jar().check().is_ok());
}

/// A save of the 1.12.2 server records a swamp hut here.
#[test]
fn a_swamp_is_refused_from_1_10_for_its_fossils() {
    let swamp = ChunkArea::new(-108, 4, 1, 1);
    assert_eq!([9, 10].map(|minor| is_refused(&without_jar(minor, -1755410669992578821), swamp)), [false, true]);
}
