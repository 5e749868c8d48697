//! A prefilter on the positions at which Bedrock tries its structures, which follow from a seed's low 32 bits.

use worldloom_structures::placement::Scatter;

use super::shape::Shape;

/// The condition that a kind has at least `count` attempts in a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct TwisterAttempts {
    pub(super) scatter: Scatter,
    /// An attempt stands this many blocks east and south of its chunk's corner.
    pub(super) offset: i32,
    /// An attempt counts if its chunk touches this shape's blocks, and it stands within its radius if it has one.
    pub(super) place: Shape,
    pub(super) count: usize,
}

impl TwisterAttempts {
    /// Keeps the seeds that meet the condition. A run of seeds with the same low 32 bits is tried once.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        let mut families = seeds.clone();
        families.dedup_by_key(|seed| *seed as u32);
        let farthest = self.place.radius.map_or(i64::MAX, |radius| i64::from(radius).pow(2));
        let mut counts = vec![0; families.len()];
        self.scatter.attempts_of_seeds(&families, self.place.blocks.chunks(), &mut |family, chunk| {
            let block = chunk.block(self.offset, 0, self.offset);
            counts[family] += usize::from(self.place.squared_distance(block.x, block.z) <= farthest);
        });
        let mut family = 0;
        seeds.retain(|&seed| {
            family += usize::from(seed as u32 != families[family] as u32);
            counts[family] >= self.count
        });
    }
}
