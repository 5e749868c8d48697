//! The starts of one seed, each laid out once.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;
use worldloom_gamedata::{DataError, Id};
use worldloom_levelsource::LargeFeature;
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_modern_features::{Decoration, ProtoChunk};
use worldloom_modern_terrain::{LandStage, Scratch, Terrain};
use worldloom_structures::placement::RingPlace;

use crate::attempt::Attempt;
use crate::library::{Biomes, Template};
use crate::set::Pattern;
use crate::structures::Catalogue;
use crate::{Nearby, Start};

/// The attempts whose outcomes are kept: those of about 300,000 chunks of the overworld, or 30,000 of the Nether.
const KEPT_ATTEMPTS: NonZeroUsize = NonZeroUsize::new(8192).unwrap();

/// The outcome of an attempt. A second thread that needs it waits for the first.
type Outcome = Arc<OnceLock<Option<Arc<Start>>>>;

/// The places of a set on its rings, each with its chunk once the biomes have moved it.
type RingPlaces = OnceLock<Vec<(RingPlace, OnceLock<ChunkPos>)>>;

/// The structures of one dimension of one seed. It is `Sync`, and keeps a bounded number of layouts for all threads.
///
/// Every `terrain` that it is given must be that of its dimension and seed. No answer depends on an earlier question.
pub struct Starts {
    catalogue: Arc<Catalogue>,
    seed: i64,
    /// One for each set.
    rings: Vec<RingPlaces>,
    outcomes: Mutex<LruCache<(usize, ChunkPos), Outcome, FxBuildHasher>>,
}

impl Starts {
    pub(crate) fn new(catalogue: Arc<Catalogue>, seed: i64) -> Self {
        let rings = catalogue.sets.iter().map(|_| OnceLock::new()).collect();
        let mut outcomes = LruCache::unbounded_with_hasher(FxBuildHasher);
        outcomes.resize(KEPT_ATTEMPTS);
        Self { catalogue, seed, rings, outcomes: Mutex::new(outcomes) }
    }

    /// The chunks of `area` in which a structure that is `wanted` is attempted. Nothing is laid out, and only rings
    /// read the terrain.
    pub fn attempts(
        &self,
        terrain: &Terrain,
        scratch: &mut Scratch,
        area: ChunkArea,
        wanted: impl Fn(&Id) -> bool,
    ) -> Vec<ChunkPos> {
        let sets = self.sets_with(&wanted);
        let mut chunks = Vec::from_iter(sets.flat_map(|set| self.attempts_of(set, terrain, scratch, area)));
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// The structures that start in `area` and are `wanted`, set by set.
    pub fn within(
        &self,
        terrain: &Terrain,
        scratch: &mut Scratch,
        area: ChunkArea,
        wanted: impl Fn(&Id) -> bool,
    ) -> Vec<Arc<Start>> {
        let mut starts = Vec::new();
        for set in self.sets_with(&wanted) {
            for chunk in self.attempts_of(set, terrain, scratch, area) {
                starts.extend(self.outcome(set, terrain, scratch, chunk).filter(|start| wanted(start.id())));
            }
        }
        starts
    }

    /// The names of the structures that this dimension can have.
    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.catalogue.ids()
    }

    /// For each template, a job that unpacks it now; together they take about a second. Otherwise, unless a pack changes
    /// structures, each is unpacked when it is needed, and a damaged one is empty, as it is in the game.
    ///
    /// A job fails if its template is damaged, or has a block that the game lacks.
    pub fn template_checks(&self) -> Vec<impl Fn() -> Result<(), DataError> + Sync> {
        self.catalogue.templates.iter().map(|template| move || Template::check(template)).collect()
    }

    /// The structures that start in a chunk.
    pub fn of_chunk(&self, terrain: &Terrain, scratch: &mut Scratch, chunk: ChunkPos) -> Vec<Arc<Start>> {
        self.within(terrain, scratch, ChunkArea::single(chunk), |_| true)
    }

    /// The structures that reach a chunk.
    pub fn nearby(&self, terrain: &Terrain, scratch: &mut Scratch, chunk: ChunkPos) -> Nearby {
        let mut starts = Vec::new();
        for (number, set) in self.catalogue.sets.iter().enumerate() {
            let Some(reach) = self.catalogue.reach(set) else { continue };
            for attempt in self.attempts_of(number, terrain, scratch, ChunkArea::single(chunk).grow(reach)) {
                starts.extend(self.outcome(number, terrain, scratch, attempt).filter(|start| start.reaches(chunk)));
            }
        }
        Nearby::new(chunk, starts)
    }

    /// Decorates the chunks of `order` with their structures, one after another. `chunks` gains each that is needed.
    pub fn decorate_in_order(
        &self,
        decoration: &Decoration,
        terrain: &Terrain,
        scratch: &mut Scratch,
        chunks: &mut BTreeMap<ChunkPos, ProtoChunk>,
        order: impl IntoIterator<Item = ChunkPos>,
    ) {
        for centre in order {
            let mut nearby = self.nearby(terrain, scratch, centre);
            let carve = |pos| {
                let beards = self.nearby(terrain, scratch, pos).beards();
                terrain.chunk(scratch, pos, LandStage::Carved, &beards)
            };
            decoration.decorate_in_order(terrain, chunks, [centre], carve, &mut nearby);
        }
    }

