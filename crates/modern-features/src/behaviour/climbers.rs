//! The sides of the blocks that cling to their neighbours: vines, lichen, pale moss and chorus plants.

use worldloom_model::BlockPos;

use crate::blocks::BlockType::*;
use crate::blocks::{Property, State};
use crate::direction::{Direction, Step};
use crate::region::Region;

/// Whether a block at `pos` can cling to its neighbour on `side`.
#[inline]
pub(crate) fn can_cling(region: &Region, pos: BlockPos, side: Direction) -> bool {
    region.get(pos.step(side)).holds_vines(side.opposite())
}

/// Whether a vine or a lichen covers one side.
#[inline]
pub(crate) fn has_side(state: State, side: Direction) -> bool {
    state.flag(Property::side(side))
}

pub(crate) fn has_any_side(state: State) -> bool {
    Direction::ALL.into_iter().any(|side| has_side(state, side))
}

/// A vine without the sides that neither cling nor hang from the vine above.
pub(super) fn fitted_vine(region: &Region, pos: BlockPos, mut vine: State) -> State {
    // PARITY: the game asks whether the top of the block above is whole, not its bottom.
    if has_side(vine, Direction::Up) {
        vine = vine.with_flag(Property::Up, region.get(pos.above()).holds_vines(Direction::Up));
    }
    let above = region.get(pos.above());
    for side in Direction::HORIZONTAL {
        if has_side(vine, side) && !can_cling(region, pos, side) && !(above.is(VINE) && has_side(above, side)) {
            vine = vine.with_flag(Property::side(side), false);
        }
    }
    vine
}

fn climbs(carpet: State, side: Direction) -> bool {
    !carpet.says(Property::side(side), "none")
}

/// Whether a pale moss carpet has a floor or any side.
pub(crate) fn shows_moss(carpet: State) -> bool {
    carpet.flag(Property::Bottom) || Direction::HORIZONTAL.into_iter().any(|side| climbs(carpet, side))
}

/// A pale moss carpet with the sides that its walls allow. Only one with a floor gains sides, unless `grow` is set.
pub(crate) fn fitted_moss(region: &Region, pos: BlockPos, carpet: State, grow: bool) -> State {
    let has_floor = carpet.flag(Property::Bottom);
    let above = region.get(pos.above());
    let below = region.get(pos.below());
    Direction::HORIZONTAL.into_iter().fold(carpet, |carpet, side| {
        let property = Property::side(side);
        if !can_cling(region, pos, side) {
            carpet.with(property, "none")
        } else if !(grow || has_floor || carpet.says(property, "low")) {
            carpet
        } else if !has_floor && below.is(PALE_MOSS_CARPET) && !climbs(below, side) {
            carpet.with(property, "none")
        } else if above.is(PALE_MOSS_CARPET) && climbs(above, side) && !above.flag(Property::Bottom) {
            carpet.with(property, "tall")
        } else {
            carpet.with(property, "low")
        }
    })
}

/// Whether a chorus plant joins the neighbour on `side`.
pub(crate) fn joins_chorus(region: &Region, side: Direction, neighbour: State) -> bool {
    matches!(neighbour.block(), CHORUS_PLANT | CHORUS_FLOWER)
        || side == Direction::Down && region.tags().under_chorus_plant.contains(neighbour)
}
