//! The refusal of a jar or a data pack.

use std::path::PathBuf;

use worldloom_gamedata::DataError;
use worldloom_model::Game;
use worldloom_modern_terrain::TerrainError;

/// Why the game's jar or a data pack cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameFileError {
    /// No jar was named, and the launcher has none that serves.
    #[error(
        "{game} needs files from the jar of Minecraft {release}, which was not found\n\
         hint: name it with --jar FILE or WORLDLOOM_JAR, or start {release} once in the launcher"
    )]
    NoJar {
        /// The game.
        game: Game,
        /// The release whose jar serves it.
        release: String,
    },
    /// The jar is of another release.
    #[error("{} is not a jar that serves {game}\nhint: name the jar of Minecraft {release} with --jar FILE", path.display())]
    WrongJar {
        /// The jar.
        path: PathBuf,
        /// The game.
        game: Game,
        /// The release whose jar serves it.
        release: String,
    },
    /// The jar and the packs lack a template that a structure or a feature names.
    #[error("the jar has no template {0}\nhint: name a whole jar of the game with --jar FILE, or add --no-structures")]
    NoTemplate(String),
    /// One of Worldloom's own packs was given for a game whose features come from its jar.
    #[error("{0} holds rules for numbered blocks, which {1} cannot run\nhint: leave out --pack, or use a --data-pack")]
    NumberedPack(String, Game),
    /// A jar or a pack cannot be read. The text names the file.
    #[error("{0}")]
    Unreadable(String),
    /// A file of a jar or a pack is at fault.
    #[error(transparent)]
    Data(#[from] DataError),
    /// The land that the jar and the packs describe cannot be made.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
}