    /// The numbers of the sets in which a structure that is `wanted` can start.
    fn sets_with(&self, wanted: &dyn Fn(&Id) -> bool) -> impl Iterator<Item = usize> {
        let Catalogue { sets, structures, .. } = &*self.catalogue;
        (0..sets.len()).filter(move |&set| {
            sets[set].members.iter().map(|member| &structures[member.0]).any(|it| it.kind.is_some() && wanted(&it.id))
        })
    }

    fn attempts_of(&self, number: usize, terrain: &Terrain, scratch: &mut Scratch, area: ChunkArea) -> Vec<ChunkPos> {
        let set = &self.catalogue.sets[number];
        let mut chunks = match &set.pattern {
            Pattern::Spread(spread) => spread.attempts(self.seed, area),
            // The game works out no rings for a set that cannot start in the dimension.
            Pattern::Rings(..) if self.catalogue.reach(set).is_none() => Vec::new(),
            Pattern::Rings(rings, preferred) => {
                let unmoved =
                    || RingPlace::all(*rings, self.seed).into_iter().map(|it| (it, OnceLock::new())).collect();
                let places = self.rings[number].get_or_init(unmoved).iter();
                let near = places.filter(|(place, _)| !place.range().intersection(area).is_empty());
                let moved = near.map(|(place, it)| *it.get_or_init(|| self.moved(place, preferred, terrain, scratch)));
                let mut chunks = Vec::from_iter(moved.filter(|chunk| area.contains(*chunk)));
                chunks.sort_unstable();
                chunks.dedup();
                chunks
            }
        };
        if set.frequency < 1.0 {
            let keeps = set.thinning.test(self.seed, set.salt, set.frequency.into());
            chunks.retain(|chunk| set.frequency > 0.0 && keeps(*chunk));
        }
        if let Some((other, distance)) = set.exclusion.filter(|_| !chunks.is_empty()) {
            let others = self.attempts_of(other, terrain, scratch, area.grow(distance));
            chunks.retain(|&chunk| !others.iter().any(|&it| ChunkArea::single(chunk).grow(distance).contains(it)));
        }
        chunks
    }

    fn moved(&self, place: &RingPlace, preferred: &Biomes, terrain: &Terrain, scratch: &mut Scratch) -> ChunkPos {
        if self.catalogue.land.biomes().count() == 1 && !preferred.is_empty() {
            return place.moved_anywhere();
        }
        place.moved(|quarts| terrain.scan(scratch, quarts, 0).into_iter().map(|it| preferred.contains(it)).collect())
    }

    fn outcome(&self, set: usize, terrain: &Terrain, scratch: &mut Scratch, chunk: ChunkPos) -> Option<Arc<Start>> {
        let mut outcomes = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = outcomes.get_or_insert((set, chunk), Outcome::default).clone();
        drop(outcomes);
        outcome.get_or_init(|| self.lay_out(set, terrain, scratch, chunk).map(Arc::new)).clone()
    }

    /// Tries the structures of a set in a random order, until one can stand.
    fn lay_out(&self, set: usize, terrain: &Terrain, scratch: &mut Scratch, chunk: ChunkPos) -> Option<Start> {
        if self.is_forestalled(set, terrain, scratch, chunk) {
            return None;
        }
        let Catalogue { land, structures, sets, .. } = &*self.catalogue;
        let fresh = LargeFeature::new(self.seed).random(chunk);
        let mut random = fresh.clone();
        let mut left = sets[set].members.clone();
        while !left.is_empty() {
            let mut drawn = random.next_int(left.iter().map(|(_, weight)| weight).sum());
            let place = left.iter().position(|(_, weight)| {
                drawn -= weight;
                drawn < 0
            })?;
            let structure = &structures[left.remove(place).0];
            let Some(kind) = &structure.kind else { continue };
            let mut attempt = Attempt { chunk, random: fresh.clone(), land, terrain, scratch, homes: &structure.homes };
            if let Some(start) = kind.lay_out(&mut attempt).and_then(|it| Start::new(structure.clone(), chunk, it)) {
                return Some(start);
            }
        }
        None
    }

    /// Whether an earlier set has started one of this set's structures in a chunk. The game then skips this set.
    fn is_forestalled(&self, set: usize, terrain: &Terrain, scratch: &mut Scratch, chunk: ChunkPos) -> bool {
        let sets = &self.catalogue.sets;
        let is_member = |structure: usize| sets[set].members.iter().any(|member| member.0 == structure);
        (0..set).filter(|&earlier| sets[earlier].members.iter().any(|member| is_member(member.0))).any(|earlier| {
            !self.attempts_of(earlier, terrain, scratch, ChunkArea::single(chunk)).is_empty()
                && self.outcome(earlier, terrain, scratch, chunk).is_some_and(|it| is_member(it.structure.number))
        })
    }
}
