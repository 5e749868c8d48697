//! The surface pass over a whole chunk.
//!
//! Columns share one RNG, so they must use it in turn. But a column's number of RNG steps is usually easy to predict.
//! Such columns wait, and are then covered together, one to a SIMD lane.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x32, u8x32};
use worldloom_model::{Block, BlockPos, Chunk};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

use super::{Bedrock, Floor, Soil};
use crate::draws::{jump, skip};
use crate::ground::{Ground, HEIGHT, below, is_byte};

const LANES: usize = 32;

/// The [`Soil`] and the random numbers of two rows of columns. `rock` is 0 in a column that is not waiting.
#[derive(Clone, Copy, Default)]
struct Waiting {
    top: [u8; LANES],
    filler: [u8; LANES],
    shore_top: [u8; LANES],
    shore_filler: [u8; LANES],
    depth: [i8; LANES],
    rock: [u8; LANES],
    puddle: [u8; LANES],
    sea_level: [u8; LANES],
    /// The depth of the sandstone under the column's sand.
    sandstone: [i8; LANES],
    /// The RNG state before the rolls for the bedrock floor.
    states: [u64; LANES],
}

/// Covers the rock of a chunk.
pub(crate) struct SoilPass<'a> {
    chunk: &'a mut Chunk,
    ground: &'a Ground,
    isa: Isa,
    waiting: [Waiting; 256 / LANES],
    /// The RNG steps that a waiting column takes for each layer of the floor.
    draws: usize,
}

impl<'a> SoilPass<'a> {
    /// Starts the pass. The fast paths jump over rolls, so `isa` must be scalar if the RNG may reject and retry one:
    /// see [`crate::draws`].
    #[inline(always)]
    pub(crate) fn new(chunk: &'a mut Chunk, ground: &'a Ground, isa: Isa) -> Self {
        Self { chunk, ground, isa, waiting: Default::default(), draws: 0 }
    }

    /// Makes one column's RNG calls. Placing its soil may wait until [`finish`](Self::finish).
    #[inline(always)]
    pub(crate) fn lay(&mut self, column: usize, soil: Soil, bedrock: &impl Bedrock, random: &mut JavaRandom) {
        let ((never, draws), jumps) = (bedrock.never(), !matches!(self.isa, Isa::Scalar));
        let blocks = [soil.cover.top, soil.cover.filler, soil.shore.top, soil.shore.filler];
        let are_bytes = blocks.into_iter().fold(true, |all, block| all & is_byte(block));
        let predicted =
            soil.predict_rolls(self.ground.rock(column), &never).filter(|_| jumps && !never.is_empty() && are_bytes);
        let Some(predicted) = predicted else {
            return soil.lay((self.chunk, self.ground, column), bedrock, jumps, random);
        };
        for y in (never.end..HEIGHT).rev() {
            self.put_bedrock(column, y, bedrock.roll(y, random));
        }
        let (waiting, lane) = (&mut self.waiting[column % 256 / LANES], column % LANES);
        if let PredictedRolls::Sandstone { under } = predicted {
            let mut there = random.clone();
            skip(&mut there, (never.end - under) as usize * draws);
            waiting.sandstone[lane] = there.next_int(4) as i8;
            skip(random, 1);
        }
        let mut floor = random.clone();
        skip(&mut floor, never.len() * draws);
        skip(random, never.end as usize * draws);
        (waiting.states[lane], self.draws) = (floor.state(), draws);
        [waiting.top[lane], waiting.filler[lane], waiting.shore_top[lane], waiting.shore_filler[lane]] =
            blocks.map(|block| block.id() as u8);
        (waiting.depth[lane], waiting.sea_level[lane]) = (soil.depth as i8, soil.sea_level as u8);
        (waiting.rock[lane], waiting.puddle[lane]) = (soil.rock.id() as u8, soil.puddle.id() as u8);
    }

    #[inline(always)]
    fn put_bedrock(&mut self, column: usize, y: i32, is_bedrock: bool) {
        match self.chunk.bytes_mut().ids.get_mut(y as usize * Chunk::LAYER + column) {
            Some(id) => *id = std::hint::select_unpredictable(is_bedrock, Block::BEDROCK.id() as u8, *id),
            None if is_bedrock => {
                self.chunk.set_block(BlockPos::new(column as i32 & 15, y, column as i32 >> 4), Block::BEDROCK);
            }
            None => {}
        }
    }

    /// Covers the columns that wait. The last roll of their lowest layers must be `floor`'s.
    pub(crate) fn finish(&mut self, floor: Floor) {
        if let Isa::Vector(level) = self.isa {
            dispatch!(level, simd => for rows in 0..256 / LANES {
                self.lay_floor(simd, &floor, rows);
                self.cover(simd, rows);
            });
        }
    }

