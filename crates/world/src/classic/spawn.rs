//! A world's spawn and its spawn area, each made once and only when a question needs it.

use std::sync::{Arc, OnceLock};

use worldloom_model::ChunkArea;

use super::generator::Generator;
use super::spawn_area::SpawnArea;
use super::spawn_search::{SpawnHints, SpawnSearch};

pub(crate) struct Spawn {
    generator: Arc<Generator>,
    hints: SpawnHints,
    search: OnceLock<SpawnSearch>,
    area: OnceLock<SpawnArea>,
}

impl Spawn {
    pub(super) fn new(generator: Arc<Generator>, hints: SpawnHints) -> Self {
        Self { generator, hints, search: OnceLock::new(), area: OnceLock::new() }
    }

    pub(super) fn search(&self) -> &SpawnSearch {
        self.search.get_or_init(|| SpawnSearch::run(&self.generator, &self.hints))
    }

    /// The chunks that the game fully decorates for a new world.
    pub(crate) fn first_decorated(&self) -> ChunkArea {
        let square = self.search().square;
        ChunkArea::between(square.x + 1, square.z + 1, square.end_x() - 1, square.end_z() - 1)
    }

    /// The spawn area, if any of it may lie in `area`.
    pub(crate) fn area_in(&self, area: ChunkArea) -> Option<&SpawnArea> {
        let search = self.search();
        let fill = || SpawnArea::fill(&self.generator, search.spawn, &search.visited, search.square);
        search.may_reach(area).then(|| self.area.get_or_init(fill))
    }
}
