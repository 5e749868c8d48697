//! The fast way to the same rock. Only the density's sign matters, so each node is worked out only as far as needed:
//!
//! 1. Far from the ground level, no noise can outweigh the lift.
//! 2. Nearer, the four strongest octaves of both limit noises leave little room for the rest.
//! 3. The corners of a cell that holds both rock and air get all octaves of the selector and of the limits that it
//!    picks, in single precision.
//! 4. A cell in which a block comes within that precision's error of zero is redone as the game does it.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::{Axis, LaneGrid, OctaveLanes, PerlinNoise};

use super::{DensityField, Layout, Relief, Slide};
use crate::ground::{Ground, below, ones};

/// What the limit noises are divided by.
const LIMIT_DIVISOR: f32 = 512.0;

/// The sum of the amplitudes of a noise's finest octaves.
const fn amplitude(octaves: u32) -> f32 {
    (1 << octaves) as f32
}

/// The noise at a node lies within `error` of `value`.
#[derive(Clone, Copy)]
struct Estimate {
    value: f32,
    error: f32,
}

const UNKNOWN: Estimate = Estimate { value: 0.0, error: OctaveLanes::LIMIT * amplitude(16) / LIMIT_DIVISOR };
/// What the twelve weaker octaves can add. The spare 1 is far more than any rounding.
const WEAK_OCTAVES: f32 = OctaveLanes::LIMIT * amplitude(12) / LIMIT_DIVISOR + 1.0;
const LIMIT_ERROR: f32 = OctaveLanes::ERROR * amplitude(16) / LIMIT_DIVISOR;
const SHARE_ERROR: f32 = OctaveLanes::ERROR * amplitude(8) / 20.0;
/// What rounding can add to a blend or an interpolation, for each unit of its largest input: 32 in 2²⁴.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// The field's octaves in groups of eight, as `T`.
pub(super) struct Banks<T> {
    /// The four strongest of the low limit, and of the high one.
    strong: T,
    selector: T,
    /// Each limit's finer and broader half.
    limits: [[T; 2]; 2],
}

impl Banks<OctaveLanes> {
    pub(super) fn new<const N: usize>(limits: &[PerlinNoise; 2], selector: &PerlinNoise, layout: &Layout<N>) -> Self {
        let [limit_y, selector_y] = [layout.limit_step, layout.selector_step].map(|[_, up]| Axis::new(0, N, up));
        let eight = |noise, first, y| OctaveLanes::new(std::array::from_fn(|lane| (noise, first + lane)), y);
        Self {
            strong: OctaveLanes::new(std::array::from_fn(|lane| (&limits[lane / 4], 12 + lane % 4)), limit_y),
            selector: eight(selector, 0, selector_y),
            limits: limits.each_ref().map(|limit| [0, 8].map(|first| eight(limit, first, limit_y))),
        }
    }
}

/// What is known so far about the noise at the nodes of an area. Neighbouring chunks share it.
pub(super) struct Estimates<'a, const N: usize> {
    field: &'a DensityField<N>,
    area: ChunkArea,
    grids: Banks<LaneGrid<'a>>,
    /// Columns run x outer, z inner.
    columns: Vec<[Estimate; N]>,
    stride: usize,
}

impl<'a, const N: usize> Estimates<'a, N> {
    const CELLS: usize = DensityField::<N>::CELLS;
    const CELL_WIDTH: usize = DensityField::<N>::CELL_WIDTH;
    const CELL_HEIGHT: usize = DensityField::<N>::CELL_HEIGHT;

