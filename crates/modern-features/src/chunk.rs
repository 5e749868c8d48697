//! A chunk between its carving and its light: the thing that features and structures write to.

use std::collections::BTreeMap;

use worldloom_gamedata::Id;
use worldloom_model::{BlockPos, ChunkPos, Compound, Entity, HeightRange, compound};
use worldloom_modern_terrain::{BiomeId, TerrainChunk};

use crate::blocks::{BLOCKS_MOTION, BlockType, Fluid, HAS_BLOCK_ENTITY, HEIGHTMAP_BITS, NOT_AIR, State};

/// The blocks in one layer of a chunk.
pub(crate) const LAYER: usize = 256;
const SECTION: usize = 16 * LAYER;

/// One of the game's six heightmaps. Each gives the first y above the highest block that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightmapKind {
    /// Every block but air counts.
    WorldSurface,
    /// Blocks that stop a mob count.
    OceanFloor,
    /// Fluids count too.
    MotionBlocking,
    /// As `MotionBlocking`, without leaves.
    MotionBlockingNoLeaves,
    /// `WorldSurface` as the carvers left it.
    WorldSurfaceWg,
    /// `OceanFloor` as the carvers left it.
    OceanFloorWg,
}

impl HeightmapKind {
    /// Each heightmap with its name in JSON and in a save.
    pub const NAMED: [(&str, Self); 6] = [
        ("WORLD_SURFACE", Self::WorldSurface),
        ("OCEAN_FLOOR", Self::OceanFloor),
        ("MOTION_BLOCKING", Self::MotionBlocking),
        ("MOTION_BLOCKING_NO_LEAVES", Self::MotionBlockingNoLeaves),
        ("WORLD_SURFACE_WG", Self::WorldSurfaceWg),
        ("OCEAN_FLOOR_WG", Self::OceanFloorWg),
    ];
}

/// A chunk that is carved and may be decorated, by itself or by its neighbours.
#[derive(Clone, Debug, PartialEq)]
pub struct ProtoChunk {
    pos: ChunkPos,
    range: HeightRange,
    /// Whole sections from the bottom. All above them is air.
    states: Vec<State>,
    /// For each column, the heights in the order of [`HeightmapKind`].
    heights: Box<[[i16; 6]; LAYER]>,
    /// The greatest of the heights of [`HeightmapKind::OceanFloorWg`].
    pub(crate) highest_floor: i32,
    biomes: Vec<BiomeId>,
    /// Each biome of the chunk once.
    pub(crate) distinct_biomes: Vec<BiomeId>,
    /// One bit for each block that a carver visited, as in [`TerrainChunk`].
    pub carving_mask: Vec<u64>,
    /// The tags of each block entity, with its `id` but without its position.
    pub block_entities: BTreeMap<BlockPos, Compound>,
    /// The features of the steps before the ores that the chunk's own decoration placed, each with its origin.
    pub placed: Vec<(Id, BlockPos)>,
    /// The entities that features and structures added.
    pub entities: Vec<Entity>,
    /// Blocks that are to be updated at once. One may be listed several times, and the game keeps the first.
    pub block_ticks: Vec<(BlockPos, BlockType)>,
    /// Fluids that are to flow at once, likewise.
    pub fluid_ticks: Vec<(BlockPos, Fluid)>,
    /// Blocks that the game fits to their neighbours when the chunk first ticks.
    pub post_processing: Vec<BlockPos>,
    /// The tags that pieces of structures changed when they were built here or next door. The key is the start's
    /// chunk, the structure's number and the piece's.
    pub piece_memory: BTreeMap<(ChunkPos, usize, usize), Compound>,
}

