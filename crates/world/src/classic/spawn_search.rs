//! The game's search for the world spawn.

use worldloom_layers::{BiomeSet, find_biome_position};
use worldloom_model::{
    Biome, BiomeSource, Block, BlockKind, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Height, Scale, WorldOptions,
    WorldType,
};
use worldloom_noise::JavaRandom;

use super::generator::Generator;
use super::releases::{NetherCentre, SpawnRule};
use super::spawn_area::NewWorld;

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

/// The answers that a spawn search may need from outside its own generator. Each is worked out only if it is asked for.
pub(crate) struct SpawnHints {
    /// The spawn of a world whose land comes from a picture.
    pub(crate) on_picture: Box<dyn Fn() -> Option<BlockPos> + Send + Sync>,
    /// The overworld's spawn, about which some releases make the first chunks of the Nether.
    pub(crate) overworld: Box<dyn Fn() -> BlockPos + Send + Sync>,
}

impl SpawnSearch {
    pub(crate) fn run(generator: &Generator, hints: &SpawnHints) -> Self {
        let (options, dimension) = (&generator.options, generator.dimension);
        let drawn = (hints.on_picture)();
        let y = drawn.map_or(stored_height(options, dimension), |spawn| spawn.y);
        let given = options.spawn.map(|(x, z)| BlockPos::new(x, 0, z));
        let start = generator.release.start(options.made_by_server);
        let (spawn, visited) = match (dimension, start.nether) {
            _ if drawn.is_some() => (drawn.unwrap_or_default(), Vec::new()),
            (Dimension::Overworld, _) => match (wander(generator), given) {
                // A save's spawn is usually the search's, and then the game loaded the search's chunks too.
                ((found, _), Some(given)) if found != given => (given, Vec::new()),
                (found, _) => found,
            },
            (Dimension::Nether, NetherCentre::OwnSpawn) if given.is_none() => wander(generator),
            (Dimension::Nether, NetherCentre::EndOfSearch) if given.is_none() => {
                (walk(options, &mut JavaRandom::new(options.seed), (0, 0), |_| false), Vec::new())
            }
            (Dimension::Nether, centre) if centre != NetherCentre::Origin => ((hints.overworld)(), Vec::new()),
            _ => (BlockPos::default(), Vec::new()),
        };
        let square = start.square(spawn, dimension);
        let square = options.bounds(dimension).map_or(square, |bounds| square.intersection(bounds));
        Self { spawn: spawn.with_y(y), visited, square }
    }

    /// Cheap check that `area` overlaps the spawn area. May give false positives.
    pub(crate) fn may_reach(&self, area: ChunkArea) -> bool {
        !self.square.intersection(area).is_empty() || self.visited.iter().any(|pos| area.contains(*pos))
    }
}

/// The y that a save stores for its spawn.
pub(crate) fn stored_height(options: &WorldOptions, dimension: Dimension) -> i32 {
    if options.world_type == WorldType::Flat && dimension == Dimension::Overworld {
        4
    } else {
        options.customized().sea_level + 1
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

/// Walks until the ground is right, and returns where it stopped and the chunks that it read.
fn wander(generator: &Generator) -> (BlockPos, Vec<ChunkPos>) {
    let (options, source) = (&generator.options, &*generator.biome_source);
    let random = &mut JavaRandom::new(options.seed);
    let (from, suits): (_, &dyn Fn(Block) -> bool) = match generator.release.spawn {
        _ if generator.dimension == Dimension::Nether => {
            ((0, 0), &|block| block != Block::BEDROCK && generator.blocks.get(block).opaque_cube)
        }
        SpawnRule::OnSand => ((0, 0), &|block| block == Block::SAND),
        SpawnRule::OnGrass(biomes)
            if options.world_type == WorldType::Flat && generator.release.flat_sea_above_layers =>
        {
            (first_guess(options, source, random, biomes).unwrap_or(generator.release.fallback), &|_| false)
        }
        SpawnRule::OnGrass(biomes) => {
            (first_guess(options, source, random, biomes).unwrap_or(generator.release.fallback), &|block| {
                block == Block::GRASS
            })
        }
    };
    let sea_level = options.customized().sea_level;
    let is_void =
        options.has_one_biome(generator.dimension) && source.at(Scale::Quart, 0, 0, Height::Surface) == Biome::THE_VOID;
    let (mut game, mut visited) = (NewWorld::new(generator), Vec::new());
    let spawn = walk(options, random, from, |pos| {
        // The game takes any place in the void, and loads no chunk to see.
        if is_void {
            return true;
        }
        visited.push(pos.chunk());
        suits(first_block_under_air(game.load(pos.chunk()), pos.with_y(sea_level)))
    });
    (spawn, visited)
}

/// The first block from `pos` up that has air above it.
fn first_block_under_air(chunk: &Chunk, mut pos: BlockPos) -> Block {
    while chunk.kind(pos.above()) != BlockKind::AIR {
        pos = pos.above();
    }
    chunk.block(pos)
}
