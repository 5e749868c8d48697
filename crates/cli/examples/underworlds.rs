//! Changes the Nether's decoration, gives the End a spiral of spikes, and draws the End.
//!
//! `cargo run -p worldloom --example underworlds [FILE.png]`

mod picture;

use worldloom::prelude::features::{FlowerFeature, Habitat, Spike, SpikeFeature};
use worldloom::prelude::*;

const ISLAND: ChunkArea = ChunkArea::new(-4, -4, 8, 8);

fn spiral() -> Vec<Spike> {
    let spike = |step: u8| {
        let (angle, reach) = (f64::from(step) * 0.7, 14.0 + 2.5 * f64::from(step));
        Spike::new((reach * angle.cos()) as i32, (reach * angle.sin()) as i32, 2, 110 - 2 * step, step < 3)
    };
    (0..16).map(spike).collect()
}

fn underworlds(parts: &mut Parts) -> Result<(), WorldError> {
    match parts.dimension() {
        Dimension::Nether => {
            let mut wart = FlowerFeature::new(Block::NETHER_WART.with_data(3));
            wart.habitat = Habitat::On(Block::SOUL_SAND);
            let nether = parts.decorator.biome_mut(Biome::NETHER_WASTES);
            nether.row_mut("glowstone")?.set_count(40);
            nether.insert_after("fire", Row::new("wart", Tries::Fixed(8), Spot::Middle(Depth::Dropped), wart))?;
            nether.remove("fire")?;
        }
        Dimension::End => {
            let spikes = Row::new("spikes", Tries::Fixed(1), Spot::Corner, SpikeFeature(spiral()));
            *parts.decorator.biome_mut(Biome::THE_END).row_mut("spikes")? = spikes;
        }
        Dimension::Overworld => {}
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let end = World::builder().seed(404).dimension(Dimension::End).modify(underworlds).build()?;
    picture::write("underworlds.png", &end, ISLAND, |_, _| true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunks(builder: WorldBuilder, dimension: Dimension) -> Vec<Chunk> {
        builder
            .game(Game::java(1, 6, 4))
            .dimension(dimension)
            .build()
            .unwrap()
            .chunks(ISLAND)
            .unwrap()
            .collect()
            .unwrap()
    }

    #[test]
    fn the_end_has_the_spiral_and_no_other_spike() {
        let end = chunks(World::builder().modify(underworlds), Dimension::End);
        let crystals = end.iter().flat_map(|chunk| &chunk.entities).filter(|entity| entity.id == "EnderCrystal");
        let mut found: Vec<_> = crystals.map(|crystal| crystal.block_pos()).collect();
        found.sort_by_key(|pos| -pos.y);
        let caps = spiral().into_iter().map(|spike| BlockPos::new(spike.x, i32::from(spike.top) + 1, spike.z));
        assert_eq!(found, caps.collect::<Vec<_>>());
    }

    #[test]
    fn the_nether_has_no_fire_but_more_glowstone_and_wart() {
        let count = |builder: WorldBuilder| {
            let nether = chunks(builder, Dimension::Nether);
            let total = |block| nether.iter().map(|chunk| chunk.count(block)).sum::<usize>();
            [Block::FIRE, Block::GLOWSTONE, Block::NETHER_WART].map(total)
        };
        let (before, after) = (count(World::builder()), count(World::builder().modify(underworlds)));
        assert!(after[0] * 10 < before[0] && after[1] > before[1] && after[2] > before[2], "{before:?} {after:?}");
    }
}
