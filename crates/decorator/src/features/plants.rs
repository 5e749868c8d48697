//! Flowers, grass and the other small plants.

use fearless_simd::dispatch;
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, DrawOrder};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

use super::footing;
use super::footing::Habitat;
use super::scatter::{SCATTER_STEPS, lily_pad_order, moved, offset_order, scatter, scatter_eight, spread};
use crate::Feature;
use crate::rules::DecorationRules;

/// Calls `grow` for each of `tries` positions about `centre` that holds air.
#[inline]
pub(crate) fn patch(
    level: &mut Level,
    random: &mut JavaRandom,
    centre: BlockPos,
    tries: u32,
    grow: impl FnMut(&mut Level, &mut JavaRandom, BlockPos),
) -> bool {
    patch_in_order(level, offset_order(level), random, centre, tries, grow)
}

#[inline]
fn patch_in_order(
    level: &mut Level,
    order: DrawOrder,
    random: &mut JavaRandom,
    centre: BlockPos,
    tries: u32,
    mut grow: impl FnMut(&mut Level, &mut JavaRandom, BlockPos),
) -> bool {
    // Plants need ground, so a patch that is wholly above the land only advances the RNG.
    if centre.y - 4 >= level.ceiling() {
        random.skip(u64::from(tries) * SCATTER_STEPS);
        return false;
    }
    for _ in 0..tries {
        let pos = scatter(order, random, centre);
        if level.is_air(pos) {
            grow(level, random, pos);
        }
    }
    true
}

/// Like [`patch`], for a plant that needs a block under it and makes no RNG calls of its own, so that its positions can
/// be computed eight at a time.
#[inline]
fn patch_on_ground(
    level: &mut Level,
    order: DrawOrder,
    random: &mut JavaRandom,
    centre: BlockPos,
    tries: u32,
    mut grow: impl FnMut(&mut Level, BlockPos),
) -> bool {
    let simd = match level.isa() {
        Isa::Vector(simd) if centre.y - 4 < level.ceiling() => simd,
        _ => return patch_in_order(level, order, random, centre, tries, |level, _, pos| grow(level, pos)),
    };
    dispatch!(simd, simd => for left in (1..=tries as usize).rev().step_by(8) {
        let [x, y, z] = scatter_eight(simd, order, random, centre, left.min(8));
        for pos in (0..left.min(8)).map(|lane| BlockPos::new(x[lane], y[lane], z[lane])) {
            if level.may_be_open_ground(pos) && level.is_air(pos) {
                grow(level, pos);
            }
        }
    });
    true
}

/// A patch of any plant that is one block tall, or of one of the game's tall plants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlowerFeature {
    /// The plant.
    pub block: Block,
    /// Where the plant can stand.
    pub habitat: Habitat,
    /// How many places are tried.
    pub tries: u32,
}

impl FlowerFeature {
    /// Lily pads.
    pub const WATERLILY: Self = Self { block: Block::LILY_PAD, habitat: Habitat::On(Block::WATER), tries: 10 };

    /// A patch of `block`, in the habitat that the game gives it or else on soil.
    pub fn new(block: Block) -> Self {
        Self { block, habitat: Habitat::of(block).unwrap_or(Habitat::Soil), tries: 64 }
    }

    /// The block that stands on top of `lower`, if that is the lower half of one of the game's tall plants.
    pub fn upper_half(level: &Level, lower: Block) -> Option<Block> {
        let rules = DecorationRules::at(level);
        (lower.kind() == BlockKind::DOUBLE_PLANT && rules.tall_world).then(|| lower.with_data(rules.upper_half))
    }

    /// Places the patch, and returns how many plants it has. `None` if it lies wholly above the land.
    pub(super) fn grow(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> Option<u32> {
        let highest =
            if level.has_sky() || DecorationRules::at(level).roof_mushrooms { level.build_height() } else { 127 };
        let upper = Self::upper_half(level, self.block);
        let mut count = 0;
        let order = if self.block == Block::LILY_PAD { lily_pad_order(level) } else { offset_order(level) };
        let is_near_land = patch_on_ground(level, order, random, centre, self.tries, |level, pos| {
            if pos.y < highest && self.habitat.suits(level, pos) && (upper.is_none() || level.is_air(pos.above())) {
                level.set_block(pos, self.block);
                upper.into_iter().for_each(|upper| level.set_block(pos.above(), upper));
                count += 1;
            }
        });
        is_near_land.then_some(count)
    }
}

impl Feature for FlowerFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        self.grow(level, random, centre).is_some()
    }
}

