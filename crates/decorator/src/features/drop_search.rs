//! Which ways a liquid spreads: toward the nearest place where it can fall.

use worldloom_model::BlockPos;

/// The most steps that a liquid looks ahead.
pub(super) const REACH: i32 = 5;

/// One block of the liquid's own layer, as the search sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Blocked,
    /// Open, with a floor.
    Level,
    /// Open, with nothing to stop a liquid below.
    Drop,
}

/// A bit for each of [`BlockPos::sides`] by which a nearest drop is reached; all four if none is within `sight` steps.
///
/// This is the game's search, which tries every path.
pub(super) fn plainly(from: BlockPos, sight: i32, way: &impl Fn(BlockPos) -> Way) -> u8 {
    let distances = from.sides().map(|side| steps_to_drop(side, from, 1, sight, way));
    let nearest = distances.into_iter().flatten().min();
    (0..).zip(distances).filter(|(_, distance)| *distance == nearest).map(|(side, _)| 1 << side).sum()
}

/// The length of the shortest path to a drop that reaches `pos` in so many `steps`, and does not turn straight back.
fn steps_to_drop(
    pos: BlockPos,
    came_from: BlockPos,
    steps: i32,
    sight: i32,
    way: &impl Fn(BlockPos) -> Way,
) -> Option<i32> {
    match way(pos) {
        Way::Drop => Some(steps),
        Way::Level if steps < sight => {
            let onward = pos.sides().into_iter().filter(|next| *next != came_from);
            onward.filter_map(|next| steps_to_drop(next, pos, steps + 1, sight, way)).min()
        }
        _ => None,
    }
}

/// The fast twin of [`plainly`], which looks at each block once. `from` itself must not be a drop.
#[inline(always)]
pub(super) fn by_rings(from: BlockPos, sight: i32, way: &impl Fn(BlockPos) -> Way) -> u8 {
    // Sets of blocks are bits of a square about `from`. Only the last step reaches its edge, so none wraps round.
    const SIDE: i32 = 2 * REACH + 1;
    const CENTRE: i32 = REACH * SIDE + REACH;
    let beside = |set: u128| set << 1 | set >> 1 | set << SIDE | set >> SIDE;
    let mut rings = [1 << CENTRE; REACH as usize + 1];
    let mut seen = rings[0];
    for steps in 1..rings.len().min(sight as usize + 1) {
        let mut unseen = beside(rings[steps - 1]) & !seen;
        let (mut ring, mut drops) = (0, 0);
        seen |= unseen;
        while unseen != 0 {
            let cell = unseen.trailing_zeros();
            let bit = unseen & unseen.wrapping_neg();
            let found = way(from.offset((cell % SIDE as u32) as i32 - REACH, 0, (cell / SIDE as u32) as i32 - REACH));
            ring |= if found == Way::Blocked { 0 } else { bit };
            drops |= if found == Way::Drop { bit } else { 0 };
            unseen ^= bit;
        }
        if drops != 0 {
            let first = rings[1..steps].iter().rfold(drops, |later, ring| beside(later) & ring);
            let ways = [-1, 1, -SIDE, SIDE].map(|side| (first >> (CENTRE + side)) as u8 & 1);
            return ways.iter().rfold(0, |ways, way| ways << 1 | way);
        }
        rings[steps] = ring;
    }
    0b1111
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use worldloom_noise::JavaRandom;

    use super::*;

    #[test]
    fn rings_find_the_ways_that_every_path_does() {
        let mut random = JavaRandom::new(8);
        let mut answers = BTreeSet::new();
        for _ in 0..3000 {
            let [walls, drops] = [random.next_int(50), random.next_int(12)];
            let mut floor = [[Way::Level; 11]; 11].map(|row| {
                row.map(|level| match random.next_int(100) {
                    roll if roll < drops => Way::Drop,
                    roll if roll < drops + walls => Way::Blocked,
                    _ => level,
                })
            });
            floor[5][5] = if random.next_bool() { Way::Level } else { Way::Blocked };
            let way = |pos: BlockPos| floor[pos.z as usize][pos.x as usize];
            let from = BlockPos::new(5, 9, 5);
            for sight in [3, REACH] {
                assert_eq!(by_rings(from, sight, &way), plainly(from, sight, &way));
                answers.insert(by_rings(from, sight, &way));
            }
        }
        assert_eq!(answers.len(), 15);
    }
}
