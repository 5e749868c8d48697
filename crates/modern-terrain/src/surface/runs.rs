//! The rule for a whole run of stone at once, with one bit for each block.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16};
use worldloom_model::BlockPos;
use worldloom_noise::batch::Lanes;

use super::rule::{Condition, Rule};
use super::{Block, Site, Surroundings, apply_by_block};
use crate::BiomeId;
use crate::density::{NoiseId, lanes_of};
use crate::palette::{AIR, LAVA, Matter, State, WATER};

/// The further things that a whole run asks for.
pub(crate) trait RunSurroundings: Surroundings {
    /// A block's biome, and a y at or below the block's down to which that does not change.
    fn biome_down(&mut self, pos: BlockPos) -> (BiomeId, i32);

    /// A noise at the blocks of `mask`, whose lowest bit is `pos`.
    fn noise_up(&mut self, noise: NoiseId, pos: BlockPos, mask: u64) -> &Lanes;
}

/// Up to 64 blocks of a column, by kind.
#[derive(Clone, Copy, Default)]
struct Word {
    stone: u64,
    air: u64,
    fluid: u64,
}

impl Word {
    #[inline]
    fn solid(self) -> u64 {
        !(self.air | self.fluid)
    }
}

/// Solid blocks that lie on one another.
struct Run {
    /// The y of a mask's lowest bit.
    base: i32,
    /// The y at which a block would have no solid block at or above it since the last air.
    ground: i32,
    /// The y of the lowest block.
    floor: i32,
    water: Option<i32>,
}

impl Run {
    /// The blocks at or above `y`.
    #[inline]
    fn from(&self, y: i64) -> u64 {
        u64::MAX.unbounded_shl((y - i64::from(self.base)).clamp(0, 64) as u32)
    }

    fn block(&self, bit: usize) -> Block {
        let y = self.base + bit as i32;
        Block { y, above: self.ground - y, below: y - self.floor + 1, water: self.water }
    }
}

/// Sorts the blocks that the noise stage places. Blocks beyond the end count as air.
fn word<S: Surroundings>(site: &Site<S>, blocks: &[State]) -> Word {
    let plan = &*site.terrain.plan;
    let sea = |matter, otherwise| {
        if plan.palette.matter(plan.default_fluid) == matter { plan.default_fluid } else { otherwise }
    };
    let (sea_air, sea_fluid) = (sea(Matter::Air, AIR), sea(Matter::Fluid, WATER));
    let mut word = Word { air: u64::MAX.unbounded_shl(blocks.len() as u32), ..Word::default() };
    dispatch!(site.terrain.level(), simd => for (section, states) in blocks.as_chunks::<16>().0.iter().enumerate() {
        let states = u16x16::from_slice(simd, states);
        word.stone |= states.simd_eq(plan.default_block).to_bitmask() << (16 * section);
        word.air |= (states.simd_eq(AIR) | states.simd_eq(sea_air)).to_bitmask() << (16 * section);
        word.fluid |= (states.simd_eq(WATER) | states.simd_eq(LAVA) | states.simd_eq(sea_fluid)).to_bitmask() << (16 * section);
    });
    word
}

/// Gives a column of the noise stage the blocks that [`apply_by_block`] would. `rule` must agree with the whole rule here.
pub(crate) fn apply_by_run<S: RunSurroundings>(site: &mut Site<S>, rule: &Rule, column: &mut [State]) {
    let plan = &*site.terrain.plan;
    if plan.palette.matter(plan.default_block) != Matter::Solid {
        return apply_by_block(site, column);
    }
    let column = &mut column[..site.filled.next_multiple_of(16)];
    let mut words = [Word::default(); 8];
    let mut tall = Vec::new();
    let words = words.get_mut(..column.len().div_ceil(64)).unwrap_or_else(|| {
        tall.resize(column.len().div_ceil(64), Word::default());
        &mut tall
    });
    words.iter_mut().zip(column.chunks(64)).for_each(|(it, blocks)| *it = word(site, blocks));

    let mut above = 0;
    let mut water = None;
    for (place, blocks) in column.chunks_mut(64).enumerate().rev() {
        let word = words[place];
        let base = plan.range.min_y + 64 * place as i32;
        // The blocks of this word that are still to do are those below this bit.
        let mut end = 64;
        while end > 0 {
            let length = |kind: u64| (kind << (64 - end)).leading_ones();
            if length(word.air) > 0 {
                (above, water) = (0, None);
                end -= length(word.air);
            } else if length(word.fluid) > 0 {
                water = water.or(Some(base + end as i32));
                end -= length(word.fluid);
            } else {
                let length = length(word.solid());
                let start = end - length;
                let beneath = if start == 0 { solid_from_top(&words[..place]) } else { 0 };
                let run = Run { base, ground: base + end as i32 + above, floor: base + start as i32 - beneath, water };
                site.paint(rule, &run, word.stone & (u64::MAX >> (64 - length) << start), blocks);
                above += length as i32;
                end = start;
            }
        }
    }
}

