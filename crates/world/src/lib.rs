#![doc = include_str!("../README.md")]

mod additions;
mod advice;
mod biome_override;
mod biome_stream;
mod builder;
mod cache;
mod error;
mod export;
mod extension;
mod extent;
mod flat;
mod generator;
mod job;
mod overhang;
mod pack;
mod parts;
mod patch;
mod pipeline;
mod plan;
pub mod prelude;
mod questions;
mod recipe;
mod releases;
mod spawn_area;
mod spawn_estimate;
mod spawn_search;
mod stock;
mod world;

#[doc(hidden)]
pub use advice::opening_advice;
pub use biome_override::BiomeOverride;
pub use biome_stream::stream_biomes;
pub use builder::WorldBuilder;
pub use error::WorldError;
pub use export::{Export, ExportError};
pub use extension::Extension;
pub use job::ChunkJob;
pub use pack::{NoteKind, Pack, PackError, PackNote, PackPlace};
pub use parts::Parts;
pub use patch::Patch;
pub use questions::Stats;
pub use spawn_estimate::estimate_spawn;
pub use world::World;
pub use worldloom_levelsource::{HeightGrid, HeightGridError};
