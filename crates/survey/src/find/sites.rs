//! The search of one seed for the places of a kind.

use super::candidate::{EvalMode, SeedCandidate};
use super::clause_hit::{Attempt, ClauseHit, Test, What};
use super::kinds::Kind;
use super::query::ClauseNode;
use super::shape::{Shape, rings};
use crate::locate::{self, Locate};
use worldloom_layers::{LayeredBiomes, Sieve};
use worldloom_model::{Area, ChunkArea, ChunkPos};
use worldloom_world::{World, WorldError};

/// The side of a tile in chunks: for structure attempts, and for kinds that need a whole world and perhaps its blocks.
const ATTEMPT_TILE: u32 = 512;

const WORLD_TILE: u32 = 32;

/// The most attempts that are listed at once.
const MOST_ATTEMPTS: u64 = 1 << 18;

/// A search of one place for the kinds of a clause.
pub(super) struct Sites<'a, 'q> {
    pub(super) candidate: &'a SeedCandidate<'q>,
    pub(super) node: &'q ClauseNode,
    pub(super) shape: Shape,
    /// The parent clause's hit, on which the place is centred.
    pub(super) anchor: Option<ClauseHit<'q>>,
    /// Whether estimated hits are ignored.
    pub(super) exact_only: bool,
    pub(super) ground: GroundUse,
}

/// How attempts are judged that the game tests against the land, or that must pass a filter.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GroundUse {
    Read,
    /// Without the land, counting all that the biomes may allow.
    AssumeFits,
    /// Without the land, counting none.
    AssumeFails,
}

