//! One attempt, as its tests see it.

use worldloom_levelsource::LargeFeature;
use worldloom_model::ChunkPos;
use worldloom_noise::JavaRandom;

use super::super::attempt_world::AttemptWorld;
use super::ground::GroundFacts;
use super::rules::GroundRules;

pub(super) struct Attempt<'a> {
    pub(super) world: &'a AttemptWorld<'a>,
    pub(super) rules: &'a GroundRules,
    pub(super) facts: GroundFacts,
    pub(super) chunk: ChunkPos,
}

impl Attempt<'_> {
    /// The chunk's generator, which every variant starts afresh.
    pub(super) fn random(&self) -> JavaRandom {
        LargeFeature::new(self.world.seed).random(self.chunk)
    }
}

/// A random number from `least` to `most`, both included.
pub(super) fn between(random: &mut JavaRandom, least: i32, most: i32) -> i32 {
    least + random.next_int(most - least + 1)
}
