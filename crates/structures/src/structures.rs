//! All structures of one dimension.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lru::LruCache;
use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, BoundingBox, ChunkArea, ChunkPos, MobSpawn, RegionPos, StructureRecord};
use worldloom_noise::JavaRandom;

use crate::{Site, StructureFeature, StructureStart};

/// How many regions of 32×32 chunks keep their layouts, for each feature.
const KEPT_REGIONS: NonZeroUsize = NonZeroUsize::new(64).unwrap();

type RegionStarts = Arc<OnceLock<Vec<Arc<StructureStart>>>>;

struct Kept {
    feature: Arc<dyn StructureFeature>,
    regions: Mutex<LruCache<RegionPos, RegionStarts>>,
}

/// The structures of one dimension of one world. Starts are laid out on demand, and the latest are kept.
pub struct Structures {
    site: Site,
    features: Vec<Kept>,
}

impl Structures {
    /// How many chunks from its start a structure may reach.
    pub const REACH: u32 = 10;

    /// The structures of these features, which are built in this order.
    pub fn new(site: Site, features: impl IntoIterator<Item = Arc<dyn StructureFeature>>) -> Self {
        let keep = |feature| Kept { feature, regions: Mutex::new(LruCache::new(KEPT_REGIONS)) };
        Self { site, features: features.into_iter().map(keep).collect() }
    }

    /// The names of all kinds that this dimension has.
    pub fn kinds(&self) -> Vec<&str> {
        self.features.iter().flat_map(|kept| kept.feature.kinds()).collect()
    }

    fn region(&self, kept: &Kept, region: RegionPos) -> RegionStarts {
        let mut regions = kept.regions.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(regions.get_or_insert(region, RegionStarts::default))
    }

    fn lay_out(&self, feature: &dyn StructureFeature, area: ChunkArea) -> Vec<Arc<StructureStart>> {
        let area = self.site.land.map_or(area, |land| land.intersection(area));
        let candidates = if area.is_empty() { Vec::new() } else { feature.candidates(&self.site, area) };
        candidates.into_iter().filter_map(|candidate| feature.lay_out(&self.site, candidate)).map(Arc::new).collect()
    }

    /// The starts in `area` that are `wanted`.
    fn starts(
        &self,
        kept: &Kept,
        area: ChunkArea,
        wanted: impl Fn(&StructureStart) -> bool,
    ) -> Vec<Arc<StructureStart>> {
        let first = ChunkPos::new(area.x, area.z).region();
        let last = ChunkPos::new(area.end_x() - 1, area.end_z() - 1).region();
        let mut found = Vec::new();
        for z in first.z..=last.z {
            for x in first.x..=last.x {
                let region = self.region(kept, RegionPos::new(x, z));
                let all = region.get_or_init(|| self.lay_out(&*kept.feature, ChunkArea::new(x * 32, z * 32, 32, 32)));
                found.extend(all.iter().filter(|start| area.contains(start.chunk) && wanted(start)).cloned());
            }
        }
        found
    }

    /// The built starts whose box shares a column with `bounds`, which lies in the window at `window`.
    fn reaching(&self, kept: &Kept, window: ChunkPos, bounds: BoundingBox) -> Vec<Arc<StructureStart>> {
        let around = ChunkArea::new(window.x, window.z, 2, 2).grow(Self::REACH);
        self.starts(kept, around, |start| start.is_built() && start.bounds.overlaps_from_above(bounds))
    }

    /// Builds all that lies in the level's window. Returns whether a village reaches it, which keeps lakes away.
    pub fn place(&self, level: &mut Level, random: &mut JavaRandom) -> bool {
        let mut village = false;
        for kept in &self.features {
            let mut starts = self.reaching(kept, level.window(), level.bounds());
            starts.sort_by_key(|start| hash_map_order(start.chunk));
            for start in starts {
                start.place(level, random);
                village |= start.kind == "village";
            }
        }
        village
    }

    /// The starts of one kind that are built and whose start chunk is in `area`, z outer and x inner.
    pub fn starts_in(&self, kind: &str, area: ChunkArea) -> Vec<Arc<StructureStart>> {
        let features = self.features.iter().filter(|kept| kept.feature.kinds().contains(&kind));
        let mut starts: Vec<_> =
            features.flat_map(|kept| self.starts(kept, area, |start| start.kind == kind && start.is_built())).collect();
        starts.sort_by_key(|start| (start.chunk.z, start.chunk.x));
        starts
    }

    /// The built start whose landmark is nearest to `pos` on the map, within `radius` blocks: the game's
    /// `findNearestMapFeature`.
    pub fn find_nearest(&self, kind: &str, pos: BlockPos, radius: u32) -> Option<Arc<StructureStart>> {
        let distance = |start: &StructureStart| {
            u64::from(start.landmark.x.abs_diff(pos.x)).pow(2) + u64::from(start.landmark.z.abs_diff(pos.z)).pow(2)
        };
        let mut reach = radius.min(256);
        loop {
            let area = ChunkArea::single(pos.chunk()).grow(reach.div_ceil(16) + Self::REACH);
            let within =
                self.starts_in(kind, area).into_iter().filter(|start| distance(start) <= u64::from(reach).pow(2));
            let nearest = within.min_by_key(|start| distance(start));
            let searched_all =
                self.site.land.is_some_and(|land| land.intersection(area) == land && reach > 16 * land.width);
            if nearest.is_some() || reach == radius || searched_all || !self.kinds().contains(&kind) {
                return nearest;
            }
            reach = radius.min(reach.saturating_mul(2));
        }
    }

    /// The monsters that spawn at `pos` in place of the biome's, if it lies in a fortress or a hut. A hut counts at any
    /// height, since its own is known only once it is built.
    pub fn mobs_at(&self, pos: BlockPos) -> Option<Vec<MobSpawn>> {
        let column = BoundingBox::new(pos, pos);
        self.features.iter().find_map(|kept| {
            let inside = |start: &&Arc<StructureStart>| match start.pieces.as_slice() {
                [_] => true,
                pieces => pieces.iter().any(|placed| placed.frame.bounds.contains(pos)),
            };
            self.reaching(kept, pos.chunk(), column).iter().filter(inside).find_map(|start| kept.feature.mobs(start))
        })
    }

    /// What a save records of the starts in `area`, failed villages included. `notes` looks up what population has left
    /// in [`Chunk::notes`](worldloom_model::Chunk::notes); where chunks differ, the greatest value holds.
    pub fn records(&self, area: ChunkArea, notes: &dyn Fn(u64) -> Option<i64>) -> Vec<StructureRecord> {
        let of_feature = |kept: &Kept| {
            let starts = self.starts(kept, area, |_| true);
            starts.iter().map(|start| start.record(kept.feature.id(), notes)).collect::<Vec<_>>()
        };
        self.features.iter().flat_map(of_feature).collect()
    }
}

/// PARITY: the game walks a `HashMap` of starts. This is its order in Java 6 and 7 while it has 16 buckets, with later
/// chunks first in each. A long-played world has more buckets, so its order is not fixed by the seed.
fn hash_map_order(chunk: ChunkPos) -> impl Ord {
    let mut hash = (chunk.x ^ chunk.z) as u32;
    hash ^= hash >> 20 ^ hash >> 12;
    ((hash ^ hash >> 7 ^ hash >> 4) & 15, Reverse(chunk))
}
