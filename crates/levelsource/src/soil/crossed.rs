//! The surface pass of the late consoles' Nether.
//!
//! PARITY: the pass takes its noises from the column that has x and z swapped, and writes its filler there too. So the
//! caverns have floating sheets of netherrack, which mirror the floors within each chunk.

use worldloom_model::{Block, Chunk};
use worldloom_noise::JavaRandom;

use super::{Bedrock, Soil, SurfaceBlocks};
use crate::draws::skip;
use crate::ground::HEIGHT;
use crate::settings::CrossedFiller;

/// The column of the same chunk that has x and z swapped.
#[inline(always)]
pub(crate) const fn crossed(column: usize) -> usize {
    column % 16 * 16 + column / 16
}

impl Soil {
    /// Covers one column of a chunk whose `ids` have all 128 layers. With `jumps`, rolls that cannot succeed are
    /// skipped: see [`crate::draws`].
    #[inline(always)]
    pub(crate) fn lay_crossed(
        mut self,
        ids: &mut [u8],
        column: usize,
        bedrock: &impl Bedrock,
        filler: CrossedFiller,
        jumps: bool,
        random: &mut JavaRandom,
    ) {
        let id = |block: Block| block.id() as u8;
        let (never, draws) = bedrock.never();
        // As in the game, -1 stands for the air.
        let mut left = -1;
        let mut owed = 0;
        for y in (0..HEIGHT).rev() {
            let [own, other] = [column, crossed(column)].map(|column| y as usize * Chunk::LAYER + column);
            if jumps && never.contains(&y) {
                owed += draws;
            } else {
                skip(random, std::mem::take(&mut owed));
                if bedrock.roll(y, random) {
                    ids[own] = id(Block::BEDROCK);
                    continue;
                }
            }
            if ids[own] == id(Block::AIR) {
                left = -1;
            } else if ids[own] == id(self.rock) && left > 0 {
                left -= 1;
                if filler == CrossedFiller::CoversBedrock || ids[other] != id(Block::BEDROCK) {
                    ids[other] = id(self.cover.filler);
                }
            } else if ids[own] == id(self.rock) && left == -1 {
                skip(random, std::mem::take(&mut owed));
                if self.choose_cover(y) && self.wild_wart && random.one_in(16) {
                    ids[own + Chunk::LAYER] = id(Block::NETHER_WART);
                }
                ids[own] = id(if y >= self.sea_level - 1 { self.cover.top } else { self.cover.filler });
                left = self.depth;
            }
        }
    }

    /// Picks the blocks for a surface at `y`, and says whether it is a shore of soul sand.
    #[inline(always)]
    fn choose_cover(&mut self, y: i32) -> bool {
        let is_shore = self.depth > 0 && (self.sea_level - 4..=self.sea_level + 1).contains(&y);
        if self.depth <= 0 {
            self.cover = SurfaceBlocks { top: Block::AIR, filler: self.rock };
        } else if is_shore {
            self.cover = self.shore;
        }
        if y < self.sea_level && self.cover.top == Block::AIR {
            self.cover.top = self.puddle;
        }
        is_shore && self.cover.top == Block::SOUL_SAND
    }
}
