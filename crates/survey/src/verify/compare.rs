//! Comparing one saved chunk with ours.

use std::collections::BTreeMap;

use worldloom_model::{Biome, Block, BlockEntityKind, Chunk, ChunkArea, Dimension, Height, Light, Scale};
use worldloom_save::UNSET_BIOME;
use worldloom_world::World;

use super::classes::{BlockClass, is_ground, is_structure_block, normalised};
use super::report::{ChunkReport, Difference, Progress, Share};
use super::ticks::{fluid_explains, ticks_explain};

pub(super) fn biomes_only(world: &World, real: &Chunk) -> ChunkReport {
    let ours = world.biome_source().area(Scale::Block, ChunkArea::single(real.pos).blocks(), Height::Surface);
    ChunkReport { biomes: biomes(world, real, &ours), ..ChunkReport::new(real.pos, Progress::Partial) }
}

pub(super) fn biomes(world: &World, real: &Chunk, ours: &[Biome]) -> Share {
    let game = world.options().game;
    let stored = real.biomes.iter().zip(ours).filter(|(real, _)| **real != UNSET_BIOME);
    stored.map(|(real, ours)| *real == worldloom_save::stored_biome(game, *ours)).collect()
}

pub(super) fn chunks(world: &World, progress: Progress, real: &Chunk, ours: &Chunk) -> ChunkReport {
    let mut report = ChunkReport::new(real.pos, progress);
    report.biomes = biomes(world, real, &ours.biomes);
    report.known_order = progress == Progress::Decorated && world.first_decorated().contains(real.pos);
    report.ground = ground(real, ours);
    if progress != Progress::Partial {
        blocks(world, real, ours, &mut report);
    }
    if progress == Progress::Decorated {
        contents(real, ours, &mut report);
        if let (Some(real_light), Some(our_light), []) = (&real.light, &ours.light, &*report.differences) {
            report.light = light(real, real_light, our_light, world.dimension() == Dimension::Overworld);
            report.heights = real.heights.iter().zip(&ours.heights).map(|(real, ours)| real == ours).collect();
        }
    }
    report
}

/// The columns that have ground, and those in which it fills the same cells.
pub(super) fn ground(real: &Chunk, ours: &Chunk) -> Share {
    let mut any = [false; Chunk::LAYER];
    let mut differs = [false; Chunk::LAYER];
    for y in real.range().min_y..real.layers().max(ours.layers()) {
        let [real, ours] = [real, ours].map(|chunk| chunk.layer(y));
        for column in 0..Chunk::LAYER {
            let real = is_ground(real[column]);
            let ours = is_ground(ours[column]);
            any[column] |= real | ours;
            differs[column] |= real != ours;
        }
    }
    any.into_iter().zip(differs).filter(|(any, _)| *any).map(|(_, differs)| !differs).collect()
}

fn blocks(world: &World, real: &Chunk, ours: &Chunk, report: &mut ChunkReport) {
    let nether = world.dimension() == Dimension::Nether;
    let mut differences = BTreeMap::new();
    let mut last_seen = None;
    let side_by_side = |y| (0..).zip(ours.layer(y).into_iter().zip(real.layer(y))).map(move |(at, pair)| (y, at, pair));
    for (y, column, (our_block, real_block)) in
        (real.range().min_y..real.layers().max(ours.layers())).flat_map(side_by_side)
    {
        let pair @ (our_block, real_block) = (normalised(our_block), normalised(real_block));
        if report.progress == Progress::Decorated && last_seen.replace(pair) != Some(pair) {
            report.has_structure |= is_structure_block(real_block);
            for class in [our_block, real_block].into_iter().filter_map(|block| BlockClass::of(block, nether)) {
                *report.classes.entry(class).or_insert(true) &= our_block.id() == real_block.id();
            }
        }
        if our_block != real_block {
            let difference = || Difference {
                ours: our_block,
                real: real_block,
                count: 0,
                example: real.pos.block(column & 15, y, column >> 4),
                by_ticks: match report.progress {
                    Progress::Pristine => fluid_explains(our_block, real_block),
                    _ => ticks_explain(world.block_table(), our_block, real_block),
                },
            };
            differences.entry(pair).or_insert_with(difference).count += 1;
        }
    }
    report.differences = differences.into_values().collect();
}

fn light(real: &Chunk, real_light: &Light, our_light: &Light, has_sky: bool) -> Share {
    // A save holds no light for a section of air.
    let has_blocks = |section: &i32| (0..16).any(|y| real.layer(section * 16 + y) != [Block::AIR; Chunk::LAYER]);
    let stored = (0..real.layers() / 16).filter(has_blocks).map(|section| section as usize);
    let cells = stored.flat_map(|y| y * Chunk::SECTION..(y + 1) * Chunk::SECTION);
    let same_sky = |index| !has_sky || real_light.sky_at(index) == our_light.sky_at(index);
    cells.map(|index| same_sky(index) && real_light.block.get(index) == our_light.block.get(index)).collect()
}

fn contents(real: &Chunk, ours: &Chunk, report: &mut ChunkReport) {
    for stored in &real.block_entities {
        let equal = ours.block_entities.contains(stored).into();
        match stored.kind {
            BlockEntityKind::Chest(_) | BlockEntityKind::Dispenser(_) => report.chests += equal,
            BlockEntityKind::UnopenedChest(_) | BlockEntityKind::UnopenedDispenser(_) => report.chests += equal,
            BlockEntityKind::Spawner(_) => report.spawners += equal,
            _ => {}
        }
    }
    // Carts roll, so only their loads are compared.
    let loads = |chunk: &Chunk| -> Vec<_> {
        let carts = chunk.entities.iter().filter(|entity| !entity.items.is_empty() || entity.loot.is_some());
        carts.map(|cart| (cart.items.clone(), cart.loot.clone())).collect()
    };
    let our_loads = loads(ours);
    report.chests += loads(real).iter().map(|load| our_loads.contains(load)).collect();
}
