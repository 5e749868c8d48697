//! Bytes to tags, within limits that no real save reaches.

use super::format::{Strings, kind};
use crate::{Compound, Tag};

/// How deep lists and compounds may nest; the game's own limit.
pub const MAX_DEPTH: usize = 512;
/// About how many bytes of memory the tags of one document may take, beside its arrays and strings.
pub const MAX_MEMORY: usize = 512 << 20;

/// The memory of a compound's first tree node, and of each further entry.
const COMPOUND_COST: usize = 640;
const ENTRY_COST: usize = 128;

/// The byte order of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endian {
    /// Big-endian, as in Java and in NBT on consoles.
    Big,
    /// Little-endian, as in Bedrock.
    Little,
}

impl Endian {
    /// The 32-bit number that starts at `at`, if `bytes` reach that far.
    #[doc(hidden)]
    #[inline]
    pub fn word(self, bytes: &[u8], at: usize) -> Option<u32> {
        let word = *bytes.get(at..)?.first_chunk()?;
        Some(if self == Self::Big { u32::from_be_bytes(word) } else { u32::from_le_bytes(word) })
    }

    /// The 16-bit number that starts at `at`, if `bytes` reach that far.
    #[doc(hidden)]
    #[inline]
    pub fn short(self, bytes: &[u8], at: usize) -> Option<u16> {
        let short = *bytes.get(at..)?.first_chunk()?;
        Some(if self == Self::Big { u16::from_be_bytes(short) } else { u16::from_le_bytes(short) })
    }
}

/// Why some bytes cannot be read as NBT.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NbtError {
    /// The bytes end in the middle of a tag.
    #[error("its NBT is cut off at byte {0}")]
    Truncated(usize),
    /// A byte names no type of tag, or not one that may stand there.
    #[error("its NBT has a tag of the wrong type {kind} before byte {at}")]
    Kind {
        /// The byte.
        kind: u8,
        /// Where reading stopped.
        at: usize,
    },
    /// The tags nest deeper than [`MAX_DEPTH`].
    #[error("its NBT nests deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The tags would take more than this many bytes of memory.
    #[error("its NBT has so many tags that they would pass the limit of {} MiB", .0 >> 20)]
    TooManyTags(usize),
}

/// The root compound at the start of `bytes`. Its name, and any bytes after it, are ignored.
pub fn read(bytes: &[u8], endian: Endian) -> Result<Compound, NbtError> {
    read_within(bytes, endian, MAX_MEMORY, Strings::Decoded)
}

/// Like [`read`], with a limit of `most_memory` bytes on the memory that the tags take.
pub fn read_within(bytes: &[u8], endian: Endian, most_memory: usize, strings: Strings) -> Result<Compound, NbtError> {
    let mut reader = Reader { rest: bytes, len: bytes.len(), endian, memory: 0, most_memory, strings };
    match reader.number()? {
        [kind::COMPOUND] => reader.string().and_then(|_| reader.compound(1)),
        [kind] => Err(reader.wrong_kind(kind)),
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    len: usize,
    endian: Endian,
    memory: usize,
    most_memory: usize,
    strings: Strings,
}

impl<'a> Reader<'a> {
    fn wrong_kind(&self, kind: u8) -> NbtError {
        NbtError::Kind { kind, at: self.len - self.rest.len() }
    }

    fn spend(&mut self, memory: usize) -> Result<(), NbtError> {
        self.memory = self.memory.saturating_add(memory);
        if self.memory > self.most_memory { Err(NbtError::TooManyTags(self.most_memory)) } else { Ok(()) }
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], NbtError> {
        self.rest.split_off(..count).ok_or(NbtError::Truncated(self.len))
    }

    /// The next number's bytes, most significant first.
    fn number<const N: usize>(&mut self) -> Result<[u8; N], NbtError> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        if self.endian == Endian::Little {
            bytes.reverse();
        }
        Ok(bytes)
    }

    /// A count of things that each take at least `size` of the bytes that are left.
    fn count(&mut self, size: usize) -> Result<usize, NbtError> {
        let count = u32::from_be_bytes(self.number()?) as usize;
        if count > self.rest.len() / size { Err(NbtError::Truncated(self.len)) } else { Ok(count) }
    }

    fn array<T, const N: usize>(&mut self, from_bytes: fn([u8; N]) -> T) -> Result<Vec<T>, NbtError> {
        (0..self.count(N)?).map(|_| self.number().map(from_bytes)).collect()
    }

    fn string(&mut self) -> Result<String, NbtError> {
        let len = u16::from_be_bytes(self.number()?);
        let bytes = self.take(len.into())?;
        if self.strings == Strings::Verbatim {
            return Ok(bytes.iter().copied().map(char::from).collect());
        }
        // Java can store half a surrogate pair, which is no reason to refuse a world.
        Ok(cesu8::from_java_cesu8(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)).into_owned())
    }

    fn compound(&mut self, depth: usize) -> Result<Compound, NbtError> {
        self.spend(COMPOUND_COST)?;
        let mut tags = Compound::new();
        loop {
            let [kind] = self.number()?;
            if kind == kind::END {
                return Ok(tags);
            }
            self.spend(ENTRY_COST)?;
            tags.insert(self.string()?, self.payload(kind, depth)?);
        }
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Tag>, NbtError> {
        let [kind] = self.number()?;
        let count = self.count(1)?;
        self.spend(count.saturating_mul(size_of::<Tag>()))?;
        let mut tags = Vec::with_capacity(count);
        for _ in 0..count {
            tags.push(self.payload(kind, depth)?);
        }
        Ok(tags)
    }

    fn payload(&mut self, kind: u8, depth: usize) -> Result<Tag, NbtError> {
        match kind {
            kind::LIST | kind::COMPOUND if depth >= MAX_DEPTH => Err(NbtError::TooDeep),
            kind::LIST => self.list(depth + 1).map(Tag::List),
            kind::COMPOUND => self.compound(depth + 1).map(Tag::Compound),
            _ => self.leaf(kind),
        }
    }

    // Kept out of `payload`, so that each level of nesting takes little stack.
    #[inline(never)]
    fn leaf(&mut self, kind: u8) -> Result<Tag, NbtError> {
        Ok(match kind {
            kind::BYTE => i8::from_be_bytes(self.number()?).into(),
            kind::SHORT => i16::from_be_bytes(self.number()?).into(),
            kind::INT => i32::from_be_bytes(self.number()?).into(),
            kind::LONG => i64::from_be_bytes(self.number()?).into(),
            kind::FLOAT => f32::from_be_bytes(self.number()?).into(),
            kind::DOUBLE => f64::from_be_bytes(self.number()?).into(),
            kind::STRING => self.string()?.into(),
            kind::BYTE_ARRAY => self.count(1).and_then(|count| self.take(count))?.to_vec().into(),
            kind::INT_ARRAY => self.array(i32::from_be_bytes)?.into(),
            kind::LONG_ARRAY => self.array(i64::from_be_bytes)?.into(),
            _ => return Err(self.wrong_kind(kind)),
        })
    }
}
