//! The surface pass over one column: bedrock, and the soil on each stretch of rock.

mod crossed;
mod pass;

use std::ops::Range;

use worldloom_model::{Block, BlockPos, Chunk};
use worldloom_noise::JavaRandom;

pub(crate) use self::crossed::crossed;
pub(crate) use self::pass::SoilPass;
use crate::draws::skip;
use crate::ground::{Ground, HEIGHT, below, is_byte};

/// The block at the surface, and the blocks under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SurfaceBlocks {
    pub(crate) top: Block,
    pub(crate) filler: Block,
}

impl SurfaceBlocks {
    pub(crate) const fn of(block: Block) -> Self {
        Self { top: block, filler: block }
    }
}

/// Where a column has bedrock.
pub(crate) trait Bedrock {
    /// Whether the block at this height is bedrock.
    fn roll(&self, y: i32, random: &mut JavaRandom) -> bool;

    /// The heights at which no roll succeeds, and the RNG steps that each of those rolls takes.
    fn never(&self) -> (Range<i32>, usize);
}

/// Bedrock where `y <= base + rand(spread)`.
pub(crate) struct Floor {
    pub(crate) base: i32,
    pub(crate) spread: i32,
}

impl Bedrock for Floor {
    #[inline(always)]
    fn roll(&self, y: i32, random: &mut JavaRandom) -> bool {
        // The usual bound is spelled out so that its remainder needs no division.
        y <= self.base + if self.spread == 5 { random.next_int(5) } else { random.next_int(self.spread) }
    }

    #[inline(always)]
    fn never(&self) -> (Range<i32>, usize) {
        ((self.base + self.spread).max(0)..HEIGHT, 1)
    }
}

/// The blocks that cover the rock of one column. They change as the pass works down it.
pub(crate) struct Soil {
    pub(crate) cover: SurfaceBlocks,
    /// Replaces `cover` at a surface near the sea's level.
    pub(crate) shore: SurfaceBlocks,
    /// How many blocks of filler lie under the top. With none, the top block is taken away.
    pub(crate) depth: i32,
    pub(crate) rock: Block,
    /// The block that fills the gap where a block is taken away below sea level.
    pub(crate) puddle: Block,
    pub(crate) sea_level: i32,
    pub(crate) wild_wart: bool,
}

/// One column, as the pass works down it.
struct SoilColumn<'a> {
    soil: Soil,
    chunk: &'a mut Chunk,
    index: usize,
    rock: u128,
    air: u128,
    /// How much more filler goes on this stretch of rock; `None` in the air.
    left: Option<i32>,
    random: JavaRandom,
    /// RNG steps that have been skipped but not yet applied to `random`.
    owed: usize,
}

impl Soil {
    /// Covers one column. With `jumps`, rolls that cannot succeed are skipped: see [`crate::draws`].
    #[inline(always)]
    fn lay(
        self,
        (chunk, ground, index): (&mut Chunk, &Ground, usize),
        bedrock: &impl Bedrock,
        jumps: bool,
        random: &mut JavaRandom,
    ) {
        let (rock, air) = (ground.rock(index), !(ground.rock(index) | below(ground.sea[index].into())));
        let mut column =
            SoilColumn { soil: self, chunk, index, rock, air, left: None, random: random.clone(), owed: 0 };
        let (never, draws) = bedrock.never();
        if jumps && !never.is_empty() {
            column.step_through(never.end..HEIGHT, bedrock);
            column.leap_through(never.clone(), draws);
            column.step_through(0..never.start, bedrock);
        } else {
            column.step_through(0..HEIGHT, bedrock);
        }
        *random = column.random;
    }
}

impl SoilColumn<'_> {
    /// Visits every height, from the top.
    #[inline(always)]
    fn step_through(&mut self, heights: Range<i32>, bedrock: &impl Bedrock) {
        let mut y = heights.end - 1;
        while y >= heights.start {
            if bedrock.roll(y, &mut self.random) {
                self.set(y, Block::BEDROCK);
            } else {
                y = self.visit(y);
            }
            y -= 1;
        }
    }

    /// Visits only the heights at which something changes.
    #[inline(always)]
    fn leap_through(&mut self, heights: Range<i32>, draws: usize) {
        let mut above = heights.end;
        loop {
            let awaited = match self.left {
                None => self.rock,
                Some(0) => self.air,
                Some(_) => self.rock | self.air,
            };
            let y = HEIGHT - 1 - (awaited & below(above as u32)).leading_zeros() as i32;
            self.owed += (above - y.max(heights.start)) as usize * draws;
            if y < heights.start {
                self.settle();
                return;
            }
            above = self.visit(y);
        }
    }

    #[inline(always)]
    fn settle(&mut self) -> &mut JavaRandom {
        skip(&mut self.random, std::mem::take(&mut self.owed));
        &mut self.random
    }

    /// Deals with the block at `y`, and returns the height below which the pass goes on.
    #[inline(always)]
    fn visit(&mut self, y: i32) -> i32 {
        match self.left {
            _ if self.air >> y & 1 == 1 => self.left = None,
            _ if self.rock >> y & 1 == 0 => {}
            None => return self.start_surface(y),
            Some(0) => {}
            Some(left) => {
                self.set(y, self.soil.cover.filler);
                self.left = Some(left - 1);
                if left == 1 && self.soil.cover.filler == Block::SAND {
                    self.left = Some(self.settle().next_int(4));
                    self.soil.cover.filler = Block::SANDSTONE;
                }
            }
        }
        y
    }

    #[inline(always)]
    fn start_surface(&mut self, mut y: i32) -> i32 {
        let sea_level = self.soil.sea_level;
        if self.soil.depth <= 0 {
            self.soil.cover = SurfaceBlocks { top: Block::AIR, filler: self.soil.rock };
        } else if (sea_level - 4..=sea_level + 1).contains(&y) {
            self.soil.cover = self.soil.shore;
            if self.soil.wild_wart && self.soil.cover.top == Block::SOUL_SAND && self.settle().one_in(16) {
                // PARITY: the pass steps back up, so it rolls for this height twice. Wart stays the column's top block.
                self.soil.cover.top = Block::NETHER_WART;
                self.soil.depth += 1;
                y += 1;
            }
        }
        let SurfaceBlocks { top, filler } = &mut self.soil.cover;
        if y < sea_level && *top == Block::AIR {
            *top = self.soil.puddle;
        }
        let block =
            if y >= sea_level - 1 || self.soil.wild_wart && *top == Block::NETHER_WART { *top } else { *filler };
        self.set(y, block);
        // PARITY: the game marks the air with -1, so at that depth every block of rock is a new surface.
        self.left = (self.soil.depth != -1).then_some(self.soil.depth.max(0));
        y
    }

    #[inline(always)]
    fn set(&mut self, y: i32, block: Block) {
        match self.chunk.bytes_mut().ids.get_mut(y as usize * Chunk::LAYER + self.index) {
            Some(id) if is_byte(block) => *id = block.id() as u8,
            _ => self.chunk.set_block(BlockPos::new(self.index as i32 & 15, y, self.index as i32 >> 4), block),
        }
    }
}
