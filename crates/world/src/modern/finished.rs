//! Finished chunks as a stream of bands.

use std::sync::{Mutex, MutexGuard, PoisonError};

use worldloom_model::{ChunkArea, ChunkPos};

use super::finisher::Finisher;
use super::order::{REACH, SIDE};
use super::scope::Scope;
use super::workshop::{Batch, Workshop};
use crate::engine::{Bands, ChunkSink, ChunkWork};

/// The chunks in a band for each thread, and at most. A chunk takes about 110 kB, and three bands are in hand.
const BAND_CHUNKS: usize = 48;
const MOST_BAND_CHUNKS: usize = 1152;

/// The depth of a strip. The half-made chunks along its east side, some eight in each row, wait for the next strip.
const STRIP_DEPTH: u32 = 192;

/// The most chunks of a job that shares its work with earlier and later ones, and the most that are kept for them.
const SMALL_JOB: usize = 400;
const MOST_KEPT: usize = 1024;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The workshops that small jobs have left, the latest first. A job takes one away, so it holds no lock while it works.
#[derive(Default)]
pub(super) struct Leftovers(Mutex<Vec<Workshop>>);

impl Leftovers {
    fn take(&self, area: ChunkArea) -> Workshop {
        let mut kept = lock(&self.0);
        let counts = kept.iter().map(|workshop| workshop.count_in(area.grow(REACH))).zip(0..);
        counts.max().filter(|(count, _)| *count > 0).map(|(_, place)| kept.remove(place)).unwrap_or_default()
    }

    fn keep(&self, workshop: Workshop) {
        let mut kept = lock(&self.0);
        kept.insert(0, workshop);
        let mut room = MOST_KEPT;
        kept.retain(|workshop| room.checked_sub(workshop.len()).map(|left| room = left).is_some());
    }
}

/// A job for chunks with their features and structures.
pub(super) struct FinishedWork<'a> {
    finisher: &'a Finisher,
    scope: Scope<'a>,
    hull: ChunkArea,
    len: usize,
    /// `None` for a job that shares no work with others.
    leftovers: Option<&'a Leftovers>,
    /// The last strip, with the work that it leaves for the one to its east.
    handed_on: Mutex<Option<(ChunkArea, Workshop)>>,
}

impl<'a> FinishedWork<'a> {
    pub(super) fn new(finisher: &'a Finisher, scope: Scope<'a>, leftovers: &'a Leftovers) -> Self {
        let (hull, len) = scope.extent();
        let leftovers = (scope.is_plain() && len <= SMALL_JOB).then_some(leftovers);
        Self { finisher, scope, hull, len, leftovers, handed_on: Mutex::default() }
    }
}

impl ChunkWork for FinishedWork<'_> {
    fn hull(&self) -> ChunkArea {
        self.hull
    }

    fn len(&self) -> usize {
        self.len
    }

    fn gives(&self, pos: ChunkPos) -> bool {
        self.scope.gives(pos)
    }

    fn strip_depth(&self) -> Option<u32> {
        Some(STRIP_DEPTH)
    }

    fn bands(&self, part: ChunkArea) -> Box<dyn Bands + '_> {
        let adjoins = |last: &ChunkArea| (last.end_x(), last.z, last.depth) == (part.x, part.z, part.depth);
        let handed_on = lock(&self.handed_on).take().filter(|(last, _)| adjoins(last)).map(|(_, workshop)| workshop);
        let workshop = handed_on.or_else(|| Some(self.leftovers?.take(part))).unwrap_or_default();
        Box::new(FinishedBands { work: self, part, unplanned: part, workshop, in_hand: Default::default() })
    }
}

struct FinishedBands<'a> {
    work: &'a FinishedWork<'a>,
    part: ChunkArea,
    unplanned: ChunkArea,
    workshop: Workshop,
    /// The batches that are being carved, decorated and given.
    in_hand: [Option<Batch>; 3],
}

impl FinishedBands<'_> {
    fn next_batch(&mut self) -> Batch {
        let size = (BAND_CHUNKS * rayon::current_num_threads()).min(MOST_BAND_CHUNKS);
        let scope = &self.work.scope;
        let mut batch = self.workshop.new_batch();
        while !self.unplanned.is_empty() && batch.size() < size {
            let rest = self.unplanned;
            let rows = ChunkArea { depth: rest.depth.min(SIDE), ..rest };
            for pos in rows.positions().filter(|&pos| scope.gives(pos)) {
                self.workshop.plan(&mut batch, scope, pos);
            }
            self.unplanned = ChunkArea::between(rest.x, rows.end_z(), rest.end_x(), rest.end_z());
        }
        batch
    }
}

impl Bands for FinishedBands<'_> {
    fn is_done(&self) -> bool {
        self.unplanned.is_empty() && self.in_hand.iter().all(Option::is_none)
    }

    fn advance(&mut self, sink: ChunkSink) {
        let FinishedWork { finisher, scope, hull, leftovers, handed_on, .. } = self.work;
        self.in_hand[0] = (!self.unplanned.is_empty()).then(|| self.next_batch());
        self.workshop.work(finisher, scope, &self.in_hand, sink);
        self.in_hand[2] = None;
        self.in_hand.rotate_right(1);

        let part = self.part;
        let east = ChunkArea::between(part.end_x(), part.z, hull.end_x(), part.end_z());
        let east = if part.depth <= STRIP_DEPTH { east } else { ChunkArea::default() };
        match leftovers {
            Some(leftovers) if self.is_done() => leftovers.keep(std::mem::take(&mut self.workshop)),
            Some(_) => {}
            None => {
                self.workshop.keep_for([self.unplanned, east]);
                if self.is_done() {
                    *lock(handed_on) = Some((part, std::mem::take(&mut self.workshop)));
                }
            }
        }
    }
}
