//! Encoding a [`Chunk`] as NBT.

use std::borrow::Cow;

use worldloom_model::{Biome, Chunk, Compound, Dimension, Era, Game, Light, Tag};

use super::columns::{by_columns, stack_nibbles};
use super::later_tags::{upgrade_block_entity, upgrade_entity, upgrade_tick};
use super::{HALF_SECTION, MCREGION_BLOCKS, MCREGION_HEIGHT, entities};
use crate::dialect::{Dialect, release_of};
use crate::fields::Fields;
use crate::level::console::AQUATIC;
use crate::nbt::{self, Endian, Writer};
use crate::{Damage, Format, StoredChunk, upgraded_by};

/// Beta's biomes that Java 1.6 has no id for, and the nearest that it has.
const BETA_STAND_INS: [(Biome, Biome); 4] = [
    (Biome::SAVANNA, Biome::PLAINS),
    (Biome::SHRUBLAND, Biome::PLAINS),
    (Biome::SEASONAL_FOREST, Biome::FOREST),
    (Biome::RAINFOREST, Biome::FOREST),
];

/// The ids under which a console stores the oceans of Update Aquatic. Its cold ocean has Java's.
const CONSOLE_OCEANS: [(Biome, u8); 7] = [
    (Biome::WARM_OCEAN, 42),
    (Biome::DEEP_WARM_OCEAN, 43),
    (Biome::LUKEWARM_OCEAN, 44),
    (Biome::DEEP_LUKEWARM_OCEAN, 45),
    (Biome::DEEP_COLD_OCEAN, 47),
    (Biome::FROZEN_OCEAN, 48),
    (Biome::DEEP_FROZEN_OCEAN, 49),
];

/// The id that an Anvil save of `game` holds for a biome. Beta biomes that later games lack get the nearest one, and
/// before Java 1.13 all of the End is one biome.
pub fn stored_biome(game: Game, biome: Biome) -> Biome {
    if game.since(AQUATIC) {
        return CONSOLE_OCEANS.iter().find(|(ocean, _)| *ocean == biome).map_or(biome, |(_, id)| Biome(*id));
    }
    if (Biome::SMALL_END_ISLANDS..=Biome::END_BARRENS).contains(&biome) && game.profile().era == Era::Bountiful {
        return Biome::THE_END;
    }
    if biome == Biome::GIANT_SPRUCE_TAIGA_HILLS && !Dialect::of(game, Format::Anvil).spruce_hills {
        return Biome::OLD_GROWTH_SPRUCE_TAIGA;
    }
    let stand_in = BETA_STAND_INS.iter().find(|(beta, _)| game.profile().era == Era::Beta && *beta == biome);
    stand_in.map_or(biome, |(_, stand_in)| *stand_in)
}

/// Turns chunks into what one release stores for one dimension. It is cheap to copy, and any thread may use it.
#[derive(Clone, Copy, Debug)]
pub struct ChunkEncoder {
    game: Game,
    format: Format,
    dimension: Dimension,
    dialect: Dialect,
}

impl ChunkEncoder {
    /// The encoder for chunks of `game` in `format`.
    pub fn new(game: Game, format: Format, dimension: Dimension) -> Self {
        Self { game, format, dimension, dialect: Dialect::of(game, format) }
    }

    /// Encodes and compresses a chunk. McRegion has no room for biomes, for y 128 and up, or for ids above 255.
    pub fn encode(&self, chunk: &Chunk) -> StoredChunk {
        StoredChunk::from_nbt(self.nbt(chunk).as_bytes())
    }

    /// The release that last saved the chunk of this root, if its chunks are of a later kind than this encoder's.
    pub fn outdated_by(&self, root: &Compound) -> Option<Game> {
        let is_known = match (root.int("DataVersion"), self.dialect.version) {
            (Ok(stored), Some((own, _))) => release_of(own).since(release_of(stored)),
            (Ok(_), None) => false,
            (Err(_), own) => own.is_some() || self.dialect.chunk_version,
        };
        upgraded_by(root).filter(|_| !is_known)
    }

    pub(crate) fn tags(&self, chunk: &Chunk) -> Result<Compound, Damage> {
        Ok(nbt::read(self.nbt(chunk).as_bytes(), Endian::Big)?)
    }

