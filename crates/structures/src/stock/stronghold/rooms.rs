//! The blocks of a stronghold. Each block of its masonry takes a random number, so the masonry is listed in order
//! beside the plans.

use worldloom_model::Block;

use super::{Door, Room, plans};
use crate::canvas::cells;
use crate::rules::Facings;
use crate::shared::PieceCanvas;
use crate::stock::loot;
use crate::{Facing, Frame};

/// The data of a door that faces west, and of one that faces north.
const WEST: u8 = 2;
const NORTH: u8 = 3;

type Boxes = [([i32; 3], [i32; 3])];

const PRISON_POSTS: &Boxes =
    &[([4, 1, 1], [4, 3, 1]), ([4, 1, 3], [4, 3, 3]), ([4, 1, 7], [4, 3, 7]), ([4, 1, 9], [4, 3, 9])];

const FIVE_WAYS_FLOORS: &Boxes = &[
    ([1, 2, 1], [8, 2, 6]), // the floor
    ([4, 1, 5], [4, 4, 9]), // the walls of the stairwell
    ([8, 1, 5], [8, 4, 9]),
    ([1, 4, 7], [3, 4, 9]), // the landing and its step
    ([1, 3, 5], [3, 3, 6]),
    ([5, 1, 7], [7, 1, 8]), // the step down
];

const PORTAL_ROOM_MASONRY: &Boxes = &[
    ([1, 6, 1], [1, 6, 14]), // the cornice
    ([9, 6, 1], [9, 6, 14]),
    ([2, 6, 1], [8, 6, 2]),
    ([2, 6, 14], [8, 6, 14]),
    ([1, 1, 1], [2, 1, 4]), // the three basins
    ([8, 1, 1], [9, 1, 4]),
    ([3, 1, 8], [7, 1, 12]),
    ([4, 1, 5], [6, 1, 7]), // the stair
    ([4, 2, 6], [6, 2, 7]),
    ([4, 3, 7], [6, 3, 7]),
];

fn weathered_brick(draw: f32) -> Block {
    match draw {
        ..0.2 => Block::STONE_BRICKS.with_data(2),
        ..0.5 => Block::STONE_BRICKS.with_data(1),
        ..0.55 => Block::INFESTED_STONE.with_data(2),
        _ => Block::STONE_BRICKS,
    }
}

fn masonry(canvas: &mut dyn PieceCanvas, boxes: &Boxes) {
    boxes.iter().for_each(|&(from, to)| canvas.masonry(from, to, weathered_brick));
}

/// Whether a left turn goes left on the floor plan, which it does only if the piece is not mirrored.
pub(super) fn turns_to_plan_left(frame: Frame) -> bool {
    matches!(frame.facing, Facing::North | Facing::East)
}

pub(super) fn build(canvas: &mut dyn PieceCanvas, room: Room, door: Door) {
    let [right, _, back] = canvas.frame().size().map(|size| size - 1);
    let walls = |canvas: &mut dyn PieceCanvas, [x, y]: [i32; 2]| {
        canvas.shell(true, weathered_brick);
        entrance(canvas, door, x, y);
    };
    let exit_ahead = |canvas: &mut dyn PieceCanvas, x| canvas.fill([x, 1, back], [x + 2, 3, back], Block::AIR);
    let side_exit = |canvas: &mut dyn PieceCanvas, open: bool, [x, y, z]: [i32; 3]| {
        if open {
            canvas.fill([x, y, z], [x, y + 2, z + 2], Block::AIR);
        }
    };
    match room {
        Room::Straight { left: open_left, right: open_right } => {
            walls(canvas, [1, 1]);
            exit_ahead(canvas, 1);
            for at in [[1, 2, 1], [3, 2, 1], [1, 2, 5], [3, 2, 5]] {
                if canvas.next_float() < 0.1 {
                    canvas.set(at, if at[0] == 1 { plans::LEFT_TORCH } else { plans::RIGHT_TORCH });
                }
            }
            side_exit(canvas, open_left, [0, 1, 2]);
            side_exit(canvas, open_right, [right, 1, 2]);
        }
        Room::Prison => {
            walls(canvas, [1, 1]);
            exit_ahead(canvas, 1);
            masonry(canvas, PRISON_POSTS);
            canvas.draw(&plans::CELLS, [4, 1, 2]);
            if canvas.rules().facings == Facings::Mirrored {
                [2, 8].into_iter().for_each(|z| canvas.door_as_drawn([4, 1, z], Block::IRON_DOOR.with_data(WEST)));
            }
        }
        Room::Turn { right: turns_right } => {
            walls(canvas, [1, 1]);
            let x = if turns_to_plan_left(canvas.frame()) != turns_right { 0 } else { right };
            side_exit(canvas, true, [x, 1, 1]);
        }
        Room::Hall { furnishing } => {
            walls(canvas, [4, 1]);
            exit_ahead(canvas, 4);
            side_exit(canvas, true, [0, 1, 4]);
            side_exit(canvas, true, [right, 1, 4]);
            furnish_hall(canvas, furnishing);
        }
        Room::StraightStairs => {
            walls(canvas, [1, 7]);
            exit_ahead(canvas, 1);
            canvas.draw(&plans::STRAIGHT_STAIRS, [1, 1, 1]);
        }
        Room::SpiralStairs { .. } => {
            walls(canvas, [1, 7]);
            exit_ahead(canvas, 1);
            canvas.draw(&plans::SPIRAL_STAIRS, [1, 1, 1]);
        }
        Room::FiveWays { exits } => {
            walls(canvas, [4, 3]);
            exit_ahead(canvas, 5);
            for (open, at) in exits.into_iter().zip([[0, 3, 1], [0, 5, 7], [right, 3, 1], [right, 5, 7]]) {
                side_exit(canvas, open, at);
            }
            masonry(canvas, FIVE_WAYS_FLOORS);
            canvas.draw(&plans::FIVE_WAYS, [1, 1, 4]);
        }
        Room::Altar => {
            const CHEST: [i32; 3] = [3, 2, 3];
            walls(canvas, [1, 1]);
            exit_ahead(canvas, 1);
            canvas.draw(&plans::ALTAR, [2, 1, 1]);
            if canvas.holds(CHEST) {
                canvas.once("Chest", |canvas| loot::ALTAR.chest(canvas, CHEST));
            }
        }
        Room::Library { tall } => {
            walls(canvas, [4, 1]);
            library(canvas, tall);
        }
        Room::Portal => {
            canvas.shell(false, weathered_brick);
            entrance(canvas, Door::Grates, 4, 1);
            portal_room(canvas);
        }
        Room::Filler { length } => (0..length).for_each(|z| canvas.draw(&plans::FILLER, [0, 0, z])),
    }
}

