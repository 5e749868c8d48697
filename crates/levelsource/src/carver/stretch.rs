//! A few steps of a tunnel, a step to a lane. Sets of steps are bits, with the first step lowest.

use std::f32::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8};
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::{JavaRandom, mth};

use super::hollow::Hollow;
use super::tunnel::{CANYON_DRAWS, floats};
use crate::draws::skip;
use crate::ground::ones;

/// How many steps are taken at a time.
pub(super) const STEPS: usize = 8;
const NUMBERS: [f32; STEPS] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

pub(super) struct Stretch {
    /// The x, y and z of each step.
    pub(super) centres: [[f64; STEPS]; 3],
    /// In a canyon, what draws the steps' [`fullness`](Self::fullness).
    pub(super) random: Option<JavaRandom>,
    /// The steps about which a hollow is cleared. The others count for nothing.
    pub(super) kept: u64,
    /// The number of its first step, and the number at which the tunnel ends.
    pub(super) first: f32,
    pub(super) length: f32,
    pub(super) thickness: f32,
    /// The tunnel's height over its width.
    pub(super) tallness: f64,
}

impl Stretch {
    pub(super) fn steps(&self) -> impl Iterator<Item = usize> + use<> {
        ones(self.kept)
    }

    #[inline(always)]
    pub(super) fn centre(&self, step: usize) -> [f64; 3] {
        self.centres.each_ref().map(|axis| axis[step % STEPS])
    }

    /// From 0 to 1: how much of the last quarter of its width and of its height a step's hollow has.
    fn fullness(&self, step: usize) -> [f32; 2] {
        self.random.clone().map_or([1.0; 2], |mut random| {
            skip(&mut random, step * CANYON_DRAWS.len());
            [random.next_float(), random.next_float()]
        })
    }

    /// The hollow about a step.
    pub(super) fn hollow(&self, step: usize) -> Hollow {
        let radius = 1.5 + f64::from(mth::sin((self.first + step as f32) * PI / self.length) * self.thickness);
        let [width, height] = self.fullness(step).map(|fullness| f64::from(fullness) * 0.25 + 0.75);
        Hollow { centre: self.centre(step), radius: radius * width, half_height: radius * self.tallness * height }
    }

    /// The radius and the half height of every step's [`hollow`](Self::hollow).
    #[inline(always)]
    pub(super) fn sizes<S: Simd>(&self, simd: S) -> [f64x8<S>; 2] {
        let [swells, _] = mth::sin_cos((f32x8::load_array(simd, NUMBERS) + self.first) * PI / self.length);
        let [widths, heights] = match &self.random {
            Some(random) => floats(simd, &CANYON_DRAWS, random),
            None => [f32x8::splat(simd, 1.0); 2],
        };
        let (radii, widths, heights) = (widened(swells * self.thickness) + 1.5, widened(widths), widened(heights));
        [radii * (widths * 0.25 + 0.75), radii * self.tallness * (heights * 0.25 + 0.75)]
    }

    /// What the game allows for the width of the tunnel and of a chunk when it decides to give up.
    #[inline(always)]
    fn margin(&self) -> f64 {
        (self.thickness + 2.0 + 16.0).into()
    }

    /// The square of a step's distance from the middle of a chunk, seen from above.
    #[inline(always)]
    fn distance_squared(&self, step: usize, pos: ChunkPos) -> f64 {
        let [x, _, z] = self.centre(step);
        let (dx, dz) = (x - f64::from(pos.x * 16 + 8), z - f64::from(pos.z * 16 + 8));
        dx * dx + dz * dz
    }

    /// Whether the game stops following the tunnel at this step when it carves this chunk.
    /// PARITY: it subtracts squares, and so gives up on some tunnels that would still reach the chunk.
    pub(super) fn gives_up_on(&self, step: usize, pos: ChunkPos) -> bool {
        let steps_left = f64::from(self.length - self.first - step as f32);
        self.distance_squared(step, pos) - steps_left * steps_left > self.margin() * self.margin()
    }

    /// Whether no earlier step can have given up on this chunk. A step moves at most one block, and a fork repeats one
    /// step. So a chunk that is nearer than the steps that are left, less two, was so all along.
    #[inline(always)]
    pub(super) fn starts_in_reach_of(&self, pos: ChunkPos) -> bool {
        self.distance_squared(0, pos) < f64::from(self.length - self.first - 2.0).max(0.0).powi(2)
    }

    /// How far each step lies from the nearest middle of these chunks, along x and along z.
    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, chunks: ChunkArea) -> [f64x8<S>; 2] {
        let mut gaps = [f64x8::load_array(simd, self.centres[0]), f64x8::load_array(simd, self.centres[2])];
        for (at, (first, count)) in gaps.iter_mut().zip([(chunks.x, chunks.width), (chunks.z, chunks.depth)]) {
            let first = f64::from(first * 16 + 8);
            *at -= (*at).max(first).min(first + f64::from(count * 16 - 16));
        }
        gaps
    }

    /// The steps that [give up](Self::gives_up_on) on all these chunks.
    #[inline(always)]
    pub(super) fn giving_up<S: Simd>(&self, simd: S, chunks: ChunkArea) -> u64 {
        let [dx, dz] = self.gaps(simd, chunks);
        let steps_left = widened(f32x8::load_array(simd, NUMBERS)) - f64::from(self.length - self.first);
        (dx * dx + dz * dz - steps_left * steps_left).simd_gt(self.margin() * self.margin()).to_bitmask() & self.kept
    }

    /// False only if the extent of no hollow reaches these chunks.
    #[inline(always)]
    pub(super) fn is_near<S: Simd>(&self, simd: S, chunks: ChunkArea) -> bool {
        let ([dx, dz], widest) = (self.gaps(simd, chunks), 1.5 + f64::from(self.thickness));
        dx.abs().max(dz.abs()).simd_le(8.0 + widest + 2.0).to_bitmask() & self.kept != 0
    }
}

#[inline(always)]
pub(super) fn widened<S: Simd>(values: f32x8<S>) -> f64x8<S> {
    let (low, high) = values.widen();
    low.combine(high)
}
