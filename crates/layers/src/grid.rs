//! The cells that one layer hands to the next.

use crate::{Area, Biome};

/// Bytes after the last row, so that a kernel can read and write whole vectors at the end of any row.
const SLACK: usize = 128;

/// A rectangle of one layer's cells, addressed by their place in the world.
///
/// A cell is a byte: a biome, or a mark that a later layer understands. A layer whose values need more room keeps a
/// *number* for each cell as well.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    area: Area,
    cells: Vec<Biome>,
    numbers: Vec<i32>,
}

impl Grid {
    /// Room for areas of up to `len` cells.
    pub(crate) fn reserve(&mut self, len: usize) {
        if self.cells.len() < len + SLACK {
            self.cells = vec![Biome::OCEAN; len + SLACK];
        }
    }

    /// Stands for another area from now on. Its cells are left as they were.
    pub(crate) fn reuse(&mut self, area: Area) {
        self.reserve(area.len());
        self.area = area;
        self.numbers.clear();
    }

    /// The cells that it covers.
    #[inline]
    pub const fn area(&self) -> Area {
        self.area
    }

    /// All its cells, z outer and x inner.
    #[inline]
    pub fn cells(&self) -> &[Biome] {
        &self.cells[..self.area.len()]
    }

    /// One cell.
    ///
    /// # Panics
    /// If the cell is outside its area, as it is when a layer reads more than [`needs`](crate::Layer::needs) asked for.
    #[inline]
    pub fn get(&self, x: i32, z: i32) -> Biome {
        self.cells[self.index(x, z)]
    }

    /// Whether its cells have numbers.
    pub fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// The number of one cell, or its id in a grid without numbers. Panics like [`get`](Self::get).
    #[inline]
    pub fn number(&self, x: i32, z: i32) -> i32 {
        let index = self.index(x, z);
        self.numbers.get(index).copied().unwrap_or(self.cells[index].0.into())
    }

    /// Sets every cell from its x and z.
    #[inline]
    pub fn fill_with(&mut self, mut cell: impl FnMut(i32, i32) -> Biome) {
        let area = self.area;
        for (z, row) in self.rows_mut() {
            for (x, place) in (area.x..).zip(row) {
                *place = cell(x, z);
            }
        }
    }

    /// Sets every cell and its number from its x and z.
    pub fn fill_with_numbers(&mut self, mut cell: impl FnMut(i32, i32) -> (Biome, i32)) {
        let mut numbers = std::mem::take(&mut self.numbers);
        numbers.clear();
        self.fill_with(|x, z| {
            let (id, number) = cell(x, z);
            numbers.push(number);
            id
        });
        self.numbers = numbers;
    }

    /// Its rows, each with its z.
    #[inline]
    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = (i32, &mut [Biome])> {
        let area = self.area;
        (area.z..area.end_z()).zip(self.cells.chunks_mut(area.width as usize))
    }

    /// The cells from (x, z) to the end of the slack.
    #[inline]
    pub(crate) fn onward(&self, x: i32, z: i32) -> &[Biome] {
        &self.cells[self.index(x, z)..]
    }

    #[inline]
    fn index(&self, x: i32, z: i32) -> usize {
        self.area.index(x, z).expect("a layer reads only the cells that it needs")
    }
}
