//! NBT, the binary format of saves.

mod skim;
mod write;

pub(crate) use skim::skim;
pub use worldloom_model::nbt::{Endian, MAX_DEPTH, MAX_MEMORY, NbtError, read};
pub(crate) use worldloom_model::nbt::{Strings, read_within};
pub use write::write;
pub(crate) use write::{Writer, write_with};
