//! The winding path of one tunnel.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use worldloom_model::{ChunkPos, DrawOrder};
use worldloom_noise::{JavaRandom, mth};

use super::hollow::{Form, Hollow};
use super::{Carver, Kind, LargeFeature};
use crate::draws::skip;

/// The most steps that a tunnel takes.
const LONGEST: i32 = LargeFeature::RADIUS as i32 * 16 - 16;

/// How many steps are taken at a time.
const AHEAD: usize = 8;

/// The next few floats. Each is one jump from the present state, so none waits for another.
#[inline(always)]
fn floats<const N: usize>(random: &mut JavaRandom) -> [f32; N] {
    let start = random.clone();
    std::array::from_fn(|draw| {
        *random = start.clone();
        skip(random, draw);
        random.next_float()
    })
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

    /// Takes several steps with no branch on what they find, so that their reads of the sine table overlap.
    #[inline(always)]
    fn look_ahead(&mut self) {
        let (mut found, is_canyon) = (0, matches!(self.form, Form::Canyon(_)));
        let (mut random, steering, is_vita) = (self.random.clone(), self.steering, self.order == DrawOrder::Vita);
        let Tunnel { mut at, mut yaw, mut pitch, thickness, is_room, .. } = self.now;
        let (mut pitch_turn, mut yaw_turn, length) = (self.pitch_turn, self.yaw_turn, self.steps.end);
        let end = length.min(self.steps.start + if is_room { 1 } else { AHEAD as i32 });
        for step in std::mem::replace(&mut self.steps.start, end)..end {
            let fullness = if is_canyon { floats(&mut random) } else { [1.0; 2] };
            let level = mth::cos(pitch);
            at[0] += f64::from(mth::cos(yaw) * level);
            at[1] += f64::from(mth::sin(pitch));
            at[2] += f64::from(mth::sin(yaw) * level);
            pitch = pitch * steering.pitch_kept + pitch_turn * steering.gain;
            yaw += yaw_turn * steering.gain;
            let swerve = |a: f32, b: f32, c: f32| if is_vita { (b - c) * a } else { (a - b) * c };
            let [a, b, c, d, e, f] = floats(&mut random);
            pitch_turn = pitch_turn * steering.pitch_turn_kept + swerve(a, b, c) * 2.0;
            yaw_turn = yaw_turn * steering.yaw_turn_kept + swerve(d, e, f) * 4.0;
            if self.fork == Some(step) {
                (self.steps.start, self.has_forked) = (step, true);
                break;
            }
            let (steps_left, margin) = ((length - step).into(), (thickness + 2.0 + 16.0).into());
            self.ahead[found % AHEAD] = Step { centre: at, steps_left, margin, fullness };
            found += usize::from(is_room || !random.one_in(4));
        }
        (self.now.at, self.now.yaw, self.now.pitch) = (at, yaw, pitch);
        (self.random, self.pitch_turn, self.yaw_turn, self.unread) = (random, pitch_turn, yaw_turn, 0..found);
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
