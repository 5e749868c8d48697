//! Searching outward, tile by tile.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldloom_model::{Area, BlockPos, ChunkArea, ChunkPos};

use super::Place;

/// How one search covers the land.
#[derive(Clone, Copy)]
pub(super) struct SearchTiling {
    /// The side of the tiles that are searched, in chunks.
    pub(super) tile: u32,
    /// How far from its start chunk a place may lie, in blocks.
    pub(super) slack: u32,
    pub(super) extent: SearchExtent,
    /// Whether the search is slow and keeps all threads busy by itself. Its tiles then go one by one, and the first is
    /// centred on the origin.
    pub(super) heavy: bool,
}

impl SearchTiling {
    /// Covers all of `blocks` with a single tile.
    pub(super) const fn at_once(blocks: Area) -> Self {
        Self { tile: 1 << 24, slack: 0, extent: SearchExtent::Only(blocks), heavy: true }
    }

    /// How far from the origin the search goes, in blocks.
    pub(super) fn reach(self) -> u32 {
        match self.extent {
            SearchExtent::Within(reach) => reach,
            SearchExtent::Only(area) => area.width / 2,
        }
    }
}

/// Where a search looks if it is given no area.
#[derive(Clone, Copy)]
pub(super) enum SearchExtent {
    /// Up to this many blocks from the origin.
    Within(u32),
    /// Only in these blocks, since there is nothing to find outside them.
    Only(Area),
}

/// A way to find some kinds.
pub(super) trait KindSearch: Send + Sync {
    /// The names of the kinds that this search looks for.
    fn name(&self) -> String;

    fn cover(&self) -> SearchTiling;

    /// The places that start in one tile of `whole`.
    fn find(&self, tile: ChunkArea, whole: ChunkArea) -> Vec<Place>;
}

pub(super) fn squared_distance((x, z): (i32, i32), (to_x, to_z): (i32, i32)) -> u64 {
    u64::from(x.abs_diff(to_x)).pow(2) + u64::from(z.abs_diff(to_z)).pow(2)
}

struct Running<'a> {
    search: Box<dyn KindSearch + 'a>,
    cover: SearchTiling,
    whole: ChunkArea,
    /// The distance at which the search gives up, if the world goes on beyond it.
    limit: Option<u32>,
}

