//! Igloos, half of which have a basement.

use worldloom_modern_features::templates::Placing;

use super::{Named, Processors, Stamp, TemplatePiece, UNSETTLED, ignoring, reach_of};
use crate::coded::prelude::*;

/// The trapdoor in the dome's floor. All parts turn about its column.
const HATCH: [i32; 3] = [3, 0, 5];
/// The dome's doorway, at which the ground is measured.
const DOORWAY: [i32; 3] = [3, 0, 0];
/// The height of one section of the ladder.
const SECTION: i32 = 3;

pub(in crate::coded) struct Igloo {
    /// The dome, a section of the ladder, and the basement.
    templates: Vec<Named>,
    processors: Processors,
    reach: u32,
}

impl Igloo {
    pub(in crate::coded) fn read(library: &Library) -> Result<Self> {
        let templates = Named::in_folder(library, "igloo", ["top", "middle", "bottom"])?;
        Ok(Self { templates, processors: [ignoring(true)].into(), reach: reach_of(library, 1) })
    }
}

impl Kind for Igloo {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt.suits_top(Heightmap::WorldSurface).then_some(())?;
        let corner = attempt.chunk.block(0, UNSETTLED, 0);
        let turned = Pose::new(corner, Rotation::random(&mut attempt.random));
        let pose = |[x, y, z]: [i32; 3]| Pose {
            origin: corner.offset(x, y, z),
            pivot: [HATCH[0] - x, HATCH[2] - z],
            ..turned
        };
        let doorway = pose([0; 3]).pos(DOORWAY);
        let part = |number: usize, at| Part {
            stamp: self.templates[number].at(pose(at)),
            doorway,
            is_dome: number == 0,
            processors: self.processors.clone(),
        };
        let mut parts = Vec::new();
        if attempt.random.next_double() < 0.5 {
            let sections = 4 + attempt.random.next_int(8);
            parts.push(part(2, [0, -SECTION * (sections + 1), -2]));
            parts.extend((1..sections).map(|section| part(1, [2, -SECTION * section, 4])));
        }
        parts.push(part(0, [0; 3]));
        Some(Box::new(parts))
    }

    fn reach(&self) -> u32 {
        self.reach
    }
}

struct Part {
    stamp: Stamp,
    doorway: BlockPos,
    is_dome: bool,
    processors: Processors,
}

impl TemplatePiece for Part {
    const ID: &str = "minecraft:iglu";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn build(&self, site: &mut Site) {
        let floor = site.region.surface(HeightmapKind::WorldSurfaceWg, self.doorway).y - 1;
        let stamp = self.stamp.on(self.stamp.pose.origin.y + floor - UNSETTLED);
        site.remember_box(stamp.bounds());
        stamp.place(
            site,
            Placing { waterlogs: false, ..stamp.placing(site, &self.processors) },
            |site, pos, marker| {
                if marker == "chest" {
                    site.region.set(pos, AIR);
                    site.stock(pos.below(), "igloo_chest");
                }
            },
        );
        let hatch = stamp.pose.pos(HATCH);
        if self.is_dome && !site.region.is_air(hatch.below()) && !site.region.holds(hatch.below(), LADDER) {
            site.region.set(hatch, SNOW_BLOCK);
        }
    }
}
