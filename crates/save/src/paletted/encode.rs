//! Encoding a [`Chunk`] of named states as NBT.

use worldloom_model::{Biome, Chunk, ChunkRecords, ChunkStatus, Compound, Dimension, Game, HeightRange, Tag, compound};

use super::layout::Layout;
use super::records::PIECE_MEMORY;
use super::{block_entities, entities, points_of_interest};
use crate::nbt::Writer;
use crate::{Damage, EncodedChunk, StoredChunk};

/// The tags of a stored chunk that are written afresh or dropped when it is replaced. Paper's mark would make it trust
/// light that it has not made.
#[rustfmt::skip]
const REPLACED: [&str; 21] = [
    "DataVersion", "xPos", "yPos", "zPos", "Status", "sections", "isLightOn", "Heightmaps", "block_entities", "entities",
    "block_ticks", "fluid_ticks", "PostProcessing", "structures", "carving_mask", "CarvingMasks", "Lights",
    "starlight.light_version", "UpgradeData", "LastUpdate", PIECE_MEMORY,
];

/// Turns chunks of named states into what a release from Java 1.19.3 stores for one dimension. Any thread may use it.
#[derive(Clone, Debug)]
pub struct PalettedEncoder {
    pub(super) layout: &'static Layout,
    pub(super) range: HeightRange,
    /// The id of each [`Biome`], by its number.
    pub(super) biomes: Vec<String>,
    pub(super) emits_light: fn(&str) -> bool,
    /// What sets this dimension's entities apart from those of any other.
    salt: (i64, Dimension),
}

impl PalettedEncoder {
    /// The encoder for one dimension of the world of `seed`; `None` for a release whose saves we do not write.
    ///
    /// `emits_light` tells by its name whether a state glows, which Java 1.19 must be told of a half-made chunk.
    pub fn new(
        game: Game,
        seed: i64,
        dimension: Dimension,
        range: HeightRange,
        emits_light: fn(&str) -> bool,
    ) -> Option<Self> {
        let id = |biome: Biome| format!("minecraft:{}", biome.names().first().unwrap_or(&"plains"));
        let biomes = (0..=u8::MAX).map(Biome).map(id).collect();
        Some(Self { layout: Layout::of(game)?, range, biomes, emits_light, salt: (seed, dimension) })
    }

    /// Sets the id that is stored for a data pack's biome, such as `terralith:moonlight_grove`.
    pub fn name_biome(&mut self, biome: Biome, id: &str) {
        self.biomes[biome.index()] = id.to_owned();
    }

    /// The `DataVersion` of the chunks that it writes.
    pub fn data_version(&self) -> i32 {
        self.layout.data_version
    }

    /// Encodes and compresses a chunk. One without [`records`](Chunk::records) is stored as empty.
    pub fn encode(&self, chunk: &Chunk) -> EncodedChunk {
        self.encode_with(chunk, Compound::new())
    }

    /// Encodes a chunk that takes the place of the half-made one `stored`, and keeps the tags of mods.
    pub fn encode_over(&self, chunk: &Chunk, stored: &StoredChunk) -> Result<EncodedChunk, Damage> {
        let mut encoded = self.encode_with(chunk, stored.tags_where(|name| !REPLACED.contains(&name))?);
        // Map makers redraw a chunk whose time has changed. The clock would make each run differ.
        encoded.blocks.timestamp = stored.timestamp.saturating_add(1);
        Ok(encoded)
    }

    fn encode_with(&self, chunk: &Chunk, kept: Compound) -> EncodedChunk {
        let none = ChunkRecords::default();
        let records = chunk.records.as_deref().unwrap_or(&none);
        let is_full = records.status == ChunkStatus::Full;
        let is_lit = records.status >= ChunkStatus::Light && chunk.light.is_some();
        let mut out = Writer::modern_root();
        out.reserve(64 << 10);
        let mut tags = compound! {
            "DataVersion" => self.layout.data_version, "LastUpdate" => 0_i64, "InhabitedTime" => 0_i64,
            "xPos" => chunk.pos.x, "yPos" => self.range.min_y >> 4, "zPos" => chunk.pos.z,
        };
        tags.extend(kept);
        out.entries(&tags);
        self.put_records(&mut out, records);
        if is_lit {
            out.put("isLightOn", true);
        }
        let block_entities = chunk.block_entities.iter().map(|it| block_entities::tags(it, self.layout, is_full));
        out.put("block_entities", block_entities.map(Tag::from).collect::<Vec<_>>());
        let mut entities = entities::list(chunk, self.layout, self.salt);
        if !is_full {
            out.put("entities", std::mem::take(&mut entities));
            self.put_half_made(&mut out, chunk, records);
        }
        let used = self.put_sections(&mut out, chunk, is_lit);
        out.close();

        let points = points_of_interest::sections(chunk, &used);
        let position = vec![chunk.pos.x, chunk.pos.z];
        EncodedChunk {
            blocks: StoredChunk::from_paletted_nbt(out.as_bytes()),
            entities: (!entities.is_empty())
                .then(|| self.side_chunk(compound! { "Position" => position, "Entities" => entities })),
            points_of_interest: (!points.is_empty()).then(|| self.side_chunk(compound! { "Sections" => points })),
        }
    }

    /// A chunk of `entities` or of `poi`.
    fn side_chunk(&self, tags: Compound) -> StoredChunk {
        let mut out = Writer::modern_root();
        out.put("DataVersion", self.layout.data_version);
        out.entries(&tags);
        out.close();
        StoredChunk::from_paletted_nbt(out.as_bytes())
    }
}
