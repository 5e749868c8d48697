//! Ores, trees, plants, lakes, dungeons and loot: the [`Feature`]s, and the [`Row`]s that say where each biome puts them.
//!
//! ```
//! use worldloom_decorator::{Feature, trees::TreeFeature};
//! use worldloom_levelsource::Level;
//! use worldloom_model::{Block, BlockPos, Game};
//! use worldloom_noise::JavaRandom;
//!
//! let mut level = Level::scratch(Game::java(1, 6, 4));
//! let foot = BlockPos::new(16, 64, 16);
//! assert!(TreeFeature::OAK.place(&mut level, &mut JavaRandom::new(1), foot));
//! assert_eq!(level.block(foot), Block::LOG);
//! ```

mod decorator;
mod feature;
pub mod features;
mod limits;
pub mod loot;
mod row;
mod rules;
mod stock;
pub mod trees;

pub use decorator::{BiomeDecorator, Decorator};
pub use feature::{Choice, Feature};
pub use limits::Limits;
pub use row::{Depth, Row, Spot, Tries};
pub use stock::BetaWeather;
