//! The outside of a monument: three terraces, two wings, the arches between them and the roof.

use worldloom_model::Block;

use super::plans::{self, BRICKS, LANTERN, ROUGH};
use crate::shared::PieceCanvas;

/// The x and the z of the monument's last blocks.
const LAST: i32 = 57;

/// Fills a box in the left half of the monument, and its mirror image in the right half.
fn both(canvas: &mut dyn PieceCanvas, from: [i32; 3], to: [i32; 3], block: Block) {
    canvas.fill(from, to, block);
    canvas.fill([LAST - to[0], from[1], from[2]], [LAST - from[0], to[1], to[2]], block);
}

/// Places single bricks in both halves.
fn studs(canvas: &mut dyn PieceCanvas, places: impl IntoIterator<Item = [i32; 3]>) {
    places.into_iter().for_each(|at| both(canvas, at, at, BRICKS));
}

pub(super) fn build(canvas: &mut dyn PieceCanvas, sea_level: i32) {
    let top = sea_level.max(64) - canvas.frame().bounds.min.y;
    canvas.flood([0, 0, 0], [LAST + 1, top, LAST + 1], sea_level);
    canvas.fill([0, 0, 21], [LAST, 0, LAST], ROUGH);
    wings(canvas);
    arches(canvas);
    canvas.draw(&plans::FACADE, [15, 1, 20]);
    terraces(canvas);
    roof(canvas);
    legs(canvas);
    // A moat, whose sides slope outward.
    for out in 1..=5 {
        let bottom = 2 * (out - 1);
        for edge in [-out, LAST + out] {
            canvas.flood([edge, bottom, -out], [edge, 23, LAST + out], sea_level);
            canvas.flood([-out, bottom, edge], [LAST + out, 23, edge], sea_level);
        }
    }
}

fn wings(canvas: &mut dyn PieceCanvas) {
    both(canvas, [0, 0, 0], [24, 0, 20], ROUGH);
    for (inset, y) in (0..4).flat_map(|step| [(step, step + 1), (step + 7, step + 5)]) {
        [inset, 24 - inset].into_iter().for_each(|x| both(canvas, [x, y, inset], [x, y, 20], BRICKS));
        both(canvas, [inset, y, inset], [24 - inset, y, inset], BRICKS);
    }
    for (from, to) in
        [([4, 4, 4], [6, 4, 20]), ([7, 4, 4], [17, 4, 6]), ([18, 4, 4], [20, 4, 20]), ([11, 8, 11], [13, 8, 20])]
    {
        both(canvas, from, to, ROUGH);
    }
    studs(canvas, [12, 15, 18].map(|z| [12, 9, z]));
    studs(canvas, (5..=20).step_by(3).map(|z| [5, 5, z]));
    studs(canvas, [5, 7, 10, 13, 16, 19].map(|z| [19, 5, z]));
    studs(canvas, [8, 11, 14, 17].map(|x| [x, 5, 5]));
    both(canvas, [11, 1, 12], [13, 7, 12], ROUGH);
    both(canvas, [12, 1, 11], [12, 7, 13], ROUGH);
}

fn arches(canvas: &mut dyn PieceCanvas) {
    for z in [5, 9, 13, 17] {
        both(canvas, [24, 2, z], [24, 4, z], BRICKS);
        studs(canvas, [[22, 4, z], [23, 4, z], [25, 5, z], [26, 6, z]]);
        both(canvas, [26, 5, z], [26, 5, z], LANTERN);
        both(canvas, [27, 6, z], [28, 6, z], ROUGH);
    }
}

/// Three slopes of brick behind the wings, each with a flat top.
fn terraces(canvas: &mut dyn PieceCanvas) {
    for step in 0..4 {
        for (x, y, back) in [(step, step + 1, LAST - step), (step + 14, step + 9, 43 - step)] {
            both(canvas, [x, y, 21], [x, y, back], BRICKS);
            both(canvas, [x, y, back], [28, y, back], BRICKS);
        }
        both(canvas, [step + 7, step + 5, 21], [step + 7, step + 5, 54], BRICKS);
    }

    both(canvas, [4, 4, 21], [6, 4, 53], ROUGH);
    studs(canvas, (23..=50).step_by(3).chain([52]).map(|z| [5, 5, z]));
    both(canvas, [4, 1, 52], [6, 3, 52], ROUGH);
    both(canvas, [5, 1, 51], [5, 3, 53], ROUGH);

    both(canvas, [11, 8, 21], [13, 8, 53], ROUGH);
    both(canvas, [14, 8, 44], [28, 8, 53], ROUGH);
    both(canvas, [11, 8, 54], [28, 8, 54], BRICKS);
    (0..3).for_each(|step| both(canvas, [8 + step, 5 + step, 54], [28, 5 + step, 54], ROUGH));
    studs(canvas, (21..=45).step_by(3).map(|z| [12, 9, z]));
    studs(canvas, (12..=27).step_by(3).flat_map(|x| [[x, 9, 45], [x, 9, 52]]));
    let rib = [[9, 47], [9, 50], [10, 45], [10, 46], [10, 51], [10, 52], [11, 47], [11, 50], [12, 48], [12, 49]];
    studs(canvas, [12, 18, 24].into_iter().flat_map(|x| rib.map(|[y, z]| [x, y, z])));

    both(canvas, [18, 12, 21], [20, 12, 21], BRICKS);
    both(canvas, [18, 12, 22], [20, 12, 39], ROUGH);
    both(canvas, [21, 12, 37], [28, 12, 39], ROUGH);
    studs(canvas, (23..=38).step_by(3).map(|z| [19, 13, z]));
    studs(canvas, [21, 24, 27].map(|x| [x, 13, 38]));
}

fn roof(canvas: &mut dyn PieceCanvas) {
    for step in 0..4 {
        let [near, y, far] = [21 + step, 13 + step, 36 - step];
        both(canvas, [near, y, near], [near, y, far], BRICKS);
        [near, far].into_iter().for_each(|z| both(canvas, [near, y, z], [28, y, z], BRICKS));
    }
    canvas.draw(&plans::CROWN, [25, 16, 25]);
}

/// Pillars round the edge, which reach down to the sea floor. The entrance has none.
fn legs(canvas: &mut dyn PieceCanvas) {
    for (column, row) in (0..7).flat_map(|column| (0..7).map(move |row| (column, row))) {
        if (column % 6 == 0 || row % 6 == 0) && (column, row) != (3, 0) {
            let [x, z] = [9 * column, 9 * row];
            canvas.fill([x, 0, z], [x + 3, 0, z + 3], BRICKS);
            canvas.foundation([x, z], [x + 3, z + 3], -1, BRICKS);
        }
    }
}
