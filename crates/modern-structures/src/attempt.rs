//! One try to start a structure in a chunk, and the questions that it may ask of the bare land.

use worldloom_model::{BlockPos, ChunkPos};
use worldloom_modern_terrain::{BiomeId, Blueprint, Heightmap, Matter, Scratch, Terrain};
use worldloom_noise::JavaRandom;

use crate::library::Biomes;

/// One try to start one structure in a chunk.
pub(crate) struct Attempt<'a> {
    pub(crate) chunk: ChunkPos,
    /// The chunk's RNG, which every structure starts afresh.
    pub(crate) random: JavaRandom,
    pub(crate) land: &'a Blueprint,
    pub(crate) terrain: &'a Terrain,
    pub(crate) scratch: &'a mut Scratch,
    /// The structure's biomes.
    pub(crate) homes: &'a Biomes,
}

impl Attempt<'_> {
    /// The biome of the quart that holds `pos`.
    pub(crate) fn biome(&mut self, pos: BlockPos) -> BiomeId {
        self.terrain.biome(self.scratch, [pos.x >> 2, pos.y >> 2, pos.z >> 2])
    }

    /// Whether the structure may stand in the biome at `pos`.
    pub(crate) fn suits(&mut self, pos: BlockPos) -> bool {
        self.homes.contains(self.biome(pos))
    }

    /// The first y above the noise of a column, without surface, carvers or beards.
    pub(crate) fn first_free_y(&mut self, x: i32, z: i32, heightmap: Heightmap) -> i32 {
        self.terrain.first_free_y(self.scratch, x, z, heightmap)
    }

    /// The noise of a column, from the world's lowest y.
    pub(crate) fn column(&mut self, x: i32, z: i32) -> Vec<Matter> {
        self.terrain.noise_column(self.scratch, x, z).into_iter().map(|state| self.land.matter(state)).collect()
    }
}
