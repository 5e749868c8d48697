//! The density field that shapes the overworld, the Nether and the End: rock is where it is positive.
//!
//! The density is computed at the nodes of a coarse grid and interpolated within each cell. This module does so as the
//! game does, step by step; [`estimate`] comes to the same rock much sooner.

mod estimate;

use std::cell::OnceCell;

use fearless_simd::{Level, dispatch};
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::simd::Isa;
use worldloom_noise::{Axis, Coordinates, JavaRandom, PerlinNoise};

use self::estimate::Estimates;
use crate::ground::Ground;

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

    /// The slide to air that closes the overworld and the Nether over the last three nodes up to `height`.
    pub(crate) fn ceiling<const N: usize>(height: i32) -> [Self; N] {
        std::array::from_fn(|node| Self::toward(-10.0, ((node as i32 + 3 - height / 8) as f32 / 3.0).min(1.0)))
    }
}

/// The fixed numbers of a density field that has `N` nodes in a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DensityParams<const N: usize> {
    /// The limit noises' step along x, y and z.
    pub(crate) limit_step: [f64; 3],
    /// The selector noise's step along x, y and z.
    pub(crate) selector_step: [f64; 3],
    /// The divisors of the two limit noises.
    pub(crate) limit_divisors: [f32; 2],
    /// Added to the noise everywhere.
    pub(crate) bias: f64,
    pub(crate) slides: [Slide; N],
    /// PARITY: whether each row starts one step back and then steps forward, which rounds differently.
    pub(crate) steps_back: bool,
}

/// A chunk's own terms of the density: what it adds to the noise, and the threshold for rock.
pub(crate) struct ChunkDensity<'a, const N: usize> {
    /// The density that is added at each node, by column of nodes, x outer and z inner.
    pub(crate) density_offset: &'a [[f64; N]],
    /// For each column of blocks: the density that rock needs, if that is not 0. It is never negative.
    pub(crate) thresholds: Option<&'a [f64; 256]>,
}

/// Two limit noises, and a selector that blends between them. A column of its rock takes `BYTES`.
pub(crate) struct DensityField<const N: usize, const BYTES: usize = 16> {
    limits: [PerlinNoise; 2],
    selector: PerlinNoise,
    layout: DensityParams<N>,
}

impl<const N: usize, const BYTES: usize> DensityField<N, BYTES> {
    /// The height of a cell: 8, or 4 in the End.
    const CELL_HEIGHT: usize = BYTES * 8 / (N - 1);
    /// The width of a cell: 4, or 8 in the End.
    const CELL_WIDTH: usize = 32 / Self::CELL_HEIGHT;
    /// The cells along a chunk's side.
    const CELLS: usize = 16 / Self::CELL_WIDTH;

    pub(crate) fn new(random: &mut JavaRandom, coordinates: Coordinates, layout: DensityParams<N>) -> Self {
        let limits = [16, 16].map(|octaves| PerlinNoise::new(random, octaves, coordinates));
        let selector = PerlinNoise::new(random, 8, coordinates);
        Self { limits, selector, layout }
    }

