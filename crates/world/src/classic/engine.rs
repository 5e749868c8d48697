//! The classic generator as a [`ChunkEngine`].

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, HeightRange, Stage, WorldType};

use super::cache::ChunkCache;
use super::extent::Extent;
use super::generator::Generator;
use super::order::PassPlan;
use super::pipeline::Pipeline;
use super::releases::SpawnRule;
use super::spawn::Spawn;
use super::spawn_search::SpawnHints;
use crate::GameFileError;
use crate::engine::{Bands, ChunkEngine, ChunkRequest, ChunkWork, STRIP};

/// A generator, with the state that a world keeps for it between questions.
pub(crate) struct ClassicEngine {
    pub(crate) generator: Arc<Generator>,
    pub(crate) spawn: Spawn,
    cache: OnceLock<ChunkCache>,
}

impl ClassicEngine {
    pub(crate) fn new(generator: Generator, hints: SpawnHints) -> Self {
        let generator = Arc::new(generator);
        Self { spawn: Spawn::new(Arc::clone(&generator), hints), generator, cache: OnceLock::new() }
    }

    /// The windows that must run to take `area` to `stage`. Light needs the chunks around the area finished too.
    fn passes_for(&self, area: ChunkArea, stage: Stage) -> PassPlan {
        let passes = if stage > Stage::Carved { self.generator.passes() } else { &[] };
        PassPlan::finishing(area.grow((stage == Stage::Lit).into()), passes)
    }
}

impl ChunkEngine for ClassicEngine {
    fn range(&self) -> HeightRange {
        self.generator.options.game.profile().heights
    }

    fn stages(&self) -> RangeInclusive<Stage> {
        Stage::Terrain..=if self.generator.release.only_terrain { Stage::Terrain } else { Stage::Lit }
    }

    fn chunk(&self, pos: ChunkPos) -> Arc<Chunk> {
        self.cache.get_or_init(ChunkCache::new).lit(&self.spawn, &self.generator, pos)
    }

    fn check_jar(&self, area: ChunkArea) -> Result<(), GameFileError> {
        self.generator.check_templates(area)
    }

    fn plan(&self, mut request: ChunkRequest) -> Box<dyn ChunkWork + '_> {
        request.rim &= request.stage > Stage::Carved && !request.area.is_empty();
        let mut extent = Extent::new(&self.spawn, &self.generator, self.passes_for(request.area, request.stage));
        if request.rim {
            extent = extent.with_rim(&self.spawn, &self.generator, request.area);
        }
        Box::new(ClassicWork { engine: self, request, extent })
    }

    fn spawn(&self) -> BlockPos {
        self.spawn.search().spawn
    }

    fn spawn_is_exact(&self) -> bool {
        matches!(self.generator.release.spawn, SpawnRule::OnGrass(_))
    }

    fn ravines(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        self.generator.source.canyons(area)
    }
}

struct ClassicWork<'a> {
    engine: &'a ClassicEngine,
    request: ChunkRequest,
    extent: Extent<'a>,
}

impl ChunkWork for ClassicWork<'_> {
    fn hull(&self) -> ChunkArea {
        if self.request.rim { self.extent.hull() } else { self.request.area }
    }

    fn len(&self) -> usize {
        if self.request.rim { self.extent.loaded.len() + self.extent.outliers.len() } else { self.request.area.len() }
    }

    fn gives(&self, pos: ChunkPos) -> bool {
        if self.request.rim { self.extent.holds(pos) } else { self.request.area.contains(pos) }
    }

    fn strip_width(&self) -> u32 {
        // A chunk of land that reaches the sky takes three times the memory.
        let options = &self.engine.generator.options;
        let may_be_tall = options.world_type == WorldType::Amplified || options.customized_json().is_some();
        if may_be_tall { 64 } else { STRIP }
    }

    fn bands(&self, part: ChunkArea) -> Box<dyn Bands + '_> {
        let stage = self.request.stage;
        Box::new(Pipeline::new(&self.engine.generator, &self.extent, stage, part, self.engine.passes_for(part, stage)))
    }
}
