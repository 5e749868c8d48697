//! A console's chunk, and Anvil's tags for it.

use worldloom_model::{Biome, Block, Chunk, ChunkPos, Compound, Dimension, Game, Light, Tag, compound};

use super::blocks::{self, SharedPlaces};
use super::cursor::Cursor;
use crate::chunk::POPULATED_FLAG;
use crate::fields::Fields;
use crate::packing::{CHUNK_LIMIT, chunk_tags};
use crate::{ChunkEncoder, Damage, Format, decode_chunk};

/// The version that Update Aquatic brought, with ids above 255 and water in other blocks.
const AQUATIC_VERSION: u16 = 12;
/// The tag that marks a chunk of that version or later, whose ids are not all Java's.
pub(super) const VERSION_TAG: &str = "ConsoleChunkVersion";

/// All that a console stores for a chunk, with the parts that Anvil has no room for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConsoleChunk {
    /// The stored bytes, unpacked.
    pub bytes: Vec<u8>,
    /// The version of the format, from 8 to 13. `None` for the oldest form, which is NBT.
    pub version: Option<u16>,
    /// The blocks, the light of every layer, the heights and the biomes. From version 12, block ids above 255 and the
    /// biomes 42 to 49 are the console's own.
    pub chunk: Chunk,
    /// The waterlogged blocks, by [`Chunk::index`].
    pub waterlogged: Vec<usize>,
    /// The blocks that share a place with another, by [`Chunk::index`]. The game keeps only water there.
    pub second_layer: Vec<(usize, Block)>,
    /// The rest, under Anvil's names: `Entities`, `TileEntities`, `TileTicks`, the times and `TerrainPopulatedFlags`.
    pub tags: Compound,
}

impl ConsoleChunk {
    /// Reads an inflated chunk.
    pub(super) fn read(bytes: Vec<u8>, has_runs: bool) -> Result<Self, Damage> {
        let bytes = if has_runs { expand_runs(&bytes)? } else { bytes };
        if bytes.starts_with(&[10]) { Self::from_nbt(bytes) } else { Self::from_packed(bytes) }
    }

    /// The root compound that Java would hold. Mobs, chests and ticks keep all their tags.
    pub(crate) fn into_anvil(self) -> Result<Compound, Damage> {
        let mut root = ChunkEncoder::new(Game::CONSOLE, Format::Anvil, Dimension::Overworld).tags(&self.chunk)?;
        if let Some(Tag::Compound(level)) = root.get_mut("Level") {
            level.extend(self.tags);
            if let Some(version) = self.version.filter(|version| *version >= AQUATIC_VERSION) {
                level.insert(VERSION_TAG.to_owned(), i32::from(version).into());
            }
        }
        Ok(root)
    }

    /// Reads the oldest form, which is McRegion's NBT.
    fn from_nbt(bytes: Vec<u8>) -> Result<Self, Damage> {
        let root = chunk_tags(&bytes)?;
        let mut chunk = decode_chunk(&root)?;
        chunk.entities.clear();
        chunk.block_entities.clear();
        chunk.ticks.clear();
        let level = root.compound("Level")?;
        let mut tags = level.without(&["Blocks", "Data", "SkyLight", "BlockLight", "HeightMap", "TerrainPopulated"]);
        let flags = if chunk.populated { POPULATED_FLAG } else { 0 };
        tags.entry("TerrainPopulatedFlags".to_owned()).or_insert(flags.into());
        Ok(Self { bytes, version: None, chunk, waterlogged: Vec::new(), second_layer: Vec::new(), tags })
    }

    /// Reads the packed form of versions 8 to 13.
    fn from_packed(bytes: Vec<u8>) -> Result<Self, Damage> {
        const HEADER: &str = "header";
        let mut rest = Cursor(&bytes);
        let version = rest.short(HEADER)?;
        if !(8..=13).contains(&version) {
            return Err(Damage::ConsoleVersion(version));
        }
        if version == 13 {
            // This number is 1024 in every known chunk.
            rest.short(HEADER)?;
        }
        let mut chunk = Chunk::new(ChunkPos::new(rest.int(HEADER)?, rest.int(HEADER)?));
        let mut tags = compound! { "LastUpdate" => i64::from_be_bytes(rest.array(HEADER)?) };
        if version >= 9 {
            tags.insert("InhabitedTime".to_owned(), i64::from_be_bytes(rest.array(HEADER)?).into());
        }
        let SharedPlaces { waterlogged, second_layer } = if version >= AQUATIC_VERSION {
            blocks::read_sections(&mut rest, &mut chunk)?
        } else {
            chunk.bytes_mut().ids = [blocks::half_of_ids(&mut rest)?, blocks::half_of_ids(&mut rest)?].concat();
            chunk.bytes_mut().data = blocks::nibbles(&mut rest)?;
            SharedPlaces::default()
        };
        chunk.light = Some(Light { sky: blocks::nibbles(&mut rest)?, block: blocks::nibbles(&mut rest)? });
        chunk.heights = rest.array("height map")?.map(u16::from);
        let flags = i16::from_be_bytes(rest.array("height map")?);
        chunk.populated = flags & POPULATED_FLAG != 0;
        tags.insert("TerrainPopulatedFlags".to_owned(), flags.into());
        chunk.biomes = rest.array("biome map")?.map(Biome);
        tags.extend(chunk_tags(rest.0)?);
        Ok(Self { bytes, version: Some(version), chunk, waterlogged, second_layer, tags })
    }
}

/// Whether Anvil's `root` stands for a chunk that a console saved with Update Aquatic or later.
pub(crate) fn is_aquatic_chunk(root: &Compound) -> bool {
    let version = root.compound("Level").and_then(|level| level.int::<u16>(VERSION_TAG));
    version.is_ok_and(|version| version >= AQUATIC_VERSION)
}

/// `FF n` is n + 1 bytes of `FF` if n is under 3; else `FF n v` is n + 1 bytes of v.
fn expand_runs(mut coded: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    while bytes.len() <= CHUNK_LIMIT {
        let (more, value, rest) = match *coded {
            [] => return Ok(bytes),
            [0xff, more @ 0..3, ref rest @ ..] => (more, 0xff, rest),
            [0xff, more, value, ref rest @ ..] => (more, value, rest),
            [0xff, ..] => return Err(Damage::CutOff("last run")),
            [value, ref rest @ ..] => (0, value, rest),
        };
        bytes.resize(bytes.len() + usize::from(more) + 1, value);
        coded = rest;
    }
    Err(Damage::TooLarge(CHUNK_LIMIT))
}
