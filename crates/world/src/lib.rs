#![doc = include_str!("../README.md")]

mod advice;
mod assemble;
mod bedrock_spawn;
mod biome_override;
mod biome_stream;
mod builder;
mod classic;
mod engine;
mod error;
mod export;
mod extension;
mod flat;
mod game_files;
mod heights;
mod job;
mod modern;
mod pack;
mod parts;
pub mod prelude;
mod questions;
mod recipe;
mod replay;
mod save_packs;
mod spawn_climate;
mod spawn_estimate;
mod stock;
mod world;

#[doc(hidden)]
pub use advice::opening_advice;
pub use biome_override::BiomeOverride;
pub use biome_stream::stream_biomes;
pub use builder::WorldBuilder;
pub use classic::patch::Patch;
pub use error::WorldError;
pub use export::{Export, ExportError};
pub use extension::Extension;
pub use game_files::{DataPack, GameFileError};
pub use job::ChunkJob;
pub use modern::land::Land;
pub use pack::{NoteKind, Pack, PackError, PackNote, PackPlace};
pub use parts::Parts;
pub use questions::Stats;
pub use spawn_estimate::estimate_spawn;
pub use world::World;
pub use worldloom_levelsource::{HeightGrid, HeightGridError};
pub use worldloom_modern_terrain::Top;
