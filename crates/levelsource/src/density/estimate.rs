//! The fast path for the density field. Only the density's sign matters, so each node is computed only as far as
//! needed:
//!
//! 1. The four strongest octaves of both limit noises leave little room for the rest, and most nodes are settled by that.
//! 2. The corners of a cell that holds both rock and air get all octaves of the selector and of the limits that it
//!    picks, in single precision.
//! 3. A cell in which a block comes within that precision's error of zero is redone as the game does it.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::{Axis, PerlinEstimate};

use super::{ChunkDensity, DensityField, Slide};
use crate::ground::{Ground, below, ones};

/// The sum of the amplitudes of a noise's finest octaves.
const fn amplitude(octaves: u32) -> f32 {
    (1 << octaves) as f32
}

/// The noise at a node lies within `error` of `value`.
#[derive(Clone, Copy, Default)]
struct NoiseEstimate {
    value: f32,
    error: f32,
}

/// How many of a limit noise's 16 octaves are weak.
const WEAK: usize = 12;
const SHARE_ERROR: f32 = PerlinEstimate::ERROR * amplitude(8) / 20.0;
/// The error that rounding can add to a blend or an interpolation, for each unit of its largest input: 32 in 2²⁴.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

const LANES: usize = PerlinEstimate::LANES;

/// The noise estimates so far for eight columns of nodes, which lie side by side along z.
struct Slab<const N: usize> {
    columns: [[NoiseEstimate; N]; LANES],
    /// For each limit noise and each y, the sum of its strong octaves.
    strong: [[[f32; LANES]; N]; 2],
}

impl<const N: usize> Slab<N> {
    #[inline(always)]
    fn store<S: Simd>(&mut self, y: usize, values: f32x8<S>, errors: f32x8<S>) {
        for (lane, column) in self.columns.iter_mut().enumerate() {
            column[y] = NoiseEstimate { value: values[lane], error: errors[lane] };
        }
    }
}

/// The noise at the nodes of an area, which neighbouring chunks share if they are filled z outer and x inner.
pub(super) struct Estimates<'a, const N: usize, const BYTES: usize> {
    field: &'a DensityField<N, BYTES>,
    area: ChunkArea,
    limits: [PerlinEstimate<'a>; 2],
    selector: PerlinEstimate<'a>,
    /// The reciprocals of the limit noises' divisors.
    gains: [f32; 2],
    /// The most that the weak octaves can add.
    weak_octaves: f32,
    /// The error of a limit noise with all its octaves.
    limit_error: f32,
    /// For each x, the slabs of the two rows of lanes that a chunk can touch, each with its row once it has one.
    slabs: Vec<[(Option<usize>, Slab<N>); 2]>,
}

impl<'a, const N: usize, const BYTES: usize> Estimates<'a, N, BYTES> {
    const CELLS: usize = DensityField::<N, BYTES>::CELLS;
    const CELL_WIDTH: usize = DensityField::<N, BYTES>::CELL_WIDTH;
    const CELL_HEIGHT: usize = DensityField::<N, BYTES>::CELL_HEIGHT;

    /// Prepares the estimates for an area. `None` in the Far Lands.
    #[inline(always)]
    pub(super) fn new(field: &'a DensityField<N, BYTES>, area: ChunkArea) -> Option<Self> {
        let [width, depth] = [area.width, area.depth].map(|chunks| chunks as usize * Self::CELLS + 1);
        let (limit_step, selector_step) = (field.layout.limit_step, field.layout.selector_step);
        let mut estimates = Vec::with_capacity(3);
        let noises = field.limits.iter().zip([limit_step; 2]).chain([(&field.selector, selector_step)]);
        for (noise, [east, up, south]) in noises {
            let x = Axis::new(area.x * Self::CELLS as i32, width, east);
            let z = Axis::new(area.z * Self::CELLS as i32, depth, south);
            estimates.push(PerlinEstimate::new(noise, x, Axis::new(0, N, up), z)?);
        }
        let [low, high, selector] = estimates.try_into().ok()?;
        let blank = || (None, Slab { columns: [[NoiseEstimate::default(); N]; LANES], strong: [[[0.0; LANES]; N]; 2] });
        let slabs = (0..width).map(|_| [blank(), blank()]).collect();
        let gains = field.layout.limit_divisors.map(f32::recip);
        let gain = gains[0].max(gains[1]);
        // The spare 1 is far more than any rounding.
        let weak_octaves = PerlinEstimate::LIMIT * amplitude(WEAK as u32) * gain + 1.0;
        let limit_error = PerlinEstimate::ERROR * amplitude(16) * gain;
        Some(Self { field, area, limits: [low, high], selector, gains, weak_octaves, limit_error, slabs })
    }

