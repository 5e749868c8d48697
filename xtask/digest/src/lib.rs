//! Digests for tests: a canonical form of chunks, and the answers that the game and cubiomes have given.

mod canonical;
mod cubiomes_maps;
mod real_chunks;

pub use canonical::{Part, of_bytes, of_stage};
pub use cubiomes_maps::CubiomesMap;
pub use real_chunks::RealChunk;
