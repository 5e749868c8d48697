//! Glowstone, basalt and the lava pools of the deltas.

use crate::prelude::*;

/// Whether a block is bedrock or part of a fortress, which basalt and deltas leave alone.
fn is_protected(state: State) -> bool {
    matches!(
        state.block(),
        BEDROCK | NETHER_BRICKS | NETHER_BRICK_FENCE | NETHER_BRICK_STAIRS | NETHER_WART | CHEST | SPAWNER
    )
}

/// Whether exactly one of a block's six neighbours passes a test, which makes a blob grow in branches.
pub(super) fn touches_one(region: &Region, pos: BlockPos, test: impl Fn(State) -> bool) -> bool {
    pos.neighbours().into_iter().filter(|&it| test(region.get(it))).count() == 1
}

pub(crate) fn glowstone(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    if !region.is_air(origin) || !matches!(region.get(origin.above()).block(), NETHERRACK | BASALT | BLACKSTONE) {
        return false;
    }
    region.set(origin, GLOWSTONE);
    for _ in 0..1500 {
        let pos = origin.offset(random.scatter(8), -random.next_int(12), random.scatter(8));
        if region.is_air(pos) && touches_one(region, pos, |it| it.is(GLOWSTONE)) {
            region.set(pos, GLOWSTONE);
        }
    }
    true
}

/// A pillar from the ceiling to the floor, with rubble about its foot.
pub(crate) fn basalt_pillar(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    const SIDES: [Direction; 4] = [North, South, West, East];
    if !region.is_air(origin) || region.is_air(origin.above()) {
        return false;
    }
    let mut are_hanging = [true; 4];
    let mut foot = origin;
    while region.is_air(foot) {
        if !region.range().contains(foot.y) {
            return true;
        }
        region.set(foot, BASALT);
        for (is_hanging, side) in are_hanging.iter_mut().zip(SIDES) {
            *is_hanging = *is_hanging && !random.one_in(10);
            if *is_hanging {
                region.set(foot.step(side), BASALT);
            }
        }
        foot = foot.below();
    }
    for side in SIDES {
        if random.next_bool() {
            region.set(foot.above().step(side), BASALT);
        }
    }
    for (x, z) in square(3) {
        if random.next_int(10) < 10 - x.abs() * z.abs()
            && let Some(pos) = (0..=3).map(|drop| foot.offset(x, -drop, z)).find(|pos| !region.is_air(pos.below()))
        {
            region.set(pos, BASALT);
        }
    }
    true
}

/// A cluster of columns that get lower away from their middles.
pub(crate) struct BasaltColumns {
    reach: Ints,
    height: Ints,
}

fn is_air_or_lava_sea(region: &Region, pos: BlockPos) -> bool {
    let state = region.get(pos);
    state.is_air() || state.is(LAVA) && pos.y <= region.sea_level()
}

fn bars_columns(state: State) -> bool {
    is_protected(state) || matches!(state.block(), LAVA | MAGMA_BLOCK | SOUL_SAND)
}

fn can_bear_column(region: &Region, pos: BlockPos) -> bool {
    let below = region.get(pos.below());
    is_air_or_lava_sea(region, pos) && !below.is_air() && !bars_columns(below)
}

/// The floor in the column of `pos`, fewer than `distance` blocks up or down.
fn column_foot(region: &Region, pos: BlockPos, distance: i32) -> Option<BlockPos> {
    let range = region.range();
    if is_air_or_lava_sea(region, pos) {
        let downward = (0..distance).map(|step| pos.steps(Down, step));
        return downward.take_while(|it| it.y > range.min_y + 1).find(|&it| can_bear_column(region, it));
    }
    let upward = (0..distance).map(|step| pos.steps(Up, step));
    upward.take_while(|&it| it.y < range.end_y() && !bars_columns(region.get(it))).find(|&it| region.is_air(it))
}

impl BasaltColumns {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self { reach: Ints::field(config, "reach", 0..=3)?, height: Ints::field(config, "height", 1..=10)? })
    }

    fn raise(region: &mut Region, centre: BlockPos, height: i32, reach: i32) -> bool {
        let mut placed = false;
        for column in around(centre, [reach, 0, reach]) {
            let distance = manhattan(column, centre);
            let Some(foot) = column_foot(region, column, distance) else { continue };
            for pos in (0..=height - distance / 2).map(|y| foot.steps(Up, y)) {
                if is_air_or_lava_sea(region, pos) {
                    region.set(pos, BASALT);
                    placed = true;
                } else if !region.holds(pos, BASALT) {
                    break;
                }
            }
        }
        placed
    }
}

