//! The biomes of 4×4 points at once, from estimates of their climate.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use worldloom_model::Biome;

use super::noises::{Noise, Noises, SHIFT_SCALE};
use super::{ChannelBound, Overworld, SEA_LEVEL_OFFSET, depth_gradient};
use crate::boxes::{Axis, BiomeBox, BiomeBoxes};
use crate::channel::{Channel, Climate, Span};
use crate::estimate::{Cells, Contest, EPSILON, IN_DOUBT, Lanes, POINTS, Patch, SIDE, Spot, TILE, regular_extent};
use crate::spline::{HIGHEST_SEA_FLOOR, land_offsets, steepest};

const UNIT: f32 = Climate::UNIT as f32;

/// What quantising can add to an error, in units: it truncates, and its f32 products round.
const QUANTISING: f32 = 1.02;

/// Bounds the rounding of the spline, in the estimate and in the full calculation together.
const SPLINE_ROUNDING: f32 = 5e-5;

/// Bounds how far the shift moves a point, in quarts.
const FARTHEST_SHIFT: f64 = 10.0;

/// How many of continentalness's octaves are left out until they are needed. They are the dearest, and add little.
const FINE_OCTAVES: usize = 6;

/// A tile with fewer points has its shifts estimated patch by patch.
const SMALL_TILE: usize = 64;

/// At sea, the first two decide the biome.
const SEA_FIRST: [Channel; 5] =
    [Channel::Continentalness, Channel::Temperature, Channel::Weirdness, Channel::Humidity, Channel::Erosion];

/// Below this continentalness lie only seas and their islands.
const SHORE: f32 = -1900.0;

const INLAND: usize = Channel::Continentalness as usize;

/// One shift over a tile: strips 16 points wide along its noise's first axis, each as rows along the second.
type TileShift = [[[f32; POINTS]; TILE]; TILE / POINTS];

/// One worker's state for the patches of one grid, which must come in the order of [`spots`](crate::estimate::spots).
pub(super) struct Estimator {
    y: Option<i32>,
    /// Whether, under the sea at this height, no cave can win unless the weirdness is beyond the surface boxes.
    sea_is_plain: bool,
    /// Whether no cave reaches beyond them at all.
    caves_enclosed: bool,
    /// By channel, with the shift along x in depth's place, and then the shift along z.
    cells: [Cells; 7],
    /// Along x and along z.
    shifts: Vec<TileShift>,
}

/// One channel's estimates, times 10,000.
#[derive(Clone, Copy)]
struct Estimate<S: Simd> {
    values: Lanes<S>,
    /// The most that they are off.
    error: f32,
    lowest: f32,
    highest: f32,
}

