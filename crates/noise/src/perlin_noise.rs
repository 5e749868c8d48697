//! Octaves of [`ImprovedNoise`], sampled on a grid.

use crate::improved_noise::LatticeCoord;
use crate::{ImprovedNoise, JavaRandom};

/// How a grid's coordinates are mapped to the noise lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// Coordinates are used as they are, up to Beta 1.7.3. They overflow the lattice, which makes the Far Lands.
    Unbounded,
    /// The grid's origin is wrapped to within 2²⁴ of zero, from Beta 1.8.
    Wrapped,
}

/// Evenly spaced samples along one axis of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    origin: i32,
    step: f64,
    first: usize,
    len: usize,
}

impl Axis {
    /// `len` samples that are `step` apart in the finest octave. The first lies `origin` steps from zero.
    pub const fn new(origin: i32, len: usize, step: f64) -> Self {
        Self { origin, step, first: 0, len }
    }

    /// The `len` samples of this axis that start at index `first`. Unlike a new origin, this keeps their rounding.
    pub const fn part(self, first: usize, len: usize) -> Self {
        Self { first: self.first + first, len, ..self }
    }

    /// The number of samples on the axis.
    pub(crate) const fn samples(self) -> usize {
        self.len
    }

    /// The coordinate of each sample, by its number, in the octave of this frequency.
    #[inline(always)]
    pub(crate) fn coordinate(self, frequency: f64, kind: Coordinates) -> impl Fn(usize) -> f64 {
        let (origin, step) = (f64::from(self.origin), self.step * frequency);
        let start = origin * frequency * self.step;
        let whole = start as i64 - i64::from(start < start as i64 as f64);
        let start = start - whole as f64 + (whole % (1 << 24)) as f64;
        move |index| match kind {
            Coordinates::Unbounded => (origin + f64::from(index as u32)) * step,
            Coordinates::Wrapped => start + f64::from(index as u32) * step,
        }
    }
}

/// Octaves of improved noise. Each has half the frequency of the one before, and twice its amplitude.
///
/// ```
/// use worldloom_noise::{Axis, Coordinates, JavaRandom, PerlinNoise};
///
/// let hills = PerlinNoise::new(&mut JavaRandom::new(404), 4, Coordinates::Wrapped);
/// let mut heights = [0.0; 16 * 16];
/// hills.fill_2d(Axis::new(-16, 16, 0.25), Axis::new(32, 16, 0.25), &mut heights);
/// assert!(heights.iter().all(|height| height.abs() < 15.0));
/// ```
#[derive(Clone, Debug)]
pub struct PerlinNoise {
    pub(crate) octaves: Box<[ImprovedNoise]>,
    pub(crate) coordinates: Coordinates,
}

impl PerlinNoise {
    /// Seeds the octaves from the RNG, finest first.
    pub fn new(random: &mut JavaRandom, octaves: usize, coordinates: Coordinates) -> Self {
        Self { octaves: (0..octaves).map(|_| ImprovedNoise::new(random)).collect(), coordinates }
    }

    /// The noise at one point.
    pub fn sample(&self, x: f64, y: f64, z: f64) -> f64 {
        let octave = |(noise, f): (&ImprovedNoise, f64)| noise.sample(x * f, y * f, z * f) / f;
        self.with_frequencies().map(octave).sum()
    }

    /// Writes the noise of a grid: x outermost, then z, then y.  A sample depends on where its column starts.
    ///
    /// # Panics
    /// If `out` does not hold exactly one value for each sample.
    #[inline(always)]
    pub fn fill_3d(&self, x: Axis, y: Axis, z: Axis, out: &mut [f64]) {
        assert_eq!(out.len(), x.len * y.len * z.len, "the buffer must fit the grid");
        out.fill(0.0);
        let [mut xs, mut ys, mut zs] = [const { Vec::new() }; 3];
        for (noise, frequency) in self.with_frequencies() {
            self.locate(noise, frequency, 0, x, &mut xs);
            self.locate(noise, frequency, 1, y, &mut ys);
            self.locate(noise, frequency, 2, z, &mut zs);
            let mut columns = out.chunks_exact_mut(y.len.max(1));
            for x in &xs {
                for (z, column) in zs.iter().zip(&mut columns) {
                    noise.add_column(*x, &ys, *z, 1.0 / frequency, column);
                }
            }
        }
    }

