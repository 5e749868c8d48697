//! Whether a save is its seed's, when parts of it may be another release's.

use super::finding::Finding;
use super::report::{ChunkReport, Summary};

/// The sum of one dimension's explained reports.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// All chunks but those that another release is known to have made.
    pub compared: Summary,
    /// The decorated chunks of the spawn area among `compared`, where the game's order of population is known.
    pub known_order: Summary,
    /// The chunks of `compared` that are not foreign.
    own: Summary,
    foreign: u64,
    chunks: u64,
}

impl Verdict {
    /// Adds a chunk.
    pub fn add(&mut self, report: &ChunkReport) {
        self.chunks += 1;
        match report.finding {
            Some(Finding::OtherVersion(_) | Finding::OlderLand) => return,
            Some(Finding::Foreign) => self.foreign += 1,
            _ => self.own.add(report),
        }
        self.compared.add(report);
        if report.known_order {
            self.known_order.add(report);
        }
    }

    /// Whether this release's land is in the save, and at least half of all its land is the seed's. `None` if there was
    /// nothing to compare.
    pub fn is_this_seed(&self) -> Option<bool> {
        let is_foreign = self.foreign * 2 > self.chunks || self.own.chunks == 0 && self.chunks > 0;
        if is_foreign { Some(false) } else { self.own.is_this_seed() }
    }
}
