//! Streaming the chunks of an area.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use worldloom_model::{Chunk, ChunkArea, ChunkPos, Game, Stage};

use crate::engine::{ChunkChoice, ChunkEngine, ChunkRequest, ChunkWork};
use crate::{GameFileError, StoredLand, WorldError};

/// The widest area whose rows are streamed whole.
const WIDEST_ROW: u32 = 192;
/// How many results wait in memory while a wider area is put in order.
const REORDERED: u32 = 4096;

/// The chunks of an area, waiting to be streamed. [`World::chunks`](crate::World::chunks) makes one.
#[must_use]
pub struct ChunkJob<'a> {
    engine: &'a dyn ChunkEngine,
    game: Game,
    request: ChunkRequest,
    choice: ChunkChoice<'a>,
    in_strips: bool,
    /// The outcome of the search for all that the job needs from the jar.
    jar_check: OnceLock<Result<(), GameFileError>>,
    progress: Option<Box<dyn Fn(usize, usize) + Send + Sync + 'a>>,
    cancel: Option<&'a AtomicBool>,
    work: OnceLock<Box<dyn ChunkWork + 'a>>,
}

impl<'a> ChunkJob<'a> {
    pub(crate) fn new(engine: &'a dyn ChunkEngine, game: Game, area: ChunkArea) -> Self {
        let request = ChunkRequest { area, stage: Stage::default(), rim: false };
        Self {
            engine,
            game,
            request,
            choice: ChunkChoice::default(),
            in_strips: false,
            jar_check: OnceLock::new(),
            progress: None,
            cancel: None,
            work: OnceLock::new(),
        }
    }

    /// Sets the stage to which chunks are generated. The default is [`Stage::Populated`].
    pub fn stage(self, stage: Stage) -> Self {
        Self { request: ChunkRequest { stage, ..self.request }, work: OnceLock::new(), ..self }
    }

    /// Lets the chunks come in strips a few regions wide, each from north to south. For a wide area that is faster than
    /// whole rows.
    pub fn in_strips(self) -> Self {
        Self { in_strips: true, ..self }
    }

    /// Adds the rim that a save needs around the area: every other chunk of the windows that ran, with `populated` flags
    /// that say just which did, so that the game carries on with no bare or doubled strip. A house that those windows
    /// begin is finished, which takes more windows. The chunks come in strips.
    ///
    /// From 1.19.3 the rim is every chunk that a feature of the job may have reached, at the status that it has got to.
    pub fn with_rim(self) -> Self {
        Self { request: ChunkRequest { rim: true, ..self.request }, in_strips: true, work: OnceLock::new(), ..self }
    }

    /// Narrows the area to the chunks that pass a test, such as those of a circle.
    ///
    /// From 1.19.3 this saves the work for the others, and a rim follows the chosen chunks. In an older game a job with
    /// a rim keeps its whole area.
    pub fn only(self, test: &'a (dyn Fn(ChunkPos) -> bool + Sync)) -> Self {
        Self { choice: ChunkChoice { only: Some(test), ..self.choice }, work: OnceLock::new(), ..self }
    }

    /// From 1.19.3: bends the land of the stages up to [`Stage::Carved`] around structures, as that of finished chunks
    /// always is. The job then needs the jar.
    pub fn with_beards(self) -> Self {
        Self { choice: ChunkChoice { with_beards: true, ..self.choice }, work: OnceLock::new(), ..self }
    }

    /// Carries on from the chunks of a save of Java 1.19.3 or later, and gives those that it makes or changes, with a
    /// [rim](Self::with_rim). No chunk is decorated twice, and a finished one is only read.
    pub fn over(self, stored: &'a dyn StoredLand) -> Self {
        Self { choice: ChunkChoice { stored: Some(stored), ..self.choice }, ..self }.with_rim()
    }

    /// Lets the job run without the jar, leaving out the fossils, igloos, mansions and End cities that it would build.
    /// [`World::check_jar`](crate::World::check_jar) tells whether there are any. From 1.19.3 it then gives bare land.
    pub fn even_without_jar(self) -> Self {
        Self { jar_check: OnceLock::from(Ok(())), ..self }
    }

