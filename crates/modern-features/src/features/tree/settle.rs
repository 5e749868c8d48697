//! A tree's last step: its leaves learn their distance from a log, and the blocks along its edge are updated.

use super::sapling::Parts;
use crate::behaviour::FilledBox;
use crate::pos_set::PosSet;
use crate::prelude::*;

/// Leaves this far from a log decay.
const TOO_FAR: usize = 7;

pub(super) fn settle(region: &mut Region, parts: &Parts, decorations: &[BlockPos]) {
    let fixed = || parts.roots.added().chain(decorations.iter().copied());
    let Some(bounds) = bounds_of(fixed().chain(parts.logs.added()).chain(parts.leaves.added())) else { return };
    let mut shape = FilledBox::new(bounds);
    fixed().for_each(|pos| shape.fill(pos));
    if region.rules().queued_leaves {
        measure_from_queues(region, &parts.logs, &mut shape);
    } else {
        measure_in_rings(region, &parts.logs, &mut shape);
    }
    region.update_edges(&shape);
}

/// Always goes on from the nearest block that waits, of this tree or of another in its box.
///
/// PARITY: a block can wait at two distances at once. It then ends with the greater, so the order of a set matters.
fn measure_from_queues(region: &mut Region, logs: &PosSet, shape: &mut FilledBox) {
    let mut queues: [PosSet; TOO_FAR] = std::array::from_fn(|_| PosSet::new(region.setting.set_order));
    logs.walk().into_iter().for_each(|log| queues[0].insert(log));
    let mut distance = 0;
    while distance < TOO_FAR {
        let Some(pos) = queues[distance].pop() else {
            distance += 1;
            continue;
        };
        if distance != 0 {
            region.set(pos, region.get(pos).with_number(Property::Distance, distance as i32));
        }
        shape.fill(pos);
        for side in Direction::ALL {
            let next = pos.step(side);
            if shape.is_open(next)
                && let Some(own) = region.leaf_distance(region.get(next))
            {
                let found = (own as usize).min(distance + 1);
                if found < TOO_FAR {
                    queues[found].insert(next);
                    distance = distance.min(found);
                }
            }
        }
    }
}

/// Goes out one ring at a time, past the tree's box too.
fn measure_in_rings(region: &mut Region, logs: &PosSet, shape: &mut FilledBox) {
    let mut ring: Vec<_> = logs.added().collect();
    let mut seen = rustc_hash::FxHashSet::from_iter(logs.added());
    ring.iter().for_each(|log| shape.fill(*log));
    for distance in 1..TOO_FAR as i32 {
        let mut next_ring = Vec::new();
        for pos in ring.into_iter().flat_map(BlockPos::neighbours) {
            let state = region.get(pos);
            let is_nearer = state.number(Property::Distance).is_some_and(|own| distance == 1 || own > distance);
            if state.family() == Family::Leaves && is_nearer && seen.insert(pos) {
                region.set(pos, state.with_number(Property::Distance, distance));
                shape.fill(pos);
                next_ring.push(pos);
            }
        }
        ring = next_ring;
    }
}
