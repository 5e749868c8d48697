//! The corridors, inner walls and rooms of a mansion.

use worldloom_gamedata::Mirror::{self, FrontBack, LeftRight, None as Unmirrored};
use worldloom_gamedata::Rotation::{Clockwise90, Clockwise180, Counterclockwise90, None as Unturned};
use worldloom_noise::JavaRandom;

use super::floors::{Floor, RoomCell, RoomSize, Use, pick};
use super::grid::Side::{East, North, South, West};
use super::grid::{Cell, Side};
use super::parts::{FLOOR_YS, Parts, Spot};

/// A family of templates, numbered from 1, with the number of them that the game picks from.
type Family = (&'static str, i32);

/// The templates of one storey.
struct Storey {
    /// The ending of the names of its carpets and walls, which are taller upstairs.
    ending: &'static str,
    single: Family,
    /// Double rooms with the door in a long wall, in a short wall, and with none.
    side_door: Family,
    end_door: Family,
    secret_double: Family,
    quadruple: Family,
}

const DOWNSTAIRS: Storey = Storey {
    ending: "",
    single: ("1x1_a", 5),
    side_door: ("1x2_a", 9),
    end_door: ("1x2_b", 5),
    secret_double: ("1x2_s", 2),
    quadruple: ("2x2_a", 4),
};
const UPSTAIRS: Storey = Storey {
    ending: "_2",
    single: ("1x1_b", 5),
    side_door: ("1x2_c", 4),
    end_door: ("1x2_d", 5),
    secret_double: ("1x2_se", 1),
    quadruple: ("2x2_b", 5),
};
const SECRET_SINGLE: Family = ("1x1_as", 4);

/// Furnishes one floor.
struct Joiner<'a> {
    parts: &'a mut Parts,
    random: &'a mut JavaRandom,
    floor: &'a Floor,
    storey: &'a Storey,
    y: i32,
}

pub(super) fn add(parts: &mut Parts, floors: &[Floor; 3], small_rooms: i32, random: &mut JavaRandom) {
    let upstairs = Storey { single: (UPSTAIRS.single.0, small_rooms), ..UPSTAIRS };
    for (level, floor) in floors.iter().enumerate() {
        let storey = if level == 0 { &DOWNSTAIRS } else { &upstairs };
        let mut joiner = Joiner { parts, random, floor, storey, y: FLOOR_YS[level] };
        Cell::all().filter(|cell| floor.is_corridor(*cell)).for_each(|cell| joiner.corridor(cell));
        // The entrance hall brings its own walls, but the stairwell of the top floor needs some.
        let is_walled =
            |cell: &Cell| floor.use_of(*cell) == Use::Room || level == 2 && floor.use_of(*cell) == Use::Hall;
        Cell::all().filter(is_walled).for_each(|cell| joiner.room_cell(cell));
    }
}

