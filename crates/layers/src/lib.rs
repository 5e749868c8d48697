#![doc = include_str!("../README.md")]

mod around;
mod beta_climate;
mod biome_set;
mod cache;
mod coarse;
mod driver;
mod grid;
mod lanes;
mod layer;
mod layers;
mod new_biome;
mod node;
mod overlay;
mod overview;
mod patch;
mod plan;
mod random;
mod rule;
mod search;
mod sieve;
mod source;
mod stack;
mod stock;
mod tables;
mod version;

pub use around::Around;
pub use beta_climate::{BetaClimate, Weather, WeatherSketch};
pub use biome_set::BiomeSet;
pub use coarse::LayerView;
pub use grid::Grid;
pub use layer::Layer;
pub use layers::{
    AddClimateLayer, AddIslandLayer, AddMushroomIslandLayer, AddSnowLayer, AddSpecialLayer, BiomeEdgeLayer,
    BiomeInitLayer, BiomeOverrideLayer, ClampLayer, ClimateEdgeLayer, DeepOceanLayer, DownfallLayer,
    DownfallMixerLayer, FuzzyZoomLayer, GrowMushroomIslandLayer, IslandLayer, MutatedHillsLayer, OceanEdgeLayer,
    OceanMixerLayer, OceanTemperatureLayer, RareBiomeLayer, RegionHillsLayer, RegionNoiseLayer,
    RemoveTooMuchOceanLayer, RiverInitLayer, RiverLayer, RiverMixerLayer, ShoreLayer, SmoothLayer, SmoothZoomLayer,
    SwampRiversLayer, TemperatureLayer, TemperatureMixerLayer, VoronoiZoom, ZoomLayer,
};
pub use new_biome::NewBiome;
pub use random::{CellRng, LayerSeed};
pub use rule::{Rule, Scope};
pub use search::{all_biomes_among, find_biome_position, find_biome_position_evenly};
pub use sieve::Sieve;
pub use source::LayeredBiomes;
pub use stack::{LayerStack, StackError};
pub use worldloom_model::{
    Area, Biome, BiomeScale, BiomeSource, BiomeTable, Game, Height, Scale, WorldOptions, WorldSize, WorldType,
};
pub use worldloom_noise::JavaRandom;
pub use worldloom_noise::simd::Isa;
