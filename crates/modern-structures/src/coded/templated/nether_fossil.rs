//! The fossils of soul sand valleys.

use worldloom_model::Dimension;
use worldloom_modern_features::Heights;
use worldloom_modern_features::templates::Placing;
use worldloom_modern_terrain::Matter;

use super::{Named, Processors, Stamp, TemplatePiece, ignoring, reach_of};
use crate::coded::prelude::*;

pub(in crate::coded) struct NetherFossil {
    height: Heights,
    templates: Vec<Named>,
    processors: Processors,
    has_ghasts: bool,
    reach: u32,
}

impl NetherFossil {
    pub(in crate::coded) fn read(json: &Json, library: &Library, rules: CodedRules) -> Result<Self> {
        Ok(Self {
            height: Heights::read(&json.get("height")?, &library.features)?,
            templates: Named::in_folder(library, "nether_fossils", (1..=14).map(|number| format!("fossil_{number}")))?,
            processors: [ignoring(false)].into(),
            has_ghasts: rules.dried_ghasts,
            reach: reach_of(library, 1),
        })
    }
}

impl Kind for NetherFossil {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        let column = attempt.chunk.block(attempt.random.next_int(16), 0, attempt.random.next_int(16));
        let land = attempt.land;
        // One chunk in four has an attempt. The Nether's biomes do not vary with height, so most need no noise.
        if land.dimension() == Dimension::Nether && land.has_stock_biomes() && !attempt.suits(column) {
            return None;
        }
        let highest = self.height.draw(&mut attempt.random);
        let noise = attempt.column(column.x, column.z);
        let matter = |y: i32| noise.get((y - land.range().min_y) as usize).copied().unwrap_or(Matter::Air);
        let is_floor = |&y: &i32| matter(y) == Matter::Solid && matter(y + 1) == Matter::Air;
        let origin = column.with_y((land.sea_level() + 1..highest).rev().find(is_floor)?);
        attempt.suits(origin).then(|| {
            let pose = Pose::new(origin, Rotation::random(&mut attempt.random));
            let stamp = attempt.random.pick(&self.templates).at(pose);
            Box::new(vec![Bones { stamp, processors: self.processors.clone(), has_ghasts: self.has_ghasts }]) as _
        })
    }

    fn reach(&self) -> u32 {
        self.reach
    }
}

struct Bones {
    stamp: Stamp,
    processors: Processors,
    has_ghasts: bool,
}

impl TemplatePiece for Bones {
    const ID: &str = "minecraft:nefos";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    /// PARITY: each chunk that the fossil touches builds all of it.
    fn build(&self, site: &mut Site) {
        let bounds = self.stamp.bounds();
        let placing = Placing { clip: site.clip.union(bounds), ..self.stamp.placing(site, &self.processors) };
        self.stamp.place(site, placing, |_, _, _| {});
        let mut random = random_at(site.region.seed(), centre(bounds));
        if self.has_ghasts && random.chance(0.5) {
            let BoundingBox { min, max } = bounds;
            let pos = BlockPos::new(random.between(min.x, max.x), min.y, random.between(min.z, max.z));
            if site.region.is_air(pos) {
                site.region.set(pos, DRIED_GHAST.state().rotated(Rotation::random(&mut random)));
            }
        }
    }
}
