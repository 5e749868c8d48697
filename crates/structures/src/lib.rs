//! Villages, strongholds, mineshafts, fortresses, temples and huts: where they start, their pieces and their blocks.
//!
//! A [`StructureFeature`] says where one kind starts and lays out a [`StructureStart`]; each [`StructurePiece`] of that
//! builds its part of a window on a [`Canvas`]. [`Structures`] does this for all kinds of one dimension.
//!
//! ```
//! use std::sync::Arc;
//! use worldloom_model::{Biome, BlockPos, Dimension, Game, WorldOptions};
//! use worldloom_structures::{Site, Structures, stock_features};
//!
//! let options = WorldOptions::new(Game::java(1, 6, 4), 42);
//! let site = Site::new(&options, Dimension::Overworld, Arc::new(Biome::PLAINS));
//! let structures = Structures::new(site, stock_features(&options, Dimension::Overworld, None));
//! let village = structures.find_nearest("village", BlockPos::new(0, 64, 0), 2000).expect("plains are full of them");
//! assert_eq!(village.pieces[0].piece.id(), "ViStart");
//! ```

mod canvas;
mod feature;
mod frame;
mod layout;
mod piece;
pub mod placement;
mod plan;
mod regions;
mod rules;
mod start;
pub mod start_rule;
mod stock;
mod structures;

pub use canvas::Canvas;
pub use feature::{Site, StructureFeature};
pub use frame::{Doorway, Facing, Frame};
pub use layout::{Drawn, Layout, PieceWeight};
pub use piece::{PlacedPiece, StructurePiece};
pub use plan::{Plan, PlanError};
pub use start::StructureStart;
pub use stock::stock_features;
pub use structures::Structures;
