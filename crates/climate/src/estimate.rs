//! Noise in f32, for a patch of 4×4 points at once, with a bound on its error.
//!
//! A biome depends on which side of a few edges the noises lie. So an estimate settles nearly every cell, and the
//! few that it leaves in doubt are worked out in full. The estimate's own bits never reach the output.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use worldloom_model::Biome;
use worldloom_noise::{DoubleNoise, Octave, Permutation};

use crate::grid::Grid;

/// The width of a patch, in points.
pub(crate) const SIDE: usize = 4;
/// The points of a patch, z outer and x inner.
pub(crate) const POINTS: usize = SIDE * SIDE;
/// One value for each point of a patch.
pub(crate) type Lanes<S> = f32x16<S>;

/// Stands for a biome that the estimate could not settle.
pub(crate) const IN_DOUBT: Biome = Biome(u8::MAX);

/// The relative error of one f32 operation.
pub(crate) const EPSILON: f64 = f32::EPSILON as f64 / 2.0;

/// Bounds the rounding error of an octave. A fade is off by at most 28 ε and scales a difference of at most 3, on
/// each of two axes; the corners and the sums add less than 80 ε.
const ROUNDING: f64 = 256.0 * EPSILON;

/// Bounds an octave's slope along one axis: 1 from the gradients, and the fade's 15/8 times a difference of 3.
const SLOPE: f64 = 6.625;

/// The axis along which the points do not vary, and on which they lie at 0.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fixed {
    Y,
    Z,
}

/// The points of a patch, along the two free axes u and v.
#[derive(Clone, Copy)]
pub(crate) struct Patch<S: Simd> {
    /// The lowest u and v.
    corner: [f64; 2],
    /// How far the highest lie from there.
    extent: [f64; 2],
    /// How far each point does.
    offsets: [Lanes<S>; 2],
}

impl<S: Simd> Patch<S> {
    /// Points `step` apart from (x, z).
    #[inline(always)]
    pub(crate) fn regular(simd: S, x: i32, z: i32, step: i32) -> Self {
        const COLUMNS: [f32; POINTS] = [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.];
        const ROWS: [f32; POINTS] = [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.];
        let offsets = [Lanes::load_array(simd, COLUMNS) * step as f32, Lanes::load_array(simd, ROWS) * step as f32];
        Self { corner: [x.into(), z.into()], extent: [regular_extent(step); 2], offsets }
    }

    /// The same points with u and v exchanged.
    #[inline(always)]
    pub(crate) fn transposed(&self) -> Self {
        let Self { corner: [u, v], extent: [width, depth], offsets: [along, across] } = *self;
        Self { corner: [v, u], extent: [depth, width], offsets: [across, along] }
    }

    /// Each point, moved.
    #[inline(always)]
    pub(crate) fn moved(mut self, by: [Lanes<S>; 2]) -> Self {
        for (axis, by) in by.into_iter().enumerate() {
            let offsets = self.offsets[axis] + by;
            let lowest = offsets.reduce_min();
            self.offsets[axis] = offsets - lowest;
            self.corner[axis] += f64::from(lowest);
            self.extent[axis] = self.offsets[axis].reduce_max().into();
        }
        self
    }
}

/// The distance from the first point of a regular patch to the last.
pub(crate) fn regular_extent(step: i32) -> f64 {
    f64::from(step) * (SIDE - 1) as f64
}

/// One octave, cut along the fixed axis. The cut passes between two layers of the lattice.
struct Slice {
    frequency: f64,
    origin: [f64; 2],
    weight: f64,
    /// For each layer: its share times half the weight, and that times the distance from it.
    shares: [[f32; 2]; 2],
    /// For each lattice u: where its rows and the next u's start in `gradients`, in one layer and then in the other.
    rows: [[u8; 4]; 256],
    /// For each layer, the gradients at two successive v. From its top, a byte holds the u, v and fixed components
    /// in two bits each, which are the top two bits of the f32 of twice that component.
    gradients: [[u16; 256]; 2],
}

/// An octave within one lattice cell: four planes, each as its slopes along u and v and its height. They are taken
/// once, times u's fade, times v's fade, and times both.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    place: u32,
    planes: [[f32; 3]; 4],
}

/// The top two bits of a word, once a corner's component is shifted there.
const TOP_BITS: u32 = 0b11 << 30;

