//! The biomes of 4×4 points at once, from estimates of their climate.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use worldloom_model::Biome;

use super::noises::{Noise, SHIFT_SCALE};
use super::{ChannelBound, Overworld, SEA_LEVEL_OFFSET, depth_gradient};
use crate::boxes::BiomeBoxes;
use crate::channel::{Channel, Climate, Span};
use crate::estimate::{Cells, Contest, EPSILON, IN_DOUBT, Lanes, POINTS, Patch, regular_extent};
use crate::spline::{land_offsets, steepest};

const UNIT: f32 = Climate::UNIT as f32;

/// What quantising can add to an error, in units: it truncates, and its f32 products round.
const QUANTISING: f32 = 1.02;

/// Bounds the rounding of the spline, in the estimate and in the full calculation together.
const SPLINE_ROUNDING: f32 = 5e-5;

/// Bounds how far the shift moves a point, in quarts.
const FARTHEST_SHIFT: f64 = 10.0;

/// One worker's state for the patches of one grid.
pub(super) struct Estimator {
    step: i32,
    y: Option<i32>,
    /// By channel, with the shift along x in depth's place, and then the shift along z.
    cells: [Cells; 7],
}

/// Each channel's estimates, and the most that they are off.
struct Estimates<S: Simd> {
    values: [Lanes<S>; 6],
    errors: [f32; 6],
}

impl Estimator {
    pub(super) fn new(step: i32, y: Option<i32>) -> Self {
        Self { step, y, cells: Default::default() }
    }

    #[inline(always)]
    pub(super) fn patch<S: Simd>(
        &mut self,
        simd: S,
        world: &Overworld,
        bounds: &[ChannelBound],
        x: i32,
        z: i32,
    ) -> Option<[Biome; POINTS]> {
        let (noises, regular) = (&world.noises, Patch::regular(simd, x, z, self.step));
        let shift = noises.sheet(Noise::SHIFT);
        let along_x = shift.sample(simd, &regular, &mut self.cells[Channel::Depth as usize]);
        let along_z = noises.upright_shift().sample(simd, &regular.transposed(), &mut self.cells[6]);
        let patch = regular.moved([along_x * SHIFT_SCALE as f32, along_z * SHIFT_SCALE as f32]);
        let extent = regular_extent(self.step) + 2.0 * FARTHEST_SHIFT;
        let blur = SHIFT_SCALE * shift.error(regular_extent(self.step), 0.0) + 2.0 * EPSILON * extent;

        let mut estimates = Estimates { values: [Lanes::splat(simd, 0.0); 6], errors: [0.0; 6] };
        let mut possible = u64::MAX;
        let bounded = bounds.iter().map(|bound| (bound.channel, Some(bound)));
        let free = Channel::NOISES.into_iter().filter(|&channel| bounds.iter().all(|bound| bound.channel != channel));
        for (channel, bound) in bounded.chain(free.map(|channel| (channel, None))) {
            let sheet = noises.sheet(Noise::of(channel));
            estimates.values[channel as usize] = sheet.sample(simd, &patch, &mut self.cells[channel as usize]);
            estimates.errors[channel as usize] = sheet.error(extent, blur) as f32;
            if let Some(bound) = bound {
                possible &= estimates.perhaps_within(bound);
                if possible == 0 {
                    return None;
                }
            }
        }
        if let Some(y) = self.y {
            estimates.add_depth(simd, y);
        }
        Some(estimates.biomes(simd, world.boxes))
    }
}

impl<S: Simd> Estimates<S> {
    /// A channel's estimates times 10,000, and how far from them the game's whole numbers can be.
    #[inline(always)]
    fn quantised(&self, channel: Channel) -> (Lanes<S>, f32) {
        (self.values[channel as usize] * UNIT, self.errors[channel as usize] * UNIT + QUANTISING)
    }

    /// A bit for each point that may be within the bound.
    #[inline(always)]
    fn perhaps_within(&self, bound: &ChannelBound) -> u64 {
        let ((values, error), mut within) = (self.quantised(bound.channel), 0);
        for span in &bound.spans {
            within |= (values.simd_ge(span.min as f32 - error) & values.simd_le(span.max as f32 + error)).to_bitmask();
        }
        within
    }

    #[inline(always)]
    fn add_depth(&mut self, simd: S, y: i32) {
        let [_, _, continentalness, erosion, _, weirdness] = self.values;
        let ridges = ((weirdness.abs() - 2.0 / 3.0).abs() - 1.0 / 3.0) * -3.0;
        let offsets = land_offsets(simd, continentalness, erosion, ridges);
        self.values[Channel::Depth as usize] = offsets + (depth_gradient(y) - SEA_LEVEL_OFFSET) as f32;

        let [_, _, inland_error, erosion_error, _, weirdness_error] = self.errors;
        let stretch = [continentalness.reduce_min() - inland_error, continentalness.reduce_max() + inland_error];
        let slopes = steepest(stretch, ridges.reduce_min() - 3.0 * weirdness_error);
        self.errors[Channel::Depth as usize] =
            slopes[0] * inland_error + slopes[1] * erosion_error + slopes[2] * 3.0 * weirdness_error + SPLINE_ROUNDING;
    }

    /// What [`BiomeBoxes::biome`] gives for every climate that is within the errors, if it is one biome.
    #[inline(always)]
    fn biomes(&self, simd: S, boxes: &BiomeBoxes) -> [Biome; POINTS] {
        let (depth, _) = self.quantised(Channel::Depth);
        let from_surface = depth.abs().min((depth - UNIT).abs());
        let mut squared = from_surface * from_surface;
        let zero = i32x16::splat(simd, 0);
        let (mut low, mut high, mut edges) = (zero, zero, zero);
        for axis in &boxes.index.axes {
            let (values, error) = self.quantised(axis.channel);
            let (mut lowest, mut highest) = (zero, zero);
            let (least, most) = (values - error, values + error);
            for &edge in &axis.edges {
                // A true lane is -1.
                lowest -= least.simd_gt(edge as f32).to_vector();
                highest -= most.simd_ge(edge as f32).to_vector();
            }
            low += lowest * axis.stride as i32;
            high += highest * axis.stride as i32;
            edges += highest - lowest;
            squared += squared_gap(values, axis.hull);
        }

        let (mut contest, caves) = (Contest::new(simd, squared), boxes.caves());
        for (place, cave) in caves.iter().enumerate() {
            let mut squared = Lanes::splat(simd, 0.0);
            for channel in Channel::ALL {
                squared += squared_gap(self.quantised(channel).0, cave.span(channel));
            }
            contest.enter(simd, place + 1, squared);
        }
        let error = self.errors.iter().sum::<f32>() * UNIT + 6.0 * QUANTISING;
        let (winners, low, high, edges) =
            (contest.winners(simd, error), low.to_array(), high.to_array(), edges.to_array());
        let mut biomes = [IN_DOUBT; POINTS];
        for (point, biome) in biomes.iter_mut().enumerate() {
            let found = match winners[point] {
                0 => boxes.index.only_biome(low[point] as usize, high[point] as usize, edges[point] as usize),
                winner => caves.get((winner - 1) as usize).map(|cave| cave.biome),
            };
            *biome = found.unwrap_or(IN_DOUBT);
        }
        biomes
    }
}

#[inline(always)]
fn squared_gap<S: Simd>(values: Lanes<S>, span: Span) -> Lanes<S> {
    let gap = values - values.max(span.min as f32).min(span.max as f32);
    gap * gap
}
