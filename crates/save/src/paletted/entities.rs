//! The tags of an entity from Java 1.19.3.

use sha1::{Digest, Sha1};
use worldloom_model::{Chunk, ChunkPos, Compound, Dimension, Entity, Tag, compound};

use super::block_entities::loot_tags;
use super::layout::Layout;
use crate::fields::Fields;

/// The tags of each of a chunk's entities.
pub(super) fn list(chunk: &Chunk, layout: &Layout, salt: (i64, Dimension)) -> Vec<Tag> {
    let entity = |(place, entity)| tags(entity, layout, uuid(salt, chunk.pos, place)).into();
    (0..).zip(&chunk.entities).map(entity).collect()
}

fn tags(entity: &Entity, layout: &Layout, uuid: Vec<i32>) -> Compound {
    let mut tags = compound! {
        "UUID" => uuid, "Motion" => vec![Tag::Double(0.0); 3], "Air" => 300_i16, "Fire" => 0_i16, "OnGround" => false,
        "Invulnerable" => false, "PortalCooldown" => 0,
    };
    tags.extend(if layout.lower_case_fall {
        compound! { "fall_distance" => 0.0_f64 }
    } else {
        compound! { "FallDistance" => 0.0_f32 }
    });
    tags.extend(entity.tags.clone());
    tags.extend(entity.loot.iter().flat_map(loot_tags));
    let pitch = entity.tags.list("Rotation").get(1).cloned().unwrap_or(Tag::Float(0.0));
    tags.extend(compound! {
        "id" => &*entity.id, "Pos" => entity.pos.map(Tag::Double).to_vec(),
        "Rotation" => vec![Tag::Float(entity.yaw), pitch],
    });
    tags
}

/// The game draws a UUID that the seed does not fix. Ours is a hash, so that each run writes the same files.
fn uuid((seed, dimension): (i64, Dimension), chunk: ChunkPos, place: u32) -> Vec<i32> {
    let mut hash = Sha1::digest(format!("{seed} {dimension} {chunk} {place}"));
    // The marks of a random UUID: version 4, variant 2.
    hash[6] = hash[6] & 0x0f | 0x40;
    hash[8] = hash[8] & 0x3f | 0x80;
    hash[..16].as_chunks().0.iter().copied().map(i32::from_be_bytes).collect()
}
