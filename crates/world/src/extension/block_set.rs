//! A set of block positions, as one bit for each block of the chunks that have any.

use ahash::AHashMap;
use worldloom_model::{BlockPos, Chunk, ChunkPos};

/// A row of 16 bits along x for each y and z.
type Rows = [u16; Chunk::HEIGHT as usize * 16];

#[derive(Default)]
pub(super) struct BlockSet(AHashMap<ChunkPos, Box<Rows>>);

fn row(pos: BlockPos) -> Option<usize> {
    (0..Chunk::HEIGHT).contains(&pos.y).then_some((pos.y << 4 | pos.z & 15) as usize)
}

impl BlockSet {
    pub(super) fn contains(&self, pos: BlockPos) -> bool {
        self.0.get(&pos.chunk()).zip(row(pos)).is_some_and(|(rows, row)| rows[row] >> (pos.x & 15) & 1 == 1)
    }

    pub(super) fn has_any_in(&self, chunk: ChunkPos) -> bool {
        self.0.contains_key(&chunk)
    }

    /// A position above or below the world is ignored.
    pub(super) fn insert(&mut self, pos: BlockPos) {
        self.add_to_row(pos, 1 << (pos.x & 15));
    }

    fn add_to_row(&mut self, pos: BlockPos, bits: u16) {
        if let Some(row) = row(pos).filter(|_| bits != 0) {
            self.0.entry(pos.chunk()).or_insert_with(|| Box::new([0; _]))[row] |= bits;
        }
    }

    /// The west end and the bits of each row that has any.
    fn rows(&self) -> impl Iterator<Item = (BlockPos, u16)> {
        let all = self.0.iter().flat_map(|(chunk, rows)| {
            (0..).zip(rows.iter()).map(|(row, bits)| (chunk.block(0, row >> 4, row & 15), *bits))
        });
        all.filter(|(_, bits)| *bits != 0)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = BlockPos> {
        self.rows()
            .flat_map(|(start, bits)| (0..16).filter(move |x| bits >> x & 1 == 1).map(move |x| start.offset(x, 0, 0)))
    }

    /// The cubes that reach `margin` blocks, at most 16, from each position.
    pub(super) fn grow(&self, margin: i32) -> Self {
        let mut grown = Self::default();
        for (start, bits) in self.rows() {
            let wide = (-margin..=margin).fold(0_u64, |wide, x| wide | u64::from(bits) << (16 + x));
            for near in cube(start, margin).filter(|near| near.x == start.x) {
                for third in 0..3 {
                    grown.add_to_row(near.offset(16 * (third - 1), 0, 0), (wide >> (16 * third)) as u16);
                }
            }
        }
        grown
    }
}

/// The blocks that lie at most `reach` from `pos` on every axis.
pub(super) fn cube(pos: BlockPos, reach: i32) -> impl Iterator<Item = BlockPos> {
    let side = 2 * reach + 1;
    let corner = pos.offset(-reach, -reach, -reach);
    (0..side.pow(3)).map(move |index| corner.offset(index % side, index / side / side, index / side % side))
}

/// The blocks of a chunk below `layers`.
pub(super) fn blocks_of(chunk: ChunkPos, layers: i32) -> impl Iterator<Item = BlockPos> {
    (0..layers * 256).map(move |index| chunk.block(index & 15, index >> 8, index >> 4 & 15))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_block_grows_into_a_cube_across_chunks_and_not_below_the_world() {
        for pos in [BlockPos::new(-1, 1, 16), BlockPos::new(33, 70, -17)] {
            let mut set = BlockSet::default();
            set.insert(pos);
            let expected: BTreeSet<_> = cube(pos, 3).filter(|near| near.y >= 0).collect();
            assert_eq!(set.grow(3).iter().collect::<BTreeSet<_>>(), expected);
        }
    }
}
