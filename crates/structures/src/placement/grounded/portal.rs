//! The height of a ruined portal, which decides its biome.

use worldloom_model::{BlockPos, BoundingBox};
use worldloom_noise::JavaRandom;

use super::attempt::{Attempt, between};
use super::ground::{Fill, Ground};
use crate::layout::centre;

/// The width, height and depth of each template.
#[rustfmt::skip]
const PORTALS: &[[i32; 3]] = &[
    [6, 10, 6], [9, 12, 9], [8, 9, 9], [8, 9, 9], [10, 10, 7], [5, 7, 7], [9, 7, 9], [14, 9, 9], [10, 8, 9], [12, 8, 10],
];
const GIANTS: &[[i32; 3]] = &[[11, 17, 16], [11, 16, 16], [16, 16, 16]];

/// The game's `placement` of a portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortalSite {
    /// On the land, or on the water.
    Land,
    /// Sunk until its top is 2 to 8 blocks above the ground.
    PartlyBuried,
    /// On the ground, be it under water.
    SeaFloor,
    /// Under the ground, from y 70 up.
    Mountain,
    /// Under the ground, at any depth.
    Underground,
    /// At a random height, with no regard to the ground above.
    Nether,
}

/// A ruined portal that has all but its height.
pub struct Portal {
    /// The kind of place that it stands in.
    pub site: PortalSite,
    /// Whether the template's air replaces what is there.
    pub has_air_pocket: bool,
    /// The template's box, standing on y 0.
    pub bounds: BoundingBox,
    /// The start's RNG, after the draws of the template and its pose.
    pub random: JavaRandom,
}

impl Portal {
    pub(super) fn draw(attempt: &Attempt, sites: &[PortalSite]) -> Self {
        let mut random = attempt.random();
        let site = sites[usize::from(sites.len() > 1 && random.next_float() >= 0.5)];
        let draws_air_pocket = matches!(site, PortalSite::Land | PortalSite::Nether);
        let has_air_pocket = draws_air_pocket && attempt.rules.portals_draw_air_pockets && random.next_float() < 0.5;
        let templates = if random.next_float() < 0.05 { GIANTS } else { PORTALS };
        let [width, height, depth] = templates[random.next_int(templates.len() as i32) as usize];
        let turns = random.next_int(4) as usize;
        let mirror = if random.next_float() < 0.5 { 1 } else { -1 };

        // PARITY: the template is mirrored about its corner, but turned about its middle.
        let pivot = attempt.chunk.block(width / 2, 0, depth / 2);
        let placed = |x: i32, y: i32, z: i32| {
            let east = mirror * x - width / 2;
            let south = z - depth / 2;
            let [east, south] = [[east, south], [-south, east], [-east, -south], [south, -east]][turns];
            let pos = pivot.offset(east, y, south);
            BoundingBox::new(pos, pos)
        };
        let bounds = placed(0, 0, 0).union(placed(width - 1, height - 1, depth - 1));
        Self { site, has_air_pocket, bounds, random }
    }

    /// The portal's y: it sinks from its first height until three of its corners are in the ground.
    pub fn settle(mut self, ground: &mut dyn Ground) -> i32 {
        let least = if self.site == PortalSite::SeaFloor { Fill::Solid } else { Fill::Fluid };
        let bottom = ground.facts().range.min_y;
        let lowest = bottom + 15;
        let first = self.first_height(lowest, |pos| ground.first_free_y(pos.x, pos.z, least) - 1);
        let BoundingBox { min, max } = self.bounds;
        let corners = [[min.x, min.z], [max.x, min.z], [min.x, max.z], [max.x, max.z]];
        let columns = corners.map(|[x, z]| ground.column(x, z));
        let is_held = |y: &i32| {
            let holds = |column: &&Vec<Fill>| column.get((y - bottom) as usize).is_some_and(|&fill| fill >= least);
            columns.iter().filter(holds).count() >= 3
        };
        (lowest + 1..=first).rev().find(is_held).unwrap_or(lowest.min(first))
    }

    /// `top` gives the y of a column's top block.
    fn first_height(&mut self, lowest: i32, mut top: impl FnMut(BlockPos) -> i32) -> i32 {
        let random = &mut self.random;
        let middle = centre(self.bounds);
        let height = self.bounds.max.y + 1;
        let mut buried_from = |least: i32, random: &mut JavaRandom| {
            let most = top(middle) - height;
            if least < most { between(random, least, most) } else { most }
        };
        match self.site {
            PortalSite::Nether if self.has_air_pocket => between(random, 32, 100),
            PortalSite::Nether if random.next_float() < 0.5 => between(random, 27, 29),
            PortalSite::Nether => between(random, 29, 100),
            PortalSite::Mountain => buried_from(70, random),
            PortalSite::Underground => buried_from(lowest, random),
            PortalSite::PartlyBuried => top(middle) - height + between(random, 2, 8),
            PortalSite::Land | PortalSite::SeaFloor => top(middle),
        }
    }
}
