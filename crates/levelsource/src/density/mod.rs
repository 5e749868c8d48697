//! The density field that shapes the overworld, the Nether and the End: rock is where it is positive.
//!
//! It is computed at the nodes of a coarse grid and interpolated within each cell. This module does so as the game
//! does, step by step.

use worldloom_model::ChunkPos;
use worldloom_noise::{Axis, Coordinates, JavaRandom, PerlinNoise};

use crate::ground::{Ground, HEIGHT};

/// The distance between nodes in the finest octave, in most directions.
pub(crate) const STEP: f64 = 684.412;

/// Pulls the density of one layer toward a fixed value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    keep: f64,
    add: f64,
}

impl Slide {
    pub(crate) const NONE: Self = Self { keep: 1.0, add: 0.0 };

    /// Goes `share` of the way to `target`. A share of 0 or less does nothing.
    pub(crate) fn toward(target: f64, share: f32) -> Self {
        let share = f64::from(share);
        if share > 0.0 { Self { keep: 1.0 - share, add: target * share } } else { Self::NONE }
    }

    /// The slide to air that closes the overworld and the Nether over their last three nodes.
    pub(crate) fn ceiling(node: usize) -> Self {
        Self::toward(-10.0, (node as f32 - 13.0) / 3.0)
    }
}

/// The fixed numbers of a density field that has `N` nodes in a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout<const N: usize> {
    /// The limit noises' step, across and up.
    pub(crate) limit_step: [f64; 2],
    /// The selector's.
    pub(crate) selector_step: [f64; 2],
    /// Added to the noise everywhere.
    pub(crate) bias: f64,
    pub(crate) slides: [Slide; N],
    /// PARITY: whether each row starts one step back and then steps forward, which rounds differently.
    pub(crate) steps_back: bool,
}

/// What a chunk adds to the noise.
pub(crate) struct Relief<'a, const N: usize> {
    /// For each column of nodes, x outer and z inner: what is added at each node.
    pub(crate) lift: &'a [[f64; N]],
    /// For each column of blocks: the density that rock needs, if that is not 0. It is never negative.
    pub(crate) thresholds: Option<&'a [f64; 256]>,
}

/// Two limit noises, and a selector that blends between them.
pub(crate) struct DensityField<const N: usize> {
    limits: [PerlinNoise; 2],
    selector: PerlinNoise,
    layout: Layout<N>,
}

impl<const N: usize> DensityField<N> {
    /// The height of a cell: 8, or 4 in the End.
    const CELL_HEIGHT: usize = HEIGHT as usize / (N - 1);
    /// The width of a cell: 4, or 8 in the End.
    const CELL_WIDTH: usize = 32 / Self::CELL_HEIGHT;
    /// The cells along a chunk's side.
    const CELLS: usize = 16 / Self::CELL_WIDTH;

    pub(crate) fn new(random: &mut JavaRandom, coordinates: Coordinates, layout: Layout<N>) -> Self {
        let limits = [16, 16].map(|octaves| PerlinNoise::new(random, octaves, coordinates));
        Self { limits, selector: PerlinNoise::new(random, 8, coordinates), layout }
    }

    /// Adds the rock of a chunk to `ground`.
    pub(crate) fn fill(&self, pos: ChunkPos, relief: &Relief<N>, ground: &mut Ground) {
        let side = Self::CELLS + 1;
        let columns: Vec<_> = (0..side * side).map(|at| self.column(pos, at / side, at % side, relief)).collect();
        for (x, z) in (0..Self::CELLS).flat_map(|x| (0..Self::CELLS).map(move |z| (x, z))) {
            let corners = [0, 1, side, side + 1].map(|corner| columns[x * side + z + corner]);
            self.fill_stack(x, z, &corners, relief, ground);
        }
    }

    /// The density at the nodes of one of a chunk's columns.
    fn column(&self, pos: ChunkPos, x: usize, z: usize, relief: &Relief<N>) -> [f64; N] {
        let sample = |noise: &PerlinNoise, [across, up]: [f64; 2]| {
            let axis = |chunk: i32, node| Axis::new(chunk * Self::CELLS as i32, Self::CELLS + 1, across).part(node, 1);
            let mut values = [0.0; N];
            noise.fill_3d(axis(pos.x, x), Axis::new(0, N, up), axis(pos.z, z), &mut values);
            values
        };
        let [low, high] = self.limits.each_ref().map(|limit| sample(limit, self.layout.limit_step));
        let selector = sample(&self.selector, self.layout.selector_step);
        std::array::from_fn(|y| {
            let (low, high) = (low[y] / 512.0, high[y] / 512.0);
            let noise = match (selector[y] / 10.0 + 1.0) / 2.0 {
                share if share < 0.0 => low,
                share if share > 1.0 => high,
                share => low + (high - low) * share,
            };
            let Slide { keep, add } = self.layout.slides[y];
            (noise + self.layout.bias + relief.lift[x * (Self::CELLS + 1) + z][y]) * keep + add
        })
    }

    /// Sets the rock of one stack of cells from its corners: north-west, south-west, north-east, south-east.
    fn fill_stack(&self, x: usize, z: usize, corners: &[[f64; N]; 4], relief: &Relief<N>, ground: &mut Ground) {
        let (across, up) = (1.0 / Self::CELL_WIDTH as f64, 1.0 / Self::CELL_HEIGHT as f64);
        for cell in 0..N - 1 {
            let mut level = corners.each_ref().map(|corner| corner[cell]);
            let rise = corners.each_ref().map(|corner| (corner[cell + 1] - corner[cell]) * up);
            for y in (cell * Self::CELL_HEIGHT..).take(Self::CELL_HEIGHT) {
                let [mut north, mut south, north_east, south_east] = level;
                let (north_step, south_step) = ((north_east - north) * across, (south_east - south) * across);
                for x in (x * Self::CELL_WIDTH..).take(Self::CELL_WIDTH) {
                    let step = (south - north) * across;
                    let mut density = if self.layout.steps_back { north - step + step } else { north };
                    for column in (z * Self::CELL_WIDTH..).take(Self::CELL_WIDTH).map(|z| z * 16 + x) {
                        let is_rock = density > relief.thresholds.map_or(0.0, |thresholds| thresholds[column]);
                        ground.rock[column] = ground.rock[column] & !(1 << y) | u128::from(is_rock) << y;
                        density += step;
                    }
                    (north, south) = (north + north_step, south + south_step);
                }
                level = std::array::from_fn(|corner| level[corner] + rise[corner]);
            }
        }
    }
}
