#![doc = include_str!("../README.md")]

mod beta_weather;
mod decorator;
mod feature;
pub mod features;
mod limits;
pub mod loot;
mod row;
mod rules;
mod spot;
mod stock;
pub mod trees;
mod tries;
mod variety;

pub use beta_weather::BetaWeather;
pub use decorator::{BiomeDecorator, Decorator};
pub use feature::{Choice, Feature};
pub use limits::{EndZone, Limits};
pub use row::Row;
pub use spot::{Depth, Spot};
pub use tries::Tries;
pub use variety::{Pick, Variety};
