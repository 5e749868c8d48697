//! Decides the biomes of 4×4 points from estimates of their climate, where the errors allow it.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use worldloom_model::Biome;

use super::{ChannelBound, SEA_LEVEL_OFFSET, depth_gradient};
use crate::boxes::{BiomeBoxes, NoiseBands};
use crate::channel::{Channel, Climate, Span};
use crate::estimate::{IN_DOUBT, Lanes, NearestTwo, POINTS};
use crate::spline::{land_offsets, steepest};

pub(super) const UNIT: f32 = Climate::UNIT as f32;

/// The error that quantising can add, in units: it truncates, and its f32 products round.
const QUANTISING: f32 = 1.02;

/// Bounds the rounding of the spline, in the estimate and in the full calculation together.
const SPLINE_ROUNDING: f32 = 5e-5;

/// One channel's estimates, times 10,000.
#[derive(Clone, Copy)]
pub(super) struct ChannelEstimate<S: Simd> {
    pub(super) values: Lanes<S>,
    /// A bound on the error of `values`.
    error: f32,
    lowest: f32,
    highest: f32,
}

impl<S: Simd> ChannelEstimate<S> {
    #[inline(always)]
    pub(super) fn new(values: Lanes<S>, error: f32) -> Self {
        Self { values, error, lowest: values.reduce_min(), highest: values.reduce_max() }
    }

    /// How far from the estimates the game's whole numbers can be.
    #[inline(always)]
    fn margin(&self) -> f32 {
        self.error + QUANTISING
    }

    /// A lower bound on every point's reading.
    #[inline(always)]
    pub(super) fn least(&self) -> f32 {
        self.lowest - self.margin()
    }

    /// An upper bound on every point's reading.
    #[inline(always)]
    pub(super) fn most(&self) -> f32 {
        self.highest + self.margin()
    }

    /// How near one of an axis's `edge_lanes` an estimate can be before its side of that edge is in doubt.
    #[inline(always)]
    fn edge_margin(&self) -> f32 {
        self.margin() - 0.5
    }

    /// The lowest and the highest band that any point may lie in.
    #[inline(always)]
    pub(super) fn bands(&self, simd: S, axis: &NoiseBands) -> (usize, usize) {
        let edges = Lanes::load_array(simd, axis.edge_lanes);
        let (below, reached) =
            (edges.simd_lt(self.lowest - self.edge_margin()), edges.simd_le(self.highest + self.edge_margin()));
        (below.to_bitmask().count_ones() as usize, reached.to_bitmask().count_ones() as usize)
    }

    /// A bit for each point whose band is in doubt.
    #[inline(always)]
    pub(super) fn near_edges(&self, simd: S, axis: &NoiseBands) -> u64 {
        let ((lowest, highest), mut near) = (self.bands(simd, axis), 0);
        for &edge in &axis.edge_lanes[lowest..highest] {
            near |= (self.values - edge).abs().simd_le(self.edge_margin()).to_bitmask();
        }
        near
    }

    /// One point's reading, or one in the same band, unless an edge is too near to tell.
    pub(super) fn stand_in(&self, point: usize, axis: &NoiseBands) -> Option<i32> {
        let value = self.values[point];
        axis.edge_lanes.iter().all(|edge| (value - edge).abs() > self.edge_margin()).then_some(value as i32)
    }

    /// A bit for each point that may be within the bound.
    #[inline(always)]
    pub(super) fn perhaps_within(&self, bound: &ChannelBound) -> u64 {
        let mut within = 0;
        for span in &bound.spans {
            let (least, most) = (span.min as f32 - self.margin(), span.max as f32 + self.margin());
            within |= (self.values.simd_ge(least) & self.values.simd_le(most)).to_bitmask();
        }
        within
    }

    #[inline(always)]
    fn squared_gap(&self, span: Span) -> Lanes<S> {
        let gap = self.values - self.values.max(span.min as f32).min(span.max as f32);
        gap * gap
    }
}

