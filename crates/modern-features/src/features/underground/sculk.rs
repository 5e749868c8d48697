//! A patch of sculk: charges that wander over sculk and its veins, and turn the rock beneath into more.

use super::spread::Spreader;
use crate::behaviour::climbers::{can_cling, has_any_side, has_side};
use crate::prelude::*;

const VEINS: Spreader = Spreader::of(SCULK_VEIN);
const MOST_CURSORS: usize = 32;
/// The charge that a sensor or a shrieker costs.
const GROWTH_COST: i32 = 50;
/// A charge on sculk or on a vein decays once in this many turns.
const DECAY_RATE: i32 = 5;
/// A charge dies this far from the patch's origin.
const REACH: i32 = 15;

/// The 18 neighbours that share a face or an edge, in the game's order.
const NEIGHBOURS: [[i8; 3]; 18] = {
    let mut neighbours = [[0; 3]; 18];
    let mut count = 0;
    let mut place = 0;
    while place < 27 {
        let [x, y, z] = [place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1];
        if x * y * z == 0 && place != 13 {
            neighbours[count] = [x, y, z];
            count += 1;
        }
        place += 1;
    }
    neighbours
};

pub(crate) struct Patch {
    charges: usize,
    charge: i32,
    turns: i32,
    spread_rounds: i32,
    growth_rounds: i32,
    extra_shriekers: Ints,
    catalyst_chance: f32,
}

/// One wandering charge.
#[derive(Clone)]
struct Cursor {
    pos: BlockPos,
    charge: i32,
    /// Whether the charge outlasts a turn on a block that is not sculk.
    is_fresh: bool,
    /// The last sculk or vein on which the charge stood, whose faces it can grow again.
    trail: Option<State>,
}

fn is_sculk(state: State) -> bool {
    matches!(state.block(), SCULK | SCULK_VEIN)
}

impl Patch {
    pub(crate) fn read(config: &Json) -> Result<Self> {
        Ok(Self {
            charges: config.whole("charge_count", 1..=MOST_CURSORS as i32)? as usize,
            charge: config.whole("amount_per_charge", 1..=500)?,
            turns: config.whole("spread_attempts", 1..=64)?,
            spread_rounds: config.whole("spread_rounds", 0..=8)?,
            growth_rounds: config.whole("growth_rounds", 0..=8)?,
            extra_shriekers: Ints::field(config, "extra_rare_growths", -FAR..=FAR)?,
            catalyst_chance: config.float("catalyst_chance")?,
        })
    }
}

impl Feature for Patch {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let state = region.get(origin);
        let is_open = state.is_air() || state == WATER.state();
        if !(is_sculk(state) || is_open && origin.neighbours().iter().any(|&it| region.get(it).is_whole())) {
            return false;
        }
        for round in 0..self.spread_rounds + self.growth_rounds {
            let mut cursors =
                vec![Cursor { pos: origin, charge: self.charge, is_fresh: true, trail: None }; self.charges];
            // A charge rests for one turn after each move.
            for _ in (0..self.turns).step_by(2) {
                cursors.retain_mut(|cursor| cursor.take_turn(region, random, origin, round < self.spread_rounds));
            }
        }
        if random.next_float() <= self.catalyst_chance && region.get(origin.below()).is_whole() {
            region.set(origin, SCULK_CATALYST);
        }
        for _ in 0..self.extra_shriekers.draw(random) {
            let pos = origin.offset(random.between(-2, 2), 0, random.between(-2, 2));
            if region.is_air(pos) && region.get(pos.below()).is_sturdy(Up) {
                region.set(pos, SCULK_SHRIEKER.state().with_flag(Property::CanSummon, true));
            }
        }
        true
    }
}

impl Cursor {
    /// Spreads, spends and moves, and tells whether any charge is left.
    fn take_turn(&mut self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos, spreads: bool) -> bool {
        let mut state = region.get(self.pos);
        if spreads && self.spread_veins(region, state) && !state.is(SCULK) {
            state = region.get(self.pos);
        }
        self.charge = match state.block() {
            SCULK => self.spend_on_sculk(region, random, origin),
            SCULK_VEIN if spreads && convert_rock(region, random, self.pos) => self.charge - 1,
            SCULK_VEIN if random.one_in(DECAY_RATE) => self.charge / 2,
            SCULK_VEIN => self.charge,
            _ if self.is_fresh => self.charge,
            _ => 0,
        };
        if self.charge <= 0 {
            discharge(region, state, self.pos);
            return false;
        }
        self.is_fresh = is_sculk(state);
        if let Some(next) = next_pos(region, random, self.pos) {
            discharge(region, state, self.pos);
            self.pos = next;
            if distance_squared(next, origin.with_y(next.y)) >= REACH * REACH {
                return false;
            }
            state = region.get(next);
        }
        if is_sculk(state) {
            self.trail = Some(state);
        }
        true
    }

