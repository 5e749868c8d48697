//! The winding path of one tunnel.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use worldloom_model::DrawOrder;
use worldloom_noise::{JavaRandom, Jumps, mth};

use super::hollow::Form;
use super::stretch::{STEPS, Stretch, widened};
use super::{Carver, Kind, LargeFeature};
use crate::draws::skip;

/// The most steps that a tunnel takes.
const LONGEST: i32 = LargeFeature::RADIUS as i32 * 16 - 16;

/// The draws of each step of a stretch: six that turn it, and one for whether it is left out. A canyon's two for its fullness
/// come before those.
static CAVE_DRAWS: [Jumps; 7] = draws();
pub(super) static CANYON_DRAWS: [Jumps; 9] = draws();

const fn draws<const N: usize>() -> [Jumps; N] {
    let (mut all, mut draw) = ([Jumps::new(0, 0); N], 0);
    while draw < N {
        all[draw] = Jumps::new(draw as u64 + 1, N as u64);
        draw += 1;
    }
    all
}

#[inline(always)]
pub(super) fn floats<S: Simd, const N: usize>(simd: S, draws: &[Jumps], random: &JavaRandom) -> [f32x8<S>; N] {
    let mut all = [f32x8::splat(simd, 0.0); N];
    for (floats, jumps) in all.iter_mut().zip(&draws[..N]) {
        *floats = jumps.bits(simd, random, 24).to_float::<f32x8<S>>() / (1 << 24) as f32;
    }
    all
}

/// How a tunnel starts.
#[derive(Clone, Debug)]
pub(super) struct Tunnel {
    pub(super) seed: i64,
    pub(super) at: [f64; 3],
    pub(super) thickness: f32,
    pub(super) yaw: f32,
    pub(super) pitch: f32,
    /// Its height over its width.
    pub(super) tallness: f64,
    /// For a branch, the steps that its trunk had left.
    pub(super) steps: Option<Range<i32>>,
    pub(super) is_room: bool,
}

/// How a heading changes from step to step.
#[derive(Clone, Copy)]
struct Steering {
    pitch_kept: f32,
    gain: f32,
    pitch_turn_kept: f32,
    yaw_turn_kept: f32,
}

const CAVE: Steering = Steering { pitch_kept: 0.7, gain: 0.1, pitch_turn_kept: 0.9, yaw_turn_kept: 0.75 };
const STEEP_CAVE: Steering = Steering { pitch_kept: 0.92, ..CAVE };
const CANYON: Steering = Steering { pitch_kept: 0.7, gain: 0.05, pitch_turn_kept: 0.8, yaw_turn_kept: 0.5 };

/// A tunnel under way.
pub(super) struct Walk {
    now: Tunnel,
    random: JavaRandom,
    steps: Range<i32>,
    fork: Option<i32>,
    steering: Steering,
    pitch_turn: f32,
    yaw_turn: f32,
    order: DrawOrder,
    level: Level,
    form: Form,
    has_forked: bool,
}

impl Walk {
    #[inline(always)]
    pub(super) fn new(carver: &Carver, tunnel: &Tunnel) -> Self {
        let mut random = JavaRandom::new(tunnel.seed);
        let steps = tunnel.steps.clone().unwrap_or_else(|| {
            let length = LONGEST - random.next_int(LONGEST / 4);
            (if tunnel.is_room { length / 2 } else { 0 })..length
        });
        let (fork, steering, form) = if carver.kind == Kind::CanyonFeature {
            (None, CANYON, Form::canyon(&mut random))
        } else {
            let fork = random.next_int(steps.end / 2) + steps.end / 4;
            let steering = if random.one_in(6) { STEEP_CAVE } else { CAVE };
            let form = if carver.kind == Kind::LargeCaveFeature { Form::Cave } else { Form::NetherCave };
            ((!tunnel.is_room && tunnel.thickness > 1.0).then_some(fork), steering, form)
        };
        let (now, order, level) = (tunnel.clone(), carver.order, carver.level);
        Self {
            now,
            random,
            steps,
            fork,
            steering,
            pitch_turn: 0.0,
            yaw_turn: 0.0,
            order,
            level,
            form,
            has_forked: false,
        }
    }

    pub(super) fn form(&self) -> &Form {
        &self.form
    }

    /// Whether it has ended in two branches.
    pub(super) fn has_forked(&self) -> bool {
        self.has_forked
    }

    /// Takes several steps, unless it has ended.
    pub(super) fn advance(&mut self) -> Option<Stretch> {
        dispatch!(self.level, simd => self.advance_in(simd))
    }

