//! The features that are made from templates: fossils and sulfur springs.

use std::sync::Arc;

use worldloom_gamedata::{Pose, Rotation};

use crate::prelude::*;
use crate::templates::{Placing, Processor, Stencil, read_processors};
use crate::values::Weighted;

/// The template of this name. One that no pack has is noted, and places nothing.
fn read_stencil(name: &Json, reader: &Reader) -> Result<Option<Stencil>> {
    let id = name.id()?;
    let stencil = Stencil::read(reader, &id)?;
    if stencil.is_none() {
        reader.missing_templates.borrow_mut().insert(id);
    }
    Ok(stencil)
}

/// Bones under the ground, and then the same shape again in ore.
pub(super) struct Fossil {
    /// For each fossil, its bones and its overlay.
    stencils: Vec<[Option<Stencil>; 2]>,
    processors: [Vec<Arc<dyn Processor>>; 2],
    most_open_corners: usize,
}

impl Fossil {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let stencils = |name| config.get(name)?.some(|it| read_stencil(it, reader));
        let processors = |name| read_processors(&config.get(name)?, reader);
        let bones = stencils("fossil_structures")?;
        let overlays = stencils("overlay_structures")?;
        if bones.len() != overlays.len() {
            return Err(config.get("overlay_structures")?.error("must be as many as the fossil_structures"));
        }
        Ok(Self {
            stencils: bones.into_iter().zip(overlays).map(Into::into).collect(),
            processors: [processors("fossil_processors")?, processors("overlay_processors")?],
            most_open_corners: config.whole("max_empty_corners_allowed", 0..=7)? as usize,
        })
    }
}

impl Feature for Fossil {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let rotation = *random.pick(&Rotation::ALL);
        let [Some(bones), Some(overlay)] = random.pick(&self.stencils) else { return false };
        let [width, _, depth] = rotation.size(bones.size);
        let corner = origin.offset(-width / 2, 0, -depth / 2);
        let columns = between_corners(corner, corner.offset(width - 1, 0, depth - 1));
        let ground = columns.map(|it| region.height(HeightmapKind::OceanFloorWg, it.x, it.z)).fold(origin.y, i32::min);
        let y = (ground - 15 - random.next_int(10)).max(region.range().min_y + 10);
        let pose = Pose::with_corner_at(corner.with_y(y), rotation, bones.size);

        let [x0, y0, z0, x1, y1, z1] = pose.bounds(bones.size).to_array();
        let corners =
            (0..8).map(|bits| BlockPos::new([x0, x1][bits & 1], [y0, y1][bits >> 1 & 1], [z0, z1][bits >> 2]));
        if corners.filter(|&it| matches!(region.get(it).family(), Family::Air | Family::Liquid)).count()
            > self.most_open_corners
        {
            return false;
        }
        for (stencil, processors) in [bones, overlay].into_iter().zip(&self.processors) {
            Placing { processors, shares_random: true, ..Placing::new(pose, region.bounds()) }
                .place(stencil, region, random);
        }
        true
    }
}

/// One of some templates, turned at random, with its middle over the origin.
pub(super) struct Centred(Weighted<(Option<Stencil>, Vec<Rotation>)>);

impl Centred {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let names = ["none", "clockwise_90", "180", "counterclockwise_90"];
        let choices: Vec<_> = names.into_iter().zip(Rotation::ALL).collect();
        let entry = |json: &Json| {
            let rotations =
                json.optional("rotations").map_or(Ok(Rotation::ALL.into()), |it| it.some(|it| it.choice(&choices)))?;
            Ok((read_stencil(&json.get("id")?, reader)?, rotations))
        };
        Weighted::read(&config.get("templates")?, entry).map(Self)
    }
}

impl Feature for Centred {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let (Some(stencil), rotations) = self.0.draw(random) else { return false };
        let rotation = *random.pick(rotations);
        let [x, _, z] = rotation.apply([-(stencil.size[0] / 2), 0, -(stencil.size[2] / 2)]);
        let pose = Pose::new(origin.offset(x, 0, z), rotation);
        Placing { shares_random: true, ..Placing::new(pose, region.bounds()) }.place(stencil, region, random)
    }
}