fn entrance(canvas: &mut dyn PieceCanvas, door: Door, x: i32, y: i32) {
    let (surround, leaf) = match door {
        Door::Opening => (Block::AIR, Block::AIR),
        Door::Wood => (Block::STONE_BRICKS, Block::WOODEN_DOOR),
        Door::Grates => (Block::IRON_BARS, Block::AIR),
        Door::Iron => (Block::STONE_BRICKS, Block::IRON_DOOR),
    };
    canvas.fill([x, y, 0], [x + 2, y + 2, 0], surround);
    if leaf == Block::AIR {
        canvas.fill([x + 1, y, 0], [x + 1, y + 1, 0], leaf);
    } else if canvas.rules().facings == Facings::Mirrored {
        canvas.door_as_drawn([x + 1, y, 0], leaf.with_data(NORTH));
    } else {
        // PARITY: the door is not turned with the room, so it looks open in half of the rooms.
        let facing = if canvas.rules().facings == Facings::Given { NORTH } else { 0 };
        canvas.set_as_is([x + 1, y, 0], leaf.with_data(facing));
        canvas.set_as_is([x + 1, y + 1, 0], leaf.with_data(8));
    }
    if leaf == Block::IRON_DOOR {
        canvas.set([x + 2, y + 1, 1], Block::STONE_BUTTON.with_data(4));
        canvas.set([x + 2, y + 1, -1], Block::STONE_BUTTON.with_data(3));
    }
}

fn furnish_hall(canvas: &mut dyn PieceCanvas, furnishing: i32) {
    match furnishing {
        0 => canvas.draw(&plans::PILLAR, [4, 1, 4]),
        1 => canvas.draw(&plans::FOUNTAIN, [3, 1, 3]),
        2 => {
            canvas.draw(&plans::LOFT, [1, 1, 1]);
            loot::STORE_ROOM.chest(canvas, [3, 4, 8]);
        }
        _ => {}
    }
}

fn library(canvas: &mut dyn PieceCanvas, tall: bool) {
    for at in cells([2, 1, 1], [11, 4, 13]) {
        if canvas.next_float() <= 0.07 {
            canvas.set(at, Block::COBWEB);
        }
    }
    // The torches go up before the stacks, so that they hang on the walls.
    canvas.draw(&plans::WALL_SHELVES, [1, 1, 1]);
    canvas.draw(&plans::STACKS, [3, 1, 3]);
    if tall {
        canvas.draw(&plans::GALLERY, [1, 5, 1]);
        canvas.fill([10, 1, 13], [10, 7, 13], Block::LADDER.with_data(3));
    }
    loot::LIBRARY.chest(canvas, [3, 3, 5]);
    if tall {
        loot::LIBRARY.chest(canvas, [12, 8, 1]);
    }
}

fn portal_room(canvas: &mut dyn PieceCanvas) {
    const EYE: u8 = 4;
    masonry(canvas, PORTAL_ROOM_MASONRY);
    canvas.draw(&plans::PORTAL_ROOM, [0, 1, 1]);
    let sides = [([4, 8], [1, 0], 2), ([4, 12], [1, 0], 0), ([3, 9], [0, 1], 3), ([7, 9], [0, 1], 1)];
    let eyes: [[bool; 3]; 4] = std::array::from_fn(|_| std::array::from_fn(|_| canvas.next_float() > 0.9));
    for (([x, z], [step_x, step_z], inward), eyes) in sides.into_iter().zip(eyes) {
        for (along, has_eye) in (0..).zip(eyes) {
            let frame = Block::END_PORTAL_FRAME.with_data(inward + if has_eye { EYE } else { 0 });
            canvas.set([x + along * step_x, 3, z + along * step_z], frame);
        }
    }
    if canvas.rules().open_portals && eyes == [[true; 3]; 4] {
        canvas.cells_inside([4, 3, 9], [6, 3, 11]).for_each(|at| canvas.end_portal(at));
    }
    canvas.once("Mob", |canvas| canvas.spawner([5, 3, 6], "Silverfish"));
}
