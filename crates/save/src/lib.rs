#![doc = include_str!("../README.md")]

mod atomic;
mod chunk;
#[doc(hidden)]
pub mod clock;
mod console;
mod dialect;
mod editor;
mod error;
mod extending;
mod fields;
mod guard;
mod level;
mod merging;
pub mod nbt;
mod new_folder;
mod outline;
mod pack_contents;
mod packing;
mod paletted;
mod recipe;
mod region;
mod replacing;
mod save;
mod session;
mod storage;
mod structures;
mod writer;

pub use atomic::AtomicFile;
pub use chunk::{ChunkEncoder, UNSET_BIOME, decode_chunk, stored_biome, upgraded_by};
pub use console::{ConsoleChunk, Conversion};
pub use editor::SaveEditor;
pub use error::{Damage, SaveError};
pub use guard::check_output;
pub use level::{GameMode, LevelData, StatedRelease};
pub use outline::{Circle, Outline, Shard};
pub use pack_contents::PackContents;
pub use paletted::{ChunkSummary, PalettedEncoder, Registry, StockRegistry};
pub use recipe::Recipe;
pub use region::{EncodedChunk, Format, Region, StoredChunk};
pub use save::Save;
pub use session::SessionLock;
pub use structures::StructureFiles;
pub use writer::SaveWriter;
