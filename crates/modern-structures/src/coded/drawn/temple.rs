//! The desert pyramid, the jungle pyramid and the swamp hut, which meet the ground in the first chunk that builds them.

use worldloom_structures::shared::{Sketch, TempleKind};
use worldloom_structures::{Frame, PlacedPiece};

use super::canvas::reaching;
use super::{StateCanvas, Style, cellar, drawing};
use crate::coded::prelude::*;

/// The sides that each piece of a jungle pyramid's redstone reaches, from one corner to another.
const REDSTONE: [([i32; 3], [i32; 3], &[Direction]); 9] = [
    ([5, -3, 2], [5, -3, 7], &[North, South]),
    ([5, -3, 1], [5, -3, 1], &[North, West]),
    ([4, -3, 1], [4, -3, 1], &[East, West]),
    ([8, -3, 6], [8, -3, 6], &[East, West]),
    ([9, -3, 6], [9, -3, 6], &[West, South]),
    ([9, -3, 5], [9, -3, 5], &[North, South]),
    ([9, -2, 4], [9, -2, 4], &[North, South]),
    ([8, -2, 9], [8, -2, 10], &[North, South]),
    ([10, -1, 9], [10, -1, 9], &Direction::HORIZONTAL),
];

#[derive(Clone, Copy)]
pub(in crate::coded) struct Temple {
    pub(in crate::coded) kind: TempleKind,
    pub(in crate::coded) rules: CodedRules,
}

impl Kind for Temple {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt.suits_top(Heightmap::WorldSurface).then_some(())?;
        let sketch = Sketch::temple(attempt.candidate(), self.kind);
        let [width, _, length] = sketch.pieces[0].frame.size();
        let corner = attempt.chunk.block(0, 0, 0);
        let sea_level = attempt.land.sea_level();
        let may_stand = self.kind == TempleKind::SwampHut
            || attempt.corner_heights(corner, [width, length]).into_iter().all(|y| y >= sea_level);
        may_stand.then(|| drawing(sketch, *self))
    }

    fn reach(&self) -> u32 {
        1
    }
}

impl Temple {
    /// The piece's box on the ground: a desert pyramid sinks into its lowest column, and the others take the mean.
    fn settle(self, bounds: BoundingBox, site: &mut Site) -> BoundingBox {
        let is_sunk = self.kind == TempleKind::DesertPyramid;
        let depth = if is_sunk { site.random.next_int(3) } else { 0 };
        // PARITY: the game takes a height below 0 for none, and measures again.
        if let Some(moved) = site.moved_box().filter(|_| matches!(site.memory.get("HPos"), Some(Tag::Int(0..)))) {
            return moved;
        }
        let tops = columns(bounds).map(|pos| site.region.height(HeightmapKind::MotionBlockingNoLeaves, pos.x, pos.z));
        let tops = Vec::from_iter(tops);
        let ground = if is_sunk {
            tops.iter().copied().fold(i32::MAX, i32::min)
        } else {
            tops.iter().sum::<i32>() / tops.len() as i32
        };
        let moved = bounds.offset(0, ground - depth - bounds.min.y, 0);
        site.remember("HPos", ground);
        site.remember_box(moved);
        moved
    }
}

impl Style for Temple {
    fn build(&self, placed: &PlacedPiece, site: &mut Site) {
        let frame = Frame { bounds: self.settle(placed.frame.bounds, site), ..placed.frame };
        let mut canvas = StateCanvas::new(site, frame, AIR);
        canvas.draw_piece(placed);
        match self.kind {
            TempleKind::DesertPyramid if self.rules.archaeology => cellar::build(&mut canvas),
            TempleKind::JunglePyramid => join_wires(&mut canvas),
            TempleKind::SwampHut => furnish_hut(&mut canvas),
            _ => {}
        }
    }

    fn update_tags(&self, tags: &mut Compound) {
        tags.extend((self.kind == TempleKind::SwampHut).then(|| ("Cat".to_owned(), false.into())));
    }
}

/// Gives a jungle pyramid's string, redstone and vines their sides, which numbered blocks do not have.
fn join_wires(canvas: &mut StateCanvas) {
    let string = |sides| reaching(TRIPWIRE, sides).with_flag(Property::Attached, true);
    canvas.put_box([2, -3, 8], [3, -3, 8], string(&[East, West]));
    canvas.put_box([7, -3, 2], [7, -3, 4], string(&[North, South]));
    let wire = |sides: &[Direction]| {
        sides.iter().fold(REDSTONE_WIRE.state(), |it, side| it.with(Property::side(*side), "side"))
    };
    REDSTONE.into_iter().for_each(|(from, to, sides)| canvas.put_box(from, to, wire(sides)));
    canvas.put([9, -3, 5], wire(&[North]).with(Property::South, "up"));
    canvas.put([3, -2, 2], reaching(VINE, &[South]));
    canvas.put_box([8, -2, 3], [8, -1, 3], reaching(VINE, &[East]));
}

fn furnish_hut(canvas: &mut StateCanvas) {
    for at in [[2, 3, 2], [3, 3, 7], [1, 2, 1], [5, 2, 1]] {
        canvas.put(at, OAK_FENCE);
    }
    for (at, facing, shape) in [
        ([0, 4, 1], North, "outer_right"),
        ([6, 4, 1], North, "outer_left"),
        ([0, 4, 8], South, "outer_left"),
        ([6, 4, 8], South, "outer_right"),
    ] {
        canvas.put(at, SPRUCE_STAIRS.state().with_facing(facing).with(Property::Shape, shape));
    }
    let pos = canvas.frame.pos([2, 2, 5]);
    canvas.site.lasting_mob(pos, "minecraft:witch", Compound::new());
    canvas.site.lasting_mob(pos, "minecraft:cat", compound! { "variant" => "minecraft:all_black" });
    canvas.site.memory.extend(compound! { "Witch" => true, "Cat" => true });
}