    /// Calls `progress(done, total)` as chunks are given.
    pub fn on_progress(self, progress: impl Fn(usize, usize) + Send + Sync + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    /// Stops with [`WorldError::Cancelled`] soon after `flag` is set.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Fails as running would if the game's chunks cannot be given at the job's stage, or without a jar.
    pub fn check(&self) -> Result<(), WorldError> {
        let stages = self.engine.stages();
        match self.request.stage {
            stage if stage > *stages.end() => Err(WorldError::OnlyBareLand(self.game)),
            stage if stage < *stages.start() => {
                let what = format!("stage {stage}");
                Err(WorldError::Lacks { game: self.game, what, hint: "its first stage is terrain" })
            }
            _ if self.choice.stored.is_some() && *stages.start() != Stage::Noise => {
                let what = "half-made chunks of block states".to_owned();
                Err(WorldError::Lacks { game: self.game, what, hint: "an `Extension` adds to its saves" })
            }
            stage if stage > Stage::Carved || self.choice.with_beards => {
                self.request.rim.then(|| crate::export::check_size(self.request.area)).transpose()?;
                Ok(self.jar_check.get_or_init(|| self.engine.check_jar(self.hull())).clone()?)
            }
            _ => Ok(()),
        }
    }

    fn work(&self) -> &dyn ChunkWork {
        &**self.work.get_or_init(|| self.engine.plan_chosen(self.request, self.choice))
    }

    /// The smallest area with all the chunks that the job gives.
    pub(crate) fn hull(&self) -> ChunkArea {
        self.work().hull()
    }

    /// How many chunks the job gives.
    pub fn len(&self) -> usize {
        match self.choice.only.filter(|_| !self.request.rim) {
            Some(only) => self.request.area.positions().filter(|&pos| only(pos)).count(),
            None => self.work().len(),
        }
    }

    /// Whether the job gives no chunk.
    pub fn is_empty(&self) -> bool {
        self.request.area.is_empty()
    }

    /// Whether the job gives the chunk at `pos`.
    pub fn contains(&self, pos: ChunkPos) -> bool {
        self.work().gives(pos) && (self.request.rim || self.choice.only.is_none_or(|only| only(pos)))
    }

    /// The areas that are streamed one after the other, in groups whose results are merged into rows.
    fn pieces(&self, part: Option<ChunkArea>) -> Vec<Vec<ChunkArea>> {
        let given = part.map_or(self.hull(), |part| part.intersection(self.hull()));
        let strip = self.work().strip_width();
        let strips = |area: ChunkArea| {
            let depth = self.work().strip_depth().filter(|depth| *depth < area.depth && self.in_strips);
            let top = if depth.is_some() { area.z & !31 } else { area.z };
            let aligned = ChunkArea::between(area.x & !31, top, area.end_x(), area.end_z());
            aligned.tiles(strip, depth.unwrap_or(area.depth)).map(move |tile| tile.intersection(area))
        };
        match given.width {
            _ if given.is_empty() => Vec::new(),
            _ if self.work().takes_any_width() => vec![vec![given]],
            width if width <= if self.in_strips { strip } else { WIDEST_ROW } => vec![vec![given]],
            _ if self.in_strips => strips(given).map(|strip| vec![strip]).collect(),
            width => {
                let bands = given.tiles(width, (REORDERED / width).max(1));
                let groups = bands.flat_map(|band| band.tiles(REORDERED, band.depth));
                groups.map(|group| strips(group).collect()).collect()
            }
        }
    }

    /// Runs the job on the current `rayon` pool. `map` sees each chunk on a worker thread, which is the place for heavy
    /// work; `consume` gets the results on the calling thread, z outer and x inner unless strips were asked for.
    pub fn run<R: Send, E: From<WorldError>>(
        &self,
        map: impl Fn(&Chunk) -> R + Sync,
        consume: impl FnMut(ChunkPos, R) -> Result<(), E>,
    ) -> Result<(), E> {
        self.stream(None, |chunk| map(&chunk), consume)
    }

    /// [Runs](Self::run) the job for just those of its chunks that lie in `part`. They are the same as in a whole run.
    pub(crate) fn run_part<R: Send, E: From<WorldError>>(
        &self,
        part: ChunkArea,
        map: impl Fn(&Chunk) -> R + Sync,
        consume: impl FnMut(ChunkPos, R) -> Result<(), E>,
    ) -> Result<(), E> {
        self.stream(Some(part), |chunk| map(&chunk), consume)
    }

    /// Runs the job and hands the chunks themselves to `consume`, in the order of [`run`](Self::run). Only some lit
    /// chunks are copied for that.
    pub fn for_each<E: From<WorldError>>(&self, mut consume: impl FnMut(Chunk) -> Result<(), E>) -> Result<(), E> {
        self.stream(None, |chunk| chunk.into_owned(), |_, chunk| consume(chunk))
    }

    fn stream<R: Send, E: From<WorldError>>(
        &self,
        part: Option<ChunkArea>,
        map: impl Fn(Cow<Chunk>) -> R + Sync,
        mut consume: impl FnMut(ChunkPos, R) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let (mut done, total) = (0, self.len());
        let mut give = |results: Vec<(ChunkPos, R)>| {
            done += results.len();
            results.into_iter().try_for_each(|(pos, result)| consume(pos, result))?;
            self.progress.iter().for_each(|progress| progress(done, total));
            Ok::<(), E>(())
        };
        let made = Mutex::new(Vec::new());
        let keep = |chunk: Cow<Chunk>| {
            if self.choice.only.is_none() || self.contains(chunk.pos) {
                let result = (chunk.pos, map(chunk));
                made.lock().unwrap_or_else(PoisonError::into_inner).push(result);
            }
        };
        let take_in_rows = || {
            let mut results = std::mem::take(&mut *made.lock().unwrap_or_else(PoisonError::into_inner));
            results.sort_by_cached_key(|(pos, _)| (pos.z, pos.x));
            results
        };
        let mut waiting = Vec::new();
        for group in self.pieces(part) {
            for piece in &group {
                let mut bands = self.work().bands(*piece);
                while !bands.is_done() {
                    if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                        return Err(WorldError::Cancelled.into());
                    }
                    // The last band is consumed while the next is made.
                    rayon::in_place_scope(|scope| {
                        scope.spawn(|_| bands.advance(&keep));
                        give(std::mem::take(&mut waiting))
                    })?;
                    if group.len() == 1 {
                        waiting = take_in_rows();
                    }
                }
            }
            waiting.extend(take_in_rows());
        }
        give(waiting)
    }

    /// Runs the job and keeps every chunk, which suits small areas.
    pub fn collect(&self) -> Result<Vec<Chunk>, WorldError> {
        let mut chunks = Vec::new();
        self.for_each(|chunk| {
            chunks.push(chunk);
            Ok::<(), WorldError>(())
        })?;
        Ok(chunks)
    }
}
