//! Trying other orders of population on the blocks that the seed's own order does not give.

use std::collections::{BTreeSet, HashSet};

use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos};
use worldloom_world::{Patch, World, WorldError};

use super::natural::RealLand;

/// A stored chunk, and the blocks of it that nothing has accounted for yet.
pub(super) struct Suspect<'a> {
    pub(super) real: &'a Chunk,
    pub(super) strange: Vec<BlockPos>,
}

impl Suspect<'_> {
    /// Clears the blocks that this outcome gives.
    pub(super) fn clear(&mut self, land: &RealLand, outcome: &Patch) {
        if let Some(ours) = outcome.get(self.real.pos) {
            self.strange.retain(|pos| !land.follows_from(self.real, ours, *pos));
        }
    }
}

/// The windows that a save has had, by its flags.
#[derive(Default)]
pub(super) struct Flags {
    pub(super) populated: HashSet<ChunkPos>,
    pub(super) unpopulated: HashSet<ChunkPos>,
}

/// The four windows that touch a chunk have four parities, so the 24 orders of the parities are all their orders.
/// Opposite orders come together, since between them they settle most.
fn orders() -> impl Iterator<Item = [usize; 4]> {
    let all = (0..256).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
    let orders = all.filter(|order| (0..4).all(|parity| order.contains(&parity)) && order[0] < order[3]);
    orders.flat_map(|[a, b, c, d]| [[d, c, b, a], [a, b, c, d]])
}

/// The windows that touch these chunks, and those that overlap them.
pub(super) fn windows_near(chunks: impl Iterator<Item = ChunkPos>) -> Vec<ChunkPos> {
    let windows: BTreeSet<_> = chunks.flat_map(|pos| ChunkArea::new(pos.x - 2, pos.z - 2, 4, 4).positions()).collect();
    windows.into_iter().collect()
}

/// The chunks of these windows, not yet populated.
pub(super) fn bare_land<'a>(world: &'a World, windows: &[ChunkPos]) -> Result<Patch<'a>, WorldError> {
    world.patch(windows.iter().flat_map(|window| ChunkArea::new(window.x, window.z, 2, 2).positions()))
}

/// Clears each block that some order of the windows gives.
pub(super) fn try_all(
    world: &World,
    land: &RealLand,
    flags: &Flags,
    suspects: &mut [&mut Suspect],
) -> Result<(), WorldError> {
    let open_windows = |suspects: &[&mut Suspect]| {
        let mut windows = windows_near(suspects.iter().filter(|it| !it.strange.is_empty()).map(|it| it.real.pos));
        windows.retain(|window| !flags.unpopulated.contains(window));
        windows
    };
    let bare = bare_land(world, &open_windows(suspects))?;
    for order in orders() {
        let mut windows = open_windows(suspects);
        windows.sort_by_key(|window| order[((window.x & 1) << 1 | window.z & 1) as usize]);
        // A window whose first chunk is not in the save has not run, unless an editor has cut that chunk out.
        let flagged: Vec<_> = windows.iter().copied().filter(|window| flags.populated.contains(window)).collect();
        for chosen in [Some(&flagged), (flagged.len() < windows.len()).then_some(&windows)].into_iter().flatten() {
            let mut outcome = bare.copy_for(&windows);
            outcome.populate(chosen);
            suspects.iter_mut().for_each(|suspect| suspect.clear(land, &outcome));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_order_is_tried_once() {
        assert_eq!(super::orders().collect::<std::collections::HashSet<_>>().len(), 24);
        assert_eq!(super::orders().count(), 24);
    }
}
