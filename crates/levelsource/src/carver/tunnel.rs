//! The winding path of one tunnel.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use worldloom_model::{ChunkPos, DrawOrder};
use worldloom_noise::{JavaRandom, Jumps, mth};

use super::hollow::{Form, Hollow};
use super::{Carver, Kind, LargeFeature};
use crate::draws::skip;

/// The most steps that a tunnel takes.
const LONGEST: i32 = LargeFeature::RADIUS as i32 * 16 - 16;

/// How many steps are taken at a time.
const AHEAD: usize = 8;

/// The draws of each step ahead: six that turn it, and one for whether it is left out. A canyon's two for its fullness
/// come before those.
static CAVE_DRAWS: [Jumps<AHEAD>; 7] = draws();
static CANYON_DRAWS: [Jumps<AHEAD>; 9] = draws();

const fn draws<const N: usize>() -> [Jumps<AHEAD>; N] {
    let (mut all, mut draw) = ([Jumps::new(0, 0); N], 0);
    while draw < N {
        all[draw] = Jumps::new(draw as u64 + 1, N as u64);
        draw += 1;
    }
    all
}

#[inline(always)]
fn floats<const N: usize>(draws: &[Jumps<AHEAD>], random: &JavaRandom) -> [[f32; AHEAD]; N] {
    let mut all = [[0.0; AHEAD]; N];
    for (floats, jumps) in all.iter_mut().zip(&draws[..N]) {
        for (float, bits) in floats.iter_mut().zip(jumps.bits(random, 24)) {
            *float = bits as f32 / (1 << 24) as f32;
        }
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
    pub(super) stretch: f64,
    /// For a branch, the steps that its trunk had left.
    pub(super) steps: Option<Range<i32>>,
    pub(super) is_room: bool,
}

/// A point of a tunnel about which a hollow is cleared.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub(super) centre: [f64; 3],
    pub(super) steps_left: f64,
    /// What the game allows for the width of the tunnel and of a chunk when it decides to give up.
    margin: f64,
    /// From 0 to 1: how much of the last quarter of its width and of its height the hollow has.
    fullness: [f32; 2],
}

impl Step {
    /// The square of its distance from the middle of a chunk, seen from above.
    #[inline(always)]
    pub(super) fn distance_squared(&self, pos: ChunkPos) -> f64 {
        let (dx, dz) = (self.centre[0] - f64::from(pos.x * 16 + 8), self.centre[2] - f64::from(pos.z * 16 + 8));
        dx * dx + dz * dz
    }

    /// Whether the game stops following the tunnel here when it carves this chunk.
    /// PARITY: it subtracts squares, and so gives up on some tunnels that would still reach the chunk.
    #[inline(always)]
    pub(super) fn gives_up_on(&self, pos: ChunkPos) -> bool {
        self.gives_up_at(self.distance_squared(pos))
    }

    /// The same for a chunk at this squared distance.
    #[inline(always)]
    pub(super) fn gives_up_at(&self, distance_squared: f64) -> bool {
        distance_squared - self.steps_left * self.steps_left > self.margin * self.margin
    }
}

/// What a tunnel does next.
pub(super) enum Event {
    Step(Step),
    /// It ends in two branches.
    Fork,
    End,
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
    form: Form,
    has_forked: bool,
    /// Steps that have been taken, and which of them have not been handed out.
    ahead: [Step; AHEAD],
    unread: Range<usize>,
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
        let (now, order, ahead) = (tunnel.clone(), carver.order, Default::default());
        Self {
            now,
            random,
            steps,
            fork,
            steering,
            pitch_turn: 0.0,
            yaw_turn: 0.0,
            order,
            form,
            has_forked: false,
            ahead,
            unread: 0..0,
        }
    }

    pub(super) fn form(&self) -> &Form {
        &self.form
    }

    /// No hollow has a greater radius.
    pub(super) fn widest(&self) -> f64 {
        1.5 + f64::from(self.now.thickness)
    }

    /// The hollow about one of its steps.
    #[inline(always)]
    pub(super) fn hollow(&self, step: &Step) -> Hollow {
        let length = self.steps.end as f32;
        let radius = 1.5 + f64::from(mth::sin((length - step.steps_left as f32) * PI / length) * self.now.thickness);
        let [width, height] = step.fullness.map(|fullness| f64::from(fullness) * 0.25 + 0.75);
        Hollow { centre: step.centre, radius: radius * width, half_height: radius * self.now.stretch * height }
    }

    /// Takes steps until something happens.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Event {
        loop {
            if let Some(at) = self.unread.next() {
                return Event::Step(self.ahead[at]);
            }
            if self.has_forked {
                return Event::Fork;
            }
            if self.steps.is_empty() {
                return Event::End;
            }
            self.look_ahead();
        }
    }

    /// Takes several steps side by side. Only the heading and the place must be carried from one to the next.
    #[inline(always)]
    fn look_ahead(&mut self) {
        let (is_canyon, is_room) = (matches!(self.form, Form::Canyon(_)), self.now.is_room);
        let (first, length) = (self.steps.start, self.steps.end);
        let end = length.min(first + if is_room { 1 } else { AHEAD as i32 });
        let fork = self.fork.filter(|fork| (first..end).contains(fork));
        // The step of a fork is taken, but clears nothing, and its branches take it again.
        (self.steps.start, self.has_forked) = (fork.unwrap_or(end), fork.is_some());
        let taken = (fork.map_or(end, |fork| fork + 1) - first) as usize;

        let draws = if is_canyon { &CANYON_DRAWS[..] } else { &CAVE_DRAWS[..] };
        let [widths, heights] = if is_canyon { floats(draws, &self.random) } else { [[1.0; AHEAD]; 2] };
        let turning = &draws[draws.len() - 7..];
        let (swerves, kept) = (floats(turning, &self.random), turning[6].bits(&self.random, 2));
        skip(&mut self.random, taken * draws.len() - usize::from(is_room || self.has_forked));

        let [pitches, yaws] = self.steer(swerves, taken);
        let ([rises, levels], [souths, easts]) = (mth::sin_cos(pitches), mth::sin_cos(yaws));
        let (mut at, margin, mut found) = (self.now.at, (self.now.thickness + 2.0 + 16.0).into(), 0);
        for step in 0..taken.min(AHEAD) {
            at[0] += f64::from(easts[step] * levels[step]);
            at[1] += f64::from(rises[step]);
            at[2] += f64::from(souths[step] * levels[step]);
            let (number, fullness) = (first + step as i32, [widths[step], heights[step]]);
            self.ahead[found % AHEAD] = Step { centre: at, steps_left: (length - number).into(), margin, fullness };
            found += usize::from((is_room | (kept[step] != 0)) & (number < self.steps.start));
        }
        (self.now.at, self.unread) = (at, 0..found);
    }

    /// The pitch and the yaw of each of the next steps.
    #[inline(always)]
    fn steer(&mut self, [a, b, c, d, e, f]: [[f32; AHEAD]; 6], steps: usize) -> [[f32; AHEAD]; 2] {
        let ([mut pitches, mut yaws], is_vita) = ([[0.0; AHEAD]; 2], self.order == DrawOrder::Vita);
        let swerve = |a: f32, b: f32, c: f32| if is_vita { (b - c) * a } else { (a - b) * c };
        for step in 0..AHEAD {
            (pitches[step], yaws[step]) =
                (swerve(a[step], b[step], c[step]) * 2.0, swerve(d[step], e[step], f[step]) * 4.0);
        }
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
        [pitches, yaws]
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
                stretch: 1.0,
                steps: Some(self.steps.clone()),
                ..self.now
            }
        })
    }
}
