//! Pointed dripstone and sulfur spikes, alone and in clusters.

use super::gap::{Gap, is_air_or_water};
use crate::prelude::*;

/// The blocks of one kind of speleothem.
pub(super) struct Mineral {
    base: State,
    spike: State,
    /// The rock that can turn into the base.
    rock: StateSet,
}

impl Mineral {
    /// Before 26.2 there was only dripstone, and no configuration named it.
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let state = |name, default: BlockType| match config.optional(name) {
            Some(json) if json.value.is_string() => reader.block(&json).map(BlockType::state),
            Some(json) => reader.state(&json),
            None => Ok(default.state()),
        };
        let rock = match config.optional("replaceable_blocks") {
            Some(blocks) => reader.blocks(&blocks)?,
            None => reader.tag_named("dripstone_replaceable_blocks")?,
        };
        Ok(Self {
            base: state("base_block", DRIPSTONE_BLOCK)?,
            spike: state("pointed_block", POINTED_DRIPSTONE)?,
            rock,
        })
    }

    /// Whether a spike can grow from a block.
    pub(super) fn bears(&self, state: State) -> bool {
        state.is(self.base.block()) || self.rock.contains(state)
    }

    /// Turns rock into the base, and tells whether it did.
    fn convert(&self, region: &mut Region, pos: BlockPos) -> bool {
        let is_rock = self.rock.contains(region.get(pos));
        if is_rock {
            region.set(pos, self.base);
        }
        is_rock
    }

    fn grow(&self, region: &mut Region, start: BlockPos, direction: Direction, length: i32, is_merged: bool) {
        if !self.bears(region.get(start.step(direction.opposite()))) {
            return;
        }
        let spike = self.spike.with(Property::VerticalDirection, direction.name());
        for step in 0..length {
            let thickness = match length - step {
                1 if is_merged => "tip_merge",
                1 => "tip",
                2 => "frustum",
                _ if step == 0 => "base",
                _ => "middle",
            };
            let pos = start.steps(direction, step);
            region.set(pos, region.soaked(spike.with(Property::Thickness, thickness), pos));
        }
    }
}

/// A field whose name has `dripstone` before 26.2, and `speleothem` from then on.
fn renamed<'a>(config: &Json<'a>, old_name: &str, new_name: &str) -> Result<Json<'a>> {
    config.optional(old_name).map_or_else(|| config.get(new_name), Ok)
}

/// One spike of one or two blocks, on a little patch of its base.
pub(crate) struct Single {
    mineral: Mineral,
    taller_chance: f32,
    /// The chances that the patch reaches one, two and three blocks out.
    spread_chances: [f32; 3],
}

impl Single {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let taller = config.float_or("chance_of_taller_dripstone", 0.2)?;
        Ok(Self {
            mineral: Mineral::read(config, reader)?,
            taller_chance: config.float_or("chance_of_taller_generation", taller)?,
            spread_chances: [
                config.float_or("chance_of_directional_spread", 0.7)?,
                config.float_or("chance_of_spread_radius2", 0.5)?,
                config.float_or("chance_of_spread_radius3", 0.5)?,
            ],
        })
    }
}

impl Feature for Single {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let direction = match [origin.above(), origin.below()].map(|pos| self.mineral.bears(region.get(pos))) {
            [true, true] if random.next_bool() => Down,
            [_, true] => Up,
            [true, false] => Down,
            [false, false] => return false,
        };
        let root = origin.step(direction.opposite());
        self.mineral.convert(region, root);
        for side in Direction::HORIZONTAL {
            let mut pos = root;
            for (ring, chance) in self.spread_chances.into_iter().enumerate() {
                if random.next_float() > chance {
                    break;
                }
                pos = pos.step(if ring == 0 { side } else { *random.pick(&Direction::ALL) });
                self.mineral.convert(region, pos);
            }
        }
        let is_taller = random.chance(self.taller_chance) && is_air_or_water(region.get(origin.step(direction)));
        self.mineral.grow(region, origin, direction, 1 + i32::from(is_taller), false);
        true
    }
}

/// A field of stalactites and stalagmites, with pools between them.
pub(crate) struct Cluster {
    mineral: Mineral,
    search_range: i32,
    height: Ints,
    radius: Ints,
    height_difference: i32,
    height_deviation: f32,
    thickness: Ints,
    density: Floats,
    wetness: Floats,
    edge_chance: f32,
    /// The chance of a spike falls off within this distance of the edge.
    edge_width: f32,
    /// The mean height falls to 0 at this distance from the middle.
    slope_width: f64,
}

/// What is drawn once for a whole cluster.
struct Character {
    height: i32,
    wetness: f32,
    density: f32,
}

