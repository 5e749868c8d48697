//! The table of files inside a console's one file, once that is unpacked.

use std::ops::Range;

use crate::Damage;
use crate::nbt::Endian;

/// The bytes of the table's offset, the count of files, and two versions.
pub(super) const HEAD: usize = 12;
/// The version of the Xbox 360's pre-release, whose entries have no time and whose head counts the table in bytes.
const FIRST_VERSION: u16 = 1;

/// An unpacked archive. It keeps all its bytes, and its files go by the console's own names.
#[derive(Debug)]
pub(super) struct Archive {
    bytes: Vec<u8>,
    endian: Endian,
    entries: Vec<(String, Range<usize>)>,
}

impl Archive {
    pub(super) fn read(bytes: Vec<u8>, endian: Endian) -> Result<Self, Damage> {
        let entry = |entry: &[u8]| {
            let units: Vec<u16> = (0..64).map_while(|at| endian.short(entry, 2 * at).filter(|it| *it != 0)).collect();
            let size = endian.word(entry, 128)? as usize;
            let offset = endian.word(entry, 132)? as usize;
            Some((String::from_utf16_lossy(&units), offset..offset.checked_add(size)?))
        };
        let table = table(&bytes, endian).and_then(|table| bytes.get(table)).ok_or(Damage::CutOff("table of files"))?;
        let entries = table.chunks_exact(entry_len(&bytes, endian)).filter_map(entry).collect();
        Ok(Self { bytes, endian, entries })
    }

    /// The version of the format that the archive was last saved in.
    pub(super) fn version(&self) -> Option<u16> {
        version(&self.bytes, self.endian)
    }

    /// The names of the files, in the table's order.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// The bytes of the file at this place among the [`names`](Self::names).
    pub(super) fn file(&self, index: usize) -> Result<&[u8], Damage> {
        self.bytes.get(self.entries[index].1.clone()).ok_or(Damage::CutOff("entry in the table of files"))
    }
}

pub(super) fn version(head: &[u8], endian: Endian) -> Option<u16> {
    endian.short(head, 10)
}

/// Where the table of files lies.
pub(super) fn table(head: &[u8], endian: Endian) -> Option<Range<usize>> {
    let offset = endian.word(head, 0)? as usize;
    let count = endian.word(head, 4)? as usize;
    let len =
        if version(head, endian)? == FIRST_VERSION { count } else { count.checked_mul(entry_len(head, endian))? };
    Some(offset..offset.checked_add(len)?)
}

/// The bytes of a name of 64 UTF-16 units, a size, an offset and, but for the first version, a time.
fn entry_len(head: &[u8], endian: Endian) -> usize {
    if version(head, endian) == Some(FIRST_VERSION) { 136 } else { 144 }
}
