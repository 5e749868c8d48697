//! The game's own layers.

mod biome_init;
mod biome_override;
mod hills;
mod land;
mod river;
mod shore;
mod smooth;
mod voronoi;
mod weather;
mod zoom;

pub use biome_init::BiomeInitLayer;
pub use biome_override::BiomeOverrideLayer;
pub use hills::RegionHillsLayer;
pub use land::{AddIslandLayer, AddMushroomIslandLayer, AddSnowLayer, GrowMushroomIslandLayer, IslandLayer};
pub use river::{RiverInitLayer, RiverLayer, RiverMixerLayer, SwampRiversLayer};
pub use shore::ShoreLayer;
pub use smooth::SmoothLayer;
pub use voronoi::VoronoiZoom;
pub use weather::{DownfallLayer, DownfallMixerLayer, TemperatureLayer, TemperatureMixerLayer};
pub use zoom::{FuzzyZoomLayer, SmoothZoomLayer, ZoomLayer};
