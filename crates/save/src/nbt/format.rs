//! What the reader and the writer of NBT agree on.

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
pub(super) mod kind {
    pub(crate) const END: u8 = 0;
    pub(crate) const BYTE: u8 = 1;
    pub(crate) const SHORT: u8 = 2;
    pub(crate) const INT: u8 = 3;
    pub(crate) const LONG: u8 = 4;
    pub(crate) const FLOAT: u8 = 5;
    pub(crate) const DOUBLE: u8 = 6;
    pub(crate) const BYTE_ARRAY: u8 = 7;
    pub(crate) const STRING: u8 = 8;
    pub(crate) const LIST: u8 = 9;
    pub(crate) const COMPOUND: u8 = 10;
    pub(crate) const INT_ARRAY: u8 = 11;
    pub(crate) const LONG_ARRAY: u8 = 12;
}
