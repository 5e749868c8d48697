//! The course of every tunnel that starts in one chunk.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use worldloom_gamedata::{Canyon, CarverShape, Cave};
use worldloom_model::ChunkPos;
use worldloom_noise::{JavaRandom, mth};

use super::draws::{float, height};
use super::tunnel::{Hollow, Profile, Tunnel};
use crate::plan::Plan;
use crate::{BiomeId, Terrain};

/// The most steps of a stock tunnel.
const LENGTH: i32 = 112;

/// The head of a tunnel.
#[derive(Clone, Copy)]
struct Head {
    at: [f64; 3],
    yaw: f32,
    pitch: f32,
    yaw_rate: f32,
    pitch_rate: f32,
    wide_sine: bool,
}

/// How a head turns: the share of its pitch that it keeps, the share of its rates that it adds, and the shares of the
/// pitch's and the yaw's rate that it keeps.
type Steering = [f32; 4];

impl Head {
    fn sin(&self, angle: f32) -> f32 {
        if self.wide_sine { mth::wide_sin(angle.into()) } else { mth::sin(angle) }
    }

    fn cos(&self, angle: f32) -> f32 {
        if self.wide_sine { mth::wide_cos(angle.into()) } else { mth::cos(angle) }
    }

    fn radius(&self, step: i32, steps: i32, thickness: f32) -> f64 {
        1.5 + f64::from(self.sin(PI * step as f32 / steps as f32) * thickness)
    }

    fn advance(&mut self, random: &mut JavaRandom, [pitch_kept, gain, pitch_rate_kept, yaw_rate_kept]: Steering) {
        let level = self.cos(self.pitch);
        let step = [self.cos(self.yaw) * level, self.sin(self.pitch), self.sin(self.yaw) * level];
        self.at = [0, 1, 2].map(|axis| self.at[axis] + f64::from(step[axis]));
        self.pitch = self.pitch * pitch_kept + self.pitch_rate * gain;
        self.yaw += self.yaw_rate * gain;
        let mut swerve = || (random.next_float() - random.next_float()) * random.next_float();
        self.pitch_rate = self.pitch_rate * pitch_rate_kept + swerve() * 2.0;
        self.yaw_rate = self.yaw_rate * yaw_rate_kept + swerve() * 4.0;
    }
}

/// The parts that the tunnels of one cave system share.
struct System {
    carver: usize,
    stretch: [f64; 2],
    floor: f64,
}

impl System {
    fn tunnel(&self, seed: i64, mut head: Head, thickness: f32, [first, steps]: [i32; 2], y_scale: f64) -> Tunnel {
        let mut random = JavaRandom::new(seed);
        let fork = random.next_int(steps / 2) + steps / 4;
        let steering = [if random.one_in(6) { 0.92 } else { 0.7 }, 0.1, 0.9, 0.75];
        let mut hollows = Vec::with_capacity((steps - first) as usize);
        let mut branches = Vec::new();
        for step in first..steps {
            head.advance(&mut random, steering);
            if step == fork && thickness > 1.0 {
                for turn in [-FRAC_PI_2, FRAC_PI_2] {
                    let head =
                        Head { yaw: head.yaw + turn, pitch: head.pitch / 3.0, yaw_rate: 0.0, pitch_rate: 0.0, ..head };
                    let seed = random.next_long();
                    branches.push(self.tunnel(seed, head, random.next_float() * 0.5 + 0.5, [step, steps], 1.0));
                }
                break;
            }
            if !random.one_in(4) {
                let radius = head.radius(step, steps, thickness);
                let radii = [radius * self.stretch[0], radius * y_scale * self.stretch[1]];
                hollows.push(Hollow { centre: head.at, radii, steps_left: steps - step });
            }
        }
        Tunnel::new(self.carver, Profile::Cave(self.floor), Some(thickness), hollows, branches)
    }
}

/// One carver in the chunk where it starts.
struct Start<'a> {
    plan: &'a Plan,
    carver: usize,
    source: ChunkPos,
    random: JavaRandom,
}

