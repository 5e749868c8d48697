//! The rooms, corridors and houses that structures are made of.

use std::fmt::Debug;
use std::sync::Arc;

use worldloom_model::{Compound, PieceState};

use crate::shared::PieceCanvas;
use crate::{Canvas, Frame, Layout};

/// One room, corridor or house.
pub trait StructurePiece: Debug + Send + Sync {
    /// The piece's id in a save, such as `ViS`.
    fn id(&self) -> &str;

    /// Adds the pieces that this one, standing `at`, leads to.
    fn add_children(&self, at: Frame, layout: &mut Layout) {
        let _ = (at, layout);
    }

    /// Builds the piece: the game's `postProcess`. This runs in full for each window that the piece touches, and the
    /// canvas drops what lies outside.
    fn build(&self, canvas: &mut Canvas);

    /// Draws as much of the piece as is the same in numbered blocks and in block states.
    #[doc(hidden)]
    fn draw(&self, canvas: &mut dyn PieceCanvas) {
        let _ = canvas;
    }

    /// Whether the piece must be built whole or not at all in a save. The game keeps a ground level or a corridor's
    /// spawner only in memory, and would decide it afresh for the part that a save leaves.
    fn is_indivisible(&self) -> bool {
        false
    }

    /// The names of the jar's templates that the piece may be built from, such as `igloo/igloo_top`.
    fn templates(&self) -> Vec<String> {
        Vec::new()
    }

    /// What a save records of the piece as it is laid out, besides its id, box, facing and depth.
    fn tags(&self) -> Compound {
        Compound::new()
    }

    /// The tags that building has changed or added. By default these are the flags of [`Canvas::once`].
    fn state_tags(&self, state: &PieceState) -> Compound {
        placed_flags(state)
    }
}

/// A piece with its position in the world.
#[derive(Clone, Debug)]
pub struct PlacedPiece {
    /// Where the piece stands, before it settles on the ground.
    pub frame: Frame,
    /// The piece itself.
    pub piece: Arc<dyn StructurePiece>,
}

/// A set flag for each thing that has been placed once.
pub(crate) fn placed_flags(state: &PieceState) -> Compound {
    state.placed.iter().map(|flag| ((*flag).to_owned(), true.into())).collect()
}

/// The same, with the height of the ground if that has been measured.
pub(crate) fn flags_and_ground(state: &PieceState) -> Compound {
    let mut tags = placed_flags(state);
    tags.extend(state.ground.map(|ground| ("HPos".to_owned(), ground.into())));
    tags
}
