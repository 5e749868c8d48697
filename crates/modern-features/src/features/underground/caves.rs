//! Springs, and magma under water.

use super::gap::{Gap, is_air_or_water};
use crate::prelude::*;

/// One source block in a wall.
pub(crate) struct Spring {
    fluid: Fluid,
    state: State,
    rock: StateSet,
    needs_floor: bool,
    /// How many of the four sides and the floor must be rock, and how many air.
    counts: [usize; 2],
}

impl Spring {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let json = config.get("state")?;
        let name = json.get("Name")?;
        let fluid = Fluid::named(name.id()?.as_str()).ok_or_else(|| name.error("is not a fluid of the game"))?;
        let property = |key| json.optional("Properties").and_then(|it| it.optional(key)?.str().ok());
        let amount = property("level").and_then(|it| it.parse::<i32>().ok()).unwrap_or(1).clamp(1, 8);
        let level = 8 - amount + if property("falling") == Some("true") { 8 } else { 0 };
        let state = match fluid {
            Fluid::Empty => State::AIR,
            Fluid::Water => WATER.state(),
            Fluid::Lava => LAVA.state(),
            Fluid::FlowingWater => WATER.state().with_number(Property::Level, level),
            Fluid::FlowingLava => LAVA.state().with_number(Property::Level, level),
        };
        Ok(Self {
            fluid,
            state,
            rock: reader.blocks(&config.get("valid_blocks")?)?,
            needs_floor: config.flag_or("requires_block_below", true)?,
            counts: [
                config.whole_or("rock_count", 4, 0..=FAR)? as usize,
                config.whole_or("hole_count", 1, 0..=FAR)? as usize,
            ],
        })
    }
}

impl Feature for Spring {
    fn place(&self, region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
        let is_rock = |pos| self.rock.contains(region.get(pos));
        if !is_rock(origin.above()) || self.needs_floor && !is_rock(origin.below()) {
            return false;
        }
        let beside = [West, East, North, South, Down].map(|side| region.get(origin.step(side)));
        let rocks = beside.iter().filter(|state| self.rock.contains(**state)).count();
        let holes = beside.iter().filter(|state| state.is_air()).count();
        let fits = (region.is_air(origin) || is_rock(origin)) && [rocks, holes] == self.counts;
        if fits {
            region.set(origin, self.state);
            region.schedule_fluid(origin, self.fluid);
        }
        fits
    }
}

/// Magma in the floor of a flooded cave.
pub(crate) struct UnderwaterMagma {
    search_range: i32,
    radius: i32,
    chance: f32,
}

impl UnderwaterMagma {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self {
            search_range: config.whole("floor_search_range", 0..=512)?,
            radius: config.whole("placement_radius_around_floor", 0..=64)?,
            chance: config.float("placement_probability_per_valid_position")?,
        })
    }
}

impl Feature for UnderwaterMagma {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let gap = Gap::scan(region, origin, self.search_range, |it| it.is(WATER), |it| !it.is(WATER));
        let Some(floor) = gap.and_then(|gap| gap.floor) else { return false };
        let mut placed = false;
        for pos in around(origin.with_y(floor), [self.radius; 3]) {
            let is_hidden_from = |side: Direction| match region.get(pos.step(side)) {
                cover if region.rules().hidden_magma => cover.is_opaque() || State::AIR.seals_light(side, cover),
                cover => !is_air_or_water(cover),
            };
            if random.chance(self.chance)
                && !is_air_or_water(region.get(pos))
                && [Down, North, East, South, West].into_iter().all(is_hidden_from)
            {
                region.set(pos, MAGMA_BLOCK);
                placed = true;
            }
        }
        placed
    }
}
