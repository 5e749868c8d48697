//! End cities.

use rustc_hash::FxHashMap;
use worldloom_modern_features::templates::{Placing, Processor};
use worldloom_structures::shared::{CityPiece, lay_out_end_city};

use super::{Named, Stamp, TemplatePiece, ignoring};
use crate::coded::prelude::*;

/// The templates by their names in Java 1.12, which the shared layout gives.
const TEMPLATES: &str = "base_floor base_roof second_floor second_floor_2 second_roof third_floor third_floor_c \
    third_roof tower_base tower_piece tower_top fat_tower_base fat_tower_middle fat_tower_top bridge_end bridge_piece \
    bridge_steep_stairs bridge_gentle_stairs ship";

fn renamed(old: &str) -> &str {
    match old {
        "second_floor" => "second_floor_1",
        "third_floor" => "third_floor_1",
        "third_floor_c" => "third_floor_2",
        _ => old,
    }
}

pub(in crate::coded) struct EndCity {
    templates: FxHashMap<&'static str, Named>,
    /// For the pieces whose air is left out, and for those whose air clears.
    processors: [Arc<dyn Processor>; 2],
    rules: CodedRules,
}

impl EndCity {
    pub(in crate::coded) fn read(library: &Library, rules: CodedRules) -> Result<Self> {
        let read = |old| Ok((old, Named::short(library, "end_city", renamed(old))?));
        let templates = TEMPLATES.split(' ').map(read).collect::<Result<_>>()?;
        Ok(Self { templates, processors: [false, true].map(ignoring), rules })
    }
}

impl Kind for EndCity {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        let pose = attempt.tower_pose()?;
        let bounds = |piece: &CityPiece| piece.pose.bounds(self.templates[piece.name()].size());
        let part = |piece: CityPiece| Part {
            stamp: self.templates[piece.name()].at(piece.pose),
            processors: [self.processors[usize::from(piece.clears())].clone()],
            piece,
            rules: self.rules,
        };
        Some(Box::new(Vec::from_iter(lay_out_end_city(pose, &mut attempt.random, &bounds).into_iter().map(part))))
    }
}

struct Part {
    stamp: Stamp,
    piece: CityPiece,
    processors: [Arc<dyn Processor>; 1],
    rules: CodedRules,
}

impl Part {
    /// An item frame that faces south in the ship's template.
    fn framed_elytra(&self, pos: BlockPos) -> Entity {
        /// How far a frame hangs from the middle of its block.
        const TO_WALL: f64 = 15.0 / 32.0;
        let rotation = self.stamp.pose.rotation;
        let facing = South.rotated(rotation);
        let [x, _, z] = facing.unit().map(f64::from);
        let mut frame = Entity::standing_at("minecraft:item_frame", pos);
        frame.pos = [frame.pos[0] - x * TO_WALL, frame.pos[1] + 0.5, frame.pos[2] - z * TO_WALL];
        frame.yaw = 90.0 * f32::from(rotation as u8);
        frame.tags = if self.rules.codec_tags {
            compound! { "block_pos" => vec![pos.x, pos.y, pos.z] }
        } else {
            compound! { "TileX" => pos.x, "TileY" => pos.y, "TileZ" => pos.z }
        };
        frame.tags.extend(compound! {
            "Facing" => facing as i8, "Item" => self.rules.item("minecraft:elytra"), "ItemRotation" => 0_i8,
            "ItemDropChance" => 1.0_f32, "Fixed" => false, "Invisible" => false,
        });
        frame
    }
}

fn shulker(pos: BlockPos) -> Entity {
    /// The colour that stands for none.
    const UNDYED: i8 = 16;
    let mut shulker = Entity::standing_at("minecraft:shulker", pos);
    shulker.tags = compound! { "AttachFace" => 0_i8, "Peek" => 0_i8, "Color" => UNDYED };
    shulker
}

impl TemplatePiece for Part {
    const ID: &str = "minecraft:ecp";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn tags(&self) -> Compound {
        compound! { "OW" => self.piece.clears(), "GD" => self.piece.group }
    }

    fn build(&self, site: &mut Site) {
        let placing = Placing { places_entities: false, ..self.stamp.placing(site, &self.processors) };
        self.stamp.place(site, placing, |site, pos, marker| {
            if marker.starts_with("Chest") {
                site.stock(pos.below(), "end_city_treasure");
            } else if marker.starts_with("Sentry") {
                site.region.add_entity(shulker(pos));
            } else if marker.starts_with("Elytra") {
                site.region.add_entity(self.framed_elytra(pos));
            }
        });
    }
}