    #[inline(always)]
    fn lay_floor<S: Simd>(&mut self, simd: S, &Floor { base, spread }: &Floor, rows: usize) {
        let Waiting { states, rock, .. } = &self.waiting[rows];
        for (y, rolls) in (0..base + spread).rev().zip(1..) {
            let jump = jump(rolls * self.draws);
            let ids = &mut self.chunk.bytes_mut().ids[y as usize * Chunk::LAYER + rows * LANES..][..LANES];
            let (mut bits, mut rolled) = ([0; LANES], [0; LANES]);
            bits.iter_mut().zip(states).for_each(|(bits, state)| *bits = (jump.apply(*state) >> 17) as u32);
            let rolls = rolled.iter_mut().zip(&bits);
            if spread == 5 {
                rolls.for_each(|(rolled, bits)| *rolled = (bits % 5) as i8);
            } else {
                // Any other spread is a power of two.
                rolls.for_each(|(rolled, bits)| *rolled = (bits >> (31 - spread.trailing_zeros())) as i8);
            }
            let waits = u8x32::from_slice(simd, rock).simd_gt(0);
            let is_bedrock = waits & i8x32::from_slice(simd, &rolled).simd_ge((y - base) as i8);
            is_bedrock
                .select(u8x32::splat(simd, Block::BEDROCK.id() as u8), u8x32::from_slice(simd, ids))
                .store_slice(ids);
        }
    }

    /// The SIMD version of [`SoilColumn::visit`](super::SoilColumn::visit), for every height at which something may change.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, rows: usize) {
        let (mut some_rock, mut all_rock, mut lowest_sea) = (0, u128::MAX, u8::MAX);
        for column in (rows * LANES..).take(LANES) {
            (some_rock, all_rock) = (some_rock | self.ground.rock(column), all_rock & self.ground.rock(column));
            lowest_sea = lowest_sea.min(self.ground.sea[column]);
        }
        let lowest_air = (all_rock | below(lowest_sea.into())).trailing_ones() as u8;

        let soil = &self.waiting[rows];
        let (mut top, mut filler) = (u8x32::from_slice(simd, &soil.top), u8x32::from_slice(simd, &soil.filler));
        let (rock, depth) = (u8x32::from_slice(simd, &soil.rock), i8x32::from_slice(simd, &soil.depth));
        let (sea_level, air) = (u8x32::from_slice(simd, &soil.sea_level), u8x32::splat(simd, 0));
        let (waits, is_bare) = (!rock.simd_eq(air), depth.simd_le(0));
        let shore_top = is_bare.select(air, u8x32::from_slice(simd, &soil.shore_top));
        let shore_filler = is_bare.select(rock, u8x32::from_slice(simd, &soil.shore_filler));
        // As in the game, -1 stands for the air.
        let in_air = i8x32::splat(simd, -1);
        let mut left = waits.select(in_air, i8x32::splat(simd, 0));
        for y in (0..(u128::BITS - some_rock.leading_zeros()) as u8).rev() {
            let ids = &mut self.chunk.bytes_mut().ids[usize::from(y) * Chunk::LAYER + rows * LANES..][..LANES];
            let blocks = u8x32::from_slice(simd, ids);
            let (is_rock, is_new, goes_on) = (blocks.simd_eq(rock) & waits, left.simd_eq(in_air), left.simd_gt(0));
            if y < lowest_air && !(is_new | goes_on).any_true() {
                return;
            }
            let (starts, fills) = (is_rock & is_new, is_rock & goes_on);
            let changes = starts & (is_bare | (u8x32::splat(simd, y + 4) - sea_level).simd_le(5));
            (top, filler) = (changes.select(shore_top, top), changes.select(shore_filler, filler));
            top = (starts & sea_level.simd_gt(y) & top.simd_eq(air)).select(u8x32::from_slice(simd, &soil.puddle), top);
            (starts & sea_level.simd_le(y + 1)).select(top, (starts | fills).select(filler, blocks)).store_slice(ids);
            left = starts.select(depth, fills.select(left - 1, (blocks.simd_eq(air) & waits).select(in_air, left)));
            let ends_sand = fills & left.simd_eq(0) & filler.simd_eq(Block::SAND.id() as u8);
            left = ends_sand.select(i8x32::from_slice(simd, &soil.sandstone), left);
            filler = ends_sand.select(u8x32::splat(simd, Block::SANDSTONE.id() as u8), filler);
        }
    }
}

/// The RNG calls that a column makes on its way down, other than its rolls for bedrock.
enum PredictedRolls {
    Nothing,
    /// One call, for the depth of the sandstone under the sand at this height.
    Sandstone {
        under: i32,
    },
}

impl Soil {
    /// Predicts the soil's RNG calls on this rock, if that is easy. `never` is the range of heights without bedrock.
    #[inline(always)]
    fn predict_rolls(&self, rock: u128, never: &Range<i32>) -> Option<PredictedRolls> {
        let may_be_wart = self.wild_wart && self.shore.top == Block::SOUL_SAND;
        if self.depth <= 0 || !(self.cover.filler == Block::SAND || self.shore.filler == Block::SAND || may_be_wart) {
            return Some(PredictedRolls::Nothing);
        }
        let (shore, surface) = (self.sea_level - 4..self.sea_level + 2, rock.trailing_ones() as i32 - 1);
        let under = surface - self.depth;
        if rock & rock.wrapping_add(1) == 0 && !may_be_wart && under >= never.start && surface < never.end {
            let cover = if shore.contains(&surface) { self.shore } else { self.cover };
            return Some(if cover.filler == Block::SAND {
                PredictedRolls::Sandstone { under }
            } else {
                PredictedRolls::Nothing
            });
        }
        let surfaces = rock & !(rock >> 1) | below(never.start as u32);
        let has_shore = surfaces & below(shore.end as u32) & !below(shore.start.max(0) as u32) != 0;
        (self.cover.filler != Block::SAND && !has_shore).then_some(PredictedRolls::Nothing)
    }
}
