//! The game's own layers.

mod add_island;
mod biome_init;
mod biome_override;
mod clamp;
mod climate;
mod family;
mod hills;
mod land;
mod mutation;
mod ocean;
mod river;
mod shore;
mod smooth;
mod variety;
mod voronoi;
mod weather;
mod zoom;
mod zoom_lanes;

pub use add_island::AddIslandLayer;
pub use biome_init::BiomeInitLayer;
pub use biome_override::BiomeOverrideLayer;
pub use clamp::ClampLayer;
pub use climate::{AddClimateLayer, AddSpecialLayer, ClimateEdgeLayer, DeepOceanLayer, RemoveTooMuchOceanLayer};
pub use hills::RegionHillsLayer;
pub use land::{AddMushroomIslandLayer, AddSnowLayer, GrowMushroomIslandLayer, IslandLayer};
pub use mutation::{MutatedHillsLayer, RegionNoiseLayer};
pub(crate) use ocean::OceanNoise;
pub use ocean::{OceanEdgeLayer, OceanMixerLayer, OceanTemperatureLayer};
pub use river::{RiverInitLayer, RiverLayer, RiverMixerLayer, SwampRiversLayer};
pub use shore::ShoreLayer;
pub use smooth::SmoothLayer;
pub use variety::{BiomeEdgeLayer, RareBiomeLayer};
pub use voronoi::VoronoiZoom;
pub use weather::{DownfallLayer, DownfallMixerLayer, TemperatureLayer, TemperatureMixerLayer};
pub use zoom::{FuzzyZoomLayer, SmoothZoomLayer, ZoomLayer};
