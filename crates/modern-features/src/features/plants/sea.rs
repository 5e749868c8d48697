//! Seagrass, sea pickles and kelp.

use crate::prelude::*;

/// The sea floor at a random column near `origin`.
fn floor_near(region: &Region, random: &mut FeatureRandom, origin: BlockPos) -> BlockPos {
    region.surface(HeightmapKind::OceanFloor, origin.offset(random.scatter(8), 0, random.scatter(8)))
}

/// From one to four sea pickles.
pub(super) fn draw_pickles(random: &mut FeatureRandom) -> State {
    SEA_PICKLE.state().with_number(Property::Pickles, random.between(1, 4))
}

pub(crate) struct Seagrass {
    tall_chance: f32,
}

impl Seagrass {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self { tall_chance: config.float("probability")? })
    }
}

impl Feature for Seagrass {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let pos = floor_near(region, random, origin);
        if !region.holds(pos, WATER) {
            return false;
        }
        let is_tall = random.next_double() < self.tall_chance.into();
        let grass = if is_tall { TALL_SEAGRASS } else { SEAGRASS }.state();
        if !region.can_survive(grass, pos) {
            return false;
        }
        if !is_tall {
            region.set(pos, grass);
        } else if region.holds(pos.above(), WATER) {
            region.set(pos, grass);
            region.set(pos.above(), grass.with(Property::Half, "upper"));
        }
        true
    }
}

pub(crate) struct SeaPickles {
    tries: Ints,
}

impl SeaPickles {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self { tries: Ints::field(config, "count", 0..=256)? })
    }
}

impl Feature for SeaPickles {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let mut placed = false;
        for _ in 0..self.tries.draw(random) {
            let pos = floor_near(region, random, origin);
            let pickles = draw_pickles(random);
            if region.holds(pos, WATER) && region.can_survive(pickles, pos) {
                region.set(pos, pickles);
                placed = true;
            }
        }
        placed
    }
}

pub(crate) fn kelp(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let floor = region.surface(HeightmapKind::OceanFloor, origin);
    if !region.holds(floor, WATER) {
        return false;
    }
    let length = random.between(1, 10);
    let mut tip = None;
    for step in 0..=length {
        let pos = floor.steps(Up, step);
        if region.holds(pos, WATER) && region.holds(pos.above(), WATER) && region.can_survive(KELP.state(), pos) {
            region.set(pos, KELP_PLANT);
            tip = (step == length).then_some(pos);
        } else if step > 0 {
            tip = Some(pos.below())
                .filter(|&tip| region.can_survive(KELP.state(), tip) && !region.holds(tip.below(), KELP));
            break;
        }
    }
    tip.map(|tip| region.set(tip, KELP.state().with_number(Property::Age, random.between(20, 23)))).is_some()
}
