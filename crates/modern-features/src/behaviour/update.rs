//! How a block changes when a neighbour does. Trees and templates run these updates along their edges.

use worldloom_model::{BlockPos, BoundingBox};

use super::climbers::{can_cling, fitted_moss, fitted_vine, has_any_side, has_side, joins_chorus, shows_moss};
use super::connections::connected;
use super::survival::{Tendril, held_from};
use crate::blocks::BlockType::*;
use crate::blocks::{Family, Property, State};
use crate::direction::Direction::{self, Down, East, North, South, Up, West};
use crate::direction::{Axis, Step};
use crate::region::Region;

/// The distance of leaves that no log feeds.
const DECAYING: i32 = 7;

/// Some of the blocks of a box.
pub struct FilledBox {
    bounds: BoundingBox,
    /// The box's width, height and depth.
    spans: [usize; 3],
    filled: Vec<bool>,
}

impl FilledBox {
    /// A box with no block filled.
    pub fn new(bounds: BoundingBox) -> Self {
        let BoundingBox { min, max } = bounds;
        let spans = [max.x - min.x, max.y - min.y, max.z - min.z].map(|span| (span + 1).max(0) as usize);
        Self { bounds, spans, filled: vec![false; spans.iter().product()] }
    }

    #[inline]
    fn index(&self, pos: BlockPos) -> Option<usize> {
        let min = self.bounds.min;
        let [x, y, z] = [pos.x - min.x, pos.y - min.y, pos.z - min.z].map(|offset| offset as usize);
        let [width, height, depth] = self.spans;
        (x < width && y < height && z < depth).then(|| (x * height + y) * depth + z)
    }

    /// Fills a block, if it lies in the box.
    #[inline]
    pub fn fill(&mut self, pos: BlockPos) {
        if let Some(index) = self.index(pos) {
            self.filled[index] = true;
        }
    }

    /// Whether a block lies in the box and is not filled.
    #[inline]
    pub(crate) fn is_open(&self, pos: BlockPos) -> bool {
        self.index(pos).is_some_and(|index| !self.filled[index])
    }

    /// Visits each face between a filled block and one that is not, in the game's order.
    fn each_face(&self, mut visit: impl FnMut(BlockPos, Direction)) {
        let strides = [self.spans[1] * self.spans[2], self.spans[2], 1];
        for ([outer, middle, inner], forward) in [([0, 1, 2], South), ([2, 0, 1], Up), ([1, 2, 0], East)] {
            for first in 0..self.spans[outer] {
                for second in 0..self.spans[middle] {
                    let mut offset = [0; 3];
                    offset[outer] = first as i32;
                    offset[middle] = second as i32;
                    let start = self.bounds.min.offset(offset[0], offset[1], offset[2]);
                    let base = first * strides[outer] + second * strides[middle];
                    let mut was_filled = false;
                    for along in 0..self.spans[inner] + 1 {
                        let is_filled = along < self.spans[inner] && self.filled[base + along * strides[inner]];
                        if is_filled && !was_filled {
                            visit(start.steps(forward, along as i32), forward.opposite());
                        } else if was_filled && !is_filled {
                            visit(start.steps(forward, along as i32 - 1), forward);
                        }
                        was_filled = is_filled;
                    }
                }
            }
        }
    }
}