    fn spread_veins(&self, region: &mut Region, state: State) -> bool {
        match self.trail {
            None if !is_sculk(state) => Spreader::in_place(SCULK_VEIN).spread_all(region, state, self.pos),
            Some(trail) if !is_sculk(state) && has_any_side(trail) => {
                let faces = Direction::ALL
                    .into_iter()
                    .filter(|&face| has_side(trail, face) && can_cling(region, self.pos, face));
                let vein = faces.fold(SCULK_VEIN.state(), |vein, face| vein.with_flag(Property::side(face), true));
                let regrows = (state.is_air() || state.fluid() == Fluid::Water) && has_any_side(vein);
                if regrows {
                    region.set(self.pos, region.soaked(vein, self.pos));
                }
                regrows
            }
            _ => VEINS.spread_all(region, state, self.pos),
        }
    }

    /// The charge that is left after a turn on a block of sculk.
    fn spend_on_sculk(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> i32 {
        if !random.one_in(DECAY_RATE) {
            return self.charge;
        }
        if self.pos != origin && has_room_for_growth(region, self.pos) {
            if random.next_int(GROWTH_COST) < self.charge {
                let shrieker = SCULK_SHRIEKER.state().with_flag(Property::CanSummon, true);
                let growth = if random.one_in(11) { shrieker } else { SCULK_SENSOR.state() };
                region.set(self.pos.above(), region.soaked(growth, self.pos.above()));
            }
            return (self.charge - GROWTH_COST).max(0);
        }
        if !random.one_in(10) {
            return self.charge;
        }
        if self.pos == origin {
            return self.charge - 1;
        }
        let distance = f64::from(distance_squared(self.pos, origin)).sqrt() as f32 - 1.0;
        let share = (distance * distance / (23.0 * 23.0)).min(1.0);
        self.charge - ((self.charge as f32 * share * 0.5) as i32).max(1)
    }
}

fn has_room_for_growth(region: &Region, pos: BlockPos) -> bool {
    let is_growth = |it: &BlockPos| matches!(region.get(*it).block(), SCULK_SENSOR | SCULK_SHRIEKER);
    let above = region.get(pos.above());
    (above.is_air() || above == WATER.state()) && around(pos.above(), [4, 1, 4]).filter(is_growth).nth(2).is_none()
}

/// Turns one block under the vein at `pos` into sculk.
fn convert_rock(region: &mut Region, random: &mut FeatureRandom, pos: BlockPos) -> bool {
    let vein = region.get(pos);
    let rock = &region.tags().sculk_replaceable_in_generation;
    let mut faces = random.shuffled(Direction::ALL).into_iter();
    let Some(face) = faces.find(|&face| has_side(vein, face) && rock.contains(region.get(pos.step(face)))) else {
        return false;
    };
    let sculk = pos.step(face);
    region.set(sculk, SCULK);
    VEINS.spread_all(region, SCULK.state(), sculk);
    for side in Direction::ALL.into_iter().filter(|side| *side != face.opposite()) {
        discharge(region, region.get(sculk.step(side)), sculk.step(side));
    }
    true
}

/// Takes from a vein the faces that lie on sculk.
///
/// PARITY: `vein` may be an older state than the one at `pos`, which it then replaces.
fn discharge(region: &mut Region, mut vein: State, pos: BlockPos) {
    if !vein.is(SCULK_VEIN) {
        return;
    }
    for face in Direction::ALL {
        if region.holds(pos.step(face), SCULK) {
            vein = vein.with_flag(Property::side(face), false);
        }
    }
    let bare = if region.get(pos).fluid() == Fluid::Empty { AIR } else { WATER };
    region.set(pos, if has_any_side(vein) { vein } else { bare.state() });
}

/// A random neighbour of sculk: the first vein with rock under it, or else the last.
fn next_pos(region: &Region, random: &mut FeatureRandom, pos: BlockPos) -> Option<BlockPos> {
    let mut found = None;
    for offset in random.shuffled(NEIGHBOURS) {
        let [x, y, z] = offset.map(i32::from);
        let next = pos.offset(x, y, z);
        let state = region.get(next);
        if !is_sculk(state) {
            continue;
        }
        let legs = [(x, East), (y, Up), (z, South)].into_iter().filter(|(length, _)| *length != 0);
        let mut ways = legs.map(|(length, way)| if length < 0 { way.opposite() } else { way });
        if manhattan(pos, next) == 1 || ways.any(|way| !region.get(pos.step(way)).is_sturdy(way.opposite())) {
            found = Some(next);
            let feeds =
                |face| has_side(state, face) && region.tags().sculk_replaceable.contains(region.get(next.step(face)));
            if state.is(SCULK_VEIN) && Direction::ALL.into_iter().any(feeds) {
                break;
            }
        }
    }
    found
}
