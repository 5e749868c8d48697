//! The tunnels that start in one chunk.

use std::f32::consts::PI;

use worldloom_model::{ChunkPos, DrawOrder};
use worldloom_noise::JavaRandom;

use super::tunnel::Tunnel;
use super::{Carver, CarverKind};

/// Draws a chunk's tunnels one at a time. They come in systems, which share a mouth and may have a room there.
#[derive(Clone, Debug)]
pub(super) struct TunnelStarts {
    pub(super) start: ChunkPos,
    pub(super) random: JavaRandom,
    pub(super) systems_left: i32,
    tunnels_left: i32,
    mouth: [f64; 3],
}

impl TunnelStarts {
    /// `None` if no tunnel starts in this chunk.
    #[inline]
    pub(super) fn new(carver: &Carver, start: ChunkPos, mut random: JavaRandom) -> Option<Self> {
        let mut systems = |most, rarity| {
            let count = random.next_int(most);
            let count = random.next_int(count + 1);
            let count = random.next_int(count + 1);
            if random.one_in(rarity) { count } else { 0 }
        };
        let systems_left = match carver.kind {
            // The usual bounds are spelled out so that their remainders need no division.
            CarverKind::Cave => match (carver.most_cave_systems, carver.cave_rarity) {
                (40, 15) => systems(40, 15),
                (15, 7) => systems(15, 7),
                (most, rarity) => systems(most, rarity),
            },
            CarverKind::NetherCave => systems(10, 5),
            CarverKind::Canyon => random.one_in(50).into(),
        };
        (systems_left > 0).then_some(Self { start, random, systems_left, tunnels_left: 0, mouth: [0.0; 3] })
    }

    /// The next tunnel, unless all are drawn but those of the last `systems_left` systems.
    pub(super) fn next_tunnel_until(&mut self, systems_left: i32, carver: &Carver) -> Option<Tunnel> {
        if self.tunnels_left == 0 {
            if self.systems_left == systems_left {
                return None;
            }
            self.start_system(carver.kind);
            if carver.kind != CarverKind::Canyon && self.random.one_in(4) {
                let room = self.room(carver);
                self.tunnels_left += self.random.next_int(4);
                return Some(room);
            }
        }
        self.tunnels_left -= 1;
        Some(self.tunnel(carver))
    }

    fn start_system(&mut self, kind: CarverKind) {
        let random = &mut self.random;
        let x = random.next_int(16);
        let mut low = |range| {
            let ceiling = random.next_int(range) + 8;
            random.next_int(ceiling)
        };
        let y = match kind {
            CarverKind::Cave => low(120),
            CarverKind::Canyon => low(40) + 20,
            CarverKind::NetherCave => random.next_int(128),
        };
        let mouth = self.start.block(x, y, random.next_int(16));
        self.mouth = [mouth.x, mouth.y, mouth.z].map(f64::from);
        (self.systems_left, self.tunnels_left) = (self.systems_left - 1, 1);
    }

    fn room(&mut self, carver: &Carver) -> Tunnel {
        let random = &mut self.random;
        let early_seed = (!carver.branches_share_seeds).then(|| random.next_long());
        let thickness = 1.0 + random.next_float() * 6.0;
        let seed = early_seed.unwrap_or_else(|| random.next_long());
        Tunnel { seed, at: self.mouth, thickness, yaw: 0.0, pitch: 0.0, tallness: 0.5, steps: None, is_room: true }
    }

    fn tunnel(&mut self, carver: &Carver) -> Tunnel {
        let random = &mut self.random;
        let yaw = random.next_float() * PI * 2.0;
        let pitch = (random.next_float() - 0.5) * 2.0 / 8.0;
        let (first, second) = (random.next_float(), random.next_float());
        let mut thickness = if carver.order == DrawOrder::Vita { second * 2.0 + first } else { first * 2.0 + second };
        if carver.wide_caves && random.one_in(10) {
            thickness *= random.next_float() * random.next_float() * 3.0 + 1.0;
        }
        let (thickness, tallness) = match carver.kind {
            CarverKind::Cave => (thickness, 1.0),
            CarverKind::Canyon => (thickness * 2.0, 3.0),
            CarverKind::NetherCave => (thickness * 2.0, 0.5),
        };
        Tunnel {
            seed: random.next_long(),
            at: self.mouth,
            thickness,
            yaw,
            pitch,
            tallness,
            steps: None,
            is_room: false,
        }
    }
}
