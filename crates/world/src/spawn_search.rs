//! Where a new player appears.

use worldloom_layers::{BiomeSet, find_biome_position};
use worldloom_model::{Biome, Block, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Height, Scale, WorldType};
use worldloom_noise::JavaRandom;

use crate::World;
use crate::generator::Generator;
use crate::releases::SpawnRule;
use crate::spawn_area::NewWorld;

/// How far from the origin the game looks for a biome.
const BIOME_RADIUS: i32 = 256;
const MAX_STEPS: u32 = 1000;

/// The spawn, and what the game loaded on the way to it.
pub(crate) struct SpawnSearch {
    pub(crate) spawn: BlockPos,
    /// The chunks that the search read, in order. They can complete windows, so they are part of the population order.
    pub(crate) visited: Vec<ChunkPos>,
    /// The chunks that are then loaded around the spawn.
    pub(crate) square: ChunkArea,
}

impl SpawnSearch {
    pub(crate) fn run(world: &World) -> Self {
        let options = world.options();
        let flat = options.world_type == WorldType::Flat && world.dimension() == Dimension::Overworld;
        let given = options.spawn.map(|(x, z)| BlockPos::new(x, 0, z));
        let Some(generator) = &world.generator else {
            return Self {
                spawn: given.unwrap_or_default().with_y(64),
                visited: Vec::new(),
                square: ChunkArea::default(),
            };
        };
        let (spawn, visited) = match world.dimension() {
            Dimension::Overworld => match (wander(world, generator), given) {
                // A save's own spawn is most often the search's, and then the search's chunks were loaded too.
                ((found, _), Some(given)) if found != given => (given, Vec::new()),
                (found, _) => found,
            },
            Dimension::Nether if generator.release.nether_at_spawn => {
                let overworld = world.to_builder().dimension(Dimension::Overworld).build();
                (overworld.map(|overworld| overworld.spawn()).unwrap_or_default(), Vec::new())
            }
            _ => (BlockPos::default(), Vec::new()),
        };
        let square = generator.release.spawn_square(spawn, world.builder.made_by_server);
        let square = options.bounds(world.dimension()).map_or(square, |bounds| square.intersection(bounds));
        Self { spawn: spawn.with_y(if flat { 4 } else { 64 }), visited, square }
    }

    /// False only if no chunk of `area` belongs to the spawn area.
    pub(crate) fn may_reach(&self, area: ChunkArea) -> bool {
        !self.square.intersection(area).is_empty() || self.visited.iter().any(|pos| area.contains(*pos))
    }
}

fn first_guess(world: &World, random: &mut JavaRandom, biomes: &[Biome]) -> Option<(i32, i32)> {
    if world.options().world_type == WorldType::Flat {
        // A world of one biome does not scan: it takes any point in range.
        let suits = biomes.contains(&world.biome_source().at(Scale::Quart, 0, 0, Height::Surface));
        let mut any = || random.next_int(BIOME_RADIUS * 2 + 1) - BIOME_RADIUS;
        return suits.then(|| (any(), any()));
    }
    find_biome_position(world.biome_source(), 0, 0, BIOME_RADIUS as u32, BiomeSet::of(biomes), random)
}

/// Walks at random until the ground is right, and returns where it stopped and the chunks that it read.
fn wander(world: &World, generator: &Generator) -> (BlockPos, Vec<ChunkPos>) {
    let mut random = JavaRandom::new(world.options().seed);
    let ((x, z), ground) = match generator.release.spawn {
        SpawnRule::Beach => ((0, 0), Block::SAND),
        SpawnRule::Meadow(biomes) => (first_guess(world, &mut random, biomes).unwrap_or_default(), Block::GRASS),
    };
    let land = world.options().bounds(Dimension::Overworld).map(ChunkArea::blocks);
    let mut game = NewWorld::new(generator, world.options().game);
    let (mut pos, mut visited) = (BlockPos::new(x, 0, z), Vec::new());
    for _ in 0..MAX_STEPS {
        visited.push(pos.chunk());
        if first_uncovered(game.load(pos.chunk(), None), pos) == ground {
            break;
        }
        let mut step = |from: i32| match from + random.next_int(64) - random.next_int(64) {
            to if land.is_some_and(|land| !land.contains(to, to)) => 0,
            to => to,
        };
        pos = BlockPos::new(step(pos.x), 0, step(pos.z));
    }
    (pos, visited)
}

/// The first block from sea level up that has air above it.
fn first_uncovered(chunk: &Chunk, column: BlockPos) -> Block {
    let mut pos = column.with_y(63);
    while chunk.block(pos.above()) != Block::AIR {
        pos = pos.above();
    }
    chunk.block(pos)
}
