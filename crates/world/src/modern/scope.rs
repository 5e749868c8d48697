//! Which chunks a job decorates and gives.

use worldloom_model::{ChunkArea, ChunkPos, ChunkStatus, Stage};

use super::order::{PASSES, REACH, Window, nine_around};
use super::stored::StoredLand;
use crate::engine::{ChunkChoice, ChunkRequest};

/// What a job with a rim does with one chunk.
#[derive(Clone, Copy, Default)]
struct Fate {
    /// The job finishes it.
    is_wanted: bool,
    /// A chunk that the job finishes depends on it.
    is_needed: bool,
    is_decorated: bool,
    is_given: bool,
}

/// The fate of each chunk of an area.
struct Fates {
    area: ChunkArea,
    fates: Vec<Fate>,
}

impl Fates {
    fn get(&self, pos: ChunkPos) -> Fate {
        self.area.index(pos).map(|index| self.fates[index]).unwrap_or_default()
    }

    fn at(&mut self, pos: ChunkPos) -> &mut Fate {
        &mut self.fates[self.area.index(pos).expect("no window lies out of reach")]
    }
}

/// The chunks of one job.
pub(super) struct Scope<'a> {
    area: ChunkArea,
    pub(super) is_lit: bool,
    choice: ChunkChoice<'a>,
    /// `None` without a rim, where any chunk is decorated if another needs it.
    rim: Option<Fates>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(request: ChunkRequest, choice: ChunkChoice<'a>) -> Self {
        let mut scope = Self { area: request.area, is_lit: request.stage == Stage::Lit, choice, rim: None };
        scope.rim = request.rim.then(|| scope.fates());
        scope
    }

    /// Follows the order back from the wanted chunks. Everything that a decoration has touched is given, so that the
    /// save holds all of each feature or none of it.
    fn fates(&self) -> Fates {
        let area = self.area.grow(REACH + 1);
        let mut fates = Fates { area, fates: vec![Fate::default(); area.len()] };
        let may_change = |pos| self.stored_status(pos) <= ChunkStatus::InitializeLight;
        for wanted in self.area.positions().filter(|&pos| self.is_chosen(pos)) {
            if self.stored_status(wanted) != ChunkStatus::Full {
                fates.at(wanted).is_wanted = true;
                fates.at(wanted).is_given = true;
                for pos in nine_around(wanted) {
                    fates.at(pos).is_needed = true;
                    fates.at(pos).is_given |= may_change(pos);
                }
            }
        }
        let is_bare = |pos| {
            self.stored_status(pos) < ChunkStatus::Features && !self.stored().is_some_and(|land| land.is_barred(pos))
        };
        for window in (0..PASSES).rev().flat_map(|pass| Window::covering(pass, area)) {
            if window.area().positions().any(|pos| fates.get(pos).is_needed) {
                for centre in window.square().into_iter().filter(|&pos| is_bare(pos)) {
                    fates.at(centre).is_decorated = true;
                    window.area().positions().for_each(|pos| fates.at(pos).is_needed = true);
                    nine_around(centre).into_iter().for_each(|pos| fates.at(pos).is_given |= may_change(pos));
                }
            }
        }
        fates
    }

    fn is_chosen(&self, pos: ChunkPos) -> bool {
        self.area.contains(pos) && self.choice.only.is_none_or(|only| only(pos))
    }

    pub(super) fn stored(&self) -> Option<&'a dyn StoredLand> {
        self.choice.stored
    }

    pub(super) fn stored_status(&self, pos: ChunkPos) -> ChunkStatus {
        self.stored().map_or(ChunkStatus::Empty, |land| land.status(pos))
    }

    /// Whether the job gives just the chunks of a rectangle, so that its work serves any other such job.
    pub(super) fn is_plain(&self) -> bool {
        self.rim.is_none() && self.choice.only.is_none()
    }

    /// The smallest area with all the chunks that are given, and their number.
    pub(super) fn extent(&self) -> (ChunkArea, usize) {
        if self.is_plain() {
            return (self.area, self.area.len());
        }
        let given = self.rim.as_ref().map_or(self.area, |fates| fates.area).positions().filter(|&pos| self.gives(pos));
        let each = given.map(|pos| (ChunkArea::single(pos), 1));
        each.reduce(|(hull, count), (next, _)| (hull.hull(next), count + 1)).unwrap_or_default()
    }

    pub(super) fn gives(&self, pos: ChunkPos) -> bool {
        self.rim.as_ref().map_or_else(|| self.is_chosen(pos), |fates| fates.get(pos).is_given)
    }

    pub(super) fn decorates(&self, pos: ChunkPos) -> bool {
        self.rim.as_ref().is_none_or(|fates| fates.get(pos).is_decorated)
    }

    /// Whether a chunk is finished once the job is done.
    pub(super) fn is_full(&self, pos: ChunkPos) -> bool {
        self.rim.as_ref().is_none_or(|fates| fates.get(pos).is_wanted || self.stored_status(pos) == ChunkStatus::Full)
    }

    /// The status at which a chunk is given. From `InitializeLight` on it has light.
    pub(super) fn status(&self, pos: ChunkPos) -> ChunkStatus {
        if !self.decorates(pos) && self.stored_status(pos) < ChunkStatus::Features {
            ChunkStatus::Carvers
        } else if !self.is_lit {
            ChunkStatus::Features
        } else if self.is_full(pos) {
            ChunkStatus::Full
        } else if nine_around(pos).into_iter().any(|pos| self.is_full(pos)) {
            // The game spreads a chunk's light only when it lights that chunk, so the neighbours must keep their share.
            ChunkStatus::InitializeLight
        } else {
            ChunkStatus::Features
        }
    }
}
