//! The three steps that make a chunk: create, post-process, light.

use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, Stage};
use worldloom_noise::JavaRandom;

use crate::Level;
use crate::settings::Seeding;

/// Makes the land of one dimension of one world.
pub trait ChunkSource: Send + Sync {
    /// Generates the chunks of `area`, z outer and x inner, with their biomes and heightmaps: as [`Stage::Terrain`] if
    /// that is asked for, and else as [`Stage::Carved`]. A chunk never depends on the area that it is asked for with.
    /// Neighbours share work, so areas of about 8×8 chunks are the fastest.
    fn create(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk>;

    /// Populates one window: seeds its RNG as this dimension does, and hands the window and the RNG to `populator`.
    fn post_process(&self, level: &mut Level, populator: &dyn Populator) {
        populator.populate(level, &mut population_random(level.seed(), level.window()));
    }

    /// The chunks of `area` in which a canyon (ravine) starts, each with that canyon's middle. `None` if this source
    /// has no canyon carver.
    fn canyons(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        let _ = area;
        None
    }

    /// Whether the dimension has sky light.
    fn has_sky(&self) -> bool {
        true
    }
}

/// The structures, ores, plants and animals of a dimension.
pub trait Populator: Send + Sync {
    /// Places all that belongs to the level's window.
    fn populate(&self, level: &mut Level, random: &mut JavaRandom);
}

/// The RNG that populates the window which starts at `window`.
pub fn population_random(seed: i64, window: ChunkPos) -> JavaRandom {
    let mut random = JavaRandom::new(seed);
    // PARITY: not `| 1`. The division truncates toward zero, so a negative odd number moves up by two.
    let mut odd = || (random.next_long() / 2 * 2).wrapping_add(1);
    let mixed = i64::from(window.x).wrapping_mul(odd()).wrapping_add(i64::from(window.z).wrapping_mul(odd()));
    JavaRandom::new(mixed ^ seed)
}

/// Populates a window of the Nether or the End. Beyond the spawn area, the last chunk that the game made is taken to be
/// the window's south-east one.
pub(crate) fn populate_underworld(level: &mut Level, populator: &dyn Populator, seeding: Seeding) {
    let window = level.window();
    let usual = level.chunk(window.offset(1, 1)).and_then(|chunk| chunk.handover.surface_random);
    let mut random = match (seeding, level.memory().surface_random.or(usual)) {
        (Seeding::CarriedOn, Some(state)) => JavaRandom::from_state(state),
        (Seeding::OfRow, _) => population_random(level.seed(), ChunkPos::new(window.z, window.z)),
        _ => population_random(level.seed(), window),
    };
    populator.populate(level, &mut random);
    level.memory().surface_random = Some(random.state());
}
