//! The last steps of every search: each place gets its dimension, its variants and its doubts, and meets the filters.

use std::sync::Arc;

use worldloom_model::ChunkArea;
use worldloom_world::World;

use super::describe::{Detail, describe};
use super::doubt::doubts;
use super::nearest::{KindSearch, SearchTiling};
use super::{Filter, Place};

/// A kind by its modern name, and the filters that its places must all pass.
pub(super) type Wish = (String, Vec<Filter>);

pub(super) struct Reported<'a> {
    pub(super) world: &'a World,
    pub(super) search: Box<dyn KindSearch + 'a>,
    /// A place is kept if it meets any one of these.
    pub(super) wishes: Arc<[Wish]>,
    pub(super) detail: Detail,
    pub(super) pieces: bool,
}

impl KindSearch for Reported<'_> {
    fn name(&self) -> String {
        self.search.name()
    }

    fn cover(&self) -> SearchTiling {
        self.search.cover()
    }

    fn find(&self, tile: ChunkArea, whole: ChunkArea) -> Vec<Place> {
        let mut places = self.search.find(tile, whole);
        places.retain_mut(|place| {
            let kind = place.kind.clone();
            let mut wishes = self.wishes.iter().filter(|(name, _)| *name == kind).map(|(_, filters)| filters);
            place.dimension = self.world.dimension();
            let is_asked = wishes.clone().flatten().any(Filter::reads_variants);
            describe(self.world, place, if is_asked { Detail::Whole } else { self.detail }, self.pieces);
            let Some(met) = wishes.find(|filters| filters.iter().all(|filter| filter.holds(place))) else {
                return false;
            };
            place.exact &= !doubts(self.world, place) && !met.iter().any(|filter| filter.is_estimate(place));
            true
        });
        places
    }
}
