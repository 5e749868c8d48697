//! Our light on a save's own blocks, against the light that the save stores.

use std::collections::BTreeMap;

use worldloom_model::{Chunk, ChunkArea, ChunkPos};
use worldloom_modern_features::{LightMasks, LightNeighbour, ProtoChunk};
use worldloom_modern_terrain::BiomeId;
use worldloom_noise::simd::Isa;

use super::{Table, Unpacked};

/// The equal and all, of sky light and of block light.
#[derive(Default)]
pub(super) struct Lights {
    chunks: [[u64; 2]; 2],
    blocks: [[u64; 2]; 2],
}

impl Lights {
    /// Compares a chunk if its neighbours are finished too. Until then the game has not spread their light into it.
    pub(super) fn compare(&mut self, saved: &BTreeMap<ChunkPos, Unpacked>, pos: ChunkPos) {
        let around = Vec::from_iter(ChunkArea::single(pos).grow(1).positions().filter_map(|pos| saved.get(&pos)));
        let (Ok(around), Some(theirs)) = (<[_; 9]>::try_from(around), &saved[&pos].chunk.light) else { return };
        let chunks = around.map(|Unpacked { chunk, states }| {
            ProtoChunk::new(chunk.pos, chunk.range(), states.clone(), vec![BiomeId::default(); states.len() / 64])
        });
        let masks = chunks.each_ref().map(LightMasks::of);
        let nine = std::array::from_fn(|at| LightNeighbour { chunk: &chunks[at], masks: &masks[at], shines: true });
        let has_sky = !theirs.sky.0.is_empty();
        let ours = worldloom_modern_features::light(&nine, has_sky, Isa::detect());
        let all = 0..around[4].states.len();
        // A save leaves out a section that is dark throughout, which then reads as the lowest layer of the one above.
        let is_left_out = |first: usize| {
            let above = first + Chunk::SECTION;
            (first..above).all(|at| theirs.sky_at(at) == theirs.sky_at(above + at % Chunk::LAYER))
        };
        let equal_sky = |first: usize| {
            let section = first..first + Chunk::SECTION;
            let is_dark = section.clone().all(|at| ours.sky_at(at) == 0) && is_left_out(first);
            section.filter(|&at| is_dark || ours.sky_at(at) == theirs.sky_at(at)).count()
        };
        let sky = all.clone().step_by(Chunk::SECTION).map(equal_sky).sum();
        let block = all.clone().filter(|&at| ours.block.get(at) == theirs.block.get(at)).count();
        for (kind, equal) in [sky, block].into_iter().enumerate().skip(usize::from(!has_sky)) {
            self.chunks[kind] = [self.chunks[kind][0] + u64::from(equal == all.len()), self.chunks[kind][1] + 1];
            self.blocks[kind] = [self.blocks[kind][0] + equal as u64, self.blocks[kind][1] + all.len() as u64];
        }
    }

    pub(super) fn report(&self, table: &mut Table) {
        for (kind, name) in ["sky", "block"].into_iter().enumerate() {
            table.row(format!("Chunks with the stored {name} light"), self.chunks[kind][0], self.chunks[kind][1], None);
            table.row(format!("Blocks with the stored {name} light"), self.blocks[kind][0], self.blocks[kind][1], 99.9);
        }
    }
}
