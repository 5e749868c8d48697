//! The shapes of blocks, as far as generation and light can tell them apart.

use super::catalogue::BlockType::*;
use super::family::Family;
use super::property::Property;
use super::state::State;
use crate::direction::{Axis, Direction};

pub(super) const ALL_FACES: u8 = 0b11_1111;
const FLOOR: u8 = Direction::Down.bit();
const TOP: u8 = Direction::Up.bit();

/// The eighths of a block that touch each face, with the bit `x + 2 * z + 4 * y` for each.
pub(super) const EIGHTHS_AT: [u8; 6] = [0x0f, 0xf0, 0x33, 0xcc, 0x55, 0xaa];

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Whether the block is large enough to count as solid.
    pub(super) solid: bool,
    /// Whether the block is a cube that hides all behind it.
    pub(super) opaque: bool,
    /// The faces that stop a mob over their whole area.
    pub(super) whole: u8,
    /// The faces that can hold any other block.
    pub(super) sturdy: u8,
    /// The faces that can hold a block at their middle.
    pub(super) posts: u8,
    /// Whether some part that stops a mob touches the top.
    pub(super) reaches_top: bool,
    /// The eighths that stop light, in a block that is not opaque.
    pub(super) eighths: u8,
    /// Whether a thin floor stops light.
    pub(super) dark_floor: bool,
}

fn eighths_at(direction: Direction) -> u8 {
    EIGHTHS_AT[direction as usize]
}

impl Shape {
    fn slight(faces: u8) -> Self {
        Self { whole: faces, sturdy: faces, posts: faces, reaches_top: faces & !FLOOR != 0, ..Self::default() }
    }

    fn solid(faces: u8) -> Self {
        Self { solid: true, ..Self::slight(faces) }
    }

    fn opaque() -> Self {
        Self { opaque: true, ..Self::solid(ALL_FACES) }
    }

    fn of_eighths(eighths: u8) -> Self {
        let whole = Direction::ALL.into_iter().filter(|&face| eighths & eighths_at(face) == eighths_at(face));
        Self { eighths, ..Self::solid(whole.map(Direction::bit).sum()) }
    }

    fn post(upright: bool) -> Self {
        Self { posts: if upright { FLOOR | TOP } else { 0 }, reaches_top: upright, ..Self::solid(0) }
    }

    fn tall(self) -> Self {
        Self { reaches_top: true, ..self }
    }

