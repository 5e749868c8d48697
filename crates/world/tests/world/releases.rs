//! Every release has a row in each version table that it needs.

use worldloom_model::{Dimension, Game, Height, Scale};
use worldloom_world::{World, WorldError};

#[test]
fn every_release_builds_each_of_its_dimensions() {
    for (game, &dimension) in Game::all().flat_map(|game| Dimension::ALL.iter().map(move |it| (game, it))) {
        match World::builder().game(game).seed(1).dimension(dimension).build() {
            Ok(world) => {
                let biome = world.biome_source().at(Scale::Block, 0, 0, Height::Surface);
                assert!(!world.biome_table().get(biome).name.is_empty(), "{game}, {dimension}");
            }
            Err(WorldError::Lacks { .. }) if dimension != Dimension::Overworld => {}
            Err(error) => panic!("{game}, {dimension}: {error}"),
        }
    }
}

#[test]
fn a_release_that_no_table_covers_is_refused() {
    for game in [Game::java(27, 1, 0), Game::beta(1, 9, 0), Game::console(76), Game::bedrock(27, 0, 0)] {
        assert!(World::builder().game(game).seed(1).build().is_err(), "{game}");
    }
}
