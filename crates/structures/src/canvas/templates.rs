//! Building from the jar's templates.

use worldloom_decorator::loot::turn_chests;
use worldloom_gamedata::{Pose, TemplateEntity, hash_map_order};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Compound, Entity, Tag, compound, inventory_of};

use super::Canvas;

/// The colour of a bed whose template names none.
const RED: i32 = 14;

/// One use of a template.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp<'a> {
    pub(crate) template: &'a str,
    pub(crate) pose: Pose,
    /// Whether the template's air replaces what is there.
    pub(crate) clears: bool,
    /// Whether the template lies outside its piece's box, in columns that no other window builds for it.
    pub(crate) overhangs: bool,
}

impl Canvas<'_> {
    /// Builds a template. Returns its markers in this window, each with its text, in the game's order.
    pub(crate) fn stamp(&mut self, stamp: Stamp) -> Vec<(BlockPos, String)> {
        let assets = self.level.assets();
        let Some(template) = assets.as_ref().and_then(|assets| assets.template(stamp.template).ok()) else {
            return Vec::new();
        };
        let window = self.window;
        let mut markers = Vec::new();
        let mut hanging = Vec::new();
        for (pos, block, tags) in template.placed(stamp.pose) {
            if !stamp.overhangs && !window.contains(pos) || block == Block::AIR && !stamp.clears {
                continue;
            }
            if block.kind() == BlockKind::STRUCTURE_BLOCK {
                markers.extend(tags.and_then(marker).map(|text| (pos, text.to_owned())));
                continue;
            }
            self.put_from_template(pos, block, tags);
            hanging.extend(wall_behind(pos, block).map(|wall| (pos, wall)));
        }
        // PARITY: a wall that lies in a later window is not there yet, so what hangs on it falls off.
        for (pos, wall) in hanging {
            if !self.level.material(wall).is_solid() {
                self.level.set_block(pos, Block::AIR);
            }
        }
        let is_built_here = |entity: &&TemplateEntity| stamp.overhangs || window.contains(stamp.pose.pos(entity.block));
        template.entities.iter().filter(is_built_here).for_each(|entity| add_entity(self.level, entity, stamp.pose));
        hash_map_order(&mut markers, |(pos, _)| {
            pos.z.wrapping_mul(31).wrapping_add(pos.y).wrapping_mul(31).wrapping_add(pos.x)
        });
        markers
    }

    fn put_from_template(&mut self, pos: BlockPos, block: Block, tags: Option<&Compound>) {
        self.level.set_block(pos, block);
        if let Some(tags) = tags {
            self.level.set_block_entity(pos, block_entity(tags));
        } else if block.kind() == BlockKind::BED && self.rules.bed_entities {
            let bed = compound! { "id" => "minecraft:bed", "color" => RED };
            self.level.set_block_entity(pos, BlockEntityKind::Other(bed));
        }
        if block.kind() == BlockKind::CHEST {
            turn_chests(self.level, pos);
        }
    }
}

/// The wall on which a torch, ladder, sign or banner hangs.
fn wall_behind(pos: BlockPos, block: Block) -> Option<BlockPos> {
    let [west, east, north, south] = pos.sides();
    let data = usize::from(block.data());
    match block.kind() {
        BlockKind::TORCH => [west, east, north, south].get(data.wrapping_sub(1)).copied(),
        BlockKind::LADDER | BlockKind::WALL_SIGN | BlockKind::WALL_BANNER => {
            [south, north, east, west].get(data.wrapping_sub(2)).copied()
        }
        _ => None,
    }
}

fn text<'a>(tags: &'a Compound, name: &str) -> Option<&'a str> {
    match tags.get(name)? {
        Tag::String(text) => Some(text),
        _ => None,
    }
}

fn marker(tags: &Compound) -> Option<&str> {
    text(tags, "metadata").filter(|_| text(tags, "mode") == Some("DATA"))
}

fn block_entity(tags: &Compound) -> BlockEntityKind {
    let known = match (text(tags, "id"), tags.get("SpawnData")) {
        (Some("Chest"), _) => inventory_of(tags).map(BlockEntityKind::Chest),
        (Some("MobSpawner"), Some(Tag::Compound(mob))) => {
            text(mob, "id").map(|id| BlockEntityKind::Spawner(id.to_owned()))
        }
        _ => None,
    };
    known.unwrap_or_else(|| BlockEntityKind::Other(tags.clone()))
}

fn add_entity(level: &mut Level, template: &TemplateEntity, pose: Pose) {
    let mut tags = template.tags.clone();
    let id = match text(&template.tags, "id") {
        Some("minecraft:villager") => "Villager",
        Some("minecraft:zombie_villager") => {
            tags.insert("IsVillager".to_owned(), true.into());
            let profession = tags.remove("Profession");
            tags.extend(profession.map(|profession| ("VillagerProfession".to_owned(), profession)));
            "Zombie"
        }
        Some(id) => id,
        None => return,
    };
    let mut entity = Entity::standing_at(id, pose.origin);
    entity.pos = pose.point(template.at);
    if let Some(Tag::List(angles)) = tags.get("Rotation")
        && let Some(Tag::Float(yaw)) = angles.first()
    {
        // PARITY: the game turns an entity the other way than its template.
        entity.yaw = yaw - 90.0 * f32::from(pose.rotation as u8);
    }
    tags.retain(|name, _| !["id", "Pos", "Rotation", "UUIDLeast", "UUIDMost"].contains(&name.as_str()));
    entity.tags = tags;
    level.add_entity(entity);
}
