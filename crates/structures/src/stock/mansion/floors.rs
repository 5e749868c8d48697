//! The floor plans of a mansion: its corridors, and the rooms along them.

use worldloom_noise::JavaRandom;

use super::grid::{Cell, Grid, Side};
use crate::rules::Shuffle;

/// The ground floor before its corridors grow: `c` corridor, `r` room, `h` the entrance hall, `#` barred.
const SEED_PLAN: [&str; 11] = [
    "###########",
    "###########",
    "........c##",
    "......c.c##",
    "......rhh##",
    "......rhh##",
    "......c.c##",
    "........c##",
    "...........",
    "###########",
    "###########",
];

/// The south-east cell of the entrance hall, from which the whole mansion is measured.
pub(super) const ENTRANCE: Cell = Cell::new(8, 5);

/// What a cell of a floor is used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Use {
    Free,
    Corridor,
    Room,
    /// The entrance hall, or the head of the stairs to the top floor.
    Hall,
    #[default]
    Barred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomSize {
    Single,
    Double,
    Quadruple,
}

/// A cell's share in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RoomCell {
    /// The number that the cells of one room share.
    pub(super) room: usize,
    pub(super) size: RoomSize,
    /// The room is placed from this cell.
    pub(super) is_anchor: bool,
    /// The cell is an anchor that lies on a corridor. A room without such a cell is secret.
    pub(super) has_door: bool,
    pub(super) has_stairs: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Floor {
    uses: Grid<Use>,
    rooms: Grid<Option<RoomCell>>,
    /// The cells of a hall that corridors open into.
    landings: Vec<Cell>,
}

impl Floor {
    fn new(uses: Grid<Use>, landings: Vec<Cell>) -> Self {
        Self { uses, rooms: Grid::filled(None), landings }
    }

    pub(super) fn use_of(&self, cell: Cell) -> Use {
        self.uses.get(cell)
    }

    pub(super) fn is_house(&self, cell: Cell) -> bool {
        matches!(self.use_of(cell), Use::Corridor | Use::Room | Use::Hall)
    }

    pub(super) fn is_corridor(&self, cell: Cell) -> bool {
        self.use_of(cell) == Use::Corridor
    }

    pub(super) fn is_landing(&self, cell: Cell) -> bool {
        self.landings.contains(&cell)
    }

    pub(super) fn room_at(&self, cell: Cell) -> Option<RoomCell> {
        self.rooms.get(cell)
    }

    /// Whether two cells are of one room, or both of none.
    pub(super) fn is_same_room(&self, cell: Cell, other: Cell) -> bool {
        self.room_at(cell).map(|it| it.room) == self.room_at(other).map(|it| it.room)
    }

    /// The side on which the other half of a double room lies.
    pub(super) fn other_half(&self, cell: Cell) -> Option<Side> {
        Side::ALL.into_iter().find(|side| self.is_same_room(cell, cell.toward(*side)))
    }

    fn claim(&mut self, cell: Cell, new_use: Use) {
        if self.use_of(cell) == Use::Free {
            self.uses.set(cell, new_use);
        }
    }

    /// Runs a corridor from `from` for up to `stretches` stretches of two cells, with rooms along it.
    fn dig(&mut self, from: Cell, heading: Side, stretches: i32, random: &mut JavaRandom) {
        if stretches == 0 {
            return;
        }
        let next = from.toward(heading);
        self.uses.set(from, Use::Corridor);
        self.claim(next, Use::Corridor);
        for _ in 0..8 {
            let turn = Side::ALL[random.next_int(4) as usize].opposite();
            // A corridor is half as likely to turn toward the entrance.
            if turn == heading.opposite() || turn == Side::East && random.next_bool() {
                continue;
            }
            let onward = next.toward(turn);
            if self.use_of(onward) == Use::Free && self.use_of(onward.toward(turn)) == Use::Free {
                self.dig(onward, turn, stretches - 1, random);
                break;
            }
        }
        self.claim(next.toward(heading), Use::Room);
        for side in [heading.right(), heading.left()] {
            let beside = from.toward(side);
            [beside, next.toward(side), beside.toward(side)].into_iter().for_each(|cell| self.claim(cell, Use::Room));
        }
    }

