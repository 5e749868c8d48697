//! A tree on the surface whose roots reach down to a cave: the azalea, and likewise the sulfur spring.

use crate::prelude::*;

pub(crate) struct RootSystem {
    tree: PlacedFeature,
    allowed: Predicate,
    headroom: i32,
    water_depth: i32,
    /// The ground must be level this far to each side, to within the second number.
    level_ground: [i32; 2],
    most_height: i32,
    replaceable: StateSet,
    roots: Scatter,
    hanging: Scatter,
    hanging_span: i32,
}

struct Scatter {
    states: States,
    radius: i32,
    tries: i32,
}

impl RootSystem {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let scatter = |kind: &str| {
            Ok(Scatter {
                states: States::field(config, &format!("{kind}_state_provider"), reader)?,
                radius: config.whole(&format!("{kind}_radius"), 1..=64)?,
                tries: config.whole(&format!("{kind}_placement_attempts"), 1..=256)?,
            })
        };
        Ok(Self {
            tree: reader.placed(&config.get("feature")?)?,
            allowed: Predicate::field(config, "allowed_tree_position", reader)?,
            headroom: config.whole("required_vertical_space_for_tree", 1..=64)?,
            water_depth: config.whole("allowed_vertical_water_for_tree", 1..=64)?,
            level_ground: [
                config.whole_or("level_test_distance", 0, 0..=16)?,
                config.whole_or("max_level_deviation", 0, 0..=64)?,
            ],
            most_height: config.whole("root_column_max_height", 1..=FAR)?,
            replaceable: reader.blocks(&config.get("root_replaceable")?)?,
            roots: scatter("root")?,
            hanging: scatter("hanging_root")?,
            hanging_span: config.whole("hanging_roots_vertical_span", 0..=16)?,
        })
    }

    fn has_room(&self, region: &Region, pos: BlockPos) -> bool {
        let is_free = |height| {
            let state = region.get(pos.steps(Up, height));
            state.is_air() || height < self.water_depth && state.fluid().is_water()
        };
        let [distance, deviation] = self.level_ground;
        let is_level = |side| {
            let corner = pos.steps(side, distance);
            !region.is_air(corner.steps(Down, deviation)) && region.is_air(corner.steps(Up, deviation))
        };
        (1..=self.headroom).all(is_free) && (distance == 0 || Direction::HORIZONTAL.into_iter().all(is_level))
    }

    /// Plants the tree above the cave, and gives the y of the block on which it stands.
    fn plant(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> Option<i32> {
        for height in 1..=self.most_height {
            let pos = origin.steps(Up, height);
            if self.allowed.test(region, pos) && self.has_room(region, pos) {
                let ground = region.get(pos.below());
                if ground.fluid().is_lava() || !ground.is_solid() {
                    return None;
                }
                if self.tree.place(region, random, pos) {
                    return Some(pos.y - 1);
                }
            }
        }
        None
    }
}

impl Feature for RootSystem {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if !region.is_air(origin) {
            return false;
        }
        let Some(ground) = self.plant(region, random, origin) else { return true };
        for y in origin.y..ground {
            for _ in 0..self.roots.tries {
                let pos =
                    origin.with_y(y).offset(random.scatter(self.roots.radius), 0, random.scatter(self.roots.radius));
                if self.replaceable.contains(region.get(pos)) {
                    region.set(pos, self.roots.states.draw(region, random, pos));
                }
            }
        }
        for _ in 0..self.hanging.tries {
            let pos = random.near(origin, self.hanging.radius, self.hanging_span);
            if region.is_air(pos) {
                let state = self.hanging.states.draw(region, random, pos);
                if region.can_survive(state, pos) && region.get(pos.above()).is_sturdy(Down) {
                    region.set(pos, state);
                }
            }
        }
        true
    }
}
