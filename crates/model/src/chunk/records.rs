//! What a save from Java 1.18 records of a chunk besides its blocks, biomes and light.

use std::collections::BTreeMap;

use crate::{BlockPos, ChunkPos, Compound};

/// The last of the game's steps of generation that a chunk has been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChunkStatus {
    /// Nothing is made.
    #[default]
    Empty,
    /// The structures that start in the chunk are laid out.
    StructureStarts,
    /// The structures that reach into the chunk are listed.
    StructureReferences,
    /// It has biomes.
    Biomes,
    /// It has rock, water and lava.
    Noise,
    /// It has its surface.
    Surface,
    /// It has caves and ravines. Its neighbours' features may reach into it.
    Carvers,
    /// Its own features and structures are placed.
    Features,
    /// Its sources of light are known.
    InitializeLight,
    /// It is lit.
    Light,
    /// It has its first animals.
    Spawn,
    /// It is finished.
    Full,
}

/// The records from which the game carries on with a chunk of named states.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkRecords {
    /// How far the chunk has come.
    pub status: ChunkStatus,
    /// Each heightmap by its name in a save, such as `OCEAN_FLOOR`: z outer and x inner, in layers from the bottom.
    pub heightmaps: BTreeMap<String, Box<[u16; 256]>>,
    /// One bit for each block that a carver visited, in y, z, x order from the bottom.
    pub carving_mask: Vec<u64>,
    /// The blocks that are to be updated at once, each with its id.
    pub block_ticks: Vec<(BlockPos, String)>,
    /// The fluids that are to flow at once, each with its id.
    pub fluid_ticks: Vec<(BlockPos, String)>,
    /// The blocks that the game fits to their neighbours when the chunk first ticks.
    pub post_processing: Vec<BlockPos>,
    /// The tags of each structure that starts in the chunk, by the structure's id.
    pub starts: BTreeMap<String, Compound>,
    /// The start chunks of the structures that reach into the chunk, by the structure's id.
    pub references: BTreeMap<String, Vec<ChunkPos>>,
    /// In a half-made chunk, what has been decided about the structure pieces that are being built near it, such as a
    /// temple's height. The key is the start's chunk, the structure's number and the piece's. Only our saves hold these.
    pub piece_memory: BTreeMap<(ChunkPos, usize, usize), Compound>,
    /// The geodes, dungeons, fossils, wells, lakes and other features of the steps before the ores that the chunk's own
    /// decoration placed: the id of each placed feature, and its origin. No save holds these.
    pub features: Vec<(String, BlockPos)>,
}