impl Start<'_> {
    fn head(&mut self) -> Head {
        let x = self.source.x * 16 + self.random.next_int(16);
        let y = height(&mut self.random, self.plan.carvers.all[self.carver].config.y, self.plan.anchors);
        let z = self.source.z * 16 + self.random.next_int(16);
        let wide_sine = self.plan.rules.wide_sine;
        Head { at: [x, y, z].map(f64::from), yaw: 0.0, pitch: 0.0, yaw_rate: 0.0, pitch_rate: 0.0, wide_sine }
    }

    fn y_scale(&mut self) -> f64 {
        float(&mut self.random, self.plan.carvers.all[self.carver].config.y_scale).into()
    }

    fn caves(&mut self, cave: &Cave, nether: bool, tunnels: &mut Vec<Tunnel>) {
        let systems = (0..3).fold(if nether { 9 } else { 14 }, |most, _| self.random.next_int(most + 1));
        for _ in 0..systems {
            let mut head = self.head();
            let [across, upward, floor] =
                [cave.horizontal_radius_multiplier, cave.vertical_radius_multiplier, cave.floor_level]
                    .map(|it| f64::from(float(&mut self.random, it)));
            let system = System { carver: self.carver, stretch: [across, upward], floor };
            let mut count = 1;
            if self.random.one_in(4) {
                let y_scale = self.y_scale();
                let radius = 1.5 + f64::from(head.sin(FRAC_PI_2) * (1.0 + self.random.next_float() * 6.0));
                let centre = [head.at[0] + 1.0, head.at[1], head.at[2]];
                let room = Hollow { centre, radii: [radius, radius * y_scale], steps_left: 0 };
                tunnels.push(Tunnel::new(self.carver, Profile::Cave(floor), None, vec![room], Vec::new()));
                count += self.random.next_int(4);
            }
            for _ in 0..count {
                let random = &mut self.random;
                head.yaw = random.next_float() * TAU;
                head.pitch = (random.next_float() - 0.5) / 4.0;
                let mut thickness = random.next_float() * 2.0 + random.next_float();
                if nether {
                    thickness *= 2.0;
                } else if random.one_in(10) {
                    thickness *= random.next_float() * random.next_float() * 3.0 + 1.0;
                }
                let steps = LENGTH - random.next_int(LENGTH / 4);
                tunnels.push(system.tunnel(
                    random.next_long(),
                    head,
                    thickness,
                    [0, steps],
                    if nether { 5.0 } else { 1.0 },
                ));
            }
        }
    }

    fn canyon(&mut self, canyon: &Canyon) -> Tunnel {
        let mut head = self.head();
        head.yaw = self.random.next_float() * TAU;
        head.pitch = float(&mut self.random, canyon.vertical_rotation);
        let y_scale = self.y_scale();
        let thickness = float(&mut self.random, canyon.thickness);
        let steps = (LENGTH as f32 * float(&mut self.random, canyon.distance_factor)) as i32;

        let mut random = JavaRandom::new(self.random.next_long());
        let mut width = 1.0;
        let ledges = Vec::from_iter((0..self.plan.anchors.height).map(|y| {
            if y == 0 || random.one_in(canyon.width_smoothness) {
                width = 1.0 + random.next_float() * random.next_float();
            }
            width * width
        }));
        let mut hollows = Vec::new();
        for step in 0..steps {
            let radius = head.radius(step, steps, thickness);
            let across = radius * f64::from(float(&mut random, canyon.horizontal_radius_factor));
            let toward_middle = 1.0 - (0.5 - step as f32 / steps as f32).abs() * 2.0;
            let factor = canyon.vertical_radius_default_factor + canyon.vertical_radius_center_factor * toward_middle;
            let upward = f64::from(factor) * (radius * y_scale) * f64::from(random.next_float() * 0.25 + 0.75);
            head.advance(&mut random, [0.7, 0.05, 0.8, 0.5]);
            if !random.one_in(4) {
                hollows.push(Hollow { centre: head.at, radii: [across, upward], steps_left: steps - step });
            }
        }
        Tunnel::new(self.carver, Profile::Canyon(ledges), Some(thickness), hollows, Vec::new())
    }
}

/// The carvers to lay out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    Canyons,
}

/// The tunnels that start in a chunk, in the order in which they are dug. `biome` is that of its first quart at y 0.
pub(crate) fn lay_out(
    terrain: &Terrain,
    source: ChunkPos,
    wanted: Wanted,
    biome: impl FnOnce() -> BiomeId,
) -> Vec<Tunnel> {
    let plan = &*terrain.plan;
    let carvers = plan.carvers.shared.as_ref().unwrap_or_else(|| &plan.carvers.by_biome[biome().index()]);
    let mut tunnels = Vec::new();
    for (number, &carver) in (0..).zip(carvers) {
        let config = &plan.carvers.all[carver].config;
        if wanted == Wanted::Canyons && !matches!(config.shape, CarverShape::Canyon(_)) {
            continue;
        }
        let seed = terrain.noises.seed.wrapping_add(number);
        let mut random = JavaRandom::new(seed);
        let [along_x, along_z] = [source.x, source.z].map(|at| i64::from(at).wrapping_mul(random.next_long()));
        let mut start = Start { plan, carver, source, random: JavaRandom::new(along_x ^ along_z ^ seed) };
        if start.random.next_float() <= config.probability {
            match &config.shape {
                CarverShape::Cave(cave) => start.caves(cave, false, &mut tunnels),
                CarverShape::NetherCave(cave) => start.caves(cave, true, &mut tunnels),
                CarverShape::Canyon(canyon) => tunnels.push(start.canyon(canyon)),
            }
        }
    }
    tunnels
}