#[inline(always)]
pub(super) fn depth<S: Simd>(simd: S, estimates: &[ChannelEstimate<S>; 6], y: i32) -> ChannelEstimate<S> {
    let [_, _, inland, erosion, _, weirdness] = estimates;
    let ridges = (((weirdness.values * (1.0 / UNIT)).abs() - 2.0 / 3.0).abs() - 1.0 / 3.0) * -3.0;
    let offsets = land_offsets(simd, inland.values * (1.0 / UNIT), erosion.values * (1.0 / UNIT), ridges);
    let stretch = |it: &ChannelEstimate<S>| [it.least() / UNIT, it.most() / UNIT];
    let slopes = steepest(stretch(inland), stretch(erosion), ridges.reduce_min() - 3.0 * weirdness.margin() / UNIT);
    let error = slopes[0] * inland.error + slopes[1] * erosion.error + slopes[2] * 3.0 * weirdness.error;
    ChannelEstimate::new(
        (offsets + (depth_gradient(y) - SEA_LEVEL_OFFSET) as f32) * UNIT,
        error + SPLINE_ROUNDING * UNIT,
    )
}

/// For each point: 0 if a surface box is the nearest, 1 more than its place if a cave is, and -1 if that is in doubt.
#[inline(always)]
pub(super) fn contest<S: Simd>(simd: S, estimates: &[ChannelEstimate<S>; 6], boxes: &BiomeBoxes) -> i32x16<S> {
    let depth = &estimates[Channel::Depth as usize];
    let mut squared =
        depth.squared_gap(Span::new(0, 0)).min(depth.squared_gap(Span::new(Climate::UNIT, Climate::UNIT)));
    for axis in &boxes.index.axes {
        squared += estimates[axis.channel as usize].squared_gap(axis.hull);
    }
    let error = estimates.iter().map(|it| it.margin() * it.margin()).sum::<f32>().sqrt();
    let (mut contest, farthest) = (NearestTwo::new(simd, squared), squared.reduce_max().sqrt() * 1.001 + 2.0 * error);
    for (place, cave) in boxes.caves().iter().enumerate() {
        let Span { min, max } = cave.span(Channel::Depth);
        if min as f32 - depth.highest > farthest || depth.lowest - max as f32 > farthest {
            continue;
        }
        let mut squared = Lanes::splat(simd, 0.0);
        for (estimate, span) in estimates.iter().zip(cave.spans) {
            squared += estimate.squared_gap(span);
        }
        contest.enter(simd, place + 1, squared);
    }
    contest.winners(simd, error)
}

/// For each point, the result of [`BiomeBoxes::biome`] if all climates within the errors agree, and else `IN_DOUBT`.
#[inline(always)]
pub(super) fn biomes<S: Simd>(
    simd: S,
    estimates: &[ChannelEstimate<S>; 6],
    winners: i32x16<S>,
    boxes: &BiomeBoxes,
) -> [Biome; POINTS] {
    let (zero, mut first, mut crossed) = (i32x16::splat(simd, 0), 0, false);
    let (mut low, mut high, mut edges) = (zero, zero, zero);
    for axis in &boxes.index.axes {
        let estimate = &estimates[axis.channel as usize];
        let (lowest, highest) = estimate.bands(simd, axis);
        first += lowest * axis.stride;
        crossed |= lowest != highest;
        for &edge in &axis.edge_lanes[lowest..highest] {
            // A true lane is -1.
            let surely = estimate.values.simd_gt(edge + estimate.edge_margin()).to_vector();
            let perhaps = estimate.values.simd_ge(edge - estimate.edge_margin()).to_vector();
            low += surely & axis.stride as i32;
            high += perhaps & axis.stride as i32;
            edges += surely - perhaps;
        }
    }
    if !crossed && winners.simd_eq(0).all_true() {
        return [boxes.index.biome(first); POINTS];
    }
    let mut biomes = [IN_DOUBT; POINTS];
    let (low, high) = ((low + first as i32).to_array(), (high + first as i32).to_array());
    for (biome, &low) in biomes.iter_mut().zip(&low) {
        *biome = boxes.index.biome(low as usize);
    }
    let mut unsure = (winners | edges).simd_ne(0).to_bitmask();
    let (winners, edges) = (winners.to_array(), edges.to_array());
    while unsure != 0 {
        let point = unsure.trailing_zeros() as usize % POINTS;
        unsure &= unsure - 1;
        let found = match winners[point] {
            0 => boxes.index.only_biome(low[point] as usize, high[point] as usize, edges[point] as usize),
            winner => boxes.caves().get((winner - 1) as usize).map(|cave| cave.biome),
        };
        biomes[point] = found.unwrap_or(IN_DOUBT);
    }
    biomes
}
