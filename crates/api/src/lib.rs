#![doc = include_str!("../README.md")]

mod files;
mod recent;
mod refusal;
mod request;
mod routes;
mod setup;
mod worlds;

use std::path::PathBuf;

use serde_json::Value;
use worldloom_save::Save;
use worldloom_survey::find::Finder;
use worldloom_world::WorldBuilder;

use crate::recent::Recent;
pub use crate::refusal::Refusal;
pub use crate::request::Request;
pub use crate::routes::Effort;
use crate::setup::Setup;
use crate::worlds::Worlds;

/// Answers the page's requests. It can be shared between threads.
pub struct Api {
    worlds: Worlds,
    /// A search comes in many slices, which share one plan.
    finders: Recent<String, Finder>,
    cache: Option<PathBuf>,
    flags: Vec<String>,
}

/// The body of an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Anything but a tile or a save.
    Json(Value),
    /// A tile's cells, or a zipped save.
    Bytes(Vec<u8>),
}

impl Api {
    /// The page starts on the world of `base`, and every world that it shows has that builder's mods.
    pub fn new(base: WorldBuilder) -> Self {
        Self::of_save(base, None)
    }

    /// The same, where `base` may be the world of a save, whose stored blocks the page can then draw.
    pub fn of_save(base: WorldBuilder, save: Option<Save>) -> Self {
        Self { worlds: Worlds::new(Setup::new(base, save)), finders: Recent::new(4), cache: None, flags: Vec::new() }
    }

    /// Keeps the climate tables in a folder. Without one, each request measures them again.
    #[must_use]
    pub fn cache(self, folder: Option<PathBuf>) -> Self {
        Self { cache: folder, ..self }
    }

    /// Adds words, such as `--pack` and its file, to the command lines that the page offers to copy.
    #[must_use]
    pub fn command_flags(self, flags: Vec<String>) -> Self {
        Self { flags, ..self }
    }

    /// Answers a request, on the current `rayon` pool.
    pub fn answer(&self, request: Request) -> Result<Answer, Refusal> {
        routes::answer(self, request)
    }
}

impl Answer {
    /// The answer as it is sent.
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Json(value) => value.to_string().into_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}