impl Cluster {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let field = |name: &str| renamed(config, &name.replace("speleothem", "dripstone_column"), name);
        let thickness = renamed(config, "dripstone_block_layer_thickness", "speleothem_block_layer_thickness")?;
        Ok(Self {
            mineral: Mineral::read(config, reader)?,
            search_range: config.whole("floor_to_ceiling_search_range", 1..=512)?,
            height: Ints::field(config, "height", 1..=128)?,
            radius: Ints::field(config, "radius", 1..=128)?,
            height_difference: config.whole("max_stalagmite_stalactite_height_diff", 0..=64)?,
            height_deviation: config.whole("height_deviation", 1..=64)? as f32,
            thickness: Ints::read(&thickness, 0..=128)?,
            density: Floats::field(config, "density")?,
            wetness: Floats::field(config, "wetness")?,
            edge_chance: field("chance_of_speleothem_at_max_distance_from_center")?.f32()?,
            edge_width: field("max_distance_from_edge_affecting_chance_of_speleothem")?.int(1..=64)? as f32,
            slope_width: config.whole("max_distance_from_center_affecting_height_bias", 1..=64)?.into(),
        })
    }

    fn can_hold_pool(&self, region: &Region, pos: BlockPos) -> bool {
        let block = region.get(pos).block();
        let seals = |side| {
            let state = region.get(pos.step(side));
            region.tags().base_stone.contains(state) || state.fluid().is_water()
        };
        ![WATER, self.mineral.base.block(), self.mineral.spike.block()].contains(&block)
            && !region.get(pos.above()).fluid().is_water()
            && [North, East, South, West, Down].into_iter().all(seals)
    }

    fn draw_length(&self, random: &mut FeatureRandom, distance: i32, density: f32, most: i32) -> i32 {
        if random.next_float() > density {
            return 0;
        }
        let peak = f64::from(most) / 2.0;
        let mean = peak - (f64::from(distance) / self.slope_width).min(1.0) * peak;
        random.clamped_normal(mean as f32, self.height_deviation, [0.0, most as f32]) as i32
    }

    /// Decides whether a spike grows from the floor or the ceiling at `edge`, and if so lays its base.
    fn lay_base(
        &self,
        region: &mut Region,
        random: &mut FeatureRandom,
        edge: Option<BlockPos>,
        inward: Direction,
        chance: f32,
    ) -> bool {
        let is_wanted = random.next_double() < chance.into();
        let Some(edge) = edge.filter(|&edge| is_wanted && !region.holds(edge, LAVA)) else { return false };
        for depth in 0..self.thickness.draw(random) {
            if !self.mineral.convert(region, edge.steps(inward, depth)) {
                break;
            }
        }
        true
    }

    fn place_column(
        &self,
        region: &mut Region,
        random: &mut FeatureRandom,
        pos: BlockPos,
        character: &Character,
        distance: i32,
        chance: f32,
    ) {
        let gap = Gap::scan(region, pos, self.search_range, is_air_or_water, |it| !is_air_or_water(it));
        let Some(Gap { mut floor, ceiling }) = gap.filter(|gap| gap.floor.or(gap.ceiling).is_some()) else { return };
        if random.chance(character.wetness)
            && let Some(y) = floor.filter(|&y| self.can_hold_pool(region, pos.with_y(y)))
        {
            region.set(pos.with_y(y), WATER);
            floor = Some(y - 1);
        }
        let ends = floor.zip(ceiling);
        let mut hanging = 0;
        if self.lay_base(region, random, ceiling.map(|y| pos.with_y(y)), Up, chance) {
            let most = ends.map_or(character.height, |(floor, ceiling)| character.height.min(ceiling - floor));
            hanging = self.draw_length(random, distance, character.density, most);
        }
        let mut standing = 0;
        if self.lay_base(region, random, floor.map(|y| pos.with_y(y)), Down, chance) {
            standing = match ceiling {
                Some(_) => (hanging + random.between(-self.height_difference, self.height_difference)).max(0),
                None => self.draw_length(random, distance, character.density, character.height),
            };
        }
        if let Some((floor, ceiling)) = ends.filter(|(floor, ceiling)| ceiling - hanging <= floor + standing) {
            let meeting = random.between((ceiling - hanging).max(floor + 1), (floor + standing).min(ceiling - 1) + 1);
            hanging = ceiling - meeting;
            standing = meeting - 1 - floor;
        }
        let touches = ends.is_some_and(|(floor, ceiling)| hanging + standing == ceiling - floor - 1);
        let is_merged = random.next_bool() && hanging > 0 && standing > 0 && touches;
        if let Some(y) = ceiling {
            self.mineral.grow(region, pos.with_y(y - 1), Down, hanging, is_merged);
        }
        if let Some(y) = floor {
            self.mineral.grow(region, pos.with_y(y + 1), Up, standing, is_merged);
        }
    }
}

impl Feature for Cluster {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if !is_air_or_water(region.get(origin)) {
            return false;
        }
        let character = Character {
            height: self.height.draw(random),
            wetness: self.wetness.draw(random),
            density: self.density.draw(random),
        };
        let [radius_x, radius_z] = [(); 2].map(|()| self.radius.draw(random));
        for x in -radius_x..=radius_x {
            for z in -radius_z..=radius_z {
                let inwardness = (radius_x - x.abs()).min(radius_z - z.abs()) as f32 / self.edge_width;
                let chance =
                    if inwardness > 1.0 { 1.0 } else { self.edge_chance + inwardness * (1.0 - self.edge_chance) };
                self.place_column(region, random, origin.offset(x, 0, z), &character, x.abs() + z.abs(), chance);
            }
        }
        true
    }
}