impl ProtoChunk {
    /// A chunk with these blocks and biomes, both from the bottom in y, z, x order. Above its `states` lies air.
    ///
    /// # Panics
    /// If there is not one biome for each quart.
    pub fn new(pos: ChunkPos, range: HeightRange, mut states: Vec<State>, biomes: Vec<BiomeId>) -> Self {
        assert_eq!(biomes.len(), range.height as usize * 4, "a chunk has one biome for each quart");
        states.resize(states.len().next_multiple_of(SECTION).min(range.height as usize * LAYER), State::AIR);
        let mut distinct_biomes: Vec<_> = biomes.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
        distinct_biomes.sort_unstable();
        distinct_biomes.dedup();
        distinct_biomes.shrink_to_fit();
        let heights = measure(&states, range);
        let floors = heights.iter().map(|column| column[HeightmapKind::OceanFloorWg as usize]);
        Self {
            pos,
            range,
            highest_floor: floors.fold(i16::MIN, i16::max).into(),
            heights,
            states,
            biomes,
            distinct_biomes,
            carving_mask: Vec::new(),
            block_entities: BTreeMap::new(),
            placed: Vec::new(),
            entities: Vec::new(),
            block_ticks: Vec::new(),
            fluid_ticks: Vec::new(),
            post_processing: Vec::new(),
            piece_memory: BTreeMap::new(),
        }
    }

    /// A chunk of land. `palette` gives the state for each of the land's own numbers.
    pub(crate) fn of_land(land: TerrainChunk, palette: &[State]) -> Self {
        let is_sky = |section: &&[u16]| section.iter().fold(0, |all, state| all | state) == 0;
        let filled = land.states.len() - SECTION * land.states.rchunks(SECTION).take_while(is_sky).count();
        let states = land.states[..filled].iter().map(|&state| palette[usize::from(state)]).collect();
        let chunk = Self::new(land.pos, land.range, states, land.biomes);
        Self { carving_mask: land.carving_mask, post_processing: land.leaks, ..chunk }
    }

    /// This chunk with other blocks and biomes, as a save holds them. It keeps the heightmaps that the carvers left.
    #[must_use]
    pub fn refilled(self, states: Vec<State>, biomes: Vec<BiomeId>) -> Self {
        let mut chunk = Self::new(self.pos, self.range, states, biomes);
        let carved = HeightmapKind::WorldSurfaceWg as usize..;
        for (new, old) in chunk.heights.iter_mut().zip(self.heights.iter()) {
            new[carved.clone()].copy_from_slice(&old[carved.clone()]);
        }
        Self { carving_mask: self.carving_mask, highest_floor: self.highest_floor, ..chunk }
    }

    /// The chunk's place.
    pub fn pos(&self) -> ChunkPos {
        self.pos
    }

    /// The dimension's heights.
    pub fn range(&self) -> HeightRange {
        self.range
    }

    /// The blocks at the index `x + 16 * z + 256 * (y - min_y)`, in whole sections. All above them is air.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Every quart's biome, at the index `x + 4 * z + 16 * (y - min_y / 4)`.
    pub fn biomes(&self) -> &[BiomeId] {
        &self.biomes
    }

    /// The place of a block in `states`. It lies past their end for a block above or below them.
    #[inline]
    fn index(&self, pos: BlockPos) -> usize {
        (pos.y.wrapping_sub(self.range.min_y) as u16 as usize) << 8 | column(pos.x, pos.z)
    }

