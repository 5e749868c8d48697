//! The crimson and warped forests: undergrowth, vines and huge fungi.

use super::rock::touches_one;
use crate::prelude::*;

/// The side of a patch's square of tries, and how far they stray up and down.
fn read_spread(config: &Json) -> Result<[i32; 2]> {
    Ok([config.whole("spread_width", 1..=256)?, config.whole("spread_height", 1..=FAR)?])
}

pub(crate) struct Undergrowth {
    states: States,
    spread: [i32; 2],
}

impl Undergrowth {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self { states: States::field(config, "state_provider", reader)?, spread: read_spread(config)? })
    }
}

impl Feature for Undergrowth {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let range = region.range();
        if !region.tags().nylium.contains(region.get(origin.below())) || origin.y + 1 >= range.end_y() {
            return false;
        }
        let [width, height] = self.spread;
        let mut placed = false;
        for _ in 0..width * width {
            let pos = random.near(origin, width, height);
            let plant = self.states.draw(region, random, pos);
            if region.is_air(pos) && pos.y > range.min_y && region.can_survive(plant, pos) {
                region.set(pos, plant);
                placed = true;
            }
        }
        placed
    }
}

/// Grows twisting vines up or weeping vines down, through air for at most `length` blocks.
fn grow_vines(
    region: &mut Region,
    random: &mut FeatureRandom,
    start: BlockPos,
    way: Direction,
    length: i32,
    least_age: i32,
) {
    let (tip, body) =
        if way == Up { (TWISTING_VINES, TWISTING_VINES_PLANT) } else { (WEEPING_VINES, WEEPING_VINES_PLANT) };
    let mut end = start;
    for _ in 1..length {
        if !region.is_air(end.step(way)) {
            break;
        }
        region.set(end, body);
        end = end.step(way);
    }
    region.set(end, tip.state().with_number(Property::Age, random.between(least_age, 25)));
}

/// The length of a wild vine: now and then twice the usual, and now and then one block.
fn draw_vine_length(random: &mut FeatureRandom, usual_most: i32) -> i32 {
    let length = random.within(1, usual_most) * if random.one_in(6) { 2 } else { 1 };
    if random.one_in(5) { 1 } else { length }
}

pub(crate) struct TwistingVines {
    spread: [i32; 2],
    most_length: i32,
}

impl TwistingVines {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self { spread: read_spread(config)?, most_length: config.whole("max_height", 1..=FAR)? })
    }
}

impl Feature for TwistingVines {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let is_rooted = |region: &Region, pos: BlockPos| {
            region.is_air(pos)
                && matches!(region.get(pos.below()).block(), NETHERRACK | WARPED_NYLIUM | WARPED_WART_BLOCK)
        };
        if !is_rooted(region, origin) {
            return false;
        }
        let [width, height] = self.spread;
        let range = region.range();
        for _ in 0..width * width {
            let [x, y, z] = [width, height, width].map(|reach| random.between(-reach, reach));
            let start = origin.offset(x, y, z);
            let mut downward = (0..).map(|drop| start.steps(Down, drop)).take_while(|pos| range.contains(pos.y - 1));
            let floor = downward.find(|pos| !region.is_air(pos.below()));
            if let Some(floor) = floor.filter(|&floor| is_rooted(region, floor)) {
                let length = draw_vine_length(random, self.most_length);
                grow_vines(region, random, floor, Up, length, 17);
            }
        }
        true
    }
}

/// A lump of wart on the ceiling, with vines.
pub(crate) fn weeping_vines(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let bears = |state: State| matches!(state.block(), NETHERRACK | NETHER_WART_BLOCK);
    let can_hang = |region: &Region, pos: BlockPos| region.is_air(pos) && bears(region.get(pos.above()));
    let draw_pos = |random: &mut FeatureRandom, spread, drop| {
        origin.offset(random.scatter(spread), random.next_int(2) - random.next_int(drop), random.scatter(spread))
    };
    if !can_hang(region, origin) {
        return false;
    }
    region.set(origin, NETHER_WART_BLOCK);
    for _ in 0..200 {
        let pos = draw_pos(random, 6, 5);
        if region.is_air(pos) && touches_one(region, pos, bears) {
            region.set(pos, NETHER_WART_BLOCK);
        }
    }
    for _ in 0..100 {
        let pos = draw_pos(random, 8, 7);
        if can_hang(region, pos) {
            let length = draw_vine_length(random, 8);
            grow_vines(region, random, pos, Down, length + 1, 17);
        }
    }
    true
}

