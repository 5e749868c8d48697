//! Java 1.18 and later as a [`ChunkEngine`]: bare land, and from 1.19.3 finished chunks.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lru::LruCache;
use rayon::prelude::*;
use worldloom_model::{BiomeSource, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, HeightRange, Stage};
use worldloom_modern_features::Decoration;
use worldloom_modern_terrain::{Beards, LandStage};

use super::bare::BareWork;
use super::convert;
use super::finished::{FinishedWork, Leftovers};
use super::finisher::Finisher;
use super::land::Land;
use super::scope::Scope;
use super::spawn::FoundSpawn;
use super::surveyor::Surveyor;
use crate::engine::{ChunkChoice, ChunkEngine, ChunkRequest, ChunkWork};
use crate::spawn_estimate::spawn_without_blocks;
use crate::{Export, GameFileError, WorldBuilder};

/// How many of the single chunks that were last asked for are kept.
const RECENT_CHUNKS: NonZeroUsize = NonZeroUsize::new(128).unwrap();

pub(crate) struct ModernEngine {
    pub(super) land: Arc<Land>,
    builder: Arc<WorldBuilder>,
    biome_source: Arc<dyn BiomeSource>,
    spawn: OnceLock<FoundSpawn>,
    /// The jar is looked for and read only once a job needs it.
    finisher: OnceLock<Result<Finisher, GameFileError>>,
    leftovers: Leftovers,
    recent: Mutex<LruCache<ChunkPos, Arc<Chunk>>>,
}

impl ModernEngine {
    pub(crate) fn new(land: Arc<Land>, builder: Arc<WorldBuilder>, biome_source: Arc<dyn BiomeSource>) -> Self {
        let (spawn, finisher, leftovers) = Default::default();
        let recent = Mutex::new(LruCache::sparse(RECENT_CHUNKS));
        Self { land, builder, biome_source, spawn, finisher, leftovers, recent }
    }

    /// The outcome of the game's search; `None` where the game makes none.
    fn found_spawn(&self) -> Option<FoundSpawn> {
        let searches = self.land.settings.dimension == Dimension::Overworld && self.builder.options.spawn.is_none();
        searches.then(|| *self.spawn.get_or_init(|| Surveyor::new(&self.land).spawn()))
    }

    pub(super) fn finisher(&self) -> Result<&Finisher, GameFileError> {
        self.finisher.get_or_init(|| Finisher::new(&self.land, &self.builder)).as_ref().map_err(Clone::clone)
    }

    pub(super) fn bare_chunk(&self, pos: ChunkPos, stage: Stage, with_beards: bool) -> Chunk {
        let stage = match stage {
            Stage::Noise => LandStage::Noise,
            Stage::Terrain => LandStage::Surface,
            _ => LandStage::Carved,
        };
        let bare = self.land.with(|terrain, scratch| match with_beards.then(|| self.finisher()) {
            Some(Ok(finisher)) => finisher.bearded(terrain, scratch, pos, stage),
            _ => terrain.chunk(scratch, pos, stage, &Beards::default()),
        });
        convert::present_bare(&self.land, &bare)
    }

    fn lit_chunk(&self, pos: ChunkPos) -> Chunk {
        let area = ChunkArea::single(pos);
        let work = self.plan(ChunkRequest { area, stage: Stage::Lit, rim: false });
        let made = OnceLock::new();
        let mut bands = work.bands(area);
        while !bands.is_done() {
            bands.advance(&|chunk: Cow<Chunk>| _ = made.set(chunk.into_owned()));
        }
        made.into_inner().expect("a job gives each chunk of its area")
    }
}

impl ChunkEngine for ModernEngine {
    fn range(&self) -> HeightRange {
        self.land.blueprint().range()
    }

    fn stages(&self) -> RangeInclusive<Stage> {
        Stage::Noise..=if Decoration::runs(self.builder.options.game) { Stage::Lit } else { Stage::Carved }
    }

    fn chunk(&self, pos: ChunkPos) -> Arc<Chunk> {
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent().get(&pos).cloned();
        known.unwrap_or_else(|| {
            let chunk = Arc::new(self.lit_chunk(pos));
            recent().put(pos, Arc::clone(&chunk));
            chunk
        })
    }

    fn check_jar(&self, area: ChunkArea) -> Result<(), GameFileError> {
        /// The chunks from which a job is long enough to unpack all the jar's templates first.
        const LONG_JOB: usize = 4096;
        if !Decoration::runs(self.builder.options.game) {
            return Ok(());
        }
        if let Some(starts) = self.finisher()?.starts.as_ref().filter(|_| area.len() >= LONG_JOB) {
            starts.template_checks().par_iter().find_map_first(|check| check().err()).map_or(Ok(()), Err)?;
        }
        match self.finisher()?.missing_templates().next() {
            Some(name) if self.builder.options.structures => Err(GameFileError::NoTemplate(name.to_string())),
            _ => Ok(()),
        }
    }

    fn plan(&self, request: ChunkRequest) -> Box<dyn ChunkWork + '_> {
        self.plan_chosen(request, ChunkChoice::default())
    }

    fn plan_chosen<'a>(&'a self, mut request: ChunkRequest, choice: ChunkChoice<'a>) -> Box<dyn ChunkWork + 'a> {
        // The job refuses an area whose rim would not fit in memory.
        request.rim &= request.area.len() <= Export::MAX_CHUNKS;
        match (request.stage > Stage::Carved).then(|| self.finisher()) {
            Some(Ok(finisher)) => Box::new(FinishedWork::new(finisher, Scope::new(request, choice), &self.leftovers)),
            _ => Box::new(BareWork { engine: self, request, with_beards: choice.with_beards }),
        }
    }

    fn spawn(&self) -> BlockPos {
        let given = || spawn_without_blocks(&self.builder.options, self.land.settings.dimension, &*self.biome_source);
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
