//! The targets of a clause that are not biomes: everything else that `locate` finds.

use worldloom_layers::{LayeredBiomes, Sieve};
use worldloom_model::{Area, ChunkArea, ChunkPos, Item, WorldType, same_name};
use worldloom_structures::Structures;
use worldloom_structures::placement::Placement;
use worldloom_world::WorldError;

use super::candidate::{Candidate, Manner};
use super::judge::{Spot, Test, What};
use super::land::{Land, Source};
use super::query::Node;
use super::shape::{Shape, rings};
use crate::locate::{self, Locate, Place};

/// The side of a tile in chunks: for structure attempts, and for kinds that need a whole world and perhaps its blocks.
const ATTEMPT_TILE: u32 = 512;
const WORLD_TILE: u32 = 32;
/// How far a ravine, or a mod's structure, can lie from the chunk that it starts in.
const FARTHEST: u32 = 16 * (Structures::REACH + 1);

/// One alternative of a clause.
pub(super) struct Kind {
    pub(super) name: String,
    pub(super) mob: Option<String>,
    pub(super) item: Option<Item>,
    /// Whether every result for this kind is an estimate.
    pub(super) is_estimate: bool,
    /// The kind's placement rule, if the seed and the biomes are enough to find it.
    pub(super) placement: Option<Placement>,
    /// A prefilter for the biomes that the kind needs.
    sieve: Option<Sieve>,
    /// How many blocks outside its start chunk the kind can be reported.
    pub(super) slack: u32,
}

impl Kind {
    pub(super) fn new(land: &Land, name: String) -> Self {
        let (world, options) = (&land.template, land.template.options());
        let placement = Placement::of(options, world.dimension(), &name);
        let is_estimate = placement.as_ref().is_some_and(Placement::is_estimate) || locate::is_estimate(world, &name);
        let is_laid_out = world.structures().kinds().contains(&&*name);
        let slack = if placement.is_none() && (is_laid_out || name == "ravine") { FARTHEST } else { 0 };
        // A superflat preset can move the structures that we lay out.
        let is_stock = world.has_stock_structures() && !(is_laid_out && options.world_type == WorldType::Flat);
        let placement = placement.filter(|_| world.is_template() && is_stock);
        let sieve = match (&land.source, placement.as_ref().and_then(Placement::needed_biomes)) {
            // A layer after the last zoom, such as a biome override, can give a block a biome that no 1:4 cell shows.
            (Source::Layers(stack), Some(needed)) if stack.names().last() == Some("voronoi_zoom") => {
                Some(stack.sieve(needed))
            }
            _ => None,
        };
        Self { name, mob: None, item: None, is_estimate, placement, sieve, slack }
    }

    pub(super) fn with_mob(self, mob: &str) -> Self {
        Self { mob: Some(mob.to_owned()), ..self }
    }

    pub(super) fn with_item(self, item: Item) -> Self {
        Self { item: Some(item), ..self }
    }

    /// Whether the kind's attempts follow from the low 48 bits of the seed alone.
    pub(super) fn is_scattered(&self) -> bool {
        self.placement.as_ref().is_some_and(|placement| placement.scatter().is_some())
    }

    fn takes(&self, place: &Place) -> bool {
        let has_mob = |mob: &String| place.mob.as_ref().is_some_and(|own| same_name(own, mob));
        let has_item = |item: Item| place.items.iter().flatten().any(|slot| slot.id == item.0);
        place.kind == self.name && self.mob.as_ref().is_none_or(has_mob) && self.item.is_none_or(has_item)
    }
}

/// A search of one place for the kinds of a clause.
pub(super) struct Sites<'a, 'q> {
    pub(super) candidate: &'a Candidate<'q>,
    pub(super) node: &'q Node,
    pub(super) shape: Shape,
    /// The parent clause's hit, on which the place is centred.
    pub(super) anchor: Option<Spot<'q>>,
    /// Whether estimated hits are ignored.
    pub(super) exact_only: bool,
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
    fn is_inside(&self, spot: &Spot, chunk: ChunkPos) -> bool {
        let rise = self.anchor.and_then(|anchor| Some(i64::from(anchor.y? - spot.y?))).unwrap_or(0);
        let inside = match self.shape.radius {
            Some(radius) => self.shape.squared_distance(spot.x, spot.z) + rise * rise <= i64::from(radius).pow(2),
            None => self.shape.blocks.chunks().contains(chunk),
        };
        inside && self.anchor.is_none_or(|anchor| !anchor.is(spot))
    }

