//! Which windows must run, and in which order, for an area to be finished.

use ahash::AHashSet;
use worldloom_levelsource::Level;
use worldloom_model::{ChunkArea, ChunkPos};

/// A population pass: all windows with one parity of x and z. They never overlap, so they can run in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pass {
    parity: ChunkPos,
    /// Whether the pass places what mods add, and not the game's own features.
    pub(crate) additions: bool,
}

impl Pass {
    pub(crate) const ALL: [Self; 8] = {
        let mut all = [Self { parity: ChunkPos::new(0, 0), additions: false }; 8];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self { parity: ChunkPos::new(index as i32 >> 1 & 1, index as i32 & 1), additions: index >= 4 };
            index += 1;
        }
        all
    };

    /// The place in [`ALL`](Self::ALL) of the game's pass that runs `window`.
    pub(crate) fn index_of(window: ChunkPos) -> usize {
        (2 * (window.x & 1) + (window.z & 1)) as usize
    }

    /// How far a window of this pass depends on earlier windows, in chunk columns to each side.
    pub(crate) fn lag(self) -> i32 {
        self.parity.x + 2 * i32::from(self.additions)
    }

    /// The one window of this pass that holds `chunk`.
    pub(crate) fn window_of(self, chunk: ChunkPos) -> ChunkPos {
        chunk.offset(-((chunk.x ^ self.parity.x) & 1), -((chunk.z ^ self.parity.z) & 1))
    }

    /// The chunks of all windows of this pass that touch `area`.
    fn cover(self, area: ChunkArea) -> ChunkArea {
        let first = self.window_of(ChunkPos::new(area.x, area.z));
        let last = self.window_of(ChunkPos::new(area.end_x() - 1, area.end_z() - 1));
        ChunkArea::between(first.x, first.z, last.x + 2, last.z + 2)
    }
}

/// The work that finishes an area.
#[derive(Clone, Debug)]
pub(crate) struct PassPlan {
    /// The chunks that must be created.
    pub(crate) loaded: ChunkArea,
    /// Each pass in order, with the chunks that its windows tile.
    pub(crate) passes: Vec<(Pass, ChunkArea)>,
}

impl PassPlan {
    /// Plans the passes that finish `area`, working back from the last: each must cover all that the next one touches.
    pub(crate) fn finishing(area: ChunkArea, passes: &[Pass]) -> Self {
        let mut plan = Self { loaded: area, passes: Vec::new() };
        for pass in passes.iter().rev() {
            plan.loaded = pass.cover(plan.loaded);
            plan.passes.insert(0, (*pass, plan.loaded));
        }
        plan
    }
}

/// For each pass, the `chosen` windows on which `chunks` depend. Adds the chunks of those windows to `chunks`.
pub(crate) fn windows_needed_for(
    order: &[Pass],
    chunks: &mut AHashSet<ChunkPos>,
    chosen: impl Fn(Pass, ChunkPos) -> bool,
) -> Vec<(Pass, Vec<ChunkPos>)> {
    let mut passes = Vec::new();
    for pass in order.iter().rev() {
        let mut windows: AHashSet<_> = chunks.iter().map(|pos| pass.window_of(*pos)).collect();
        windows.retain(|window| chosen(*pass, *window));
        chunks.extend(windows.iter().copied().flat_map(Level::positions));
        passes.insert(0, (*pass, windows.into_iter().collect()));
    }
    passes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_depends_on_a_bounded_neighbourhood() {
        for pos in ChunkArea::new(-2, -2, 4, 4).positions() {
            let loaded = PassPlan::finishing(ChunkArea::single(pos), &Pass::ALL[..4]).loaded;
            assert!(loaded.contains(pos));
            assert!(loaded.width == 4 && loaded.depth == 8, "{loaded:?}");
        }
    }
}
