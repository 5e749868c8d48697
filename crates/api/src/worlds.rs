//! From the page's header to worlds.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use worldloom_model::{Biome, Dimension, TypedSeed, WorldOptions, WorldType};
use worldloom_save::Save;
use worldloom_world::{World, WorldBuilder};

use crate::Request;
use crate::files::{Dropped, Files, MOST_FILES};
use crate::recent::Recent;
use crate::refusal::{Refusal, Result};
use crate::setup::Setup;

/// How many worlds are cached. Each keeps its spawn area, which takes up to 60 MB.
const KEPT: usize = 4;
/// The most characters of a seed's text.
pub(crate) const LONGEST_SEED: usize = 256;

pub(crate) struct Worlds {
    pub(crate) files: Files,
    first_setup: Arc<Setup>,
    /// By the list of dropped files that changes the first setup.
    setups: Recent<String, Setup>,
    recent: Recent<(String, WorldOptions, Dimension), World>,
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
fn changed(mut options: WorldOptions, request: &Request) -> Result<WorldOptions> {
    for (field, value) in fields(&options).into_iter().filter(|(field, _)| field != "seed") {
        let Some(name) = address_name(&field).filter(|name| request.text(name).is_some()) else { continue };
        let mut all = json!(options);
        all[field] = if value.is_boolean() { request.need::<bool>(&name)?.into() } else { request.text(&name).into() };
        options = serde_json::from_value(all).map_err(|cause| Refusal::bad(format!("{name}: {cause}")))?;
    }
    Ok(options)
}

impl Setup {
    /// The options with which the page opens.
    pub(crate) fn defaults(&self) -> &WorldOptions {
        self.base.chosen_options()
    }

    /// The defaults, as a request changes them.
    pub(crate) fn options(&self, request: &Request) -> Result<WorldOptions> {
        let defaults = self.defaults();
        let mut options = defaults.clone();
        options.game = request.or("game", options.game)?;
        // What the server was started with does not follow the page into a game that lacks it.
        if options.game != defaults.game {
            options.drop_lacking();
        }
        if request.or("type", options.world_type)? != WorldType::SingleBiome {
            options.biome = Biome::PLAINS;
        }
        let mut options = changed(options, request)?;
        let text = request.text("seed").unwrap_or_default();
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

    /// A builder with these options, and the setup's mods and files.
    pub(crate) fn builder(&self, options: WorldOptions) -> WorldBuilder {
        self.builder_for(options.game).clone().options(options)
    }

    /// The setup's save, if it has the seed of these options.
    pub(crate) fn save_of(&self, options: &WorldOptions) -> Option<&Save> {
        self.save.as_ref().filter(|_| options.seed == self.defaults().seed)
    }
}

impl Worlds {
    pub(crate) fn new(first: Setup) -> Self {
        Self { files: Files::new(), first_setup: Arc::new(first), setups: Recent::new(2), recent: Recent::new(KEPT) }
    }

    /// The setup that no dropped file has changed.
    pub(crate) fn first_setup(&self) -> &Setup {
        &self.first_setup
    }

    /// The setup with the files of a request: `files=ID,ID`. A save's id may be followed by `@GAME`.
    pub(crate) fn setup(&self, request: &Request) -> Result<Arc<Setup>> {
        let Some(list) = request.text("files") else { return Ok(Arc::clone(&self.first_setup)) };
        if list.split(',').count() > MOST_FILES {
            return Err(Refusal::bad(format!("the page takes {MOST_FILES} files at once\nhint: remove one")));
        }
        self.setups.get_or(list.to_owned(), || {
            let (mut setup, mut files) = (Setup::clone(&self.first_setup), Vec::new());
            for entry in list.split(',') {
                let (id, game) = entry.split_once('@').map_or((entry, None), |(id, game)| (id, Some(game)));
                let file = self.files.get(id)?;
                if let Dropped::Save(save) = &*file {
                    setup = setup.with_save(save, game.map(str::parse).transpose()?)?;
                }
                files.push(file);
            }
            Ok(files.iter().fold(setup, |setup, file| setup.with(file)))
        })
    }

    /// The builder of a request's world, in no dimension yet.
    pub(crate) fn builder(&self, request: &Request) -> Result<WorldBuilder> {
        let setup = self.setup(request)?;
        Ok(setup.builder(setup.options(request)?))
    }

    /// The world of a request.
    pub(crate) fn chosen(&self, request: &Request) -> Result<Arc<World>> {
        self.get(request, self.builder(request)?, request.or("dimension", Dimension::Overworld)?)
    }

    /// A dimension of a builder that has the request's files.
    pub(crate) fn get(&self, request: &Request, builder: WorldBuilder, dimension: Dimension) -> Result<Arc<World>> {
        let key = (request.text("files").unwrap_or_default().to_owned(), builder.chosen_options().clone(), dimension);
        Ok(self.recent.get_or(key, || builder.dimension(dimension).build())?)
    }
}
