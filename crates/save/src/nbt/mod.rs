//! NBT, the binary format of saves.

mod read;
mod write;

pub(crate) use read::read_within;
pub use read::{Endian, MAX_DEPTH, MAX_MEMORY, NbtError, read};
pub(crate) use write::Writer;
pub use write::write;

/// The byte that stands for each type of tag.
mod kind {
    pub(super) const END: u8 = 0;
    pub(super) const BYTE: u8 = 1;
    pub(super) const SHORT: u8 = 2;
    pub(super) const INT: u8 = 3;
    pub(super) const LONG: u8 = 4;
    pub(super) const FLOAT: u8 = 5;
    pub(super) const DOUBLE: u8 = 6;
    pub(super) const BYTE_ARRAY: u8 = 7;
    pub(super) const STRING: u8 = 8;
    pub(super) const LIST: u8 = 9;
    pub(super) const COMPOUND: u8 = 10;
    pub(super) const INT_ARRAY: u8 = 11;
    pub(super) const LONG_ARRAY: u8 = 12;
}
