//! The winding path of one tunnel, step by step. [`super::step_batch`] is the fast twin of the walk.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use worldloom_model::{ChunkPos, DrawOrder};
use worldloom_noise::{JavaRandom, mth};

use super::ellipsoid::{Ellipsoid, Outline};
use super::{Carver, CarverKind, LargeFeature};

/// The most steps that a tunnel takes.
const LONGEST: i32 = LargeFeature::RADIUS as i32 * 16 - 16;

/// The largest random change in one step to the turn of the pitch, and to that of the yaw.
pub(super) const MOST_SWERVE: [f32; 2] = [2.0, 4.0];

/// How a tunnel starts.
#[derive(Clone, Debug)]
pub(super) struct Tunnel {
    pub(super) seed: i64,
    pub(super) at: [f64; 3],
    pub(super) thickness: f32,
    pub(super) yaw: f32,
    pub(super) pitch: f32,
    /// The tunnel's height over its width.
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

/// Where a tunnel points, and how fast that changes.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) pitch: f32,
    pub(super) yaw: f32,
    pitch_turn: f32,
    yaw_turn: f32,
    steering: Steering,
}

impl Heading {
    /// Turns by one step. The swerves take effect in the next.
    #[inline(always)]
    pub(super) fn steer(&mut self, pitch_swerve: f32, yaw_swerve: f32) {
        let steering = self.steering;
        self.pitch = self.pitch * steering.pitch_kept + self.pitch_turn * steering.gain;
        self.yaw += self.yaw_turn * steering.gain;
        self.pitch_turn = self.pitch_turn * steering.pitch_turn_kept + pitch_swerve;
        self.yaw_turn = self.yaw_turn * steering.yaw_turn_kept + yaw_swerve;
    }
}

/// A tunnel under way.
pub(super) struct Walk {
    pub(super) at: [f64; 3],
    pub(super) heading: Heading,
    pub(super) thickness: f32,
    pub(super) tallness: f64,
    pub(super) is_room: bool,
    pub(super) outline: Outline,
    pub(super) random: JavaRandom,
    pub(super) order: DrawOrder,
    /// The steps that are still to be taken.
    pub(super) steps: Range<i32>,
    /// The step at which the tunnel ends in two branches, which both take that step again.
    pub(super) fork: Option<i32>,
    pub(super) has_forked: bool,
}

impl Walk {
    #[inline(always)]
    pub(super) fn new(carver: &Carver, tunnel: &Tunnel) -> Self {
        let Tunnel { at, thickness, tallness, is_room, pitch, yaw, .. } = *tunnel;
        let mut random = JavaRandom::new(tunnel.seed);
        let steps = tunnel.steps.clone().unwrap_or_else(|| {
            let length = LONGEST - random.next_int(LONGEST / 4);
            (if is_room { length / 2 } else { 0 })..length
        });
        let (fork, steering, outline) = if carver.kind == CarverKind::Canyon {
            (None, CANYON, Outline::canyon(&mut random, carver.digging.height))
        } else {
            let fork = random.next_int(steps.end / 2) + steps.end / 4;
            let steering = if random.one_in(6) { STEEP_CAVE } else { CAVE };

            ((!is_room && thickness > 1.0).then_some(fork), steering, Outline::Cave)
        };
        let heading = Heading { pitch, yaw, pitch_turn: 0.0, yaw_turn: 0.0, steering };
        let order = carver.order;
        Self { at, heading, thickness, tallness, is_room, outline, random, order, steps, fork, has_forked: false }
    }

    /// Walks on to the next step that carves, and gives its ellipsoid. `None` once the tunnel has ended or forked.
    pub(super) fn next_ellipsoid(&mut self) -> Option<Ellipsoid> {
        while !self.has_forked && !self.steps.is_empty() {
            let step = self.steps.start;
            let mut radius = 1.5 + f64::from(mth::sin(step as f32 * PI / self.steps.end as f32) * self.thickness);
            let mut half_height = radius * self.tallness;
            if matches!(self.outline, Outline::Canyon(_)) {
                radius *= f64::from(self.random.next_float()) * 0.25 + 0.75;
                half_height *= f64::from(self.random.next_float()) * 0.25 + 0.75;
            }

            let Heading { pitch, yaw, .. } = self.heading;
            self.at[0] += f64::from(mth::cos(yaw) * mth::cos(pitch));
            self.at[1] += f64::from(mth::sin(pitch));
            self.at[2] += f64::from(mth::sin(yaw) * mth::cos(pitch));
            let [pitch_swerve, yaw_swerve] = MOST_SWERVE.map(|most| self.swerve() * most);
            self.heading.steer(pitch_swerve, yaw_swerve);

            if self.fork == Some(step) {
                self.has_forked = true;
                break;
            }
            self.steps.start += 1;
            if self.is_room || !self.random.one_in(4) {
                return Some(Ellipsoid { centre: self.at, radius, half_height });
            }
        }
        None
    }

    fn swerve(&mut self) -> f32 {
        let [a, b, c] = [(); 3].map(|()| self.random.next_float());
        if self.order == DrawOrder::Vita { (b - c) * a } else { (a - b) * c }
    }

    /// Whether the game, carving `chunk`, abandons the tunnel at the step that was just taken.
    pub(super) fn gives_up_on(&self, chunk: ChunkPos) -> bool {
        let dx = self.at[0] - f64::from(chunk.x * 16 + 8);
        let dz = self.at[2] - f64::from(chunk.z * 16 + 8);
        let steps_left = f64::from(self.steps.end - self.steps.start + 1);
        // PARITY: the game subtracts squares, and so gives up on some tunnels that would still reach the chunk.
        dx * dx + dz * dz - steps_left * steps_left > give_up_margin(self.thickness).powi(2)
    }

    /// The two branches after a fork. Neither is thick enough to fork again.
    pub(super) fn branches(&mut self, carver: &Carver, start_random: &mut JavaRandom) -> [Tunnel; 2] {
        [-FRAC_PI_2, FRAC_PI_2].map(|turn| {
            let random = &mut self.random;
            let (size, seed) = if carver.branches_share_seeds {
                (random.next_float(), start_random.next_long())
            } else if carver.order == DrawOrder::Xbox {
                (random.next_float(), random.next_long())
            } else {
                let seed = random.next_long();
                (random.next_float(), seed)
            };
            Tunnel {
                seed,
                at: self.at,
                thickness: size * 0.5 + 0.5,
                yaw: self.heading.yaw + turn,
                pitch: self.heading.pitch / 3.0,
                tallness: 1.0,
                steps: Some(self.steps.clone()),
                is_room: false,
            }
        })
    }
}

/// The room that the game allows for the width of a tunnel and of a chunk when it decides to give up.
#[inline(always)]
pub(super) fn give_up_margin(thickness: f32) -> f64 {
    (thickness + 2.0 + 16.0).into()
}
