//! Makes land of its own, terraces and pools, which the game's ores, trees and lakes then decorate.
//!
//! `cargo run -p worldloom --example terrain [FILE.png]`

mod picture;

use worldloom::prelude::*;

const SEA_LEVEL: i32 = 63;
const STEP: i32 = 4;
const AREA: ChunkArea = ChunkArea::new(40, 40, 8, 8);

struct Terraces {
    settings: SourceSettings,
    noise: ImprovedNoise,
}

impl Terraces {
    fn new(settings: &SourceSettings) -> Self {
        Self { settings: settings.clone(), noise: ImprovedNoise::new(&mut JavaRandom::new(settings.options.seed)) }
    }

    fn chunk(&self, pos: ChunkPos) -> Chunk {
        let mut chunk = self.settings.empty_chunk(pos);
        for column in (0..256).map(|at| pos.block(at % 16, 0, at / 16)) {
            let noise = self.noise.sample(f64::from(column.x) / 48.0, 0.0, f64::from(column.z) / 48.0);
            let top = 64 + STEP * (noise * 7.0).round() as i32;
            let biome = self.settings.biomes.get(chunk.biome(column.x, column.z));
            for y in 0..SEA_LEVEL.max(top + 1) {
                let block = match top - y {
                    _ if y == 0 => Block::BEDROCK,
                    ..0 => Block::WATER,
                    0 if top >= SEA_LEVEL => biome.top,
                    0..2 => biome.filler,
                    _ => Block::STONE,
                };
                chunk.set_block(column.with_y(y), block);
            }
        }
        chunk.compute_heights(&self.settings.blocks);
        chunk
    }
}

impl ChunkSource for Terraces {
    fn create(&self, area: ChunkArea, _: Stage) -> Vec<Chunk> {
        area.positions().map(|pos| self.chunk(pos)).collect()
    }
}

fn world() -> Result<World, WorldError> {
    let terraces = |parts: &mut Parts| {
        if parts.dimension() == Dimension::Overworld {
            parts.set_chunk_source(Terraces::new);
        }
        Ok(())
    };
    World::builder().game(Game::java(1, 6, 4)).seed(404).modify(terraces).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture::write("terrain.png", &world()?, AREA, |pos, _| pos.y >= 48)
}

#[test]
fn the_land_is_terraced_and_then_decorated() {
    let world = world().unwrap();
    let bare = world.chunks(AREA).unwrap().stage(Stage::Terrain).collect().unwrap();
    let dry: Vec<_> = bare.iter().flat_map(|chunk| chunk.heights).map(i32::from).filter(|y| *y > SEA_LEVEL).collect();
    assert!(dry.iter().all(|y| y % STEP == 1) && dry.iter().min() < dry.iter().max());

    let finished = world.chunks(AREA).unwrap().collect().unwrap();
    for block in [Block::DIAMOND_ORE, Block::LOG] {
        assert!(finished.iter().any(|chunk| chunk.count(block) > 0), "{block:?}");
    }
}
