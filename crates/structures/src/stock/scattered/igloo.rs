//! The igloo, and the cellar that half of them have.

use worldloom_gamedata::{Pose, Rotation};
use worldloom_model::Block;

use crate::Canvas;
use crate::canvas::Stamp;
use crate::rules::StructureRules;
use crate::stock::{loot, templated};

const DOME: &str = "igloo/igloo_top";
const LADDER: &str = "igloo/igloo_middle";
const CELLAR: &str = "igloo/igloo_bottom";
pub(super) const TEMPLATES: [&str; 3] = [DOME, LADDER, CELLAR];

/// The trapdoor in the dome's floor.
const HATCH: [i32; 3] = [3, 0, 5];
/// The height of one section of the ladder.
const SECTION: i32 = 3;

/// How far inside its box lies the corner on which the igloo is turned.
pub(super) const fn inset(rules: &StructureRules) -> i32 {
    if rules.wide_igloo_box { 8 } else { 0 }
}

/// PARITY: in Java the igloo is turned about the corner of its box, so three in four stand outside that box.
pub(super) fn build(canvas: &mut Canvas) {
    let inset = inset(canvas.rules);
    let dome = Pose::new(canvas.frame().bounds.min.offset(inset, 0, inset), Rotation::random(canvas.random));
    let stamp = |canvas: &mut Canvas, template, corner| {
        let pose = Pose { origin: dome.pos(corner), ..dome };
        canvas.stamp(Stamp { template, pose, clears: true, overhangs: true })
    };
    stamp(canvas, DOME, [0, 0, 0]);
    if canvas.random.next_double() >= 0.5 {
        canvas.level.set_block(dome.pos(HATCH), Block::SNOW_BLOCK);
        return;
    }
    let sections = 4 + canvas.random.next_int(8);
    for section in 1..=sections {
        stamp(canvas, LADDER, [2, -SECTION * section, 4]);
    }
    for (marker, _) in stamp(canvas, CELLAR, [0, -SECTION * sections - 6, -2]).into_iter().filter(|it| it.1 == "chest")
    {
        canvas.level.set_block(marker, Block::AIR);
        templated::fill_chest(canvas, marker.below(), &loot::IGLOO);
    }
}
