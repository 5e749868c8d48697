//! Chunks of named block states, which Java stores from 1.13 as a palette and packed indexes for each section.

mod bits;
mod block_entities;
mod decode;
mod encode;
mod entities;
pub(crate) mod layout;
mod points_of_interest;
mod put_records;
mod put_sections;
mod records;
mod registry;
mod sections;
mod summary;

pub(crate) use decode::{decode, is_paletted};
pub use encode::PalettedEncoder;
pub use registry::{Registry, StockRegistry};
pub use summary::ChunkSummary;

/// The 4×4×4 cells of a section, each of which has one biome.
const SECTION_QUARTS: usize = 64;
/// The fewest bits that the index of a block state takes.
const LEAST_STATE_BITS: u32 = 4;
