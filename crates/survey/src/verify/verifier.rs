//! Reading a save region by region, and comparing each chunk with ours.

use std::collections::HashMap;

use rayon::prelude::*;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, RegionPos, Stage};
use worldloom_save::{Save, SaveError};
use worldloom_world::{OrderedJobs, World, WorldError};

use super::case::Case;
use super::explain::Explainer;
use super::other_releases::OtherReleases;
use super::report::{ChunkReport, Progress, Summary};
use super::saved::{PopulatedFlags, SavedRegion, without_tags};
use super::{classes, compare, console, modern, ticks};

/// Why a save cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The save cannot be read.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The world cannot be made.
    #[error(transparent)]
    World(#[from] WorldError),
}

/// How many regions are compared while an earlier one is finished. Each takes about 200 MB, and keeps four threads busy.
pub(super) fn regions_ahead() -> usize {
    rayon::current_num_threads().div_ceil(4).min(5)
}

/// Compares one dimension of a save with a world, chunk by chunk.
///
/// ```no_run
/// # use worldloom_save::Save;
/// # use worldloom_survey::verify::{BlockClass, Verifier};
/// # use worldloom_survey::identify::Identifier;
/// let save = Save::open("saves/World")?;
/// let world = Identifier::new(&save)?.for_comparing().identify()?.builder.build()?;
/// let summary = Verifier::new(&save, &world).summary()?;
/// println!("{} of chunks have the same ores", summary.class(BlockClass::Ores));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Verifier<'a> {
    save: &'a Save,
    world: &'a World,
    within: ChunkArea,
    flags: PopulatedFlags,
    explains: bool,
    needs_jar: bool,
}

impl<'a> Verifier<'a> {
    /// Compares every chunk of the world's dimension that lies inside its border. Where the world
    /// [has additions](World::has_additions), that is narrowed to the largest area that the save was made for.
    pub fn new(save: &'a Save, world: &'a World) -> Self {
        let made_for =
            save.recipe().and_then(|recipe| recipe.all_areas(world.dimension()).max_by_key(|area| area.len()));
        let within = made_for.filter(|_| world.has_additions()).unwrap_or(world.border().chunks());
        Self {
            save,
            world,
            within: within.intersection(world.border().chunks()),
            flags: PopulatedFlags::default(),
            explains: false,
            needs_jar: true,
        }
    }

    /// Compares only the chunks of this area.
    pub fn within(self, area: ChunkArea) -> Self {
        Self { within: self.within.intersection(area), ..self }
    }

    /// Names populated chunks that have been cut out of the save, whose windows reach into chunks that it still has.
    pub fn with_trimmed(mut self, populated: impl IntoIterator<Item = ChunkPos>) -> Self {
        self.flags.populated.extend(populated);
        self
    }

    /// Also gives each chunk its [`Finding`](super::Finding). For a chunk that differs, this tries the population orders of
    /// the windows that touch it.
    pub fn explain(self) -> Self {
        Self { explains: true, ..self }
    }

    /// Goes on without the game's jar, leaving out what is built from its templates.
    pub(super) fn even_without_jar(self) -> Self {
        Self { needs_jar: false, ..self }
    }

    /// Adds up the reports of all chunks.
    pub fn summary(self) -> Result<Summary, VerifyError> {
        let mut summary = Summary::default();
        self.run(|report| summary.add(&report))?;
        Ok(summary)
    }

    /// Hands over a report for each chunk. The verifier holds a few regions at a time, and works on the current `rayon` pool.
    pub fn run(mut self, mut each: impl FnMut(ChunkReport)) -> Result<(), VerifyError> {
        let world = self.world;
        if self.save.has_new_land() {
            return modern::run(self.save, world, self.within, each);
        }
        let regions = self.save.regions(world.dimension())?;
        for (pos, populated) in self.read_flags(&regions)? {
            if populated { &mut self.flags.populated } else { &mut self.flags.unpopulated }.insert(pos);
        }
        let other_releases = &OtherReleases::new(world, self.save.saved_by());
        let mut consoles_end = Vec::new();
        let of_region = |pos| self.region(pos, other_releases);
        OrderedJobs::run(regions_ahead(), regions, &of_region, |reports| {
            if console::is_end(world) {
                consoles_end.extend(reports?)
            } else {
                reports?.into_iter().for_each(&mut each)
            }
            Ok::<(), VerifyError>(())
        })?;
        console::spread_older_end(&mut consoles_end);
        consoles_end.into_iter().for_each(each);
        Ok(())
    }

