//! The blocks of a fortress.

use worldloom_model::Block;
use worldloom_noise::JavaRandom;

use super::{FortressPiece, FortressPieceKind, bridge_plans as bridge, castle_plans as castle};
use crate::plan::StockPlan;
use crate::shared::PieceCanvas;
use crate::stock::loot;

/// The columns under which a piece reaches down to the ground.
type Piers = &'static [([i32; 2], [i32; 2])];

const CROSSING_PIERS: Piers = &[([7, 0], [11, 2]), ([7, 16], [11, 18]), ([0, 7], [2, 11]), ([16, 7], [18, 11])];
const HALL_PIERS: Piers = &[([4, 0], [8, 2]), ([4, 10], [8, 12]), ([0, 4], [2, 8]), ([10, 4], [12, 8])];
const TOWER_PIER: Piers = &[([0, 0], [6, 6])];
const CORRIDOR_PIER: Piers = &[([0, 0], [4, 4])];

pub(super) fn build(canvas: &mut dyn PieceCanvas, piece: &FortressPiece) {
    let (plan, piers): (&StockPlan, Piers) = match piece.kind {
        FortressPieceKind::BrokenEnd => return broken_end(canvas, piece.seed),
        FortressPieceKind::Start | FortressPieceKind::BridgeCrossing => (&bridge::CROSSING, CROSSING_PIERS),
        FortressPieceKind::Bridge => (&bridge::BRIDGE, &[([0, 0], [4, 2]), ([0, 16], [4, 18])]),
        FortressPieceKind::Gatehouse => (&bridge::GATEHOUSE, TOWER_PIER),
        FortressPieceKind::StairTower => (&bridge::STAIR_TOWER, TOWER_PIER),
        FortressPieceKind::Throne => (&bridge::THRONE, TOWER_PIER),
        FortressPieceKind::Entrance | FortressPieceKind::WartRoom => (&castle::HALL, HALL_PIERS),
        FortressPieceKind::Corridor => (&castle::CORRIDOR, CORRIDOR_PIER),
        FortressPieceKind::CorridorCrossing => (&castle::CROSSING, CORRIDOR_PIER),
        FortressPieceKind::RightTurn => (&castle::RIGHT_TURN, CORRIDOR_PIER),
        FortressPieceKind::LeftTurn => (&castle::LEFT_TURN, CORRIDOR_PIER),
        FortressPieceKind::CorridorStairs => (&castle::STAIRS, &[([0, 0], [4, 9])]),
        FortressPieceKind::Balcony => (&castle::BALCONY, &[([0, 0], [8, 5])]),
    };
    canvas.draw(plan, [0, 0, 0]);
    piers.iter().for_each(|&(from, to)| canvas.foundation(from, to, -1, Block::NETHER_BRICKS));
    match piece.kind {
        FortressPieceKind::Throne => canvas.once("Mob", |canvas| canvas.spawner([3, 5, 5], "Blaze")),
        FortressPieceKind::Entrance => canvas.draw(&castle::LAVA_WELL, [5, 0, 0]),
        FortressPieceKind::WartRoom => canvas.draw(&castle::WART_BEDS, [2, 4, 2]),
        FortressPieceKind::RightTurn if piece.chest => chest(canvas, [1, 2, 3]),
        FortressPieceKind::LeftTurn if piece.chest => chest(canvas, [3, 2, 3]),
        _ => {}
    }
}

fn chest(canvas: &mut dyn PieceCanvas, at: [i32; 3]) {
    if canvas.holds(at) {
        loot::FORTRESS.chest(canvas, at);
        canvas.state().placed.insert("Chest");
    }
}

/// A bridge that breaks off: each row of bricks has a random length.
fn broken_end(canvas: &mut dyn PieceCanvas, seed: i32) {
    let mut random = JavaRandom::new(seed.into());
    let deck = (0..5).flat_map(|x| [(x, 3, 8), (x, 4, 8)]);
    let parapets = [(0, 5, 8), (4, 5, 8)];
    let arch = (0..5).map(|x| (x, 2, 5));
    let pier = (0..5).flat_map(|x| [(x, 0, 3), (x, 1, 3)]);
    for (x, y, longest) in deck.chain(parapets).chain(arch).chain(pier) {
        canvas.fill([x, y, 0], [x, y, random.next_int(longest)], Block::NETHER_BRICKS);
    }
}
