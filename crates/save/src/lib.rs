//! Reads and writes Java saves from Beta 1.3 to 1.6: `level.dat`, region files and structure files.

mod chunk;
mod error;
mod fields;
mod inflate;
mod level;
pub mod nbt;
mod region;
mod save;
mod structures;

pub use chunk::{UNSET_BIOME, decode_chunk};
pub use error::{Damage, SaveError};
pub use level::{GameMode, LevelData};
pub use region::{Format, Region, StoredChunk};
pub use save::Save;