impl<'q> Sites<'_, 'q> {
    fn chunks(&self, slack: u32) -> Area {
        self.shape.blocks.grow(slack).coarsen(16)
    }

    fn tiles(&self, slack: u32, side: u32) -> impl Iterator<Item = ChunkArea> {
        let (all, (x, z)) = (self.chunks(slack), self.shape.centre);
        rings(all, Area::around(x >> 4, z >> 4, side / 2)).map(move |tile| as_chunks(tile.intersection(all)))
    }

    /// Whether a hit is in the place. A rectangle selects by the start chunk, as `locate` does. A circle acts as a
    /// sphere if both the hit and the anchor have a height.
    fn is_inside(&self, spot: &ClauseHit, chunk: ChunkPos) -> bool {
        let rise = self.anchor.and_then(|anchor| Some(i64::from(anchor.y? - spot.y?))).unwrap_or(0);
        let inside = match self.shape.radius {
            Some(radius) => self.shape.squared_distance(spot.x, spot.z) + rise * rise <= i64::from(radius).pow(2),
            None => self.shape.blocks.chunks().contains(chunk),
        };
        inside && self.anchor.is_none_or(|anchor| !anchor.is(spot))
    }

    fn spot(&self, kind: &'q Kind, (x, z): (i32, i32), y: Option<i32>, exact: bool) -> ClauseHit<'q> {
        ClauseHit {
            dimension: self.node.dimension,
            x,
            y: y.filter(|_| !kind.is_flat),
            z,
            stands_at: y.filter(|_| kind.is_flat),
            what: What::Kind(&kind.name),
            exact: exact && !kind.is_estimate,
        }
    }

    fn attempts_in(&self, tile: ChunkArea) -> Vec<Attempt<'q>> {
        let (mut attempts, mut chunks) = (Vec::new(), Vec::new());
        for kind in &self.node.kinds {
            let Some((placement, scatter)) = kind.placement.as_ref().and_then(|it| Some((it, it.scatter()?))) else {
                continue;
            };
            self.candidate.attempts(scatter, tile, &mut chunks);
            let all =
                chunks.drain(..).map(|chunk| (kind, chunk, self.spot(kind, placement.position(chunk), None, true)));
            attempts.extend(all.filter(|(_, chunk, spot)| self.is_inside(spot, *chunk)));
        }
        attempts
    }

    /// Every attempt at which the clause can have a hit, if the low bits tell and they are not very many.
    pub(super) fn attempts(&self) -> Option<Vec<Attempt<'q>>> {
        let all = self.chunks(0);
        let expected = |kind: &Kind| {
            let chunks = u64::from(all.width) * u64::from(all.depth);
            Some(chunks / u64::from(kind.placement.as_ref()?.scatter()?.chunks_per_attempt()))
        };
        let expected =
            self.node.kinds.iter().map(expected).sum::<Option<u64>>().filter(|_| self.node.cells.is_none())?;
        (expected <= MOST_ATTEMPTS).then(|| self.attempts_in(as_chunks(all)))
    }

    /// Whether `accept` takes a hit among these attempts.
    pub(super) fn any_among(&self, attempts: &[Attempt<'q>], accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        for &(kind, chunk, spot) in attempts {
            let exact = self.admit(kind, chunk)?.map(|exact| exact && spot.exact);
            if let Some(exact) = exact.filter(|&exact| exact || !self.exact_only)
                && accept(ClauseHit { exact, ..spot })?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the place is searched at once, and not tile by tile from its middle.
    pub(super) fn is_small(&self) -> bool {
        is_one_tile(self.chunks(0))
    }

    /// Whether `accept` takes a hit. To save work, this assumes that `accept` takes none until it has seen `needed`
    /// hits, and none that fails `prefilter`.
    pub(super) fn any(&self, needed: usize, prefilter: Test<'_, 'q>, accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        let mut accept = |spot: ClauseHit<'q>| Ok((spot.exact || !self.exact_only) && accept(spot)?);
        let is_fast = self.candidate.eval_mode == EvalMode::Fast;
        let (placed, located): (Vec<_>, Vec<_>) =
            self.node.kinds.iter().partition(|kind| is_fast && kind.placement.is_some());
        if placed.iter().any(|kind| kind.is_scattered()) && self.any_scattered(needed, prefilter, &mut accept)? {
            return Ok(true);
        }
        for kind in placed.into_iter().filter(|kind| !kind.is_scattered()) {
            let (Some(placement), biomes) = (&kind.placement, self.candidate.biomes(self.node.dimension)?) else {
                continue;
            };
            for chunk in placement.attempts(self.candidate.seed, biomes, as_chunks(self.chunks(0))) {
                let spot = self.spot(kind, placement.position(chunk), None, true);
                if self.is_inside(&spot, chunk)
                    && let Some(exact) = self.admit(kind, chunk)?
                    && accept(ClauseHit { exact: exact && spot.exact, ..spot })?
                {
                    return Ok(true);
                }
            }
        }
        Ok(!located.is_empty() && self.any_located(&located, &mut accept)?)
    }

    fn any_scattered(&self, needed: usize, prefilter: Test<'_, 'q>, accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        let all = self.chunks(0);
        if is_one_tile(all) {
            return self.any_admitted(
                as_chunks(all),
                if self.node.is_scattered() { needed } else { 0 },
                prefilter,
                accept,
            );
        }
        for tile in self.tiles(0, ATTEMPT_TILE) {
            self.candidate.go_on()?;
            if self.any_admitted(tile, 0, prefilter, accept)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `accept` takes an attempt in `tile` whose biomes allow a structure. Biomes are read only while at least
    /// `needed` attempts are left.
    fn any_admitted(
        &self,
        tile: ChunkArea,
        needed: usize,
        prefilter: Test<'_, 'q>,
        accept: Test<'_, 'q>,
    ) -> Result<bool, WorldError> {
        let mut attempts = self.attempts_in(tile);
        if (2..=attempts.len()).contains(&needed) {
            let mut left = attempts.len();
            attempts.retain(|(kind, chunk, _)| {
                let stays = left >= needed && self.may_have_biomes(kind, *chunk, Sieve::may_occur);
                left -= usize::from(!stays);
                stays
            });
        }
        let mut left = attempts.len();
        for (kind, chunk, spot) in attempts {
            if left < needed {
                break;
            }
            match if prefilter(spot)? { self.admit(kind, chunk)? } else { None } {
                Some(exact) if accept(ClauseHit { exact: exact && spot.exact, ..spot })? => return Ok(true),
                Some(_) => {}
                None => left -= 1,
            }
        }
        Ok(false)
    }

    /// Cheap check that the middle of a chunk has the biomes that a kind needs. May give false positives.
    fn may_have_biomes(&self, kind: &Kind, chunk: ChunkPos, test: fn(&Sieve, &LayeredBiomes, Area) -> bool) -> bool {
        let sieve = kind.sieve.as_ref().zip(self.candidate.layers(self.node.dimension));
        sieve.is_none_or(|(sieve, layers)| test(sieve, layers, Area::new(4 * chunk.x + 1, 4 * chunk.z + 1, 2, 2)))
    }

    /// Tests an attempt. `None` if no structure that counts generates there, or else whether it is certain.
    fn admit(&self, kind: &Kind, chunk: ChunkPos) -> Result<Option<bool>, WorldError> {
        let start = self.start(kind, chunk)?;
        if start.is_none() || !kind.is_filtered() {
            return Ok(start);
        }
        Ok(match self.ground {
            GroundUse::Read => {
                let places = locate_all(self.candidate.world(self.node.dimension)?, &[kind]);
                let mut places = places.area(ChunkArea::single(chunk).blocks()).nearest();
                places.find_map(|place| kind.verdict(&place))
            }
            GroundUse::AssumeFits => start,
            GroundUse::AssumeFails => None,
        })
    }

    fn start(&self, kind: &Kind, chunk: ChunkPos) -> Result<Option<bool>, WorldError> {
        let (seed, dimension) = (self.candidate.seed, self.node.dimension);
        if !self.may_have_biomes(kind, chunk, Sieve::occurs) {
            return Ok(None);
        }
        let biomes = self.candidate.biomes(dimension)?;
        let Some(placement) = &kind.placement else { return Ok(None) };
        let Some(facts) = self.candidate.query.land(dimension).ground.filter(|_| placement.reads_ground()) else {
            return Ok(placement.start(seed, biomes, None, chunk).map(|start| start.is_exact));
        };
        Ok(match self.ground {
            GroundUse::Read => {
                let start = self.candidate.surveyor(dimension).and_then(|mut it| it.start(placement, biomes, chunk));
                start.map(|start| start.is_exact)
            }
            GroundUse::AssumeFits => placement.may_start(seed, biomes, facts, chunk).then_some(true),
            GroundUse::AssumeFails => None,
        })
    }

    fn any_located(&self, kinds: &[&'q Kind], accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        let world = self.candidate.world(self.node.dimension)?;
        let locate = locate_all(world, kinds).center(self.shape.centre.0, self.shape.centre.1);
        let slack = kinds.iter().map(|kind| kind.slack).max().filter(|_| self.shape.radius.is_some()).unwrap_or(0);
        // Each stronghold's position depends on the one before, so all are located at once.
        let side = if kinds.iter().all(|kind| kind.placement.is_some()) { 1 << 16 } else { WORLD_TILE };
        for tile in self.tiles(slack, side) {
            self.candidate.go_on()?;
            let mut seen: Vec<ClauseHit> = Vec::new();
            for place in locate.clone().area(tile.blocks()).nearest() {
                let Some((kind, exact)) = kinds.iter().find_map(|it| Some((it, it.verdict(&place)?))) else { continue };
                let spot = self.spot(kind, (place.x, place.z), place.y, exact);
                // A dungeon and its spawner are one hit.
                if self.is_inside(&spot, place.chunk) && seen.iter().all(|other| !other.is(&spot)) {
                    seen.extend(spot.y.map(|_| spot));
                    if accept(spot)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}

/// A search for every place of some kinds, with the variants that their filters read.
pub(super) fn locate_all<'w>(world: &'w World, kinds: &[&Kind]) -> Locate<'w> {
    // A mod that reads the seed may leave a kind out of some worlds.
    let known = locate::kinds(world);
    let is_known = |name: &&String| known.contains(name) || locate::needs_blocks(world, name);
    let names = kinds.iter().map(|kind| &kind.name).filter(is_known);
    let locate = Locate::new(world, names).expect("the world has them").without_landmarks();
    locate.variants(kinds.iter().any(|kind| kind.reads_variants()))
}

fn is_one_tile(chunks: Area) -> bool {
    chunks.width.max(chunks.depth) <= ATTEMPT_TILE
}

fn as_chunks(Area { x, z, width, depth }: Area) -> ChunkArea {
    ChunkArea::new(x, z, width, depth)
}
