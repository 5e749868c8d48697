//! A place that meets a clause.

use worldloom_model::{Biome, ChunkPos, Dimension, Height};
use worldloom_world::WorldError;

use super::kinds::Kind;

/// One hit of a clause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ClauseHit<'q> {
    pub(super) dimension: Dimension,
    pub(super) x: i32,
    pub(super) y: Option<i32>,
    pub(super) z: i32,
    /// The y of a structure or the spawn, which is reported, but from which no distance is measured.
    pub(super) stands_at: Option<i32>,
    pub(super) what: What<'q>,
    pub(super) exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum What<'q> {
    Cell,
    /// A cell that stands for one of several different biomes.
    Biome(Biome, Height),
    /// A cell that stands for its patch, with the patch's blocks if all were counted.
    Patch(Option<u64>),
    Kind(&'q str),
}

/// An attempt of a kind, and the hit that it would be.
pub(super) type Attempt<'q> = (&'q Kind, ChunkPos, ClauseHit<'q>);

/// A predicate that is called on one hit after another.
pub(super) type Test<'t, 'q> = &'t mut dyn FnMut(ClauseHit<'q>) -> Result<bool, WorldError>;

impl ClauseHit<'_> {
    /// Whether the two hits are the same thing.
    pub(super) fn is(&self, other: &ClauseHit) -> bool {
        let key = |spot: &ClauseHit| match spot.what {
            What::Cell | What::Biome(..) | What::Patch(_) => (spot.dimension, spot.x >> 2, None, spot.z >> 2),
            What::Kind(_) => (spot.dimension, spot.x, spot.y, spot.z),
        };
        key(self) == key(other) && (self.y.is_some() || self.what == other.what)
    }
}
