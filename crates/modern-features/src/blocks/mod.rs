//! The table of block states: their properties, shapes and light. No jar holds one.

mod block_entities;
mod catalogue;
mod family;
mod fields;
mod light;
mod names;
mod property;
mod set;
mod shape;
mod state;
mod traits;
mod turn;

pub use catalogue::BlockType;
pub use family::Family;
pub use property::Property;
pub use set::StateSet;
pub use state::State;
pub use traits::Fluid;
pub(crate) use traits::{BLOCKS_MOTION, HAS_BLOCK_ENTITY, HEIGHTMAP_BITS, NOT_AIR, POST_PROCESSED};
