#![doc = include_str!("../README.md")]

mod beta_climate;
mod biome_set;
mod driver;
mod grid;
mod lanes;
mod layer;
mod layers;
mod new_biome;
mod overlay;
mod overview;
mod patch;
mod random;
mod rule;
mod search;
mod sieve;
mod source;
mod stack;
mod stock;
mod tables;
mod version;

pub use beta_climate::{BetaClimate, Weather, WeatherSketch};
pub use biome_set::BiomeSet;
pub use grid::Grid;
pub use layer::Layer;
pub use layers::*;
pub use new_biome::NewBiome;
pub use random::{CellRng, LayerSeed};
pub use rule::{Around, Rule, Scope};
pub use search::{all_biomes_among, find_biome_position, find_biome_position_evenly};
pub use sieve::Sieve;
pub use source::LayeredBiomes;
pub use stack::{LayerStack, StackError};
pub use worldloom_model::{
    Area, Biome, BiomeScale, BiomeSource, BiomeTable, Game, Height, Scale, WorldOptions, WorldSize, WorldType,
};
pub use worldloom_noise::JavaRandom;
pub use worldloom_noise::simd::Isa;
