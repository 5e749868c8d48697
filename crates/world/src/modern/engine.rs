//! The bare land of Java 1.18 and later as a [`ChunkEngine`].

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use worldloom_model::{
    BiomeSource, BlockPos, BlockState, Chunk, ChunkArea, ChunkPos, Dimension, HeightRange, Stage, StateBlocks,
    WorldOptions,
};
use worldloom_modern_terrain::{Beards, LandStage, Matter, TerrainChunk};

use super::land::Land;
use super::spawn::FoundSpawn;
use super::surveyor::Surveyor;
use crate::engine::{Bands, ChunkEngine, ChunkRequest, ChunkSink, ChunkWork};
use crate::spawn_estimate::spawn_without_blocks;

/// The chunks in a band for each thread, and at most. A chunk takes up to 200 kB, and two bands are held at a time.
const BAND_CHUNKS: u32 = 64;
const MOST_BAND_CHUNKS: u32 = 512;
/// The side of the squares of chunks that one thread makes. Neighbours share corners, aquifers and tunnels.
const TILE: u32 = 4;

pub(crate) struct ModernEngine {
    land: Arc<Land>,
    options: WorldOptions,
    biome_source: Arc<dyn BiomeSource>,
    spawn: OnceLock<FoundSpawn>,
}

impl ModernEngine {
    pub(crate) fn new(land: Arc<Land>, options: WorldOptions, biome_source: Arc<dyn BiomeSource>) -> Self {
        Self { land, options, biome_source, spawn: OnceLock::new() }
    }

    /// The outcome of the game's search; `None` where the game makes none.
    fn found_spawn(&self) -> Option<FoundSpawn> {
        let searches = self.land.settings.dimension == Dimension::Overworld && self.options.spawn.is_none();
        searches.then(|| *self.spawn.get_or_init(|| Surveyor::new(&self.land).spawn()))
    }

    fn bare_chunk(&self, pos: ChunkPos, stage: Stage) -> Chunk {
        let stage = match stage {
            Stage::Noise => LandStage::Noise,
            Stage::Terrain => LandStage::Surface,
            _ => LandStage::Carved,
        };
        self.convert(self.land.with(|terrain, scratch| terrain.chunk(scratch, pos, stage, &Beards::default())))
    }

    fn convert(&self, bare: TerrainChunk) -> Chunk {
        let TerrainChunk { pos, range, states, biomes, .. } = bare;
        let layers = states.as_chunks::<{ Chunk::LAYER }>().0;
        let is_sky = |layer: &&[u16; Chunk::LAYER]| layer.iter().fold(0, |all, state| all | state) == 0;
        let layers = &layers[..layers.len() - layers.iter().rev().take_while(is_sky).count()];
        let blueprint = self.land.blueprint();
        let heights: [u16; 256] = std::array::from_fn(|column| {
            let top =
                layers.iter().rposition(|layer| layer[column] != 0 && blueprint.matter(layer[column]) != Matter::Air);
            top.map_or(0, |top| top as u16 + 1)
        });
        let biomes: Vec<_> = biomes.into_iter().map(|id| self.land.biome(id)).collect();
        let surface_biomes = std::array::from_fn(|column| {
            let quart_y = usize::from(heights[column].saturating_sub(1)) / 4;
            biomes[quart_y * 16 + column / 64 * 4 + column % 16 / 4]
        });
        let states = layers.as_flattened().iter().copied().map(BlockState).collect();
        let mut chunk = Chunk::of_states(pos, StateBlocks::new(range, Arc::clone(self.land.states()), states, biomes));
        chunk.heights = heights;
        chunk.biomes = surface_biomes;
        chunk
    }
}

impl ChunkEngine for ModernEngine {
    fn range(&self) -> HeightRange {
        self.land.blueprint().range()
    }

    fn stages(&self) -> RangeInclusive<Stage> {
        Stage::Noise..=Stage::Carved
    }

    fn chunk(&self, pos: ChunkPos) -> Arc<Chunk> {
        Arc::new(self.bare_chunk(pos, Stage::Carved))
    }

    fn plan(&self, request: ChunkRequest) -> Box<dyn ChunkWork + '_> {
        Box::new(BareWork { engine: self, request })
    }

    fn spawn(&self) -> BlockPos {
        let given = || spawn_without_blocks(&self.options, self.land.settings.dimension, &*self.biome_source);
        self.found_spawn().map_or_else(given, |found| found.pos)
    }

    fn spawn_is_exact(&self) -> bool {
        self.found_spawn().is_some_and(|found| found.is_exact)
    }

    fn ravines(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        let has_ravines = self.land.blueprint().has_ravines();
        let ravines = has_ravines.then(|| self.land.with(|terrain, scratch| terrain.ravines(scratch, area)))?;
        Some(ravines.into_iter().map(|ravine| (ravine.start, ravine.pos)).collect())
    }
}

/// Chunks of bare land, none of which needs another.
struct BareWork<'a> {
    engine: &'a ModernEngine,
    request: ChunkRequest,
}

impl ChunkWork for BareWork<'_> {
    fn hull(&self) -> ChunkArea {
        self.request.area
    }

    fn len(&self) -> usize {
        self.request.area.len()
    }

    fn gives(&self, pos: ChunkPos) -> bool {
        self.request.area.contains(pos)
    }

    fn takes_any_width(&self) -> bool {
        true
    }

    fn bands(&self, part: ChunkArea) -> Box<dyn Bands + '_> {
        let wanted = (BAND_CHUNKS * rayon::current_num_threads() as u32).max(part.width.saturating_mul(TILE));
        let chunks = wanted.min(MOST_BAND_CHUNKS);
        let mut rest = part.tiles(chunks, (chunks / part.width).max(1));
        Box::new(BareBands { work: self, next: rest.next(), rest })
    }
}

struct BareBands<'a, I> {
    work: &'a BareWork<'a>,
    next: Option<ChunkArea>,
    rest: I,
}

impl<I: Iterator<Item = ChunkArea> + Send> Bands for BareBands<'_, I> {
    fn is_done(&self) -> bool {
        self.next.is_none()
    }

    fn advance(&mut self, sink: ChunkSink) {
        let Some(band) = std::mem::replace(&mut self.next, self.rest.next()) else { return };
        let BareWork { engine, request } = self.work;
        let tiles: Vec<_> = band.tiles(TILE, TILE).collect();
        tiles.into_par_iter().for_each(|tile| {
            tile.positions().for_each(|pos| sink(Cow::Owned(engine.bare_chunk(pos, request.stage))));
        });
    }
}
