//! The terrain test for End cities. Three in four attempts that find their biome fail it.

use worldloom_climate::End;
use worldloom_levelsource::LargeFeature;
use worldloom_model::{ChunkPos, Game, Versions, WorldOptions};
use worldloom_noise::{Axis, Coordinates, JavaRandom, PerlinNoise};

use crate::start_rule::Candidate;

/// Nodes are 4 blocks apart in height. The first lies at y 56, and the ground cannot reach the last.
const FIRST_NODE: usize = 14;
const NODES: usize = 19;
/// The distance between nodes in the finest octave.
const STEP: f64 = 684.412;

/// The generator that turns a city.
enum Rotation {
    /// The one that lays the start out.
    OfStart,
    /// One that the chunk alone seeds.
    OfChunk,
    /// One that the world's seed and the chunk seed.
    Seeded,
}

/// How a release tests the ground.
struct Test {
    rotation: Rotation,
    /// PARITY: an index slips, so that the game reads the next column south, and takes it for one block higher.
    slips: bool,
}

const TESTS: Versions<Test> = Versions::new(
    &[
        (Game::java(1, 9, 0), Test { rotation: Rotation::OfStart, slips: true }),
        (Game::java(1, 11, 0), Test { rotation: Rotation::OfChunk, slips: true }),
        (Game::java(1, 13, 0), Test { rotation: Rotation::OfChunk, slips: false }),
        (Game::java(1, 19, 0), Test { rotation: Rotation::Seeded, slips: false }),
    ],
    &[Game::java(26, 4, 0)],
);

type DensityColumn = [f64; NODES - FIRST_NODE];

/// The End's terrain density near the height of a city's floor.
struct Density {
    islands: End,
    noises: [PerlinNoise; 3],
}

impl Density {
    fn new(options: &WorldOptions) -> Option<Self> {
        let mut random = JavaRandom::new(options.seed);
        let noises = [16, 16, 8].map(|octaves| PerlinNoise::new(&mut random, octaves, Coordinates::Wrapped));
        Some(Self { islands: End::new(options)?, noises })
    }

    /// The column of nodes at the corner of an 8-block cell.
    fn column(&self, x: i32, z: i32) -> DensityColumn {
        let sample = |noise: usize, across: f64, up: f64| {
            let mut values = [0.0; NODES];
            let (x, z) = (Axis::new(x, 1, across), Axis::new(z, 1, across));
            self.noises[noise].fill_3d(x, Axis::new(0, NODES, up), z, &mut values);
            values
        };
        let [low, high] = [0, 1].map(|limit| sample(limit, STEP * 2.0, STEP));
        let selector = sample(2, STEP * 2.0 / 80.0, STEP / 160.0);
        let island = f64::from(self.islands.height(x, z) - 8.0);
        std::array::from_fn(|index| {
            let node = FIRST_NODE + index;
            let share = ((selector[node] / 10.0 + 1.0) / 2.0).clamp(0.0, 1.0);
            let density = lerp(share, low[node] / 512.0, high[node] / 512.0) + island;
            lerp((node - 14) as f64 / 64.0, density, -3000.0)
        })
    }
}

fn lerp(share: f64, from: f64, to: f64) -> f64 {
    from + share * (to - from)
}

/// Whether the ground reaches y 60 under all four corners of the first tower.
pub(super) fn has_ground(options: &WorldOptions, chunk: ChunkPos) -> bool {
    let (Some(density), Some(test)) = (Density::new(options), TESTS.get(options.game)) else { return false };
    let mut random = match test.rotation {
        Rotation::OfStart => Candidate::new(options.seed, chunk).random,
        Rotation::OfChunk => JavaRandom::new(i64::from(chunk.x) + i64::from(chunk.z) * 10_387_313),
        Rotation::Seeded => LargeFeature::new(options.seed).random(chunk),
    };
    let (east, south) = [(5, 5), (-5, 5), (-5, -5), (5, -5)][random.next_int(4) as usize];
    let mut columns = [[None; 3]; 3];
    [(7, 7), (7 + east, 7), (7, 7 + south), (7 + east, 7 + south)].into_iter().all(|(x, z): (i32, i32)| {
        let z = z + i32::from(test.slips);
        let [north_west, north_east, south_west, south_east] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dz)| {
            let (x, z) = (x / 8 + dx, z / 8 + dz);
            *columns[x as usize][z as usize].get_or_insert_with(|| density.column(chunk.x * 2 + x, chunk.z * 2 + z))
        });
        let (x, z) = (f64::from(x % 8) / 8.0, f64::from(z % 8) / 8.0);
        let at = |node: usize| {
            lerp(z, lerp(x, north_west[node], north_east[node]), lerp(x, south_west[node], south_east[node]))
        };
        // Density is linear between nodes, so rock from y 60 up implies rock at one of them.
        (1..NODES - FIRST_NODE).any(|node| at(node) > 0.0) || test.slips && lerp(0.75, at(0), at(1)) > 0.0
    })
}
