//! Disks, boulders, piles and layers.

use crate::prelude::*;

/// A disk of sand, gravel, clay or the like, sunk in the ground.
pub(crate) struct Disk {
    states: States,
    target: Predicate,
    radius: Ints,
    half_height: i32,
}

impl Disk {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self {
            states: States::field(config, "state_provider", reader)?,
            target: Predicate::field(config, "target", reader)?,
            radius: Ints::field(config, "radius", 0..=8)?,
            half_height: config.whole("half_height", 0..=4)?,
        })
    }
}

impl Feature for Disk {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let radius = self.radius.draw(random);
        let mut placed = false;
        for column in around(origin, [radius, 0, radius]).filter(|&it| distance_squared(it, origin) <= radius * radius)
        {
            let mut is_covered = false;
            for pos in (-self.half_height..=self.half_height).rev().map(|y| column.steps(Up, y)) {
                let state = self.target.test(region, pos).then(|| self.states.offer(region, random, pos)).flatten();
                if let Some(state) = state {
                    region.set(pos, state);
                    placed = true;
                    if !is_covered {
                        region.post_process_above(pos);
                    }
                }
                is_covered = state.is_some();
            }
        }
        placed
    }
}

/// Three small balls of rock.
pub(crate) struct Boulder {
    state: State,
    ground: Predicate,
}

impl Boulder {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let ground = reader.tag_named("dirt")?.union(&reader.tag_named("base_stone_overworld")?);
        Ok(Self {
            state: reader.state(&config.get("state")?)?,
            ground: Predicate::field_or(config, "can_place_on", ground, reader)?,
        })
    }
}

impl Feature for Boulder {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let mut column = (region.range().min_y + 4..=origin.y).rev().map(|y| origin.with_y(y));
        let Some(mut centre) = column.find(|pos| self.ground.test(region, pos.below())) else { return false };
        for _ in 0..3 {
            let reach = [(); 3].map(|()| random.next_int(2));
            let radius = reach.iter().sum::<i32>() as f32 * 0.333 + 0.5;
            for pos in around(centre, reach).filter(|&pos| distance_squared(pos, centre) as f32 <= radius * radius) {
                region.set(pos, self.state);
            }
            centre = centre.offset(random.next_int(2) - 1, -random.next_int(2), random.next_int(2) - 1);
        }
        true
    }
}

/// A low heap, as villages have of hay.
pub(crate) struct Pile(States);

impl Pile {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        States::field(config, "state_provider", reader).map(Self)
    }
}

impl Feature for Pile {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if origin.y < region.range().min_y + 5 {
            return false;
        }
        let [reach_x, reach_z] = [(); 2].map(|()| random.between(2, 3));
        for pos in between_corners(origin.offset(-reach_x, 0, -reach_z), origin.offset(reach_x, 1, reach_z)) {
            let distance = distance_squared(pos.with_y(origin.y), origin) as f32;
            let is_wanted = distance <= random.next_float() * 10.0 - random.next_float() * 6.0
                || f64::from(random.next_float()) < 0.031;
            let below = region.get(pos.below());
            if is_wanted
                && region.is_air(pos)
                && if below.is(DIRT_PATH) { random.next_bool() } else { below.is_sturdy(Up) }
            {
                region.set(pos, self.0.draw(region, random, pos));
            }
        }
        true
    }
}

/// One layer of a chunk, wherever it has air.
pub(crate) struct Layer {
    height: i32,
    state: State,
}

impl Layer {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self { height: config.whole("height", 0..=FAR)?, state: reader.state(&config.get("state")?)? })
    }
}

impl Feature for Layer {
    fn place(&self, region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
        let corner = origin.with_y(region.range().min_y + self.height);
        for pos in between_corners(corner, corner.offset(15, 0, 15)) {
            if region.is_air(pos) {
                region.set(pos, self.state);
            }
        }
        true
    }
}
