//! The bytes of one region file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use worldloom_model::{Chunk, ChunkPos, Compound, RegionPos};

use super::stored::StoredChunk;
use super::{EXTERNAL, HEADER, SECTOR, SLOTS, slot};
use crate::console::ConsoleChunk;
use crate::console::regions::{ConsoleRegion, quarter_of};
use crate::nbt::Endian;
use crate::storage::Storage;
use crate::{ChunkSummary, Damage, Registry, SaveError, StockRegistry, decode_chunk, paletted};

/// One region file, in memory. Damage to one chunk does not stop the others from being read.
#[derive(Clone, Debug)]
pub struct Region {
    path: PathBuf,
    pos: RegionPos,
    bytes: Vec<u8>,
    /// The storage in which an oversized chunk's own file is sought.
    store: Option<Arc<dyn Storage>>,
    /// The layout of a console's region, whose chunks are given as Anvil's; `None` for Java's.
    console: Option<ConsoleRegion>,
}

impl Region {
    /// A region with no chunks.
    pub fn new(pos: RegionPos) -> Self {
        Self { path: PathBuf::new(), pos, bytes: vec![0; HEADER], store: None, console: None }
    }

    /// The region at `pos` whose file, called `path` in errors, holds `bytes`. An empty file holds no chunks.
    pub fn from_bytes(path: &Path, pos: RegionPos, mut bytes: Vec<u8>) -> Result<Self, SaveError> {
        match bytes.len() {
            0 => bytes.resize(HEADER, 0),
            len @ 1..HEADER => return Err(SaveError::file(path)(Damage::ShortHeader(len as u64))),
            _ => {}
        }
        Ok(Self { path: path.to_owned(), pos, bytes, store: None, console: None })
    }

    pub(crate) fn in_store(self, store: &Arc<dyn Storage>, console: Option<ConsoleRegion>) -> Self {
        Self { store: Some(Arc::clone(store)), console, ..self }
    }

    /// The path of the region's file, as errors name it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The region's position.
    pub fn pos(&self) -> RegionPos {
        self.pos
    }

    /// The contents of the region's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Adds or replaces a chunk. It goes at the end of the file, so every other chunk stays byte for byte.
    ///
    /// # Panics
    /// If `pos` lies in another region.
    pub fn insert(&mut self, pos: ChunkPos, chunk: &StoredChunk) -> Result<(), SaveError> {
        assert_eq!(pos.region(), self.pos, "a region holds only its own chunks");
        if self.console.is_some() {
            let reason = "is a console's region, which cannot be written";
            return Err(SaveError::Unsuitable { path: self.path.clone(), reason, hint: "convert the save first" });
        }
        let len = chunk.bytes.len();
        let sectors =
            u8::try_from((len + 5).div_ceil(SECTOR)).map_err(|_| SaveError::ChunkTooLarge { chunk: pos, len })?;
        let first = self.bytes.len().div_ceil(SECTOR);
        self.bytes.resize(first * SECTOR, 0);
        self.bytes.extend((len as u32 + 1).to_be_bytes());
        self.bytes.push(chunk.compression);
        self.bytes.extend(&chunk.bytes);
        self.bytes.resize((first + usize::from(sectors)) * SECTOR, 0);
        let place = (first as u32) << 8 | u32::from(sectors);
        self.bytes[4 * slot(pos)..][..4].copy_from_slice(&place.to_be_bytes());
        self.bytes[SECTOR + 4 * slot(pos)..][..4].copy_from_slice(&chunk.timestamp.to_be_bytes());
        Ok(())
    }

    /// Drops the chunks that fail a test, and the memory that they take.
    pub fn retain(&mut self, keeps: impl Fn(ChunkPos) -> bool) {
        let dropped: Vec<_> = self.positions().filter(|pos| !keeps(*pos)).collect();
        dropped.into_iter().for_each(|pos| self.remove(pos));
        self.compact();
    }

    pub(crate) fn remove(&mut self, pos: ChunkPos) {
        self.bytes[4 * slot(pos)..][..4].fill(0);
    }

    /// Closes the gaps that replaced chunks have left. Each chunk keeps its bytes, and a damaged region stays as it is.
    pub(crate) fn compact(&mut self) {
        if self.console.is_some() {
            return;
        }
        let mut bytes = self.bytes[..HEADER].to_vec();
        for pos in self.positions() {
            let Ok((length, body)) = self.cut_out(pos) else { return };
            // Chunks that share their sectors could otherwise fill the memory.
            if bytes.len() > self.bytes.len() {
                return;
            }
            let first = bytes.len() / SECTOR;
            let sectors = (body.len() + 4).div_ceil(SECTOR);
            bytes.extend(length.to_be_bytes());
            bytes.extend(body);
            bytes.resize((first + sectors) * SECTOR, 0);
            let place = (first as u32) << 8 | sectors.min(255) as u32;
            bytes[4 * slot(pos)..][..4].copy_from_slice(&place.to_be_bytes());
        }
        self.bytes = bytes;
    }

    /// The positions of the chunks that the region has, z outer and x inner.
    pub fn positions(&self) -> impl Iterator<Item = ChunkPos> {
        let corner = ChunkPos::new(self.pos.x * 32, self.pos.z * 32);
        (0..SLOTS as i32).map(move |slot| corner.offset(slot & 31, slot >> 5)).filter(|pos| self.contains(*pos))
    }

    /// Whether the region has the chunk at `pos`.
    pub fn contains(&self, pos: ChunkPos) -> bool {
        pos.region() == self.pos && self.word(4 * slot(pos)) != 0
    }

