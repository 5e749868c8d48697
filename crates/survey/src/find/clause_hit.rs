//! A place that meets a clause.

use worldloom_model::Dimension;
use worldloom_world::WorldError;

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
    Kind(&'q str),
}

/// A predicate that is called on one hit after another.
pub(super) type Test<'t, 'q> = &'t mut dyn FnMut(ClauseHit<'q>) -> Result<bool, WorldError>;

impl ClauseHit<'_> {
    /// Whether the two hits are the same thing.
    pub(super) fn is(&self, other: &ClauseHit) -> bool {
        let key = |spot: &ClauseHit| match spot.what {
            What::Cell => (spot.dimension, spot.x >> 2, None, spot.z >> 2),
            What::Kind(_) => (spot.dimension, spot.x, spot.y, spot.z),
        };
        key(self) == key(other) && (self.y.is_some() || self.what == other.what)
    }
}
