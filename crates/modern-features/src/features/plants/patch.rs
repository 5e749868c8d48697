//! A patch of new ground on a cave's floor or ceiling, with plants on it: moss, clay, and clay pools.

use crate::pos_set::PosSet;
use crate::prelude::*;

pub(crate) struct GroundPatch {
    replaceable: StateSet,
    ground: States,
    plants: PlacedFeature,
    /// The direction from the cave into the ground.
    inward: Direction,
    depth: Ints,
    deeper_chance: f32,
    search_range: i32,
    plant_chance: f32,
    radius: Ints,
    edge_chance: f32,
    is_pool: bool,
}

impl GroundPatch {
    pub(crate) fn read(config: &Json, reader: &Reader, is_pool: bool) -> Result<Self> {
        Ok(Self {
            replaceable: reader.blocks(&config.get("replaceable")?)?,
            ground: States::field(config, "ground_state", reader)?,
            plants: reader.placed(&config.get("vegetation_feature")?)?,
            inward: config.get("surface")?.choice(&[("floor", Down), ("ceiling", Up)])?,
            depth: Ints::field(config, "depth", 1..=128)?,
            deeper_chance: config.float("extra_bottom_block_chance")?,
            search_range: config.whole("vertical_range", 1..=256)?,
            plant_chance: config.float("vegetation_chance")?,
            radius: Ints::field(config, "xz_radius", -128..=128)?,
            edge_chance: config.float("extra_edge_column_chance")?,
            is_pool,
        })
    }

    /// The sturdy block that bounds the air nearest to `pos` in its column.
    fn surface_near(&self, region: &Region, mut pos: BlockPos) -> Option<BlockPos> {
        for (through_air, direction) in [(true, self.inward), (false, self.inward.opposite())] {
            for _ in 0..self.search_range {
                if region.is_air(pos) != through_air {
                    break;
                }
                pos = pos.step(direction);
            }
        }
        let ground = pos.step(self.inward);
        (region.is_air(pos) && region.get(ground).is_sturdy(self.inward.opposite())).then_some(ground)
    }

    fn lay_ground(&self, region: &mut Region, random: &mut FeatureRandom, mut pos: BlockPos) -> bool {
        let depth = self.depth.draw(random) + i32::from(self.deeper_chance > 0.0 && random.chance(self.deeper_chance));
        for layer in 0..depth {
            let new = self.ground.draw(region, random, pos);
            let old = region.get(pos);
            // PARITY: the game goes no deeper than a block that is already of the new kind.
            if new.is(old.block()) {
                continue;
            }
            if !self.replaceable.contains(old) {
                return layer != 0;
            }
            region.set(pos, new);
            pos = pos.step(self.inward);
        }
        true
    }

    /// Fills with water the blocks of the patch that are walled in, and gives those.
    fn flood(region: &mut Region, patch: &PosSet) -> PosSet {
        let mut pool = PosSet::new(region.setting.set_order);
        for pos in patch.walk() {
            let is_wall = |side: Direction| region.get(pos.step(side)).is_sturdy(side.opposite());
            if [North, East, South, West, Down].into_iter().all(is_wall) {
                pool.insert(pos);
            }
        }
        pool.added().for_each(|pos| region.set(pos, WATER));
        pool
    }
}

impl Feature for GroundPatch {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let [radius_x, radius_z] = [(); 2].map(|()| self.radius.draw(random) + 1);
        let mut patch = PosSet::new(region.setting.set_order);
        for x in -radius_x..=radius_x {
            for z in -radius_z..=radius_z {
                let is_wanted = match [x.abs() == radius_x, z.abs() == radius_z] {
                    [true, true] => false,
                    [false, false] => true,
                    _ => self.edge_chance != 0.0 && random.next_float() <= self.edge_chance,
                };
                if is_wanted
                    && let Some(ground) = self.surface_near(region, origin.offset(x, 0, z))
                    && self.lay_ground(region, random, ground)
                {
                    patch.insert(ground);
                }
            }
        }
        if self.is_pool {
            patch = Self::flood(region, &patch);
        }
        for pos in patch.walk() {
            if self.plant_chance > 0.0 && random.chance(self.plant_chance) {
                let soil = if self.is_pool { pos.below() } else { pos };
                if self.plants.place(region, random, soil.step(self.inward.opposite())) && self.is_pool {
                    region.set(pos, region.get(pos).with_flag(Property::Waterlogged, true));
                }
            }
        }
        !patch.is_empty()
    }
}
