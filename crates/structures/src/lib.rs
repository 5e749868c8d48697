#![doc = include_str!("../README.md")]

mod canvas;
mod catalog;
mod feature;
mod frame;
mod layout;
mod order;
mod piece;
pub mod placement;
mod plan;
mod regions;
mod rules;
#[doc(hidden)]
pub mod shared;
mod site;
mod start;
pub mod start_rule;
mod stock;
mod structures;
mod windows;

pub use canvas::Canvas;
pub use catalog::stock_features;
pub use feature::StructureFeature;
pub use frame::{Doorway, Facing, Frame};
pub use layout::{Drawn, Layout, PieceWeight};
pub use piece::{PlacedPiece, StructurePiece};
pub use plan::{Plan, PlanError};
pub use site::Site;
pub use start::StructureStart;
pub use stock::stock_loot;
pub use structures::Structures;
pub use windows::SplitPiece;
