//! The noises that decide where a Beta world has forests and snow.

use std::fmt;
use std::sync::Arc;
use worldloom_levelsource::{BetaLevelSource, Level};
use worldloom_noise::JavaRandom;

/// The noises of a Beta world, from which its forests and its snow follow.
#[derive(Clone)]
pub struct BetaWeather(pub(crate) Arc<BetaLevelSource>);

impl fmt::Debug for BetaWeather {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BetaWeather")
    }
}

impl PartialEq for BetaWeather {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for BetaWeather {}

impl BetaWeather {
    /// How many trees the forest noise gives a window.
    pub(crate) fn trees(&self, level: &Level, random: &mut JavaRandom) -> i32 {
        ((self.0.forest_noise(level.window()) / 8.0 + random.next_double() * 4.0 + 4.0) / 3.0) as i32
    }
}
