//! How glow lichen and sculk veins spread from one face to the next.

use crate::behaviour::climbers::{can_cling, has_side};
use crate::prelude::*;

/// The spreading of one kind of film.
#[derive(Clone, Copy)]
pub(super) struct Spreader {
    block: BlockType,
    /// How many of the three ways are tried: within the block, along the surface, and around its edge.
    ways: usize,
}

impl Spreader {
    pub(super) const fn of(block: BlockType) -> Self {
        Self { block, ways: 3 }
    }

    /// A spreader that only adds faces within the block where it starts.
    pub(super) const fn in_place(block: BlockType) -> Self {
        Self { block, ways: 1 }
    }

    /// The block at `pos` with a film on one more face, if it lacks that one and the film can cling there.
    pub(super) fn with_face(self, region: &Region, pos: BlockPos, face: Direction) -> Option<State> {
        let old = region.get(pos);
        let film = if old.is(self.block) {
            old
        } else {
            self.block.state().with_flag(Property::Waterlogged, old.fluid() == Fluid::Water)
        };
        (!has_side(film, face) && can_cling(region, pos, face)).then(|| film.with_flag(Property::side(face), true))
    }

    fn can_replace(self, region: &Region, from: BlockPos, to: BlockPos, face: Direction) -> bool {
        let old = region.get(to);
        let is_free = old.is_air() || old.is(self.block) || old == WATER.state();
        if self.block != SCULK_VEIN {
            return is_free;
        }
        let is_on_sculk = matches!(region.get(to.step(face)).block(), SCULK | SCULK_CATALYST | MOVING_PISTON);
        let is_cut_off = manhattan(from, to) == 2 && region.get(from.step(face.opposite())).is_sturdy(face);
        let is_hostile = !matches!(old.fluid(), Fluid::Empty | Fluid::Water) || region.tags().fire.contains(old);
        !is_on_sculk && !is_cut_off && !is_hostile && (is_free || old.is_replaceable())
    }

    /// Spreads from one face of `source`, which is or was at `pos`, toward one side.
    fn spread(self, region: &mut Region, source: State, pos: BlockPos, face: Direction, toward: Direction) -> bool {
        // Sculk veins start from any other block, as from the sculk that was just made.
        let is_foreign = self.block == SCULK_VEIN && !source.is(SCULK_VEIN);
        if face.axis() == toward.axis() || !(is_foreign || has_side(source, face) && !has_side(source, toward)) {
            return false;
        }
        let ways = [(pos, toward), (pos.step(toward), face), (pos.step(toward).step(face), toward.opposite())];
        for &(to, face) in &ways[..self.ways] {
            if self.can_replace(region, pos, to, face)
                && let Some(film) = self.with_face(region, to, face)
            {
                region.post_process(to);
                region.set(to, film);
                return true;
            }
        }
        false
    }

    /// Spreads once from one face, toward a random side.
    pub(super) fn spread_once(
        self,
        region: &mut Region,
        random: &mut FeatureRandom,
        source: State,
        pos: BlockPos,
        face: Direction,
    ) {
        for toward in random.shuffled(Direction::ALL) {
            if self.spread(region, source, pos, face, toward) {
                return;
            }
        }
    }

    /// Spreads from every face toward every side, and tells whether any took.
    pub(super) fn spread_all(self, region: &mut Region, source: State, pos: BlockPos) -> bool {
        let mut took = false;
        for face in Direction::ALL {
            if !source.is(self.block) || has_side(source, face) {
                for toward in Direction::ALL {
                    took |= self.spread(region, source, pos, face, toward);
                }
            }
        }
        took
    }
}
