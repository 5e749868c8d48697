//! Decoding the tags of a chunk of named states into a [`Chunk`].

use std::sync::Arc;

use worldloom_model::{
    Biome, Block, BlockEntity, BlockEntityKind, BlockState, Chunk, ChunkPos, ChunkStatus, Compound, Entity, Game,
    HeightRange, Light, StateBlocks, StateTable, Tag,
};

use super::bits::Packing;
use super::sections::Sections;
use super::{Registry, records};
use crate::chunk::{block_pos, placed_entity};
use crate::dialect::release_of;
use crate::fields::Fields;
use crate::{Damage, UNSET_BIOME};

/// The `DataVersion` of 17w47a, which gave blocks names.
const FLATTENING: i32 = 1451;
/// The `DataVersion` of 20w17a, from which no packed number spans two longs.
const PADDING: i32 = 2529;
/// How far from the origin a chunk can be, so that its blocks' positions fit an `i32`.
const REACH: u32 = 1 << 26;

/// Whether the chunk of this root has named states.
pub(crate) fn is_paletted(root: &Compound) -> bool {
    root.int::<i32>("DataVersion").is_ok_and(|version| version >= FLATTENING)
}

/// The chunk of a root that [`is_paletted`]. It has a table of just its own states.
pub(crate) fn decode(root: &Compound, registry: &dyn Registry) -> Result<Chunk, Damage> {
    let version = root.int("DataVersion")?;
    let packing = if version >= PADDING { Packing::Padded } else { Packing::Tight };
    // Up to Java 1.17 all else lies in `Level`.
    read(root.compound("Level").unwrap_or(root), packing, registry).map_err(|damage| match damage {
        Damage::Tag(_) if release_of(version) == Game::NEWEST_JAVA => {
            Damage::Unsupported(format!("its DataVersion {version} is newer than the chunks that Worldloom reads"))
        }
        damage => damage,
    })
}

fn read(level: &Compound, packing: Packing, registry: &dyn Registry) -> Result<Chunk, Damage> {
    let coordinate = |name| level.int::<i32>(name).ok().filter(|at| at.unsigned_abs() < REACH).ok_or(Damage::Tag(name));
    let pos = ChunkPos::new(coordinate("xPos")?, coordinate("zPos")?);
    let either = |name, old_name| level.compounds(name).chain(level.compounds(old_name));
    let sections = Sections::new(either("sections", "Sections"), level.int("yPos").ok())?;
    let range = sections.range;
    let (states, table) = sections.blocks(packing, registry)?;
    let quarts = numbered_biomes(level, range).map_or_else(|| sections.biomes(registry), Ok)?;
    let heights = heights(&states, &table);
    let at_surface = |column: usize| {
        let layer = usize::from(heights[column].saturating_sub(1)) / 4;
        quarts.get(layer * 16 + column / 64 * 4 + column % 16 / 4).copied().unwrap_or(UNSET_BIOME)
    };
    let biomes = level.ints::<256>("Biomes").map_or_else(|_| std::array::from_fn(at_surface), |ids| ids.map(biome));
    let records = records::read(level, pos, range, packing)?;

    let mut chunk = Chunk::of_states(pos, StateBlocks::new(range, Arc::new(table), states, quarts));
    chunk.heights = heights;
    chunk.biomes = biomes;
    chunk.light = sections.light().or_else(|| (level.flag("isLightOn") == Some(true)).then(Light::default));
    chunk.populated = records.status >= ChunkStatus::Features;
    chunk.block_entities = either("block_entities", "TileEntities").filter_map(block_entity).collect();
    chunk.entities = either("entities", "Entities").filter_map(entity).collect();
    chunk.records = Some(Box::new(records));
    Ok(chunk)
}

fn biome(id: i32) -> Biome {
    u8::try_from(id).map_or(UNSET_BIOME, Biome)
}

/// The quarts' biomes up to Java 1.17, which stores ids. Before 1.15 it has one for each column, and so no quarts.
fn numbered_biomes(level: &Compound, range: HeightRange) -> Option<Vec<Biome>> {
    let Some(Tag::IntArray(ids)) = level.get("Biomes") else { return None };
    let has_quarts = ids.len() == range.height as usize * 4;
    Some(ids.iter().filter(|_| has_quarts).copied().map(biome).collect())
}

/// For each column, the number of layers up to its highest block that is not air.
fn heights(states: &[BlockState], table: &StateTable) -> [u16; 256] {
    let layers = states.as_chunks::<{ Chunk::LAYER }>().0;
    std::array::from_fn(|column| {
        layers.iter().rposition(|layer| table.block(layer[column]) != Block::AIR).map_or(0, |top| top as u16 + 1)
    })
}

fn block_entity(tags: &Compound) -> Option<BlockEntity> {
    let kind = BlockEntityKind::Other(tags.without(&["x", "y", "z", "keepPacked"]));
    Some(BlockEntity { pos: block_pos(tags)?, kind })
}

fn entity(tags: &Compound) -> Option<Entity> {
    placed_entity(tags, &["id", "Pos"])
}
