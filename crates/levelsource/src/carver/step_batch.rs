//! Eight steps of a tunnel at once, a step to a lane. Sets of steps are bits, with the first step lowest.

use std::f32::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8};
use worldloom_model::{ChunkArea, ChunkPos, DrawOrder};
use worldloom_noise::{JavaRandom, Jumps, mth};

use super::ellipsoid::Outline;
use super::tunnel::{MOST_SWERVE, Walk, give_up_margin};
use crate::draws::skip;

/// How many steps are taken at a time.
const STEPS: usize = 8;
const NUMBERS: [f32; STEPS] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// The RNG jumps to each draw of each step: six draws turn the tunnel, and one says whether the step carves. A canyon
/// first takes two more, for its width and its height.
static CAVE_DRAWS: [Jumps; 7] = draws();
static CANYON_DRAWS: [Jumps; 9] = draws();

const fn draws<const N: usize>() -> [Jumps; N] {
    let mut all = [Jumps::new(0, 0); N];
    let mut draw = 0;
    while draw < N {
        all[draw] = Jumps::new(draw as u64 + 1, N as u64);
        draw += 1;
    }
    all
}

#[inline(always)]
fn floats<S: Simd, const N: usize>(simd: S, draws: &[Jumps], random: &JavaRandom) -> [f32x8<S>; N] {
    let mut all = [f32x8::splat(simd, 0.0); N];
    for (floats, jumps) in all.iter_mut().zip(&draws[..N]) {
        *floats = jumps.bits(simd, random, 24).to_float::<f32x8<S>>() / (1 << 24) as f32;
    }
    all
}

pub(super) struct StepBatch {
    /// The x, y and z of each step.
    pub(super) centres: [[f64; STEPS]; 3],
    /// The steps that carve. The other lanes count for nothing.
    pub(super) carving: u64,
    /// A canyon's RNG before the first step, from which the steps' sizes are drawn.
    canyon_random: Option<JavaRandom>,
    /// The number of the first step.
    first: f32,
    /// The number of the step at which the tunnel ends.
    length: f32,
    thickness: f32,
    tallness: f64,
}

impl StepBatch {
    /// Takes the next steps of a tunnel that is not a room, unless it has ended. Only the heading and the place must be
    /// carried from one step to the next.
    #[inline(always)]
    pub(super) fn take<S: Simd>(simd: S, walk: &mut Walk) -> Option<Self> {
        if walk.has_forked || walk.steps.is_empty() {
            return None;
        }
        let first = walk.steps.start;
        let end = walk.steps.end.min(first + STEPS as i32);
        let fork = walk.fork.filter(|fork| (first..end).contains(fork));
        walk.steps.start = fork.unwrap_or(end);
        walk.has_forked = fork.is_some();
        // The step of a fork is taken, but does not roll for whether it carves.
        let taken = (fork.map_or(end, |fork| fork + 1) - first) as usize;

        let is_canyon = matches!(walk.outline, Outline::Canyon(_));
        let draws = if is_canyon { &CANYON_DRAWS[..] } else { &CAVE_DRAWS[..] };
        let canyon_random = is_canyon.then(|| walk.random.clone());
        let turning = &draws[draws.len() - 7..];
        let swerves = floats(simd, turning, &walk.random);
        let rolls = turning[6].bits(simd, &walk.random, 2);
        skip(&mut walk.random, taken * draws.len() - usize::from(walk.has_forked));

        let [pitches, yaws] = steer(simd, walk, swerves, taken);
        let [rises, runs] = mth::sin_cos(pitches);
        let [souths, easts] = mth::sin_cos(yaws);
        let mut centres =
            [widened(easts * runs).to_array(), widened(rises).to_array(), widened(souths * runs).to_array()];
        for (moves, mut at) in centres.iter_mut().zip(walk.at) {
            for place in moves {
                at += *place;
                *place = at;
            }
        }
        let batch = Self {
            centres,
            carving: rolls.simd_ne(0).to_bitmask() & ((1 << (walk.steps.start - first)) - 1),
            canyon_random,
            first: first as f32,
            length: walk.steps.end as f32,
            thickness: walk.thickness,
            tallness: walk.tallness,
        };
        walk.at = batch.centre(taken - 1);
        Some(batch)
    }

