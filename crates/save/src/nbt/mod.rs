//! NBT, the binary format of saves.

mod read;
mod write;

pub(crate) use read::read_within;
pub use read::{Endian, MAX_DEPTH, MAX_MEMORY, NbtError, read};
pub use write::write;
pub(crate) use write::{Writer, write_with};

/// How the bytes of a string become a `String`, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strings {
    /// As Java's modified UTF-8. Other bytes do not survive.
    #[default]
    Decoded,
    /// One character for each byte, so that any bytes are written back as they were.
    Verbatim,
}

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
