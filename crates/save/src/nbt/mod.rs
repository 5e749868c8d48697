//! NBT, the binary format of saves.

mod format;
mod read;
mod write;

pub(crate) use format::Strings;
pub(crate) use read::read_within;
pub use read::{Endian, MAX_DEPTH, MAX_MEMORY, NbtError, read};
pub use write::write;
pub(crate) use write::{Writer, write_with};
