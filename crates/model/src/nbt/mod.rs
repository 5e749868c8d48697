//! Reading NBT, the binary format of saves and templates.

mod format;
mod read;

#[doc(hidden)]
pub use format::{Strings, kind};
#[doc(hidden)]
pub use read::read_within;
pub use read::{Endian, MAX_DEPTH, MAX_MEMORY, NbtError, read};
