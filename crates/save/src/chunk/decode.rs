//! Decoding a chunk's tags into a [`Chunk`].

use worldloom_model::{
    Biome, Block, BlockEntity, BlockEntityKind, BlockPos, Chunk, ChunkPos, Compound, Entity, Game, Item, Light,
    Nibbles, ScheduledTick, StoredLoot, Tag, inventory_of,
};

use super::later_tags::{old_block_entity_id, spawner_mob};
use super::{HALF_SECTION, MCREGION_BLOCKS, POPULATED_FLAG, UNSET_BIOME, mcregion_index};
use crate::dialect::release_of;
use crate::fields::Fields;
use crate::{Damage, StockRegistry, paletted};

/// The chunk that a root compound of Anvil or McRegion holds. From Java 1.13 it has named states, whose meaning is
/// that of the [`StockRegistry`].
///
/// Entities, block entities and ticks that have no position are left out, as the game leaves them out.
pub fn decode_chunk(root: &Compound) -> Result<Chunk, Damage> {
    if paletted::is_paletted(root) {
        return paletted::decode(root, &StockRegistry);
    }
    let level = root.compound("Level")?;
    let mut chunk = Chunk::new(ChunkPos::new(level.int("xPos")?, level.int("zPos")?));
    if level.contains_key("Blocks") {
        read_mcregion(level, &mut chunk)?;
    } else {
        read_anvil(level, &mut chunk)?;
    }
    let biomes = level.bytes("Biomes", Chunk::LAYER).ok();
    chunk.biomes = std::array::from_fn(|column| biomes.map_or(UNSET_BIOME, |ids| Biome(ids[column])));
    let on_console = level.int::<i16>("TerrainPopulatedFlags").is_ok_and(|flags| flags & POPULATED_FLAG != 0);
    chunk.populated = level.flag("TerrainPopulated").unwrap_or(on_console);
    chunk.block_entities = level.compounds("TileEntities").filter_map(block_entity).collect();
    chunk.entities = level.compounds("Entities").filter_map(entity).collect();
    chunk.ticks = level.compounds("TileTicks").filter_map(tick).collect();
    Ok(chunk)
}

/// The release that last saved a chunk, if its tags show that it was Java 1.7 or later.
pub fn upgraded_by(root: &Compound) -> Option<Game> {
    let level = root.compound("Level").ok();
    // Our own chunks have `LightPopulated` too, but their `LastUpdate` is 0.
    let is_from_1_7 = |level: &Compound| {
        let has_run = level.int::<i64>("LastUpdate").is_ok_and(|time| time != 0);
        let is_java = !level.contains_key("TerrainPopulatedFlags");
        level.contains_key("V") || level.contains_key("LightPopulated") && has_run && is_java
    };
    let numbered = root.int("DataVersion").ok().map(release_of);
    numbered.or(level.is_some_and(is_from_1_7).then_some(Game::java(1, 7, 10)))
}

fn read_anvil(level: &Compound, chunk: &mut Chunk) -> Result<(), Damage> {
    let mut sections = [None; 16];
    for section in level.compounds("Sections") {
        *sections.get_mut(section.int::<usize>("Y")?).ok_or(Damage::Tag("Y"))? = Some(section);
    }
    let count = sections.iter().rposition(Option::is_some).map_or(0, |top| top + 1);
    let gather = |name: &'static str, len: usize, required: bool| -> Result<Vec<u8>, Damage> {
        let mut all = Vec::new();
        for (y, section) in sections.iter().enumerate() {
            if let Some(section) = section.filter(|section| required || section.contains_key(name)) {
                all.resize(count * len, 0);
                all[y * len..][..len].copy_from_slice(section.bytes(name, len)?);
            }
        }
        Ok(all)
    };
    chunk.bytes_mut().ids = gather("Blocks", Chunk::SECTION, true)?;
    chunk.bytes_mut().add = Nibbles(gather("Add", HALF_SECTION, false)?);
    chunk.bytes_mut().data = Nibbles(gather("Data", HALF_SECTION, true)?);
    let mut light = Light {
        sky: Nibbles(gather("SkyLight", HALF_SECTION, false)?),
        block: Nibbles(gather("BlockLight", HALF_SECTION, false)?),
    };
    if level.contains_key("HeightMap") {
        chunk.heights = level.ints::<256>("HeightMap")?.map(|height| height.clamp(0, Chunk::HEIGHT) as u16);
    }
    // Where a section is left out, the game takes sky light from the heightmap.
    for y in (0..light.sky.0.len() / HALF_SECTION).filter(|y| sections[*y].is_none()) {
        for index in y * Chunk::SECTION..(y + 1) * Chunk::SECTION {
            let under_sky = index / Chunk::LAYER >= usize::from(chunk.heights[index % Chunk::LAYER]);
            light.sky.set(index, if under_sky { 15 } else { 0 });
        }
    }
    chunk.light = Some(light);
    Ok(())
}

