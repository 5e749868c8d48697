//! From the page's header to worlds.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use lru::LruCache;
use serde_json::{Map, Value, json};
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
    /// The base without the data packs, which were written for its own game.
    base_of_other_games: WorldBuilder,
    recent: Mutex<LruCache<(WorldOptions, Dimension), Arc<World>>>,
}

/// The options that the page's address cannot change.
const FIXED: [&str; 4] = ["bonus_chest", "spawn", "preset", "ocean_margin"];

/// The name that the page's address has for a field of the serialised options.
fn address_name(field: &str) -> Option<String> {
    match field {
        "biome" => Some("single-biome".to_owned()),
        "made_by_server" => Some("server".to_owned()),
        _ => (!FIXED.contains(&field)).then(|| field.replace('_', "-")),
    }
}

fn fields(options: &WorldOptions) -> Map<String, Value> {
    json!(options).as_object().cloned().unwrap_or_default()
}

/// Options as the page's address spells them.
pub(crate) fn header(options: &WorldOptions) -> Value {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    fields(options).into_iter().filter_map(|(field, value)| Some((address_name(&field)?, text(value)))).collect()
}

/// `options` as a request changes them, but for the seed, which may be any text.
fn changed(mut options: WorldOptions, params: &Params) -> Result<WorldOptions> {
    for (field, value) in fields(&options).into_iter().filter(|(field, _)| field != "seed") {
        let Some(name) = address_name(&field).filter(|name| params.text(name).is_some()) else { continue };
        let mut all = json!(options);
        all[field] = if value.is_boolean() { params.need::<bool>(&name)?.into() } else { params.text(&name).into() };
        options = serde_json::from_value(all).map_err(|cause| Refusal::bad(format!("{name}: {cause}")))?;
    }
    Ok(options)
}

impl Worlds {
    pub(crate) fn new(base: WorldBuilder) -> Self {
        Self { base_of_other_games: base.clone().for_other_games(), base, recent: Mutex::new(LruCache::new(KEPT)) }
    }

    /// The options with which the page opens.
    pub(crate) fn defaults(&self) -> &WorldOptions {
        self.base.chosen_options()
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
        if params.or("type", options.world_type)? != WorldType::SingleBiome {
            options.biome = Biome::PLAINS;
        }
        let mut options = changed(options, params)?;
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
        let base = if options.game == self.defaults().game { &self.base } else { &self.base_of_other_games };
        base.clone().options(options)
    }

    /// The world of a request.
    pub(crate) fn chosen(&self, params: &Params) -> Result<Arc<World>> {
        self.get(self.options(params)?, params.or("dimension", Dimension::Overworld)?)
    }

    pub(crate) fn get(&self, options: WorldOptions, dimension: Dimension) -> Result<Arc<World>> {
        let build = || self.builder(options.clone()).dimension(dimension).build().map(Arc::new);
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Arc::clone(recent.try_get_or_insert((options.clone(), dimension), build)?))
    }
}