fn solid_from_top(words: &[Word]) -> i32 {
    let whole = words.iter().rev().take_while(|word| word.solid() == u64::MAX).count();
    64 * whole as i32 + words.iter().rev().nth(whole).map_or(0, |word| word.solid().leading_ones() as i32)
}

impl<S: RunSurroundings> Site<'_, S> {
    /// Writes the blocks that a rule gives to those of `mask`, and returns the ones to which it gives none.
    fn paint(&mut self, rule: &Rule, run: &Run, mut mask: u64, blocks: &mut [State]) -> u64 {
        let rules = if let Rule::Sequence(rules) = rule { rules } else { std::slice::from_ref(rule) };
        for rule in rules {
            if mask == 0 {
                break;
            }
            match rule {
                Rule::Block(state) => {
                    fill(blocks, mask, *state);
                    return 0;
                }
                Rule::Bands => {
                    lanes_of(mask).for_each(|bit| blocks[bit] = self.band(run.base + bit as i32));
                    return 0;
                }
                Rule::Sequence(_) => mask = self.paint(rule, run, mask, blocks),
                Rule::If(condition, then) => {
                    let passed = self.passing(condition, run, mask) & mask;
                    if passed != 0 {
                        mask = mask & !passed | self.paint(then, run, passed, blocks);
                    }
                }
            }
        }
        mask
    }

    /// The blocks at which a condition holds. Only the bits of `mask` count.
    #[inline]
    fn passing(&mut self, condition: &Condition, run: &Run, mask: u64) -> u64 {
        let all_if = |holds: bool| if holds { u64::MAX } else { 0 };
        let at_least =
            |least: i32, raised: bool| if raised { all_if(run.ground >= least) } else { run.from(least.into()) };
        match *condition {
            Condition::AbovePreliminarySurface => run.from(self.lowest().into()),
            Condition::YAbove(least, level) => at_least(self.shifted(least, level), level.add_stone_depth),
            Condition::Water(offset, level) => {
                run.water.map_or(u64::MAX, |water| at_least(self.shifted(water + offset, level), level.add_stone_depth))
            }
            Condition::StoneDepth { ceiling, offset, add_surface_depth, secondary_depth_range } => {
                let allowed = i64::from(self.allowed_depth(offset, add_surface_depth, secondary_depth_range));
                if ceiling {
                    !run.from(i64::from(run.floor) + allowed)
                } else {
                    run.from(i64::from(run.ground) - allowed)
                }
            }
            Condition::Gradient(name, ends @ [last_true, first_false]) => {
                let surely = !run.from(i64::from(last_true) + 1);
                let drawn = lanes_of(mask & !surely & !run.from(first_false.into()));
                drawn.fold(surely, |all, bit| all | u64::from(self.draws(name, run.base + bit as i32, ends)) << bit)
            }
            _ => self.passing_slowly(condition, run, mask),
        }
    }

    fn passing_slowly(&mut self, condition: &Condition, run: &Run, mut mask: u64) -> u64 {
        match *condition {
            Condition::Not(ref inner) => !self.passing(inner, run, mask),
            Condition::Biome(set) => {
                let mut passed = 0;
                while mask != 0 {
                    let (biome, lowest) = self.surroundings.biome_down(self.pos(run.base + mask.ilog2() as i32));
                    let alike = mask & run.from(lowest.into());
                    passed |= if self.terrain.plan.surface.biome_sets[set][biome.index()] { alike } else { 0 };
                    mask &= !alike;
                }
                passed
            }
            Condition::Hole | Condition::Steep | Condition::Noise { is_3d: false, .. } => {
                if self.holds(condition, &run.block(0)) { u64::MAX } else { 0 }
            }
            Condition::Noise { noise, range: [min, max], is_3d: true } => {
                let pos = self.pos(run.base);
                let values = self.surroundings.noise_up(noise, pos, mask);
                lanes_of(mask).fold(0, |all, bit| all | u64::from((min..=max).contains(&values.0[bit])) << bit)
            }
            _ => lanes_of(mask).fold(0, |all, bit| all | u64::from(self.holds(condition, &run.block(bit))) << bit),
        }
    }
}

/// Writes a state to the blocks of a mask, which mostly lie together.
#[inline]
fn fill(blocks: &mut [State], mut mask: u64, state: State) {
    while mask != 0 {
        let start = mask.trailing_zeros();
        let end = start + (mask >> start).trailing_ones();
        blocks[start as usize..end as usize].fill(state);
        mask &= u64::MAX.unbounded_shl(end);
    }
}
