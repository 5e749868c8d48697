//! Huge red and brown mushrooms.

use crate::prelude::*;

pub(crate) struct HugeMushroom {
    is_red: bool,
    cap: States,
    stem: States,
    radius: i32,
    soil: Predicate,
}

impl HugeMushroom {
    pub(crate) fn read(config: &Json, reader: &Reader, is_red: bool) -> Result<Self> {
        let soil = reader.tag_named("dirt")?.union(&reader.tag_named("mushroom_grow_block")?);
        Ok(Self {
            is_red,
            cap: States::field(config, "cap_provider", reader)?,
            stem: States::field(config, "stem_provider", reader)?,
            radius: config.whole_or("foliage_radius", 2, 0..=64)?,
            soil: Predicate::field_or(config, "can_place_on", soil, reader)?,
        })
    }

    fn fits(&self, region: &Region, origin: BlockPos, height: i32) -> bool {
        let is_free = |pos| region.is_air(pos) || region.tags().leaves.contains(region.get(pos));
        // PARITY: a red mushroom asks for room only along its stem.
        let is_layer_free = |y| {
            let radius = if self.is_red || y <= 3 { 0 } else { self.radius };
            around(origin.steps(Up, y), [radius, 0, radius]).all(is_free)
        };
        let is_in_world = origin.y > region.range().min_y && origin.y + height + 1 < region.range().end_y();
        is_in_world && self.soil.test(region, origin.below()) && (0..=height).all(is_layer_free)
    }

    /// Puts one block, with its skin on the sides that `skin` sets.
    fn put(
        region: &mut Region,
        random: &mut FeatureRandom,
        states: &States,
        pos: BlockPos,
        skin: &[(Direction, bool)],
    ) {
        let old = region.get(pos);
        let is_free = match region.rules().mushroom_tag {
            true => old.is_air() || region.tags().replaceable_by_mushrooms.contains(old),
            false => !old.is_opaque(),
        };
        // PARITY: once the tag came in, a state is drawn even for a block that is not put.
        if is_free || region.rules().mushroom_tag {
            let state = states.draw(region, random, pos);
            if is_free {
                region.set(
                    pos,
                    skin.iter().fold(state, |state, (side, shows)| state.with_flag(Property::side(*side), *shows)),
                );
            }
        }
    }

    fn brown_cap(&self, region: &mut Region, random: &mut FeatureRandom, top: BlockPos) {
        let radius = self.radius;
        for (x, z) in square(radius).filter(|(x, z)| x.abs() != radius || z.abs() != radius) {
            let is_outer = |along: i32, across: i32| along == radius || across.abs() == radius && along == radius - 1;
            let skin =
                [(West, is_outer(-x, z)), (East, is_outer(x, z)), (North, is_outer(-z, x)), (South, is_outer(z, x))];
            Self::put(region, random, &self.cap, top.offset(x, 0, z), &skin);
        }
    }

    fn red_cap(&self, region: &mut Region, random: &mut FeatureRandom, top: BlockPos) {
        let inner = self.radius - 2;
        for y in -3..=0 {
            let radius = if y < 0 { self.radius } else { self.radius - 1 };
            for (x, z) in square(radius).filter(|(x, z)| y == 0 || (x.abs() == radius) != (z.abs() == radius)) {
                let skin =
                    [(Up, y >= -1), (West, x < -inner), (East, x > inner), (North, z < -inner), (South, z > inner)];
                Self::put(region, random, &self.cap, top.offset(x, y, z), &skin);
            }
        }
    }
}

impl Feature for HugeMushroom {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let height = random.between(4, 6) * if random.one_in(12) { 2 } else { 1 };
        if !self.fits(region, origin, height) {
            return false;
        }
        if self.is_red {
            self.red_cap(region, random, origin.steps(Up, height));
        } else {
            self.brown_cap(region, random, origin.steps(Up, height));
        }
        (0..height).for_each(|y| Self::put(region, random, &self.stem, origin.steps(Up, y), &[]));
        true
    }
}
