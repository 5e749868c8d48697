//! Buried treasure: a chest on the first rock under a beach.

use super::prelude::*;

pub(super) struct BuriedTreasure;

impl Kind for BuriedTreasure {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt.suits_top(Heightmap::OceanFloor).then(|| Box::new(Chest(attempt.chunk.block(9, 90, 9))) as _)
    }

    fn reach(&self) -> u32 {
        0
    }
}

struct Chest(BlockPos);

fn is_open(state: State) -> bool {
    state.is_air() || state == WATER.state() || state == LAVA.state()
}

impl Layout for Chest {
    fn pieces(&self) -> Vec<Piece> {
        vec![Piece { id: "minecraft:btp", bounds: BoundingBox::new(self.0, self.0) }]
    }

    fn tags(&self, _: usize) -> Compound {
        Compound::new()
    }

    fn build(&self, _: usize, site: &mut Site) {
        let region = &mut *site.region;
        let top = region.height(HeightmapKind::OceanFloorWg, self.0.x, self.0.z);
        let is_on_rock = |pos: &BlockPos| {
            matches!(region.get(pos.below()).block(), SANDSTONE | STONE | ANDESITE | GRANITE | DIORITE)
        };
        let Some(pos) = (site.clip.min.y..=top).rev().map(|y| self.0.with_y(y)).find(is_on_rock) else { return };
        let rock = region.get(pos.below());
        let cover = Some(region.get(pos)).filter(|it| !is_open(*it)).unwrap_or(SAND.state());
        for side in Direction::ALL {
            let beside = pos.step(side);
            if is_open(region.get(beside)) {
                let would_fall = side != Up && is_open(region.get(beside.below()));
                region.set(beside, if would_fall { rock } else { cover });
            }
        }
        site.remember_box(BoundingBox::new(pos, pos));
        site.chest(pos, None, "buried_treasure");
    }
}
