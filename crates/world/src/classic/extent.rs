//! The windows that a job runs, and the chunks that it makes for them.

use ahash::AHashSet;
use worldloom_levelsource::Level;
use worldloom_model::{ChunkArea, ChunkPos};

use super::generator::Generator;
use super::order::{Pass, PassPlan};
use super::overhang::overhang;
use super::spawn::Spawn;
use super::spawn_area::SpawnArea;

pub(crate) struct Extent<'a> {
    plan: PassPlan,
    /// The plan's chunks that lie inside the world.
    pub(crate) loaded: ChunkArea,
    /// The spawn area, if any window touches it.
    pub(crate) spawn: Option<&'a SpawnArea>,
    /// The windows that a save runs beyond the plan.
    overhang: AHashSet<ChunkPos>,
    /// The chunks that a save holds beyond the plan's: those of the overhang and of the spawn area.
    pub(crate) outliers: AHashSet<ChunkPos>,
}

impl<'a> Extent<'a> {
    /// Just the work of a plan.
    pub(crate) fn new(start: &'a Spawn, generator: &Generator, plan: PassPlan) -> Self {
        let populates = !plan.passes.is_empty() && !plan.loaded.is_empty();
        let spawn = populates.then(|| start.area_in(plan.loaded)).flatten();
        let spawn = spawn.filter(|spawn| spawn.positions().any(|pos| plan.loaded.contains(pos)));
        let loaded = generator.bounds().map_or(plan.loaded, |bounds| bounds.intersection(plan.loaded));
        Self { plan, loaded, spawn, overhang: AHashSet::new(), outliers: AHashSet::new() }
    }

    /// The same with all that a save needs besides, if the plan finishes `area`.
    pub(crate) fn with_rim(mut self, start: &'a Spawn, generator: &Generator, area: ChunkArea) -> Self {
        // No piece reaches from these windows to one that the plan leaves out.
        let inland = ChunkArea::between(area.x + 2, area.z + 2, area.end_x() - 2, area.end_z() - 2);
        let coast = self.loaded.positions().filter(|window| !inland.contains(*window) && self.is_planned(*window));
        let first = self.spawn.iter().flat_map(|spawn| spawn.positions()).filter(|window| self.ran_first(*window));
        let is_waiting = |window| !self.is_planned(window) && !self.ran_first(window);
        let added = overhang(generator, coast.chain(first), is_waiting);

        let chunks = added.iter().copied().flat_map(Level::positions).filter(|pos| generator.has_chunk(*pos));
        let holding = |pos| start.area_in(ChunkArea::single(pos)).filter(|it| it.get(pos).is_some());
        if self.spawn.is_none()
            && let Some(spawn) = chunks.clone().find_map(holding)
        {
            return Self { spawn: Some(spawn), ..self }.with_rim(start, generator, area);
        }
        let beyond = chunks.chain(self.spawn.iter().flat_map(|spawn| spawn.positions()));
        self.outliers = beyond.filter(|pos| !self.loaded.contains(*pos)).collect();
        self.overhang = added;
        self
    }

    fn is_planned(&self, window: ChunkPos) -> bool {
        self.plan.passes[Pass::index_of(window)].1.contains(window)
    }

    fn ran_first(&self, window: ChunkPos) -> bool {
        self.spawn.and_then(|spawn| spawn.get(window)).is_some_and(|first| first.populated)
    }

    /// Whether the pass at this place in the order runs one of its windows.
    pub(crate) fn runs(&self, pass: usize, window: ChunkPos) -> bool {
        let (pass, cover) = self.plan.passes[pass];
        cover.contains(window) || !pass.additions && self.overhang.contains(&window)
    }

    /// Whether the job has this chunk.
    pub(crate) fn holds(&self, pos: ChunkPos) -> bool {
        self.loaded.contains(pos) || self.outliers.contains(&pos)
    }

    /// The smallest area with all the job's chunks.
    pub(crate) fn hull(&self) -> ChunkArea {
        self.outliers.iter().copied().map(ChunkArea::single).fold(self.loaded, ChunkArea::hull)
    }
}
