//! A record of the chunks that a save holds, the windows that have run, and those that must run now.

use worldloom_levelsource::Level;
use worldloom_model::{ChunkArea, ChunkPos, RegionPos};
use worldloom_save::Recipe;

use crate::World;
use crate::classic::engine::ClassicEngine;
use crate::classic::generator::Generator;
use crate::classic::order::{Pass, PassPlan};
use crate::classic::overhang::overhang;
use crate::classic::spawn_area::SpawnArea;

/// The contents of the save at a chunk position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Held {
    #[default]
    Nothing,
    Chunk,
    /// A chunk that cannot be read. It is left alone, and so is every window that touches it.
    Damage,
}

/// Whether a window has been populated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum WindowState {
    /// The save does not show whether the window has run.
    #[default]
    Unknown,
    Missing,
    Ran,
    /// The window ran as a part of the spawn area.
    RanFirst,
    /// The window must run now.
    Due,
}

#[derive(Clone, Copy, Default)]
struct LedgerEntry {
    held: Held,
    /// The state of the window that starts at this chunk: for the game's decoration, and for what mods add.
    windows: [WindowState; 2],
    needed: bool,
    written: bool,
}

pub(super) struct WindowLedger<'a> {
    pub(super) world: &'a World,
    pub(super) generator: &'a Generator,
    /// The spawn area, if it lies near and the save agrees with it.
    pub(super) spawn: Option<&'a SpawnArea>,
    pub(super) extent: ChunkArea,
    cells: Vec<LedgerEntry>,
}

impl<'a> WindowLedger<'a> {
    /// An empty ledger of all that can bear on `area`, which holds the rim that a new save would have.
    pub(super) fn around(world: &'a World, engine: &'a ClassicEngine, area: ChunkArea) -> Self {
        let generator = &*engine.generator;
        // Each pass reaches one chunk further, among the windows that are due and again among those that ran before.
        let reach = 2 + 2 * generator.passes().len() as u32;
        let spawn = engine.spawn.area_in(area.grow(reach));
        let extent =
            spawn.iter().flat_map(|spawn| spawn.positions()).map(ChunkArea::single).fold(area, ChunkArea::hull);
        let extent = world.bounds().map_or(extent.grow(reach), |bounds| bounds.intersection(extent.grow(reach)));
        Self { world, generator, spawn, extent, cells: vec![LedgerEntry::default(); extent.len()] }
    }

    fn cell(&self, pos: ChunkPos) -> LedgerEntry {
        self.extent.index(pos).map_or_else(LedgerEntry::default, |index| self.cells[index])
    }

    fn change(&mut self, pos: ChunkPos, change: impl FnOnce(&mut LedgerEntry)) {
        self.extent.index(pos).map(|index| &mut self.cells[index]).map(change);
    }

    pub(super) fn is_stored(&self, pos: ChunkPos) -> bool {
        self.cell(pos).held == Held::Chunk
    }

    fn is_absent(&self, pos: ChunkPos) -> bool {
        self.extent.contains(pos) && self.cell(pos).held == Held::Nothing
    }

    pub(super) fn is_written(&self, pos: ChunkPos) -> bool {
        self.cell(pos).written
    }

    pub(super) fn hold(&mut self, pos: ChunkPos, held: Held) {
        self.change(pos, |cell| cell.held = held);
    }

    pub(super) fn window(&self, pass: Pass, window: ChunkPos) -> WindowState {
        self.cell(window).windows[usize::from(pass.additions)]
    }

    pub(super) fn set_window(&mut self, pass: Pass, window: ChunkPos, state: WindowState) {
        self.change(window, |cell| cell.windows[usize::from(pass.additions)] = state);
    }

    /// The chunks that are added or changed.
    pub(super) fn written(&self) -> impl Iterator<Item = ChunkPos> {
        self.extent.positions().filter(|pos| self.is_written(*pos))
    }

    pub(super) fn regions(&self) -> impl Iterator<Item = RegionPos> + use<> {
        let ChunkArea { x, z, .. } = self.extent;
        let corners = ChunkArea::between(x & !31, z & !31, self.extent.end_x(), self.extent.end_z()).tiles(32, 32);
        corners.map(|tile| ChunkPos::new(tile.x, tile.z).region())
    }

    /// The windows of a pass that start in the ledger.
    pub(super) fn windows_of(&self, pass: Pass) -> impl Iterator<Item = ChunkPos> + use<> {
        self.extent.positions().filter(move |pos| pass.window_of(*pos) == *pos)
    }

    /// Records which windows mods have decorated; a save has no flag for that. They are the windows planned for the
    /// areas that the recipe lists or, without a recipe, all that the game has populated.
    pub(super) fn recall_additions(&mut self, recipe: Option<&Recipe>) {
        let passes = self.generator.passes();
        let areas = recipe.iter().flat_map(|it| it.all_areas(self.world.dimension())).filter(|area| !area.is_empty());
        let plans: Vec<_> = areas.map(|area| PassPlan::finishing(area.grow(1), passes)).collect();
        for (index, pass) in passes.iter().enumerate().filter(|(_, pass)| pass.additions) {
            for window in self.windows_of(*pass) {
                let is_planned = plans.iter().any(|plan| plan.passes[index].1.contains(window));
                if is_planned || recipe.is_none() && self.window(Pass::ALL[0], window) == WindowState::Ran {
                    self.set_window(*pass, window, WindowState::Ran);
                }
            }
        }
    }

