//! How a new rail and its neighbours bend to meet.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};

const WEST: usize = 0;
const EAST: usize = 1;
const NORTH: usize = 2;
const SOUTH: usize = 3;

/// The two ends of each shape of rail. A slope's second end is the high one.
const ENDS: [[usize; 2]; 10] = [
    [NORTH, SOUTH],
    [WEST, EAST],
    [WEST, EAST],
    [EAST, WEST],
    [SOUTH, NORTH],
    [NORTH, SOUTH],
    [EAST, SOUTH],
    [WEST, SOUTH],
    [WEST, NORTH],
    [EAST, NORTH],
];

/// The rail at `pos`, or one block up or down.
fn rail_near(level: &Level, pos: BlockPos) -> Option<BlockPos> {
    [pos, pos.above(), pos.below()].into_iter().find(|pos| level.kind(*pos) == BlockKind::RAIL)
}

fn same_column(a: BlockPos, b: BlockPos) -> bool {
    (a.x, a.z) == (b.x, b.z)
}

/// The places that a rail's two ends point at.
fn ends(level: &Level, rail: BlockPos) -> impl Iterator<Item = BlockPos> {
    let shape = usize::from(level.state(rail).data());
    let [low, high] = ENDS[shape % ENDS.len()].map(|side| rail.sides()[side]);
    [low, if (2..6).contains(&shape) { high.above() } else { high }].into_iter()
}

/// The rails that `rail` points at, and that point back.
fn links(level: &Level, rail: BlockPos) -> Vec<BlockPos> {
    let pointed_at = ends(level, rail).filter_map(|end| rail_near(level, end));
    pointed_at.filter(|other| ends(level, *other).any(|end| same_column(end, rail))).collect()
}

/// The rail beside `rail` at `side`, if it has an end to spare or is joined to it already.
fn willing(level: &Level, rail: BlockPos, side: BlockPos) -> Option<BlockPos> {
    rail_near(level, side).filter(|other| {
        let links = links(level, *other);
        links.len() < 2 || links.iter().any(|link| same_column(*link, rail))
    })
}

/// Gives a rail the shape that leads to these sides, and a slope if the next rail is higher.
fn bend(level: &mut Level, rail: BlockPos, toward: [bool; 4]) {
    let corner = (6..10).find(|shape| ENDS[*shape].iter().all(|side| toward[*side]));
    let straight = if toward[WEST] || toward[EAST] { [1, 3, 2] } else { [0, 5, 4] };
    let rises = |shape: &usize| level.kind(rail.sides()[ENDS[*shape][1]].above()) == BlockKind::RAIL;
    let slope = straight[1..].iter().copied().find(rises).filter(|_| toward.contains(&true));
    level.set_block(rail, Block::RAIL.with_data(corner.or(slope).unwrap_or(straight[0]) as u8));
}

/// Shapes the rail that has just been laid at `rail`, and then the rails that it leads to.
pub(super) fn join(level: &mut Level, rail: BlockPos) {
    // PARITY: a rail with no neighbours runs north to south, even in a corridor that runs east.
    bend(level, rail, rail.sides().map(|side| willing(level, rail, side).is_some()));
    for end in ends(level, rail).collect::<Vec<_>>() {
        if let Some(other) = willing(level, rail, end) {
            let mut links = links(level, other);
            links.push(rail);
            bend(level, other, other.sides().map(|side| links.iter().any(|link| same_column(*link, side))));
        }
    }
}

#[cfg(test)]
mod tests {
    use worldloom_model::Game;

    use super::*;

    #[test]
    fn rails_straighten_bend_and_climb() {
        let mut level = Level::scratch(Game::java(1, 6, 4));
        let track =
            [(4, 64, 4), (5, 64, 4), (6, 64, 4), (6, 64, 5), (6, 65, 6)].map(|(x, y, z)| BlockPos::new(x, y, z));
        for rail in track {
            level.set_block(rail, Block::RAIL);
            join(&mut level, rail);
        }
        assert_eq!(track.map(|rail| level.state(rail).data()), [1, 1, 7, 5, 0]);
    }
}
