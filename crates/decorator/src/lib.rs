#![doc = include_str!("../README.md")]

mod beta_weather;
mod decorator;
mod feature;
pub mod features;
mod limits;
pub mod loot;
mod row;
mod rules;
mod stock;
pub mod trees;

pub use beta_weather::BetaWeather;
pub use decorator::{BiomeDecorator, Decorator};
pub use feature::{Choice, Feature};
pub use limits::Limits;
pub use row::{Depth, Row, Spot, Tries};
