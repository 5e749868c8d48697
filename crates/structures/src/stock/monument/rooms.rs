//! The blocks of a monument's rooms.

use worldloom_model::Block;

use super::maze::{Cell, Face, Maze, Room, RoomKind};
use super::plans::{self, BRICKS, ROUGH};
use crate::plan::StockPlan;
use crate::shared::PieceCanvas;

const WET_SPONGE: Block = Block::SPONGE.with_data(1);

/// The block of the monument at the lowest front left corner of a cell.
fn corner(Cell([x, y, z]): Cell) -> [i32; 3] {
    [9 + 8 * x, 4 * y, 22 + 8 * z]
}

fn within(cell: Cell, at: [i32; 3]) -> [i32; 3] {
    std::array::from_fn(|axis| corner(cell)[axis] + at[axis])
}

/// The corners of a box in a cell, from its distances along one side, above the floor and in from that side.
fn on_side(cell: Cell, side: Face, from: [i32; 3], to: [i32; 3]) -> [[i32; 3]; 2] {
    let [first, last] = [from, to].map(|[along, y, inward]| match side {
        Face::Back => within(cell, [along, y, 7 - inward]),
        Face::Left => within(cell, [inward, y, along]),
        Face::Right => within(cell, [7 - inward, y, along]),
        _ => within(cell, [along, y, inward]),
    });
    [i32::min, i32::max].map(|pick| std::array::from_fn(|axis| pick(first[axis], last[axis])))
}

fn fill_side(canvas: &mut dyn PieceCanvas, cell: Cell, side: Face, from: [i32; 3], to: [i32; 3], block: Block) {
    let [from, to] = on_side(cell, side, from, to);
    canvas.fill(from, to, block);
}

pub(super) fn build(canvas: &mut dyn PieceCanvas, maze: &Maze, room: Room, sea_level: i32) {
    let Room { kind, corner: first } = room;
    let [width, height, length] = room.size();
    if canvas
        .cells_inside(corner(first), within(first, [8 * width - 1, 4 * height - 1, 8 * length - 1]))
        .next()
        .is_none()
    {
        return;
    }
    for cell in room.cells() {
        if cell.0[1] == first.0[1] && cell.0[1] > 0 {
            let floor = if maze.is_open(cell, Face::Down) { &plans::FLOOR_WITH_HOLE } else { &plans::FLOOR };
            canvas.draw(floor, corner(cell));
        }
        if kind != RoomKind::Entry && !cell.leads_on(Face::Up) {
            ceiling(canvas, room, cell);
        }
    }
    let has_post = matches!(kind, RoomKind::Pillars | RoomKind::Dark) && canvas.next_int(2) == 1;
    if kind == RoomKind::Sponges {
        sponges(canvas, first);
    }
    canvas.draw(plan(kind), within(first, [0, 1, 0]));
    for cell in room.cells() {
        for side in Face::SIDES.into_iter().filter(|side| !room.holds(cell.beyond(*side))) {
            if maze.is_open(cell, side) {
                doorway(canvas, room, cell, side, sea_level)
            } else {
                wall(canvas, kind, cell, side)
            }
        }
    }
    let is_passage = Face::SIDES.into_iter().filter(|side| maze.is_open(first, *side)).count() > 1;
    if has_post && is_passage && !maze.is_open(first, Face::Up) && !maze.is_open(first, Face::Down) {
        canvas.fill(within(first, [3, 1, 3]), within(first, [4, 3, 4]), BRICKS);
        canvas.fill(within(first, [3, 2, 3]), within(first, [4, 2, 4]), ROUGH);
    }
}

fn plan(kind: RoomKind) -> &'static StockPlan {
    match kind {
        RoomKind::Entry => &plans::ENTRY,
        RoomKind::Core => &plans::CORE,
        RoomKind::WideAndTall => &plans::WIDE_AND_TALL,
        RoomKind::LongAndTall => &plans::LONG_AND_TALL,
        RoomKind::Long => &plans::LONG,
        RoomKind::Wide => &plans::WIDE,
        RoomKind::Tall => &plans::TALL,
        RoomKind::Corners => &plans::CORNERS,
        RoomKind::Pillars => &plans::PILLARS,
        RoomKind::Dark | RoomKind::Sponges => &plans::DARK,
    }
}

/// Closes the top of a cell wherever the shell has left water there.
fn ceiling(canvas: &mut dyn PieceCanvas, room: Room, cell: Cell) {
    let margin = |side| i32::from(!room.holds(cell.beyond(side)));
    let front = if room.kind == RoomKind::Core { 0 } else { margin(Face::Front) };
    let from = within(cell, [margin(Face::Left), 4, front]);
    let to = within(cell, [7 - margin(Face::Right), 4, 7 - margin(Face::Back)]);
    for at in canvas.cells_inside(from, to) {
        if canvas.is_water(at) {
            canvas.set(at, ROUGH);
        }
    }
}

fn sponges(canvas: &mut dyn PieceCanvas, cell: Cell) {
    for (x, z) in (1..=6).flat_map(|x| (1..=6).map(move |z| (x, z))) {
        if canvas.next_int(3) != 0 {
            let lowest = if canvas.next_int(4) == 0 { 2 } else { 3 };
            canvas.fill(within(cell, [x, lowest, z]), within(cell, [x, 3, z]), WET_SPONGE);
        }
    }
}

fn doorway(canvas: &mut dyn PieceCanvas, room: Room, cell: Cell, side: Face, sea_level: i32) {
    let is_flank = matches!(side, Face::Left | Face::Right);
    match room.kind {
        RoomKind::Core | RoomKind::Corners | RoomKind::Pillars => {}
        RoomKind::Tall => {
            [2, 5].into_iter().for_each(|along| fill_side(canvas, cell, side, [along, 1, 0], [along, 3, 0], BRICKS));
            fill_side(canvas, cell, side, [3, 3, 0], [4, 3, 0], BRICKS);
        }
        kind => {
            let [from, to] = on_side(cell, side, [3, 1, 0], [4, 2, i32::from(kind == RoomKind::Entry && is_flank)]);
            canvas.flood(from, to, sea_level);
        }
    }
    if room.kind == RoomKind::LongAndTall && is_flank && cell.0[1] > room.corner.0[1] {
        // A balcony on two legs.
        fill_side(canvas, cell, side, [2, 0, 1], [5, 0, 2], BRICKS);
        [2, 5].into_iter().for_each(|along| fill_side(canvas, cell, side, [along, -3, 1], [along, -1, 1], BRICKS));
    }
}

/// Closes a side that the room's plan leaves open.
fn wall(canvas: &mut dyn PieceCanvas, kind: RoomKind, cell: Cell, side: Face) {
    let (first, last, inward) = match kind {
        RoomKind::Corners => (3, 4, 1),
        RoomKind::Pillars => (1, 6, 0),
        RoomKind::Tall => (0, 7, 0),
        _ => return,
    };
    [1, 3].into_iter().for_each(|y| fill_side(canvas, cell, side, [first, y, 0], [last, y, inward], BRICKS));
    fill_side(canvas, cell, side, [first, 2, 0], [last, 2, 0], ROUGH);
}