fn read_mcregion(level: &Compound, chunk: &mut Chunk) -> Result<(), Damage> {
    // A console stores a second array of blocks after the first, for y 128 and up.
    let len = level.bytes("Blocks", 2 * MCREGION_BLOCKS).map_or(MCREGION_BLOCKS, <[u8]>::len);
    let nibbles = |name: &'static str| -> Result<Nibbles, Damage> {
        let stored = level.bytes(name, len / 2)?;
        let at = |index: usize| stored[mcregion_index(index) / 2] >> (mcregion_index(index) % 2 * 4) & 15;
        Ok(Nibbles((0..len).step_by(2).map(|index| at(index) | at(index + 1) << 4).collect()))
    };
    let ids = level.bytes("Blocks", len)?;
    chunk.bytes_mut().ids = (0..len).map(|index| ids[mcregion_index(index)]).collect();
    chunk.bytes_mut().data = nibbles("Data")?;
    chunk.light = Some(Light { sky: nibbles("SkyLight")?, block: nibbles("BlockLight")? });
    let heights = level.bytes("HeightMap", Chunk::LAYER)?;
    chunk.heights = std::array::from_fn(|column| heights[column].into());
    Ok(())
}

pub(crate) fn block_pos(tags: &Compound) -> Option<BlockPos> {
    Some(BlockPos::new(tags.int("x").ok()?, tags.int("y").ok()?, tags.int("z").ok()?))
}

fn block_entity(tags: &Compound) -> Option<BlockEntity> {
    let known = match &*old_block_entity_id(tags) {
        "Chest" => stored_loot(tags)
            .map(BlockEntityKind::UnopenedChest)
            .or_else(|| inventory_of(tags).map(BlockEntityKind::Chest)),
        "Trap" => stored_loot(tags)
            .map(BlockEntityKind::UnopenedDispenser)
            .or_else(|| inventory_of(tags).map(BlockEntityKind::Dispenser)),
        "MobSpawner" => spawner_mob(tags).map(BlockEntityKind::Spawner),
        _ => None,
    };
    let kind = known.unwrap_or_else(|| BlockEntityKind::Other(tags.without(&["x", "y", "z"])));
    Some(BlockEntity { pos: block_pos(tags)?, kind })
}

/// The table and the seed of a container that nobody has opened.
fn stored_loot(tags: &Compound) -> Option<StoredLoot> {
    Some(StoredLoot { table: tags.text("LootTable").ok()?.to_owned(), seed: tags.int("LootTableSeed").unwrap_or(0) })
}

/// An entity with its id, place and heading, and all its tags but the `dropped`.
pub(crate) fn placed_entity(tags: &Compound, dropped: &[&str]) -> Option<Entity> {
    let &[Tag::Double(x), Tag::Double(y), Tag::Double(z)] = tags.list("Pos") else { return None };
    let mut entity = Entity::standing_at(tags.text("id").ok()?, BlockPos::default());
    entity.pos = [x, y, z];
    if let [Tag::Float(yaw), ..] = tags.list("Rotation") {
        entity.yaw = *yaw;
    }
    entity.tags = tags.without(dropped);
    Some(entity)
}

fn entity(tags: &Compound) -> Option<Entity> {
    let mut entity = placed_entity(tags, &["id", "Pos", "Rotation"])?;
    entity.loot = stored_loot(tags);
    if let Some(items) = inventory_of(tags) {
        entity.items = items;
        entity.tags.remove("Items");
    }
    Some(entity)
}

fn tick(tags: &Compound) -> Option<ScheduledTick> {
    let named = || Some(Item::from_id_name(tags.text("i").ok()?)?.0);
    let id = tags.int("i").ok().or_else(named)?;
    Some(ScheduledTick { pos: block_pos(tags)?, block: Block::new(id, 0), delay: tags.int("t").ok()? })
}
