//! The square grid on which a mansion is planned. A cell is 8 blocks wide, and the entrance faces east.

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// All four, clockwise, in the order in which the game tries them.
    pub(super) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side that lies so many quarter turns on, clockwise.
    const fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub(super) const fn right(self) -> Self {
        self.turned(1)
    }

    pub(super) const fn opposite(self) -> Self {
        self.turned(2)
    }

    pub(super) const fn left(self) -> Self {
        self.turned(3)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) x: i32,
    pub(super) z: i32,
}

impl Cell {
    pub(super) const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// All cells of a grid, row by row.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..WIDTH).flat_map(|z| (0..WIDTH).map(move |x| Self { x, z }))
    }

    /// The neighbour on one side.
    pub(super) const fn toward(self, side: Side) -> Self {
        let Self { x, z } = self;
        match side {
            Side::North => Self::new(x, z - 1),
            Side::East => Self::new(x + 1, z),
            Side::South => Self::new(x, z + 1),
            Side::West => Self::new(x - 1, z),
        }
    }

    fn index(self) -> Option<usize> {
        let sides = 0..WIDTH;
        (sides.contains(&self.x) && sides.contains(&self.z)).then(|| (self.z * WIDTH + self.x) as usize)
    }
}

pub(super) const WIDTH: i32 = 11;

/// A value for each cell. Outside the grid, reads give the default and writes are dropped.
#[derive(Clone, Debug)]
pub(super) struct Grid<T>([T; (WIDTH * WIDTH) as usize]);

impl<T: Copy + Default> Grid<T> {
    pub(super) fn filled(value: T) -> Self {
        Self([value; (WIDTH * WIDTH) as usize])
    }

    pub(super) fn get(&self, cell: Cell) -> T {
        cell.index().map(|index| self.0[index]).unwrap_or_default()
    }

    pub(super) fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = cell.index() {
            self.0[index] = value;
        }
    }
}