impl Feature for BasaltColumns {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if !can_bear_column(region, origin) {
            return false;
        }
        let height = self.height.draw(random);
        let (spread, count) = if random.chance(0.9) { (height.min(5), 50) } else { (height.min(8), 15) };
        let mut placed = false;
        for _ in 0..count {
            let centre =
                origin.offset(random.between(-spread, spread), random.between(0, 0), random.between(-spread, spread));
            let own_height = height - manhattan(centre, origin);
            if own_height >= 0 {
                placed |= Self::raise(region, centre, own_height, self.reach.draw(random));
            }
        }
        placed
    }
}

/// A shallow pool of lava, mostly with a rim of magma on two sides.
pub(crate) struct Delta {
    contents: State,
    rim: State,
    size: Ints,
    rim_size: Ints,
}

impl Delta {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self {
            contents: reader.state(&config.get("contents")?)?,
            rim: reader.state(&config.get("rim")?)?,
            size: Ints::field(config, "size", 0..=16)?,
            rim_size: Ints::field(config, "rim_size", 0..=16)?,
        })
    }

    /// Whether a block is open above and closed on all other sides.
    fn is_basin(&self, region: &Region, pos: BlockPos) -> bool {
        let state = region.get(pos);
        let is_open_above_only =
            || Direction::ALL.into_iter().all(|side| region.is_air(pos.step(side)) == (side == Up));
        !state.is(self.contents.block()) && !is_protected(state) && is_open_above_only()
    }
}

/// The offsets of a level diamond cut to a box, nearest first and in the game's order.
fn diamond([reach_x, reach_z]: [i32; 2]) -> impl Iterator<Item = (i32, i32)> {
    let ring = move |distance: i32| {
        let half = (-distance.min(reach_x)..=distance.min(reach_x)).map(move |x| (x, distance - x.abs()));
        half.filter(move |(_, z)| *z <= reach_z)
            .flat_map(|(x, z)| [(x, z), (x, -z)].into_iter().take(if z == 0 { 1 } else { 2 }))
    };
    (0..=reach_x.max(reach_z)).flat_map(ring)
}

impl Feature for Delta {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let [shift_x, shift_z] =
            if random.next_double() < 0.9 { [(); 2].map(|()| self.rim_size.draw(random)) } else { [0; 2] };
        let mut placed = false;
        for (x, z) in diamond([(); 2].map(|()| self.size.draw(random))) {
            let pos = origin.offset(x, 0, z);
            if !self.is_basin(region, pos) {
                continue;
            }
            if shift_x != 0 && shift_z != 0 {
                region.set(pos, self.rim);
                placed = true;
            }
            let shifted = pos.offset(shift_x, 0, shift_z);
            if self.is_basin(region, shifted) {
                region.set(shifted, self.contents);
                placed = true;
            }
        }
        placed
    }
}

/// An octahedron, cut to a box, in which one block turns into another.
pub(crate) struct ReplacedBlob {
    target: BlockType,
    state: State,
    radius: Ints,
}

impl ReplacedBlob {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self {
            target: reader.state(&config.get("target")?)?.block(),
            state: reader.state(&config.get("state")?)?,
            radius: Ints::field(config, "radius", 0..=12)?,
        })
    }
}

impl Feature for ReplacedBlob {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let range = region.range();
        let mut column = (range.min_y + 2..origin.y.min(range.end_y() - 1) + 1).rev().map(|y| origin.with_y(y));
        let Some(centre) = column.find(|&pos| region.holds(pos, self.target)) else { return false };
        let [reach_x, reach_y, reach_z] = [(); 3].map(|()| self.radius.draw(random));
        let radius = reach_x.max(reach_y).max(reach_z);
        for y in -reach_y..reach_y + 1 {
            for z in -reach_z..reach_z + 1 {
                let reach = reach_x.min(radius - y.abs() - z.abs());
                for pos in (-reach..reach + 1).map(|x| centre.offset(x, y, z)) {
                    if region.holds(pos, self.target) {
                        region.set(pos, self.state);
                    }
                }
            }
        }
        true
    }
}
