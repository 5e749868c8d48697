//! The blocks of a mineshaft.

use worldloom_model::{Block, BoundingBox};

use super::SECTION;
use crate::Canvas;
use crate::canvas::{Container, cells};
use crate::plan::StockPlan;
use crate::shared::PieceCanvas;
use crate::stock::loot;

/// From Java 1.10, cobwebs, spawners and bridges need less sky light than this.
const DIM: u8 = 8;

/// The wood of a mineshaft. The numbers are those of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stock) enum Timber {
    Oak = 0,
    DarkOak = 1,
}

pub(super) fn in_dark_oak(block: Block) -> Block {
    match block {
        Block::PLANKS => Block::PLANKS.with_data(5),
        Block::FENCE => Block::DARK_OAK_FENCE,
        _ => block,
    }
}

/// Whether the block at `at` is out of the daylight. Before Java 1.10 every block counts as such.
fn is_dim(canvas: &Canvas, at: [i32; 3]) -> bool {
    !canvas.rules.mesa_mineshafts || canvas.sky_light_over(at) < DIM
}

/// Whether there is rock above the block at `at` for a post to hold up. Before Java 1.10 a post needs none.
fn has_roof(canvas: &Canvas, [x, y, z]: [i32; 3]) -> bool {
    !canvas.rules.mesa_mineshafts || canvas.get([x, y + 1, z]) != Block::AIR
}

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

pub(super) fn dirt_floor(canvas: &mut Canvas) {
    let [width, _, length] = canvas.frame().size();
    for at in cells([0; 3], [width - 1, 0, length - 1]) {
        if canvas.get(at) != Block::AIR {
            canvas.set(at, Block::DIRT);
        }
    }
}

/// A dome, with an opening at each entrance.
pub(super) fn dig_room(canvas: &mut dyn PieceCanvas, entrances: &[BoundingBox]) {
    let [width, height, length] = canvas.frame().size();
    let corner = canvas.frame().bounds.min;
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

/// A passage with a ragged ceiling.
pub(super) fn dig_corridor(canvas: &mut dyn PieceCanvas) {
    let end = canvas.frame().size()[2] - 1;
    canvas.fill([0, 0, 0], [2, 1, end], Block::AIR);
    for at in cells([0, 2, 0], [2, 2, end]) {
        if canvas.next_float() <= 0.8 {
            canvas.set(at, Block::AIR);
        }
    }
}

pub(super) fn corridor(canvas: &mut Canvas, sections: i32, rails: bool, spiders: bool) {
    let end = sections * SECTION - 1;
    if spiders {
        canvas.sprinkle_where(0.6, [0, 0, 0], [2, 1, end], Block::COBWEB, is_dim);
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
            if is_dim(canvas, at) && canvas.spawner(at, "CaveSpider") {
                canvas.state.spawners.insert(canvas.frame().pos(at));
            }
        }
    }
    bridge(canvas);
    for z in (0..=end).filter(|_| rails) {
        if canvas.level.blocks().get(canvas.get([1, -1, z])).opaque_cube {
            let is_bright = canvas.rules.mesa_mineshafts && canvas.sky_light_over([1, 0, z]) > DIM;
            canvas.maybe(if is_bright { 0.9 } else { 0.7 }, [1, 0, z], Block::RAIL);
        }
    }
}

/// Two posts and a beam, with cobwebs and torches about them.
fn support(canvas: &mut Canvas, z: i32) {
    if (0..3).all(|x| has_roof(canvas, [x, 2, z])) {
        for x in [0, 2] {
            canvas.fill([x, 0, z], [x, 1, z], Block::FENCE);
            canvas.set([x, 2, z], Block::PLANKS);
        }
        if !canvas.random.one_in(4) {
            canvas.set([1, 2, z], Block::PLANKS);
            if canvas.rules.mesa_mineshafts {
                torches(canvas, z);
            }
        }
    }
    for (chance, z) in [(0.1, z - 1), (0.1, z + 1), (0.05, z - 2), (0.05, z + 2)] {
        for at in [[0, 2, z], [2, 2, z]] {
            if is_dim(canvas, at) {
                canvas.maybe(chance, at, Block::COBWEB);
            }
        }
    }
    if !canvas.rules.mesa_mineshafts {
        torches(canvas, z);
    }
}

/// PARITY: from Java 1.8 each torch has its back to the air, and nearly all fall off.
fn torches(canvas: &mut Canvas, z: i32) {
    let [near, far] = if canvas.rules.mesa_mineshafts { [4, 3] } else { [5, 5] };
    canvas.maybe(0.05, [1, 2, z - 1], Block::TORCH.with_data(near));
    canvas.maybe(0.05, [1, 2, z + 1], Block::TORCH.with_data(far));
}

fn treasure(canvas: &mut Canvas, at: [i32; 3]) {
    let container = if canvas.rules.chest_carts { Container::Cart } else { Container::Chest };
    loot::MINESHAFT.place(canvas, at, container);
}

/// Lays planks where the floor is missing.
fn bridge(canvas: &mut Canvas) {
    let [width, _, length] = canvas.frame().size();
    for (x, z) in (0..width).flat_map(|x| (0..length).map(move |z| (x, z))) {
        if canvas.rules.mineshaft_bridges && canvas.get([x, -1, z]) == Block::AIR && is_dim(canvas, [x, -1, z]) {
            canvas.set([x, -1, z], Block::PLANKS);
        }
    }
}

/// Two passages that cross.
pub(super) fn dig_crossing(canvas: &mut dyn PieceCanvas, two_floors: bool) {
    let top = if two_floors { 6 } else { 2 };
    for floor in (0..top).step_by(4) {
        canvas.fill([1, floor, 0], [3, floor + 2, 4], Block::AIR);
        canvas.fill([0, floor, 1], [4, floor + 2, 3], Block::AIR);
    }
    if two_floors {
        canvas.fill([1, 3, 1], [3, 3, 3], Block::AIR);
    }
}

/// The four pillars of a crossing, and its floor.
pub(super) fn crossing(canvas: &mut Canvas) {
    let top = canvas.frame().size()[1] - 1;
    for (x, z) in [(1, 1), (1, 3), (3, 1), (3, 3)] {
        if has_roof(canvas, [x, top, z]) {
            canvas.fill([x, 0, z], [x, top, z], Block::PLANKS);
        }
    }
    bridge(canvas);
}
