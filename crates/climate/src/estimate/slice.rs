//! The estimate of one octave.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use worldloom_noise::{Octave, Permutation};

use super::line::{Line, LineColumns, NODES, fade, lerp};
use super::{Fixed, Lanes, MOST_ROWS, POINTS, PointPatch, StripRow, Strips};

/// One octave, cut along the fixed axis. The cut passes between two layers of the lattice.
pub(super) struct Slice {
    pub(super) frequency: f64,
    origin: [f64; 2],
    pub(super) weight: f64,
    /// For each of the two layers: its blend share times half the weight, and that product times the cut's distance
    /// from it.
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
pub(crate) struct LatticeCell {
    place: u32,
    planes: [[f32; 3]; 4],
}

impl LatticeCell {
    pub(super) const NONE: Self = Self { place: u32::MAX, planes: [[0.0; 3]; 4] };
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
    pub(super) fn new(octave: &Octave, fixed: Fixed) -> Self {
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

    #[inline(never)]
    fn cell(&self, place: u32) -> LatticeCell {
        let (words, mut planes) = (self.corners(place as u8, (place >> 8) as u8), [[0.0; 3]; 4]);
        for component in 0..3 {
            for (corner, plane) in planes.iter_mut().enumerate() {
                let twice = |layer: usize| f32::from_bits(words[layer] << shift_to_top(corner, component) & TOP_BITS);
                plane[component] = twice(0) * self.shares[0][component / 2] + twice(1) * self.shares[1][component / 2];
            }
        }
        let [near, mut south, mut east, mut far] = planes;
        (south[2], east[2], far[2]) = (south[2] - south[1], east[2] - east[0], far[2] - far[0] - far[1]);
        let less = |a: [f32; 3], b: [f32; 3]| [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
        LatticeCell {
            place,
            planes: [near, less(east, near), less(south, near), less(less(far, south), less(east, near))],
        }
    }

    /// The octave at each point. `last` is the cell that it was last asked about.
    #[inline(always)]
    pub(super) fn sample<S: Simd>(&self, simd: S, patch: &PointPatch<S>, last: &mut LatticeCell) -> Lanes<S> {
        let start_u = patch.corner[0] * self.frequency + self.origin[0];
        let start_v = patch.corner[1] * self.frequency + self.origin[1];
        let (cell_u, cell_v) = (start_u.floor(), start_v.floor());
        let (start_u, start_v) = (start_u - cell_u, start_v - cell_v);
        let (cell_u, cell_v) = (low_byte(cell_u), low_byte(cell_v));
        let u = patch.offsets[0].mul_add(self.frequency as f32, start_u as f32);
        let v = patch.offsets[1].mul_add(self.frequency as f32, start_v as f32);

        let (end_u, end_v) = (start_u + patch.extent[0] * self.frequency, start_v + patch.extent[1] * self.frequency);
        if (end_u <= 1.0) & (end_v <= 1.0) {
            let place = u32::from(cell_u) | u32::from(cell_v) << 8;
            if last.place != place {
                *last = self.cell(place);
            }
            let [a, b, c, d] = &last.planes;
            let fade_u = fade(u);
            let north = fade_u.mul_add(plane(b, u, v), plane(a, u, v));
            return fade(v).mul_add(fade_u.mul_add(plane(d, u, v), plane(c, u, v)), north);
        }

        let (words, u, v) = if (end_u <= 2.0) & (end_v <= 2.0) {
            let (east, south) = (u.simd_ge(1.0), v.simd_ge(1.0));
            let (next_u, next_v) = (cell_u.wrapping_add(1), cell_v.wrapping_add(1));
            let (a, b) = (self.corners(cell_u, cell_v), self.corners(next_u, cell_v));
            let (c, d) = (self.corners(cell_u, next_v), self.corners(next_u, next_v));
            let mut words = [u32x16::splat(simd, 0); 2];
            for (layer, words) in words.iter_mut().enumerate() {
                let north = east.select(u32x16::splat(simd, b[layer]), u32x16::splat(simd, a[layer]));
                *words = south.select(east.select(u32x16::splat(simd, d[layer]), u32x16::splat(simd, c[layer])), north);
            }
            (words, east.select(u - 1.0, u), south.select(v - 1.0, v))
        } else {
            let (steps_u, steps_v): (i32x16<S>, i32x16<S>) = (u.to_int(), v.to_int());
            let words =
                self.gather(simd, (steps_u + i32::from(cell_u)).to_array(), (steps_v + i32::from(cell_v)).to_array());
            (words, u - steps_u.to_float::<Lanes<S>>(), v - steps_v.to_float::<Lanes<S>>())
        };
        let (near, south) = (self.corner::<S, 0>(words, u, v), self.corner::<S, 1>(words, u, v - 1.0));
        let (east, far) = (self.corner::<S, 2>(words, u - 1.0, v), self.corner::<S, 3>(words, u - 1.0, v - 1.0));
        let fade_v = fade(v);
        lerp(fade(u), lerp(fade_v, near, south), lerp(fade_v, east, far))
    }

    /// Adds the octave to strips of `depth` rows of 16 adjacent quarts, which lie side by side from `start`. Between two
    /// lines of the lattice, the columns' share of the work is the same for every row, so it is done once.
    #[inline(always)]
    pub(super) fn add_rows<S: Simd>(&self, simd: S, start: [i32; 2], out: &mut Strips) {
        let (depth, strips) = (out.depth, &mut out.rows);
        let (mut row_cells, mut v) = ([[0; POINTS]; MOST_ROWS / POINTS], [[0.0; POINTS]; MOST_ROWS / POINTS]);
        let mut fade_v = v;
        for part in 0..depth.div_ceil(POINTS) {
            (row_cells[part], v[part]) = self.split(1, start[1].wrapping_add((part * POINTS) as i32));
            fade_v[part] = fade(Lanes::load_array(simd, v[part])).to_array();
        }
        let (row_cells, v, fade_v) = (&row_cells.as_flattened()[..depth], v.as_flattened(), fade_v.as_flattened());
        // For each line, the first row that is not north of it.
        let (first, mut ends) = (row_cells[0], [0; 256]);
        for (row, cell) in (1..).zip(row_cells) {
            ends[usize::from(cell.wrapping_sub(first).wrapping_add(1))] = row as u8;
        }
        let lines = row_cells[depth - 1].wrapping_sub(first) + 2;

        let west = self.split(0, start[0]).0[0];
        let nodes = ((strips.len() / depth * POINTS) as f64 * self.frequency) as usize + 3;
        out.lines.resize(out.lines.len().max(lines.next_multiple_of(2).into()), [[0.0; NODES]; 3]);
        for (line, pair) in (0..lines).step_by(2).zip(out.lines.as_chunks_mut().0) {
            self.look_up(simd, [west, first.wrapping_add(line)], nodes, pair);
        }

        for (column, strip) in (0..).step_by(POINTS).zip(strips.chunks_exact_mut(depth)) {
            let (cells, u) = self.split(0, start[0].wrapping_add(column));
            let columns = LineColumns::new(simd, cells.map(|cell| cell.wrapping_sub(west)), u);
            let (mut north, mut done) = ([columns.u; 2], 0);
            for (line, gradients) in (0..lines).zip(&out.lines) {
                let south = columns.along(simd, gradients);
                let ([height, slope], end) = (north, usize::from(ends[usize::from(line)]));
                let (rise, turn) = (south[0] - south[1] - height, south[1] - slope);
                for ((StripRow(sums), &v), &fade_v) in
                    strip[done..end].iter_mut().zip(&v[done..end]).zip(&fade_v[done..end])
                {
                    let sum = slope.mul_add(v, height + Lanes::load_array(simd, *sums));
                    turn.mul_add(v, rise).mul_add(fade_v, sum).store_array(sums);
                }
                (north, done) = (south, end);
            }
        }
    }

    /// The lattice cells of adjacent quarts along one axis, and how far into them they lie.
    #[inline(always)]
    fn split(&self, axis: usize, first: i32) -> ([u8; POINTS], [f32; POINTS]) {
        let (mut cells, mut within) = ([0; POINTS], [0.0; POINTS]);
        for steps in 0..POINTS {
            let at = (f64::from(first) + f64::from(steps as i32)) * self.frequency + self.origin[axis];
            (cells[steps], within[steps]) = (low_byte(at.floor()), (at - at.floor()) as f32);
        }
        (cells, within)
    }

    /// Looks up the gradients at `nodes` nodes from (u, v), on that line of the lattice and the next.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, [u, v]: [u8; 2], nodes: usize, lines: &mut [Line; 2]) {
        for first in (0..nodes).step_by(POINTS) {
            let (mut lower, mut upper) = ([0; POINTS], [0; POINTS]);
            for ((node, lower), upper) in (first..nodes).zip(&mut lower).zip(&mut upper) {
                let [below, _, above, _] = self.rows[usize::from(u.wrapping_add(node as u8))];
                *lower = self.gradients[0][usize::from(below.wrapping_add(v))].into();
                *upper = self.gradients[1][usize::from(above.wrapping_add(v))].into();
            }
            let words = [u32x16::load_array(simd, lower), u32x16::load_array(simd, upper)];
            for (south, line) in lines.iter_mut().enumerate() {
                for (component, values) in line.iter_mut().enumerate() {
                    self.component(words, south, component).store_slice(&mut values[first..][..POINTS]);
                }
            }
        }
    }

    /// [`corners`](Self::corners) for each point.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, u: [i32; POINTS], v: [i32; POINTS]) -> [u32x16<S>; 2] {
        let (mut lower, mut upper) = ([0; POINTS], [0; POINTS]);
        for point in 0..POINTS {
            [lower[point], upper[point]] = self.corners(u[point] as u8, v[point] as u8);
        }
        [u32x16::load_array(simd, lower), u32x16::load_array(simd, upper)]
    }

