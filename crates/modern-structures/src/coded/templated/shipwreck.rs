//! Shipwrecks, sunk and beached.

use super::{Named, Processors, Stamp, TemplatePiece, UNSETTLED, ignoring, reach_of};
use crate::coded::prelude::*;

const UPSIDE_DOWN: [&str; 3] = ["upsidedown_full", "upsidedown_fronthalf", "upsidedown_backhalf"];
const SIDEWAYS: [&str; 3] = ["sideways_full", "sideways_fronthalf", "sideways_backhalf"];
const UPRIGHT: [&str; 3] = ["rightsideup_full", "rightsideup_fronthalf", "rightsideup_backhalf"];
const PIVOT: [i32; 2] = [4, 15];
/// The width or height above which a wreck counts as too large to be measured while it is built.
const LARGEST: i32 = 32;

pub(in crate::coded) struct Shipwreck {
    is_beached: bool,
    templates: Vec<Named>,
    processors: Processors,
    rules: CodedRules,
    reach: u32,
}

impl Shipwreck {
    pub(in crate::coded) fn read(json: &Json, library: &Library, rules: CodedRules) -> Result<Self> {
        let is_beached = json.get("is_beached")?.bool()?;
        let [whole, degraded]: [&[_]; 2] =
            if is_beached { [&[SIDEWAYS, UPRIGHT], &[UPRIGHT]] } else { [&[UPSIDE_DOWN, SIDEWAYS, UPRIGHT]; 2] };
        let names = [(whole, ""), (degraded, "_degraded")].into_iter().flat_map(|(hulls, ending)| {
            ["with_mast"].iter().chain(hulls.as_flattened()).map(move |name| format!("{name}{ending}"))
        });
        let templates = Named::in_folder(library, "shipwreck", names)?;
        Ok(Self { is_beached, templates, processors: [ignoring(false)].into(), rules, reach: reach_of(library, 1) })
    }
}

impl Kind for Shipwreck {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt
            .suits_top(if self.is_beached { Heightmap::WorldSurface } else { Heightmap::OceanFloor })
            .then_some(())?;
        let pose = Pose::new(attempt.chunk.block(0, UNSETTLED, 0), Rotation::random(&mut attempt.random));
        let stamp = attempt.random.pick(&self.templates).at(Pose { pivot: PIVOT, ..pose });
        let [width, height, _] = stamp.named.size();
        let is_settled = self.rules.settles_large_wrecks && width.max(height) > LARGEST;
        let processors = self.processors.clone();
        let mut wreck = Wreck { stamp, is_beached: self.is_beached, is_settled, processors, rules: self.rules };
        if is_settled {
            let BoundingBox { min, max } = wreck.stamp.bounds();
            let corners = attempt.corner_heights(min, [max.x - min.x + 1, max.z - min.z + 1]);
            wreck.stamp = wreck.stamp.on(wreck.height_on(&corners, &mut attempt.random));
        }
        Some(Box::new(vec![wreck]))
    }

    fn reach(&self) -> u32 {
        self.reach
    }
}

struct Wreck {
    stamp: Stamp,
    is_beached: bool,
    /// Whether the wreck took its height when it was laid out.
    is_settled: bool,
    processors: Processors,
    rules: CodedRules,
}

impl Wreck {
    /// A sunk wreck lies at the mean of the ground's heights, and a beached one is half buried in the lowest.
    fn height_on(&self, heights: &[i32], random: &mut impl Draws) -> i32 {
        if self.is_beached {
            heights.iter().min().unwrap_or(&UNSETTLED) - self.stamp.named.size()[1] / 2 - random.next_int(3)
        } else {
            heights.iter().sum::<i32>() / heights.len().max(1) as i32
        }
    }

    /// PARITY: the ground is measured where the wreck would lie if it were not turned.
    fn measure(&self, site: &mut Site) -> i32 {
        let heightmap = if self.is_beached { HeightmapKind::WorldSurfaceWg } else { HeightmapKind::OceanFloorWg };
        let plot = Pose::new(self.stamp.pose.origin, Rotation::None).bounds(self.stamp.named.size());
        let known = columns(plot).filter(|pos| site.region.reaches(*pos));
        self.height_on(&Vec::from_iter(known.map(|pos| site.region.height(heightmap, pos.x, pos.z))), site.random)
    }
}

impl TemplatePiece for Wreck {
    const ID: &str = "minecraft:shipwreck";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn tags(&self) -> Compound {
        let mut tags = compound! { "isBeached" => self.is_beached };
        tags.extend(self.rules.wrecks_keep_height.then(|| ("height_adjusted".to_owned(), self.is_settled.into())));
        tags
    }

    fn build(&self, site: &mut Site) {
        let kept = site.moved_box().filter(|_| self.rules.wrecks_keep_height).map(|moved| moved.min.y);
        let y = kept.or(self.is_settled.then_some(self.stamp.pose.origin.y)).unwrap_or_else(|| self.measure(site));
        let stamp = self.stamp.on(y);
        stamp.remember_height(site);
        if self.rules.wrecks_keep_height {
            site.remember("height_adjusted", true);
        }
        stamp.place(site, stamp.placing(site, &self.processors), |site, pos, marker| {
            if let Some(hold @ ("map" | "supply" | "treasure")) = marker.strip_suffix("_chest") {
                site.stock(pos.below(), &format!("shipwreck_{hold}"));
            }
        });
    }
}
