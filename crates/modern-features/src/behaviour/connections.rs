//! How fences, panes, walls, stairs and the halves of larger things join their neighbours.

use worldloom_model::BlockPos;

use crate::blocks::BlockType::*;
use crate::blocks::{Family, Property, State};
use crate::direction::{Axis, Direction, Step};
use crate::region::Region;

/// Whether a fence, a pane or a wall joins the neighbour on `side`.
fn joins(state: State, side: Direction, neighbour: State) -> bool {
    let is_shunned = matches!(neighbour.block(), BARRIER | CARVED_PUMPKIN | JACK_O_LANTERN | MELON | PUMPKIN)
        || neighbour.block().block_entity() == Some("minecraft:shulker_box");
    let is_gate_across =
        neighbour.family() == Family::Gate && neighbour.facing().map(Direction::axis) != Some(side.axis());
    let is_kin = match (state.family(), neighbour.family()) {
        (Family::Fence, Family::Fence) => state.is(NETHER_BRICK_FENCE) == neighbour.is(NETHER_BRICK_FENCE),
        (Family::Pane | Family::Wall, Family::Pane | Family::Wall) => true,
        (Family::Fence | Family::Wall, _) => is_gate_across,
        _ => false,
    };
    is_kin || !is_shunned && neighbour.is_sturdy(side.opposite())
}

fn reaches(state: State, side: Direction) -> bool {
    !matches!(state.word(Property::side(side)), None | Some("none" | "false"))
}

/// A wall that joins these sides, with the heights and the post that the block above calls for.
fn fitted_wall(region: &Region, wall: State, above: State, is_joined: impl Fn(Direction) -> bool) -> State {
    let is_covered = |side| {
        above.has_whole_face(Direction::Down)
            || matches!(above.family(), Family::Wall | Family::Pane) && reaches(above, side)
    };
    let heights = Direction::HORIZONTAL.map(|side| match (is_joined(side), is_covered(side)) {
        (false, _) => "none",
        (true, false) => "low",
        (true, true) => "tall",
    });
    let [north, east, south, west] = heights;
    let is_straight = (north == "none") == (south == "none") && (east == "none") == (west == "none");
    let has_post =
        if above.family() == Family::Wall && above.flag(Property::Up) || !is_straight || heights == ["none"; 4] {
            true
        } else if north == "tall" && south == "tall" || east == "tall" && west == "tall" {
            false
        } else {
            region.tags().wall_post_override.contains(above) || above.supports_centre(Direction::Down)
        };
    let sides = Direction::HORIZONTAL.into_iter().zip(heights);
    sides.fold(wall, |wall, (side, height)| wall.with(Property::side(side), height)).with_flag(Property::Up, has_post)
}

fn stair_shape(region: &Region, stairs: State, pos: BlockPos, facing: Direction) -> &'static str {
    let facing_at = |side: Direction| {
        let other = region.get(pos.step(side));
        let is_level = other.family() == Family::Stairs && other.word(Property::Half) == stairs.word(Property::Half);
        other.facing().filter(|_| is_level)
    };
    let turning_at = |side| facing_at(side).filter(|other| other.axis() != facing.axis());
    if let Some(other) = turning_at(facing).filter(|other| facing_at(other.opposite()) != Some(facing)) {
        return if other == facing.counterclockwise() { "outer_left" } else { "outer_right" };
    }
    if let Some(other) = turning_at(facing.opposite()).filter(|other| facing_at(*other) != Some(facing)) {
        return if other == facing.counterclockwise() { "inner_left" } else { "inner_right" };
    }
    "straight"
}

/// The side on which the other half of a double chest lies.
fn partner_side(chest: State) -> Option<Direction> {
    match chest.word(Property::Type)? {
        "left" => chest.facing().map(Direction::clockwise),
        "right" => chest.facing().map(Direction::counterclockwise),
        _ => None,
    }
}

fn fitted_chest(chest: State, side: Direction, neighbour: State) -> State {
    if !neighbour.is(chest.block()) || side.axis() == Axis::Y {
        return if partner_side(chest) == Some(side) { chest.with(Property::Type, "single") } else { chest };
    }
    let is_sought = partner_side(neighbour) == Some(side.opposite()) && neighbour.facing() == chest.facing();
    if partner_side(chest).is_none() && is_sought {
        return chest.with(Property::Type, if neighbour.says(Property::Type, "left") { "right" } else { "left" });
    }
    chest
}

/// A built block, given a new neighbour on `side`.
pub(super) fn connected(region: &Region, state: State, pos: BlockPos, side: Direction, neighbour: State) -> State {
    let facing = state.facing().unwrap_or(Direction::North);
    let is_level = side.axis() != Axis::Y;
    match state.family() {
        Family::Fence | Family::Pane if is_level => {
            state.with_flag(Property::side(side), joins(state, side, neighbour))
        }
        Family::Wall if side != Direction::Down => {
            let is_joined = |each| if each == side { joins(state, side, neighbour) } else { reaches(state, each) };
            fitted_wall(region, state, region.get(pos.above()), is_joined)
        }
        Family::Gate if side.axis() == facing.clockwise().axis() => {
            let ends = [neighbour, region.get(pos.step(side.opposite()))];
            state.with_flag(Property::InWall, ends.iter().any(|end| end.family() == Family::Wall))
        }
        Family::Stairs if is_level => state.with(Property::Shape, stair_shape(region, state, pos, facing)),
        Family::Chest => fitted_chest(state, side, neighbour),
        Family::Bed if side == if state.says(Property::Part, "foot") { facing } else { facing.opposite() } => {
            let is_whole = neighbour.is(state.block()) && neighbour.word(Property::Part) != state.word(Property::Part);
            if is_whole { state.with_flag(Property::Occupied, neighbour.flag(Property::Occupied)) } else { State::AIR }
        }
        Family::Door if !is_level => {
            let half = state.word(Property::Half).unwrap_or_default();
            if (half == "lower") != (side == Direction::Up) {
                return if half == "lower" && !region.can_survive(state, pos) { State::AIR } else { state };
            }
            let is_whole = neighbour.family() == Family::Door && !neighbour.says(Property::Half, half);
            if is_whole { neighbour.with(Property::Half, half) } else { State::AIR }
        }
        _ if state.is(TRIPWIRE) && is_level => {
            let is_hook = neighbour.is(TRIPWIRE_HOOK) && neighbour.facing() == Some(side.opposite());
            state.with_flag(Property::side(side), is_hook || neighbour.is(TRIPWIRE))
        }
        _ => state,
    }
}
