//! A window of its own, in which to try out one feature.

use std::sync::Arc;

use worldloom_model::{Biome, BiomeTable, Block, BlockPos, BlockTable, Chunk, ChunkPos, Game, WorldOptions};
use worldloom_noise::simd::Isa;

use crate::{Level, LevelContext};

impl Level {
    /// A window at the origin for trying out one feature: plains, with stone up to y 59, dirt, and grass at y 63.
    pub fn scratch(game: Game) -> Self {
        Self::scratch_at(game, ChunkPos::default(), Isa::detect())
    }

    /// Like [`scratch`](Self::scratch), at any window and with a chosen instruction set.
    pub fn scratch_at(game: Game, window: ChunkPos, isa: Isa) -> Self {
        let blocks = Arc::clone(BlockTable::of(game));
        let context =
            LevelContext::new(&WorldOptions::new(game, 0), blocks, Arc::new(BiomeTable::stock(game)), true, isa);
        let layers = [(Block::STONE, 60), (Block::DIRT, 3), (Block::GRASS, 1)];
        let chunks = Self::positions(window).map(|pos| {
            let mut chunk = Box::new(Chunk::new(pos));
            chunk.bytes_mut().ids =
                layers.iter().flat_map(|(block, depth)| vec![block.id() as u8; depth * Chunk::LAYER]).collect();
            (chunk.heights, chunk.biomes) = ([64; 256], [Biome::PLAINS; 256]);
            Some(chunk)
        });
        Self::new(context, window, chunks)
    }

    /// Every position in the window that holds `block`, with its data, from the bottom up. It reads every block, so it
    /// is meant for tests.
    pub fn find(&self, block: Block) -> Vec<BlockPos> {
        let layer =
            |y| (0..Self::WIDTH.pow(2)).map(move |at| self.origin().offset(at % Self::WIDTH, y, at / Self::WIDTH));
        (0..self.ceiling()).flat_map(layer).filter(|pos| self.state(*pos) == block).collect()
    }
}
