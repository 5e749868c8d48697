//! Telling from the blocks whether a window has run, where no flag does.
//!
//! A window's flag is in its first chunk, which an editor may have cut out.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkPos};
use worldloom_save::Save;

use super::ledger::{Ledger, Window};
use super::stored;
use crate::plan::Pass;
use crate::{ExportError, Patch};

/// Decides each of the game's windows that is unknown and touches a stored chunk.
pub(super) fn decide_unflagged(save: &Save, ledger: &mut Ledger) -> Result<(), ExportError> {
    let mut by_region = BTreeMap::<_, Vec<_>>::new();
    for &pass in ledger.generator.passes().iter().filter(|pass| !pass.additions) {
        for window in ledger.windows_of(pass).filter(|window| ledger.window(pass, *window) == Window::Unknown) {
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
        for ((pass, window), state) in windows.into_iter().zip(states) {
            ledger.set_window(pass, window, state);
        }
    }
    Ok(())
}

/// Runs the window on bare land, and counts whether the save has more of the blocks that it places or that it replaces.
fn judge(bare: &Patch, stored: &AHashMap<ChunkPos, Chunk>, pass: Pass, window: ChunkPos) -> Window {
    let mut trial = bare.copy_for(&[window]);
    trial.run(pass, &[window]);
    let (mut placed, mut replaced) = (0, 0);
    for pos in Level::positions(window) {
        let (Some(before), Some(after), Some(real)) = (bare.get(pos), trial.get(pos), stored.get(&pos)) else {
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
        Ordering::Greater => Window::Ran,
        Ordering::Less => Window::Missing,
        Ordering::Equal => Window::Unknown,
    }
}