    pub(super) fn nbt(&self, chunk: &Chunk) -> Writer {
        let dialect = &self.dialect;
        let mut out = Writer::root();
        out.reserve(3 * MCREGION_BLOCKS);
        if let Some((data_version, _)) = dialect.version {
            out.put("DataVersion", data_version);
        }
        out.open("Level");
        if dialect.chunk_version {
            out.put("V", 1_i8);
        }
        out.put("xPos", chunk.pos.x);
        out.put("zPos", chunk.pos.z);
        out.put("LastUpdate", 0_i64);
        out.put("TerrainPopulated", chunk.populated);
        if dialect.inhabited_time {
            out.put("InhabitedTime", 0_i64);
        }
        let light = chunk.light.as_ref().map_or_else(|| Cow::Owned(self.plain_light(chunk)), Cow::Borrowed);
        match self.format {
            Format::Anvil => self.put_anvil(&mut out, chunk, &light),
            Format::McRegion => put_mcregion(&mut out, chunk, &light),
        }
        out.put(
            "Entities",
            list(&chunk.entities, |it| upgrade_entity(entities::entity(it, dialect, self.dimension), dialect)),
        );
        out.put(
            "TileEntities",
            list(&chunk.block_entities, |it| upgrade_block_entity(entities::block_entity(it, dialect), dialect)),
        );
        if dialect.tile_ticks && !chunk.ticks.is_empty() {
            out.put("TileTicks", list(&chunk.ticks, |it| upgrade_tick(entities::tick(it, dialect), dialect)));
        }
        out.close();
        out.close();
        out
    }

    /// Full sky light down to the heightmap. Old games trust stored light, so an unlit chunk would be black.
    fn plain_light(&self, chunk: &Chunk) -> Light {
        let mut light = Light::default();
        if self.dimension == Dimension::Overworld {
            light.sky.0.resize(chunk.bytes().ids.len().max(Chunk::SECTION) / 2, 0);
            let open = |index: &usize| index / Chunk::LAYER >= chunk.heights[index % Chunk::LAYER].into();
            (0..light.sky.0.len() * 2).filter(open).for_each(|index| light.sky.set(index, 15));
        }
        light
    }

    fn put_anvil(&self, out: &mut Writer, chunk: &Chunk, light: &Light) {
        // The upgrade to 1.13 takes a chunk for finished only if it has both flags.
        out.put("LightPopulated", chunk.populated && chunk.light.is_some());
        out.put("HeightMap", chunk.heights.map(i32::from).to_vec());
        out.put("Biomes", chunk.biomes.map(|biome| stored_biome(self.game, biome).0).to_vec());
        let used = |bytes: &[u8], y: usize, len: usize| bytes.iter().skip(y * len).take(len).any(|byte| *byte != 0);
        let has_add = |y: usize| used(&chunk.bytes().add.0, y, HALF_SECTION);
        let sections: Vec<usize> =
            (0..16).filter(|y| used(&chunk.bytes().ids, *y, Chunk::SECTION) || has_add(*y)).collect();
        out.open_list("Sections", sections.len());
        for y in sections {
            let start = y * HALF_SECTION;
            out.put("Y", y as i8);
            out.put_bytes("Blocks", &chunk.bytes().ids, y * Chunk::SECTION, Chunk::SECTION, 0);
            if has_add(y) {
                out.put_bytes("Add", &chunk.bytes().add.0, start, HALF_SECTION, 0);
            }
            out.put_bytes("Data", &chunk.bytes().data.0, start, HALF_SECTION, 0);
            out.put_bytes("BlockLight", &light.block.0, start, HALF_SECTION, 0);
            out.put_bytes("SkyLight", &light.sky.0, start, HALF_SECTION, open_sky(light));
            out.close();
        }
    }
}

/// Two nibbles of the sky light above the stored sections.
fn open_sky(light: &Light) -> u8 {
    if light.sky.0.is_empty() { 0 } else { 0xff }
}

fn put_mcregion(out: &mut Writer, chunk: &Chunk, light: &Light) {
    out.put("Blocks", by_columns::<MCREGION_HEIGHT>(chunk.bytes().ids.as_chunks().0, 0));
    for (name, nibbles, filler) in
        [("Data", &chunk.bytes().data, 0), ("BlockLight", &light.block, 0), ("SkyLight", &light.sky, open_sky(light))]
    {
        let stacked: Vec<_> = nibbles.0.as_chunks().0.iter().take(MCREGION_HEIGHT / 2).map(stack_nibbles).collect();
        out.put(name, by_columns::<{ MCREGION_HEIGHT / 2 }>(&stacked, filler));
    }
    out.put("HeightMap", chunk.heights.map(|height| height.min(MCREGION_HEIGHT as u16) as u8).to_vec());
}

fn list<T>(things: &[T], encode: impl Fn(&T) -> Compound) -> Vec<Tag> {
    things.iter().map(|thing| encode(thing).into()).collect()
}
