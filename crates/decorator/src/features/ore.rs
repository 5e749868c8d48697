//! Ore veins.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk, Game};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

use super::vein::Vein;
use super::vein_lanes::Swap;
use super::{SandFeature, vein_lanes, vein_runs};
use crate::rules::DecorationRules;
use crate::{Feature, Limits};

/// An ore vein: a string of spheres between two points about 8 blocks south-east of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OreFeature {
    /// The block that the vein is made of.
    pub block: Block,
    /// The vein's size: 7 for diamond, 16 for coal, 32 for dirt. It is clamped to between 1 and
    /// [`largest`](Self::largest).
    pub size: u8,
    /// The only block that the vein replaces.
    pub target: Block,
}

impl OreFeature {
    /// The largest vein that stays inside its window.
    pub const MAX_SIZE: u8 = 40;

    /// The largest vein that a release places: [`MAX_SIZE`](Self::MAX_SIZE), or from Java 1.8 the 50 that customized
    /// worlds allow.
    pub fn largest(game: Game) -> u8 {
        DecorationRules::of(game).largest_vein
    }

    /// A vein of `block` in stone.
    pub const fn new(block: Block, size: u8) -> Self {
        Self { block, size, target: Block::STONE }
    }

    /// This vein, replacing `target`, such as netherrack, instead of stone.
    #[must_use]
    pub const fn replacing(self, target: Block) -> Self {
        Self { target, ..self }
    }

    fn swap(self, rules: &DecorationRules) -> Swap {
        let target = self.target.with_data(0);
        let spares_polished = rules.ores_spare_polished && target == Block::STONE;
        let spares_variants = rules.ores_spare_variants && target == Block::STONE;
        Swap { target, block: self.block, spares_polished, spares_variants }
    }

    fn swap_plainly(self, level: &mut Level, vein: &Vein, allowed: impl Fn(&Level, BlockPos) -> bool) {
        let rules = DecorationRules::at(level);
        let swap = self.swap(rules);
        let (min, max) = (level.origin(), level.origin().offset(Level::WIDTH, Chunk::HEIGHT, Level::WIDTH));
        let swap_block = |pos| {
            if swap.replaces(level.state(pos)) && allowed(level, pos) {
                level.swap_block(pos, self.block);
            }
        };
        if rules.veins_leave_rows {
            vein_runs::blocks(vein).into_iter().for_each(swap_block);
        } else {
            vein.balls().flat_map(|ball| ball.blocks_between(min, max)).for_each(swap_block);
        }
    }

    /// Places a vein ball by ball and in the game's order, since the light of any block may move the RNG.
    #[cold]
    fn place_glowing(self, level: &mut Level, random: &mut JavaRandom, vein: &Vein) {
        let swap = self.swap(DecorationRules::at(level));
        let min = level.origin();
        let max = min.offset(Level::WIDTH, Chunk::HEIGHT, Level::WIDTH);
        random.clone_from(&vein.random);
        for index in 0..=vein.last_ball {
            let mut blocks: Vec<BlockPos> = vein.ball(index, random).blocks_between(min, max).collect();
            blocks.sort_unstable();
            for pos in blocks {
                if swap.replaces(level.state(pos)) {
                    level.set_block(pos, self.block);
                }
            }
            level.follow_loads(random);
        }
    }
}

impl Feature for OreFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        let rules = DecorationRules::at(level);
        let vein = Vein::draw(random, pos, self.size, rules);
        let target = self.target.with_data(0);
        let same_shade =
            target != Block::AIR && level.blocks().get(self.block).opacity == level.blocks().get(target).opacity;
        match level.isa() {
            _ if level.light_loads_chunks() && level.blocks().get(self.block).light > 0 => {
                self.place_glowing(level, random, &vein);
            }
            Isa::Vector(_) if same_shade && vein.floor() >= level.ceiling() => {}
            Isa::Vector(simd) if same_shade && rules.veins_leave_rows => {
                vein_runs::swap(simd, level, &vein, self.swap(rules))
            }
            Isa::Vector(simd) if same_shade => vein_lanes::swap(simd, level, &vein, self.swap(rules)),
            _ => self.swap_plainly(level, &vein, |_, _| true),
        }
        true
    }

    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        let vein = Vein::draw(random, pos, self.size, DecorationRules::at(level));
        self.swap_plainly(level, &vein, |level, pos| limits.allow(level, pos));
        true
    }
}

/// One block of ore, as emeralds are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SingleOreFeature {
    /// The ore.
    pub block: Block,
    /// The only block that the ore replaces.
    pub target: Block,
}

impl Feature for SingleOreFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, pos: BlockPos) -> bool {
        let fits = level.kind(pos) == self.target.kind();
        if fits {
            level.set_block(pos, self.block);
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

#[cfg(test)]
mod tests {
    use worldloom_model::ChunkPos;

    use super::*;

    #[test]
    fn fast_veins_equal_plain_ones() {
        let veins = |isa: Isa, window: ChunkPos, game: Game| {
            let mut level = Level::scratch_at(game, window, isa);
            let mut random = JavaRandom::new(9);
            for round in 0..3000 {
                // Back and forth, so that there is always something to replace; some veins hang out of the window.
                let [granite, polished] = [1, 6].map(|data| Block::STONE.with_data(data));
                let kinds =
                    [Block::STONE, Block::GRAVEL, Block::WOOL.with_data(3), granite, polished, Block::new(900, 0)];
                let [target, block] =
                    [(); 2].map(|()| kinds[random.next_int(if round < 2500 { 5 } else { 6 }) as usize]);
                let pos = window.block(random.next_int(48) - 24, random.next_int(75) - 3, random.next_int(48) - 24);
                OreFeature::new(block, random.next_int(51) as u8).replacing(target).place(&mut level, &mut random, pos);
            }
            let states = (0..64 * 1024).map(|at| level.state(window.block(at % 32, at / 1024, at / 32 % 32)));
            (states.collect::<Vec<_>>(), random)
        };
        let [near, far] = [ChunkPos::new(-1, 0), ChunkPos::new(1_800_001, -1_700_000)];
        let java = [(near, 6), (far, 6), (near, 12), (far, 8)].map(|(window, minor)| (window, Game::java(1, minor, 0)));
        for (window, game) in java.into_iter().chain([(ChunkPos::new(-160, 150), Game::console(54))]) {
            let plain = veins(Isa::Scalar, window, game);
            assert!(plain.0.contains(&Block::GRAVEL));
            for isa in Isa::available().into_iter().skip(1) {
                assert!(veins(isa, window, game) == plain, "{}", isa.name());
            }
        }
    }
}
