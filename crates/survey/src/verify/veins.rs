//! What the ores say about a window of population. A window's veins come from fixed draws, so they show whether the game
//! has saved the window's work, and whether the game drew as we do.

use std::collections::{HashMap, HashSet};

use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos};

use super::case::Case;
use super::classes::is_ore;

/// The fewest ore blocks that count as evidence. The quarter of a window that lies in one chunk has about 60.
const SEVERAL_VEINS: usize = 12;

/// The window whose veins lie about `pos`.
fn window_at(pos: BlockPos) -> ChunkPos {
    pos.offset(-8, 0, -8).chunk()
}

/// The chunks that these windows write to.
pub(super) fn chunks_of(windows: impl IntoIterator<Item = ChunkPos>) -> HashSet<ChunkPos> {
    windows.into_iter().flat_map(|window| ChunkArea::new(window.x, window.z, 2, 2).positions()).collect()
}

fn extra_ores_by_window<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> HashMap<ChunkPos, usize> {
    let mut counts = HashMap::new();
    for pos in cases.flat_map(Case::extra_ores) {
        *counts.entry(window_at(pos)).or_default() += 1;
    }
    counts
}

/// The chunks of the windows whose veins lie elsewhere in the save. A structure, a lake or a dungeon took more or fewer
/// draws there than ours, which moves all that follows it.
pub(super) fn shifted_chunks<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> HashSet<ChunkPos> {
    let windows = extra_ores_by_window(cases).into_iter();
    chunks_of(windows.filter(|(_, count)| *count >= SEVERAL_VEINS).map(|(window, _)| window))
}

/// The windows for whose ores the save has plain stone, and no other ores.
///
/// The game saves a window's four chunks one by one, so the window's work may be missing from any of them alone.
pub(super) fn windows_without_ores(cases: &[Case]) -> HashSet<ChunkPos> {
    let open = || cases.iter().filter(|case| case.has_mismatches());
    let mut lost = HashMap::<_, usize>::new();
    for (window, quarter) in open().filter_map(|case| Some(quarters(case.real, case.ours.as_ref()?))).flatten() {
        // Veins of the windows around reach in, so some ores are always kept.
        if quarter.lost >= SEVERAL_VEINS && quarter.lost > quarter.kept {
            *lost.entry(window).or_default() += quarter.lost;
        }
    }
    let extra = extra_ores_by_window(open());
    lost.retain(|window, lost| extra.get(window).unwrap_or(&0) * 4 < *lost);
    lost.into_keys().collect()
}

/// Our ores in the part of a window that lies in one chunk.
#[derive(Default)]
struct Quarter {
    /// How many the save has too.
    kept: usize,
    /// For how many the save has stone.
    lost: usize,
}

fn quarters(real: &Chunk, ours: &Chunk) -> HashMap<ChunkPos, Quarter> {
    let mut quarters = HashMap::<_, Quarter>::new();
    for (pos, _) in ours.blocks().filter(|(_, block)| is_ore(*block)) {
        let quarter = quarters.entry(window_at(pos)).or_default();
        quarter.kept += usize::from(is_ore(real.state(pos)));
        quarter.lost += usize::from(real.state(pos) == Block::STONE);
    }
    quarters
}
