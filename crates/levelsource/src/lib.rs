//! Terrain, carvers and light: the chunk sources, and the [`Level`] that decoration works on.

mod chunk_source;
mod level;

pub use chunk_source::{ChunkSource, Populator, population_random};
pub use level::Level;
