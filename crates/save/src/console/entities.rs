//! The `entities.dat` of a split save, which holds the mobs of one dimension's chunks.

use std::collections::BTreeMap;

use worldloom_model::{ChunkPos, Compound};

use super::cursor::Cursor;
use crate::Damage;
use crate::fields::Fields;
use crate::nbt::{self, Strings};
use crate::packing::{chunk_tags, chunk_tags_with};

/// Ten times the chunks of a large world.
const MOST_CHUNKS: usize = 1 << 20;

/// Each chunk's entities. They stay NBT until a chunk is read, since tags take many times the memory.
#[derive(Debug, Default)]
pub(crate) struct EntityFile {
    records: BTreeMap<ChunkPos, Vec<u8>>,
}

impl EntityFile {
    /// Reads a count, and that many chunk positions, each with a compound.
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Damage> {
        const PART: &str = "list of chunks";
        let mut records = BTreeMap::new();
        let mut rest = Cursor(bytes);
        let count = if bytes.is_empty() { 0 } else { rest.count(PART)? };
        if count > MOST_CHUNKS {
            return Err(Damage::CutOff(PART));
        }
        for _ in 0..count {
            let pos = ChunkPos::new(rest.int(PART)?, rest.int(PART)?);
            // A record does not state its length, but takes as many bytes when it is written again.
            let root = chunk_tags_with(rest.0, Strings::Verbatim)?;
            let len = nbt::write_with(&root, Strings::Verbatim).len();
            records.insert(pos, rest.take(len, PART)?.to_vec());
        }
        Ok(Self { records })
    }

    /// The chunks that have any entity.
    pub(super) fn inhabited_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.records.keys().copied().filter(|pos| self.tags(*pos).is_ok_and(|tags| !tags.list("Entities").is_empty()))
    }

    /// A compound with the `Entities` of the chunk at `pos`, or an empty one.
    pub(super) fn tags(&self, pos: ChunkPos) -> Result<Compound, Damage> {
        self.records.get(&pos).map_or(Ok(Compound::new()), |record| chunk_tags(record))
    }
}
