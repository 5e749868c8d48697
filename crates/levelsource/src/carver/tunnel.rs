//! The winding path of one tunnel.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use worldloom_model::DrawOrder;
use worldloom_noise::{JavaRandom, mth};

use super::hollow::{Form, Hollow};
use super::{Carver, Kind, LargeFeature};

/// The most steps that a tunnel takes.
const LONGEST: i32 = LargeFeature::RADIUS as i32 * 16 - 16;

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

/// What a tunnel does next.
pub(super) enum Event {
    Hollow(Hollow),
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
        let (now, order) = (tunnel.clone(), carver.order);
        Self { now, random, steps, fork, steering, pitch_turn: 0.0, yaw_turn: 0.0, order, form }
    }

    pub(super) fn form(&self) -> &Form {
        &self.form
    }

    /// Takes steps until something happens.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Event {
        while let Some(step) = self.steps.next() {
            let mut jitter = [1.0; 2];
            if matches!(self.form, Form::Canyon(_)) {
                jitter = [(); 2].map(|()| f64::from(self.random.next_float()) * 0.25 + 0.75);
            }
            self.take_step();
            if self.fork == Some(step) {
                self.steps.start = step;
                return Event::Fork;
            }
            if self.now.is_room || !self.random.one_in(4) {
                let swell = mth::sin(step as f32 * PI / self.steps.end as f32);
                let radius = 1.5 + f64::from(swell * self.now.thickness);
                return Event::Hollow(Hollow {
                    centre: self.now.at,
                    radius: radius * jitter[0],
                    half_height: radius * self.now.stretch * jitter[1],
                    steps_left: (self.steps.end - step).into(),
                    margin: (self.now.thickness + 2.0 + 16.0).into(),
                });
            }
        }
        Event::End
    }

    #[inline(always)]
    fn take_step(&mut self) {
        let Tunnel { at, yaw, pitch, .. } = &mut self.now;
        let level = mth::cos(*pitch);
        at[0] += f64::from(mth::cos(*yaw) * level);
        at[1] += f64::from(mth::sin(*pitch));
        at[2] += f64::from(mth::sin(*yaw) * level);
        *pitch = *pitch * self.steering.pitch_kept + self.pitch_turn * self.steering.gain;
        *yaw += self.yaw_turn * self.steering.gain;
        self.pitch_turn = self.pitch_turn * self.steering.pitch_turn_kept + self.swerve() * 2.0;
        self.yaw_turn = self.yaw_turn * self.steering.yaw_turn_kept + self.swerve() * 4.0;
    }

    #[inline(always)]
    fn swerve(&mut self) -> f32 {
        let (a, b, c) = (self.random.next_float(), self.random.next_float(), self.random.next_float());
        if self.order == DrawOrder::Vita { (b - c) * a } else { (a - b) * c }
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
