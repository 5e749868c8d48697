//! Adds a biome of red clay, with hills and a shore of its own, and draws it from above.
//!
//! `cargo run -p worldloom --example biome [FILE.png]`

use worldloom::prelude::*;
use worldloom_render::{Map, Style};

const OUTBACK: Biome = Biome(100);
const RANGES: Biome = Biome(101);
const SHINGLE: Biome = Biome(102);

fn outback(parts: &mut Parts) -> Result<(), WorldError> {
    let flats = parts.add_biome(OUTBACK, "outback", Biome::DESERT)?;
    (flats.colour, flats.temperature, flats.downfall) = ([200, 90, 40], 1.8, 0.1);
    (flats.depth, flats.scale, flats.top, flats.filler) = (0.2, 0.1, Block::HARDENED_CLAY, Block::HARDENED_CLAY);
    flats.mobs.push(MobSpawn::new(MobCategory::Creature, "Sheep", 10, 4, 8));

    let decoration = parts.decorator.biome_mut(OUTBACK);
    decoration.row_mut("cacti")?.set_count(0);
    decoration.remove_liquids();

    let ranges = parts.add_biome(RANGES, "outback_ranges", OUTBACK)?;
    (ranges.colour, ranges.depth, ranges.scale) = ([140, 50, 25], 1.2, 0.7);
    let shingle = parts.add_biome(SHINGLE, "shingle", Biome::BEACH)?;
    (shingle.colour, shingle.top, shingle.filler) = ([150, 145, 140], Block::GRAVEL, Block::GRAVEL);

    if let Some(layers) = &mut parts.layers {
        let mut new = NewBiome::new(OUTBACK);
        (new.replaces, new.share) = (BiomeSet::of(&[Biome::DESERT, Biome::PLAINS]), 0.6);
        (new.hills, new.shore) = (Some(RANGES), Some(SHINGLE));
        layers.add_biome(&new)?;
    }
    Ok(())
}

fn world() -> Result<World, WorldError> {
    World::builder().game(Game::java(1, 6, 4)).seed(5).modify(outback).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("biome.png".to_owned());
    let world = world()?;
    Map::new(&world, Area::around(0, 0, 1024))
        .style(Style::Biomes)
        .scale(4)
        .write_png(std::fs::File::create(&path)?)?;
    println!("wrote {path}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first chunk of the map that lies well inside `biome`.
    fn chunk_of(world: &World, biome: Biome) -> std::sync::Arc<Chunk> {
        let inside = |pos: &ChunkPos| {
            let cells = Area::new(pos.x * 4 - 1, pos.z * 4 - 1, 6, 6);
            world.biome_source().area(Scale::Quart, cells, Height::Surface).iter().all(|cell| *cell == biome)
        };
        world.chunk(ChunkArea::new(-64, -64, 128, 128).positions().find(inside).unwrap()).unwrap()
    }

    #[test]
    fn the_outback_has_its_ground_its_hills_its_shore_and_its_sheep() {
        let world = world().unwrap();
        let [flats, ranges, shingle] = [OUTBACK, RANGES, SHINGLE].map(|biome| chunk_of(&world, biome));
        let ground = |chunk: &Chunk, block| (0..128).rfind(|y| chunk.block(BlockPos::new(8, *y, 8)) == block).unwrap();
        assert!(ground(&ranges, Block::HARDENED_CLAY) > ground(&flats, Block::HARDENED_CLAY) + 5);
        assert!(ground(&shingle, Block::GRAVEL) >= 55);
        assert!(world.mobs_at(flats.pos.block(8, 70, 8)).iter().any(|spawn| spawn.mob == "Sheep"));
    }

    #[test]
    fn the_map_shows_its_colour() {
        let image = Map::new(&world().unwrap(), Area::around(0, 0, 1024)).scale(16).image().unwrap();
        assert!(image.pixels.contains(&[200, 90, 40]));
    }
}
