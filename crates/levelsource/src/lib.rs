//! Terrain, carvers and light: the chunk sources, and the [`Level`] that decoration works on.

mod biome_blend;
mod carver;
mod chunk_source;
mod density;
mod draws;
mod edge;
mod ground;
mod hell_random_level_source;
mod history;
mod level;
mod live_light;
mod random_level_source;
mod settings;
mod soil;
mod surface;
mod the_end_level_random_level_source;

pub use carver::LargeFeature;
pub use chunk_source::{ChunkSource, Populator, population_random};
pub use hell_random_level_source::HellRandomLevelSource;
pub use history::History;
pub use level::{Level, LevelContext};
pub use random_level_source::RandomLevelSource;
pub use settings::SourceSettings;
pub use the_end_level_random_level_source::TheEndLevelRandomLevelSource;