    /// The steps are taken side by side. Only the heading and the place must be carried from one to the next.
    #[inline(always)]
    pub(super) fn advance_in<S: Simd>(&mut self, simd: S) -> Option<Stretch> {
        if self.has_forked || self.steps.is_empty() {
            return None;
        }
        let (is_canyon, is_room) = (matches!(self.form, Form::Canyon(_)), self.now.is_room);
        let (first, length) = (self.steps.start, self.steps.end);
        let end = length.min(first + if is_room { 1 } else { STEPS as i32 });
        let fork = self.fork.filter(|fork| (first..end).contains(fork));
        // The step of a fork is taken, but clears nothing, and its branches take it again.
        (self.steps.start, self.has_forked) = (fork.unwrap_or(end), fork.is_some());
        let taken = (fork.map_or(end, |fork| fork + 1) - first) as usize;

        let draws = if is_canyon { &CANYON_DRAWS[..] } else { &CAVE_DRAWS[..] };
        let random = is_canyon.then(|| self.random.clone());
        let turning = &draws[draws.len() - 7..];
        let (swerves, rolls) = (floats(simd, turning, &self.random), turning[6].bits(simd, &self.random, 2));
        skip(&mut self.random, taken * draws.len() - usize::from(is_room || self.has_forked));

        let [pitches, yaws] = self.steer(simd, swerves, taken);
        let ([rises, levels], [souths, easts]) = (mth::sin_cos(pitches), mth::sin_cos(yaws));
        let mut centres =
            [widened(easts * levels).to_array(), widened(rises).to_array(), widened(souths * levels).to_array()];
        for (moves, mut at) in centres.iter_mut().zip(self.now.at) {
            for place in moves {
                at += *place;
                *place = at;
            }
        }
        let kept = (rolls.simd_ne(0).to_bitmask() | u64::from(is_room)) & ((1 << (self.steps.start - first)) - 1);
        let Tunnel { thickness, tallness, .. } = self.now;
        let stretch =
            Stretch { centres, random, kept, first: first as f32, length: length as f32, thickness, tallness };
        self.now.at = stretch.centre(taken - 1);
        Some(stretch)
    }

    /// The pitch and the yaw of each of the next steps.
    #[inline(always)]
    fn steer<S: Simd>(&mut self, simd: S, draws: [f32x8<S>; 6], steps: usize) -> [f32x8<S>; 2] {
        let mut swerves = [[0.0; STEPS]; 2];
        for ((swerves, &[a, b, c]), most) in swerves.iter_mut().zip(draws.as_chunks().0).zip([2.0, 4.0]) {
            let [a, b, c] = if self.order == DrawOrder::Vita { [b, c, a] } else { [a, b, c] };
            *swerves = ((a - b) * c * most).to_array();
        }
        let [mut pitches, mut yaws] = swerves;
        let (mut pitch, mut yaw, steering) = (self.now.pitch, self.now.yaw, self.steering);
        let (mut pitch_turn, mut yaw_turn) = (self.pitch_turn, self.yaw_turn);
        for (own_pitch, own_yaw) in pitches.iter_mut().zip(&mut yaws).take(steps) {
            let (pitch_swerve, yaw_swerve) = (std::mem::replace(own_pitch, pitch), std::mem::replace(own_yaw, yaw));
            pitch = pitch * steering.pitch_kept + pitch_turn * steering.gain;
            yaw += yaw_turn * steering.gain;
            pitch_turn = pitch_turn * steering.pitch_turn_kept + pitch_swerve;
            yaw_turn = yaw_turn * steering.yaw_turn_kept + yaw_swerve;
        }
        (self.now.pitch, self.now.yaw, self.pitch_turn, self.yaw_turn) = (pitch, yaw, pitch_turn, yaw_turn);
        [f32x8::load_array(simd, pitches), f32x8::load_array(simd, yaws)]
    }

    /// The two branches after a fork. Neither is thick enough to fork again.
    pub(super) fn branches(&mut self, carver: &Carver, start_random: &mut JavaRandom) -> [Tunnel; 2] {
        [-FRAC_PI_2, FRAC_PI_2].map(|turn| {
            let random = &mut self.random;
            let (size, seed) = match carver.order {
                _ if carver.branches_share_seeds => (random.next_float(), start_random.next_long()),
                DrawOrder::Xbox => (random.next_float(), random.next_long()),
                _ => {
                    let seed = random.next_long();
                    (random.next_float(), seed)
                }
            };
            Tunnel {
                seed,
                thickness: size * 0.5 + 0.5,
                yaw: self.now.yaw + turn,
                pitch: self.now.pitch / 3.0,
                tallness: 1.0,
                steps: Some(self.steps.clone()),
                ..self.now
            }
        })
    }
}
