//! Turning and mirroring a state.

use worldloom_gamedata::{Mirror, Rotation};

use super::catalogue::BlockType::*;
use super::family::Family;
use super::property::Property;
use super::state::State;
use crate::direction::{Axis, Direction};

impl State {
    /// The state as a turned template places it.
    #[must_use]
    pub fn rotated(self, rotation: Rotation) -> Self {
        if rotation == Rotation::None {
            return self;
        }
        let quarters = rotation as i32;
        if let Some(sixteenths) = self.number(Property::Rotation) {
            return self.with_number(Property::Rotation, (sixteenths + 4 * quarters) % 16);
        }
        match self.word(Property::Axis) {
            Some("x") if quarters % 2 == 1 => self.with_axis(Axis::Z),
            Some("z") if quarters % 2 == 1 => self.with_axis(Axis::X),
            _ => self.redirected(|direction| direction.rotated(rotation)),
        }
    }

    /// The state as a mirrored template places it. The game mirrors first, and turns afterwards.
    #[must_use]
    pub fn mirrored(self, mirror: Mirror) -> Self {
        // PARITY: an anvil is turned, but never mirrored.
        if mirror == Mirror::None || self.family() == Family::Anvil {
            return self;
        }
        if let Some(sixteenths) = self.number(Property::Rotation) {
            let plane = if mirror == Mirror::LeftRight { 8 } else { 16 };
            return self.with_number(Property::Rotation, (plane - sixteenths).rem_euclid(16));
        }
        let reflected = self.redirected(|direction| direction.mirrored(mirror));
        match self.family() {
            Family::Door => {
                reflected.with(Property::Hinge, if self.says(Property::Hinge, "left") { "right" } else { "left" })
            }
            // PARITY: stairs that face along the mirror keep their corner, and so do inner corners that face east or west.
            Family::Stairs if reflected != self => match (self.word(Property::Shape), mirror) {
                (Some("outer_left"), _) => reflected.with(Property::Shape, "outer_right"),
                (Some("outer_right"), _) => reflected.with(Property::Shape, "outer_left"),
                (Some("inner_left"), Mirror::LeftRight) => reflected.with(Property::Shape, "inner_right"),
                (Some("inner_right"), Mirror::LeftRight) => reflected.with(Property::Shape, "inner_left"),
                _ => reflected,
            },
            _ => reflected,
        }
    }

    /// The state with every direction that it names sent through `map`.
    fn redirected(self, map: impl Fn(Direction) -> Direction) -> Self {
        if let Some(facing) = self.facing() {
            return self.with_facing(map(facing));
        }
        // PARITY: fire and chorus plants have sides, but do not turn.
        if self.has(Property::North) && !matches!(self.block(), FIRE | CHORUS_PLANT) {
            let moved = |state: Self, side| match self.word(Property::side(side)) {
                Some(word) => state.with(Property::side(map(side)), word),
                None => state,
            };
            return Direction::HORIZONTAL.into_iter().fold(self, moved);
        }
        let property = if self.family() == Family::Rail { Property::Shape } else { Property::Orientation };
        let Some((first, second)) = self.word(property).and_then(|word| word.split_once('_')) else { return self };
        let [first, second] = [first, second].map(|word| Direction::named(word).map_or(word, |it| map(it).name()));
        // A rail's two ends have only one spelling.
        self.try_with(property, &format!("{first}_{second}"))
            .unwrap_or_else(|| self.with(property, &format!("{second}_{first}")))
    }
}