    /// `None` in the Far Lands.
    pub(super) fn new(field: &'a DensityField<N>, area: ChunkArea) -> Option<Self> {
        let [width, stride] = [area.width, area.depth].map(|chunks| chunks as usize * Self::CELLS + 1);
        let grid = |lanes: &'a OctaveLanes, [across, _]: [f64; 2]| {
            let axis = |chunk: i32, nodes| Axis::new(chunk * Self::CELLS as i32, nodes, across);
            lanes.grid(axis(area.x, width), axis(area.z, stride))
        };
        let (banks, Layout { limit_step, selector_step, .. }) = (&field.banks, field.layout);
        let halves =
            |[finer, broader]: &'a [OctaveLanes; 2]| Some([grid(finer, limit_step)?, grid(broader, limit_step)?]);
        let limits = [halves(&banks.limits[0])?, halves(&banks.limits[1])?];
        let (strong, selector) = (grid(&banks.strong, limit_step)?, grid(&banks.selector, selector_step)?);
        let columns = vec![[UNKNOWN; N]; width * stride];
        Some(Self { field, area, grids: Banks { strong, selector, limits }, columns, stride })
    }

    /// Adds the rock of a chunk to `ground`.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, pos: ChunkPos, relief: &Relief<N>, ground: &mut Ground) {
        let side = Self::CELLS + 1;
        let corner = [pos.x - self.area.x, pos.z - self.area.z].map(|chunks| chunks as usize * Self::CELLS);
        let node = |column: usize| [corner[0] + column / side, corner[1] + column % side];
        let needed = relief.thresholds.map_or(0.0, |thresholds| thresholds.iter().copied().fold(0.0, f64::max));

        // For each column: a bit for each node that is surely rock, and one for each that is surely open.
        let mut signs = [[0; 2]; 25];
        for (column, lift) in relief.lift.iter().enumerate() {
            let [x, z] = node(column);
            let [mut rock, mut open] = [0; 2];
            for (y, (noise, lift)) in self.columns[x * self.stride + z].iter().zip(lift).enumerate() {
                let [is_rock, is_open] = self.sign(*noise, *lift, y, needed);
                (rock, open) = (rock | is_rock, open | is_open);
            }
            for refine in [false, true] {
                for y in ones(!(rock | open) & below(N as u32) as u64) {
                    let noise = if refine { self.refine(simd, x, y, z) } else { self.bound(simd, x, y, z) };
                    let [is_rock, is_open] = self.sign(noise, lift[y], y, needed);
                    (rock, open) = (rock | is_rock, open | is_open);
                }
            }
            signs[column] = [rock, open];
        }

        for (x, z) in (0..Self::CELLS).flat_map(|x| (0..Self::CELLS).map(move |z| (x, z))) {
            let corners = [0, 1, side, side + 1].map(|corner| x * side + z + corner);
            let [rock, open] = [0, 1].map(|sign| {
                let nodes = corners.iter().fold(u64::MAX, |nodes, column| nodes & signs[*column][sign]);
                nodes & nodes >> 1
            });
            let solid =
                ones(rock).fold(0, |solid, cell| solid | below(Self::CELL_HEIGHT as u32) << (cell * Self::CELL_HEIGHT));
            for column in Self::stack(x, z) {
                ground.set_rock(column, solid);
            }
            for cell in ones(!(rock | open) & below(N as u32 - 1) as u64) {
                let (mut densities, mut tolerance) = ([[0.0; 2]; 4], 0.0_f32);
                for (ends, column) in densities.iter_mut().zip(corners) {
                    for (density, y) in ends.iter_mut().zip(cell..) {
                        let [node_x, node_z] = node(column);
                        let noise = self.refine(simd, node_x, y, node_z);
                        let (value, error) = self.density(noise, relief.lift[column][y], y);
                        *density = value as f32;
                        tolerance = tolerance.max(error as f32 + density.abs() * ROUNDING);
                    }
                }
                if Self::fill_cell(simd, [x, cell, z], densities, relief, ground) <= tolerance {
                    self.field.redo_cell(pos, [x, cell, z], relief, ground);
                }
            }
        }
    }

    /// The columns of blocks in one stack of cells, x outer and z inner.
    #[inline(always)]
    fn stack(x: usize, z: usize) -> impl Iterator<Item = usize> {
        let width = Self::CELL_WIDTH;
        (0..width * width).map(move |at| (z * width + at % width) * 16 + x * width + at / width)
    }

    /// The density at a node, and its error.
    #[inline(always)]
    fn density(&self, noise: Estimate, lift: f64, y: usize) -> (f64, f64) {
        let Slide { keep, add } = self.field.layout.slides[y];
        ((f64::from(noise.value) + self.field.layout.bias + lift) * keep + add, f64::from(noise.error) * keep.abs())
    }

    /// Bit y of the first is set if the node is surely rock, and of the second if it is surely open.
    #[inline(always)]
    fn sign(&self, noise: Estimate, lift: f64, y: usize, needed: f64) -> [u64; 2] {
        /// More than the game's own interpolation can be off by.
        const SLACK: f64 = 1e-6;
        let (value, error) = self.density(noise, lift, y);
        [u64::from(value - error > needed + SLACK) << y, u64::from(value + error < -SLACK) << y]
    }

    /// Narrows an unknown node to what its strong octaves allow.
    #[inline(always)]
    fn bound<S: Simd>(&mut self, simd: S, x: usize, y: usize, z: usize) -> Estimate {
        let estimate = &mut self.columns[x * self.stride + z][y];
        if estimate.error == UNKNOWN.error {
            let (low, high) = self.grids.strong.sample(simd, x, y, z).split();
            let (low, high) = (low.reduce_sum() / LIMIT_DIVISOR, high.reduce_sum() / LIMIT_DIVISOR);
            *estimate = Estimate { value: (low + high) / 2.0, error: (low - high).abs() / 2.0 + WEAK_OCTAVES };
        }
        *estimate
    }

    /// A node's noise from all its octaves.
    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, x: usize, y: usize, z: usize) -> Estimate {
        let estimate = &mut self.columns[x * self.stride + z][y];
        if estimate.error >= WEAK_OCTAVES {
            let share = self.grids.selector.sample(simd, x, y, z).reduce_sum() / 20.0 + 0.5;
            let picked = usize::from(share > 1.0 + SHARE_ERROR)..=usize::from(share >= -SHARE_ERROR);
            let mut limits = [0.0; 2];
            for limit in picked.clone() {
                let [finer, broader] = &self.grids.limits[limit];
                limits[limit] =
                    (finer.sample(simd, x, y, z) + broader.sample(simd, x, y, z)).reduce_sum() / LIMIT_DIVISOR;
            }
            let (low, high) = (limits[*picked.start()], limits[*picked.end()]);
            let error = LIMIT_ERROR + (high - low).abs() * SHARE_ERROR + low.abs().max(high.abs()) * ROUNDING / 4.0;
            *estimate = Estimate { value: low + (high - low) * share.clamp(0.0, 1.0), error };
        }
        *estimate
    }

    /// Adds the rock of one cell, a lane for each layer. Returns how near to its threshold any block came.
    #[inline(always)]
    fn fill_cell<S: Simd>(
        simd: S,
        [x, cell, z]: [usize; 3],
        densities: [[f32; 2]; 4],
        relief: &Relief<N>,
        ground: &mut Ground,
    ) -> f32 {
        let up = f32x8::from_fn(simd, |lane| (lane % Self::CELL_HEIGHT) as f32 / Self::CELL_HEIGHT as f32);
        let mut edges = [up; 4];
        for (edge, [bottom, top]) in edges.iter_mut().zip(densities) {
            *edge = up * (top - bottom) + bottom;
        }
        let mut nearest = f32x8::splat(simd, f32::MAX);
        for (at, column) in Self::stack(x, z).enumerate() {
            let [east, south] =
                [at / Self::CELL_WIDTH, at % Self::CELL_WIDTH].map(|step| step as f32 / Self::CELL_WIDTH as f32);
            let north_side = edges[0] + (edges[2] - edges[0]) * east;
            let south_side = edges[1] + (edges[3] - edges[1]) * east;
            let threshold = relief.thresholds.map_or(0.0, |thresholds| thresholds[column] as f32);
            let excess = north_side + (south_side - north_side) * south - threshold;
            nearest = nearest.min(excess.abs());
            let (y, layers) = (cell * Self::CELL_HEIGHT, excess.simd_gt(0.0).to_bitmask() as u8);
            ground.rock[column][y / 8] |= (layers & below(Self::CELL_HEIGHT as u32) as u8) << (y % 8);
        }
        nearest.reduce_min()
    }
}
