//! Finished chunks, pinned for each game and seed.

use std::fmt::Write;

use md5::{Digest, Md5};
use worldloom_model::{ChunkArea, Dimension, Stage};
use worldloom_world::World;

/// One short hash for each of biomes, blocks, light and contents.
fn digest(world: &World, area: ChunkArea) -> String {
    let mut parts = [(); 4].map(|()| Md5::new());
    for chunk in world.chunks(area).unwrap().stage(Stage::Lit).collect().unwrap() {
        let light = chunk.light.as_ref().unwrap();
        parts[0].update(chunk.biomes.map(|biome| biome.0));
        for index in 0..1 << 16 {
            let id = chunk.bytes().ids.get(index).copied().unwrap_or(0);
            if id != 0 {
                parts[1].update([(index >> 8) as u8, index as u8, id, chunk.bytes().data.get(index)]);
            }
        }
        let cells = (0..1 << 15).map(|index| light.sky_at(index) << 4 | light.block.get(index));
        parts[2].update(cells.collect::<Vec<u8>>());
        parts[3].update(format!("{:?} {:?} {:?}", chunk.block_entities, chunk.entities, chunk.ticks));
    }
    parts.map(|part| format!("{:08x}", u32::from_be_bytes(part.finalize()[..4].try_into().unwrap()))).join(" ")
}

fn table(games: &[&str]) -> String {
    let mut table = format!("{:46} biomes   blocks   light    contents\n", "");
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
