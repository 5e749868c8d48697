//! A whole world from a game, options and a seed: the stock parts put together, the spawn search, the population order,
//! and streaming on all cores.
//!
//! ```
//! use worldloom_model::{Block, ChunkPos, Game};
//! use worldloom_world::World;
//!
//! let world = World::builder().game(Game::java(1, 6, 4)).seed(404).build()?;
//! let pos = ChunkPos::new(100, -40);
//! let chunk = world.chunk(pos).expect("a Java world has every chunk");
//! assert_eq!(chunk.block(pos.block(0, 0, 0)), Block::BEDROCK);
//! # Ok::<(), worldloom_world::WorldError>(())
//! ```

mod additions;
mod biome_override;
mod biome_stream;
mod builder;
mod cache;
mod error;
mod export;
mod extension;
mod flat;
mod generator;
mod job;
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