    /// Adds the rock of a chunk to `ground`.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        pos: ChunkPos,
        relief: &ChunkDensity<N>,
        ground: &mut Ground<BYTES>,
    ) {
        let side = Self::CELLS + 1;
        let corner = [pos.x - self.area.x, pos.z - self.area.z].map(|chunks| chunks as usize * Self::CELLS);
        let node = |column: usize| [corner[0] + column / side, corner[1] + column % side];
        let needed = relief.thresholds.map_or(0.0, |thresholds| thresholds.iter().copied().fold(0.0, f64::max));

        // For each column: a bit for each node that is surely rock, and one for each that is surely open.
        let mut signs = [[0; 2]; 25];
        for (column, density_offset) in relief.density_offset.iter().enumerate() {
            let [x, z] = node(column);
            let [mut rock, mut open] = [0; 2];
            if self.slabs[x][z / LANES % 2].0 != Some(z / LANES) {
                simd.vectorize(
                    #[inline(always)]
                    || self.bound(simd, x, z / LANES),
                );
            }
            for (y, (noise, density_offset)) in self.column(x, z).iter().zip(density_offset).enumerate() {
                let [is_rock, is_open] = self.sign(*noise, *density_offset, y, needed);
                (rock, open) = (rock | is_rock, open | is_open);
            }
            for y in ones(!(rock | open) & below(N as u32) as u64) {
                let noise = self.refine(simd, x, y, z);
                let [is_rock, is_open] = self.sign(noise, density_offset[y], y, needed);
                (rock, open) = (rock | is_rock, open | is_open);
            }
            signs[column] = [rock, open];
        }

        for (x, z) in (0..Self::CELLS).flat_map(|x| (0..Self::CELLS).map(move |z| (x, z))) {
            let corners = [0, 1, side, side + 1].map(|corner| x * side + z + corner);
            let [rock, open] = [0, 1].map(|sign| {
                let nodes = corners.iter().fold(u64::MAX, |nodes, column| nodes & signs[*column][sign]);
                nodes & nodes >> 1
            });
            let solid = Self::layers_of(rock);
            for column in Self::stack(x, z) {
                ground.rock[column] = solid;
            }
            for cell in ones(!(rock | open) & below(N as u32 - 1) as u64) {
                let (mut densities, mut tolerance) = ([[0.0; 2]; 4], 0.0_f32);
                for (ends, column) in densities.iter_mut().zip(corners) {
                    for (density, y) in ends.iter_mut().zip(cell..) {
                        let [node_x, node_z] = node(column);
                        let noise = self.refine(simd, node_x, y, node_z);
                        let (value, error) = self.density(noise, relief.density_offset[column][y], y);
                        *density = value as f32;
                        tolerance = tolerance.max(error as f32 + density.abs() * ROUNDING);
                    }
                }
                if Self::fill_cell(simd, [x, cell, z], densities, relief, ground) <= tolerance {
                    self.field.fill_box(pos, [x, cell, z], [1; 3], relief, ground);
                }
            }
        }
    }

    /// A column's rock, given a bit for each of its cells that is all rock.
    #[inline(always)]
    fn layers_of(cells: u64) -> [u8; BYTES] {
        let whole = below(Self::CELL_HEIGHT as u32) as u8;
        let per_byte = 8 / Self::CELL_HEIGHT;
        let mut bytes = [0; BYTES];
        for (first, byte) in (0..).step_by(per_byte).zip(&mut bytes) {
            for cell in 0..per_byte {
                *byte |= ((cells >> (first + cell) & 1) as u8 * whole) << (cell * Self::CELL_HEIGHT);
            }
        }
        bytes
    }

    /// The columns of blocks in one stack of cells, x outer and z inner.
    #[inline(always)]
    fn stack(x: usize, z: usize) -> impl Iterator<Item = usize> {
        let width = Self::CELL_WIDTH;
        (0..width * width).map(move |at| (z * width + at % width) * 16 + x * width + at / width)
    }

    /// The density at a node, and its error.
    #[inline(always)]
    fn density(&self, noise: NoiseEstimate, density_offset: f64, y: usize) -> (f64, f64) {
        let Slide { keep, add } = self.field.layout.slides[y];
        (
            (f64::from(noise.value) + self.field.layout.bias + density_offset) * keep + add,
            f64::from(noise.error) * keep.abs(),
        )
    }

    /// Two masks: bit y of the first is set if the node is surely rock, and bit y of the second if it is surely open.
    #[inline(always)]
    fn sign(&self, noise: NoiseEstimate, density_offset: f64, y: usize, needed: f64) -> [u64; 2] {
        /// A margin that exceeds the error of the game's own interpolation.
        const SLACK: f64 = 1e-6;
        let (value, error) = self.density(noise, density_offset, y);
        [u64::from(value - error > needed + SLACK) << y, u64::from(value + error < -SLACK) << y]
    }

    #[inline(always)]
    fn column(&self, x: usize, z: usize) -> &[NoiseEstimate; N] {
        &self.slabs[x][z / LANES % 2].1.columns[z % LANES]
    }

    /// Fills a slab with first estimates from the strong octaves alone.
    #[inline(always)]
    fn bound<S: Simd>(&mut self, simd: S, x: usize, row: usize) {
        let (held, slab) = &mut self.slabs[x][row % 2];
        *held = Some(row);
        for (strong, limit) in slab.strong.iter_mut().zip(&self.limits) {
            *strong = limit.rows(simd, WEAK..16, [x, row]);
        }
        for y in 0..N {
            let low = f32x8::load_array(simd, slab.strong[0][y]) * (self.gains[0] * 0.5);
            let high = f32x8::load_array(simd, slab.strong[1][y]) * (self.gains[1] * 0.5);
            slab.store(y, low + high, (low - high).abs() + self.weak_octaves);
        }
    }

    /// A node's noise from all its octaves.
    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, x: usize, y: usize, z: usize) -> NoiseEstimate {
        if self.column(x, z)[y].error >= self.weak_octaves {
            simd.vectorize(
                #[inline(always)]
                || self.refine_row(simd, [x, y, z / LANES]),
            );
        }
        self.column(x, z)[y]
    }

    #[inline(always)]
    fn refine_row<S: Simd>(&mut self, simd: S, at @ [x, y, row]: [usize; 3]) {
        let share = self.selector.row(simd, 0..8, at) / 20.0 + 0.5;
        let (only_low, only_high) = (share.simd_lt(-SHARE_ERROR), share.simd_gt(1.0 + SHARE_ERROR));
        let (mut limits, (_, slab)) = ([share; 2], &mut self.slabs[x][row % 2]);
        for (limit, (values, unused)) in limits.iter_mut().zip([only_high, only_low]).enumerate() {
            if !unused.all_true() {
                let strong = f32x8::load_array(simd, slab.strong[limit][y]);
                *values = (self.limits[limit].row(simd, 0..WEAK, at) + strong) * self.gains[limit];
            }
        }
        let (low, high) = (only_high.select(limits[1], limits[0]), only_low.select(limits[0], limits[1]));
        let error = (high - low).abs() * SHARE_ERROR + low.abs().max(high.abs()) * (ROUNDING / 4.0) + self.limit_error;
        slab.store(y, low + (high - low) * share.max(0.0).min(1.0), error);
    }

    /// Adds the rock of one cell, a lane for each layer. Returns how near to its threshold any block came.
    #[inline(always)]
    fn fill_cell<S: Simd>(
        simd: S,
        [x, cell, z]: [usize; 3],
        densities: [[f32; 2]; 4],
        relief: &ChunkDensity<N>,
        ground: &mut Ground<BYTES>,
    ) -> f32 {
        let up = f32x8::from_fn(simd, |lane| (lane % Self::CELL_HEIGHT) as f32 / Self::CELL_HEIGHT as f32);
        let mut edges = [up; 4];
        for (edge, [bottom, top]) in edges.iter_mut().zip(densities) {
            *edge = up * (top - bottom) + bottom;
        }
        let mut nearest = f32x8::splat(simd, f32::MAX);
        let (y, width) = (cell * Self::CELL_HEIGHT, Self::CELL_WIDTH);
        let first = (z * 16 + x) * width;
        let columns = &mut ground.rock[first..][..(width - 1) * 16 + width];
        for east in 0..width {
            let north_side = (edges[2] - edges[0]).mul_add(east as f32 / width as f32, edges[0]);
            let across = (edges[3] - edges[1]).mul_add(east as f32 / width as f32, edges[1]) - north_side;
            for south in 0..width {
                let (column, mut excess) = (south * 16 + east, across.mul_add(south as f32 / width as f32, north_side));
                if let Some(thresholds) = relief.thresholds {
                    excess -= thresholds[first + column] as f32;
                }
                nearest = nearest.min(excess.abs());
                let layers = excess.simd_gt(0.0).to_bitmask() as u8 & below(Self::CELL_HEIGHT as u32) as u8;
                columns[column][y / 8 % BYTES] |= layers << (y % 8);
            }
        }
        nearest.reduce_min()
    }
}
