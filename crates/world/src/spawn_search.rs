//! The game's search for the world spawn.

use worldloom_layers::{BiomeSet, find_biome_position};
use worldloom_model::{
    Biome, BiomeSource, Block, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Height, Scale, WorldOptions, WorldType,
};
use worldloom_noise::JavaRandom;

use crate::generator::Generator;
use crate::releases::{NetherCentre, SpawnRule};
use crate::spawn_area::NewWorld;
use crate::{World, estimate_spawn};

/// How far from the origin the game looks for a biome.
pub(crate) const BIOME_RADIUS: i32 = 256;
const MAX_STEPS: u32 = 1000;

/// The spawn, and what the game loaded on the way to it.
pub(crate) struct SpawnSearch {
    pub(crate) spawn: BlockPos,
    /// The chunks that the search loaded, in order. They can complete windows, so they affect the population order.
    pub(crate) visited: Vec<ChunkPos>,
    /// The chunks that are then loaded around the spawn.
    pub(crate) square: ChunkArea,
}

impl SpawnSearch {
    pub(crate) fn run(world: &World) -> Self {
        let options = world.options();
        let flat = options.world_type == WorldType::Flat && world.dimension() == Dimension::Overworld;
        let drawn = drawn_spawn(world);
        let y = drawn.map_or(if flat { 4 } else { 64 }, |spawn| spawn.y);
        let given = options.spawn.map(|(x, z)| BlockPos::new(x, 0, z));
        let Some(generator) = &world.generator else {
            let (x, z) = match world.dimension() {
                Dimension::Overworld => options.spawn.unwrap_or_else(|| estimate_spawn(options, world.biome_source())),
                _ => (0, 0),
            };
            return Self { spawn: BlockPos::new(x, y, z), visited: Vec::new(), square: ChunkArea::default() };
        };
        let start = generator.release.start(world.builder.made_by_server);
        let (spawn, visited) = match (world.dimension(), start.nether) {
            _ if drawn.is_some() => (drawn.unwrap_or_default(), Vec::new()),
            (Dimension::Overworld, _) => match (wander(world, generator), given) {
                // A save's spawn is usually the search's, and then the game loaded the search's chunks too.
                ((found, _), Some(given)) if found != given => (given, Vec::new()),
                (found, _) => found,
            },
            (Dimension::Nether, NetherCentre::OwnSpawn) if given.is_none() => wander(world, generator),
            (Dimension::Nether, NetherCentre::EndOfSearch) if given.is_none() => {
                (walk(options, &mut JavaRandom::new(options.seed), (0, 0), |_| false), Vec::new())
            }
            (Dimension::Nether, centre) if centre != NetherCentre::Origin => {
                let overworld = world.to_builder().dimension(Dimension::Overworld).build();
                (overworld.map(|overworld| overworld.spawn()).unwrap_or_default(), Vec::new())
            }
            _ => (BlockPos::default(), Vec::new()),
        };
        let square = start.square(spawn, world.dimension());
        let square = options.bounds(world.dimension()).map_or(square, |bounds| square.intersection(bounds));
        Self { spawn: spawn.with_y(y), visited, square }
    }

    /// Cheap check that `area` overlaps the spawn area. May give false positives.
    pub(crate) fn may_reach(&self, area: ChunkArea) -> bool {
        !self.square.intersection(area).is_empty() || self.visited.iter().any(|pos| area.contains(*pos))
    }
}

impl World {
    /// Whether [`spawn`](Self::spawn) is exact. It is not for games whose blocks we lack, nor before Beta 1.8, where
    /// the game walks to its spawn with an RNG that the seed does not fix.
    pub fn spawn_is_exact(&self) -> bool {
        let found = self.generator.as_ref().is_some_and(|it| matches!(it.release.spawn, SpawnRule::Meadow(_)));
        found || self.options().spawn.is_some()
    }
}

