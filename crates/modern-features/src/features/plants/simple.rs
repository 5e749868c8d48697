//! Plants of one block or one column.

use crate::behaviour::climbers::{can_cling, fitted_moss, shows_moss};
use crate::prelude::*;
use crate::values::read_direction;

/// One block, where it can stand.
pub(crate) struct OneBlock {
    states: States,
    is_ticked: bool,
}

impl OneBlock {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self { states: States::field(config, "to_place", reader)?, is_ticked: config.flag("schedule_tick")? })
    }
}

impl Feature for OneBlock {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let Some(state) = self.states.offer(region, random, origin).filter(|it| region.can_survive(*it, origin)) else {
            return false;
        };
        if state.family() == Family::TallPlant || matches!(state.block(), TALL_SEAGRASS | SMALL_DRIPLEAF | PITCHER_CROP)
        {
            if !region.is_air(origin.above()) {
                return false;
            }
            for (pos, half) in [(origin, "lower"), (origin.above(), "upper")] {
                region.set(pos, region.soaked(state.with(Property::Half, half), pos));
            }
        } else if state.is(PALE_MOSS_CARPET) {
            lay_pale_moss(region, origin);
        } else {
            region.set(origin, state);
        }
        if self.is_ticked {
            region.schedule_block(origin, region.get(origin).block());
        }
        true
    }
}

/// A carpet that climbs the walls beside it, and some of them for a second block.
fn lay_pale_moss(region: &mut Region, pos: BlockPos) {
    let carpet = fitted_moss(region, pos, PALE_MOSS_CARPET.state(), true);
    region.set(pos, carpet);
    let above = region.get(pos.above());
    let has_room = if above.is(PALE_MOSS_CARPET) { !above.flag(Property::Bottom) } else { above.is_replaceable() };
    if !has_room {
        return;
    }
    let mut upper = fitted_moss(region, pos.above(), PALE_MOSS_CARPET.state().with_flag(Property::Bottom, false), true);
    for side in Direction::HORIZONTAL.map(Property::side) {
        if !upper.says(side, "none") && !region.own_random().next_bool() {
            upper = upper.with(side, "none");
        }
    }
    if shows_moss(upper) && upper != above {
        region.set(pos.above(), upper);
        region.set(pos, fitted_moss(region, pos, carpet, true));
    }
}

/// Layers of blocks in a line, such as a cactus or cave vines.
pub(crate) struct Column {
    layers: Vec<(Ints, States)>,
    direction: Direction,
    allowed: Predicate,
    /// Whether a column that does not fit loses its first layers, not its last.
    keeps_tip: bool,
}

impl Column {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let layer = |it: &Json| Ok((Ints::field(it, "height", 0..=FAR)?, States::field(it, "provider", reader)?));
        Ok(Self {
            layers: config.get("layers")?.list(layer)?,
            direction: read_direction(&config.get("direction")?)?,
            allowed: Predicate::field(config, "allowed_placement", reader)?,
            keeps_tip: config.get("prioritize_tip")?.bool()?,
        })
    }
}

impl Feature for Column {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let lengths: smallvec::SmallVec<[i32; 4]> = self.layers.iter().map(|(length, _)| length.draw(random)).collect();
        let total = lengths.iter().sum();
        // PARITY: the test starts one block past the origin, so a column keeps one free block beyond its end.
        let room =
            (1..=total).take_while(|&step| self.allowed.test(region, origin.steps(self.direction, step))).count();
        let dropped = if self.keeps_tip { total as usize - room } else { 0 };
        let blocks = self.layers.iter().zip(lengths).flat_map(|((_, states), length)| (0..length).map(move |_| states));
        for (step, states) in (0..).zip(blocks.skip(dropped).take(room)) {
            let pos = origin.steps(self.direction, step);
            region.set(pos, states.draw(region, random, pos));
        }
        total != 0
    }
}

/// One stalk of bamboo, perhaps in a disk of podzol.
pub(crate) struct Bamboo {
    podzol_chance: f32,
}

impl Bamboo {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self { podzol_chance: config.float("probability")? })
    }
}

impl Feature for Bamboo {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let is_free = region.is_air(origin);
        if !is_free || !region.can_survive(BAMBOO.state(), origin) {
            return is_free;
        }
        let wanted = random.next_int(12) + 5;
        if random.chance(self.podzol_chance) {
            let radius = random.next_int(4) + 1;
            for (x, z) in square(radius).filter(|(x, z)| x * x + z * z <= radius * radius) {
                let ground = region.surface(HeightmapKind::WorldSurface, origin.offset(x, 0, z)).below();
                if region.tags().turns_to_podzol.contains(region.get(ground)) {
                    region.set(ground, PODZOL);
                }
            }
        }
        let stalk = BAMBOO.state().with_number(Property::Age, 1);
        let mut top = origin;
        while top.y < origin.y + wanted && region.is_air(top) {
            region.set(top, stalk);
            top = top.above();
        }
        if top.y - origin.y >= 3 {
            let leafy = stalk.with(Property::Leaves, "large");
            region.set(top, leafy.with_number(Property::Stage, 1));
            region.set(top.below(), leafy);
            region.set(top.steps(Down, 2), stalk.with(Property::Leaves, "small"));
        }
        true
    }
}

/// One vine, on the first wall or ceiling that holds it.
pub(crate) fn vine(region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
    let mut sides = [Up, North, South, West, East].into_iter();
    let side = region.is_air(origin).then(|| sides.find(|&side| can_cling(region, origin, side))).flatten();
    side.map(|side| region.set(origin, VINE.state().with_flag(Property::side(side), true))).is_some()
}
