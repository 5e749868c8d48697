//! Trying other population orders on the blocks that the seed's own order does not give.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rayon::prelude::*;
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_world::{World, WorldError};

use super::case::Case;
use super::saved::{PopulatedFlags, SavedRegion};
use super::veins;

/// The side of the squares of chunks that are searched together. Three span a region.
const TILE: i32 = 11;
/// The spawn area's order and two opposite ones. In these, each of two windows that overlap has once run first.
const FIRST_ORDERS: usize = 3;
/// Where a tile has more chunks of shifted windows, the order is not the cause, and no further one is tried for them.
const MOST_SHIFTED: usize = 24;

/// For each parity of a window's position, when such windows run. Equal ranks run x outer and z inner.
type Ranks = [usize; 4];

/// The spawn area's order, then the 24 orders of the parities. The four windows that touch a chunk have four parities, so
/// these are all their orders. Opposite orders come together, since between them they explain most.
fn orders() -> impl Iterator<Item = Ranks> {
    let all = (0..256).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
    let halves = all.filter(|ranks| (0..4).all(|rank| ranks.contains(&rank)) && ranks[0] < ranks[3]);
    let by_parity = halves.flat_map(|ranks| [ranks.map(|rank| 3 - rank), ranks]);
    [[0; 4]].into_iter().chain(by_parity)
}

/// Drops each mismatch that some order of the windows accounts for. The `unsaved` windows are flagged as populated, but
/// their work may be missing, so each order is tried with and without them.
pub(super) fn try_all(
    world: &World,
    region: &SavedRegion,
    flags: &PopulatedFlags,
    unsaved: &HashSet<ChunkPos>,
    cases: &mut [Case],
) -> Result<(), WorldError> {
    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for case in cases.iter_mut().filter(|case| case.has_mismatches()) {
        let ChunkPos { x, z } = case.pos();
        tiles.entry(((x & 31) / TILE, (z & 31) / TILE)).or_default().push(case);
    }
    tiles.into_par_iter().try_for_each(|(_, tile)| try_on_tile(world, region, flags, unsaved, tile))
}

fn try_on_tile(
    world: &World,
    region: &SavedRegion,
    flags: &PopulatedFlags,
    unsaved: &HashSet<ChunkPos>,
    mut cases: Vec<&mut Case>,
) -> Result<(), WorldError> {
    let bare = world.patch(veins::chunks_of(windows_near(&cases, flags)))?;
    for (tried, ranks) in orders().enumerate() {
        if tried == FIRST_ORDERS {
            let shifted = veins::shifted_chunks(cases.iter().map(|case| &**case));
            cases.retain(|case| shifted.len() <= MOST_SHIFTED || !shifted.contains(&case.pos()));
        }
        let mut windows = windows_near(&cases, flags);
        windows.sort_by_key(|window| (ranks[((window.x & 1) << 1 | window.z & 1) as usize], window.x, window.z));
        // A window whose first chunk is not in the save has not run, unless an editor has cut that chunk out.
        let has_run = |window: &ChunkPos| flags.populated.contains(window) && !unsaved.contains(window);
        let certain: Vec<_> = windows.iter().copied().filter(has_run).collect();
        for chosen in [Some(&certain), (certain.len() < windows.len()).then_some(&windows)].into_iter().flatten() {
            let mut outcome = bare.copy_for(&windows);
            outcome.populate(chosen);
            cases.iter_mut().for_each(|case| case.accept(region, &outcome));
        }
        cases.retain(|case| case.has_mismatches());
    }
    Ok(())
}

/// The windows that touch these chunks and those that overlap them, but for the ones that are known not to have run.
fn windows_near(cases: &[&mut Case], flags: &PopulatedFlags) -> Vec<ChunkPos> {
    let corners = cases.iter().map(|case| case.pos().offset(-2, -2));
    let windows: BTreeSet<_> =
        corners.flat_map(|corner| ChunkArea::new(corner.x, corner.z, 4, 4).positions()).collect();
    windows.into_iter().filter(|window| !flags.unpopulated.contains(window)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_is_tried_once() {
        assert_eq!(orders().collect::<BTreeSet<_>>().len(), 1 + 24);
        assert_eq!(orders().count(), 1 + 24);
    }

    #[test]
    fn the_first_orders_run_each_of_two_parities_first() {
        let runs_before = |a: usize, b: usize| orders().take(FIRST_ORDERS).any(|ranks| ranks[a] < ranks[b]);
        assert!((0..4).all(|a| (0..4).all(|b| a == b || runs_before(a, b))));
    }
}
