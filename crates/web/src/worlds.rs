//! From the page's header to worlds.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use lru::LruCache;
use worldloom_model::{Biome, Dimension, TypedSeed, WorldOptions, WorldType};
use worldloom_world::{World, WorldBuilder};

use crate::params::Params;
use crate::refusal::{Refusal, Result};

/// How many worlds are cached. Each keeps its spawn area, which takes up to 60 MB.
const KEPT: NonZeroUsize = NonZeroUsize::new(4).unwrap();
/// The most characters of a seed's text.
pub(crate) const LONGEST_SEED: usize = 256;

pub(crate) struct Worlds {
    base: WorldBuilder,
    recent: Mutex<LruCache<Key, Arc<World>>>,
}

/// A world's options, whether it is a dedicated server's, and its dimension.
type Key = (WorldOptions, bool, Dimension);

impl Worlds {
    pub(crate) fn new(base: WorldBuilder) -> Self {
        Self { base, recent: Mutex::new(LruCache::new(KEPT)) }
    }

    /// The options with which the page opens.
    pub(crate) fn defaults(&self) -> &WorldOptions {
        self.base.chosen_options()
    }

    /// Whether the page opens on the worlds of the game's dedicated server.
    pub(crate) fn is_server_by_default(&self) -> bool {
        self.base.is_made_by_server()
    }

    /// Whether a request asks for such a world.
    pub(crate) fn is_server(&self, params: &Params) -> Result<bool> {
        params.or("server", self.is_server_by_default())
    }

    /// The defaults, as a request changes them.
    pub(crate) fn options(&self, params: &Params) -> Result<WorldOptions> {
        let defaults = self.defaults();
        let mut options = defaults.clone();
        options.game = params.or("game", options.game)?;
        // What the server was started with does not follow the page into a game that lacks it.
        if options.game != defaults.game {
            options.drop_lacking();
        }
        options.world_type = params.or("type", options.world_type)?;
        let biome = if options.world_type == WorldType::SingleBiome { options.biome } else { Biome::PLAINS };
        options.biome = params.or("single-biome", biome)?;
        options.structures = params.or("structures", options.structures)?;
        options.size = params.or("size", options.size)?;
        options.platform = params.or("platform", options.platform)?;
        options.biome_scale = params.or("biome-scale", options.biome_scale)?;
        options.floating_islands = params.or("floating-islands", options.floating_islands)?;
        let text = params.text("seed").unwrap_or_default();
        if text.chars().count() > LONGEST_SEED {
            return Err(Refusal::bad(format!("the seed is over {LONGEST_SEED} characters long\nhint: shorten it")));
        }
        options.seed = match TypedSeed::read(text, options.game) {
            Some(typed) => options.game.check_seed(typed.seed)?,
            None => options.game.narrow_seed(options.seed),
        };
        // A save's spawn and preset say nothing of another world.
        options.spawn = options.spawn.filter(|_| (options.game, options.seed) == (defaults.game, defaults.seed));
        options.preset = options.preset.filter(|_| options.world_type == defaults.world_type);
        Ok(options)
    }

    /// A builder with these options and the server's mods.
    pub(crate) fn builder(&self, options: WorldOptions) -> WorldBuilder {
        let is_finite = options.bounds(Dimension::Overworld).is_some();
        let builder = self.base.clone().options(options);
        if is_finite { builder } else { builder.ocean_margin(0) }
    }

    /// The world of a request.
    pub(crate) fn chosen(&self, params: &Params) -> Result<Arc<World>> {
        self.get(self.options(params)?, self.is_server(params)?, params.or("dimension", Dimension::Overworld)?)
    }

    pub(crate) fn get(&self, options: WorldOptions, server: bool, dimension: Dimension) -> Result<Arc<World>> {
        let build = || self.builder(options.clone()).made_by_server(server).dimension(dimension).build().map(Arc::new);
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Arc::clone(recent.try_get_or_insert((options.clone(), server, dimension), build)?))
    }
}
