//! The values that are the same all the way up a quart column, worked out once for density, biomes and aquifers.

use rustc_hash::FxHashMap;
use worldloom_noise::batch::{LANES, Lanes};

use super::Programs;
use crate::Terrain;
use crate::density::Machine;
use crate::density::bounds::{EMPTY, hull};

/// The side, in quarts, of the squares that are worked out together.
const SQUARE: i32 = 8;

/// A quart column's place in the [`Lattice`].
pub(super) type Column = u32;

/// How the columns that will be asked for lie.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    /// So close that it pays to work out whole squares.
    Dense,
    Sparse,
}

pub(super) struct Lattice {
    machine: Machine,
    width: usize,
    pub(super) spread: Spread,
    /// The first column of each square, by the square's x and z.
    squares: FxHashMap<[i32; 2], Column>,
    singles: FxHashMap<[i32; 2], Column>,
    /// The x and z of each column, in blocks.
    pub(super) positions: Vec<[i32; 2]>,
    /// The slots of as many columns as have been worked out.
    slots: Vec<f64>,
}

impl Lattice {
    pub(super) fn new(programs: &Programs) -> Self {
        Self {
            machine: Machine::new(&programs.slots),
            width: programs.slots.roots.len(),
            spread: Spread::Dense,
            squares: FxHashMap::default(),
            singles: FxHashMap::default(),
            positions: Vec::new(),
            slots: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.squares.clear();
        self.singles.clear();
        self.positions.clear();
        self.slots.clear();
    }

    /// The bytes that it holds, roughly.
    pub(super) fn size(&self) -> usize {
        self.positions.len() * (8 * self.width + 32)
    }

    /// The column of a block. Its slots may be read after the next [`settle`](Self::settle).
    #[inline]
    pub(super) fn column(&mut self, x: i32, z: i32) -> Column {
        let [x, z] = [x >> 2, z >> 2];
        let square = [x, z].map(|at| at.div_euclid(SQUARE));
        let within = (x.rem_euclid(SQUARE) + z.rem_euclid(SQUARE) * SQUARE) as Column;
        self.squares.get(&square).map(|first| first + within).unwrap_or_else(|| self.add([x, z], square, within))
    }

    fn add(&mut self, quart: [i32; 2], [x, z]: [i32; 2], within: Column) -> Column {
        let next = self.positions.len() as Column;
        if self.spread == Spread::Sparse {
            return *self.singles.entry(quart).or_insert_with(|| {
                self.positions.push(quart.map(|at| at * 4));
                next
            });
        }
        self.squares.insert([x, z], next);
        self.positions
            .extend((0..SQUARE * SQUARE).map(|it| [(x * SQUARE + it % SQUARE) * 4, (z * SQUARE + it / SQUARE) * 4]));
        next + within
    }

    /// Works out the slots of the columns that are new.
    #[inline]
    pub(super) fn settle(&mut self, terrain: &Terrain) {
        while self.slots.len() < self.positions.len() * self.width {
            self.work_out(terrain);
        }
    }

    fn work_out(&mut self, terrain: &Terrain) {
        let done = self.slots.len();
        let positions = &self.positions[done / self.width..];
        let len = positions.len().min(LANES);
        self.machine.begin_at(len, |lane| [positions[lane][0], 0, positions[lane][1]]);
        self.slots.resize(done + len * self.width, 0.0);
        for slot in 0..self.width {
            let values = self.machine.values(terrain, slot, u64::MAX);
            self.slots[done..]
                .chunks_exact_mut(self.width)
                .zip(values.0)
                .for_each(|(slots, value)| slots[slot] = value);
        }
    }

    #[inline]
    pub(super) fn slot(&self, column: Column, slot: usize) -> f64 {
        self.slots[column as usize * self.width + slot]
    }

    #[inline]
    pub(super) fn preliminary_surface(&mut self, terrain: &Terrain, x: i32, z: i32) -> i32 {
        let column = self.column(x, z);
        self.settle(terrain);
        worldloom_noise::mth::floor(self.slot(column, 0).max(i32::MIN.into()))
    }

    /// Starts a batch whose lanes are these columns, at these heights.
    #[inline]
    pub(super) fn begin(&self, machine: &mut Machine, len: usize, point: impl Fn(usize) -> (Column, i32)) {
        machine.begin_at(len, |lane| {
            let (column, y) = point(lane);
            let [x, z] = self.positions[column as usize];
            [x, y, z]
        });
        machine.write_slots(|slot, [values, ..]| {
            values.0.iter_mut().take(len).enumerate().for_each(|(lane, value)| *value = self.slot(point(lane).0, slot));
        });
    }

    /// Gives each lane of a machine the bounds of the x, the z and the slots of one group of columns.
    pub(super) fn write_hulls(&self, machine: &mut Machine, groups: std::slice::Chunks<Column>) {
        let write = |[_, lows, highs]: &mut [Lanes; 3], value: &dyn Fn(Column) -> f64| {
            for (lane, group) in groups.clone().enumerate() {
                [lows.0[lane], highs.0[lane]] = group.iter().fold(EMPTY, |all, &it| hull(all, [value(it); 2]));
            }
        };
        for side in 0..2 {
            if let Some(registers) = machine.coordinate(2 * side) {
                write(registers, &|column| self.positions[column as usize][side].into());
            }
        }
        machine.write_slots(|slot, registers| write(registers, &|column| self.slot(column, slot)));
    }
}

/// Gives some columns of the lattice a number of their own, from 0 up.
#[derive(Default)]
pub(super) struct Numbers {
    /// One more than each column's number, or 0.
    numbers: Vec<u32>,
    pub(super) columns: Vec<Column>,
}

impl Numbers {
    pub(super) fn clear(&mut self) {
        self.columns.drain(..).for_each(|column| self.numbers[column as usize] = 0);
    }

    #[inline]
    pub(super) fn of(&mut self, column: Column) -> usize {
        if self.numbers.len() <= column as usize {
            self.numbers.resize(column as usize + 1024, 0);
        }
        if self.numbers[column as usize] == 0 {
            self.columns.push(column);
            self.numbers[column as usize] = self.columns.len() as u32;
        }
        self.numbers[column as usize] as usize - 1
    }
}