impl Joiner<'_> {
    fn corridor(&mut self, cell: Cell) {
        let ending = self.storey.ending;
        self.parts.add("corridor_floor", cell, self.y, ([0, 0], Unturned));
        for (side, name, ending, up, at) in [
            (North, "carpet_north", "", 1, [1, 0]),
            (East, "carpet_east", "", 1, [5, 1]),
            (South, "carpet_south", ending, 0, [-1, 5]),
            (West, "carpet_west", ending, 0, [-1, -1]),
        ] {
            if self.floor.is_corridor(cell.toward(side)) || self.floor.is_landing(cell.toward(side)) {
                self.parts.add(format!("{name}{ending}"), cell, self.y + up, (at, Unturned));
            }
        }
    }

    fn room_cell(&mut self, cell: Cell) {
        let floor = self.floor;
        let room = floor.room_at(cell);
        let leads_out = |side: &Side| room.is_some_and(|room| room.has_door) && floor.is_corridor(cell.toward(*side));
        let door = pick(self.random, &Side::ALL.into_iter().filter(leads_out).collect::<Vec<_>>());

        // A cell builds its west and south walls. It builds the other two only where a corridor will not.
        for (side, spot) in [
            (West, ([-1, 0], Unturned)),
            (East, ([7, 0], Unturned)),
            (South, ([6, 7], Clockwise90)),
            (North, ([6, -1], Clockwise90)),
        ] {
            let other = cell.toward(side);
            let has_wall = match side {
                West | South => floor.is_house(other) && !floor.is_same_room(cell, other),
                East | North => floor.is_corridor(other) && !floor.is_landing(cell),
            };
            if has_wall {
                let name = if door == Some(side) { "indoors_door" } else { "indoors_wall" };
                self.parts.add(format!("{name}{}", self.storey.ending), cell, self.y, spot);
            }
        }

        if let Some(room) = room.filter(|room| room.is_anchor) {
            let (template, spot, mirror) = match room.size {
                RoomSize::Single => self.single(door),
                RoomSize::Double => self.double(cell, room, door),
                RoomSize::Quadruple => self.quadruple(cell, door),
            };
            self.parts.add_mirrored(template, cell, self.y, spot, mirror);
        }
    }

    fn draw(&mut self, (family, count): Family) -> String {
        format!("{family}{}", 1 + self.random.next_int(count))
    }

    fn single(&mut self, door: Option<Side>) -> (String, Spot, Mirror) {
        // The game draws an open room even where it then takes a secret one.
        let open = self.draw(self.storey.single);
        let spot = match door {
            Some(East) | None => ([0, 0], Unturned),
            Some(South) => ([6, 0], Clockwise90),
            Some(West) => ([6, 6], Clockwise180),
            Some(North) => ([0, 6], Counterclockwise90),
        };
        (if door.is_some() { open } else { self.draw(SECRET_SINGLE) }, spot, Unmirrored)
    }

    fn double(&mut self, cell: Cell, room: RoomCell, door: Option<Side>) -> (String, Spot, Mirror) {
        let other_half = self.floor.other_half(cell).unwrap_or(South);
        let (spot, mirror) = match (door, other_half) {
            (Some(East), South) => (([0, 0], Unturned), Unmirrored),
            (Some(East), North) => (([0, 6], Unturned), LeftRight),
            (Some(East), _) => (([-8, 6], Counterclockwise90), Unmirrored),
            (Some(West), North) => (([6, 6], Clockwise180), Unmirrored),
            (Some(West), South) => (([6, 0], Unturned), FrontBack),
            (Some(West), _) | (None, East) => (([14, 0], Clockwise90), Unmirrored),
            (Some(South), East) => (([0, 0], Clockwise90), LeftRight),
            (Some(South), West) => (([6, 0], Clockwise90), Unmirrored),
            (Some(South), _) => (([0, -8], Unturned), Unmirrored),
            (Some(North), West) => (([6, 6], Clockwise90), FrontBack),
            (Some(North), East) => (([0, 6], Counterclockwise90), Unmirrored),
            (Some(North), _) => (([6, 14], Clockwise180), Unmirrored),
            (None, _) => (([0, 0], Unturned), Unmirrored),
        };
        let family = match door {
            None => self.storey.secret_double,
            Some(side) if side == other_half.opposite() => self.storey.end_door,
            Some(_) => self.storey.side_door,
        };
        (if room.has_stairs { format!("{}_stairs", family.0) } else { self.draw(family) }, spot, mirror)
    }

    fn quadruple(&mut self, cell: Cell, door: Option<Side>) -> (String, Spot, Mirror) {
        let Some(door) = door else { return ("2x2_s1".to_owned(), ([0, 0], Unturned), Unmirrored) };
        let (spot, mirror) = match (door, self.floor.is_same_room(cell, cell.toward(door.right()))) {
            (East, true) => (([-8, 0], Unturned), Unmirrored),
            (East, false) => (([-8, 6], Unturned), LeftRight),
            (North, true) => (([0, 14], Counterclockwise90), Unmirrored),
            (North, false) => (([6, 14], Counterclockwise90), LeftRight),
            (South, true) => (([6, -8], Clockwise90), Unmirrored),
            (South, false) => (([0, -8], Clockwise90), LeftRight),
            (West, true) => (([14, 6], Clockwise180), Unmirrored),
            (West, false) => (([14, 0], Unturned), FrontBack),
        };
        (self.draw(self.storey.quadruple), spot, mirror)
    }
}
