//! Questions about many blocks of a window at once.

use std::ops::RangeInclusive;

use worldloom_model::{Block, BlockPos, Chunk, Material};
use worldloom_noise::simd::Isa;

use super::Level;

impl Level {
    /// Cheap prefilter for a feature: whether any block from `min` to `max` has an id in `kinds`. May give false
    /// positives.
    #[inline]
    pub fn may_hold(&self, min: BlockPos, max: BlockPos, kinds: RangeInclusive<Block>) -> bool {
        let (first, span) = (kinds.start().id() as u8, kinds.end().id().saturating_sub(kinds.start().id()));
        if matches!(self.isa(), Isa::Scalar) || *kinds.start() == Block::AIR || span > 255 {
            return true;
        }
        let half = |at: i32, origin: i32| ((at - origin).clamp(0, Self::WIDTH - 1) >> 4) as usize;
        for z in half(min.z, self.origin.z)..half(max.z, self.origin.z) + 1 {
            // Whole rows along x lie side by side, so they are searched faster than parts of them.
            let row = |at: i32| (at - self.origin.z - z as i32 * 16).clamp(0, 15) as usize * 16;
            let rows = row(min.z)..row(max.z) + 16;
            for x in half(min.x, self.origin.x)..half(max.x, self.origin.x) + 1 {
                let layers = self.chunks[z * 2 + x].bytes().ids.chunks_exact(Chunk::LAYER);
                let holds = |layer: &[u8]| {
                    let least = layer[rows.clone()].as_chunks::<16>().0.iter().fold([u8::MAX; 16], |least, ids| {
                        std::array::from_fn(|x| least[x].min(ids[x].wrapping_sub(first)))
                    });
                    least.iter().fold(false, |found, offset| found | (*offset <= span as u8))
                };
                if layers.take((max.y + 1).max(0) as usize).skip(min.y.max(0) as usize).any(holds) {
                    return true;
                }
            }
        }
        false
    }

    /// Cheap check that `pos` is air on top of a block. May give false positives.
    #[inline(always)]
    #[doc(hidden)]
    pub fn may_be_open_ground(&self, pos: BlockPos) -> bool {
        let (Some(chunk), index) = (self.chunk_at(pos.x, pos.z), Chunk::index(pos)) else { return false };
        let is_zero = |index: usize| chunk.bytes().ids.get(index).is_none_or(|id| *id == 0);
        is_zero(index) & !(is_zero(index.wrapping_sub(Chunk::LAYER)) & chunk.bytes().add.0.is_empty())
    }

    /// One above the top block of a column whose material passes `test`, or -1.
    #[inline]
    pub fn top(&self, x: i32, z: i32, test: impl Fn(Material) -> bool) -> i32 {
        let Some(chunk) = self.chunk_at(x, z) else { return -1 };
        let found = |y: &i32| test(self.blocks().get(chunk.block(BlockPos::new(x, *y, z))).material);
        (1..chunk.bytes().layers()).rfind(found).map_or(-1, |y| y + 1)
    }

    /// One above the top solid block of a column that is not leaves, or -1. Despite the game's name it sees through
    /// liquids.
    pub fn top_solid_or_liquid(&self, x: i32, z: i32) -> i32 {
        self.top(x, z, |material| material.blocks_motion() && material != Material::Leaves)
    }

    /// [`top`](Self::top) for all the middle 16×16 columns, z outer and x inner.
    pub fn middle_tops(&self, test: impl Fn(Material) -> bool) -> [i32; 256] {
        let mut tops = [-1; 256];
        for (run, tops) in (0..).zip(tops.as_chunks_mut::<8>().0) {
            let first = self.origin.offset(8 + run % 2 * 8, 0, 8 + run / 2);
            let Some(chunk) = self.chunk_at(first.x, first.z) else { continue };
            // Eight columns go down side by side, a byte each, so that air costs next to nothing.
            let mut open = u64::MAX;
            for y in (1..chunk.bytes().layers()).rev() {
                let ids = chunk.bytes().ids[Chunk::index(first.with_y(y))..].first_chunk().copied().unwrap_or_default();
                let mut solid = if chunk.bytes().add.0.is_empty() { u64::from_le_bytes(ids) & open } else { open };
                while solid != 0 {
                    let x = solid.trailing_zeros() / 8;
                    solid &= !(0xff << (8 * x));
                    if test(self.blocks().get(chunk.bytes().block(first.offset(x as i32, y, 0))).material) {
                        tops[x as usize] = y + 1;
                        open &= !(0xff << (8 * x));
                    }
                }
                if open == 0 {
                    break;
                }
            }
        }
        tops
    }
}

#[cfg(test)]
mod tests {
    use worldloom_model::Game;
    use worldloom_noise::JavaRandom;

    use super::*;

    #[test]
    fn tops_side_by_side_equal_those_of_single_columns() {
        let (mut level, mut random) = (Level::scratch(Game::java(1, 6, 4)), JavaRandom::new(3));
        for block in [Block::ROSE, Block::GLASS, Block::AIR, Block::new(512, 0)] {
            for _ in 0..2000 {
                level.set_block(
                    BlockPos::new(random.next_int(32), 60 + random.next_int(30), random.next_int(32)),
                    block,
                );
            }
            let single =
                std::array::from_fn(|at| level.top(8 + at as i32 % 16, 8 + at as i32 / 16, Material::is_solid));
            assert_eq!(level.middle_tops(Material::is_solid), single);
        }
    }
}