    /// A chunk's bytes, or `None` if it is absent.
    pub fn stored(&self, pos: ChunkPos) -> Result<Option<StoredChunk>, SaveError> {
        if !self.contains(pos) {
            return Ok(None);
        }
        if self.console.is_some() {
            return Ok(self.tags(pos)?.as_ref().map(StoredChunk::from_tags));
        }
        let (_, body) = self.cut_out(pos).map_err(|damage| self.error(pos, damage))?;
        let timestamp = self.word(SECTOR + 4 * slot(pos));
        let mut stored = StoredChunk { timestamp, compression: body[0], bytes: body[1..].to_vec() };
        if let Some(store) = self.store.as_ref().filter(|_| stored.compression > EXTERNAL) {
            let name = format!("c.{}.{}.mcc", pos.x, pos.z);
            let missing = || self.error(pos, Damage::Stream(format!("its file {name} is missing")));
            stored.bytes = store.read(&self.path.with_file_name(&name))?.ok_or_else(missing)?;
            stored.compression -= EXTERNAL;
        }
        Ok(Some(stored))
    }

    /// A chunk's root compound, or `None` if it is absent.
    pub fn tags(&self, pos: ChunkPos) -> Result<Option<Compound>, SaveError> {
        let tags = match self.console {
            Some(_) => self.console_chunk(pos)?.map(ConsoleChunk::into_anvil),
            None => self.stored(pos)?.map(|stored| stored.tags()),
        };
        tags.transpose().map_err(|damage| self.error(pos, damage))
    }

    /// A chunk's status and age, or `None` if it is absent. This is several times faster than decoding it.
    pub fn summary(&self, pos: ChunkPos) -> Result<Option<ChunkSummary>, SaveError> {
        self.stored(pos)?.as_ref().map(ChunkSummary::of).transpose().map_err(|damage| self.error(pos, damage))
    }

    /// All that a console stores for a chunk. `None` if the chunk is absent, or the region is Java's.
    pub fn console_chunk(&self, pos: ChunkPos) -> Result<Option<ConsoleChunk>, SaveError> {
        let Some(console) = self.console.as_ref().filter(|_| self.contains(pos)) else { return Ok(None) };
        let chunk = self.cut_out(pos).and_then(|(length, body)| console.chunk(length, body));
        chunk.map(Some).map_err(|damage| self.error(pos, damage))
    }

    /// A chunk, or `None` if it is absent.
    pub fn chunk(&self, pos: ChunkPos) -> Result<Option<Chunk>, SaveError> {
        self.chunk_with(pos, &StockRegistry)
    }

    /// Like [`chunk`](Self::chunk), but `registry` gives meaning to the names in a chunk of Java 1.13 or later.
    pub fn chunk_with(&self, pos: ChunkPos, registry: &dyn Registry) -> Result<Option<Chunk>, SaveError> {
        self.tags(pos)?.map(|root| self.decode_with(pos, &root, registry)).transpose()
    }

    /// Decodes the `root` that [`tags`](Self::tags) gave for `pos`, and checks that it is the chunk at `pos`.
    pub fn decode(&self, pos: ChunkPos, root: &Compound) -> Result<Chunk, SaveError> {
        self.decode_with(pos, root, &StockRegistry)
    }

    fn decode_with(&self, pos: ChunkPos, root: &Compound, registry: &dyn Registry) -> Result<Chunk, SaveError> {
        let placed = |chunk: Chunk| if chunk.pos == pos { Ok(chunk) } else { Err(Damage::Misplaced(chunk.pos)) };
        let chunk = if paletted::is_paletted(root) { paletted::decode(root, registry) } else { decode_chunk(root) };
        chunk.and_then(placed).map_err(|damage| self.error(pos, damage))
    }

    /// All the region's chunks, z outer and x inner.
    pub fn chunks(&self) -> impl Iterator<Item = Result<Chunk, SaveError>> {
        self.positions().filter_map(|pos| self.chunk(pos).transpose())
    }

    /// Names this file and a chunk of it as damaged, or as unsupported.
    pub fn error(&self, chunk: ChunkPos, damage: Damage) -> SaveError {
        let quarter = self.console.as_ref().and_then(|console| console.quarters[quarter_of(chunk)].as_ref());
        let path = quarter.unwrap_or(&self.path).clone();
        if damage.is_unsupported() {
            return SaveError::Unsupported { path, what: format!("of chunk {chunk}, {damage}") };
        }
        SaveError::DamagedChunk { path, chunk, damage }
    }

    fn word(&self, at: usize) -> u32 {
        self.console.as_ref().map_or(Endian::Big, |console| console.endian).word(&self.bytes, at).unwrap_or(0)
    }

    /// A chunk's length word, and the bytes that follow it.
    fn cut_out(&self, pos: ChunkPos) -> Result<(u32, &[u8]), Damage> {
        let place = self.word(4 * slot(pos));
        let (start, room) = (u64::from(place >> 8) * SECTOR as u64, u64::from(place & 255) * SECTOR as u64);
        let len = self.bytes.len() as u64;
        if start < HEADER as u64 || start + 4 > len {
            return Err(Damage::OutsideFile { start, end: start + room, len });
        }
        let length = self.word(start as usize);
        let end = start + 4 + u64::from(if self.console.is_some() { ConsoleRegion::body_len(length) } else { length });
        // Forge and Spigot give a longer chunk the most sectors that the table can state.
        let is_unbounded = place & 255 == 255;
        if length == 0 || end > start + room && !is_unbounded {
            return Err(Damage::Length(length));
        }
        // The last sector need not be padded, so only the chunk's own bytes must be there.
        let body = self.bytes.get(start as usize + 4..end as usize).ok_or(Damage::OutsideFile { start, end, len })?;
        Ok((length, body))
    }
}
