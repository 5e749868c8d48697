//! The entities of a template, moved and turned with it.

use worldloom_gamedata::{Mirror, Pose, TemplateEntity};
use worldloom_model::{BlockPos, Compound, Entity, Tag};

use crate::direction::Direction::{self, East, North, South, West};

/// The directions by the numbers that a painting's `facing` gives them.
const PAINTING_FACINGS: [Direction; 4] = [South, West, North, East];

/// An entity of a template that stands in a pose. `None` if it has no id, in which case the game drops it too.
pub(super) fn posed(entity: &TemplateEntity, pose: Pose) -> Option<Entity> {
    let mut tags = entity.tags.clone();
    let Tag::String(id) = tags.remove("id")? else { return None };
    let yaw = match tags.remove("Rotation") {
        Some(Tag::List(angles)) => first_float(&angles),
        _ => 0.0,
    };
    tags.retain(|name, _| !matches!(name.as_str(), "Pos" | "UUID"));
    let block = pose.pos(entity.block);
    rehang(&mut tags, block, pose);
    let mut posed = Entity::standing_at(&id, block);
    posed.pos = pose.point(entity.at);
    posed.yaw = turned_yaw(yaw, pose);
    posed.tags = tags;
    Some(posed)
}

fn first_float(tags: &[Tag]) -> f32 {
    if let Some(Tag::Float(value)) = tags.first() { *value } else { 0.0 }
}

/// PARITY: the game adds the change that the mirror makes to the unturned yaw.
fn turned_yaw(yaw: f32, pose: Pose) -> f32 {
    let wrapped = match yaw % 360.0 {
        angle @ 180.0.. => angle - 360.0,
        angle @ ..-180.0 => angle + 360.0,
        angle => angle,
    };
    let mirrored = match pose.mirror {
        Mirror::None => wrapped,
        Mirror::FrontBack => -wrapped,
        Mirror::LeftRight => 180.0 - wrapped,
    };
    wrapped + 90.0 * f32::from(pose.rotation as u8) + (mirrored - yaw)
}

/// Moves an item frame or a painting to its new block, and turns it with its wall.
fn rehang(tags: &mut Compound, block: BlockPos, pose: Pose) {
    let places = [
        ("block_pos", vec![block.x, block.y, block.z].into()),
        ("TileX", block.x.into()),
        ("TileY", block.y.into()),
        ("TileZ", block.z.into()),
    ];
    for (name, place) in places {
        if let Some(tag) = tags.get_mut(name) {
            *tag = place;
        }
    }
    for (name, directions) in [("Facing", &Direction::ALL[..]), ("facing", &PAINTING_FACINGS)] {
        if let Some(Tag::Byte(number)) = tags.get_mut(name)
            && let Some(direction) = directions.get(*number as usize)
        {
            let turned = direction.mirrored(pose.mirror).rotated(pose.rotation);
            *number = directions.iter().position(|it| *it == turned).unwrap_or(0) as i8;
        }
    }
}
