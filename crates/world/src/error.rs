//! Errors in building or generating a world.

use worldloom_model::{Area, Edition, Game, UnknownName};

/// Why a world, or a part of one, cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The game lacks a dimension, a world type or an option.
    #[error("{game} has no {what}\nhint: {hint}")]
    Lacks {
        /// The game.
        game: Game,
        /// The dimension, world type or option that was asked for.
        what: String,
        /// Advice on what to do instead.
        hint: &'static str,
    },
    /// Worldloom has the biomes of this game, but not its blocks.
    #[error("Worldloom has the biomes of {0}, but not its blocks\nhint: {hint}", hint = way_to_blocks(*.0))]
    NoBlocks(Game),
    /// Worldloom makes this game's chunks only as far as their carvers.
    #[error("{}", only_bare_land(*.0))]
    OnlyBareLand(Game),
    /// Worldloom has neither the blocks nor the heights of this dimension.
    #[error(
        "Worldloom has the biomes of this {0} world, but not its land\n\
         hint: `worldloom games` lists the games that have land; superflat worlds from 1.13 and Bedrock's Nether and End have none"
    )]
    NoLand(Game),
    /// The game's jar or a data pack cannot be used.
    #[error(transparent)]
    GameFile(#[from] crate::GameFileError),
    /// An area or a point lies outside the world.
    #[error(
        "{what} reaches past the world's border, which runs from {} to {} on both axes\nhint: choose one inside it",
        border.x, border.end_x() - 1
    )]
    PastBorder {
        /// The area or point that was asked for.
        what: String,
        /// The extent of the world, in blocks.
        border: Area,
    },
    /// An option makes no sense as it was given.
    #[error("{0}")]
    BadOption(String),
    /// A mod named something that does not exist.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// A mod's block or biome has the id or the name of another.
    #[error(transparent)]
    Collision(#[from] worldloom_model::Collision),
    /// A pack is invalid.
    #[error(transparent)]
    Pack(#[from] crate::PackError),
    /// A superflat preset cannot be read.
    #[error(transparent)]
    Preset(#[from] worldloom_levelsource::PresetError),
    /// A layer cannot be inserted at that place in the layer stack.
    #[error(transparent)]
    Layers(#[from] worldloom_layers::StackError),
    /// The caller cancelled the job.
    #[error("cancelled")]
    Cancelled,
}

fn only_bare_land(game: Game) -> String {
    if game.edition() == Edition::Console {
        return WorldError::NoBlocks(game).to_string();
    }
    format!(
        "Worldloom has the bare land of {game}, but not its trees, ores and buildings, so it makes no finished chunks or saves\n\
         hint: `blocks --stage carved`, `heights` and `map --style terrain` give the bare land; java-1.19.3 to java-26.2 have all blocks"
    )
}

fn way_to_blocks(game: Game) -> &'static str {
    match game.edition() {
        Edition::Bedrock => "for a Bedrock save, make a Java save and put it through a converter, such as Chunker",
        Edition::Console => {
            "--game console-tu54 gives the same land, without the coral, kelp, wrecks and sea caves of Update Aquatic; \
             `heights` and `map --style terrain` work in both"
        }
        _ => "`worldloom games` lists the games that have blocks",
    }
}
