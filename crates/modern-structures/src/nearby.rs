//! The structures that reach one chunk.

use std::collections::BTreeMap;
use std::sync::Arc;

use worldloom_model::ChunkPos;
use worldloom_modern_features::{Builders, FeatureRandom, Region};
use worldloom_modern_terrain::Beards;

use crate::Start;

/// The structures that reach one chunk. They bend its land, and as [`Builders`] they are built when it is decorated.
#[derive(Clone)]
pub struct Nearby {
    chunk: ChunkPos,
    /// In the order in which they are built.
    starts: Vec<Arc<Start>>,
}

impl Nearby {
    pub(crate) fn new(chunk: ChunkPos, mut starts: Vec<Arc<Start>>) -> Self {
        starts.sort_by_key(|start| (start.structure.step, start.structure.index_in_step, start.chunk()));
        for same in starts.chunk_by_mut(is_same_structure).filter(|same| same.len() > 1) {
            let order = hash_set_order(&Vec::from_iter(same.iter().map(|start| start.chunk())));
            same.sort_by_key(|start| order.iter().position(|chunk| *chunk == start.chunk()));
        }
        Self { chunk, starts }
    }

    /// The starts, in the order in which they are built.
    pub fn starts(&self) -> &[Arc<Start>] {
        &self.starts
    }

    /// The beards with which the chunk's land is to be made.
    pub fn beards(&self) -> Beards {
        Beards::new(self.chunk, self.starts.iter().flat_map(|start| &start.beards))
    }

    /// The chunk's `References` in a save: the chunks of the starts, by the structure's id.
    pub fn references(&self) -> BTreeMap<String, Vec<ChunkPos>> {
        let entry = |same: &[Arc<Start>]| (same[0].id().to_string(), same.iter().map(|start| start.chunk()).collect());
        self.starts.chunk_by(is_same_structure).map(entry).collect()
    }
}

impl Builders for Nearby {
    fn build(&mut self, step: usize, region: &mut Region, random: &mut FeatureRandom) {
        for same in self.starts.chunk_by(is_same_structure).filter(|same| same[0].structure.step == step) {
            random.reseed(same[0].structure.index_in_step, step);
            same.iter().for_each(|start| start.build(region, random));
        }
    }
}

fn is_same_structure(a: &Arc<Start>, b: &Arc<Start>) -> bool {
    a.structure.number == b.structure.number
}

/// PARITY: the game keeps a chunk's references in an open-addressed hash set of longs, which it walks from the last
/// slot down. Starts that share a chunk draw from one RNG in that order. `chunks` are in the order of insertion.
fn hash_set_order(chunks: &[ChunkPos]) -> Vec<ChunkPos> {
    let key = |chunk: ChunkPos| u64::from(chunk.x as u32) | u64::from(chunk.z as u32) << 32;
    let insert = |slots: &mut [Option<ChunkPos>], chunk| {
        let mut hash = key(chunk).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        hash ^= hash >> 32;
        let mut slot = (hash ^ hash >> 16) as usize % slots.len();
        while slots[slot].is_some() {
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = Some(chunk);
    };
    let mut slots = vec![None; 32];
    for (count, &chunk) in (1..).zip(chunks) {
        // The key 0 marks a free slot, so it is kept apart, and is walked first.
        if key(chunk) != 0 {
            insert(&mut slots, chunk);
        }
        if count > slots.len() * 3 / 4 {
            let wider = vec![None; slots.len() * 2];
            std::mem::replace(&mut slots, wider).into_iter().rev().flatten().for_each(|it| insert(&mut slots, it));
        }
    }
    chunks.iter().copied().filter(|chunk| key(*chunk) == 0).chain(slots.into_iter().rev().flatten()).collect()
}

#[cfg(test)]
mod tests {
    use worldloom_model::ChunkArea;

    use super::*;

    #[test]
    fn references_are_in_the_order_of_a_real_save() {
        // Two fossils that reach the chunk (-5, 5) of a Nether of Java 26.1.2.
        let [west, east] = [ChunkPos::new(-6, 4), ChunkPos::new(-4, 6)];
        assert_eq!(hash_set_order(&[west, east]), [east, west]);
    }

    #[test]
    fn a_set_that_grows_keeps_every_chunk_with_the_origin_first() {
        let mut chunks = Vec::from_iter(ChunkArea::new(-8, -8, 17, 17).positions());
        chunks.sort_unstable();
        let mut order = hash_set_order(&chunks);
        assert_eq!(order[0], ChunkPos::new(0, 0));
        order.sort_unstable();
        assert_eq!(order, chunks);
    }
}
