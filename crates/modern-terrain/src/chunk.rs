//! One chunk of bare land.

use worldloom_model::{BlockPos, ChunkPos, HeightRange};

use crate::BiomeId;
use crate::palette::{AIR, Matter, Palette, State};

/// How far a chunk's land has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LandStage {
    /// Stone, fluids and the large ore veins.
    Noise,
    /// With soil, bedrock, deepslate, icebergs and the pillars of the badlands.
    Surface,
    /// With the carvers' caves and ravines.
    Carved,
}

/// One chunk of bare land.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainChunk {
    /// The chunk's place.
    pub pos: ChunkPos,
    /// The dimension's heights.
    pub range: HeightRange,
    /// Every block, at the index `x + 16 * z + 256 * (y - min_y)`.
    pub states: Vec<State>,
    /// Every quart's biome, at the index `x + 4 * z + 16 * (y - min_y / 4)`. Where two biomes tie, about one quart in
    /// 1,000, it is the one that the game stores, which [`Terrain::biome`](crate::Terrain::biome) need not give.
    pub biomes: Vec<BiomeId>,
    /// One bit for each index of `states`, lowest first, that is set if a carver visited the block. Empty before carving.
    pub carving_mask: Vec<u64>,
    /// The fluid at the edges of aquifers, which the game lets flow when the chunk first ticks. Sorted.
    pub leaks: Vec<BlockPos>,
}

impl TerrainChunk {
    /// Sorts the blocks that were noted as leaks, and drops those that have since become a wall or part of the surface.
    pub(crate) fn with_tidy_leaks(mut self, palette: &Palette) -> Self {
        let state = |pos: &BlockPos| self.states[(pos.y - self.range.min_y) as usize * 256 + place(pos.x, pos.z)];
        self.leaks.retain(|pos| palette.matter(state(pos)) == Matter::Fluid);
        self.leaks.sort_unstable();
        self.leaks.dedup();
        self
    }
}

/// The blocks of a chunk or of some other columns while they are made. Nearly all work goes down columns, so each column lies in one piece.
#[derive(Default)]
pub(crate) struct Columns {
    pub(crate) states: Vec<State>,
    pub(crate) height: usize,
}

impl Columns {
    /// Makes these `count` columns of air.
    pub(crate) fn clear(&mut self, count: usize, range: HeightRange) {
        self.states.clear();
        self.reserve(count, range);
    }

    /// Adds columns of air until there are at least `count`.
    pub(crate) fn reserve(&mut self, count: usize, range: HeightRange) {
        self.height = range.height as usize;
        self.states.resize(self.states.len().max(count * self.height), AIR);
    }

    /// The blocks of a column, from the bottom. Only the low four bits of x and z count.
    #[inline]
    pub(crate) fn get(&self, x: i32, z: i32) -> &[State] {
        self.nth(place(x, z))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, x: i32, z: i32) -> &mut [State] {
        self.nth_mut(place(x, z))
    }

    #[inline]
    pub(crate) fn nth(&self, place: usize) -> &[State] {
        &self.states[place * self.height..][..self.height]
    }

    #[inline]
    pub(crate) fn nth_mut(&mut self, place: usize) -> &mut [State] {
        &mut self.states[place * self.height..][..self.height]
    }

    /// The blocks in layers.
    pub(crate) fn layered(&self) -> Vec<State> {
        (0..self.states.len()).map(|index| self.states[index % 256 * self.height + index / 256]).collect()
    }
}

/// A column's place within its chunk.
#[inline]
pub(crate) fn place(x: i32, z: i32) -> usize {
    (x & 15 | (z & 15) << 4) as usize
}

/// The number of blocks in a column up to the last that is not air.
#[inline]
pub(crate) fn filled(palette: &Palette, column: &[State]) -> usize {
    // Most of the sky is passed over a section at a time.
    let sky =
        column.rchunks(16).take_while(|section| section.iter().fold(AIR, |all, state| all | state) == AIR).count();
    let rest = &column[..column.len().saturating_sub(16 * sky)];
    rest.iter().rposition(|&state| palette.matter(state) != Matter::Air).map_or(0, |top| top + 1)
}
