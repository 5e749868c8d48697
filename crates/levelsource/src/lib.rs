#![doc = include_str!("../README.md")]

mod beta_level_source;
mod biome_blend;
mod carver;
mod chunk_source;
mod custom_level_source;
mod density;
mod draws;
mod edge;
mod flat_level_source;
mod flat_preset;
mod frost;
mod ground;
mod hell_random_level_source;
mod history;
mod level;
mod light;
mod live_light;
mod random_level_source;
mod scratch;
mod settings;
mod soil;
mod surface;
mod the_end_level_random_level_source;

pub use beta_level_source::BetaLevelSource;
pub use carver::LargeFeature;
pub use chunk_source::{ChunkSource, Populator, population_random};
pub use custom_level_source::{CustomLevelSource, HeightGrid, HeightGridError};
pub use flat_level_source::FlatLevelSource;
pub use flat_preset::{FlatFeature, FlatPreset, PresetError};
pub use hell_random_level_source::HellRandomLevelSource;
pub use history::History;
pub use level::{Level, LevelContext, Memory};
pub use light::Lighting;
pub use random_level_source::RandomLevelSource;
pub use settings::SourceSettings;
pub use the_end_level_random_level_source::TheEndLevelRandomLevelSource;
