//! The layout of a monument's rooms: a maze of cells on three levels, which are then joined into larger rooms.

use worldloom_noise::JavaRandom;

use crate::rules::Shuffle;

/// A face of a cell, in the game's order. The back lies away from the entrance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Down,
    Up,
    Back,
    Front,
    Left,
    Right,
}

impl Face {
    const ALL: [Self; 6] = [Self::Down, Self::Up, Self::Back, Self::Front, Self::Left, Self::Right];
    pub(super) const SIDES: [Self; 4] = [Self::Front, Self::Back, Self::Left, Self::Right];

    const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A cell of 8×4×8 blocks: its column from the left, its level and its row from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) [i32; 3]);

const CELLS: usize = 75;
const ENTRY: Cell = Cell([2, 0, 0]);
/// The ways out to the penthouse and to the two wings, which are never closed.
const EXITS: [(Cell, Face); 3] =
    [(Cell([2, 2, 0]), Face::Up), (Cell([0, 1, 0]), Face::Front), (Cell([4, 1, 0]), Face::Front)];

impl Cell {
    /// The cells that a monument has, level by level and row by row.
    fn all() -> impl Iterator<Item = Self> {
        (0..CELLS as i32).map(|index| Self([index % 5, index / 25, index / 5 % 5])).filter(|cell| cell.exists())
    }

    fn exists(self) -> bool {
        matches!(self.0, [0..5, 0..2, 0..4] | [1..4, 2, 0..2])
    }

    fn index(self) -> usize {
        let [x, y, z] = self.0;
        (25 * y + 5 * z + x) as usize
    }

    pub(super) fn beyond(self, face: Face) -> Self {
        let step = [[0, -1, 0], [0, 1, 0], [0, 0, 1], [0, 0, -1], [-1, 0, 0], [1, 0, 0]][face as usize];
        Self(std::array::from_fn(|axis| self.0[axis] + step[axis]))
    }

    /// Whether there is anything beyond a face for it to open into.
    pub(super) fn leads_on(self, face: Face) -> bool {
        self.beyond(face).exists() || EXITS.contains(&(self, face))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomKind {
    Entry,
    /// The room of the gold.
    Core,
    WideAndTall,
    LongAndTall,
    Long,
    Wide,
    Tall,
    /// A cell that opens only downward.
    Sponges,
    /// A single cell with blocks in its corners, with four pillars, or with dark walls.
    Corners,
    Pillars,
    Dark,
}

/// The rooms of several cells, in the order in which they are tried, each with the openings that must join it.
const JOINED: [(RoomKind, &[Face]); 5] = [
    (RoomKind::WideAndTall, &[Face::Right, Face::Up]),
    (RoomKind::LongAndTall, &[Face::Back, Face::Up]),
    (RoomKind::Long, &[Face::Back]),
    (RoomKind::Wide, &[Face::Right]),
    (RoomKind::Tall, &[Face::Up]),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub(super) kind: RoomKind,
    /// The room's lowest cell at the front left.
    pub(super) corner: Cell,
}

impl Room {
    /// The room's width, height and length in cells.
    pub(super) fn size(self) -> [i32; 3] {
        match self.kind {
            RoomKind::Core => [2, 2, 2],
            RoomKind::WideAndTall => [2, 2, 1],
            RoomKind::LongAndTall => [1, 2, 2],
            RoomKind::Long => [1, 1, 2],
            RoomKind::Wide => [2, 1, 1],
            RoomKind::Tall => [1, 2, 1],
            _ => [1, 1, 1],
        }
    }

    pub(super) fn holds(self, cell: Cell) -> bool {
        (0..3).all(|axis| (0..self.size()[axis]).contains(&(cell.0[axis] - self.corner.0[axis])))
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |cell| self.holds(*cell))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Maze {
    open: [[bool; 6]; CELLS],
    /// The rooms, in the order in which they are built.
    pub(super) rooms: Vec<Room>,
}

impl Maze {
    pub(super) fn new(shuffle: Shuffle, random: &mut JavaRandom) -> Self {
        let core = Room { kind: RoomKind::Core, corner: Cell([random.next_int(4), 0, 2]) };
        let mut maze =
            Self { open: [[false; 6]; CELLS], rooms: vec![Room { kind: RoomKind::Entry, corner: ENTRY }, core] };
        Cell::all().for_each(|cell| maze.open[cell.index()] = Face::ALL.map(|face| cell.leads_on(face)));
        let mut cells: Vec<Cell> = Cell::all().collect();
        shuffle.apply(random, &mut cells);
        cells.iter().for_each(|cell| maze.close_some_faces(*cell, random));
        for cell in cells {
            if maze.is_free(cell) {
                let kind = maze.kind_at(cell, random);
                maze.rooms.push(Room { kind, corner: cell });
            }
        }
        maze
    }

    pub(super) fn is_open(&self, cell: Cell, face: Face) -> bool {
        self.open[cell.index()][face as usize]
    }

    fn set_open(&mut self, cell: Cell, face: Face, is_open: bool) {
        self.open[cell.index()][face as usize] = is_open;
        self.open[cell.beyond(face).index()][face.opposite() as usize] = is_open;
    }

    fn is_free(&self, cell: Cell) -> bool {
        cell.exists() && !self.rooms.iter().any(|room| room.holds(cell))
    }

    /// Closes up to two faces in five tries, but none that is the only way to some cell.
    fn close_some_faces(&mut self, cell: Cell, random: &mut JavaRandom) {
        let mut closed = 0;
        for _ in 0..5 {
            let face = Face::ALL[random.next_int(6) as usize];
            if self.is_open(cell, face) && cell.beyond(face).exists() {
                self.set_open(cell, face, false);
                if self.is_all_in_reach() { closed += 1 } else { self.set_open(cell, face, true) }
            }
            if closed == 2 {
                return;
            }
        }
    }

    fn is_all_in_reach(&self) -> bool {
        let mut is_reached = [false; CELLS];
        let mut waiting = vec![ENTRY];
        while let Some(cell) = waiting.pop() {
            if cell.exists() && !std::mem::replace(&mut is_reached[cell.index()], true) {
                waiting.extend(
                    Face::ALL.into_iter().filter(|face| self.is_open(cell, *face)).map(|face| cell.beyond(face)),
                );
            }
        }
        Cell::all().all(|cell| is_reached[cell.index()])
    }

    fn kind_at(&self, cell: Cell, random: &mut JavaRandom) -> RoomKind {
        let joins = |cell: Cell, face: Face| self.is_open(cell, face) && self.is_free(cell.beyond(face));
        let fits = |faces: &[Face]| {
            faces.iter().all(|face| joins(cell, *face)) && faces[1..].iter().all(|up| joins(cell.beyond(faces[0]), *up))
        };
        if let Some((kind, _)) = JOINED.into_iter().find(|(_, faces)| fits(faces)) {
            kind
        } else if Face::ALL[1..].iter().any(|face| self.is_open(cell, *face)) {
            [RoomKind::Corners, RoomKind::Pillars, RoomKind::Dark][random.next_int(3) as usize]
        } else {
            RoomKind::Sponges
        }
    }
}
