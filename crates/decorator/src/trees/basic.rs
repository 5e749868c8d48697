//! The big oak.

use worldloom_levelsource::Level;
use worldloom_model::{Biome, BlockPos};
use worldloom_noise::{JavaRandom, mth};

use super::{Wood, is_soil};
use crate::Feature;
use crate::features::square;
use crate::rules::DecorationRules;

/// A tree of limbs that end in clusters of leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BasicTree {
    /// The tree's trunk and leaf blocks.
    pub wood: Wood,
    /// The tree's height is 5 plus a random number below this.
    pub height_variance: u8,
    /// The trunk's share of the height.
    pub trunk_height_scale: f64,
    /// How steeply limbs rise.
    pub branch_slope: f64,
    /// How far limbs reach.
    pub width_scale: f64,
    /// The density of the foliage, which sets how many leaf clusters each layer tries.
    pub foliage_density: f64,
    /// The height of one leaf cluster, in blocks.
    pub foliage_height: u8,
    /// The trunk's width: 1, or 2 for a 2×2 trunk.
    pub trunk_width: u8,
    /// Whether, as in the game, the first tree of a biome sets the height of those after it.
    pub remembers_height: bool,
}

impl BasicTree {
    /// The game's big oak.
    pub const OAK: Self = Self { remembers_height: true, ..Self::new(Wood::OAK) };

    /// The big oak's shape in another wood. Each tree picks its own random height.
    pub const fn new(wood: Wood) -> Self {
        Self {
            wood,
            height_variance: 12,
            trunk_height_scale: 0.618,
            branch_slope: 0.381,
            width_scale: 1.0,
            foliage_density: 1.0,
            foliage_height: 5,
            trunk_width: 1,
            remembers_height: false,
        }
    }

    /// Scales the tree's height, width and foliage, where 1 is the big oak's: the game's `init`.
    #[must_use]
    pub fn init(self, height: f64, width: f64, foliage_density: f64) -> Self {
        let foliage_height = if height > 0.5 { 5 } else { 4 };
        Self { height_variance: (height * 12.0) as u8, foliage_height, width_scale: width, foliage_density, ..self }
    }

    /// How many steps from `from` the first obstacle lies, if any does.
    fn obstacle(&self, level: &Level, from: BlockPos, to: BlockPos) -> Option<usize> {
        let rules = DecorationRules::at(level);
        // PARITY: up to Java 1.7 this line is not rounded as the limb's is, so a limb can cut through what was never
        // checked.
        line(from, to, 0.0, rules.float_limbs)
            .position(|pos| !self.wood.finds_room(level.block(pos), rules.all_trees_crowd))
    }

    fn limb(&self, level: &mut Level, from: BlockPos, to: BlockPos) {
        let rules = DecorationRules::at(level);
        let sideways = self.wood.trunk.is_log() && rules.sideways_logs;
        for pos in line(from, to, 0.5, rules.float_limbs) {
            let axis = match ((pos.x - from.x).abs(), (pos.z - from.z).abs()) {
                (0, 0) => 0,
                _ if !sideways => 0,
                (x, z) if x >= z => 4,
                _ => 8,
            };
            self.wood.put(level, pos, self.wood.trunk.with_data(self.wood.trunk.data() | axis));
        }
    }

    /// The foot of each cluster, with the point of the trunk from which its limb starts.
    fn clusters(
        &self,
        level: &Level,
        random: &mut JavaRandom,
        top: BlockPos,
        foot: BlockPos,
        height: i32,
    ) -> Vec<[BlockPos; 2]> {
        let crowding = self.foliage_density * f64::from(height) / 13.0;
        let tries = ((1.382 + crowding * crowding) as i32).clamp(1, 64);
        let highest = height - i32::from(self.foliage_height);
        let mut clusters = vec![[foot.offset(0, highest, 0), top]];
        #[expect(clippy::approx_constant, reason = "the game's own value of pi")]
        let pi = if DecorationRules::at(level).float_limbs { std::f64::consts::PI } else { 3.14159 };
        for layer in (0..highest + 1).rev() {
            let Some(width) = crown_width(layer, height) else { continue };
            for _ in 0..tries {
                let reach = self.width_scale * f64::from(width) * (f64::from(random.next_float()) + 0.328);
                let angle = f64::from(random.next_float()) * 2.0 * pi;
                let out = |along: f64, from: i32| mth::floor(reach * along + f64::from(from) + 0.5);
                let cluster =
                    BlockPos::new(out(libm::sin(angle), foot.x), foot.y + layer - 1, out(libm::cos(angle), foot.z));
                let (x, z) = (f64::from(cluster.x - foot.x), f64::from(cluster.z - foot.z));
                let fork = f64::from(cluster.y) - (x * x + z * z).sqrt() * self.branch_slope;
                let fork = foot.with_y(fork.min(top.y.into()) as i32);
                let crown = cluster.offset(0, self.foliage_height.into(), 0);
                if self.obstacle(level, cluster, crown).is_none() && self.obstacle(level, fork, cluster).is_none() {
                    clusters.push([cluster, fork]);
                }
            }
        }
        clusters
    }

