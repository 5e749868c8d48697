//! Snow and ice on the surface, ice spikes, and blue ice under bergs.

use crate::prelude::*;

/// Freezes the water and lays snow in the cold columns of a chunk.
pub(crate) fn freeze(region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
    for column in between_corners(origin, origin.offset(15, 0, 15)) {
        let top = region.surface(HeightmapKind::MotionBlocking, column);
        let biome = region.biome(top);
        if region.get(top.below()) == WATER.state() && region.is_cold(biome, top.below()) {
            region.set(top.below(), ICE);
        }
        let is_free = region.range().contains(top.y) && (region.is_air(top) || region.holds(top, SNOW));
        if is_free && region.is_cold(biome, top) && region.can_survive(SNOW.state(), top) {
            region.set(top, SNOW);
            let ground = region.get(top.below());
            if ground.family() == Family::Snowy {
                region.set(top.below(), ground.with_flag(Property::Snowy, true));
            }
        }
    }
    true
}

pub(crate) fn blue_ice(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let is_wet = region.holds(origin, WATER) || region.holds(origin.below(), WATER);
    let touches_berg = [Up, North, South, West, East].iter().any(|&side| region.holds(origin.step(side), PACKED_ICE));
    if origin.y >= region.sea_level() || !is_wet || !touches_berg {
        return false;
    }
    region.set(origin, BLUE_ICE);
    for _ in 0..200 {
        let y = random.next_int(5) - random.next_int(6);
        let spread = if y < 2 { 3 + y / 2 } else { 3 };
        let pos = origin.offset(random.scatter(spread), y, random.scatter(spread));
        let is_free = region.is_air(pos) || matches!(region.get(pos).block(), WATER | PACKED_ICE | ICE);
        if is_free && pos.neighbours().iter().any(|&it| region.holds(it, BLUE_ICE)) {
            region.set(pos, BLUE_ICE);
        }
    }
    true
}

/// A spike of packed ice.
pub(crate) struct Spike {
    state: State,
    ground: Predicate,
    replaceable: Predicate,
}

impl Spike {
    /// The pillar under a spike reaches down to here.
    const BOTTOM: i32 = 50;

    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let replaceable = reader.tag_named("dirt")?.union(&StateSet::of_blocks([SNOW_BLOCK, ICE]));
        Ok(Self {
            state: config.optional("state").map_or(Ok(PACKED_ICE.state()), |it| reader.state(&it))?,
            ground: Predicate::field_or(config, "can_place_on", StateSet::of_blocks([SNOW_BLOCK]), reader)?,
            replaceable: Predicate::field_or(config, "can_replace", replaceable, reader)?,
        })
    }

    fn put(&self, region: &mut Region, pos: BlockPos) -> bool {
        let is_free = region.is_air(pos) || self.replaceable.test(region, pos);
        if is_free {
            region.set(pos, self.state);
        }
        is_free
    }

    /// A column down from `pos`, with gaps. One at a corner has its first gap soon.
    fn pillar(&self, region: &mut Region, random: &mut FeatureRandom, mut pos: BlockPos, is_corner: bool) {
        let mut run = if is_corner { random.next_int(5) } else { 50 };
        while pos.y > Self::BOTTOM && (region.get(pos) == self.state || self.put(region, pos)) {
            pos = pos.below();
            run -= 1;
            if run <= 0 {
                pos = pos.steps(Down, random.between(1, 5));
                run = random.next_int(5);
            }
        }
    }
}

impl Feature for Spike {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let mut centre = region.down_through_air(origin);
        if !self.ground.test(region, centre) {
            return false;
        }
        centre.y += random.next_int(4);
        let height = random.between(7, 10);
        let width = height / 4 + random.next_int(2);
        if width > 1 && random.one_in(60) {
            centre.y += random.between(10, 39);
        }
        for y in 0..height {
            let radius = (1.0 - y as f32 / height as f32) * width as f32;
            let reach = radius.ceil() as i32;
            for (x, z) in square(reach) {
                let [across, along] = [x, z].map(|offset| offset.abs() as f32 - 0.25);
                let is_inside = (x, z) == (0, 0) || across * across + along * along <= radius * radius;
                if is_inside && (x.abs() != reach && z.abs() != reach || random.next_float() <= 0.75) {
                    self.put(region, centre.offset(x, y, z));
                    if y != 0 && reach > 1 {
                        self.put(region, centre.offset(x, -y, z));
                    }
                }
            }
        }
        for (x, z) in square((width - 1).clamp(0, 1)) {
            self.pillar(region, random, centre.offset(x, -1, z), x != 0 && z != 0);
        }
        true
    }
}