/// A patch that first sinks to the ground, through air and leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TallGrassFeature(pub FlowerFeature);

impl TallGrassFeature {
    /// Tall grass.
    pub const GRASS: Self = Self::of(Block::TALL_GRASS.with_data(1), Habitat::Soil, 128);
    /// Ferns.
    pub const FERN: Self = Self::of(Block::TALL_GRASS.with_data(2), Habitat::Soil, 128);
    /// Dead bushes.
    pub const DEAD_BUSH: Self = Self::of(Block::DEAD_BUSH, Habitat::Sand, 4);

    const fn of(block: Block, habitat: Habitat, tries: u32) -> Self {
        Self(FlowerFeature { block, habitat, tries })
    }
}

impl Feature for TallGrassFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        self.0.place(level, random, crate::trees::sink(level, pos))
    }
}

/// Grows a stalk of `least` to `least + 2` blocks, most often a short one, of each block that can stay.
fn stalk(level: &mut Level, random: &mut JavaRandom, foot: BlockPos, block: Block, least: i32) {
    let bound = random.next_int(3) + 1;
    for y in 0..least + random.next_int(bound) {
        if footing::holds(level, foot.offset(0, y, 0), block) {
            level.set_block(foot.offset(0, y, 0), block);
        }
    }
}

/// A patch of cacti.
#[derive(Clone, Copy, Debug, Default)]
pub struct CactusFeature;

impl Feature for CactusFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        // No shortcut above the land: every try that meets air takes a random height from the RNG.
        for _ in 0..10 {
            let foot = scatter(offset_order(level), random, centre);
            if level.is_air(foot) {
                stalk(level, random, foot, Block::CACTUS, 1);
            }
        }
        true
    }
}

/// A patch of sugar cane.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReedsFeature;

impl Feature for ReedsFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        const TRIES: u64 = 20;
        if !level.may_hold(centre.offset(-4, -1, -4), centre.offset(4, -1, 4), Block::FLOWING_WATER..=Block::WATER) {
            random.jump(const { worldloom_noise::Jump::new(TRIES * 4) });
            return false;
        }
        let order = offset_order(level);
        for _ in 0..TRIES {
            let foot = moved(level, centre, [spread(order, random, 4), 0, spread(order, random, 4)]);
            if level.is_air(foot) && footing::is_watered(level, foot) {
                stalk(level, random, foot, Block::REEDS, 2);
            }
        }
        true
    }
}

/// A patch of pumpkins.
#[derive(Clone, Copy, Debug, Default)]
pub struct PumpkinFeature;

impl Feature for PumpkinFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        patch(level, random, centre, 64, |level, random, pos| {
            if level.kind(pos.below()) == BlockKind::GRASS {
                let facing = DecorationRules::at(level).facing(random.next_int(4));
                level.set_block(pos, Block::PUMPKIN.with_data(facing));
            }
        })
    }
}

/// Vines on whatever stands beside a line that climbs to y 128.
#[derive(Clone, Copy, Debug, Default)]
pub struct VinesFeature;

impl Feature for VinesFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        /// Where the wall is, and the vine's data.
        const WALLS: [(i32, i32, u8); 4] = [(0, 1, 1), (0, -1, 4), (1, 0, 8), (-1, 0, 2)];
        let order = offset_order(level);
        let mut column = foot;
        for y in foot.y..level.ceiling().min(128) {
            let pos = column.with_y(y);
            if !level.is_air(pos) {
                column = foot.offset(spread(order, random, 4), 0, spread(order, random, 4));
                continue;
            }
            let holds = |wall: BlockPos| match level.block(wall) {
                Block::AIR => false,
                Block::ICE | Block::SPAWNER => true,
                block => level.blocks().get(block).opaque_cube,
            };
            if let Some((_, _, data)) = WALLS.iter().find(|(x, z, _)| holds(pos.offset(*x, 0, *z))) {
                level.set_block(pos, Block::VINE.with_data(*data));
            }
        }
        true
    }
}
