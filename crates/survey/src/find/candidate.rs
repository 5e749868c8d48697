//! The seed that is being judged, and what has been worked out from it.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use worldloom_climate::{BiomeFilter, Overworld};
use worldloom_layers::LayeredBiomes;
use worldloom_model::{Area, BiomeSource, ChunkArea, ChunkPos, Dimension, Height};
use worldloom_structures::placement::Scatter;
use worldloom_world::{Surveyor, World, WorldError, estimate_spawn};

use super::cells::{TileKey, WantedCells};
use super::clause_hit::Attempt;
use super::land::Reseeding;
use super::query::Query;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EvalMode {
    /// Whole worlds are built and read, as any other command would.
    Plain,
    /// Every shortcut is used.
    Fast,
}

/// The seed that is being judged. Each part of its world is made when a clause first needs it, and a worker reuses one
/// `SeedCandidate` for all its seeds.
pub(super) struct SeedCandidate<'a> {
    pub(super) query: &'a Query,
    pub(super) eval_mode: EvalMode,
    pub(super) seed: i64,
    stop: &'a AtomicBool,
    dimensions: [Seeded; 3],
    spawn: Cell<Option<(i32, i32)>>,
    /// A cache of biome tiles, shared by the nested places around this seed's many hits.
    pub(super) tiles: RefCell<HashMap<TileKey, Option<Rc<WantedCells>>>>,
    /// The attempts that earlier seeds with the same low 32 bits had, by the address of their scatter and their tile.
    /// `None` unless the previous seed had those bits too.
    shared_attempts: Option<RefCell<SharedAttempts>>,
    /// By clause, the anchors of the last family of sisters that had any.
    anchors: RefCell<Vec<Option<Anchors<'a>>>>,
}

/// The attempts of a clause around which its children have the attempts that they need.
#[derive(Clone)]
struct Anchors<'a> {
    attempts: Rc<[Attempt<'a>]>,
    /// The seed that they were found in, and how many of its upper bits do not matter to them.
    seed: i64,
    upper_bits: u32,
}

type SharedAttempts = HashMap<(usize, ChunkArea), Vec<ChunkPos>>;

/// The most tiles whose attempts are kept.
const MOST_SHARED: usize = 256;

#[derive(Default)]
struct Seeded {
    layers: Option<LayeredBiomes>,
    climate: OnceCell<Box<Overworld>>,
    source: OnceCell<Option<Arc<dyn BiomeSource>>>,
    world: OnceCell<Box<World>>,
    /// Kept from seed to seed, with its buffers.
    surveyor: OnceCell<Option<RefCell<Surveyor>>>,
}

impl<'a> SeedCandidate<'a> {
    pub(super) fn new(query: &'a Query, eval_mode: EvalMode, stop: &'a AtomicBool) -> Self {
        let mut dimensions = <[Seeded; 3]>::default();
        for dimension in query.nodes.iter().map(|node| node.dimension).chain([Dimension::Overworld]) {
            if let (Reseeding::Layers(stack), EvalMode::Fast) = (&query.land(dimension).source, eval_mode) {
                dimensions[dimension as usize].layers = Some(stack.seed(0));
            }
        }
        Self {
            query,
            eval_mode,
            seed: 0,
            stop,
            dimensions,
            spawn: Cell::new(None),
            tiles: RefCell::default(),
            shared_attempts: None,
            anchors: RefCell::new(vec![None; query.nodes.len()]),
        }
    }

    pub(super) fn reseed(&mut self, seed: i64) {
        let before = std::mem::replace(&mut self.seed, seed);
        if before == seed {
            return;
        }
        if before as u32 == seed as u32 {
            self.shared_attempts.get_or_insert_default();
        } else {
            self.shared_attempts = None;
        }
        self.spawn.set(None);
        self.tiles.get_mut().clear();
        for Seeded { layers, climate, source, world, .. } in &mut self.dimensions {
            layers.iter_mut().for_each(|layers| layers.reseed(seed));
            (*climate, *source, *world) = Default::default();
        }
    }

    /// Fails once the search is stopped. One seed can take seconds, so long loops ask.
    pub(super) fn go_on(&self) -> Result<(), WorldError> {
        if self.stop.load(Ordering::Relaxed) { Err(WorldError::Cancelled) } else { Ok(()) }
    }

