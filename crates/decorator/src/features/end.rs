//! The End's spikes, podium and dragon.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Entity};
use worldloom_noise::JavaRandom;

use super::square;
use crate::Feature;
use crate::rules::{DecorationRules, Spikes};

/// One obsidian pillar, with a crystal on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spike {
    /// The x of the spike's centre.
    pub x: i32,
    /// The z of the spike's centre.
    pub z: i32,
    /// The spike's radius, taken as at most 7.
    pub radius: u8,
    /// The y of the spike's top obsidian.
    pub top: u8,
    /// Whether iron bars guard the crystal.
    pub cage: bool,
}

impl Spike {
    /// The eight spikes of a console world.
    pub const CONSOLE: [Self; 8] = [
        Self::new(40, 0, 2, 74, false),
        Self::new(28, 28, 2, 77, false),
        Self::new(0, 40, 2, 80, false),
        Self::new(-28, 28, 3, 83, false),
        Self::new(-40, 0, 3, 86, false),
        Self::new(-28, -28, 3, 89, false),
        Self::new(0, -40, 4, 92, true),
        Self::new(28, -28, 4, 95, true),
    ];

    /// The ten spikes of a Java world from 1.9.
    pub fn ring(seed: i64) -> [Self; 10] {
        /// A circle of radius 42, rounded toward the middle.
        const CENTRES: [(i32, i32); 10] =
            [(42, 0), (33, 24), (12, 39), (-12, 39), (-33, 24), (-42, 0), (-33, -24), (-12, -39), (12, -39), (33, -24)];
        let mut random = JavaRandom::new(JavaRandom::new(seed).next_long() & 0xffff);
        let mut ranks: [u8; 10] = std::array::from_fn(|rank| rank as u8);
        for last in (1..ranks.len()).rev() {
            ranks.swap(last, random.next_int(last as i32 + 1) as usize);
        }
        std::array::from_fn(|place| {
            let (x, z) = CENTRES[place];
            let rank = ranks[place];
            Self::new(x, z, 2 + rank / 3, 75 + rank * 3, matches!(rank, 1 | 2))
        })
    }

    /// A spike from its parts.
    pub const fn new(x: i32, z: i32, radius: u8, top: u8, cage: bool) -> Self {
        Self { x, z, radius, top, cage }
    }

    fn footprint(self, y: i32) -> impl Iterator<Item = BlockPos> {
        let radius = i32::from(self.radius.min(7));
        let inside = move |(pos, x, z)| (x * x + z * z <= radius * radius + 1).then_some(pos);
        square(BlockPos::new(self.x, y, self.z), radius).filter_map(inside)
    }

    /// Raises each column from the ground, and returns where the bedrock on top lies.
    fn build(self, level: &mut Level) -> BlockPos {
        /// Where a column starts that has no end stone under it.
        const ISLAND_LEVEL: i32 = 60;
        let cap = self.cap();
        for column in self.footprint(0) {
            let ground = Some(level.top_solid_or_liquid(column.x, column.z)).filter(|y| *y > 0).unwrap_or(ISLAND_LEVEL);
            (ground..cap.y).for_each(|y| level.set_block(column.with_y(y), Block::OBSIDIAN));
        }
        self.crown(level)
    }

    /// Clears the spike's square above the island, raises it from the bottom of the world, and returns where the
    /// bedrock on top lies.
    fn build_from_bottom(self, level: &mut Level) -> BlockPos {
        let bottom = i32::from(DecorationRules::at(level).spikes == Spikes::DeepFixedRing);
        let cap = self.cap();
        for (column, ..) in square(cap, self.radius.min(7).into()) {
            (66..cap.y + 11).for_each(|y| level.set_block(column.with_y(y), Block::AIR));
        }
        for column in self.footprint(0) {
            (bottom..cap.y).for_each(|y| level.set_block(column.with_y(y), Block::OBSIDIAN));
        }
        self.crown(level)
    }

    fn cap(self) -> BlockPos {
        BlockPos::new(self.x, i32::from(self.top) + 1, self.z)
    }

    /// Places the cage and the bedrock on top, and returns where that lies.
    fn crown(self, level: &mut Level) -> BlockPos {
        let cap = self.cap();
        for y in (0..4).filter(|_| self.cage) {
            for (pos, ..) in square(cap.offset(0, y, 0), 2).filter(|(_, x, z)| y == 3 || x.abs() == 2 || z.abs() == 2) {
                level.set_block(pos, Block::IRON_BARS);
            }
        }
        level.set_block(cap, Block::BEDROCK);
        cap
    }
}

