//! Reading what a chunk records besides its sections.

use worldloom_model::{BlockPos, ChunkPos, ChunkRecords, ChunkStatus, Compound, HeightRange, Tag};

use super::bits::{Packing, bits_for};
use crate::Damage;
use crate::chunk::block_pos;
use crate::fields::Fields;

/// The tag of our own that holds [`ChunkRecords::piece_memory`]. The game passes over it.
pub(super) const PIECE_MEMORY: &str = "worldloom_pieces";

/// Every name that each status has had, today's first.
pub(super) const STATUSES: [(ChunkStatus, &[&str]); 12] = [
    (ChunkStatus::Empty, &["empty"]),
    (ChunkStatus::StructureStarts, &["structure_starts"]),
    (ChunkStatus::StructureReferences, &["structure_references"]),
    (ChunkStatus::Biomes, &["biomes"]),
    (ChunkStatus::Noise, &["noise"]),
    (ChunkStatus::Surface, &["surface", "base"]),
    (ChunkStatus::Carvers, &["carvers", "liquid_carvers", "carved", "liquid_carved"]),
    (ChunkStatus::Features, &["features", "decorated"]),
    (ChunkStatus::InitializeLight, &["initialize_light"]),
    (ChunkStatus::Light, &["light", "lighted"]),
    (ChunkStatus::Spawn, &["spawn", "heightmaps", "mobs_spawned", "finalized"]),
    (ChunkStatus::Full, &["full", "fullchunk", "postprocessed"]),
];

pub(super) fn status(level: &Compound) -> Result<ChunkStatus, Damage> {
    let name = level.text("Status")?;
    let known = STATUSES.iter().find(|(_, names)| names.contains(&name.trim_start_matches("minecraft:")));
    known.map(|(status, _)| *status).ok_or_else(|| Damage::Unsupported(format!("its status is {name:?}")))
}

/// The records among the tags of the chunk at `pos`. A part that is malformed is left out, as the game leaves it out.
pub(super) fn read(
    level: &Compound,
    pos: ChunkPos,
    range: HeightRange,
    packing: Packing,
) -> Result<ChunkRecords, Damage> {
    let ticks = |name, old_name| {
        let tick = |tags: &Compound| Some((block_pos(tags)?, tags.text("i").ok()?.to_owned()));
        level.compounds(name).chain(level.compounds(old_name)).filter_map(tick).collect()
    };
    let mask = level.compound("CarvingMasks").map_or(level.longs("carving_mask"), |masks| masks.longs("AIR"));
    let mut records = ChunkRecords {
        status: status(level)?,
        carving_mask: mask.iter().map(|long| *long as u64).collect(),
        block_ticks: ticks("block_ticks", "TileTicks"),
        fluid_ticks: ticks("fluid_ticks", "LiquidTicks"),
        post_processing: post_processing(level, pos, range),
        piece_memory: level.compounds(PIECE_MEMORY).filter_map(remembered_piece).collect(),
        ..ChunkRecords::default()
    };
    for (name, tag) in level.compound("Heightmaps").into_iter().flatten() {
        let Tag::LongArray(longs) = tag else { continue };
        let mut heights = Box::new([0; 256]);
        if packing.unpack(longs, bits_for(range.height as usize + 1), &mut heights[..]).is_some() {
            records.heightmaps.insert(name.clone(), heights);
        }
    }
    let Ok(structures) = level.compound("structures").or(level.compound("Structures")) else { return Ok(records) };
    for (id, tag) in structures.compound("starts").or(structures.compound("Starts")).into_iter().flatten() {
        match tag {
            Tag::Compound(start) if start.text("id") != Ok("INVALID") => {
                records.starts.insert(id.clone(), start.clone())
            }
            _ => None,
        };
    }
    for (id, tag) in structures.compound("References").into_iter().flatten() {
        let start = |long: &i64| ChunkPos::new(*long as i32, (long >> 32) as i32);
        match tag {
            Tag::LongArray(longs) if !longs.is_empty() => {
                records.references.insert(id.clone(), longs.iter().map(start).collect())
            }
            _ => None,
        };
    }
    Ok(records)
}

fn remembered_piece(tags: &Compound) -> Option<((ChunkPos, usize, usize), Compound)> {
    let [x, z, structure, piece] = tags.ints("key").ok()?;
    let key = (ChunkPos::new(x, z), structure.try_into().ok()?, piece.try_into().ok()?);
    Some((key, tags.compound("tags").ok()?.clone()))
}

/// Each section has a list of places, with four bits each for x, y and z.
fn post_processing(level: &Compound, pos: ChunkPos, range: HeightRange) -> Vec<BlockPos> {
    let mut places = Vec::new();
    for (bottom, section) in range.ys().step_by(16).zip(level.list("PostProcessing")) {
        let Tag::List(shorts) = section else { continue };
        let packed = shorts.iter().filter_map(Tag::as_integer).map(|short| short as i32);
        places.extend(packed.map(|short| pos.block(short & 15, bottom + (short >> 4 & 15), short >> 8 & 15)));
    }
    places
}