pub(crate) struct HugeFungus {
    soil: BlockType,
    stem: State,
    hat: State,
    light: State,
    /// The plants that the stem replaces, beyond the blocks that anything does.
    plants: Predicate,
    is_planted: bool,
}

impl HugeFungus {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let state = |name| reader.state(&config.get(name)?);
        let plants = match config.optional("replaceable_blocks") {
            Some(json) => Predicate::read(&json, reader)?,
            None => Predicate::among(StateSet::matching(|state| {
                matches!(
                    state.family(),
                    Family::Plant | Family::Mushroom | Family::Crop | Family::Stem | Family::Tendril
                ) || matches!(state.block(), CRIMSON_FUNGUS | WARPED_FUNGUS | NETHER_WART)
            })),
        };
        Ok(Self {
            soil: state("valid_base_block")?.block(),
            stem: state("stem_state")?,
            hat: state("hat_state")?,
            light: state("decor_state")?,
            plants,
            is_planted: config.flag("planted")?,
        })
    }

    fn grow_stem(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos, height: i32, girth: i32) {
        for (x, z) in square(girth) {
            for pos in (0..height).map(|y| origin.offset(x, y, z)) {
                let is_free = region.get(pos).is_replaceable() || self.plants.test(region, pos);
                if is_free && (x == 0 || z == 0 || random.chance(0.1)) {
                    region.set(pos, self.stem);
                }
            }
        }
    }

    fn grow_hat(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos, height: i32, girth: i32) {
        let depth = (random.next_int(1 + height / 3) + 5).min(height);
        let bottom = height - depth;
        for y in bottom..=height {
            let narrow = if y < height - random.next_int(3) { 2 } else { 1 };
            let radius = girth + if depth > 8 && y < bottom + 4 { 3 } else { narrow };
            for (x, z) in square(radius) {
                let pos = origin.offset(x, y, z);
                if !region.get(pos).is_replaceable() {
                    continue;
                }
                let edges = [x, z].iter().filter(|offset| offset.abs() == radius).count();
                match (edges == 0 && y != height, y < bottom + 3) {
                    (true, true) => {}
                    (false, true) => self.put_drip(region, random, pos),
                    (true, false) => self.put_hat(region, random, pos, [0.1, 0.2, 0.1]),
                    (false, false) if edges == 2 => self.put_hat(region, random, pos, [0.01, 0.7, 0.083]),
                    (false, false) => self.put_hat(region, random, pos, [5e-4, 0.98, 0.07]),
                }
            }
        }
    }

    fn weeps(&self) -> bool {
        self.hat.is(NETHER_WART_BLOCK)
    }

    fn put_hat(&self, region: &mut Region, random: &mut FeatureRandom, pos: BlockPos, [light, hat, vines]: [f32; 3]) {
        if random.chance(light) {
            region.set(pos, self.light);
        } else if random.chance(hat) {
            region.set(pos, self.hat);
            if random.chance(vines) && self.weeps() {
                hang_vines(region, random, pos.below());
            }
        }
    }

    /// One block of the hat's ragged lower edge.
    fn put_drip(&self, region: &mut Region, random: &mut FeatureRandom, pos: BlockPos) {
        if region.holds(pos.below(), self.hat.block()) {
            region.set(pos, self.hat);
        } else if f64::from(random.next_float()) < 0.15 {
            region.set(pos, self.hat);
            if self.weeps() && random.one_in(11) {
                hang_vines(region, random, pos.below());
            }
        }
    }
}

fn hang_vines(region: &mut Region, random: &mut FeatureRandom, pos: BlockPos) {
    if region.is_air(pos) {
        let length = random.between(1, 5) * if random.one_in(7) { 2 } else { 1 };
        grow_vines(region, random, pos, Down, length + 1, 23);
    }
}

impl Feature for HugeFungus {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if !region.holds(origin.below(), self.soil) {
            return false;
        }
        let height = random.between(4, 13) * if random.one_in(12) { 2 } else { 1 };
        if !self.is_planted && origin.y + height + 1 >= region.setting.depth {
            return false;
        }
        let girth = i32::from(!self.is_planted && random.chance(0.06));
        region.set(origin, AIR);
        self.grow_stem(region, random, origin, height, girth);
        self.grow_hat(region, random, origin, height, girth);
        true
    }
}