    /// Writes the noise of a flat grid, x outer and z inner. It is not a slice of [`fill_3d`](Self::fill_3d).
    ///
    /// # Panics
    /// If `out` does not hold exactly one value for each sample.
    #[inline(always)]
    pub fn fill_2d(&self, x: Axis, z: Axis, out: &mut [f64]) {
        assert_eq!(out.len(), x.len * z.len, "the buffer must fit the grid");
        out.fill(0.0);
        let [mut xs, mut zs] = [const { Vec::new() }; 2];
        for (noise, frequency) in self.with_frequencies() {
            self.locate(noise, frequency, 0, x, &mut xs);
            self.locate(noise, frequency, 2, z, &mut zs);
            noise.add_flat(&xs, &zs, 1.0 / frequency, out);
        }
    }

    pub(crate) fn with_frequencies(&self) -> impl Iterator<Item = (&ImprovedNoise, f64)> {
        self.octaves.iter().zip(std::iter::successors(Some(1.0), |frequency| Some(frequency / 2.0)))
    }

    /// Writes where the samples of the axis numbered `index` lie in one octave.
    #[inline(always)]
    pub(crate) fn locate(
        &self,
        noise: &ImprovedNoise,
        frequency: f64,
        index: usize,
        axis: Axis,
        out: &mut Vec<LatticeCoord>,
    ) {
        let skipped = if index == 1 { axis.first } else { 0 };
        let coordinate = axis.coordinate(frequency, self.coordinates);
        out.clear();
        out.extend((axis.first - skipped..axis.first + axis.len).map(|at| noise.place(index, coordinate(at))));
        if index == 1 {
            // PARITY: going up, the game works out a cell's edges once, for the height of the first sample in it.
            for run in out.chunk_by_mut(|lower, upper| lower.cell == upper.cell) {
                let first = run[0].within;
                run.iter_mut().for_each(|place| place.within = first);
            }
            out.drain(..skipped);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strongest(coordinates: Coordinates, x: i32) -> f64 {
        let mut column = [0.0; 17];
        let axis = |origin, len| Axis::new(origin, len, 684.412);
        let noise = PerlinNoise::new(&mut JavaRandom::new(404), 16, coordinates);
        noise.fill_3d(axis(x / 4, 1), axis(0, 17), axis(0, 1), &mut column);
        column.into_iter().map(f64::abs).fold(0.0, f64::max)
    }

    #[test]
    fn the_far_lands_begin_where_the_finest_octave_overflows() {
        for side in [1, -1] {
            assert!(strongest(Coordinates::Unbounded, side * 12_550_820) < 1e5);
            assert!(strongest(Coordinates::Unbounded, side * 12_550_828) > 1e9);
            assert!(strongest(Coordinates::Wrapped, side * 12_550_828) < 1e5);
        }
    }

    #[test]
    fn a_part_of_a_grid_equals_the_whole() {
        let noise = PerlinNoise::new(&mut JavaRandom::new(7), 8, Coordinates::Wrapped);
        let (x, y, z) = (Axis::new(-40_004, 5, 8.55), Axis::new(0, 3, 4.27), Axis::new(96, 5, 8.55));
        let (mut whole, mut part) = ([0.0; 75], [0.0; 2]);
        noise.fill_3d(x, y, z, &mut whole);
        noise.fill_3d(x.part(4, 1), y.part(1, 2), z.part(2, 1), &mut part);
        assert_eq!(part, whole[67..69]);
    }
}
