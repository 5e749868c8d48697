//! Pregenerating land around an existing save of Java 1.19.3 or later.
//!
//! A [`Census`] first notes how far each stored chunk has come. Then the land is made in batches, and each is committed
//! with its rim. So the save is at all times one that the game can open, and that another run can go on with.

mod batch;
mod census;

use std::collections::BTreeSet;

use worldloom_model::{ChunkArea, ChunkStatus, Dimension, Stage};
use worldloom_save::{Outline, PalettedEncoder, Save, SaveEditor};

use self::batch::Batch;
use self::census::Census;
use crate::export::{check_size, chunk_size, write_regions};
use crate::{ExportError, World, WorldError};

/// The side of a batch, in chunks. A kill loses the work on one, and each writes its neighbours' regions again.
const BATCH: u32 = 96;

/// The chunks that a save of Java 1.19.3 or later lacks in one dimension, waiting to be made.
///
/// A finished chunk is never changed. Half-made ones are carried on with, or left to the game.
///
/// ```no_run
/// # use worldloom_model::ChunkArea;
/// # use worldloom_save::{Save, SaveEditor, SessionLock};
/// # use worldloom_world::{Pregeneration, World};
/// let save = Save::open("server/world")?;
/// let lock = SessionLock::probe(&save)?;
/// let world = World::builder().options(save.level().options.clone()).jar("server/server.jar").build()?;
/// let pregeneration = Pregeneration::plan(&save, &world, ChunkArea::new(-100, -100, 200, 200))?;
/// pregeneration.run(&SaveEditor::open(&save, lock)?, |_| true)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pregeneration<'a> {
    save: &'a Save,
    world: &'a World,
    encoder: PalettedEncoder,
    area: ChunkArea,
    census: Census,
    counts: PregenerationCounts,
}

/// What a [`Pregeneration`] does, in chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PregenerationCounts {
    /// Those of the outline that it finishes.
    pub finished: usize,
    /// Those that it adds to the save, the new rim included.
    pub new: usize,
    /// The half-made ones that it carries on with.
    pub changed: usize,
    /// Those of the outline that it leaves for the game to finish.
    pub left: usize,
}

impl<'a> Pregeneration<'a> {
    /// Plans the work that finishes the chunks of `outline`, and writes nothing. `world` must be the save's own world.
    pub fn plan(save: &'a Save, world: &'a World, outline: impl Into<Outline>) -> Result<Self, ExportError> {
        let outline = outline.into();
        let area = outline.hull();
        let (game, saved_by) = (world.options().game, save.saved_by());
        if game != saved_by || !save.takes_paletted_chunks() {
            let path = save.folder().display();
            let cause =
                format!("{path} is a save of {saved_by}, which takes only its own land, and not that of {game}");
            return Err(WorldError::BadOption(format!("{cause}\nhint: leave out --game")).into());
        }
        check_size(area)?;
        world.chunks(area)?.stage(Stage::Lit).check()?;
        let encoder = world.paletted_encoder()?;
        let census = Census::take(save, world, outline, encoder.data_version())?;
        let counts = count(save, world, outline, &census)?;
        Ok(Self { save, world, encoder, area, census, counts })
    }

    /// The dimension that is pregenerated.
    pub fn dimension(&self) -> Dimension {
        self.world.dimension()
    }

    /// How many chunks it makes.
    pub fn counts(&self) -> PregenerationCounts {
        self.counts
    }

    /// About how many bytes the save grows by.
    pub fn estimated_size(&self) -> u64 {
        self.counts.new as u64 * chunk_size(self.world)
    }

    /// Makes the land and commits it, on the current `rayon` pool. Calls `go_on` with the number of chunks finished,
    /// and cancels if that returns false. What has been committed by then stays.
    pub fn run(mut self, editor: &SaveEditor, mut go_on: impl FnMut(usize) -> bool) -> Result<(), ExportError> {
        let area = self.area;
        let mut finished = 0;
        for tile in ChunkArea::between(area.x & !31, area.z & !31, area.end_x(), area.end_z()).tiles(BATCH, BATCH) {
            let tile = tile.intersection(area);
            if !tile.positions().any(|pos| self.census.is_wanted(pos)) {
                continue;
            }
            let mut made = Vec::new();
            let batch = Batch::read(self.save, self.world, &self.census, tile)?;
            {
                let is_wanted = |pos| self.census.is_wanted(pos);
                let job = self.world.chunks(tile)?.stage(Stage::Lit).only(&is_wanted).over(&batch);
                let encode = |chunk: &_| Ok((Some(batch.encode(&self.encoder, chunk)?), census::status_of(chunk)));
                let stage = |region, chunks: &[_]| editor.stage_chunks(self.dimension(), region, chunks);
                write_regions(&job, job.hull(), encode, stage, |pos, status| {
                    made.push((pos, status));
                    finished += usize::from(status == ChunkStatus::Full);
                    go_on(finished)
                })?;
            }
            batch.check()?;
            editor.commit_so_far()?;
            made.into_iter().for_each(|(pos, status)| self.census.enter(pos, status));
        }
        Ok(())
    }
}

/// Counts the work, and refuses a file that it would have to replace and cannot.
fn count(save: &Save, world: &World, outline: Outline, census: &Census) -> Result<PregenerationCounts, ExportError> {
    let mut counts = PregenerationCounts::default();
    for pos in outline.hull().positions().filter(|pos| outline.contains(*pos) && !census.is_finished(*pos)) {
        *if census.is_wanted(pos) { &mut counts.finished } else { &mut counts.left } += 1;
    }
    let is_wanted = |pos| census.is_wanted(pos);
    let job = world.chunks(outline.hull())?.stage(Stage::Lit).only(&is_wanted).over(census);
    let mut regions = BTreeSet::new();
    for pos in job.hull().positions().filter(|pos| job.contains(*pos)) {
        *if census.is_stored(pos) { &mut counts.changed } else { &mut counts.new } += 1;
        regions.insert(pos.region());
    }
    regions.into_iter().try_for_each(|region| save.check_replaceable(world.dimension(), region))?;
    Ok(counts)
}