fn add_turned(level: &mut Level, random: &mut JavaRandom, mut entity: Entity) {
    entity.yaw = random.next_float() * 360.0;
    level.add_entity(entity);
}

/// Spikes at fixed places. Each is built by the window in whose middle it stands; from Java 1.9, by the window whose
/// first chunk holds its north-west corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpikeFeature(pub Vec<Spike>);

impl Feature for SpikeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, _: BlockPos) -> bool {
        build_spikes(&self.0, level, random)
    }
}

/// The spikes of [`Spike::ring`] for the world's seed.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpikeRingFeature;

impl Feature for SpikeRingFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, _: BlockPos) -> bool {
        build_spikes(&Spike::ring(level.seed()), level, random)
    }
}

/// Builds those of `spikes` that belong to the window, and says whether any does.
fn build_spikes(spikes: &[Spike], level: &mut Level, random: &mut JavaRandom) -> bool {
    let from_bottom = matches!(DecorationRules::at(level).spikes, Spikes::SeededRing | Spikes::DeepFixedRing);
    let mut built = false;
    for spike in spikes {
        let reach = i32::from(spike.radius.min(7));
        if from_bottom && spike.cap().offset(-reach, 0, -reach).chunk() == level.window() {
            let cap = spike.build_from_bottom(level);
            // The game turns the crystal by an RNG that the seed does not fix, so the window's must not move.
            add_turned(level, &mut random.clone(), Entity::standing_at("EnderCrystal", cap.above()));
            built = true;
        } else if !from_bottom && level.bounds().contains(spike.cap().with_y(1)) {
            let cap = spike.build(level);
            add_turned(level, random, Entity::standing_at("EnderCrystal", cap));
            built = true;
        }
    }
    built
}

/// A spike of random size on level end stone, as in Java.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomSpikeFeature;

impl Feature for RandomSpikeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        if !level.is_air(foot) || level.kind(foot.below()) != BlockKind::END_STONE {
            return false;
        }
        let top = (foot.y + random.next_int(32) + 5).min(126) as u8;
        let spike = Spike::new(foot.x, foot.z, random.next_int(4) as u8 + 1, top, false);
        let fits = spike.footprint(foot.y - 1).all(|pos| level.kind(pos) == BlockKind::END_STONE);
        if fits {
            let lift = match DecorationRules::at(level).spikes {
                Spikes::Scattered { crystal_lift } => crystal_lift,
                Spikes::FixedRing | Spikes::DeepFixedRing | Spikes::SeededRing => 1,
            };
            let cap = spike.build(level);
            add_turned(level, random, Entity::standing_at("EnderCrystal", cap.offset(0, lift, 0)));
        }
        fits
    }
}

/// The bedrock fountain at the origin, empty until the dragon dies.
#[derive(Clone, Copy, Debug, Default)]
pub struct EndPodiumFeature;

impl Feature for EndPodiumFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, _: BlockPos) -> bool {
        const RIM: BlockPos = BlockPos::new(0, 64, 0);
        if !level.bounds().contains(RIM) {
            return false;
        }
        for (pos, x, z) in square(RIM, 3).filter(|(_, x, z)| x * x + z * z <= 12) {
            (0..=32).for_each(|y| level.set_block(pos.offset(0, y, 0), Block::AIR));
            level.set_block(if x * x + z * z <= 6 { pos.below() } else { pos }, Block::BEDROCK);
        }
        (0..4).for_each(|y| level.set_block(RIM.offset(0, y, 0), Block::BEDROCK));
        for (side, facing) in RIM.offset(0, 2, 0).sides().into_iter().zip([2, 1, 4, 3]) {
            level.set_block(side, Block::TORCH.with_data(facing));
        }
        true
    }
}

/// The dragon, high above the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EndDragonFeature;

impl Feature for EndDragonFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, corner: BlockPos) -> bool {
        let here = corner == BlockPos::default();
        if here {
            let mut dragon = Entity::standing_at("EnderDragon", corner);
            dragon.pos = [0.0, 128.0, 0.0];
            add_turned(level, random, dragon);
        }
        here
    }
}