/// The results of a [`Locate`](super::Locate), nearest first.
pub struct Places<'a> {
    searches: Vec<Running<'a>>,
    origin: (i32, i32),
    /// The areas still to be searched, keyed by their least squared distance, their search and their corner. An area is
    /// cut up only when its turn comes, so this is a thin ring.
    ahead: BTreeMap<(u64, usize, ChunkPos), ChunkArea>,
    /// Places that were found but may not be the nearest. The key makes the order the same on any number of threads.
    found: BTreeMap<(u64, usize, ChunkPos, usize), Place>,
    /// How many tiles the next round takes. It starts small and grows, so that a short search wastes little work.
    batch: usize,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Places<'a> {
    pub(super) fn new(
        searches: Vec<Box<dyn KindSearch + 'a>>,
        origin: (i32, i32),
        area: Option<ChunkArea>,
        world: ChunkArea,
    ) -> Self {
        let start = |search: Box<dyn KindSearch + 'a>| {
            let cover = search.cover();
            let (whole, limit) = match (area, cover.extent) {
                (Some(area), _) => (area, None),
                (None, SearchExtent::Only(area)) => (area.chunks(), None),
                (None, SearchExtent::Within(reach)) => {
                    let square = Area::around(origin.0, origin.1, reach + cover.slack + 1).chunks();
                    (square, Some(reach).filter(|_| square.intersection(world) != world))
                }
            };
            Running { search, cover, whole: whole.intersection(world), limit }
        };
        let searches = searches.into_iter().map(start).collect();
        let mut places =
            Self { searches, origin, ahead: BTreeMap::new(), found: BTreeMap::new(), batch: 1, cancel: None };
        (0..places.searches.len()).for_each(|search| places.queue(search, places.searches[search].whole));
        places
    }

    /// Ends the search early, soon after `flag` is set, even if nothing is being found.
    #[must_use]
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The kinds that are sought only up to some distance, each with that distance in blocks.
    pub fn limits(&self) -> Vec<(String, u32)> {
        self.searches.iter().filter_map(|running| Some((running.search.name(), running.limit?))).collect()
    }

    fn is_in_reach(&self, search: usize, squared: u64) -> bool {
        self.searches[search].limit.is_none_or(|limit| squared <= u64::from(limit).pow(2))
    }

    fn queue(&mut self, search: usize, area: ChunkArea) {
        if area.is_empty() {
            return;
        }
        let (blocks, (x, z)) = (area.blocks().grow(self.searches[search].cover.slack), self.origin);
        let nearest = (x.clamp(blocks.x, blocks.end_x() - 1), z.clamp(blocks.z, blocks.end_z() - 1));
        let squared = squared_distance(self.origin, nearest);
        if self.is_in_reach(search, squared) {
            self.ahead.insert((squared, search, ChunkPos::new(area.x, area.z)), area);
        }
    }

    /// Cuts an area of several tiles in two, between tiles.
    fn halves(&self, cover: SearchTiling, area: ChunkArea) -> Option<[ChunkArea; 2]> {
        let tile = cover.tile as i32;
        let centred = BlockPos::new(self.origin.0, 0, self.origin.1).chunk().offset(tile / 2, tile / 2);
        let corner = if cover.heavy { centred } else { ChunkPos::default() };
        let cut = |from: i32, end: i32, corner: i32| {
            let [first, last] = [from, end - 1].map(|chunk| (chunk - corner).div_euclid(tile));
            (last - first, corner + (first + (last - first + 1) / 2) * tile)
        };
        let (west, north, east, south) = (area.x, area.z, area.end_x(), area.end_z());
        match (cut(west, east, corner.x), cut(north, south, corner.z)) {
            ((0, _), (0, _)) => None,
            ((across, x), (down, _)) if across >= down => {
                Some([ChunkArea::between(west, north, x, south), ChunkArea::between(x, north, east, south)])
            }
            (_, (_, z)) => Some([ChunkArea::between(west, north, east, z), ChunkArea::between(west, z, east, south)]),
        }
    }

    /// Takes the nearest tiles off the queue.
    fn next_tiles(&mut self) -> Vec<(usize, ChunkArea)> {
        let mut tiles = Vec::new();
        while let Some(entry) = self.ahead.first_entry().filter(|_| tiles.len() < self.batch) {
            let search = entry.key().1;
            let cover = self.searches[search].cover;
            if cover.heavy && !tiles.is_empty() {
                break;
            }
            let area = entry.remove();
            match self.halves(cover, area) {
                Some(halves) => halves.into_iter().for_each(|half| self.queue(search, half)),
                None if cover.heavy => return vec![(search, area)],
                None => tiles.push((search, area)),
            }
        }
        self.batch = (self.batch + 1).min(4 * rayon::current_num_threads());
        tiles
    }

    fn search_on(&mut self) {
        let tiles = self.next_tiles();
        let find = |&(search, tile): &(usize, _)| self.searches[search].search.find(tile, self.searches[search].whole);
        let found: Vec<_> = tiles.par_iter().map(find).collect();
        for (&(search, _), places) in tiles.iter().zip(found) {
            for (index, mut place) in places.into_iter().enumerate() {
                let squared = squared_distance(self.origin, (place.x, place.z));
                place.distance = (squared as f64).sqrt().round() as u32;
                if self.is_in_reach(search, squared) {
                    self.found.insert((squared, search, place.chunk, index), place);
                }
            }
        }
    }
}

impl Iterator for Places<'_> {
    type Item = Place;

    fn next(&mut self) -> Option<Place> {
        while let Some((&(ahead, ..), _)) = self.ahead.first_key_value() {
            if self.found.first_key_value().is_some_and(|(&(found, ..), _)| found < ahead) {
                break;
            }
            if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return None;
            }
            self.search_on();
        }
        self.found.pop_first().map(|(_, place)| place)
    }
}
