//! What the reader and the writer of NBT agree on.

/// How the bytes of a string become a `String`, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strings {
    /// As Java's modified UTF-8. Other bytes do not survive.
    #[default]
    Decoded,
    /// One character for each byte, so that any bytes are written back as they were.
    Verbatim,
}

/// The byte that stands for each type of tag.
#[doc(hidden)]
pub mod kind {
    pub const END: u8 = 0;
    pub const BYTE: u8 = 1;
    pub const SHORT: u8 = 2;
    pub const INT: u8 = 3;
    pub const LONG: u8 = 4;
    pub const FLOAT: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const BYTE_ARRAY: u8 = 7;
    pub const STRING: u8 = 8;
    pub const LIST: u8 = 9;
    pub const COMPOUND: u8 = 10;
    pub const INT_ARRAY: u8 = 11;
    pub const LONG_ARRAY: u8 = 12;
}