    /// Marks the spawn area's windows as run. If the save shows that one has not, the spawn has moved, and the spawn
    /// area is ignored.
    pub(super) fn adopt_spawn_area(&mut self) {
        let Some(spawn) = self.spawn else { return };
        let first: Vec<_> = spawn.positions().filter(|pos| spawn.get(*pos).is_some_and(|it| it.populated)).collect();
        if first.iter().any(|window| self.window(Pass::ALL[0], *window) == WindowState::Missing) {
            self.spawn = None;
        } else {
            first.into_iter().for_each(|window| self.set_window(Pass::ALL[0], window, WindowState::RanFirst));
        }
    }

    /// If chunks have been deleted from a window that ran, assumes that the unknown windows of earlier passes there ran
    /// too. The hole is then filled with what it held, and a tree on its edge gets its other half.
    pub(super) fn assume_earlier_windows_ran(&mut self) {
        let passes = self.generator.passes();
        for (index, pass) in passes.iter().enumerate().rev() {
            for window in self.windows_of(*pass) {
                let chunks = Level::positions(window);
                if self.window(*pass, window) != WindowState::Ran || !chunks.iter().any(|pos| self.is_absent(*pos)) {
                    continue;
                }
                for earlier in &passes[..index] {
                    for earlier_window in chunks.map(|pos| earlier.window_of(pos)) {
                        if self.is_waiting(*earlier, earlier_window)
                            && self.window(*earlier, earlier_window) == WindowState::Unknown
                        {
                            self.set_window(*earlier, earlier_window, WindowState::Ran);
                        }
                    }
                }
            }
        }
    }

    fn is_waiting(&self, pass: Pass, window: ChunkPos) -> bool {
        matches!(self.window(pass, window), WindowState::Unknown | WindowState::Missing)
            && self.generator.is_land(window)
            && Level::positions(window).iter().all(|pos| self.cell(*pos).held != Held::Damage)
    }

    /// Marks the windows and chunks that are needed to finish and light `area`, working back from the last pass as a
    /// new save does.
    pub(super) fn demand(&mut self, area: ChunkArea) {
        let passes = self.generator.passes();
        let is_unfinished = |ledger: &Self, pos: ChunkPos| {
            ledger.is_absent(pos) || passes.iter().any(|pass| ledger.is_waiting(*pass, pass.window_of(pos)))
        };
        // The recipe will record that mods decorated the area's whole plan, so all of that plan must run.
        let needs_all = self.world.has_additions() && area.positions().any(|pos| is_unfinished(self, pos));
        for pos in area.positions() {
            if needs_all || is_unfinished(self, pos) {
                ChunkArea::single(pos).grow(1).positions().for_each(|near| self.need(near, false));
            }
        }
        for pass in passes.iter().rev() {
            for window in self.windows_of(*pass) {
                let chunks = Level::positions(window);
                if chunks.iter().any(|pos| self.cell(*pos).needed) {
                    let is_due = self.is_waiting(*pass, window);
                    if is_due {
                        self.set_window(*pass, window, WindowState::Due);
                    }
                    for pos in chunks {
                        if is_due || self.is_absent(pos) {
                            self.need(pos, is_due);
                        }
                    }
                }
            }
        }
        // Finishing a house can reach the spawn area, whose edge can cut further houses.
        self.finish_pieces();
        if self.complete_spawn_area() {
            self.finish_pieces();
        }
    }

    /// Finishes the indivisible pieces of the windows that write a chunk, be they due or run again to fill a hole.
    fn finish_pieces(&mut self) {
        let game = Pass::ALL[0];
        let is_lacking = |window| {
            let fills_hole = |pos: &ChunkPos| self.is_absent(*pos) && !self.is_written(*pos);
            let has_hole =
                self.window(game, window) == WindowState::Ran && Level::positions(window).iter().any(fills_hole);
            self.extent.contains(window) && (self.is_waiting(game, window) || has_hole)
        };
        let is_begun = |window: &ChunkPos| {
            matches!(self.window(game, *window), WindowState::Due | WindowState::Ran | WindowState::RanFirst)
                && Level::positions(*window).iter().any(|pos| self.is_written(*pos))
                // A piece spans three windows at most.
                && ChunkArea::single(*window).grow(2).positions().any(is_lacking)
        };
        for window in overhang(self.generator, self.extent.positions().filter(is_begun), is_lacking) {
            let is_due = self.is_waiting(game, window);
            if is_due {
                self.set_window(game, window, WindowState::Due);
            }
            Level::positions(window).into_iter().for_each(|pos| self.need(pos, is_due));
        }
    }

    /// Adds all of the spawn area if some of it is added, since its flags are true only then. Returns whether it did.
    fn complete_spawn_area(&mut self) -> bool {
        let absent: Vec<_> =
            self.spawn.iter().flat_map(|it| it.positions()).filter(|pos| self.is_absent(*pos)).collect();
        let is_begun = absent.iter().any(|pos| self.is_written(*pos));
        if is_begun {
            absent.into_iter().for_each(|pos| self.need(pos, false));
        }
        is_begun
    }

    fn need(&mut self, pos: ChunkPos, is_touched: bool) {
        self.change(pos, |cell| {
            cell.needed = true;
            cell.written |= is_touched || cell.held == Held::Nothing;
        });
    }
}
