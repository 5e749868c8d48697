//! How a real save compares with the world of its seed.

mod classes;
mod compare;
mod fit;
mod report;
mod structures;

use std::collections::{HashMap, HashSet};

pub use classes::BlockClass;
pub use fit::best_fit;
use rayon::prelude::*;
pub use report::{ChunkReport, Difference, Progress, Share, Summary};
pub use structures::StructureReport;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Stage};
use worldloom_save::{Save, SaveError};
use worldloom_world::{World, WorldError};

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
/// # use worldloom_world::World;
/// let save = Save::open("saves/World")?;
/// let world = World::builder().options(save.level().options.clone()).build()?;
/// let summary = Verifier::new(&save, &world).summary()?;
/// println!("{} of chunks have the same ores", summary.class(BlockClass::Ores));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Verifier<'a> {
    save: &'a Save,
    world: &'a World,
    within: ChunkArea,
    populated: HashSet<ChunkPos>,
}

impl<'a> Verifier<'a> {
    /// Compares every chunk of the world's dimension that lies inside its border.
    pub fn new(save: &'a Save, world: &'a World) -> Self {
        Self { save, world, within: world.border().chunks(), populated: HashSet::new() }
    }

    /// Compares only the chunks of this area.
    pub fn within(self, area: ChunkArea) -> Self {
        Self { within: self.within.intersection(area), ..self }
    }

    /// Names populated chunks that have been cut out of the save, whose windows reach into chunks that it still has.
    pub fn with_trimmed(mut self, populated: impl IntoIterator<Item = ChunkPos>) -> Self {
        self.populated.extend(populated);
        self
    }

    /// Adds up the reports of all chunks.
    pub fn summary(self) -> Result<Summary, VerifyError> {
        let mut summary = Summary::default();
        self.run(|report| summary.add(&report))?;
        Ok(summary)
    }

    /// Hands over a report for each chunk. It holds one region at a time, and works on the current `rayon` pool.
    pub fn run(mut self, mut each: impl FnMut(ChunkReport)) -> Result<(), VerifyError> {
        let (dimension, read) = (self.world.dimension(), self.within.grow(1));
        // Regions come z outer and x inner, so the windows that reach a chunk are known by the time that it is judged.
        for pos in self.save.regions(dimension)? {
            if ChunkArea::new(pos.x * 32, pos.z * 32, 32, 32).intersection(read).is_empty() {
                continue;
            }
            let region = self.save.region(dimension, pos)?;
            let positions: Vec<_> = region.positions().filter(|pos| read.contains(*pos)).collect();
            let chunks: Vec<_> = positions.par_iter().filter_map(|pos| region.chunk(*pos).transpose()).collect();
            let mut chunks = chunks.into_iter().collect::<Result<Vec<_>, _>>()?;
            self.populated.extend(chunks.iter().filter(|chunk| chunk.populated).map(|chunk| chunk.pos));
            chunks.retain(|chunk| self.within.contains(chunk.pos));
            self.compare(&chunks, &mut each)?;
        }
        Ok(())
    }

    fn progress(&self, real: &Chunk) -> Progress {
        let windows = [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|(x, z)| real.pos.offset(x, z));
        // A finite world has no windows beyond its edge.
        let waits = |window: &ChunkPos| self.world.has_chunk(*window) && !self.populated.contains(window);
        if !windows.iter().any(waits) {
            Progress::Decorated
        } else if windows.iter().any(|window| self.populated.contains(window)) || !classes::is_bare(real) {
            Progress::Partial
        } else {
            Progress::Pristine
        }
    }

    fn compare(&self, chunks: &[Chunk], each: &mut impl FnMut(ChunkReport)) -> Result<(), WorldError> {
        let world = self.world;
        if !world.has_blocks() {
            let reports: Vec<_> = chunks.par_iter().map(|real| compare::biomes_only(world, real)).collect();
            reports.into_iter().for_each(each);
            return Ok(());
        }
        let (decorated, raw): (Vec<_>, Vec<_>) =
            chunks.iter().partition(|real| self.progress(real) == Progress::Decorated);
        let compare_raw = |real: &&Chunk| {
            let ours = world.chunks(ChunkArea::single(real.pos))?.stage(Stage::Carved).collect()?;
            Ok(compare::chunks(world, self.progress(real), real, &ours[0]))
        };
        raw.par_iter().map(compare_raw).collect::<Result<Vec<_>, WorldError>>()?.into_iter().for_each(&mut *each);

        let decorated: HashMap<_, _> = decorated.into_iter().map(|real| (real.pos, real)).collect();
        let Some(area) = hull(decorated.keys().copied()) else { return Ok(()) };
        world.chunks(area)?.stage(Stage::Lit).run(
            |ours| decorated.get(&ours.pos).map(|real| compare::chunks(world, Progress::Decorated, real, ours)),
            |_, report| {
                report.into_iter().for_each(&mut *each);
                Ok(())
            },
        )
    }
}

/// The least area that holds all these chunks.
fn hull(positions: impl Iterator<Item = ChunkPos>) -> Option<ChunkArea> {
    positions.map(ChunkArea::single).reduce(|a, b| {
        ChunkArea::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
    })
}