    /// The noise that one corner contributes to a point that is (u, v) from it.
    #[inline(always)]
    fn corner<S: Simd, const CORNER: usize>(&self, words: [u32x16<S>; 2], u: Lanes<S>, v: Lanes<S>) -> Lanes<S> {
        let along_v = self.component(words, CORNER, 1).mul_add(v, self.component(words, CORNER, 2));
        self.component(words, CORNER, 0).mul_add(u, along_v)
    }

    #[inline(always)]
    fn component<S: Simd>(&self, [lower, upper]: [u32x16<S>; 2], corner: usize, component: usize) -> Lanes<S> {
        let shift = shift_to_top(corner, component);
        let upper = Lanes::from_bits(upper << shift & TOP_BITS) * self.shares[1][component / 2];
        Lanes::from_bits(lower << shift & TOP_BITS).mul_add(self.shares[0][component / 2], upper)
    }
}

#[inline(always)]
fn plane<S: Simd>([along_u, along_v, height]: &[f32; 3], u: Lanes<S>, v: Lanes<S>) -> Lanes<S> {
    u.mul_add(*along_u, v.mul_add(*along_v, *height))
}

/// A whole number modulo 256. Adding 1.5 × 2⁵² leaves it in the low bits, which is cheaper than a checked cast.
#[inline(always)]
fn low_byte(whole: f64) -> u8 {
    (whole + (3_u64 << 51) as f64).to_bits() as u8
}
