//! Woodland mansions.

mod floors;
mod grid;
mod inside;
mod outside;
mod parts;

use worldloom_decorator::loot::turn_chests;
use worldloom_gamedata::{Pose, Rotation};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, ChunkArea, Compound, Entity, Tag, compound};
use worldloom_noise::JavaRandom;

pub use self::parts::MansionPiece;
use self::parts::Parts;
use super::{StartChunks, loot, templated};
use crate::canvas::{Container, Stamp};
use crate::rules::{JAVA_1_18, StructureRules};
use crate::start_rule::Candidate;
use crate::{Canvas, Layout, Site, StructureFeature, StructurePiece, StructureStart};

pub(crate) struct MansionFeature {
    pub(crate) starts: StartChunks,
}

/// The pieces of the mansion that has this pose, in the order in which they are built. The small rooms
/// upstairs are picked from the first `small_rooms` of their five templates.
pub fn lay_out(house: Pose, small_rooms: i32, random: &mut JavaRandom) -> Vec<MansionPiece> {
    lay_out_by(&JAVA_1_18, house, small_rooms, random)
}

fn lay_out_by(rules: &StructureRules, house: Pose, small_rooms: i32, random: &mut JavaRandom) -> Vec<MansionPiece> {
    let mut copy = random.clone();
    let floors = floors::plan(rules.shuffle, if rules.floors_copy_random { &mut copy } else { random });
    let mut parts = Parts { house, pieces: Vec::new() };
    outside::add(&mut parts, &floors);
    inside::add(&mut parts, &floors, small_rooms, random);
    parts.pieces
}

impl StructureFeature for MansionFeature {
    fn id(&self) -> &str {
        "Mansion"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["mansion"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        super::candidates(&self.starts, site, area)
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let chunk = candidate.chunk;
        let mut mansion = Layout::new(site, candidate);
        let rotation = Rotation::random(&mut mansion.random);
        let origin = chunk.block(8, templated::floor_height(site, chunk, rotation)? + 1, 8);
        for piece in
            lay_out_by(site.rules, Pose::new(origin, rotation), site.rules.small_mansion_rooms, &mut mansion.random)
        {
            let is_upper_corridor = piece.template == "corridor_floor" && piece.pose.origin.y > origin.y;
            let size = if is_upper_corridor && site.rules.tall_corridor_boxes { [7, 11, 7] } else { piece.size() };
            mansion.add_leaf(templated::frame(templated::recorded_box(piece.pose, size), 0), piece);
        }
        Some(mansion.finish("mansion"))
    }

    /// Fills in cobblestone under every block of the ground floor.
    fn finish_window(&self, start: &StructureStart, level: &mut Level) {
        let window = StructureRules::for_pieces(level.game()).built_box(level);
        let boxes = start.pieces.iter().map(|placed| placed.frame.bounds);
        let ground_floor: Vec<_> = boxes.filter(|it| it.min.y == start.bounds.min.y && it.intersects(window)).collect();
        for x in window.min.x..=window.max.x {
            for z in window.min.z..=window.max.z {
                let floor = BlockPos::new(x, start.bounds.min.y, z);
                if level.is_air(floor) || !ground_floor.iter().any(|bounds| bounds.contains(floor)) {
                    continue;
                }
                let mut pos = floor.below();
                while pos.y > 1 && (level.is_air(pos) || level.block(pos).is_liquid()) {
                    level.set_block(pos, Block::COBBLESTONE);
                    pos = pos.below();
                }
            }
        }
    }

    fn uses_templates(&self) -> bool {
        true
    }
}

impl MansionPiece {
    fn path(&self) -> String {
        format!("mansion/{}", self.template)
    }

    /// Places a chest that has this `facing` before the piece is turned.
    ///
    /// PARITY: the chest is not mirrored with its room.
    fn chest(&self, canvas: &mut Canvas, pos: BlockPos, facing: u8) {
        if canvas.level.kind(pos) != BlockKind::CHEST {
            canvas.level.set_block(pos, Pose::new(pos, self.pose.rotation).turn(Block::CHEST.with_data(facing)));
            let contents = loot::MANSION.draw_unopened(canvas, Container::Chest);
            canvas.level.set_block_entity(pos, contents.in_chest());
            turn_chests(canvas.level, pos);
        }
    }
}

fn illager(level: &mut Level, pos: BlockPos, id: &str, tags: Compound) {
    let mut illager = Entity::standing_at(id, pos);
    illager.tags = tags;
    illager.tags.insert("PersistenceRequired".to_owned(), true.into());
    level.add_entity(illager);
    level.set_block(pos, Block::AIR);
}

impl StructurePiece for MansionPiece {
    fn id(&self) -> &str {
        "WMP"
    }

    fn build(&self, canvas: &mut Canvas) {
        let stamp = Stamp { template: &self.path(), pose: self.pose, clears: true, overhangs: false };
        for (pos, marker) in canvas.stamp(stamp) {
            match marker.as_str() {
                "ChestNorth" => self.chest(canvas, pos, 2),
                "ChestSouth" => self.chest(canvas, pos, 3),
                "ChestWest" => self.chest(canvas, pos, 4),
                "Mage" => illager(canvas.level, pos, "minecraft:evocation_illager", Compound::new()),
                "Warrior" => {
                    let axe = compound! { "id" => "minecraft:iron_axe", "Count" => 1_i8, "Damage" => 0_i16 };
                    let hands = compound! { "HandItems" => vec![axe.into(), Tag::from(Compound::new())] };
                    illager(canvas.level, pos, "minecraft:vindication_illager", hands);
                }
                _ => {}
            }
        }
    }

    fn templates(&self) -> Vec<String> {
        vec![self.path()]
    }

    fn tags(&self) -> Compound {
        let mut tags = templated::tags(&self.template, self.pose);
        tags.extend(compound! { "Mi" => self.pose.mirror.name() });
        tags
    }
}