/// Corners run (u, v), (u, v + 1), (u + 1, v), (u + 1, v + 1).
const fn shift_to_top(corner: usize, component: usize) -> u32 {
    (24 - 8 * corner + 2 * component) as u32
}

macro_rules! fade {
    ($t:expr) => {
        $t * $t * $t * ($t * ($t * 6.0 - 15.0) + 10.0)
    };
}

impl Slice {
    fn new(octave: &Octave, fixed: Fixed) -> Self {
        let (p, [x, y, z]) = (octave.permutation.table(), octave.permutation.offsets());
        let (across, free) = if fixed == Fixed::Y { (y, z) } else { (z, y) };
        let (layer, distance) = (across as u8, across.fract());
        let share =
            |share: f64, distance: f64| [share, share * distance].map(|it| (it * octave.shape.weight() / 2.0) as f32);
        let codes = Permutation::GRADIENTS.map(|[x, y, z]| {
            let (across, free) = if fixed == Fixed::Y { (y, z) } else { (z, y) };
            [x, free, across].iter().fold(0, |code, &component| code << 2 | component as i16 as u16 & 3) << 2
        });
        // A hash is p[p[p[x] + y] + z], so the fixed axis enters it either before v or after.
        let past = |hash: u8, above: u8| p[usize::from(hash.wrapping_add(layer).wrapping_add(above))];
        let row = |u: usize, above| if fixed == Fixed::Y { past(p[u & 255], above) } else { p[u & 255] };
        let code = |at: usize, above| {
            codes[usize::from(if fixed == Fixed::Y { p[at & 255] } else { past(p[at & 255], above) } & 15)]
        };
        Self {
            frequency: octave.shape.frequency,
            origin: [x, free],
            weight: octave.shape.weight(),
            shares: [share(1.0 - fade!(distance), distance), share(fade!(distance), distance - 1.0)],
            rows: std::array::from_fn(|u| [row(u, 0), row(u + 1, 0), row(u, 1), row(u + 1, 1)]),
            gradients: [0, 1].map(|above| std::array::from_fn(|at| code(at, above) | code(at + 1, above) << 8)),
        }
    }

    /// The gradients of a cell's four corners, in each layer.
    #[inline(always)]
    fn corners(&self, u: u8, v: u8) -> [u32; 2] {
        let rows = &self.rows[usize::from(u)];
        let pair = |layer: usize, row: u8| u32::from(self.gradients[layer][usize::from(row.wrapping_add(v))]);
        [pair(0, rows[0]) | pair(0, rows[1]) << 16, pair(1, rows[2]) | pair(1, rows[3]) << 16]
    }

    #[cold]
    fn cell(&self, place: u32) -> Cell {
        let words = self.corners(place as u8, (place >> 8) as u8);
        let [near, south, east, far] = [0, 1, 2, 3].map(|corner| {
            let [u, v, height] = [0, 1, 2].map(|component| {
                let twice = |layer: usize| f32::from_bits(words[layer] << shift_to_top(corner, component) & TOP_BITS);
                twice(0) * self.shares[0][component / 2] + twice(1) * self.shares[1][component / 2]
            });
            [u, v, height - u * (corner / 2) as f32 - v * (corner % 2) as f32]
        });
        let less = |a: [f32; 3], b: [f32; 3]| [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
        Cell { place, planes: [near, less(east, near), less(south, near), less(less(far, south), less(east, near))] }
    }

    /// Adds the octave at each point. `last` is the cell that it was last asked about.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, patch: &Patch<S>, last: &mut Cell) -> Lanes<S> {
        let start_u = patch.corner[0] * self.frequency + self.origin[0];
        let start_v = patch.corner[1] * self.frequency + self.origin[1];
        let (cell_u, cell_v) = (start_u.floor(), start_v.floor());
        let (start_u, start_v) = (start_u - cell_u, start_v - cell_v);
        let (cell_u, cell_v) = (low_byte(cell_u), low_byte(cell_v));
        let u = patch.offsets[0] * self.frequency as f32 + start_u as f32;
        let v = patch.offsets[1] * self.frequency as f32 + start_v as f32;

        if (start_u + patch.extent[0] * self.frequency <= 1.0) & (start_v + patch.extent[1] * self.frequency <= 1.0) {
            let place = u32::from(cell_u) | u32::from(cell_v) << 8;
            if last.place != place {
                *last = self.cell(place);
            }
            let [a, b, c, d] = &last.planes;
            let (fade_u, fade_v) = (fade!(u), fade!(v));
            let north = plane(a, u, v) + fade_u * plane(b, u, v);
            return north + fade_v * (plane(c, u, v) + fade_u * plane(d, u, v));
        }

        let (steps_u, steps_v): (i32x16<S>, i32x16<S>) = (u.to_int(), v.to_int());
        let (u, v) = (u - steps_u.to_float::<Lanes<S>>(), v - steps_v.to_float::<Lanes<S>>());
        let (cells_u, cells_v) = ((steps_u + i32::from(cell_u)).to_array(), (steps_v + i32::from(cell_v)).to_array());
        let (mut lower, mut upper) = ([0; POINTS], [0; POINTS]);
        for point in 0..POINTS {
            [lower[point], upper[point]] = self.corners(cells_u[point] as u8, cells_v[point] as u8);
        }
        let words = [u32x16::load_array(simd, lower), u32x16::load_array(simd, upper)];
        let (near, south) = (self.corner::<S, 0>(words, u, v), self.corner::<S, 1>(words, u, v - 1.0));
        let (east, far) = (self.corner::<S, 2>(words, u - 1.0, v), self.corner::<S, 3>(words, u - 1.0, v - 1.0));
        let fade_v = fade!(v);
        let (west, east) = (near + fade_v * (south - near), east + fade_v * (far - east));
        west + fade!(u) * (east - west)
    }

