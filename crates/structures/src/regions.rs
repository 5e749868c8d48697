//! Keeps the layouts near the windows that are being populated, so that each start is laid out once.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lru::LruCache;
use worldloom_model::{ChunkArea, ChunkPos, RegionPos};

use crate::start_rule::Candidate;
use crate::{Site, StructureFeature, StructureStart};

/// How many regions are cached: enough for the widest row that is streamed. A region's mineshafts take about 100 kB.
const KEPT_REGIONS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// A candidate, which is laid out when a window first comes near it.
struct Attempt {
    candidate: Candidate,
    start: OnceLock<Option<StructureStart>>,
}

/// The attempts of each feature in 32×32 chunks.
pub(crate) struct RegionAttempts {
    area: ChunkArea,
    /// Each feature's attempts, found when they are first asked for.
    attempts: Vec<OnceLock<Vec<Attempt>>>,
}

impl RegionAttempts {
    fn new(features: usize, pos: RegionPos) -> Self {
        Self { area: ChunkArea::of_region(pos), attempts: (0..features).map(|_| OnceLock::new()).collect() }
    }

    /// The starts in `area` of `feature`, which is number `index` in the list of features.
    pub(crate) fn starts<'a>(
        &'a self,
        site: &'a Site,
        (index, feature): (usize, &'a dyn StructureFeature),
        area: ChunkArea,
    ) -> impl Iterator<Item = &'a StructureStart> {
        let attempts = self.attempts[index].get_or_init(|| {
            let candidates = site.candidates(feature, self.area).into_iter();
            candidates.map(|candidate| Attempt { candidate, start: OnceLock::new() }).collect()
        });
        let near = attempts.iter().filter(move |attempt| area.contains(attempt.candidate.chunk));
        near.filter_map(move |it| it.start.get_or_init(|| feature.lay_out(site, it.candidate.clone())).as_ref())
    }
}

/// A cache of the regions that were used last.
pub(crate) struct RegionCache(Mutex<LruCache<RegionPos, Arc<RegionAttempts>>>);

impl RegionCache {
    pub(crate) fn new() -> Self {
        let mut regions = LruCache::unbounded();
        // Unlike `LruCache::new`, this allocates nothing, which counts in a search that makes a world for each seed.
        regions.resize(KEPT_REGIONS);
        Self(Mutex::new(regions))
    }

    /// The regions that cover `area`, for so many features.
    pub(crate) fn over(&self, features: usize, area: ChunkArea) -> Vec<Arc<RegionAttempts>> {
        let first = ChunkPos::new(area.x, area.z).region();
        let last = ChunkPos::new(area.end_x() - 1, area.end_z() - 1).region();
        let positions = (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| RegionPos::new(x, z)));
        let mut regions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        positions
            .map(|pos| Arc::clone(regions.get_or_insert(pos, || Arc::new(RegionAttempts::new(features, pos)))))
            .collect()
    }
}
