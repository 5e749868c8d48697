//! Telling from the blocks whether a window has run, where no flag does.
//!
//! A window's `populated` flag is in its first chunk, which an editor may have deleted.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkPos};
use worldloom_save::Save;

use super::ledger::{WindowLedger, WindowState};
use super::stored;
use crate::classic::order::Pass;
use crate::{ExportError, Patch};

/// Decides whether each unknown window that touches a stored chunk has run. Mods' passes are skipped.
pub(super) fn decide_unflagged(save: &Save, ledger: &mut WindowLedger) -> Result<(), ExportError> {
    let mut by_region = BTreeMap::<_, Vec<_>>::new();
    for &pass in ledger.generator.passes().iter().filter(|pass| !pass.additions) {
        for window in ledger.windows_of(pass).filter(|window| ledger.window(pass, *window) == WindowState::Unknown) {
            if Level::positions(window).iter().any(|pos| ledger.is_stored(*pos)) {
                by_region.entry(window.region()).or_default().push((pass, window));
            }
        }
    }
    for windows in by_region.into_values() {
        let positions: AHashSet<_> = windows.iter().flat_map(|(_, window)| Level::positions(*window)).collect();
        let stored = stored::read(save, ledger, positions.iter().copied())?;
        let bare = ledger.world.patch(positions)?;
        let states: Vec<_> = windows.par_iter().map(|(pass, window)| judge(&bare, &stored, *pass, *window)).collect();
        for (&(pass, window), state) in windows.iter().zip(states) {
            ledger.set_window(pass, window, state);
        }
        retry_after_earlier_passes(ledger, &stored, &windows);
    }
    Ok(())
}

/// Tries the windows that seem to be missing again, on the land that the earlier passes leave. A structure's draws depend
/// on what its earlier windows decided, and move all the ores after them.
fn retry_after_earlier_passes(
    ledger: &mut WindowLedger,
    stored: &AHashMap<ChunkPos, Chunk>,
    windows: &[(Pass, ChunkPos)],
) {
    for (index, &pass) in Pass::ALL[..4].iter().enumerate().skip(1) {
        let missing = windows.iter().filter(|it| it.0 == pass && ledger.window(pass, it.1) == WindowState::Missing);
        let missing: Vec<_> = missing.map(|(_, window)| *window).collect();
        let chunks = missing.iter().copied().flat_map(Level::positions).collect();
        let has_run = |earlier, _| Pass::ALL[..index].contains(&earlier);
        let before = Patch::replayed(ledger.generator, None, &chunks, &has_run, |_| ());
        for window in missing.into_iter().filter(|window| judge(&before, stored, pass, *window) == WindowState::Ran) {
            ledger.set_window(pass, window, WindowState::Ran);
        }
    }
}

/// Runs the window on `land`, and counts whether the save has more of the blocks that it places or that it replaces.
fn judge(land: &Patch, stored: &AHashMap<ChunkPos, Chunk>, pass: Pass, window: ChunkPos) -> WindowState {
    let mut trial = land.copy_for(&[window]);
    trial.run(pass, &[window]);
    let (mut placed, mut replaced) = (0, 0);
    for pos in Level::positions(window) {
        let (Some(before), Some(after), Some(real)) = (land.get(pos), trial.get(pos), stored.get(&pos)) else {
            continue;
        };
        for (index, new) in after.bytes().ids.iter().enumerate() {
            let [old, real] = [before, real].map(|chunk| chunk.bytes().ids.get(index).unwrap_or(&0));
            if old != new {
                placed += usize::from(real == new);
                replaced += usize::from(real == old);
            }
        }
    }
    match placed.cmp(&replaced) {
        Ordering::Greater => WindowState::Ran,
        Ordering::Less => WindowState::Missing,
        Ordering::Equal => WindowState::Unknown,
    }
}
