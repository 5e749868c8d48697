//! Veins.

use std::f32::consts::PI;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos};
use worldloom_noise::simd::Isa;
use worldloom_noise::{JavaRandom, mth};

use super::{SandFeature, vein_mask};
use crate::Feature;
use crate::rules::Rules;

/// A vein: a string of balls between two points about 8 blocks south-east of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OreFeature {
    /// What it is made of.
    pub block: Block,
    /// Its size: 7 for diamond, 16 for coal, 32 for dirt. It is taken as at least 1 and at most [`MAX_SIZE`](Self::MAX_SIZE).
    pub size: u8,
    /// The only block that it replaces.
    pub target: Block,
}

/// One ball of a vein.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ball {
    pub(crate) centre: [f64; 3],
    pub(crate) radius: f64,
}

impl Ball {
    /// The part that the block at `at` on one axis has in the test for being inside.
    #[inline]
    pub(crate) fn share(&self, axis: usize, at: i32) -> f64 {
        let distance = (f64::from(at) + 0.5 - self.centre[axis]) / self.radius;
        distance * distance
    }

    fn blocks(self) -> impl Iterator<Item = BlockPos> {
        let span = move |axis: usize| {
            mth::floor(self.centre[axis] - self.radius)..mth::floor(self.centre[axis] + self.radius) + 1
        };
        span(0)
            .flat_map(move |x| span(1).flat_map(move |y| span(2).map(move |z| BlockPos::new(x, y, z))))
            .filter(move |pos| self.share(0, pos.x) + self.share(1, pos.y) + self.share(2, pos.z) < 1.0)
    }
}

impl OreFeature {
    /// The largest vein that stays inside its window.
    pub const MAX_SIZE: u8 = 40;

    /// A vein of `block` in stone.
    pub const fn new(block: Block, size: u8) -> Self {
        Self { block, size, target: Block::STONE }
    }

    /// The same vein in `target`, such as netherrack.
    #[must_use]
    pub const fn replacing(self, target: Block) -> Self {
        Self { target, ..self }
    }
}

impl Feature for OreFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        let size = self.size.clamp(1, Self::MAX_SIZE);
        let (steps, target) = (f64::from(size), self.target.kind());
        let angle = random.next_float() * PI;
        // PARITY: the ends are floats, so far from the origin they snap to a coarse grid.
        let ends = |at: i32, lean: f32| {
            let (middle, half) = ((at + 8) as f32, lean * f32::from(size) / 8.0);
            [f64::from(middle + half), f64::from(middle - half)]
        };
        let lift = Rules::of(level.game()).vein_lift;
        let y = [(); 2].map(|()| pos.y + random.next_int(3) + lift);
        let axes = [ends(pos.x, mth::sin(angle)), y.map(f64::from), ends(pos.z, mth::cos(angle))];

        let thickest = i32::from(size) / 16 + 1;
        let lowest = axes.map(|[from, to]| from.min(to) as i32 - thickest - 1);
        let highest = axes.map(|[from, to]| from.max(to) as i32 + thickest + 1);
        let corner = |[x, y, z]: [i32; 3]| BlockPos::new(x, y, z);
        if !level.may_hold(corner(lowest), corner(highest), target..=target) {
            random.skip(2 * (u64::from(size) + 1));
            return true;
        }

        let mut balls = [Ball::default(); Self::MAX_SIZE as usize + 1];
        let balls = &mut balls[..=usize::from(size)];
        for (step, ball) in balls.iter_mut().enumerate() {
            let swell = f64::from(mth::sin(step as f32 * PI / f32::from(size)) + 1.0);
            ball.radius = (swell * (random.next_double() * steps / 16.0) + 1.0) / 2.0;
            ball.centre = axes.map(|[from, to]| from + (to - from) * step as f64 / steps);
        }
        let same_shade = level.blocks().get(self.block).opacity == level.blocks().get(target).opacity;
        match level.isa() {
            Isa::Vector(simd) if same_shade && target != Block::AIR => {
                vein_mask::swap(simd, level, balls, target, self.block)
            }
            _ => {
                for pos in balls.iter().flat_map(|ball| ball.blocks()) {
                    if level.block(pos) == target {
                        level.swap_block(pos, self.block);
                    }
                }
            }
        }
        true
    }
}

/// One block of ore in stone, as emeralds are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SingleOreFeature(pub Block);

impl Feature for SingleOreFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, pos: BlockPos) -> bool {
        let fits = level.block(pos) == Block::STONE;
        if fits {
            level.set_block(pos, self.0);
        }
        fits
    }
}

/// Clay under water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClayFeature {
    /// A thin disc in dirt, of less than this radius.
    Disc(u8),
    /// A vein of this size in sand, as Beta has it.
    Vein(u8),
}

impl Feature for ClayFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        match *self {
            Self::Disc(radius) => {
                SandFeature::new(Block::CLAY, radius).place_in(level, random, pos, 1, [Block::DIRT, Block::CLAY])
            }
            Self::Vein(size) => {
                level.block(pos).is_water()
                    && OreFeature::new(Block::CLAY, size).replacing(Block::SAND).place(level, random, pos)
            }
        }
    }
}