    /// The block at `pos`, of whose x and z only the low four bits count. Void air above and below the world.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> State {
        match self.states.get(self.index(pos)) {
            Some(state) => *state,
            None if self.range.contains(pos.y) => State::AIR,
            None => const { BlockType::VOID_AIR.state() },
        }
    }

    /// The first y above the highest block of a column that counts for a heightmap.
    #[inline]
    pub fn height(&self, kind: HeightmapKind, x: i32, z: i32) -> i32 {
        self.heights[column(x, z)][kind as usize].into()
    }

    /// The biome of a quart. One beyond the world's heights has that of the last within them.
    #[inline]
    pub fn biome(&self, [x, y, z]: [i32; 3]) -> BiomeId {
        let layer = (y - (self.range.min_y >> 2)).clamp(0, self.range.height as i32 / 4 - 1);
        self.biomes[(layer << 4 | (z & 3) << 2 | x & 3) as usize]
    }

    /// Sets a block, and keeps the heightmaps and the block entities in step. A y outside the world is ignored.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: State) {
        if !self.range.contains(pos.y) {
            return;
        }
        let old = std::mem::replace(self.slot(pos), state);
        if (old.flags() | state.flags()) & HAS_BLOCK_ENTITY != 0 {
            self.renew_block_entity(pos, old, state);
        }
        if (old.flags() ^ state.flags()) & HEIGHTMAP_BITS != 0 {
            self.follow_heights(pos, state);
        }
    }

    /// The storage of a block within the world's heights.
    #[inline]
    pub(crate) fn slot(&mut self, pos: BlockPos) -> &mut State {
        let index = self.index(pos);
        if index >= self.states.len() {
            self.grow_to(index);
        }
        &mut self.states[index]
    }

    /// The storage of the 16 blocks along x that hold `pos`, unless they lie outside the world.
    #[inline]
    pub(crate) fn row(&mut self, pos: BlockPos) -> Option<&mut [State; 16]> {
        let index = self.index(pos);
        if index >= self.states.len() && self.range.contains(pos.y) {
            self.grow_to(index);
        }
        self.states.as_chunks_mut().0.get_mut(index / 16)
    }

    #[cold]
    fn grow_to(&mut self, index: usize) {
        let length = (index + 1).next_multiple_of(SECTION);
        self.states.reserve_exact(length - self.states.len());
        self.states.resize(length, State::AIR);
    }

    #[cold]
    fn renew_block_entity(&mut self, pos: BlockPos, old: State, new: State) {
        match new.block().block_entity() {
            None => _ = self.block_entities.remove(&pos),
            Some(id) if old.block().block_entity() != Some(id) => {
                self.block_entities.insert(pos, compound! { "id" => id });
            }
            Some(_) => {}
        }
    }

    fn follow_heights(&mut self, pos: BlockPos, state: State) {
        let column = column(pos.x, pos.z);
        for kind in 0..4 {
            let height = i32::from(self.heights[column][kind]);
            let counts = |state: State| state.flags() & 1 << kind != 0;
            if counts(state) && pos.y >= height {
                self.heights[column][kind] = (pos.y + 1) as i16;
            } else if !counts(state) && pos.y + 1 == height {
                let top = (self.range.min_y..pos.y).rfind(|&y| counts(self.get(pos.with_y(y))));
                self.heights[column][kind] = top.map_or(self.range.min_y, |y| y + 1) as i16;
            }
        }
    }
}

#[inline]
fn column(x: i32, z: i32) -> usize {
    (x & 15 | (z & 15) << 4) as usize
}

/// The heightmaps of some blocks.
fn measure(states: &[State], range: HeightRange) -> Box<[[i16; 6]; LAYER]> {
    let mut heights = Box::new([[range.min_y as i16; 6]; LAYER]);
    let layers = states.as_chunks::<LAYER>().0;
    let sky = layers.iter().rev().take_while(|layer| layer.iter().fold(0, |all, state| all | state.0) == 0).count();
    for (column, heights) in heights.iter_mut().enumerate() {
        let mut open = HEIGHTMAP_BITS;
        for (level, layer) in layers[..layers.len() - sky].iter().enumerate().rev() {
            let found = layer[column].flags() & open;
            if found != 0 {
                let height = (range.min_y + level as i32 + 1) as i16;
                (0..4).filter(|kind| found & 1 << kind != 0).for_each(|kind| heights[kind] = height);
                open &= !found;
                if open == 0 {
                    break;
                }
            }
        }
        heights[HeightmapKind::WorldSurfaceWg as usize] = heights[NOT_AIR.ilog2() as usize];
        heights[HeightmapKind::OceanFloorWg as usize] = heights[BLOCKS_MOTION.ilog2() as usize];
    }
    heights
}
