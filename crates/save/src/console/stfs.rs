//! The STFS package in which an Xbox 360 keeps a save on its disk.
//!
//! A package is a header and blocks of 4 KiB. Before every 170 blocks stands a table with the SHA-1 and the successor
//! of each. Tables of tables stand above those, and a table may have two copies, of which its parent names the live one.

use sha1::{Digest, Sha1};

use crate::Damage;
use crate::nbt::Endian;

const BLOCK: usize = 4096;
/// How many blocks one table covers, at each of the three levels.
const COVERED: [usize; 3] = [170, 170 * 170, 170 * 170 * 170];
/// The bytes of a table's entry: a SHA-1, a status and the next block.
const TABLE_ENTRY: usize = 24;
const DIRECTORY_ENTRY: usize = 64;

/// Whether a file that begins with `start` is a package.
pub(super) fn is_package(start: &[u8]) -> bool {
    [b"CON ", b"LIVE", b"PIRS"].iter().any(|magic| start.starts_with(*magic))
}

/// The file of this name in a package, if it has one.
pub(super) fn extract(package: &[u8], name: &str) -> Result<Option<Vec<u8>>, Damage> {
    const NAME_LENGTH: u8 = 0x3f;
    const CONSECUTIVE: u8 = 0x40;
    const FOLDER: u8 = 0x80;
    let package = Package::read(package).ok_or(Damage::CutOff("package header"))?;
    let directory = package.chain(package.directory_start, package.directory_len, false)?;
    for entry in directory.as_chunks::<DIRECTORY_ENTRY>().0 {
        let flags = entry[40];
        if flags & FOLDER == 0 && entry[..usize::from(flags & NAME_LENGTH)].eq_ignore_ascii_case(name.as_bytes()) {
            let first = u32::from_le_bytes([entry[47], entry[48], entry[49], 0]);
            let len = u32::from_be_bytes([entry[52], entry[53], entry[54], entry[55]]);
            return package.chain(first as usize, len as usize, flags & CONSECUTIVE != 0).map(Some);
        }
    }
    Ok(None)
}

struct Package<'a> {
    /// The blocks of data and of tables.
    blocks: &'a [[u8; BLOCK]],
    /// How many copies each table has: 1 or 2.
    copies: usize,
    /// The level of the topmost table.
    top_level: usize,
    /// Whether the topmost table's second copy is the live one.
    has_second_top: bool,
    directory_start: usize,
    directory_len: usize,
}

impl<'a> Package<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let header_len = Endian::Big.word(bytes, 0x340)? as usize;
        let flags = *bytes.get(0x37b)?;
        let data_blocks = Endian::Big.word(bytes, 0x395)? as usize;
        Some(Self {
            blocks: bytes.get(header_len.checked_next_multiple_of(BLOCK)?..)?.as_chunks().0,
            copies: if flags & 1 == 0 { 2 } else { 1 },
            top_level: COVERED.iter().position(|covered| data_blocks <= *covered)?,
            has_second_top: flags & 2 != 0,
            directory_start: Endian::Little.word(bytes, 0x37e)? as usize & 0xff_ffff,
            directory_len: usize::from(Endian::Little.short(bytes, 0x37c)?) * BLOCK,
        })
    }

    /// The first `len` bytes of the data blocks from `number` on. LZX has no checksum, so each block's SHA-1 is checked.
    fn chain(&self, mut number: usize, len: usize, is_consecutive: bool) -> Result<Vec<u8>, Damage> {
        const CUT_OFF: Damage = Damage::CutOff("chain of blocks");
        // A chain may loop, so only the package's own size bounds it.
        if len.div_ceil(BLOCK) > self.blocks.len() {
            return Err(CUT_OFF);
        }
        let mut bytes = Vec::with_capacity(len + BLOCK);
        while bytes.len() < len {
            let block = self.blocks.get(self.place_of_data(number)).ok_or(CUT_OFF)?;
            let &[ref hash @ .., _, high, middle, low] = self.entry(0, number).ok_or(CUT_OFF)?;
            if Sha1::digest(block)[..] != hash[..] {
                return Err(Damage::Stream(format!("block {number} of the package does not match its SHA-1")));
            }
            bytes.extend(block);
            number = if is_consecutive { number + 1 } else { u32::from_be_bytes([0, high, middle, low]) as usize };
        }
        bytes.truncate(len);
        Ok(bytes)
    }

    /// The entry that covers data block `number`, in the live table of `level`.
    fn entry(&self, level: usize, number: usize) -> Option<&'a [u8; TABLE_ENTRY]> {
        const STATUS: usize = 20;
        const SECOND_COPY: u8 = 0x40;
        let is_second = match self.copies {
            1 => false,
            _ if level >= self.top_level => self.has_second_top,
            _ => self.entry(level + 1, number)?[STATUS] & SECOND_COPY != 0,
        };
        let table = self.blocks.get(self.place_of_table(level, number) + usize::from(is_second))?;
        let per_entry = COVERED[level] / COVERED[0];
        table.as_chunks().0.get(number % COVERED[level] / per_entry)
    }

    /// Where data block `number` lies among all blocks.
    fn place_of_data(&self, number: usize) -> usize {
        let mut tables = number / COVERED[0] + 1;
        if number >= COVERED[0] {
            tables += number / COVERED[1] + 1;
        }
        if number >= COVERED[1] {
            tables += 1;
        }
        number + tables * self.copies
    }

    /// Where the table of `level` that covers data block `number` lies. Tables stand before their first block, the
    /// highest first, but the first table of a level comes only once the level below needs a second.
    fn place_of_table(&self, level: usize, number: usize) -> usize {
        let first_covered = number - number % COVERED[level];
        let earliest = if level == 0 { 0 } else { COVERED[level - 1] };
        self.place_of_data(first_covered.max(earliest)) - (level + 1) * self.copies
    }
}
