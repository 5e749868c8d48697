//! The seed finder.
//!
//! ```
//! use worldloom_model::Game;
//! use worldloom_survey::find::{FindError, Finder, Seeds};
//! use worldloom_world::World;
//!
//! let worlds = World::builder().game(Game::java(1, 16, 5));
//! let finder = Finder::builder(worlds).build(&["jungle within 200 as trees", "desert within 100 of trees"])?;
//! let mut found = Vec::new();
//! finder.search(Seeds::range(0..100_000)).limit(3).run(|hits, _progress| {
//!     found.extend_from_slice(hits);
//!     Ok::<(), FindError>(())
//! })?;
//! let hit = finder.check(found[0])?.expect("it was found");
//! assert_eq!(hit.clauses[1].found[0].kind, "desert");
//! # Ok::<(), FindError>(())
//! ```
//!
//! [`Finder::check`] is the plain twin: it builds a seed's worlds and reads their maps, clause by clause. A [`Search`]
//! gives the same seeds, but first drops most of them in batches, and orders its work by a [`SearchPlan`].
//! [`Finder::any_order`] gives the seeds that find a query's hits soonest, and [`Finder::sift`] searches without threads.

mod any_order;
mod attempts;
mod biome_scan;
mod board;
mod candidate;
mod cells;
mod checkpoint;
mod clause_hit;
mod constellation;
mod error;
mod explain;
mod forecast;
#[cfg(feature = "gpu")]
mod gpu;
mod groups;
mod judge;
mod kinds;
mod land;
mod lists;
mod near_spawn;
mod patches;
mod plan;
mod prefilter;
mod query;
mod report;
mod resolve;
mod room;
mod screen;
mod search;
mod seed_list;
mod seeds;
mod shape;
mod sifter;
mod sites;
mod slots;
mod syntax;
mod things;
mod word;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};
use worldloom_model::{Dimension, Game, Height};
use worldloom_save::{PackContents, nbt};
use worldloom_world::WorldBuilder;

use self::any_order::Solution;
use self::candidate::{EvalMode, SeedCandidate};
pub use self::checkpoint::{Checkpoint, CheckpointError};
pub use self::error::{ClauseError, FindError};
pub use self::explain::{PlanStep, SearchPlan};
pub use self::forecast::Wait;
#[cfg(feature = "gpu")]
pub use self::gpu::Gpu;
pub use self::lists::Lines;
use self::plan::Order;
use self::query::Query;
pub use self::report::{Found, Hit, Met};
use self::screen::Screen;
pub use self::search::{Progress, Search};
pub use self::seed_list::SeedList;
pub use self::seeds::{Seeds, parse_seed};
pub use self::shape::Shape;
use self::sifter::Probes;
pub use self::sifter::Sifted;

/// A seed finder: a parsed query, ready to test seeds. It can be shared between threads.
pub struct Finder {
    query: Query,
    screens: Vec<Screen>,
    order: OnceLock<Order>,
    solution: OnceLock<Option<Arc<Solution>>>,
    probes: Probes,
}

/// The settings from which a [`Finder`] is built.
#[derive(Clone)]
#[must_use]
pub struct FinderBuilder {
    worlds: WorldBuilder,
    dimension: Dimension,
    y: Option<Height>,
    exact_only: bool,
}

impl FinderBuilder {
    /// Sets the dimension for biomes and structures that occur in several. The default is the overworld.
    pub fn dimension(mut self, dimension: Dimension) -> Self {
        self.dimension = dimension;
        self
    }

    /// Sets the height of clauses that state none. Without it, biomes are read at the surface and caves underground.
    pub fn y(mut self, y: Height) -> Self {
        self.y = Some(y);
        self
    }

    /// Drops the seeds that match only by an estimate.
    pub fn exact_only(mut self, exact_only: bool) -> Self {
        self.exact_only = exact_only;
        self
    }

    /// Parses the clauses, all of which a seed must meet. A clause that no seed can meet is refused.
    ///
    /// All that follows a `#` is a comment, and blank lines are passed over.
    pub fn build(&self, clauses: &[impl AsRef<str>]) -> Result<Finder, FindError> {
        let query = Query::new(self, &clauses.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        Ok(Finder {
            screens: Screen::all(&query),
            query,
            order: OnceLock::new(),
            solution: OnceLock::new(),
            probes: Probes::default(),
        })
    }
}

impl Finder {
    /// The most clauses in a query.
    pub const MAX_CLAUSES: usize = 64;
    /// The largest radius of a place, and half its largest width, in blocks.
    pub const MAX_RADIUS: u32 = 100_000;

    /// Starts a finder for the worlds of this game, options and mods. Their seed and dimension are not used.
    pub fn builder(worlds: WorldBuilder) -> FinderBuilder {
        FinderBuilder { worlds, dimension: Dimension::Overworld, y: None, exact_only: false }
    }

    /// Where a seed meets each clause, or `None` if it does not match.
    pub fn check(&self, seed: i64) -> Result<Option<Hit>, FindError> {
        self.game().check_seed(seed).map_err(|lack| FindError::Seeds(lack.to_string()))?;
        let never = AtomicBool::new(false);
        Ok(report::hit(&mut SeedCandidate::new(&self.query, EvalMode::Plain, &never), seed)?)
    }

    /// A search of these seeds, as far as they are [in the game](Seeds::in_game).
    pub fn search(&self, seeds: Seeds) -> Search<'_> {
        Search::new(self, seeds)
    }

    fn game(&self) -> Game {
        self.query.worlds.chosen_options().game
    }

    /// The order in which a search runs its steps, and what each costs. Measuring this takes up to a second.
    pub fn explain(&self) -> Result<SearchPlan, FindError> {
        SearchPlan::measure(self)
    }

    /// A digest of the inputs that shape the finder's worlds beyond their options: the preset, pictures, packs and data packs.
    pub fn inputs_fingerprint(&self) -> String {
        let recipe = self.query.worlds.recipe();
        let packs: Vec<_> = self.query.worlds.packs().iter().map(|pack| pack.text()).collect();
        let texts = serde_json::json!([recipe.options.preset, recipe.options.ocean_margin, packs]);
        let mut digest = Sha256::new_with_prefix(texts.to_string()).chain_update(nbt::write(&recipe.inputs));
        for pack in self.query.worlds.data_packs() {
            match pack.contents() {
                PackContents::Zip(bytes) => digest.update(bytes),
                PackContents::Files(files) => {
                    files
                        .iter()
                        .flat_map(|(path, bytes)| [path.as_bytes(), bytes])
                        .for_each(|part| digest.update(part));
                }
            }
        }
        format!("{:x}", digest.finalize())
    }
}