    pub(super) fn of(state: State) -> Self {
        let facing = || state.facing().unwrap_or(Direction::Up);
        match state.family() {
            Family::Cube if matches!(state.block(), MUD | SOUL_SAND) => {
                Self { whole: FLOOR, reaches_top: false, ..Self::opaque() }
            }
            Family::Piston if state.flag(Property::Extended) => Self::of_eighths(eighths_at(facing().opposite())),
            Family::Cube | Family::Snowy | Family::Falling | Family::HugeMushroom | Family::CoralBlock => {
                Self::opaque()
            }
            Family::Piston => Self::opaque(),
            Family::Glass | Family::Translucent => Self::solid(ALL_FACES),
            Family::Leaves => Self { sturdy: 0, posts: 0, ..Self::solid(ALL_FACES) },
            Family::Slab => match state.word(Property::Type) {
                Some("top") => Self::of_eighths(eighths_at(Direction::Up)),
                Some("bottom") => Self::of_eighths(eighths_at(Direction::Down)),
                _ => Self::opaque(),
            },
            Family::Stairs => Self::of_eighths(stair_eighths(state, facing())),
            Family::Low if matches!(state.block(), DAYLIGHT_DETECTOR | LECTERN) => {
                Self { dark_floor: true, ..Self::solid(FLOOR) }
            }
            Family::Low => Self::of_eighths(eighths_at(Direction::Down)),
            Family::Door => Self::solid(door_side(state, facing()).bit()),
            Family::Trapdoor if state.flag(Property::Open) => Self::solid(facing().opposite().bit()),
            Family::Trapdoor => Self::solid(if state.says(Property::Half, "top") { TOP } else { FLOOR }),
            Family::Shelf => Self::solid(facing().opposite().bit()),
            Family::Fence | Family::Wall | Family::Pane | Family::Anvil => Self::post(true),
            Family::Gate => Self { reaches_top: !state.flag(Property::Open), ..Self::solid(0) },
            Family::Chain => Self::post(state.says(Property::Axis, "y")),
            Family::Rod => Self { solid: !state.is(END_ROD), ..Self::post(facing().axis() == Axis::Y) },
            Family::Carpet | Family::Diode => Self::slight(FLOOR),
            Family::Azalea => Self::slight(TOP),
            Family::Cauldron => Self::solid(0).tall(),
            Family::Chest | Family::Cake | Family::Statue => Self { posts: FLOOR, ..Self::solid(0) },
            Family::Bed | Family::Lantern | Family::Crystal | Family::Speleothem | Family::Plate => Self::solid(0),
            Family::Sign | Family::WallSign | Family::HangingSign | Family::Banner | Family::WallBanner => {
                Self::solid(0)
            }
            Family::DeadCoral | Family::DeadWallCoral => Self::solid(0),
            Family::Multiface => Self { solid: state.is(SCULK_VEIN), ..Self::default() },
            Family::Bulky | Family::Slight => Self::of_its_own(state),
            _ => Self::default(),
        }
    }

    fn of_its_own(state: State) -> Self {
        let facing = state.facing().unwrap_or(Direction::Up);
        match state.block() {
            SNOW => Self::snow(state.number(Property::Layers).unwrap_or(1)),
            LADDER => Self::slight(facing.opposite().bit()),
            PISTON_HEAD => Self::solid(facing.bit()),
            PALE_MOSS_CARPET if state.flag(Property::Bottom) => Self::slight(FLOOR),
            SCAFFOLDING => Self::slight(TOP),
            CHORUS_FLOWER => Self { sturdy: 0, posts: FLOOR, ..Self::slight(ALL_FACES) },
            COMPOSTER => Self::solid(ALL_FACES & !TOP),
            CAMPFIRE | SOUL_CAMPFIRE => Self::solid(FLOOR),
            BAMBOO | HOPPER => Self::solid(0).tall(),
            DECORATED_POT | DRAGON_EGG | SNIFFER_EGG => Self::post(true),
            _ => Self { solid: state.family() == Family::Bulky, ..Self::default() },
        }
    }

    /// A mob sinks into the top layer.
    fn snow(layers: i32) -> Self {
        let whole = if layers > 1 { FLOOR } else { 0 };
        match layers {
            8 => Self { solid: false, whole, reaches_top: false, ..Self::opaque() },
            4.. => Self { eighths: eighths_at(Direction::Down), ..Self::slight(FLOOR) },
            _ => Self { whole, dark_floor: true, ..Self::slight(FLOOR) },
        }
    }
}

fn stair_eighths(state: State, facing: Direction) -> u8 {
    let back = eighths_at(facing);
    let step = match state.word(Property::Shape) {
        Some("inner_left") => back | eighths_at(facing.counterclockwise()),
        Some("inner_right") => back | eighths_at(facing.clockwise()),
        Some("outer_left") => back & eighths_at(facing.counterclockwise()),
        Some("outer_right") => back & eighths_at(facing.clockwise()),
        _ => back,
    };
    step | eighths_at(if state.says(Property::Half, "top") { Direction::Up } else { Direction::Down })
}

/// The side of its block against which a door stands.
fn door_side(state: State, facing: Direction) -> Direction {
    if !state.flag(Property::Open) {
        facing.opposite()
    } else if state.says(Property::Hinge, "right") {
        facing.clockwise()
    } else {
        facing.counterclockwise()
    }
}