pub(crate) fn first_guess(
    options: &WorldOptions,
    source: &dyn BiomeSource,
    random: &mut JavaRandom,
    biomes: &[Biome],
) -> Option<(i32, i32)> {
    if options.world_type == WorldType::Flat {
        // A world of one biome does not scan: it takes any point in range.
        let suits = biomes.contains(&source.at(Scale::Quart, 0, 0, Height::Surface));
        let mut any = || random.next_int(BIOME_RADIUS * 2 + 1) - BIOME_RADIUS;
        return suits.then(|| (any(), any()));
    }
    find_biome_position(source, 0, 0, BIOME_RADIUS as u32, BiomeSet::of(biomes), random)
}

/// Walks at random from (x, z) until a column `suits`.
pub(crate) fn walk(
    options: &WorldOptions,
    random: &mut JavaRandom,
    (x, z): (i32, i32),
    mut suits: impl FnMut(BlockPos) -> bool,
) -> BlockPos {
    let land = options.bounds(Dimension::Overworld).map(ChunkArea::blocks);
    let mut pos = BlockPos::new(x, 0, z);
    for _ in 0..MAX_STEPS {
        if suits(pos) {
            break;
        }
        let mut step = |from: i32| match from + random.next_int(64) - random.next_int(64) {
            to if land.is_some_and(|land| !land.contains(to, to)) => 0,
            to => to,
        };
        pos = BlockPos::new(step(pos.x), 0, step(pos.z));
    }
    pos
}

/// The spawn of a heightmap world: the dry column nearest to the origin. The game's search goes by biomes, which know
/// nothing of the picture.
fn drawn_spawn(world: &World) -> Option<BlockPos> {
    const SEA_LEVEL: u8 = 63;
    let (area, ground) = (world.drawn_area()?.intersection(world.border()), world.builder.heightmap.as_ref()?);
    let water = |x, z| world.builder.water_height.as_ref().and_then(|water| water.at(x, z)).unwrap_or(SEA_LEVEL);
    let nearest_dry = || {
        let columns = (area.z..area.end_z()).flat_map(|z| (area.x..area.end_x()).map(move |x| (x, z)));
        let dry = columns.filter(|&(x, z)| ground.at(x, z) > Some(water(x, z)));
        dry.min_by_key(|&(x, z)| i64::from(x).pow(2) + i64::from(z).pow(2))
    };
    let (x, z) = world.options().spawn.or_else(nearest_dry).unwrap_or_default();
    Some(BlockPos::new(x, ground.at(x, z).unwrap_or(0).max(water(x, z)).into(), z))
}

/// Walks until the ground is right, and returns where it stopped and the chunks that it read.
fn wander(world: &World, generator: &Generator) -> (BlockPos, Vec<ChunkPos>) {
    let (options, source) = (world.options(), world.biome_source());
    let random = &mut JavaRandom::new(options.seed);
    let (from, suits): (_, &dyn Fn(Block) -> bool) = match generator.release.spawn {
        _ if world.dimension() == Dimension::Nether => {
            ((0, 0), &|block| block != Block::BEDROCK && generator.blocks.get(block).opaque_cube)
        }
        SpawnRule::Beach => ((0, 0), &|block| block == Block::SAND),
        SpawnRule::Meadow(biomes) => {
            (first_guess(options, source, random, biomes).unwrap_or_default(), &|block| block == Block::GRASS)
        }
    };
    let (mut game, mut visited) = (NewWorld::new(generator, options.game), Vec::new());
    let spawn = walk(options, random, from, |pos| {
        visited.push(pos.chunk());
        suits(first_uncovered(game.load(pos.chunk(), None), pos))
    });
    (spawn, visited)
}

/// The first block from sea level up that has air above it.
fn first_uncovered(chunk: &Chunk, column: BlockPos) -> Block {
    let mut pos = column.with_y(63);
    while chunk.block(pos.above()) != Block::AIR {
        pos = pos.above();
    }
    chunk.block(pos)
}