    /// Prepares to shape the chunks of an area.
    pub(crate) fn sampler(&self, isa: Isa, area: ChunkArea) -> DensitySampler<'_, N, BYTES> {
        let fast = match isa {
            Isa::Scalar => None,
            Isa::Vector(level) => {
                dispatch!(level, _simd => Estimates::new(self, area)).map(|estimates| (level, estimates))
            }
        };
        DensitySampler { field: self, fast }
    }

    /// Sets the rock of a chunk as the game does.
    pub(crate) fn fill(&self, pos: ChunkPos, relief: &ChunkDensity<N>, ground: &mut Ground<BYTES>) {
        self.fill_box(pos, [0; 3], [Self::CELLS, N - 1, Self::CELLS], relief, ground);
    }

    /// Sets the rock of a box of cells, given by its first cell and its size in x, y and z.
    #[inline(never)]
    fn fill_box(
        &self,
        pos: ChunkPos,
        first: [usize; 3],
        size: [usize; 3],
        relief: &ChunkDensity<N>,
        ground: &mut Ground<BYTES>,
    ) {
        let [width, height, depth] = size.map(|cells| cells + 1);
        let sample = |noise: &PerlinNoise, [east, up, south]: [f64; 3]| {
            let axis = |chunk: i32, step| Axis::new(chunk * Self::CELLS as i32, Self::CELLS + 1, step);
            let (x, z) = (axis(pos.x, east).part(first[0], width), axis(pos.z, south).part(first[2], depth));
            let mut values = vec![0.0; width * height * depth];
            noise.fill_3d(x, Axis::new(0, N, up).part(first[1], height), z, &mut values);
            values
        };
        let selector = sample(&self.selector, self.layout.selector_step);
        let limits = [const { OnceCell::new() }; 2];
        let density = |[x, y, z]: [usize; 3]| {
            let at = ((x - first[0]) * depth + z - first[2]) * height + y - first[1];
            let limit = |limit: usize| {
                let values = limits[limit].get_or_init(|| sample(&self.limits[limit], self.layout.limit_step));
                values[at] / f64::from(self.layout.limit_divisors[limit])
            };
            let noise = match (selector[at] / 10.0 + 1.0) / 2.0 {
                share if share < 0.0 => limit(0),
                share if share > 1.0 => limit(1),
                share => limit(0) + (limit(1) - limit(0)) * share,
            };
            let Slide { keep, add } = self.layout.slides[y];
            (noise + self.layout.bias + relief.density_offset[x * (Self::CELLS + 1) + z][y]) * keep + add
        };
        let [xs, ys, zs] = [0, 1, 2].map(|axis| first[axis]..first[axis] + size[axis]);
        for (x, z) in xs.flat_map(|x| zs.clone().map(move |z| (x, z))) {
            for y in ys.clone() {
                let corners = std::array::from_fn(|at| [y, y + 1].map(|y| density([x + at / 2, y, z + at % 2])));
                self.fill_cell([x, y, z], corners, relief, ground);
            }
        }
    }

    /// Sets the rock of one cell from the density at the bottom and top of its corners: north-west, south-west,
    /// north-east, south-east.
    fn fill_cell(
        &self,
        [x, cell, z]: [usize; 3],
        corners: [[f64; 2]; 4],
        relief: &ChunkDensity<N>,
        ground: &mut Ground<BYTES>,
    ) {
        let (across, up) = (1.0 / Self::CELL_WIDTH as f64, 1.0 / Self::CELL_HEIGHT as f64);

        let mut level = corners.map(|[bottom, _]| bottom);
        let rise = corners.map(|[bottom, top]| (top - bottom) * up);
        for y in (cell * Self::CELL_HEIGHT..).take(Self::CELL_HEIGHT) {
            let [mut north, mut south, north_east, south_east] = level;
            let (north_step, south_step) = ((north_east - north) * across, (south_east - south) * across);
            for x in (x * Self::CELL_WIDTH..).take(Self::CELL_WIDTH) {
                let step = (south - north) * across;
                let mut density = if self.layout.steps_back { north - step + step } else { north };
                for column in (z * Self::CELL_WIDTH..).take(Self::CELL_WIDTH).map(|z| z * 16 + x) {
                    let is_rock = density > relief.thresholds.map_or(0.0, |thresholds| thresholds[column]);
                    let byte = &mut ground.rock[column][y / 8];
                    *byte = *byte & !(1 << (y % 8)) | u8::from(is_rock) << (y % 8);
                    density += step;
                }
                (north, south) = (north + north_step, south + south_step);
            }
            level = std::array::from_fn(|corner| level[corner] + rise[corner]);
        }
    }
}

/// Shapes the chunks of one area.
pub(crate) struct DensitySampler<'a, const N: usize, const BYTES: usize = 16> {
    field: &'a DensityField<N, BYTES>,
    fast: Option<(Level, Estimates<'a, N, BYTES>)>,
}

impl<const N: usize, const BYTES: usize> DensitySampler<'_, N, BYTES> {
    /// Sets the rock of a chunk's `ground`.
    pub(crate) fn fill(&mut self, pos: ChunkPos, relief: &ChunkDensity<N>, ground: &mut Ground<BYTES>) {
        match &mut self.fast {
            Some((level, estimates)) => dispatch!(*level, simd => estimates.fill(simd, pos, relief, ground)),
            None => self.field.fill(pos, relief, ground),
        }
    }
}