    /// The reports of one region, z outer and x inner.
    fn region(&self, pos: RegionPos, other_releases: &OtherReleases) -> Result<Vec<ChunkReport>, VerifyError> {
        let (world, flags) = (self.world, &self.flags);
        let mut chunks = self.read(self.save, pos, self.within, without_tags)?;
        if self.save.is_beta_on_console() && world.has_blocks() {
            console::lay_betas_bedrock(world, flags, &mut chunks)?;
        }
        let region = &SavedRegion {
            dimension: world.dimension(),
            blocks: world.block_table(),
            chunks: chunks.iter().map(|chunk| (chunk.pos, chunk)).collect(),
        };
        let mut cases = self.compare(&chunks, region)?;
        if self.explains {
            let (recipe, has_unknown_draws) = (self.save.recipe(), console::has_unknown_draws(self.save, world));
            Explainer { world, flags, region, other_releases, recipe, has_unknown_draws }.explain(&mut cases)?;
        }
        cases.sort_by_key(|case| (case.pos().z, case.pos().x));
        Ok(cases.into_iter().map(|case| case.report).collect())
    }

    fn read_flags(&self, regions: &[RegionPos]) -> Result<Vec<(ChunkPos, bool)>, SaveError> {
        /// How many chunks away a window can bear on a chunk.
        const REACH: u32 = 5;
        // Damage beside the area is no reason to stop, and damage inside it is met again when its chunks are compared.
        let save = self.save.clone().skip_damaged();
        let read =
            |pos: &RegionPos| self.read(&save, *pos, self.within.grow(REACH), |chunk| (chunk.pos, chunk.populated));
        let mut flags = Vec::new();
        OrderedJobs::run(regions_ahead(), regions, &read, |more| more.map(|more| flags.extend(more)))?;
        Ok(flags)
    }

    /// What `keep` takes from each chunk of a region that lies in `area`.
    fn read<T: Send>(
        &self,
        save: &Save,
        pos: RegionPos,
        area: ChunkArea,
        keep: fn(Chunk) -> T,
    ) -> Result<Vec<T>, SaveError> {
        if ChunkArea::of_region(pos).intersection(area).is_empty() {
            return Ok(Vec::new());
        }
        let Some(region) = save.forgive(save.region(self.world.dimension(), pos))? else { return Ok(Vec::new()) };
        let positions: Vec<_> = region.positions().filter(|pos| area.contains(*pos)).collect();
        let read: Vec<_> =
            positions.par_iter().filter_map(|pos| region.chunk(*pos).map(|it| it.map(keep)).transpose()).collect();
        read.into_iter().filter_map(|chunk| save.forgive(chunk).transpose()).collect()
    }

    fn progress(&self, real: &Chunk) -> Progress {
        let windows = [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|(x, z)| real.pos.offset(x, z));
        // A finite world has no windows beyond its edge.
        let waits = |window: &ChunkPos| self.world.has_chunk(*window) && !self.flags.populated.contains(window);
        if !windows.iter().any(waits) {
            Progress::Decorated
        } else if windows.iter().any(|window| self.flags.populated.contains(window)) || !classes::is_bare(real) {
            Progress::Partial
        } else {
            Progress::Pristine
        }
    }

    fn compare<'c>(&self, chunks: &'c [Chunk], region: &SavedRegion) -> Result<Vec<Case<'c>>, WorldError> {
        let world = self.world;
        let case = |real: &'c Chunk, ours: Option<&Chunk>| {
            let report = ours.map_or_else(
                || compare::biomes_only(world, real),
                |ours| compare::chunks(world, self.progress(real), real, ours),
            );
            let mismatches =
                ours.filter(|_| self.explains).map_or(Vec::new(), |ours| ticks::mismatches(region, real, ours));
            Case { report, real, ours: ours.filter(|_| !mismatches.is_empty()).cloned(), mismatches }
        };
        if !world.has_blocks() {
            let land = console::same_land(world);
            let bare = land.as_ref().map(|land| land.patch(chunks.iter().map(|real| real.pos))).transpose()?;
            let with_ground = |mut case: Case<'c>| {
                let ours = bare.as_ref().and_then(|bare| bare.get(case.pos()));
                case.report.ground =
                    ours.map_or(case.report.ground, |ours| console::same_ground(world, case.real, ours));
                case
            };
            return Ok(chunks.par_iter().map(|real| with_ground(case(real, None))).collect());
        }
        let (decorated, raw): (Vec<_>, Vec<_>) =
            chunks.iter().partition(|real| self.progress(real) == Progress::Decorated);
        let bare = world.patch(raw.iter().map(|real| real.pos))?;
        let mut cases: Vec<_> = raw.par_iter().map(|real| case(real, bare.get(real.pos))).collect();

        let decorated: HashMap<_, _> = decorated.into_iter().map(|real| (real.pos, real)).collect();
        if let Some(area) = decorated.keys().copied().map(ChunkArea::single).reduce(ChunkArea::hull) {
            let job = world.chunks(area)?.stage(Stage::Lit);
            let job = if self.needs_jar && !console::has_unknown_draws(self.save, world) {
                job
            } else {
                job.even_without_jar()
            };
            job.run(
                |ours| decorated.get(&ours.pos).map(|real| case(real, Some(ours))),
                |_, case| {
                    cases.extend(case);
                    Ok::<(), WorldError>(())
                },
            )?;
        }
        Ok(cases)
    }
}
