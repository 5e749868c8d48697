//! The fast path, which gives the plain twin's bits.
//!
//! Functions run on batches of points. Bounds keep the sky and solid rock from being worked out block by block, and
//! bounded caches let neighbouring chunks share corners, aquifers, biomes and tunnels.

mod aquifers;
mod chunk;
mod columns;
mod field;
mod fill;
mod lattice;
mod points;
mod programs;
mod quarts;
mod skies;
mod surroundings;
mod tops;

use std::sync::Arc;

use worldloom_noise::simd::Isa;

use self::aquifers::Aquifers;
use self::chunk::Tunnels;
use self::field::Field;
use self::lattice::Lattice;
pub(crate) use self::lattice::Spread;
use self::points::Points;
pub(crate) use self::programs::Programs;
use self::quarts::Quarts;
use self::surroundings::SurfaceCache;
pub(crate) use self::tops::Detail;
use crate::Terrain;
use crate::chunk::Columns;
use crate::density::{Frame, Interpreter};
use crate::plan::Plan;

/// The bytes past which the cache of quart columns, and each cache of whole columns of values, starts afresh.
const LATTICE_BYTES: usize = 8 << 20;
const COLUMN_BYTES: usize = 4 << 20;

/// One worker's buffers and caches, which are bounded. Any [`Terrain`] can use it, and one that uses it again is faster.
#[derive(Default)]
pub struct Scratch {
    caches: Option<Box<Caches>>,
}

struct Caches {
    plan: Arc<Plan>,
    seed: i64,
    lattice: Lattice,
    density: Field,
    veins: Field,
    points: Points,
    aquifers: Aquifers,
    quarts: Quarts,
    surface: SurfaceCache,
    tunnels: Tunnels,
    columns: Columns,
    /// Only air, between questions.
    lone_columns: Columns,
}

/// A terrain at work with its caches.
pub(crate) struct Worker<'a> {
    terrain: &'a Terrain,
    plan: &'a Plan,
    programs: &'a Programs,
    caches: &'a mut Caches,
    frame: Frame,
    /// For the rare function that has no program.
    interpreter: Option<Box<Interpreter<'a>>>,
}

impl Scratch {
    /// `None` if the terrain is to run the plain twin.
    pub(crate) fn worker<'a>(&'a mut self, terrain: &'a Terrain) -> Option<Worker<'a>> {
        let Isa::Vector(_) = terrain.noises.isa else { return None };
        let plan = &*terrain.plan;
        let programs = plan.programs();
        let seed = terrain.noises.seed;
        self.caches.take_if(|caches| !Arc::ptr_eq(&caches.plan, &terrain.plan));
        let caches = self.caches.get_or_insert_with(|| {
            Box::new(Caches {
                plan: terrain.plan.clone(),
                seed,
                lattice: Lattice::new(programs),
                density: Field::new(plan, &programs.density),
                veins: Field::new(plan, &programs.veins),
                points: Points::default(),
                aquifers: Aquifers::new(plan),
                quarts: Quarts::new(programs),
                surface: SurfaceCache::default(),
                tunnels: Tunnels::default(),
                columns: Columns::default(),
                lone_columns: Columns::default(),
            })
        });
        caches.trim(seed);
        Some(Worker { terrain, plan, programs, caches, frame: Frame::default(), interpreter: None })
    }
}

impl Caches {
    /// Empties the caches that are full, or all of them for a new seed.
    fn trim(&mut self, seed: i64) {
        let reseeded = std::mem::replace(&mut self.seed, seed) != seed;
        if reseeded {
            self.tunnels.clear();
            self.surface.reseed();
        }
        // The others refer to the lattice's columns.
        let all = reseeded || self.lattice.size() > LATTICE_BYTES;
        if all {
            self.lattice.clear();
        }
        for field in [&mut self.density, &mut self.veins] {
            if all || field.size() > COLUMN_BYTES {
                field.clear();
            }
        }
        if all || self.quarts.size() > COLUMN_BYTES {
            self.quarts.clear();
        }
        if all || self.aquifers.size() > COLUMN_BYTES {
            self.aquifers.clear();
        }
    }
}

impl Worker<'_> {
    /// Turns to another chunk or cell.
    #[inline]
    fn enter(&mut self, frame: Frame) {
        if self.frame != frame {
            self.frame = frame;
            self.interpreter = None;
            self.caches.aquifers.leave_frame(self.programs.aquifers_carry_over());
        }
    }
}