    /// Makes rooms of the notches in the outline, until none is left.
    fn fill_notches(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for cell in Cell::all() {
                let sides = Side::ALL.iter().filter(|side| self.is_house(cell.toward(**side))).count();
                let corners = Side::ALL.iter().filter(|side| self.is_house(cell.toward(**side).toward(side.right())));
                if self.use_of(cell) == Use::Free && (sides >= 3 || sides == 2 && corners.count() <= 1) {
                    self.uses.set(cell, Use::Room);
                    has_changed = true;
                }
            }
        }
    }

    /// The north-west and south-east cells of the largest room that `cell` can be a part of.
    fn largest_room(&self, cell: Cell) -> [Cell; 2] {
        let is_open = |x, z| {
            let other = Cell::new(cell.x + x, cell.z + z);
            self.use_of(other) == Use::Room && self.room_at(other).is_none()
        };
        // PARITY: a large room never reaches north-east of its first cell.
        let reaches = [[1, 1], [-1, 1], [-1, -1], [1, 0], [0, 1], [-1, 0], [0, -1]];
        let [x, z] =
            reaches.into_iter().find(|&[x, z]| is_open(x, 0) && is_open(0, z) && is_open(x, z)).unwrap_or([0, 0]);
        [Cell::new(cell.x + x.min(0), cell.z + z.min(0)), Cell::new(cell.x + x.max(0), cell.z + z.max(0))]
    }

    /// Joins the cells that are meant for rooms into rooms of one, two or four.
    fn divide(&mut self, shuffle: Shuffle, random: &mut JavaRandom) {
        let mut cells: Vec<Cell> = Cell::all().filter(|cell| self.use_of(*cell) == Use::Room).collect();
        shuffle.apply(random, &mut cells);
        for (room, cell) in cells.into_iter().enumerate() {
            if self.room_at(cell).is_some() {
                continue;
            }
            let [first, last] = self.largest_room(cell);
            let [x, far_x] = if random.next_bool() { [first.x, last.x] } else { [last.x, first.x] };
            let [z, far_z] = if random.next_bool() { [first.z, last.z] } else { [last.z, first.z] };
            let corners = [Cell::new(x, z), Cell::new(far_x, far_z), Cell::new(far_x, z), Cell::new(x, far_z)];
            let door = corners.into_iter().find(|it| Side::ALL.iter().any(|side| self.is_corridor(it.toward(*side))));
            let size = [RoomSize::Single, RoomSize::Double, RoomSize::Quadruple]
                [(last.x - first.x + last.z - first.z) as usize];
            for corner in corners {
                let is_anchor = corner == door.unwrap_or(first);
                let has_door = door == Some(corner);
                self.rooms.set(corner, Some(RoomCell { room, size, is_anchor, has_door, has_stairs: false }));
            }
        }
    }

    /// The top floor over this one, which gets the stairs to it. `None` if no room suits them.
    fn top_floor(&mut self, shuffle: Shuffle, random: &mut JavaRandom) -> Option<Self> {
        let suits = |(_, room): &(Cell, RoomCell)| room.size == RoomSize::Double && room.has_door;
        let stairwells: Vec<_> =
            Cell::all().filter_map(|cell| Some((cell, self.room_at(cell)?))).filter(suits).collect();
        let (foot, room) = pick(random, &stairwells)?;
        let head = foot.toward(self.other_half(foot)?);

        let mut top = Self::new(Grid::filled(Use::Barred), vec![head]);
        Cell::all().filter(|cell| self.is_house(*cell)).for_each(|cell| top.uses.set(cell, Use::Free));
        [foot, head].into_iter().for_each(|cell| top.uses.set(cell, Use::Hall));
        let exits: Vec<_> = Side::ALL.into_iter().filter(|side| top.use_of(head.toward(*side)) == Use::Free).collect();
        let exit = pick(random, &exits)?;
        self.rooms.set(foot, Some(RoomCell { has_stairs: true, ..room }));
        top.dig(head.toward(exit), exit, 4, random);
        top.fill_notches();
        top.divide(shuffle, random);
        Some(top)
    }
}

/// One of `choices`, if there are any. Even a single choice takes a random number.
pub(super) fn pick<T: Copy>(random: &mut JavaRandom, choices: &[T]) -> Option<T> {
    (!choices.is_empty()).then(|| choices[random.next_int(choices.len() as i32) as usize])
}

/// The three floors, from the ground up. The top one may be empty.
pub(super) fn plan(shuffle: Shuffle, random: &mut JavaRandom) -> [Floor; 3] {
    let mut ground = Floor::new(Grid::filled(Use::Free), vec![ENTRANCE, ENTRANCE.toward(Side::North)]);
    for (cell, sign) in Cell::all().zip(SEED_PLAN.concat().chars()) {
        let seeded = match sign {
            'c' => Use::Corridor,
            'r' => Use::Room,
            'h' => Use::Hall,
            '#' => Use::Barred,
            _ => Use::Free,
        };
        ground.uses.set(cell, seeded);
    }
    for (x, z, stretches) in [(7, 2, 6), (7, 7, 6), (5, 3, 3), (5, 6, 3)] {
        ground.dig(Cell::new(x, z), Side::West, stretches, random);
    }
    ground.fill_notches();

    let mut upper = ground.clone();
    ground.divide(shuffle, random);
    upper.divide(shuffle, random);
    let top = upper.top_floor(shuffle, random).unwrap_or_else(|| Floor::new(Grid::filled(Use::Barred), Vec::new()));
    [ground, upper, top]
}
