//! Reading a console's binary records from front to back.

use crate::Damage;

/// The bytes that are still to be read. Each method names the part that it fails in.
pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl<'a> Cursor<'a> {
    pub(super) fn take(&mut self, len: usize, part: &'static str) -> Result<&'a [u8], Damage> {
        self.0.split_off(..len).ok_or(Damage::CutOff(part))
    }

    pub(super) fn array<const N: usize>(&mut self, part: &'static str) -> Result<[u8; N], Damage> {
        self.take(N, part)?.try_into().map_err(|_| Damage::CutOff(part))
    }

    /// The next big-endian `u16`.
    pub(super) fn short(&mut self, part: &'static str) -> Result<u16, Damage> {
        self.array(part).map(u16::from_be_bytes)
    }

    /// The next big-endian `i32`.
    pub(super) fn int(&mut self, part: &'static str) -> Result<i32, Damage> {
        self.array(part).map(i32::from_be_bytes)
    }

    /// The next big-endian `u32`, which counts bytes or records.
    pub(super) fn count(&mut self, part: &'static str) -> Result<usize, Damage> {
        Ok(u32::from_be_bytes(self.array(part)?) as usize)
    }
}
