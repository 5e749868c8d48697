//! Finished chunks, pinned for each game and seed.

use std::fmt::Write;
use std::sync::Arc;

use worldloom_digest::Part;
use worldloom_model::{ChunkArea, Dimension, Game, Stage};
use worldloom_world::World;

const TITLES: &str = "biomes     blocks     heights    light      contents";

fn digest(world: &World, area: ChunkArea) -> String {
    let chunks = world.chunks(area).unwrap().stage(Stage::Lit).collect().unwrap();
    [Part::Biomes, Part::Blocks, Part::Heights, Part::Light, Part::Contents].map(|part| part.of(&chunks)).join(" ")
}

fn table(games: &[&str]) -> String {
    let mut table = format!("{:46} {TITLES}\n", "");
    for (game, seed) in games.iter().flat_map(|game| [(game, 404), (game, -4_172_144_997_902_289_642)]) {
        for &dimension in Dimension::ALL {
            let builder = World::builder().game(game.parse().unwrap()).seed(seed).dimension(dimension);
            if dimension == Dimension::End && game.starts_with("beta") {
                continue;
            }
            let world = builder.build().unwrap();
            // In the overworld this lies across the corner of the spawn area, so it holds both orders of population.
            let first = world.first_decorated();
            let area = match dimension {
                Dimension::Overworld => ChunkArea::new(first.x - 4, first.z - 4, 8, 8),
                _ => ChunkArea::new(-1, -2, 4, 4),
            };
            let area = world.bounds().map_or(area, |bounds| area.intersection(bounds));
            writeln!(table, "{game:10} {seed:>24} {:10} {}", dimension.name(), digest(&world, area)).unwrap();
        }
    }
    table
}

#[test]
fn console_and_early_games_are_pinned() {
    insta::assert_snapshot!(table(&["console", "beta-1.7.3", "beta-1.8", "java-1.0", "java-1.1"]));
}

#[test]
fn anvil_games_are_pinned() {
    insta::assert_snapshot!(table(&["java-1.2", "java-1.3", "java-1.4", "java-1.5", "java-1.6"]));
}

/// A world of each biome that the game's layers place, far from its spawn area.
fn table_of_biomes(game: Game) -> String {
    let builder = World::builder().game(game).seed(404).spawn(-400, -400);
    let stock = builder.build().unwrap();
    let mut table = format!("{:32} {TITLES}\n", "");
    for biome in stock.layers().unwrap().stack().biomes().iter() {
        let alone = builder.clone().modify(move |parts| {
            parts.biome_source = Some(Arc::new(biome));
            Ok(())
        });
        let digest = digest(&alone.build().unwrap(), ChunkArea::new(8, 8, 4, 4));
        writeln!(table, "{:32} {digest}", biome.to_string()).unwrap();
    }
    table
}

#[test]
fn every_biome_of_java_1_6_is_pinned() {
    insta::assert_snapshot!(table_of_biomes(Game::java(1, 6, 4)));
}

#[test]
fn every_biome_of_the_old_consoles_is_pinned() {
    insta::assert_snapshot!(table_of_biomes(Game::CONSOLE));
}

/// Later releases need the game's templates for some biomes.
#[test]
fn every_biome_of_java_1_8_is_pinned() {
    insta::assert_snapshot!(table_of_biomes(Game::java(1, 8, 9)));
}
