//! End cities.

pub(super) mod layout;

use worldloom_gamedata::{Pose, Rotation};
use worldloom_model::{BlockPos, ChunkArea, Compound, Entity, compound};
use worldloom_noise::JavaRandom;

use self::layout::CityPiece;
use super::{StartChunks, loot, templated};
use crate::canvas::Stamp;
use crate::rules::CityRotation;
use crate::start_rule::Candidate;
use crate::{Canvas, Layout, Site, StructureFeature, StructurePiece, StructureStart};

pub(crate) struct EndCityFeature {
    pub(crate) starts: StartChunks,
    pub(crate) rotation: CityRotation,
}

impl StructureFeature for EndCityFeature {
    fn id(&self) -> &str {
        "EndCity"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["end_city"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        super::candidates(&self.starts, site, area)
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let chunk = candidate.chunk;
        let mut city = Layout::new(site, candidate);
        let rotation = match self.rotation {
            CityRotation::OfStart => Rotation::random(&mut city.random),
            CityRotation::OfChunk => {
                Rotation::random(&mut JavaRandom::new(chunk.x.wrapping_add(chunk.z.wrapping_mul(10_387_313)).into()))
            }
        };
        let origin = chunk.block(8, templated::floor_height(site, chunk, rotation)?, 8);
        let pose = Pose::new(origin, rotation);
        for piece in layout::lay_out_by(site.rules.fits_finite_world, pose, &mut city.random, &CityPiece::recorded_box)
        {
            city.add_leaf(templated::frame(piece.recorded_box(), piece.group), piece);
        }
        Some(city.finish("end_city"))
    }

    fn uses_templates(&self) -> bool {
        true
    }
}

impl CityPiece {
    fn path(&self) -> String {
        format!("endcity/{}", self.template.name)
    }
}

impl StructurePiece for CityPiece {
    fn id(&self) -> &str {
        "ECP"
    }

    fn build(&self, canvas: &mut Canvas) {
        let stamp = Stamp { template: &self.path(), pose: self.pose, clears: self.clears(), overhangs: false };
        for (pos, marker) in canvas.stamp(stamp) {
            match marker.as_str() {
                "Chest" => templated::fill_chest(canvas, pos.below(), &loot::END_CITY),
                "Sentry" => canvas.level.add_entity(shulker(pos)),
                "Elytra" => canvas.level.add_entity(framed_elytra(pos, self.pose.rotation)),
                _ => {}
            }
        }
    }

    fn templates(&self) -> Vec<String> {
        vec![self.path()]
    }

    fn tags(&self) -> Compound {
        let mut tags = templated::tags(self.template.name, self.pose);
        tags.extend(compound! { "OW" => self.clears() });
        tags
    }
}

fn shulker(pos: BlockPos) -> Entity {
    let mut shulker = Entity::standing_at("Shulker", pos);
    shulker.tags = compound! { "APX" => pos.x, "APY" => pos.y, "APZ" => pos.z, "AttachFace" => 0_i8, "Peek" => 0_i8 };
    shulker
}

/// An item frame that faces south in the ship's template.
fn framed_elytra(pos: BlockPos, rotation: Rotation) -> Entity {
    /// How far a frame hangs from the middle of its block.
    const TO_WALL: f64 = 15.0 / 32.0;
    let [x, _, z] = rotation.apply([0, 0, 1]).map(f64::from);
    let mut frame = Entity::standing_at("ItemFrame", pos);
    frame.pos = [frame.pos[0] - x * TO_WALL, frame.pos[1] + 0.5, frame.pos[2] - z * TO_WALL];
    frame.yaw = 90.0 * f32::from(rotation as u8);
    frame.tags = compound! {
        "TileX" => pos.x, "TileY" => pos.y, "TileZ" => pos.z, "Facing" => rotation as i8,
        "Item" => compound! { "id" => "minecraft:elytra", "Count" => 1_i8, "Damage" => 0_i16 },
        "ItemRotation" => 0_i8, "ItemDropChance" => 1.0_f32,
    };
    frame
}