impl Region<'_> {
    /// Lets the blocks on both sides of a shape's surface answer to each other.
    pub fn update_edges(&mut self, shape: &FilledBox) {
        shape.each_face(|inside, side| {
            let outside = inside.step(side);
            let inner = self.get(inside);
            let outer = self.get(outside);
            let new_inner = self.updated(inner, inside, side, outer);
            if new_inner != inner {
                self.set(inside, new_inner);
            }
            let new_outer = self.updated(outer, outside, side.opposite(), new_inner);
            if new_outer != outer {
                self.set(outside, new_outer);
            }
        });
    }

    /// Fits the block at `pos` to all six neighbours.
    pub fn fit_to_neighbours(&mut self, pos: BlockPos) {
        let old = self.get(pos);
        let mut state = old;
        for side in [West, East, North, South, Down, Up] {
            state = self.updated(state, pos, side, self.get(pos.step(side)));
        }
        if state != old {
            self.set(pos, state);
        }
    }

    /// The distance from a log that a block passes on to leaves.
    #[inline]
    pub(crate) fn leaf_distance(&self, state: State) -> Option<i32> {
        if state.family() == Family::Leaves {
            state.number(Property::Distance)
        } else {
            self.tags().feeds_leaves.contains(state).then_some(0)
        }
    }

    /// What `state` at `pos` becomes beside a new neighbour on `side`. It may schedule ticks.
    #[inline]
    pub fn updated(&mut self, state: State, pos: BlockPos, side: Direction, neighbour: State) -> State {
        if matches!(state.family(), Family::Air | Family::Cube) {
            return state;
        }
        let new = self.reshaped(state, pos, side, neighbour);
        let fluid = new.fluid();
        if fluid.is_source() || new.family() == Family::Liquid && neighbour.fluid().is_source() {
            self.schedule_fluid(pos, fluid);
        }
        new
    }

    fn kept_if_it_survives(&self, state: State, pos: BlockPos) -> State {
        if self.can_survive(state, pos) { state } else { State::AIR }
    }

    fn ticked_unless_it_survives(&mut self, state: State, pos: BlockPos) -> State {
        if !self.can_survive(state, pos) {
            self.schedule_block(pos, state.block());
        }
        state
    }

    fn reshaped(&mut self, state: State, pos: BlockPos, side: Direction, neighbour: State) -> State {
        match state.family() {
            Family::Leaves => {
                let distance = self.leaf_distance(neighbour).unwrap_or(DECAYING) + 1;
                if distance != 1 || state.number(Property::Distance) != Some(1) {
                    self.schedule_block(pos, state.block());
                }
                state
            }
            Family::Snowy if side == Up => state.with_flag(Property::Snowy, self.tags().snow.contains(neighbour)),
            Family::Falling | Family::Anvil => {
                self.schedule_block(pos, state.block());
                state
            }
            Family::HugeMushroom if neighbour.is(state.block()) => state.with_flag(Property::side(side), false),
            Family::TallPlant => self.updated_half(state, pos, side, neighbour),
            Family::Plant | Family::DryPlant | Family::Crop | Family::Stem | Family::Mushroom | Family::Azalea => {
                self.kept_if_it_survives(state, pos)
            }
            Family::Carpet => self.kept_if_it_survives(state, pos),
            Family::Tendril => self.updated_tendril(state, pos, side, neighbour),
            Family::Multiface => {
                let is_loose = has_side(state, side) && !can_cling(self, pos, side);
                let state = if is_loose { state.with_flag(Property::side(side), false) } else { state };
                if has_any_side(state) { state } else { State::AIR }
            }
            Family::Coral
            | Family::DeadCoral
            | Family::Torch
            | Family::Sign
            | Family::Banner
            | Family::Plate
            | Family::Cake
            | Family::Diode
                if side == Down =>
            {
                self.kept_if_it_survives(state, pos)
            }
            Family::WallCoral
            | Family::DeadWallCoral
            | Family::Crystal
            | Family::WallTorch
            | Family::WallSign
            | Family::WallBanner
            | Family::Switch
            | Family::Lantern
                if side == held_from(state) =>
            {
                self.kept_if_it_survives(state, pos)
            }
            Family::Speleothem if side.axis() == Axis::Y => self.updated_speleothem(state, pos, side),
            Family::Slight | Family::Bulky | Family::Low => self.reshaped_by_own_rule(state, pos, side, neighbour),
            _ => connected(self, state, pos, side, neighbour),
        }
    }

    fn reshaped_by_own_rule(&mut self, state: State, pos: BlockPos, side: Direction, neighbour: State) -> State {
        match state.block() {
            VINE if side != Down => {
                Some(fitted_vine(self, pos, state)).filter(|it| has_any_side(*it)).unwrap_or_default()
            }
            TALL_SEAGRASS | SMALL_DRIPLEAF => self.updated_half(state, pos, side, neighbour),
            SNOW | SEAGRASS | SEA_PICKLE | LILY_PAD | FROGSPAWN | LEAF_LITTER | CACTUS_FLOWER | MANGROVE_PROPAGULE
            | WITHER_ROSE | NETHER_WART | NETHER_SPROUTS | CRIMSON_ROOTS | WARPED_ROOTS | CRIMSON_FUNGUS
            | WARPED_FUNGUS | BAMBOO_SAPLING | FIRE | SOUL_FIRE => self.kept_if_it_survives(state, pos),
            HANGING_ROOTS | SPORE_BLOSSOM if side == Up => self.kept_if_it_survives(state, pos),
            BIG_DRIPLEAF | REDSTONE_WIRE if side == Down => self.kept_if_it_survives(state, pos),
            BIG_DRIPLEAF if side == Up && neighbour.is(BIG_DRIPLEAF) => state.as_block(BIG_DRIPLEAF_STEM),
            COCOA if state.facing() == Some(side) => self.kept_if_it_survives(state, pos),
            LADDER | TRIPWIRE_HOOK if side == held_from(state) => self.kept_if_it_survives(state, pos),
            CACTUS | SUGAR_CANE | BAMBOO => self.ticked_unless_it_survives(state, pos),
            BIG_DRIPLEAF_STEM if side.axis() == Axis::Y => self.ticked_unless_it_survives(state, pos),
            FARMLAND | DIRT_PATH if side == Up => self.ticked_unless_it_survives(state, pos),
            CHORUS_FLOWER if side != Up => self.ticked_unless_it_survives(state, pos),
            CHORUS_PLANT if self.can_survive(state, pos) => {
                state.with_flag(Property::side(side), joins_chorus(self, side, neighbour))
            }
            CHORUS_PLANT => self.ticked_unless_it_survives(state, pos),
            PALE_HANGING_MOSS => {
                let is_tip = !self.holds(pos.below(), PALE_HANGING_MOSS);
                self.ticked_unless_it_survives(state, pos).with_flag(Property::Tip, is_tip)
            }
            PALE_MOSS_CARPET => {
                let carpet = fitted_moss(self, pos, state, false);
                if self.can_survive(state, pos) && shows_moss(carpet) { carpet } else { State::AIR }
            }
            _ => connected(self, state, pos, side, neighbour),
        }
    }

    /// Half of a plant two blocks high.
    fn updated_half(&self, state: State, pos: BlockPos, side: Direction, neighbour: State) -> State {
        let other_half = if state.says(Property::Half, "lower") { Up } else { Down };
        let is_whole = || neighbour.is(state.block()) && neighbour.word(Property::Half) != state.word(Property::Half);
        if side == other_half && !is_whole() { State::AIR } else { self.kept_if_it_survives(state, pos) }
    }

    fn updated_tendril(&mut self, state: State, pos: BlockPos, side: Direction, neighbour: State) -> State {
        let tendril = Tendril::of(state);
        if side == tendril.growth.opposite() {
            return self.ticked_unless_it_survives(state, pos);
        }
        match (side == tendril.growth, state.is(tendril.tip), tendril.includes(neighbour)) {
            (true, true, true) => state.as_block(tendril.body),
            (true, false, false) => {
                state.as_block(tendril.tip).with_number(Property::Age, self.own_random().next_int(25))
            }
            _ => state,
        }
    }

    fn updated_speleothem(&mut self, state: State, pos: BlockPos, side: Direction) -> State {
        let growth = if state.says(Property::VerticalDirection, "up") { Up } else { Down };
        if side != growth && !self.can_survive(state, pos) {
            self.schedule_block(pos, state.block());
            return state;
        }
        let points = |other: State, way: Direction| {
            other.is(state.block()) && other.says(Property::VerticalDirection, way.name())
        };
        let ahead = self.get(pos.step(growth));
        let is_merged = |it: State| it.says(Property::Thickness, "tip_merge");
        let thickness = if points(ahead, growth.opposite()) {
            if is_merged(state) || is_merged(ahead) { "tip_merge" } else { "tip" }
        } else if !points(ahead, growth) {
            "tip"
        } else if is_merged(ahead) || ahead.says(Property::Thickness, "tip") {
            "frustum"
        } else if points(self.get(pos.step(growth.opposite())), growth) {
            "middle"
        } else {
            "base"
        };
        state.with(Property::Thickness, thickness)
    }
}