    fn spot(&self, kind: &'q Kind, (x, z): (i32, i32), y: Option<i32>, exact: bool) -> Spot<'q> {
        Spot {
            dimension: self.node.dimension,
            x,
            y,
            z,
            what: What::Kind(&kind.name),
            exact: exact && !kind.is_estimate,
        }
    }

    fn attempts_in(&self, tile: ChunkArea) -> Vec<(&'q Kind, ChunkPos, Spot<'q>)> {
        let (mut attempts, mut chunks) = (Vec::new(), Vec::new());
        for kind in &self.node.kinds {
            let Some((placement, scatter)) = kind.placement.as_ref().and_then(|it| Some((it, it.scatter()?))) else {
                continue;
            };
            scatter.attempts(self.candidate.seed, tile, &mut chunks);
            let all =
                chunks.drain(..).map(|chunk| (kind, chunk, self.spot(kind, placement.position(chunk), None, true)));
            attempts.extend(all.filter(|(_, chunk, spot)| self.is_inside(spot, *chunk)));
        }
        attempts
    }

    /// Every spot at which the clause can have a hit, if the low 48 bits tell and the place is not vast.
    pub(super) fn attempts(&self) -> Option<impl ExactSizeIterator<Item = Spot<'q>> + use<'q>> {
        let all = self.chunks(0);
        let attempts = (self.node.is_scattered() && is_one_tile(all)).then(|| self.attempts_in(as_chunks(all)))?;
        Some(attempts.into_iter().map(|(_, _, spot)| spot))
    }

    /// Whether `accept` takes a hit. To save work, this assumes that `accept` takes none until it has seen `needed`
    /// hits, and none that fails `hopeful`.
    pub(super) fn any(&self, needed: usize, hopeful: Test<'_, 'q>, accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        let mut accept = |spot: Spot<'q>| Ok((spot.exact || !self.exact_only) && accept(spot)?);
        let is_fast = self.candidate.manner == Manner::Fast;
        let (placed, located): (Vec<_>, Vec<_>) =
            self.node.kinds.iter().partition(|kind| is_fast && kind.placement.is_some());
        if placed.iter().any(|kind| kind.is_scattered()) && self.any_scattered(needed, hopeful, &mut accept)? {
            return Ok(true);
        }
        for kind in placed.into_iter().filter(|kind| !kind.is_scattered()) {
            let (Some(placement), biomes) = (&kind.placement, self.candidate.biomes(self.node.dimension)?) else {
                continue;
            };
            for chunk in placement.starts(self.candidate.seed, biomes, as_chunks(self.chunks(0))) {
                let spot = self.spot(
                    kind,
                    placement.position(chunk),
                    None,
                    placement.is_exact(self.candidate.seed, biomes, chunk),
                );
                if self.is_inside(&spot, chunk) && accept(spot)? {
                    return Ok(true);
                }
            }
        }
        Ok(!located.is_empty() && self.any_located(&located, &mut accept)?)
    }

    fn any_scattered(&self, needed: usize, hopeful: Test<'_, 'q>, accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        let all = self.chunks(0);
        if is_one_tile(all) {
            return self.any_admitted(
                as_chunks(all),
                if self.node.is_scattered() { needed } else { 0 },
                hopeful,
                accept,
            );
        }
        for tile in self.tiles(0, ATTEMPT_TILE) {
            self.candidate.go_on()?;
            if self.any_admitted(tile, 0, hopeful, accept)? {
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
        hopeful: Test<'_, 'q>,
        accept: Test<'_, 'q>,
    ) -> Result<bool, WorldError> {
        let mut attempts = self.attempts_in(tile);
        if (2..=attempts.len()).contains(&needed) {
            let mut left = attempts.len();
            attempts.retain(|(kind, chunk, _)| {
                let stays = left >= needed && self.sifts(kind, *chunk, Sieve::may_occur);
                left -= usize::from(!stays);
                stays
            });
        }
        let mut left = attempts.len();
        for (kind, chunk, spot) in attempts {
            if left < needed {
                break;
            }
            match if hopeful(spot)? { self.admit(kind, chunk)? } else { None } {
                Some(exact) if accept(Spot { exact: exact && spot.exact, ..spot })? => return Ok(true),
                Some(_) => {}
                None => left -= 1,
            }
        }
        Ok(false)
    }

    /// Cheap check that the middle of a chunk has the biomes that a kind needs. May give false positives.
    fn sifts(&self, kind: &Kind, chunk: ChunkPos, test: fn(&Sieve, &LayeredBiomes, Area) -> bool) -> bool {
        let sieve = kind.sieve.as_ref().zip(self.candidate.layers(self.node.dimension));
        sieve.is_none_or(|(sieve, layers)| test(sieve, layers, Area::new(4 * chunk.x + 1, 4 * chunk.z + 1, 2, 2)))
    }

    /// Tests an attempt against the biomes. `None` if no structure generates there, or else whether it is certain.
    fn admit(&self, kind: &Kind, chunk: ChunkPos) -> Result<Option<bool>, WorldError> {
        let (seed, dimension) = (self.candidate.seed, self.node.dimension);
        if !self.sifts(kind, chunk, Sieve::occurs) {
            return Ok(None);
        }
        let biomes = self.candidate.biomes(dimension)?;
        let admitted = kind.placement.as_ref().filter(|placement| placement.admits(seed, biomes, chunk));
        Ok(admitted.map(|placement| placement.is_exact(seed, biomes, chunk)))
    }

    fn any_located(&self, kinds: &[&'q Kind], accept: Test<'_, 'q>) -> Result<bool, WorldError> {
        let world = self.candidate.world(self.node.dimension)?;
        // A mod that reads the seed may leave a kind out of some worlds.
        let known = locate::kinds(world);
        let names = kinds.iter().map(|kind| &kind.name).filter(|name| known.contains(name));
        let locate = Locate::new(world, names).expect("the world has them").without_landmarks();
        let locate = locate.center(self.shape.centre.0, self.shape.centre.1);
        let slack = kinds.iter().map(|kind| kind.slack).max().filter(|_| self.shape.radius.is_some()).unwrap_or(0);
        // Each stronghold's position depends on the one before, so all are located at once.
        let side = if kinds.iter().all(|kind| kind.placement.is_some()) { 1 << 16 } else { WORLD_TILE };
        for tile in self.tiles(slack, side) {
            self.candidate.go_on()?;
            let mut seen: Vec<Spot> = Vec::new();
            for place in locate.clone().area(tile.blocks()).nearest() {
                let Some(kind) = kinds.iter().find(|kind| kind.takes(&place)) else { continue };
                let spot = self.spot(kind, (place.x, place.z), place.y, place.exact);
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

fn is_one_tile(chunks: Area) -> bool {
    chunks.width.max(chunks.depth) <= ATTEMPT_TILE
}

fn as_chunks(Area { x, z, width, depth }: Area) -> ChunkArea {
    ChunkArea::new(x, z, width, depth)
}
