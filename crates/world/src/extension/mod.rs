//! Pregenerating more land in an existing save.
//!
//! A [`WindowLedger`] first works out which windows the save has had and which it needs, and [`Homes`] where players have
//! worked. Then each region is made on its own, from the save as it was, and all are committed together.

mod begun;
mod block_set;
mod homes;
mod ledger;
mod players;
mod region;
mod stored;
mod traces;
mod undo;

use worldloom_model::{BlockPos, ChunkArea, ChunkPos, Dimension, Era, Game, PieceStates, Stage, WorldOptions};
use worldloom_save::{LevelData, Save, SaveEditor, SaveError};

use self::begun::Begun;
use self::homes::Homes;
use self::ledger::WindowLedger;
use crate::export::{check_size, record_structures};
use crate::{ExportError, World, WorldError};

/// The land that a save lacks in one area of one dimension, waiting to be written.
///
/// The missing windows run on the stored blocks, in the order of the passes. A chunk that none of them touches stays
/// byte for byte, and nothing changes inside or against what players have built and dug.
///
/// ```
/// # use worldloom_model::{ChunkArea, Game};
/// # use worldloom_save::{Save, SaveEditor, SessionLock};
/// # use worldloom_world::{Export, Extension, World};
/// # let folder = tempfile::tempdir()?;
/// # let world = World::builder().game(Game::java(1, 6, 4)).seed(404).build()?;
/// # Export::new(&world, ChunkArea::new(100, 100, 2, 2))?.write(folder.path())?;
/// let save = Save::open(folder.path())?;
/// let lock = SessionLock::probe(&save)?;
/// let extension = Extension::plan(&save, &world, ChunkArea::new(100, 100, 8, 2))?;
/// let editor = SaveEditor::open(&save, lock)?;
/// Extension::stage(&[extension], &editor, |_| true)?;
/// editor.commit()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Extension<'a> {
    save: &'a Save,
    world: &'a World,
    area: ChunkArea,
    ledger: WindowLedger<'a>,
    homes: Homes,
    begun: Begun,
}

impl<'a> Extension<'a> {
    /// Plans the work that finishes every chunk of `area`, and writes nothing. `world` must be the save's own world.
    pub fn plan(save: &'a Save, world: &'a World, area: ChunkArea) -> Result<Self, ExportError> {
        check_release(save, world.options())?;
        let job = world.chunks(area)?.stage(Stage::Lit).with_rim();
        check_size(area)?;
        job.check()?;
        let mut ledger = WindowLedger::around(world, world.classic()?, job.hull());
        stored::record_stored_chunks(save, &mut ledger)?;
        traces::decide_unflagged(save, &mut ledger)?;
        ledger.recall_additions(save.recipe());
        ledger.adopt_spawn_area();
        ledger.assume_earlier_windows_ran();
        ledger.demand(area);
        for region in ledger.regions() {
            if ChunkArea::of_region(region).positions().any(|pos| ledger.is_written(pos)) {
                save.check_replaceable(world.dimension(), region)?;
            }
        }
        let begun = Begun::survey(save, &ledger)?;
        let homes = Homes::survey(save, &ledger, &begun)?;
        Ok(Self { save, world, area, ledger, begun, homes })
    }

    /// The dimension that is being extended.
    pub fn dimension(&self) -> Dimension {
        self.world.dimension()
    }

    /// How many chunks the extension adds, the new rim included.
    pub fn new_chunks(&self) -> usize {
        self.ledger.written().filter(|pos| !self.ledger.is_stored(*pos)).count()
    }

    /// How many stored chunks the missing windows reach into.
    pub fn changed_chunks(&self) -> usize {
        self.ledger.written().filter(|pos| self.ledger.is_stored(*pos)).count()
    }

    /// Those of the stored chunks that the missing windows reach into in which players have built or dug.
    pub fn chunks_with_players_work(&self) -> &[ChunkPos] {
        &self.homes.chunks
    }

    /// About how many bytes the save grows by.
    pub fn estimated_size(&self) -> u64 {
        self.ledger.written().count() as u64 * crate::export::chunk_size(self.world)
    }

    /// Generates the land of several extensions of one save and stages it in `editor`, on the current `rayon` pool.
    /// Calls `go_on` with the number of chunks done, and cancels if that returns false.
    pub fn stage(all: &[Self], editor: &SaveEditor, mut go_on: impl FnMut(usize) -> bool) -> Result<(), ExportError> {
        let (mut structures, mut done) = (editor.structures()?, 0);
        let mut recorded = Vec::new();
        for extension in all.iter().filter(|extension| extension.ledger.written().next().is_some()) {
            let mut pieces = PieceStates::default();
            for pos in extension.ledger.regions() {
                let Some(made) = region::make(extension, pos)? else { continue };
                editor.stage_region(extension.dimension(), &made.region)?;
                pieces.merge(&made.pieces);
                done += made.written;
                if !go_on(done) {
                    return Err(WorldError::Cancelled.into());
                }
            }
            record_structures(extension.world, extension.area, &pieces, |_| true, &mut structures);
            recorded.extend(extension.world.has_additions().then_some((extension.dimension(), extension.area)));
        }
        if let Some(mut recipe) = all.first().and_then(|it| it.save.recipe()).filter(|_| !recorded.is_empty()).cloned()
        {
            recipe.extensions.extend(recorded);
            editor.stage_recipe(&recipe)?;
        }
        Ok(editor.stage_structures(structures)?)
    }
}

/// Refuses land of a game that is not of the series that plays the save, once either is Java 1.7 or later.
fn check_release(save: &Save, options: &WorldOptions) -> Result<(), ExportError> {
    let game = LevelData::new("", options.clone(), BlockPos::default()).opens_in();
    let by = save.saved_by();
    let series = |game: Game| game.to_string().split('.').take(2).collect::<String>();
    // A converted save still names its console, whose land it takes.
    let is_own = by == options.game || series(by) == series(game);
    if is_own || [by, game].iter().all(|game| game.profile().era < Era::Bountiful) {
        return Ok(());
    }
    if game.since(by) || game.profile().era > by.profile().era {
        let cause = format!(
            "{} is a save of {by}, which cannot hold the land of {game}\nhint: open it once in that release, or leave out --game",
            save.folder().display()
        );
        return Err(WorldError::BadOption(cause).into());
    }
    Err(SaveError::Upgraded { path: save.folder().to_owned(), by }.into())
}
