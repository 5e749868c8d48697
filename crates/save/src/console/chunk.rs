//! A console's chunk, turned into Anvil's tags.

use worldloom_model::{Biome, Chunk, ChunkPos, Compound, Dimension, Game, Light, Nibbles, Tag, compound};

use crate::chunk::POPULATED_FLAG;
use crate::fields::Fields;
use crate::packing::{CHUNK_LIMIT, chunk_tags};
use crate::{ChunkEncoder, Damage, Format, decode_chunk};

/// The blocks of a chunk's lower or upper half.
const HALF: usize = 128 * Chunk::LAYER;
/// The bytes of one layer of nibbles.
const PLANE: usize = Chunk::LAYER / 2;

/// The root compound that Java would hold for an inflated chunk. Mobs, chests and ticks keep all their tags.
pub(super) fn anvil_tags(bytes: Vec<u8>, has_runs: bool) -> Result<Compound, Damage> {
    let bytes = if has_runs { expand_runs(&bytes)? } else { bytes };
    let (chunk, own_tags) = if bytes.starts_with(&[10]) { read_tagged(&bytes)? } else { read_packed(&bytes)? };
    let mut root = ChunkEncoder::new(Game::CONSOLE, Format::Anvil, Dimension::Overworld).tags(&chunk)?;
    if let Some(Tag::Compound(level)) = root.get_mut("Level") {
        level.extend(own_tags);
    }
    Ok(root)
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

/// Reads a chunk in the oldest form, which is McRegion's NBT.
fn read_tagged(bytes: &[u8]) -> Result<(Chunk, Compound), Damage> {
    let root = chunk_tags(bytes)?;
    let (chunk, level) = (decode_chunk(&root)?, root.compound("Level")?);
    let mut own_tags = level.without(&["Blocks", "Data", "SkyLight", "BlockLight", "HeightMap", "TerrainPopulated"]);
    let flags = if chunk.populated { POPULATED_FLAG } else { 0 };
    own_tags.entry("TerrainPopulatedFlags".to_owned()).or_insert(flags.into());
    Ok((chunk, own_tags))
}

/// Reads a chunk in the packed form of versions 8 to 11.
fn read_packed(bytes: &[u8]) -> Result<(Chunk, Compound), Damage> {
    let mut rest = Rest(bytes);
    let version = u16::from_be_bytes(rest.array("header")?);
    if !(8..=11).contains(&version) {
        return Err(Damage::ConsoleVersion(version));
    }
    let (x, z) = (i32::from_be_bytes(rest.array("header")?), i32::from_be_bytes(rest.array("header")?));
    let mut own_tags = compound! { "LastUpdate" => i64::from_be_bytes(rest.array("header")?) };
    if version >= 9 {
        own_tags.insert("InhabitedTime".to_owned(), i64::from_be_bytes(rest.array("header")?).into());
    }
    let mut chunk = Chunk::new(ChunkPos::new(x, z));
    chunk.bytes_mut().ids = [rest.ids()?, rest.ids()?].concat();
    chunk.bytes_mut().data = rest.nibbles()?;
    chunk.light = Some(Light { sky: rest.nibbles()?, block: rest.nibbles()? });
    chunk.heights = rest.array("height map")?.map(u16::from);
    let flags = i16::from_be_bytes(rest.array("height map")?);
    chunk.populated = flags & POPULATED_FLAG != 0;
    own_tags.insert("TerrainPopulatedFlags".to_owned(), flags.into());
    chunk.biomes = rest.array("biome map")?.map(Biome);
    own_tags.extend(chunk_tags(rest.0)?);
    Ok((chunk, own_tags))
}

/// The bytes that are still to be read. Each method names the part that it fails in.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, len: usize, part: &'static str) -> Result<&'a [u8], Damage> {
        self.0.split_off(..len).ok_or(Damage::CutOff(part))
    }

    fn array<const N: usize>(&mut self, part: &'static str) -> Result<[u8; N], Damage> {
        self.take(N, part)?.try_into().map_err(|_| Damage::CutOff(part))
    }

    /// Half a chunk's ids, from 512 cells of 4×4×4. Cells, and the blocks in them, run x, z, y.
    fn ids(&mut self) -> Result<Vec<u8>, Damage> {
        const PART: &str = "array of blocks";
        let len = u32::from_be_bytes(self.array(PART)?);
        let mut ids = vec![0; HALF];
        let mut half = Rest(self.take(len as usize, PART)?);
        let cells = if len == 0 { &[] } else { half.take(1024, PART)?.as_chunks().0 };
        for (cell, code) in cells.iter().enumerate() {
            let blocks = cell_ids(u16::from_le_bytes(*code), half.0).ok_or(Damage::CutOff(PART))?;
            for (at, id) in blocks.into_iter().enumerate() {
                let (x, z, y) =
                    (cell >> 7 << 2 | at >> 4, (cell >> 5 & 3) << 2 | at >> 2 & 3, (cell & 31) << 2 | at & 3);
                ids[y << 8 | z << 4 | x] = id;
            }
        }
        Ok(ids)
    }

    /// A whole chunk's nibbles, from two halves of 128 planes that run x, z.
    fn nibbles(&mut self) -> Result<Nibbles, Damage> {
        const PART: &str = "array of data or light";
        let mut nibbles = Vec::with_capacity(HALF);
        for _ in 0..2 {
            let count = u32::from_be_bytes(self.array(PART)?) as usize;
            let numbers: [u8; 128] = self.array(PART)?;
            let planes = self.take(count.saturating_mul(PLANE), PART)?.as_chunks::<PLANE>().0;
            for number in numbers {
                let plane = match number {
                    128 => &[0; PLANE],
                    129 => &[0xff; PLANE],
                    _ => planes.get(usize::from(number)).ok_or(Damage::CutOff(PART))?,
                };
                let at = |x: usize, z: usize| plane[x * 8 + z / 2] >> (z % 2 * 4) & 15;
                nibbles.extend((0..PLANE).map(|pair| at(pair % 8 * 2, pair / 8) | at(pair % 8 * 2 + 1, pair / 8) << 4));
            }
        }
        Ok(Nibbles(nibbles))
    }
}

/// Decodes the 64 ids of a cell, which holds one id, or all 64, or a palette and indices of 1, 2 or 4 bits.
fn cell_ids(code: u16, data: &[u8]) -> Option<[u8; 64]> {
    if code & 7 == 7 {
        return Some([(code >> 8) as u8; 64]);
    }
    let data = data.get(usize::from(code >> 2) * 2..)?;
    let bits = 1 << (code & 3);
    if bits == 8 {
        return data.first_chunk().copied();
    }
    let (palette, indices) = data.get(..(1 << bits) + 8 * bits)?.split_at(1 << bits);
    Some(std::array::from_fn(|at| palette[usize::from(indices[at * bits / 8] >> (at * bits % 8)) % palette.len()]))
}