    /// What a corner gives a point that is (u, v) from it.
    #[inline(always)]
    fn corner<S: Simd, const CORNER: usize>(&self, words: [u32x16<S>; 2], u: Lanes<S>, v: Lanes<S>) -> Lanes<S> {
        self.component(words, CORNER, 0) * u + self.component(words, CORNER, 1) * v + self.component(words, CORNER, 2)
    }

    #[inline(always)]
    fn component<S: Simd>(&self, [lower, upper]: [u32x16<S>; 2], corner: usize, component: usize) -> Lanes<S> {
        let shift = shift_to_top(corner, component);
        Lanes::from_bits(lower << shift & TOP_BITS) * self.shares[0][component / 2]
            + Lanes::from_bits(upper << shift & TOP_BITS) * self.shares[1][component / 2]
    }
}

#[inline(always)]
fn plane<S: Simd>([along_u, along_v, height]: &[f32; 3], u: Lanes<S>, v: Lanes<S>) -> Lanes<S> {
    u * *along_u + v * *along_v + *height
}

/// A whole number modulo 256. Adding 1.5 × 2⁵² leaves it in the low bits, which is cheaper than a checked cast.
#[inline(always)]
fn low_byte(whole: f64) -> u8 {
    (whole + (3_u64 << 51) as f64).to_bits() as u8
}

/// A double noise, cut along one axis.
pub(crate) struct Sheet {
    slices: Vec<Slice>,
    /// The sum of its octaves' weights.
    weight: f64,
    /// The sum of their weights times their frequencies.
    steepness: f64,
}

/// A worker's memory of the lattice cells that one [`Sheet`] last used.
pub(crate) type Cells = Vec<Cell>;

impl Sheet {
    pub(crate) fn new(noise: &DoubleNoise, fixed: Fixed) -> Self {
        let slices: Vec<_> = noise.octaves().iter().map(|octave| Slice::new(octave, fixed)).collect();
        let weight = slices.iter().map(|slice| slice.weight).sum();
        Self { weight, steepness: slices.iter().map(|slice| slice.weight * slice.frequency).sum(), slices }
    }

    /// The most that an estimate is off, for a patch of this extent whose points are each known to within `blur`.
    #[inline]
    pub(crate) fn error(&self, extent: f64, blur: f64) -> f64 {
        // Placing a point in its lattice cell takes three roundings.
        let misplaced = self.steepness * (blur + 3.0 * EPSILON * extent) + self.weight * 3.0 * EPSILON;
        self.weight * ROUNDING + 2.0 * SLOPE * misplaced
    }

