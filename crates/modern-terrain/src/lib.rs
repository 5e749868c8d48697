#![doc = include_str!("../README.md")]

mod aquifer;
mod beard;
mod biomes;
mod blueprint;
mod carver;
mod chunk;
mod density;
mod error;
mod fast;
mod ground;
mod palette;
mod places;
mod plain;
mod plan;
mod queries;
mod random;
mod stock;
mod surface;
mod terrain;
mod veins;
mod versions;

pub use beard::{Adaptation, Beards, Piece};
pub use biomes::BiomeId;
pub use blueprint::{Blueprint, Preset};
pub use chunk::{LandStage, TerrainChunk};
pub use error::TerrainError;
pub use fast::Scratch;
pub use ground::{Heightmap, Top};
pub use palette::{Matter, State};
pub use places::{Ravine, Vein};
pub use random::{PlaceRandom, legacy_noise};
pub use stock::stock;
pub use terrain::Terrain;
pub use veins::Ore;
