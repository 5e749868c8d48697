//! Veins, ravines and the climates that the spawn and strongholds are sought in.

use worldloom_climate::{BiomeSource, Overworld};
use worldloom_model::{Area, BlockPos, ChunkArea, ChunkPos, Dimension, Height, WorldOptions};
use worldloom_modern_terrain::{Beards, BiomeId, Blueprint, LandStage, Ore, Preset, Scratch};
use worldloom_noise::simd::Isa;

use crate::twins::NEWEST;

fn overworld() -> Blueprint {
    Blueprint::new(NEWEST, Dimension::Overworld, &Preset::Default, None).unwrap()
}

fn index(pos: BlockPos) -> usize {
    ((pos.x & 15) + 16 * (pos.z & 15) + 256 * (pos.y + 64)) as usize
}

#[test]
fn veins_count_every_ore_block_of_their_chunks() {
    let blueprint = overworld();
    let terrain = blueprint.seeded(13579);
    let mut scratch = Scratch::default();
    let area = ChunkArea::new(-12, 4, 10, 10);
    let veins = terrain.veins(&mut scratch, area);
    assert!(veins.iter().any(|vein| vein.ore == Ore::Iron && vein.pos.chunk() == ChunkPos::new(-7, 9)));
    let is_metal =
        Vec::from_iter(blueprint.palette().iter().map(|name| name.contains("_ore") || name.contains("raw_")));
    for pos in area.positions() {
        let states = terrain.chunk(&mut scratch, pos, LandStage::Carved, &Beards::default()).states;
        let own = Vec::from_iter(veins.iter().filter(|vein| vein.pos.chunk() == pos));
        let listed: u32 = own.iter().map(|vein| vein.ores + vein.raw_blocks).sum();
        assert_eq!(listed as usize, states.iter().filter(|&&state| is_metal[usize::from(state)]).count(), "{pos}");
        assert!(own.iter().all(|vein| is_metal[usize::from(states[index(vein.pos)])]), "{pos}");
    }
}

#[test]
fn the_middle_of_a_ravine_is_carved() {
    let terrain = overworld().seeded(3);
    let mut scratch = Scratch::default();
    let ravines = terrain.ravines(&mut scratch, ChunkArea::new(-16, -16, 32, 32));
    assert!(ravines.len() >= 4, "one starts in each hundred chunks");
    for ravine in ravines {
        let chunk = terrain.chunk(&mut scratch, ravine.pos.chunk(), LandStage::Carved, &Beards::default());
        assert_eq!(chunk.carving_mask[index(ravine.pos) / 64] >> (index(ravine.pos) % 64) & 1, 1, "{ravine:?}");
    }
}

#[test]
fn a_scan_breaks_ties_as_that_of_the_climate_crate() {
    let quarts = Area::new(300, -80, 120, 120);
    let expected = Overworld::new(&WorldOptions::new(NEWEST, 5)).unwrap().scan(quarts, Height::At(0));
    let found = overworld().seeded(5).scan(&mut Scratch::default(), quarts, 0);
    assert_eq!(found, Vec::from_iter(expected.into_iter().map(BiomeId::from)));
}

#[test]
fn spawn_distances_equal_the_plain_ones() {
    let columns = Vec::from_iter((0..70).map(|step| [step * 97 - 3000, step * step]));
    let distances = |isa| overworld().seeded_with(8, isa).spawn_distances(&mut Scratch::default(), &columns).unwrap();
    let plain = distances(Isa::Scalar);
    assert!(plain.contains(&0) && plain.iter().any(|&distance| distance > 0));
    assert_eq!(distances(Isa::detect()), plain);
}