    /// The estimate at each point.
    #[inline(never)]
    pub(crate) fn sample<S: Simd>(&self, simd: S, patch: &Patch<S>, cells: &mut Cells) -> Lanes<S> {
        if cells.is_empty() {
            cells.resize(self.slices.len(), Cell { place: u32::MAX, planes: Default::default() });
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let mut sum = Lanes::splat(simd, 0.0);
                for (slice, last) in self.slices.iter().zip(cells) {
                    sum += slice.sample(simd, patch, last);
                }
                sum
            },
        )
    }
}

/// The nearest and the second nearest of some candidates, in each lane.
pub(crate) struct Contest<S: Simd> {
    winner: i32x16<S>,
    nearest: Lanes<S>,
    second: Lanes<S>,
}

impl<S: Simd> Contest<S> {
    /// Starts with candidate 0, at this squared distance.
    #[inline(always)]
    pub(crate) fn new(simd: S, squared: Lanes<S>) -> Self {
        Self { winner: i32x16::splat(simd, 0), nearest: squared, second: Lanes::splat(simd, f32::MAX) }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, simd: S, candidate: usize, squared: Lanes<S>) {
        self.winner = squared.simd_lt(self.nearest).select(i32x16::splat(simd, candidate as i32), self.winner);
        self.second = self.second.min(self.nearest.max(squared));
        self.nearest = self.nearest.min(squared);
    }

    /// The winners, with -1 where moving the point by `error` could change that.
    #[inline(always)]
    pub(crate) fn winners(&self, simd: S, error: f32) -> [i32; POINTS] {
        // No distance changes by more than the point moves. The factor covers the rounding of the distances.
        let clear = self.second.sqrt().simd_gt(self.nearest.sqrt() * 1.000_01 + 2.0 * error);
        clear.select(self.winner, i32x16::splat(simd, -1)).to_array()
    }
}

/// Fills a grid patch by patch. `estimate` is given a patch's first quart, and `exact` each quart left in doubt.
pub(crate) fn fill_by_patches(
    grid: Grid,
    out: &mut [Biome],
    mut estimate: impl FnMut(i32, i32) -> [Biome; POINTS],
    exact: impl Fn(i32, i32) -> Biome,
) {
    // An estimate costs about as much as two exact points, and the first one builds tables.
    let worth_it = out.len() > 4;
    for (band, lines) in out.chunks_mut(SIDE * grid.width).enumerate() {
        for column in (0..grid.width).step_by(SIDE) {
            let (x, z) = grid.quart(column, band * SIDE);
            let patch = if worth_it { estimate(x, z) } else { [IN_DOUBT; POINTS] };
            for (row, (line, biomes)) in lines.chunks_exact_mut(grid.width).zip(patch.as_chunks::<SIDE>().0).enumerate()
            {
                if let (Some(cells), false) = (line[column..].first_chunk_mut(), biomes.contains(&IN_DOUBT)) {
                    *cells = *biomes;
                    continue;
                }
                for (along, (cell, &biome)) in line[column..].iter_mut().zip(biomes).enumerate() {
                    let (x, z) = grid.quart(column + along, band * SIDE + row);
                    *cell = if biome == IN_DOUBT { exact(x, z) } else { biome };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use worldloom_noise::JavaRandom;

    use super::*;
    use crate::overworld::{Noise, Noises};

    #[test]
    fn estimates_stay_well_within_their_bound() {
        let mut random = JavaRandom::new(1);
        for noise in Noise::ALL {
            let noises = Noises::new(random.next_long(), false);
            let exact = noises.get(noise);
            for (fixed, step) in [(Fixed::Y, 1), (Fixed::Z, 1), (Fixed::Y, 64), (Fixed::Z, 16)] {
                let (sheet, mut cells) = (Sheet::new(exact, fixed), Cells::new());
                for _ in 0..200 {
                    let (x, z) = (random.next_i32() >> 8, random.next_i32() >> 8);
                    let estimates = dispatch!(Level::new(), simd => {
                        sheet.sample(simd, &Patch::regular(simd, x, z, step), &mut cells).to_array()
                    });
                    for (point, estimate) in (0..).zip(estimates) {
                        let (u, v) = (f64::from(x + point % 4 * step), f64::from(z + point / 4 * step));
                        let value = if fixed == Fixed::Y { exact.sample(u, 0.0, v) } else { exact.sample(u, v, 0.0) };
                        assert!((value - f64::from(estimate)).abs() < sheet.error(regular_extent(step), 0.0) / 4.0);
                    }
                }
            }
        }
    }
}
