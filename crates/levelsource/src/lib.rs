//! Terrain, carvers and light: the chunk sources, and the [`Level`] that decoration works on.

mod chunk_source;
mod history;
mod level;
mod live_light;

pub use chunk_source::{ChunkSource, Populator, population_random};
pub use history::History;
pub use level::{Level, LevelContext};
