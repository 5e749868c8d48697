//! The world in which a structure is attempted.

use worldloom_model::{BiomeSource, WorldOptions};

/// The world in which an attempt is made.
pub(super) struct AttemptWorld<'a> {
    /// The world's options. Their seed is not used.
    pub(super) options: &'a WorldOptions,
    pub(super) seed: i64,
    pub(super) biomes: &'a dyn BiomeSource,
}

impl AttemptWorld<'_> {
    pub(super) fn seeded_options(&self) -> WorldOptions {
        let mut options = self.options.clone();
        options.seed = self.seed;
        options
    }
}
