//! Exploring the multi-noise biomes of 1.18 and later: which biome a climate gives, which biomes border each other, and
//! how close the rest come.
//!
//! ```
//! use worldloom_model::{Biome, Game};
//! use worldloom_survey::climate::{Climate, Explorer, Sampling};
//!
//! let explorer = Explorer::new(Game::NEWEST_JAVA)?;
//! assert_eq!(explorer.at(Climate([0, 335, -951, 0, 0, 305])).biome, Biome::RIVER);
//!
//! let table = explorer.distances(Sampling::DISTANCES.seeds(1).radius(500), &|_, _| {})?;
//! assert_eq!(table.pairs.len(), 1378);
//! # Ok::<(), worldloom_survey::climate::ClimateError>(())
//! ```
//!
//! Every report is serialisable. Biomes and games are written as names, seeds as strings, and climate values as floats
//! (1.0, not the quantised 10,000).

mod cache;
mod closest;
mod distances;
mod neighbours;
mod rules;
mod sampling;

use std::path::PathBuf;

use worldloom_climate::{BiomeBoxes, Overworld};
pub use worldloom_climate::{Channel, Climate};
use worldloom_model::{Biome, Game, WorldOptions, WorldType};

pub use self::cache::user_cache;
pub use self::distances::{Approach, Distances, Pair};
pub use self::neighbours::{BiomeBorders, Measured, Neighbour, Neighbours};
pub use self::rules::{BiomeRules, Explanation, Group, Range, Rival, Rules, Separation};
pub use self::sampling::{Progress, Sampling};

/// Why a question about climate has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClimateError {
    /// The game is older than multi-noise biomes.
    #[error("{0} does not place its biomes by climate\nhint: choose java-1.18, bedrock-1.18 or a later release")]
    NoClimate(Game),
    /// A sample size is out of range.
    #[error("{value} is out of range for the {what}\nhint: choose from {least} to {most}")]
    OutOfRange {
        /// The name of the size.
        what: &'static str,
        /// The value that was given.
        value: u64,
        /// The least value allowed.
        least: u64,
        /// The greatest value allowed.
        most: u64,
    },
    /// The distance scan failed its own check.
    #[error(
        "the scan's distance between {0} and {1} disagrees with the map itself\nhint: this is a bug; please report it"
    )]
    Inconsistent(Biome, Biome),
}

/// Answers questions about how one game's climate noises place its biomes.
#[derive(Clone)]
pub struct Explorer {
    options: WorldOptions,
    boxes: &'static BiomeBoxes,
    cache: Option<PathBuf>,
}

impl Explorer {
    /// An explorer for a game from 1.18 on, with no cache.
    pub fn new(game: Game) -> Result<Self, ClimateError> {
        let boxes = BiomeBoxes::of(game).ok_or(ClimateError::NoClimate(game))?;
        Ok(Self { options: WorldOptions::new(game, 0), boxes, cache: None })
    }

    /// Sets the type of the worlds that are sampled.
    #[must_use]
    pub fn world_type(mut self, world_type: WorldType) -> Self {
        self.options.world_type = world_type;
        self
    }

    /// Keeps the sampled tables in a folder, such as [`user_cache`]. A table that cannot be read is worked out again,
    /// and one that cannot be written is still returned.
    #[must_use]
    pub fn cache(mut self, folder: Option<PathBuf>) -> Self {
        self.cache = folder;
        self
    }

    fn options(&self, seed: i64) -> WorldOptions {
        let mut options = self.options.clone();
        options.seed = seed;
        options
    }

    fn overworld(&self, seed: i64) -> Overworld {
        Overworld::new(&self.options(seed)).expect("the game has boxes")
    }
}

/// Serialises a value as the text that it is printed and parsed as.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub(super) fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(text: D) -> Result<T, D::Error> {
        String::deserialize(text)?.parse().map_err(de::Error::custom)
    }
}
