//! One saved chunk on its way to a finding.

use worldloom_model::{BlockPos, Chunk, ChunkPos};
use worldloom_world::Patch;

use super::classes::is_ore;
use super::report::ChunkReport;
use super::saved::SavedRegion;
use super::ticks;

/// A saved chunk, its report so far, and what is left to explain.
pub(super) struct Case<'a> {
    pub(super) report: ChunkReport,
    pub(super) real: &'a Chunk,
    /// Our chunk, kept only if the two had mismatches at first.
    pub(super) ours: Option<Chunk>,
    /// The save's blocks that nothing has accounted for yet.
    pub(super) mismatches: Vec<BlockPos>,
}

impl Case<'_> {
    pub(super) fn pos(&self) -> ChunkPos {
        self.real.pos
    }

    /// Whether the chunk has no finding yet.
    pub(super) fn is_open(&self) -> bool {
        self.report.finding.is_none()
    }

    /// Whether the chunk has no finding yet, and blocks are left to explain.
    pub(super) fn has_mismatches(&self) -> bool {
        self.is_open() && !self.mismatches.is_empty()
    }

    /// The mismatches at which the save has an ore.
    pub(super) fn extra_ores(&self) -> impl Iterator<Item = BlockPos> {
        self.mismatches.iter().copied().filter(|pos| is_ore(self.real.state(*pos)))
    }

    /// Drops the mismatches that this other outcome of population accounts for.
    pub(super) fn accept(&mut self, region: &SavedRegion, outcome: &Patch) {
        if let Some(ours) = outcome.get(self.pos()) {
            self.mismatches.retain(|pos| !ticks::follows_from(region, self.real, ours, *pos));
        }
    }
}
