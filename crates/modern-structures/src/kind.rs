//! What each type of structure must do: lay itself out, and build its pieces chunk by chunk.

use worldloom_model::{BlockPos, BoundingBox, Compound};
use worldloom_modern_features::{FeatureRandom, Region};
use worldloom_modern_terrain::{Adaptation, Piece as Beard};

use crate::attempt::Attempt;
use crate::start::Piece;

/// The most chunks from its start at which the game builds a structure.
pub(crate) const MOST_REACH: u32 = 8;

/// A structure's `type`, with the settings of its file.
pub(crate) trait Kind: Send + Sync {
    /// The structure of an attempt. `None` if the land does not suit it, or if its biome fails [`Attempt::suits`].
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>>;

    /// The most chunks from its start at which a piece can lie. A small kind spares work by saying so.
    fn reach(&self) -> u32 {
        MOST_REACH
    }
}

/// One structure that has been laid out. `piece` is always a place in [`pieces`](Self::pieces).
pub(crate) trait Layout: Send + Sync {
    /// The pieces, in the order in which the game stores and builds them. It is asked once.
    fn pieces(&self) -> Vec<Piece>;

    /// The stored tags of a piece that is not yet built. `id` and `BB` are added, and `O` -1 and `GD` 0 unless given.
    fn tags(&self, piece: usize) -> Compound;

    /// Builds the part of a piece that lies in the site's chunk.
    fn build(&self, piece: usize, site: &mut Site);

    /// Runs after the pieces, in every chunk that the structure's box reaches. The site has the first piece's memory.
    fn finish(&self, _site: &mut Site) {}

    /// The way in which a piece bends the land, if the structure has an adaptation.
    fn beard(&self, _piece: usize, bounds: BoundingBox, adaptation: Adaptation) -> Beard {
        Beard { bounds, adaptation: Some(adaptation), ground_level_delta: 0, junctions: Vec::new() }
    }
}

/// The chunk in which a piece is being built.
pub(crate) struct Site<'a, 'b> {
    pub(crate) region: &'a mut Region<'b>,
    /// All starts of one structure draw from it in turn.
    pub(crate) random: &'a mut FeatureRandom,
    /// The chunk's blocks, without the world's lowest layer.
    pub(crate) clip: BoundingBox,
    /// The bottom middle of the first piece, as it was laid out.
    pub(crate) reference: BlockPos,
    /// The stored tags that the piece has changed so far, such as `HPos`, `BB` or `hps`.
    ///
    /// They travel with the chunks, and reach every chunk within two of this one that is decorated later. So a piece
    /// of up to 3×3 chunks knows all that it would in the game, in any order of decoration.
    pub(crate) memory: Compound,
}