    fn foliage(&self, level: &mut Level, cluster: BlockPos) {
        let (layers, replaces) = (i32::from(self.foliage_height), DecorationRules::at(level).big_oak_leaves);
        for y in 0..layers {
            let radius = if y == 0 || y == layers - 1 { 2 } else { 3 };
            // In half blocks, to the far corner of each column.
            let inside = |x: i32, z: i32| (2 * x.abs() + 1).pow(2) + (2 * z.abs() + 1).pow(2) <= 4 * radius * radius;
            square(cluster.offset(0, y, 0), radius - 1)
                .filter(|(_, x, z)| inside(*x, *z))
                .for_each(|(pos, ..)| self.wood.grow_leaves(level, pos, replaces));
        }
    }
}

/// The crown is half as wide as a ball of the tree's height, and leaves the lowest three tenths bare.
fn crown_width(layer: i32, height: i32) -> Option<f32> {
    let (radius, from_middle) = (f64::from(height) / 2.0, f64::from(height) / 2.0 - f64::from(layer));
    let half_chord = (radius * radius - from_middle * from_middle).max(0.0).sqrt() as f32;
    (f64::from(layer) >= f64::from(height) * 0.3).then_some(half_chord * 0.5)
}

/// The blocks from `from` to `to`, one for each step along the longest axis; none if they are the same block.
/// A line `in_floats` is always rounded to the nearest block.
fn line(from: BlockPos, to: BlockPos, rounding: f64, in_floats: bool) -> impl Iterator<Item = BlockPos> {
    let (start, delta) = ([from.x, from.y, from.z], [to.x - from.x, to.y - from.y, to.z - from.z]);
    let longest = delta.into_iter().reduce(|most, next| if next.abs() > most.abs() { next } else { most }).unwrap_or(0);
    let slopes = delta.map(|along| f64::from(along) / f64::from(longest));
    (0..longest.abs() + i32::from(longest != 0)).map(move |step| {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            if in_floats {
                let slope = delta[axis] as f32 / longest.abs() as f32;
                start[axis] + mth::floor((0.5 + step as f32 * slope).into())
            } else {
                mth::floor(f64::from(start[axis]) + f64::from(step * longest.signum()) * slopes[axis] + rounding)
            }
        });
        BlockPos::new(x, y, z)
    })
}

/// The biome whose big oak a window uses.
fn keeper(level: &Level) -> Biome {
    match level.centre_biome() {
        _ if DecorationRules::at(level).one_big_oak => Biome::FOREST,
        Biome::MODIFIED_JUNGLE => Biome::JUNGLE,
        Biome::MODIFIED_JUNGLE_EDGE => Biome::SPARSE_JUNGLE,
        biome => biome,
    }
}

impl Feature for BasicTree {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let rules = DecorationRules::at(level);
        let mut own = JavaRandom::new(random.next_long());
        // PARITY: the game has one big oak object for each biome, which draws its height once, even for a tree that
        // then fails, and keeps whatever an obstacle cuts it down to.
        let remembers = self.remembers_height && rules.big_oaks_remember;
        let biome = keeper(level);
        let mut height = match level.memory().big_oak_heights.get(&biome) {
            Some(&height) if remembers => height,
            _ if rules.big_oak_height_from_window => 5 + random.next_int(self.height_variance.max(1).into()),
            _ => 5 + own.next_int(self.height_variance.max(1).into()),
        };
        let mut fits = is_soil(level.block(foot.below()));
        if let Some(room) = fits.then(|| self.obstacle(level, foot, foot.offset(0, height - 1, 0))).flatten() {
            fits = room >= 6;
            height = if fits { room as i32 } else { height };
        }
        if remembers {
            level.memory().big_oak_heights.insert(biome, height);
        }
        if !fits {
            return false;
        }

        let top = foot.offset(0, ((f64::from(height) * self.trunk_height_scale) as i32).clamp(0, height - 1), 0);
        let clusters = self.clusters(level, &mut own, top, foot, height);
        clusters.iter().for_each(|[cluster, _]| self.foliage(level, *cluster));
        for (x, z) in [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().take(if self.trunk_width == 2 { 4 } else { 1 }) {
            self.limb(level, foot.offset(x, 0, z), top.offset(x, 0, z));
        }
        for [cluster, fork] in clusters {
            if f64::from(fork.y - foot.y) >= f64::from(height) * 0.2 {
                self.limb(level, fork, cluster);
            }
        }
        true
    }
}
