//! Estimating the spawn of games whose blocks we lack. The game's first guess needs only biomes, and is followed
//! exactly; its last steps, to a block that a player can stand on, are judged from biomes too.

use std::cell::LazyCell;

use worldloom_climate::{Channel, Overworld};
use worldloom_layers::{BiomeSet, find_biome_position_evenly};
use worldloom_model::{
    Biome, BiomeSource, BlockPos, ChunkArea, ChunkPos, Dimension, Game, Height, Scale, Versions, WorldOptions,
    WorldType,
};
use worldloom_noise::JavaRandom;

use crate::bedrock_spawn::BedrockSpawn;
use crate::classic::releases::{Release, SPAWN_BIOMES, SpawnRule};
use crate::classic::spawn_search::{BIOME_RADIUS, first_guess, stored_height, walk};
use crate::spawn_climate::{FARTHEST_CLIMATE, best_climate};

#[derive(Clone, Copy)]
enum EstimateMethod {
    /// Picks a random cell of a spawn biome, then walks at random to grass.
    Walk,
    /// Picks a cell of a spawn biome with even odds, then spirals out chunk by chunk to grass.
    Spiral,
    /// Picks the place with the best climate, then spirals out to dry land. `strict` puts climate before distance.
    Climate { strict: bool },
}

const SEARCHES: Versions<EstimateMethod> = Versions::new(
    &[
        (Game::beta(1, 5, 0), EstimateMethod::Walk),
        (Game::java(1, 0, 0), EstimateMethod::Walk),
        (Game::java(1, 13, 0), EstimateMethod::Spiral),
        (Game::java(1, 18, 0), EstimateMethod::Climate { strict: false }),
        (Game::java(1, 21, 2), EstimateMethod::Climate { strict: true }),
        (Game::console(12), EstimateMethod::Walk),
    ],
    &[Game::beta(1, 8, 1), Game::java(26, 4, 0), Game::console(75)],
);

#[rustfmt::skip]
const WITHOUT_GRASS: BiomeSet = BiomeSet::of(&[
    Biome::OCEAN, Biome::DEEP_OCEAN, Biome::FROZEN_OCEAN, Biome::DEEP_FROZEN_OCEAN, Biome::COLD_OCEAN,
    Biome::DEEP_COLD_OCEAN, Biome::LUKEWARM_OCEAN, Biome::DEEP_LUKEWARM_OCEAN, Biome::WARM_OCEAN, Biome::DEEP_WARM_OCEAN,
    Biome::RIVER, Biome::FROZEN_RIVER, Biome::BEACH, Biome::SNOWY_BEACH, Biome::STONY_SHORE, Biome::ICE_SPIKES,
    Biome::DESERT, Biome::DESERT_HILLS, Biome::DESERT_LAKES, Biome::MUSHROOM_FIELDS, Biome::MUSHROOM_FIELD_SHORE,
    Biome::BADLANDS, Biome::WOODED_BADLANDS, Biome::BADLANDS_PLATEAU, Biome::ERODED_BADLANDS,
    Biome::MODIFIED_BADLANDS_PLATEAU, Biome::MODIFIED_WOODED_BADLANDS_PLATEAU,
]);

