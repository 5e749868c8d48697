//! The causes that the verifier can give for a chunk's differences.

use worldloom_model::{Block, BlockPos, Game};

/// Why a chunk is as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finding {
    /// The chunk is as the seed gives it, but for what game ticks change.
    Untouched,
    /// The chunk differs only as another population order would make it.
    Order,
    /// The chunk has a block that neither population nor game ticks can have left.
    Changed,
    /// This other release made the chunk, from the same seed.
    OtherVersion(Game),
    /// The chunk is from before Java 1.18 in a later save, or lies where the game has blended new land into such.
    OlderLand,
    /// No release that we know makes such land from this seed.
    Foreign,
    /// The chunk's biomes are the seed's, and we do not make this game's blocks.
    SameBiomes,
    /// The chunk differs, but an earlier Worldloom made it, whose blocks have since been corrected.
    Outdated,
    /// A window that touches the chunk is flagged as populated but has no ores, as when a server stops while it saves.
    Unfinished,
    /// The chunk differs in a way that we cannot repeat, but that the game can make with no player.
    Unexplained,
}

impl Finding {
    /// The finding's name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Untouched => "untouched",
            Self::Order => "order",
            Self::Changed => "changed",
            Self::OtherVersion(_) | Self::OlderLand => "other_version",
            Self::Foreign => "foreign",
            Self::SameBiomes => "same_biomes",
            Self::Outdated => "outdated",
            Self::Unfinished => "unfinished",
            Self::Unexplained => "unexplained",
        }
    }
}

/// A block that a player has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The block's position.
    pub pos: BlockPos,
    /// What the seed gives.
    pub ours: Block,
    /// What the save has.
    pub real: Block,
}
