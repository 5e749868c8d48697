//! The cells that one layer hands to the next.

use crate::{Area, Biome};

/// A rectangle of one layer's cells, addressed by their position in the world.
///
/// A cell is a byte: a biome, or a mark that a later layer understands. A layer whose values need more room keeps a
/// *number* for each cell as well.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    area: Area,
    /// Where the first cell lies in `cells`, and how far each row is from the next.
    start: usize,
    stride: usize,
    cells: Vec<Biome>,
    numbers: Vec<i32>,
}

impl Grid {
    /// The buffer size that holds an area in any layout, with room for a kernel to overrun any row, or a patch the last
    /// row.
    pub(crate) const fn room_for(area: Area) -> usize {
        (area.width as usize + 6).next_multiple_of(64) * (area.depth as usize + 10) + 320
    }

    /// [`reuse`](Self::reuse), after making room.
    pub(crate) fn reset(&mut self, area: Area) {
        self.reserve(Self::room_for(area));
        self.reuse(area);
    }

    pub(crate) fn reserve(&mut self, room: usize) {
        if self.cells.len() < room {
            self.cells = vec![Biome::OCEAN; room];
        }
    }

    /// Points the grid at another area, for which it must have room. The cells are not cleared.
    #[inline]
    pub(crate) fn reuse(&mut self, area: Area) {
        (self.area, self.start, self.stride) = (area, self.aligned(), (area.width as usize).next_multiple_of(LANES));
        self.numbers.clear();
    }

    /// The area that the grid covers.
    #[inline]
    pub const fn area(&self) -> Area {
        self.area
    }

    /// One cell.
    ///
    /// # Panics
    /// If the cell is outside its area, as it is when a layer reads more than [`needs`](crate::Layer::needs) asked for.
    #[inline]
    pub fn get(&self, x: i32, z: i32) -> Biome {
        self.onward(x, z)[0]
    }

    /// Whether the grid keeps a number for each cell.
    #[inline]
    pub(crate) fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// The number of one cell, or its id in a grid without numbers. Panics like [`get`](Self::get).
    #[inline]
    pub fn number(&self, x: i32, z: i32) -> i32 {
        let number = self.area.index(x, z).and_then(|index| self.numbers.get(index));
        number.copied().unwrap_or_else(|| self.get(x, z).0.into())
    }

    /// Sets every cell from its x and z.
    #[inline]
    pub fn fill_with(&mut self, mut cell: impl FnMut(i32, i32) -> Biome) {
        let area = self.area;
        for z in area.z..area.end_z() {
            for (x, place) in (area.x..area.end_x()).zip(self.onward_mut(z)) {
                *place = cell(x, z);
            }
        }
    }

    /// Sets every cell and its number from its x and z.
    pub(crate) fn fill_with_numbers(&mut self, mut cell: impl FnMut(i32, i32) -> (Biome, i32)) {
        let mut numbers = std::mem::take(&mut self.numbers);
        numbers.clear();
        numbers.reserve(self.area.len());
        self.fill_with(|x, z| {
            let (id, number) = cell(x, z);
            numbers.push(number);
            id
        });
        self.numbers = numbers;
    }

    pub(crate) fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    pub(crate) fn drop_numbers(&mut self) {
        self.numbers.clear();
    }

    /// The cells from (x, z) to the end of the buffer.
    #[inline]
    pub(crate) fn onward(&self, x: i32, z: i32) -> &[Biome] {
        assert!(self.area.contains(x, z), "a layer reads only the cells that it needs");
        &self.cells[self.start + (z - self.area.z) as usize * self.stride + (x - self.area.x) as usize..]
    }

    /// The cells from the start of row `z` to the end of the buffer. Write rows from north to south.
    #[inline]
    pub(crate) fn onward_mut(&mut self, z: i32) -> &mut [Biome] {
        &mut self.cells[self.start + (z - self.area.z) as usize * self.stride..]
    }

    #[inline]
    pub(crate) fn rows(&mut self) -> OutputRows<'_> {
        OutputRows { area: self.area, stride: self.stride, cells: &mut self.cells[self.start..] }
    }

    #[inline]
    pub(crate) const fn stride(&self) -> usize {
        self.stride
    }

    /// Lays the cells out as part of `frame`, and lends the frame's bytes, so that a zoom can write whole squares.
    /// The frame may reach 3 cells beyond the area, and further east until its width is a multiple of 64.
    #[inline]
    pub(crate) fn framed(&mut self, frame: Area) -> &mut [u8] {
        self.stride = frame.width as usize;
        let first = self.aligned();
        self.start = first + frame.index(self.area.x, self.area.z).expect("the frame holds the area");
        Biome::as_bytes_mut(&mut self.cells[first..])
    }

    /// The first index of `cells` at which a cache line starts. A vector stored across two lines costs double.
    #[inline]
    fn aligned(&self) -> usize {
        self.cells.as_ptr().addr().wrapping_neg() % 64
    }
}

/// Where the cells of an area are to be written: in a grid, or in the caller's own buffer.
pub(crate) struct OutputRows<'a> {
    pub(crate) area: Area,
    /// The buffer, starting at the area's first cell.
    pub(crate) cells: &'a mut [Biome],
    pub(crate) stride: usize,
}

impl OutputRows<'_> {
    #[inline]
    pub(crate) fn row(&mut self, row: usize) -> &mut [Biome] {
        &mut self.cells[row * self.stride..][..self.area.width as usize]
    }

    /// One row as whole runs of `LANES` cells, of which the last may reach beyond the area.
    #[inline(always)]
    pub(crate) fn runs(&mut self, row: usize) -> &mut [[Biome; LANES]] {
        &mut self.cells[row * self.stride..].as_chunks_mut().0[..(self.area.width as usize).div_ceil(LANES)]
    }
}

pub(crate) const LANES: usize = 32;
