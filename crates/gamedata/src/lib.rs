#![doc = include_str!("../README.md")]

mod biome;
mod carver;
mod check;
mod density;
mod dimension;
mod error;
mod files;
mod game_data;
mod id;
mod json;
pub mod limits;
mod manifest;
mod pack;
mod providers;
mod settings;
mod surface;
mod tag;
mod versions;
mod worldgen;

pub use biome::{BiomeSettings, BiomeSource, ClimateBox};
pub use carver::{Canyon, Carver, CarverShape, Cave};
pub use density::{Binary, BlendedScales, Density, Knot, Marker, Rarity, ShaperPart, Shift, Spline, Unary};
pub use dimension::{DimensionType, Generator, Stem};
pub use error::DataError;
pub use files::Files;
pub use game_data::{Change, GameData, Part};
pub use id::Id;
pub use json::{Document, Json};
pub use pack::Pack;
pub use providers::{Anchor, FloatProvider, HeightProvider, HeightSpread};
pub use settings::{NoiseParameters, NoiseSettings, PreliminarySurface, Router, Shaping, Slide};
pub use surface::{Condition, Level, Rule};
pub use tag::{Member, Tag, Tags};
pub use worldgen::Worldgen;
