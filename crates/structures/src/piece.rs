//! The rooms, corridors and houses that structures are made of.

use std::fmt::Debug;
use std::sync::Arc;

use worldloom_model::Compound;

use crate::{Canvas, Frame, Layout};

/// One room, corridor or house.
pub trait StructurePiece: Debug + Send + Sync {
    /// Its id in a save, such as `ViS`.
    fn id(&self) -> &str;

    /// Adds the pieces that this one, standing `at`, leads to.
    fn add_children(&self, at: Frame, layout: &mut Layout) {
        let _ = (at, layout);
    }

    /// Builds the piece: the game's `postProcess`. It runs in full for each window that the piece touches, and the
    /// canvas drops what lies outside.
    fn build(&self, canvas: &mut Canvas);

    /// What a save records besides its id, box, facing and depth. A number that building has left under the same name,
    /// with [`Canvas::remember`], takes the place of the one given here.
    fn tags(&self) -> Compound {
        Compound::new()
    }
}

/// A piece with its place.
#[derive(Clone, Debug)]
pub struct PlacedPiece {
    /// Where it stands, before it settles on the ground.
    pub frame: Frame,
    /// What it is.
    pub piece: Arc<dyn StructurePiece>,
}
