//! How a real save compares with the world of its seed.

mod classes;
mod compare;
mod explain;
mod fit;
mod natural;
mod orders;
mod report;
mod structures;
mod verdict;
mod versions;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use classes::BlockClass;
pub use explain::{Change, Finding};
pub use fit::{Fit, best_fit};
use rayon::prelude::*;
pub use report::{ChunkReport, Difference, Progress, Share, Summary};
pub use structures::StructureReport;
pub use verdict::Verdict;
use worldloom_model::{BlockEntityKind, Chunk, ChunkArea, ChunkPos, RegionPos, Stage};
use worldloom_save::{Save, SaveError};
use worldloom_world::{World, WorldError};

use self::explain::{Case, Explainer};
use self::natural::RealLand;
use self::orders::{Flags, Suspect};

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
    flags: Flags,
    explains: bool,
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
            flags: Flags::default(),
            explains: false,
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

    /// Also gives each chunk its [`Finding`]. For a chunk that players have changed, that tries all 24 orders of the
    /// windows that touch it.
    pub fn explain(self) -> Self {
        Self { explains: true, ..self }
    }

    /// Adds up the reports of all chunks.
    pub fn summary(self) -> Result<Summary, VerifyError> {
        let mut summary = Summary::default();
        self.run(|report| summary.add(&report))?;
        Ok(summary)
    }

    /// Hands over a report for each chunk. It holds one region at a time, and works on the current `rayon` pool.
    pub fn run(mut self, mut each: impl FnMut(ChunkReport)) -> Result<(), VerifyError> {
        /// How far away a window can bear on a chunk.
        const REACH: u32 = 5;
        let (regions, near) = (self.save.regions(self.world.dimension())?, self.within.grow(REACH));
        for pos in &regions {
            // Damage beside the area is no reason to stop, and damage inside it is met again below.
            for (pos, populated) in
                self.read(&self.save.clone().skip_damaged(), *pos, near, |it| (it.pos, it.populated))?
            {
                if populated { &mut self.flags.populated } else { &mut self.flags.unpopulated }.insert(pos);
            }
        }
        let others = OnceLock::new();
        for pos in regions {
            let chunks = self.read(self.save, pos, self.within, without_tags)?;
            let dimension = self.world.dimension();
            let land = RealLand {
                dimension,
                blocks: self.world.block_table(),
                chunks: chunks.iter().map(|it| (it.pos, it)).collect(),
            };
            let mut cases = self.compare(&chunks, &land)?;
            if self.explains {
                Explainer {
                    world: self.world,
                    saved_by: self.save.saved_by(),
                    flags: &self.flags,
                    land: &land,
                    others: &others,
                }
                .explain(&mut cases)?;
            }
            cases.sort_by_key(|case| (case.report.pos.z, case.report.pos.x));
            cases.into_iter().for_each(|case| each(case.report));
        }
        Ok(())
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

    fn compare<'c>(&self, chunks: &'c [Chunk], land: &RealLand) -> Result<Vec<Case<'c>>, WorldError> {
        let world = self.world;
        let case = |real: &'c Chunk, ours: Option<&Chunk>| {
            let report = ours.map_or_else(
                || compare::biomes_only(world, real),
                |ours| compare::chunks(world, self.progress(real), real, ours),
            );
            let strange = ours.filter(|_| self.explains).map_or(Vec::new(), |ours| land.strange_blocks(real, ours));
            Case { report, ours: ours.filter(|_| !strange.is_empty()).cloned(), suspect: Suspect { real, strange } }
        };
        if !world.has_blocks() {
            return Ok(chunks.par_iter().map(|real| case(real, None)).collect());
        }
        let (decorated, raw): (Vec<_>, Vec<_>) =
            chunks.iter().partition(|real| self.progress(real) == Progress::Decorated);
        let bare = world.patch(raw.iter().map(|real| real.pos))?;
        let mut cases: Vec<_> = raw.par_iter().map(|real| case(real, bare.get(real.pos))).collect();

        let decorated: HashMap<_, _> = decorated.into_iter().map(|real| (real.pos, real)).collect();
        if let Some(area) = decorated.keys().copied().map(ChunkArea::single).reduce(ChunkArea::hull) {
            world.chunks(area)?.stage(Stage::Lit).run(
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

/// Drops the tags that are not compared, which in a region of 1,024 chunks can take any amount of memory.
fn without_tags(mut chunk: Chunk) -> Chunk {
    chunk.entities.retain(|entity| !entity.items.is_empty());
    chunk.entities.iter_mut().for_each(|entity| entity.tags.clear());
    chunk.block_entities.retain(|it| !matches!(it.kind, BlockEntityKind::Other(_)));
    chunk.ticks = Vec::new();
    chunk
}
