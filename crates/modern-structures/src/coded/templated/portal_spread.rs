//! The netherrack that spreads from a ruined portal, and the plants that grow over it.

use worldloom_modern_features::FeatureRandom;
use worldloom_structures::shared::PortalSite;

use super::ruined_portal::Ruin;
use crate::coded::prelude::*;

/// The chance of netherrack in a column, by its number of steps from the portal's middle.
const CHANCES: [f32; 14] = [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.9, 0.9, 0.8, 0.7, 0.6, 0.4, 0.2];

struct Spread<'a, 'b> {
    ruin: &'a Ruin,
    region: &'a mut Region<'b>,
    random: &'a mut FeatureRandom,
}

pub(super) fn spread(ruin: &Ruin, site: &mut Site) {
    let bounds @ BoundingBox { min, max } = ruin.stamp.bounds();
    let mut spread = Spread { ruin, region: site.region, random: site.random };
    spread.over_ground(bounds);
    for pos in (min.x + 1..max.x).flat_map(|x| (min.z + 1..max.z).map(move |z| BlockPos::new(x, min.y, z))) {
        if spread.region.holds(pos, NETHERRACK) {
            spread.drip(pos.below());
        }
    }
    for pos in between_corners(min, max) {
        spread.vine_beside(pos);
        spread.leaves_above(pos);
    }
}

impl Spread<'_, '_> {
    fn over_ground(&mut self, bounds @ BoundingBox { min, max }: BoundingBox) {
        let site = self.ruin.setup.site;
        let heightmap =
            if site == PortalSite::SeaFloor { HeightmapKind::OceanFloorWg } else { HeightmapKind::WorldSurfaceWg };
        let mean_side = (max.x - min.x + max.z - min.z + 2) / 2;
        let shrink = self.random.next_int(8 - mean_side / 2);
        let reach = CHANCES.len() as i32;
        for (east, south) in (-reach..reach).flat_map(|east| (-reach..reach).map(move |south| (east, south))) {
            let Some(&chance) = CHANCES.get((east.abs() + south.abs() + shrink) as usize) else { continue };
            if self.random.next_double() >= chance.into() {
                continue;
            }
            let top = self.region.surface(heightmap, centre(bounds).offset(east, 0, south)).below();
            let pos = if matches!(site, PortalSite::Land | PortalSite::SeaFloor) {
                top
            } else {
                top.with_y(top.y.min(min.y))
            };
            if (pos.y - min.y).abs() <= 3 && self.can_replace(self.region.get(pos)) {
                self.rock(pos);
                self.leaves_above(pos);
                self.drip(pos.below());
            }
        }
    }

    fn can_replace(&self, state: State) -> bool {
        let setup = &self.ruin.setup;
        !matches!(state.block(), AIR | OBSIDIAN)
            && !setup.protected.contains(state)
            && (setup.site == PortalSite::Nether || !state.is(LAVA))
    }

    fn rock(&mut self, pos: BlockPos) {
        self.region.set(pos, if !self.ruin.is_cold && self.random.chance(0.07) { MAGMA_BLOCK } else { NETHERRACK });
    }

    /// A column of one to nine blocks, from `top` down.
    fn drip(&mut self, top: BlockPos) {
        self.rock(top);
        for depth in 1..=8 {
            if !self.random.chance(0.5) {
                return;
            }
            self.rock(top.steps(Down, depth));
        }
    }

    fn leaves_above(&mut self, pos: BlockPos) {
        if self.ruin.setup.is_overgrown
            && self.random.chance(0.5)
            && self.region.holds(pos, NETHERRACK)
            && self.region.is_air(pos.above())
        {
            self.region.set(pos.above(), JUNGLE_LEAVES.state().with_flag(Property::Persistent, true));
        }
    }

    fn vine_beside(&mut self, pos: BlockPos) {
        let state = self.region.get(pos);
        if !self.ruin.setup.has_vines || state.is_air() || state.is(VINE) {
            return;
        }
        let side = self.random.horizontal();
        if self.region.is_air(pos.step(side)) && state.has_whole_face(side) {
            self.region.set(pos.step(side), VINE.state().with_flag(Property::side(side.opposite()), true));
        }
    }
}
