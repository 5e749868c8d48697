//! The window of chunks that population works on.

use worldloom_model::ChunkPos;

/// One window: the 2×2 chunks that populating one chunk touches.
#[derive(Debug)]
pub struct Level {
    seed: i64,
    window: ChunkPos,
}

impl Level {
    /// The world seed.
    pub fn seed(&self) -> i64 {
        self.seed
    }

    /// The window's north-west chunk.
    pub fn window(&self) -> ChunkPos {
        self.window
    }
}
