//! The heights of the End's islands.

use worldloom_model::{ChunkArea, ChunkPos, WorldSize};
use worldloom_noise::{JavaRandom, Permutation};

use crate::settings::EndLand;

/// How many chunks away the game looks for islands.
const SEARCHED: u32 = 12;

/// The outer islands of the End, from Java 1.9.
#[derive(Clone, Debug)]
pub struct EndIslands {
    noise: Permutation,
}

/// The central island of every game but the late consoles.
pub(crate) const CENTRAL: Island = Island { chunk: ChunkPos::new(0, 0), steepness: 8.0 };

/// An island at the corner of a chunk.
#[derive(Clone, Copy)]
pub(crate) struct Island {
    chunk: ChunkPos,
    steepness: f32,
}

impl Island {
    /// An outer island, whose place picks one of so many `slopes` from the `gentlest` up.
    fn outer(chunk: ChunkPos, gentlest: f32, slopes: f32) -> Self {
        let mixed = (chunk.x as f32).abs() * 3439.0 + (chunk.z as f32).abs() * 147.0;
        Self { chunk, steepness: mixed % slopes + gentlest }
    }
}

/// The central island of a late console's End, and the steep islands that merge into its outer one.
///
/// Estimate: saves show only the north of the outer island, in classic worlds. In a large world they record its city.
pub(crate) fn console_islands(size: WorldSize) -> (Island, Vec<Island>) {
    let city = if size == WorldSize::Large { 128 } else { 25 };
    let outer = ChunkArea::new(-2, city - 3, 5, 7).positions().map(|chunk| Island::outer(chunk, 18.0, 6.0));
    (Island { steepness: 9.0, ..CENTRAL }, outer.collect())
}

/// Whether a chunk lies in the part of the End that has outer islands.
pub(crate) fn is_outer(land: EndLand, pos: ChunkPos) -> bool {
    let is_beyond = |radius: i64| i64::from(pos.x).pow(2) + i64::from(pos.z).pow(2) > radius * radius;
    match land {
        EndLand::Central => false,
        EndLand::Scattered => is_beyond(64),
        EndLand::Console => is_beyond(16),
    }
}

impl EndIslands {
    /// The islands of a world.
    pub fn new(seed: i64) -> Self {
        /// The RNG steps that seed the 66 octaves of the terrain's noises, which come first.
        const TERRAIN_STEPS: u64 = 66 * 262;
        let mut random = JavaRandom::new(seed);
        random.skip(TERRAIN_STEPS);
        Self { noise: Permutation::draw(&mut random) }
    }

    /// The height of the land, from -100 to 80, at a node of a chunk. Nodes lie 8 blocks apart, so [1, 1] is the middle.
    pub fn height(&self, chunk: ChunkPos, node: [i32; 2]) -> f32 {
        height_among(CENTRAL, &self.near(ChunkArea::single(chunk)), chunk, node)
    }

    /// The islands that the chunks of `area` can see.
    pub(crate) fn near(&self, area: ChunkArea) -> Vec<Island> {
        let stands = |pos: &ChunkPos| {
            is_outer(EndLand::Scattered, *pos) && self.noise.simplex(pos.x.into(), pos.z.into()) < f64::from(-0.9_f32)
        };
        area.grow(SEARCHED).positions().filter(stands).map(|chunk| Island::outer(chunk, 9.0, 13.0)).collect()
    }
}

/// The height at a node of a chunk: that of the central island or of the highest of `islands`.
pub(crate) fn height_among(central: Island, islands: &[Island], chunk: ChunkPos, [x, z]: [i32; 2]) -> f32 {
    let cone = |Island { chunk: centre, steepness }: Island| {
        let east = ((chunk.x - centre.x) * 2 + x) as f32;
        let south = ((chunk.z - centre.z) * 2 + z) as f32;
        (100.0 - (east * east + south * south).sqrt() * steepness).clamp(-100.0, 80.0)
    };
    let is_seen = |island: &Island| island.chunk.x.abs_diff(chunk.x).max(island.chunk.z.abs_diff(chunk.z)) <= SEARCHED;
    islands.iter().copied().filter(is_seen).map(cone).fold(cone(central), f32::max)
}
