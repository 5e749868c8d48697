//! The jungle pyramid. Each block of its masonry takes a random number, even where a later one covers it, so the
//! masonry is listed in order; the plans then cut the rooms out of it and add the fittings.

use worldloom_model::Block;

use super::plans;
use crate::Facing;
use crate::canvas::Container;
use crate::rules::Facings;
use crate::shared::PieceCanvas;
use crate::stock::loot;

fn masonry(canvas: &mut dyn PieceCanvas, from: [i32; 3], to: [i32; 3]) {
    canvas.masonry(from, to, |draw| if draw < 0.4 { Block::COBBLESTONE } else { Block::MOSSY_COBBLESTONE });
}

fn column(canvas: &mut dyn PieceCanvas, [x, z]: [i32; 2], bottom: i32, top: i32) {
    masonry(canvas, [x, bottom, z], [x, top, z]);
}

/// Builds four walls in the game's order: front, back, left and right.
fn walls(canvas: &mut dyn PieceCanvas, [left, bottom, front]: [i32; 3], [right, top, back]: [i32; 3]) {
    masonry(canvas, [left, bottom, front], [right, top, front]);
    masonry(canvas, [left, bottom, back], [right, top, back]);
    masonry(canvas, [left, bottom, front + 1], [left, top, back - 1]);
    masonry(canvas, [right, bottom, front + 1], [right, top, back - 1]);
}

pub(super) fn build(canvas: &mut dyn PieceCanvas) {
    body(canvas);
    ornaments(canvas);
    stairwell_and_cellar(canvas);
    canvas.draw(&plans::JUNGLE_ROOMS, [0, -3, 0]);
    mark_wires(canvas);

    canvas.once("placedTrap1", |canvas| canvas.container([3, -2, 1], Container::Dispenser(2), &loot::ARROWS));
    canvas.once("placedTrap2", |canvas| canvas.container([9, -2, 3], Container::Dispenser(4), &loot::ARROWS));
    canvas.once("placedMainChest", |canvas| loot::JUNGLE_PYRAMID.chest(canvas, [8, -3, 3]));
    masonry(canvas, [9, -1, 1], [9, -1, 5]);

    canvas.draw(&plans::JUNGLE_PUZZLE, [8, -3, 8]);
    masonry(canvas, [8, -3, 8], [8, -3, 10]);
    masonry(canvas, [10, -3, 8], [10, -3, 10]);
    canvas.once("placedHiddenChest", |canvas| loot::JUNGLE_PYRAMID.chest(canvas, [9, -3, 10]));
}

/// PARITY: up to Java 1.8, new string looks for a hook only to its south and west. A wire that is laid toward the
/// south or the west never finds the hook that it starts from, and is not marked as attached. From 1.9 every wire is
/// attached, and is stored with a bit that has lost its meaning.
fn mark_wires(canvas: &mut dyn PieceCanvas) {
    let facing = canvas.frame().facing;
    let wires = [
        ([2, -3, 8], [3, -3, 8], !facing.is_along_z()),
        ([7, -3, 2], [7, -3, 4], matches!(facing, Facing::South | Facing::West)),
    ];
    for (from, to, is_slack) in wires {
        if canvas.rules().facings == Facings::Mirrored {
            canvas.fill(from, to, Block::TRIPWIRE.with_data(6));
        } else if is_slack {
            canvas.fill(from, to, Block::TRIPWIRE);
        }
    }
}

/// The base, the walls of two storeys, the upper floor and three steps of roof.
fn body(canvas: &mut dyn PieceCanvas) {
    masonry(canvas, [0, -4, 0], [11, 0, 14]);
    walls(canvas, [2, 1, 2], [9, 2, 12]);
    walls(canvas, [1, 3, 1], [10, 6, 13]);
    masonry(canvas, [2, 3, 2], [9, 3, 12]);
    for step in 0..3 {
        masonry(canvas, [2 + step, 6 + step, 2 + step], [9 - step, 6 + step, 12 - step]);
    }
}

/// The ribs on the outer walls, and the pinnacles.
fn ornaments(canvas: &mut dyn PieceCanvas) {
    for z in [0, 14] {
        [2, 4, 7, 9].into_iter().for_each(|x| column(canvas, [x, z], 4, 5));
    }
    masonry(canvas, [5, 6, 0], [6, 6, 0]);
    for x in [0, 11] {
        (2..=12).step_by(2).for_each(|z| column(canvas, [x, z], 4, 5));
        [5, 9].into_iter().for_each(|z| column(canvas, [x, z], 6, 6));
    }
    [[2, 2], [9, 2], [2, 12], [9, 12]].into_iter().for_each(|at| column(canvas, at, 7, 9));
    [[4, 4], [7, 4], [4, 10], [7, 10]].into_iter().for_each(|at| column(canvas, at, 9, 9));
    masonry(canvas, [5, 9, 7], [6, 9, 7]);
}

fn stairwell_and_cellar(canvas: &mut dyn PieceCanvas) {
    [[4, 9], [7, 9]].into_iter().for_each(|at| column(canvas, at, 1, 1));
    masonry(canvas, [4, 1, 10], [7, 2, 10]);
    masonry(canvas, [5, 4, 5], [6, 4, 5]);
    // The posts and beams of the passage, and the relief on the wall at its end.
    (1..=13).step_by(2).for_each(|z| column(canvas, [1, z], -3, -2));
    (2..=12).step_by(2).for_each(|z| masonry(canvas, [1, -1, z], [3, -1, z]));
    masonry(canvas, [2, -2, 1], [5, -2, 1]);
    masonry(canvas, [7, -2, 1], [9, -2, 1]);
    [-3, -1].into_iter().for_each(|y| column(canvas, [6, 1], y, y));
}
