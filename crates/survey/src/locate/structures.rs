//! Searches for what is placed by chunk: structures, slime chunks, ravines and the spawn.

use worldloom_layers::Sieve;
use worldloom_model::{Area, BlockPos, ChunkArea, Era, WorldType};
use worldloom_structures::placement::{Placement, Start};
use worldloom_structures::{StructureStart, Structures};
use worldloom_world::World;

use super::nearest::{KindSearch, SearchExtent, SearchTiling};
use super::{Piece, Place};

/// No ring of strongholds lies further out.
const STRONGHOLD_RINGS: Area = Area::around(0, 0, 25_000);

/// A kind whose position is all that we know.
pub(super) struct Placed<'a> {
    world: &'a World,
    placement: Placement,
    /// A prefilter that rejects most attempts without computing the finer layers.
    sieve: Option<Sieve>,
}

impl<'a> Placed<'a> {
    pub(super) fn new(world: &'a World, placement: Placement) -> Self {
        // Painted biomes can be finer than the cells that a sieve reads.
        let layers = world.layers().filter(|_| world.drawn_area().is_none());
        let sieve = layers.zip(placement.needed_biomes()).map(|(layers, needed)| layers.stack().sieve(needed));
        Self { world, placement, sieve }
    }

    fn starts(&self, tile: ChunkArea) -> Vec<Start> {
        let (Self { world, placement, sieve }, seed) = (self, self.world.options().seed);
        let (Some(sieve), Some(layers), Some(scatter)) = (sieve, world.layers(), placement.scatter()) else {
            return world.starts(placement, tile);
        };
        let (mut layers, mut chunks) = (layers.clone(), Vec::new());
        layers.prepare(tile.blocks());
        scatter.attempts(seed, tile, &mut chunks);
        let start = |chunk| placement.sieved_start(seed, &layers, chunk, |cells| sieve.occurs(&layers, cells));
        chunks.into_iter().filter_map(start).collect()
    }
}

impl KindSearch for Placed<'_> {
    fn name(&self) -> String {
        self.placement.kind().to_owned()
    }

    fn cover(&self) -> SearchTiling {
        let Some(chunks_per_attempt) = self.placement.chunks_per_attempt() else {
            // Each stronghold's position depends on the one before, so all are worked out at once.
            return SearchTiling::at_once(STRONGHOLD_RINGS);
        };
        // A tile has about 256 attempts, or 64 that test the land, and the whole search about half a million.
        let spacing = chunks_per_attempt.isqrt();
        SearchTiling {
            tile: if self.placement.reads_ground() { 8 * spacing } else { 16 * spacing },
            slack: 0,
            extent: SearchExtent::Within((6 * spacing).min(200) * 1000),
            heavy: false,
        }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let placement = &self.placement;
        let place = |start: Start| Place {
            y: start.y,
            exact: start.is_exact,
            style: start.variant,
            ..Place::new(placement.kind(), placement.position(start.chunk), start.chunk)
        };
        self.starts(tile).into_iter().map(place).collect()
    }
}

/// A kind whose pieces we lay out, be it the game's or a mod's.
pub(super) struct LaidOut<'a> {
    world: &'a World,
    kind: String,
    /// The placement rule, if the kind is one of the game's own.
    placement: Option<Placement>,
    pieces: bool,
    landmark: bool,
}

impl<'a> LaidOut<'a> {
    /// The kinds whose height is known as soon as they are laid out. Others settle on the ground as they are built.
    const FIXED_IN_HEIGHT: [&'static str; 3] = ["stronghold", "mineshaft", "fortress"];

    pub(super) fn new(world: &'a World, kind: String, pieces: bool, landmarks: bool) -> Self {
        let landmark = landmarks && Self::FIXED_IN_HEIGHT.contains(&&*kind);
        Self { world, placement: Placement::of(world.options(), world.dimension(), &kind), kind, pieces, landmark }
    }

    /// This search, or one for positions alone where that tells as much, which is faster and reaches further.
    pub(super) fn fastest(self) -> Box<dyn KindSearch + 'a> {
        let options = self.world.options();
        // Up to Java 1.6, and in a superflat world, some rules are known only to the kinds that are laid out.
        let is_by_rule = options.game.profile().era == Era::Bountiful && options.world_type != WorldType::Flat;
        match self.placement {
            Some(placement) if is_by_rule && self.world.has_stock_structures() && !self.pieces && !self.landmark => {
                Box::new(Placed::new(self.world, placement))
            }
            _ => Box::new(self),
        }
    }

    fn place(&self, start: &StructureStart) -> Place {
        let (BlockPos { x, y, z }, chunk) = (start.landmark, start.chunk);
        let mut place = Place::new(&self.kind, (x, z), chunk);
        if let Some(placement) = &self.placement {
            (place.x, place.z) = placement.position(chunk);
            place.exact = placement.is_exact(self.world.options().seed, self.world.biome_source(), chunk);
        }
        place.landmark = self.landmark.then_some([x, y, z]);
        place.has_portal_room = start.pieces.iter().any(|placed| placed.piece.id() == "SHPR");
        if self.pieces {
            place.pieces = start.pieces.iter().map(Piece::from).collect();
        }
        place
    }
}

impl KindSearch for LaidOut<'_> {
    fn name(&self) -> String {
        self.kind.clone()
    }

    fn cover(&self) -> SearchTiling {
        let extent =
            if self.kind == "stronghold" { SearchExtent::Only(STRONGHOLD_RINGS) } else { SearchExtent::Within(50_000) };
        let slack = if self.placement.is_some() { 0 } else { 16 * Structures::REACH };
        SearchTiling { tile: 64, slack, extent, heavy: false }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        self.world.structures().starts_in(&self.kind, tile).iter().map(|start| self.place(start)).collect()
    }
}

/// Ravines, each at its middle, where it is widest.
pub(super) struct Ravines<'a> {
    pub(super) world: &'a World,
}

impl KindSearch for Ravines<'_> {
    fn name(&self) -> String {
        "ravine".to_owned()
    }

    fn cover(&self) -> SearchTiling {
        SearchTiling { tile: 64, slack: 112, extent: SearchExtent::Within(50_000), heavy: false }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let ravines = self.world.ravines(tile).into_iter().flatten();
        let inside = ravines.filter(|(_, middle)| self.world.border().contains(middle.x, middle.z));
        inside.map(|(chunk, middle)| Place { chunk, ..Place::at("ravine", middle) }).collect()
    }
}

pub(super) struct Spawn<'a> {
    pub(super) world: &'a World,
}

impl KindSearch for Spawn<'_> {
    fn name(&self) -> String {
        "spawn".to_owned()
    }

    fn cover(&self) -> SearchTiling {
        SearchTiling::at_once(self.world.border())
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let spawn = self.world.spawn();
        // Before 1.18 a save stores a y that is not that of the ground.
        let y = self.world.ground_facts().map(|_| spawn.y).filter(|_| self.world.options().spawn.is_none());
        let place =
            Place { y, exact: self.world.spawn_is_exact(), ..Place::new("spawn", (spawn.x, spawn.z), spawn.chunk()) };
        tile.contains(place.chunk).then_some(place).into_iter().collect()
    }
}