    #[inline(always)]
    pub(super) fn centre(&self, step: usize) -> [f64; 3] {
        self.centres.each_ref().map(|axis| axis[step % STEPS])
    }

    /// The radius and the half height of every step's ellipsoid.
    #[inline(always)]
    pub(super) fn sizes<S: Simd>(&self, simd: S) -> [f64x8<S>; 2] {
        let [sines, _] = mth::sin_cos((f32x8::load_array(simd, NUMBERS) + self.first) * PI / self.length);
        let [widths, heights] = match &self.canyon_random {
            Some(random) => floats(simd, &CANYON_DRAWS, random),
            None => [f32x8::splat(simd, 1.0); 2],
        };
        let radii = widened(sines * self.thickness) + 1.5;
        [radii * (widened(widths) * 0.25 + 0.75), radii * self.tallness * (widened(heights) * 0.25 + 0.75)]
    }

    /// Whether no earlier step can have given up on this chunk. A step moves at most one block, and a fork repeats one
    /// step. So a chunk that is nearer than the steps that are left, less two, was so all along.
    #[inline(always)]
    pub(super) fn starts_in_reach_of(&self, pos: ChunkPos) -> bool {
        let dx = self.centres[0][0] - f64::from(pos.x * 16 + 8);
        let dz = self.centres[2][0] - f64::from(pos.z * 16 + 8);
        dx * dx + dz * dz < f64::from(self.length - self.first - 2.0).max(0.0).powi(2)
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

    /// The steps that [give up](Walk::gives_up_on) on all these chunks.
    #[inline(always)]
    pub(super) fn giving_up<S: Simd>(&self, simd: S, chunks: ChunkArea) -> u64 {
        let [dx, dz] = self.gaps(simd, chunks);
        let steps_left = widened(f32x8::load_array(simd, NUMBERS)) - f64::from(self.length - self.first);
        let margin = give_up_margin(self.thickness);
        (dx * dx + dz * dz - steps_left * steps_left).simd_gt(margin * margin).to_bitmask() & self.carving
    }

    /// Cheap check that some step's ellipsoid reaches these chunks. May give false positives.
    #[inline(always)]
    pub(super) fn is_near<S: Simd>(&self, simd: S, chunks: ChunkArea) -> bool {
        let [dx, dz] = self.gaps(simd, chunks);
        let widest = 1.5 + f64::from(self.thickness);
        dx.abs().max(dz.abs()).simd_le(8.0 + widest + 2.0).to_bitmask() & self.carving != 0
    }
}

/// Turns the walk through so many `steps`, and gives the pitch and the yaw that each began with.
#[inline(always)]
fn steer<S: Simd>(simd: S, walk: &mut Walk, draws: [f32x8<S>; 6], steps: usize) -> [f32x8<S>; 2] {
    let mut swerves = [[0.0; STEPS]; 2];
    for ((swerves, &[a, b, c]), most) in swerves.iter_mut().zip(draws.as_chunks().0).zip(MOST_SWERVE) {
        let [a, b, c] = if walk.order == DrawOrder::Vita { [b, c, a] } else { [a, b, c] };
        *swerves = ((a - b) * c * most).to_array();
    }
    let [mut pitches, mut yaws] = swerves;
    let mut heading = walk.heading;
    for (pitch, yaw) in pitches.iter_mut().zip(&mut yaws).take(steps) {
        let pitch_swerve = std::mem::replace(pitch, heading.pitch);
        let yaw_swerve = std::mem::replace(yaw, heading.yaw);
        heading.steer(pitch_swerve, yaw_swerve);
    }
    walk.heading = heading;
    [f32x8::load_array(simd, pitches), f32x8::load_array(simd, yaws)]
}

#[inline(always)]
fn widened<S: Simd>(values: f32x8<S>) -> f64x8<S> {
    let (low, high) = values.widen();
    low.combine(high)
}
