//! The reasons why a dimension's land cannot be made.

use worldloom_gamedata::DataError;
use worldloom_model::Game;

/// The reason why a [`Blueprint`](crate::Blueprint) cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// The release makes its land in another way, or in one that is not known.
    #[error("the land of {0} cannot be made from density functions\nhint: that of java-1.18 to java-26.3 can")]
    Game(Game),
    /// The data were read for the first release, and the world is of the second.
    #[error("the jar and data packs were read for {0}, but the world is of {1}")]
    OtherRelease(Game, Game),
    /// Neither the release nor a pack has this biome.
    #[error("{0} has no biome `{1}`\nhint: a data pack's biome needs its namespace, as in pack:biome")]
    Biome(Game, String),
    /// A jar or a pack holds something that cannot be run.
    #[error(transparent)]
    Data(#[from] DataError),
}