/// Estimates the x and z of the world spawn from the overworld's `biomes` alone, with no blocks generated.
///
/// [`World::spawn`](crate::World::spawn) is this for games whose blocks we lack. Bedrock reads only biomes, so there
/// it is the spawn itself.
pub fn estimate_spawn(options: &WorldOptions, biomes: &dyn BiomeSource) -> (i32, i32) {
    if let Some(search) = BedrockSpawn::of(options.game) {
        return search.find(options, biomes);
    }
    let grassy = |x: i32, z: i32| !WITHOUT_GRASS.contains(biomes.at(Scale::Quart, x >> 2, z >> 2, Height::Surface));
    let random = &mut JavaRandom::new(options.seed);
    match *SEARCHES.of(options.game) {
        EstimateMethod::Walk => {
            let release = Release::of(options.game);
            let friendly = match release.map(|release| release.spawn) {
                Some(SpawnRule::OnSand) => return (0, 0),
                Some(SpawnRule::OnGrass(friendly)) => friendly,
                None => SPAWN_BIOMES,
            };
            let otherwise = release.map_or((8, 8), |release| release.fallback);
            let from = first_guess(options, biomes, random, friendly).unwrap_or(otherwise);
            let BlockPos { x, z, .. } = walk(options, random, from, |pos| grassy(pos.x, pos.z));
            (x, z)
        }
        _ if options.world_type == WorldType::Flat => (0, 0),
        EstimateMethod::Spiral => {
            let found =
                find_biome_position_evenly(biomes, 0, 0, BIOME_RADIUS as u32, BiomeSet::of(SPAWN_BIOMES), random);
            let (x, z) = found.unwrap_or_default();
            let middle = ChunkArea::single(BlockPos::new(x, 0, z).chunk());
            // Most searches end in their first chunk. One that starts at sea may cross them all.
            let maps = [0, 2, GRASS_RINGS as u32].map(|rings| {
                let cells = middle.grow(rings).blocks().coarsen(4);
                (cells, LazyCell::new(move || biomes.area(Scale::Quart, cells, Height::Surface)))
            });
            let biome = |x: i32, z: i32| maps.iter().find_map(|(cells, map)| cells.index(x, z).map(|at| map[at]));
            spiral((x, z), GRASS_RINGS, |x, z| biome(x >> 2, z >> 2).is_some_and(|it| !WITHOUT_GRASS.contains(it)))
        }
        EstimateMethod::Climate { strict } => Overworld::new(options).map_or((0, 0), |world| {
            let dry = |x: i32, z: i32| world.channel(Channel::Depth, x >> 2, z >> 2, Height::At(0)) > SEA_LEVEL_DEPTH;
            spiral(best_climate(&world, strict), CLIMATE_RINGS, dry)
        }),
    }
}

/// The spawn that the options name, or else the estimate. In the Nether and the End, the origin.
pub(crate) fn spawn_without_blocks(options: &WorldOptions, dimension: Dimension, biomes: &dyn BiomeSource) -> BlockPos {
    let (x, z) = match dimension {
        Dimension::Overworld => options.spawn.unwrap_or_else(|| estimate_spawn(options, biomes)),
        _ => (0, 0),
    };
    BlockPos::new(x, stored_height(options, dimension), z)
}

/// The depth channel at y 0 where the ground is about at sea level.
const SEA_LEVEL_DEPTH: i32 = 4788;

/// How many rings of chunks around the best climate are searched.
pub(crate) const CLIMATE_RINGS: i32 = 5;

/// How many rings of chunks are searched for grass from Java 1.13 to 1.17.
const GRASS_RINGS: i32 = 16;

/// The greatest x or z of a spawn in a release of Java; `None` where a random walk finds it.
pub(crate) fn farthest_spawn(game: Game) -> Option<u32> {
    let (first_guess, rings) = match SEARCHES.get(game)? {
        EstimateMethod::Walk => return None,
        EstimateMethod::Spiral => (BIOME_RADIUS, GRASS_RINGS),
        EstimateMethod::Climate { .. } => (FARTHEST_CLIMATE, CLIMATE_RINGS),
    };
    Some((first_guess + 16 * rings + 15) as u32)
}

/// Whether a release of Java puts climate before distance.
pub(crate) fn puts_climate_first(game: Game) -> bool {
    matches!(SEARCHES.get(game), Some(EstimateMethod::Climate { strict: true }))
}

/// The chunks up to `rings` around one, outward: east first, then south.
pub(crate) fn chunk_spiral(middle: ChunkPos, rings: i32) -> impl Iterator<Item = ChunkPos> {
    let legs = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle().enumerate();
    let steps = legs.flat_map(|(leg, step)| std::iter::repeat_n(step, leg / 2 + 1));
    let chunks = steps.scan(middle, |chunk, (x, z)| Some(std::mem::replace(chunk, chunk.offset(x, z))));
    chunks.take((2 * rings as usize + 1).pow(2))
}

/// The first cell that `suits`, in the chunks up to `rings` around a block; else the middle of that block's chunk.
fn spiral((x, z): (i32, i32), rings: i32, suits: impl Fn(i32, i32) -> bool) -> (i32, i32) {
    let middle = BlockPos::new(x, 0, z).chunk();
    let cells = |chunk: ChunkPos| (0..16).map(move |cell| chunk.block(cell / 4 * 4, 0, cell % 4 * 4));
    let found = chunk_spiral(middle, rings).flat_map(cells).find(|pos| suits(pos.x, pos.z));
    let BlockPos { x, z, .. } = found.unwrap_or(middle.block(8, 0, 8));
    (x, z)
}