impl Estimator {
    pub(super) fn new(boxes: &BiomeBoxes, y: Option<i32>) -> Self {
        let highest =
            y.map_or(0, |y| Climate::quantise(depth_gradient(y) + f64::from(HIGHEST_SEA_FLOOR) - SEA_LEVEL_OFFSET) + 2);
        let loses = |cave: &BiomeBox| 2 * highest < cave.span(Channel::Depth).min;
        let (sea_is_plain, caves_enclosed) =
            (boxes.caves().iter().all(loses), boxes.caves().iter().all(|cave| boxes.index.encloses(cave)));
        Self { y, sea_is_plain, caves_enclosed, cells: Default::default(), shifts: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn patch<S: Simd>(
        &mut self,
        simd: S,
        world: &Overworld,
        bounds: &[ChannelBound],
        spot: &Spot,
    ) -> Option<[Biome; POINTS]> {
        let (noises, boxes, step) = (&world.noises, world.boxes, spot.tile.step);
        let patch = self.shifted(simd, noises, spot);
        let extent = regular_extent(step) + 2.0 * FARTHEST_SHIFT;
        let blur = SHIFT_SCALE * noises.sheet(Noise::SHIFT).error(regular_extent(step), 0.0) + 2.0 * EPSILON * extent;

        // The bounded channels come first, so that a miss seeds no other.
        let mut order = SEA_FIRST;
        for (place, bound) in bounds.iter().enumerate() {
            let from = order.iter().position(|&channel| channel == bound.channel).unwrap_or(place);
            order.swap(place, from);
        }
        let (mut estimates, mut possible) = ([Estimate::new(Lanes::splat(simd, 0.0), 0.0); 6], u64::MAX);
        for (place, channel) in order.into_iter().enumerate() {
            let [_, _, inland, _, _, weirdness] = &estimates;
            let tame = self.caves_enclosed
                || place > 2 && weirdness.highest.max(-weirdness.lowest) + weirdness.margin() < UNIT;
            if place >= 2 && self.sea_is_plain && bounds.is_empty() && inland.highest + inland.margin() < SHORE && tame
            {
                break;
            }
            let sheet = noises.sheet(Noise::of(channel));
            let octaves = sheet.len() - if channel == Channel::Continentalness { FINE_OCTAVES } else { 0 };
            let values = sheet.sample_octaves(simd, 0..octaves, &patch, &mut self.cells[channel as usize]);
            let error = sheet.error(extent, blur) as f32 + sheet.reach_from(octaves);
            estimates[channel as usize] = Estimate::new(values * UNIT, error * UNIT);
            if let Some(bound) = bounds.get(place) {
                possible &= estimates[channel as usize].perhaps_within(bound);
                if possible == 0 {
                    return None;
                }
            }
        }

        // Add the fine octaves a pair at a time while an edge is within their reach, and all of them if a cave is.
        let sheet = noises.sheet(Noise::of(Channel::Continentalness));
        let (mut done, mut near_cave) = (sheet.len() - FINE_OCTAVES, false);
        loop {
            let (lowest, highest) = estimates[INLAND].bands(simd, &boxes.index.axes[INLAND]);
            if done < sheet.len() && (near_cave || lowest != highest) {
                let more = sheet.sample_octaves(simd, done..done + 2, &patch, &mut self.cells[INLAND]);
                done += 2;
                let error = sheet.error(extent, blur) as f32 + sheet.reach_from(done);
                estimates[INLAND] = Estimate::new(estimates[INLAND].values + more * UNIT, error * UNIT);
                continue;
            }
            if let Some(y) = self.y {
                estimates[Channel::Depth as usize] = depth(simd, &estimates, y);
            }
            let winners = contest(simd, &estimates, boxes);
            near_cave = winners.simd_lt(0).any_true();
            if !near_cave || done == sheet.len() {
                return Some(biomes(simd, &estimates, winners, boxes));
            }
        }
    }

    /// The points of a patch, where the noises are read for them.
    #[inline(always)]
    fn shifted<S: Simd>(&mut self, simd: S, noises: &Noises, spot: &Spot) -> Patch<S> {
        let (tile, (column, row), (x, z)) = (spot.tile, spot.within, spot.quart());
        let (flat, upright, regular) =
            (noises.sheet(Noise::SHIFT), noises.upright_shift(), Patch::regular(simd, x, z, tile.step));
        let (along_x, along_z) = if tile.step == 1 && tile.width * tile.depth >= SMALL_TILE {
            if (column, row) == (0, 0) {
                let (width, depth) = (tile.width.next_multiple_of(SIDE), tile.depth.next_multiple_of(SIDE));
                self.shifts.resize(2, [[[0.0; POINTS]; TILE]; TILE / POINTS]);
                for (strip, start) in self.shifts[0].iter_mut().zip((0..width as i32).step_by(POINTS)) {
                    flat.sample_rows(simd, [x.wrapping_add(start), z], &mut strip[..depth]);
                }
                for (strip, start) in self.shifts[1].iter_mut().zip((0..depth as i32).step_by(POINTS)) {
                    upright.sample_rows(simd, [z.wrapping_add(start), x], &mut strip[..width]);
                }
            }
            let (along_x, along_z) = (square(&self.shifts[0], column, row), square(&self.shifts[1], row, column));
            (
                Lanes::from_slice(simd, along_x.as_flattened()),
                Lanes::from_fn(simd, |point| along_z[point % SIDE][point / SIDE]),
            )
        } else {
            let along_x = flat.sample(simd, &regular, &mut self.cells[Channel::Depth as usize]);
            (along_x, upright.sample(simd, &regular.transposed(), &mut self.cells[6]))
        };
        regular.moved([along_x * SHIFT_SCALE as f32, along_z * SHIFT_SCALE as f32])
    }
}

/// The 4×4 values from (u, v), with v outer.
#[inline(always)]
fn square(shift: &TileShift, u: usize, v: usize) -> [[f32; SIDE]; SIDE] {
    let (rows, quarter) = (&shift[u / POINTS][v..v + SIDE], u % POINTS / SIDE);
    let part = |row: usize| rows[row].as_chunks().0[quarter];
    [part(0), part(1), part(2), part(3)]
}

impl<S: Simd> Estimate<S> {
    #[inline(always)]
    fn new(values: Lanes<S>, error: f32) -> Self {
        Self { values, error, lowest: values.reduce_min(), highest: values.reduce_max() }
    }

    /// How far from the estimates the game's whole numbers can be.
    #[inline(always)]
    fn margin(&self) -> f32 {
        self.error + QUANTISING
    }

    /// How near one of an axis's `edge_lanes` an estimate can be before its side of that edge is in doubt.
    #[inline(always)]
    fn edge_margin(&self) -> f32 {
        self.margin() - 0.5
    }

    /// The lowest and the highest band that any point may lie in.
    #[inline(always)]
    fn bands(&self, simd: S, axis: &Axis) -> (usize, usize) {
        let edges = Lanes::load_array(simd, axis.edge_lanes);
        let (below, reached) =
            (edges.simd_lt(self.lowest - self.edge_margin()), edges.simd_le(self.highest + self.edge_margin()));
        (below.to_bitmask().count_ones() as usize, reached.to_bitmask().count_ones() as usize)
    }

    /// A bit for each point that may be within the bound.
    #[inline(always)]
    fn perhaps_within(&self, bound: &ChannelBound) -> u64 {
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
fn depth<S: Simd>(simd: S, estimates: &[Estimate<S>; 6], y: i32) -> Estimate<S> {
    let [_, _, inland, erosion, _, weirdness] = estimates;
    let ridges = (((weirdness.values * (1.0 / UNIT)).abs() - 2.0 / 3.0).abs() - 1.0 / 3.0) * -3.0;
    let offsets = land_offsets(simd, inland.values * (1.0 / UNIT), erosion.values * (1.0 / UNIT), ridges);
    let stretch = [(inland.lowest - inland.margin()) / UNIT, (inland.highest + inland.margin()) / UNIT];
    let slopes = steepest(stretch, ridges.reduce_min() - 3.0 * weirdness.margin() / UNIT);
    let error = slopes[0] * inland.error + slopes[1] * erosion.error + slopes[2] * 3.0 * weirdness.error;
    Estimate::new((offsets + (depth_gradient(y) - SEA_LEVEL_OFFSET) as f32) * UNIT, error + SPLINE_ROUNDING * UNIT)
}

/// For each point: 0 if a surface box is the nearest, 1 more than its place if a cave is, and -1 if that is in doubt.
#[inline(always)]
fn contest<S: Simd>(simd: S, estimates: &[Estimate<S>; 6], boxes: &BiomeBoxes) -> i32x16<S> {
    let depth = &estimates[Channel::Depth as usize];
    let mut squared =
        depth.squared_gap(Span::new(0, 0)).min(depth.squared_gap(Span::new(Climate::UNIT, Climate::UNIT)));
    for axis in &boxes.index.axes {
        squared += estimates[axis.channel as usize].squared_gap(axis.hull);
    }
    let error = estimates.iter().map(|it| it.margin() * it.margin()).sum::<f32>().sqrt();
    let (mut contest, farthest) = (Contest::new(simd, squared), squared.reduce_max().sqrt() * 1.001 + 2.0 * error);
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

/// What [`BiomeBoxes::biome`] gives for every climate that is within the errors, if it is one biome.
#[inline(always)]
fn biomes<S: Simd>(simd: S, estimates: &[Estimate<S>; 6], winners: i32x16<S>, boxes: &BiomeBoxes) -> [Biome; POINTS] {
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
        return [boxes.index.only_biome(first, first, 0).unwrap_or(IN_DOUBT); POINTS];
    }
    let (winners, low, high, edges) = (winners.to_array(), low.to_array(), high.to_array(), edges.to_array());
    let mut biomes = [IN_DOUBT; POINTS];
    for (point, biome) in biomes.iter_mut().enumerate() {
        let found = match winners[point] {
            0 => {
                boxes.index.only_biome(first + low[point] as usize, first + high[point] as usize, edges[point] as usize)
            }
            winner => boxes.caves().get((winner - 1) as usize).map(|cave| cave.biome),
        };
        *biome = found.unwrap_or(IN_DOUBT);
    }
    biomes
}
