//! The blocks of a mineshaft.

use worldloom_model::{Block, BoundingBox};

use super::SECTION;
use crate::Canvas;
use crate::plan::StockPlan;
use crate::stock::loot;

pub(super) static STAIRS: StockPlan = StockPlan::new(
    &[],
    "
    ...  ...  ...  ---  ---  ---  ---  ---
    ...  ...  ...  ---  ---  ---  ---  ---
    ---  ...  ...  ...  ---  ---  ---  ---
    ---  ...  ...  ...  ...  ---  ---  ---
    ---  ---  ...  ...  ...  ...  ---  ---
    ---  ---  ---  ...  ...  ...  ...  ---
    ---  ---  ---  ---  ...  ...  ...  ...
    ---  ---  ---  ---  ---  ...  ...  ...
    ---  ---  ---  ---  ---  ...  ...  ...
    ",
);

/// A dirt floor under a dome.
pub(super) fn room(canvas: &mut Canvas, entrances: &[BoundingBox]) {
    let [width, height, length] = canvas.frame().size();
    let corner = canvas.frame().bounds.min;
    for (x, z) in (0..width).flat_map(|x| (0..length).map(move |z| (x, z))) {
        if canvas.get([x, 0, z]) != Block::AIR {
            canvas.set([x, 0, z], Block::DIRT);
        }
    }
    canvas.fill([0, 1, 0], [width - 1, 3, length - 1], Block::AIR);
    for entrance in entrances {
        let BoundingBox { min, max } = entrance.offset(-corner.x, -corner.y, -corner.z);
        canvas.fill([min.x, max.y - 2, min.z], [max.x, max.y, max.z], Block::AIR);
    }

    // PARITY: in floats and in world coordinates, so the dome grows coarse far from the origin.
    let from_middle = |at: i32, start: i32, size: i32| {
        ((start + at) as f32 - (start as f32 + size as f32 / 2.0)) / (size as f32 * 0.5)
    };
    for y in 4..height {
        let up = (y - 4) as f32 / (height - 4) as f32;
        for (x, z) in (0..width).flat_map(|x| (0..length).map(move |z| (x, z))) {
            let (east, south) = (from_middle(x, corner.x, width), from_middle(z, corner.z, length));
            if east * east + up * up + south * south <= 1.05 {
                canvas.set([x, y, z], Block::AIR);
            }
        }
    }
}

pub(super) fn corridor(canvas: &mut Canvas, sections: i32, rails: bool, spiders: bool) {
    let end = sections * SECTION - 1;
    canvas.fill([0, 0, 0], [2, 1, end], Block::AIR);
    canvas.sprinkle(0.8, [0, 2, 0], [2, 2, end], Block::AIR);
    if spiders {
        canvas.sprinkle(0.6, [0, 0, 0], [2, 1, end], Block::COBWEB);
    }
    for z in (2..end).step_by(SECTION as usize) {
        support(canvas, z);
        for at in [[2, 0, z - 1], [0, 0, z + 1]] {
            if canvas.random.one_in(100) {
                treasure(canvas, at);
            }
        }
        if spiders && canvas.state.spawners.is_empty() {
            let at = [1, 0, z - 1 + canvas.random.next_int(3)];
            if canvas.spawner(at, "CaveSpider") {
                canvas.state.spawners.insert(canvas.frame().pos(at));
            }
        }
    }
    bridge(canvas);
    for z in (0..=end).filter(|_| rails) {
        if canvas.level.blocks().get(canvas.get([1, -1, z])).opaque_cube {
            canvas.maybe(0.7, [1, 0, z], Block::RAIL);
        }
    }
}

/// Two posts and a beam, with cobwebs and torches about them.
fn support(canvas: &mut Canvas, z: i32) {
    for x in [0, 2] {
        canvas.fill([x, 0, z], [x, 1, z], Block::FENCE);
        canvas.set([x, 2, z], Block::PLANKS);
    }
    if !canvas.random.one_in(4) {
        canvas.set([1, 2, z], Block::PLANKS);
    }
    for (chance, z) in [(0.1, z - 1), (0.1, z + 1), (0.05, z - 2), (0.05, z + 2)] {
        canvas.maybe(chance, [0, 2, z], Block::COBWEB);
        canvas.maybe(chance, [2, 2, z], Block::COBWEB);
    }
    canvas.maybe(0.05, [1, 2, z - 1], Block::TORCH);
    canvas.maybe(0.05, [1, 2, z + 1], Block::TORCH);
}

fn treasure(canvas: &mut Canvas, at: [i32; 3]) {
    let loot = loot::MINESHAFT.on(canvas);
    if canvas.rules.chest_carts {
        canvas.chest_cart(at, &loot, 3..=6);
    } else {
        canvas.chest(at, &loot, 3..=6);
    }
}

/// Lays planks where the floor is missing.
fn bridge(canvas: &mut Canvas) {
    let [width, _, length] = canvas.frame().size();
    for (x, z) in (0..width).flat_map(|x| (0..length).map(move |z| (x, z))) {
        if canvas.rules.mineshaft_bridges && canvas.get([x, -1, z]) == Block::AIR {
            canvas.set([x, -1, z], Block::PLANKS);
        }
    }
}

/// Two passages that cross between four pillars.
pub(super) fn crossing(canvas: &mut Canvas, two_floors: bool) {
    let top = if two_floors { 6 } else { 2 };
    for floor in (0..top).step_by(4) {
        canvas.fill([1, floor, 0], [3, floor + 2, 4], Block::AIR);
        canvas.fill([0, floor, 1], [4, floor + 2, 3], Block::AIR);
    }
    if two_floors {
        canvas.fill([1, 3, 1], [3, 3, 3], Block::AIR);
    }
    for (x, z) in [(1, 1), (1, 3), (3, 1), (3, 3)] {
        canvas.fill([x, 0, z], [x, top, z], Block::PLANKS);
    }
    bridge(canvas);
}