    /// Adds the attempts inside `tile` to `out`.
    pub(super) fn attempts(&self, scatter: &'a Scatter, tile: ChunkArea, out: &mut Vec<ChunkPos>) {
        let Some(shared) = self.shared_attempts.as_ref().filter(|_| scatter.seed_bits() == u32::BITS) else {
            return scatter.attempts(self.seed, tile, out);
        };
        let mut shared = shared.borrow_mut();
        if shared.len() >= MOST_SHARED {
            shared.clear();
        }
        out.extend_from_slice(shared.entry((std::ptr::from_ref(scatter).addr(), tile)).or_insert_with(|| {
            let mut chunks = Vec::new();
            scatter.attempts(self.seed, tile, &mut chunks);
            chunks
        }));
    }

    /// The anchors of a clause, if they were kept from a sister of this seed.
    pub(super) fn anchors(&self, index: usize) -> Option<Rc<[Attempt<'a>]>> {
        let anchors = self.anchors.borrow();
        let kept = anchors[index].as_ref().filter(|kept| (kept.seed ^ self.seed) << kept.upper_bits == 0);
        kept.map(|kept| Rc::clone(&kept.attempts))
    }

    pub(super) fn keep_anchors(&self, index: usize, attempts: Rc<[Attempt<'a>]>) {
        let upper_bits = u64::BITS - self.query.seed_bits(index);
        self.anchors.borrow_mut()[index] = Some(Anchors { attempts, seed: self.seed, upper_bits });
    }

    pub(super) fn layers(&self, dimension: Dimension) -> Option<&LayeredBiomes> {
        self.dimensions[dimension as usize].layers.as_ref()
    }

    pub(super) fn climate(&self, filter: &BiomeFilter) -> &Overworld {
        self.dimensions[Dimension::Overworld as usize].climate.get_or_init(|| Box::new(filter.world(self.seed)))
    }

    pub(super) fn biomes(&self, dimension: Dimension) -> Result<&dyn BiomeSource, WorldError> {
        if let Some(layers) = self.layers(dimension) {
            return Ok(layers);
        }
        let reseed =
            || (self.eval_mode == EvalMode::Fast).then(|| self.query.land(dimension).reseed(self.seed)).flatten();
        match self.dimensions[dimension as usize].source.get_or_init(reseed) {
            Some(source) => Ok(&**source),
            None => Ok(self.world(dimension)?.biome_source()),
        }
    }

    /// The biome source that can be read at `y`. Only a whole world knows its ground.
    pub(super) fn biomes_at(&self, dimension: Dimension, y: Height) -> Result<&dyn BiomeSource, WorldError> {
        if y == Height::Ground { Ok(self.world(dimension)?.biome_source()) } else { self.biomes(dimension) }
    }

    /// The surveyor of this seed's land, where the game tests its land.
    pub(super) fn surveyor(&self, dimension: Dimension) -> Option<RefMut<'_, Surveyor>> {
        let make = || self.query.land(dimension).template.surveyor().map(RefCell::new);
        let mut surveyor = self.dimensions[dimension as usize].surveyor.get_or_init(make).as_ref()?.borrow_mut();
        surveyor.reseed(self.seed);
        Some(surveyor)
    }

    /// The blocks that hold this seed's spawn, where those cost much less than the spawn.
    pub(super) fn spawn_bounds(&self) -> Result<Option<Area>, WorldError> {
        let template = &self.query.land(Dimension::Overworld).template;
        let keep =
            |climate| &**self.dimensions[Dimension::Overworld as usize].climate.get_or_init(|| Box::new(climate));
        Ok(template.spawn_bounds_of(self.seed, self.biomes(Dimension::Overworld)?, keep))
    }

    pub(super) fn spawn(&self) -> Result<(i32, i32), WorldError> {
        let template = &self.query.land(Dimension::Overworld).template;
        let spawn = match self.spawn.get() {
            Some(known) => known,
            None if self.eval_mode == EvalMode::Fast && !template.has_blocks() => {
                let mut options = template.options().clone();
                options.seed = self.seed;
                match self.surveyor(Dimension::Overworld).map(|mut surveyor| surveyor.spawn().pos) {
                    Some(pos) => (pos.x, pos.z),
                    None => estimate_spawn(&options, self.biomes(Dimension::Overworld)?),
                }
            }
            None => self.world(Dimension::Overworld).map(|world| (world.spawn().x, world.spawn().z))?,
        };
        self.spawn.set(Some(spawn));
        Ok(spawn)
    }

    pub(super) fn world(&self, dimension: Dimension) -> Result<&World, WorldError> {
        let slot = &self.dimensions[dimension as usize].world;
        if let Some(world) = slot.get() {
            return Ok(world);
        }
        let world = self.query.worlds.clone().seed(self.seed).dimension(dimension).build()?;
        Ok(slot.get_or_init(|| Box::new(world)))
    }
}
