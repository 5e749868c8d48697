//! The rules of 1.18 and later, explored: which biome a climate gives, who borders whom, and how close the rest come.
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
//! Every report is serialisable. In one, biomes and games are names, seeds are strings, and a reading of 1 is 1.0.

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
    /// The game is older than these rules.
    #[error("{0} does not place its biomes by climate\nhint: choose java-1.18 or later, or any Bedrock game")]
    NoClimate(Game),
    /// A sample size is out of range.
    #[error("{value} is out of range for the {what}\nhint: choose from {least} to {most}")]
    OutOfRange {
        /// Which size.
        what: &'static str,
        /// What it was.
        value: u64,
        /// The least that is taken.
        least: u64,
        /// The most that is taken.
        most: u64,
    },
    /// The distance scan failed its own check.
    #[error(
        "the scan's distance between {0} and {1} disagrees with the map itself\nhint: this is a bug; please report it"
    )]
    Inconsistent(Biome, Biome),
}

/// Answers questions about one game's rules.
#[derive(Clone)]
pub struct Explorer {
    options: WorldOptions,
    boxes: &'static BiomeBoxes,
    cache: Option<PathBuf>,
}

impl Explorer {
    /// The explorer of a game from 1.18, with no cache.
    pub fn new(game: Game) -> Result<Self, ClimateError> {
        let boxes = BiomeBoxes::of(game).ok_or(ClimateError::NoClimate(game))?;
        Ok(Self { options: WorldOptions::new(game, 0), boxes, cache: None })
    }

    /// Samples worlds of this type.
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
