//! The outer walls and the roofs of a mansion.

use worldloom_gamedata::Rotation::{Clockwise90, Clockwise180, Counterclockwise90, None as Unturned};
use worldloom_gamedata::{Pose, Rotation};

use super::floors::{ENTRANCE, Floor};
use super::grid::Side::{East, North, South, West};
use super::grid::{Cell, Side};
use super::parts::{FLOOR_YS, Parts, ROOF_YS, Spot};

const EAVES: [(Side, Spot); 4] = [
    (East, ([6, 0], Unturned)),
    (West, ([0, 7], Clockwise180)),
    (North, ([-1, 0], Counterclockwise90)),
    (South, ([6, 6], Clockwise90)),
];
const PARAPETS: [(Side, Spot); 4] = [
    (East, ([7, 0], Unturned)),
    (West, ([-1, 6], Clockwise180)),
    (North, ([0, -1], Counterclockwise90)),
    (South, ([6, 7], Clockwise90)),
];
const PARAPET_CORNERS: [([Side; 2], Spot); 4] = [
    ([East, North], ([7, -2], Unturned)),
    ([East, South], ([8, 7], Clockwise90)),
    ([West, North], ([-2, -1], Counterclockwise90)),
    ([West, South], ([-1, 8], Clockwise180)),
];
/// The spots of the outer and of the inner corner of the eaves, at each corner of a cell.
const EAVES_CORNERS: [([Side; 2], Spot, Spot); 4] = [
    ([East, South], ([6, 6], Unturned), ([6, 5], Unturned)),
    ([East, North], ([6, 0], Counterclockwise90), ([9, -2], Clockwise90)),
    ([West, South], ([0, 6], Clockwise90), ([-3, 8], Counterclockwise90)),
    ([West, North], ([0, 0], Clockwise180), ([0, 1], Clockwise180)),
];

pub(super) fn add(parts: &mut Parts, [ground, _, top]: &[Floor; 3]) {
    parts.add("entrance", ENTRANCE, 0, ([-9, -8], Unturned));
    for (y, wall) in [(FLOOR_YS[0], "wall_flat"), (FLOOR_YS[1], "wall_window")] {
        let pose = parts.pose(ENTRANCE, y, ([0, 8], Unturned));
        Mason { parts, pose, wall }.go_round(ground, ENTRANCE, ENTRANCE.toward(North));
    }
    if let Some(first) = Cell::all().filter(|cell| top.is_house(*cell)).min_by_key(|cell| (cell.z, -cell.x)) {
        let pose = parts.pose(first, FLOOR_YS[2], ([0, 0], Unturned));
        let mut mason = Mason { parts, pose, wall: "wall_window" };
        mason.lay_wall();
        mason.go_round(top, first, first);
    }
    roof(parts, ROOF_YS[0], ground, |cell| top.is_house(cell));
    roof(parts, ROOF_YS[1], top, |_| false);
}

/// Walks clockwise round a floor, and lays its wall. The pose always heads south, with the wall to its east.
struct Mason<'a> {
    parts: &'a mut Parts,
    pose: Pose,
    wall: &'static str,
}

impl Mason<'_> {
    fn step(&mut self, [east, south]: [i32; 2], turn: Rotation) {
        self.pose = Pose::new(self.pose.pos([east, 0, south]), self.pose.rotation.then(turn));
    }

    fn lay_wall(&mut self) {
        self.parts.push(self.wall, Pose { origin: self.pose.pos([7, 0, 0]), ..self.pose });
        self.step([0, 8], Unturned);
    }

    /// Goes from `start` until it reaches `end` heading south.
    fn go_round(&mut self, floor: &Floor, start: Cell, end: Cell) {
        let mut cell = start;
        let mut heading = South;
        loop {
            let ahead = cell.toward(heading);
            let is_inner_corner = floor.is_house(ahead) && floor.is_house(ahead.toward(heading.left()));
            if is_inner_corner {
                self.step([8, 6], Counterclockwise90);
                cell = ahead;
                heading = heading.left();
            } else if floor.is_house(ahead) {
                cell = ahead;
            } else {
                self.step([0, -1], Unturned);
                self.parts.push("wall_corner", self.pose);
                self.step([6, -7], Clockwise90);
                heading = heading.right();
            }
            if cell == end && heading == South {
                return;
            }
            if !is_inner_corner {
                self.lay_wall();
            }
        }
    }
}

/// Roofs a floor. Where it `is_covered` by the floor above, a parapet takes the place of the eaves.
fn roof(parts: &mut Parts, y: i32, floor: &Floor, is_covered: impl Fn(Cell) -> bool) {
    let is_edge = |cell: Cell, side: Side| !floor.is_house(cell.toward(side));
    let (covered, open): (Vec<_>, Vec<_>) =
        Cell::all().filter(|cell| floor.is_house(*cell)).partition(|it| is_covered(*it));
    for &cell in &open {
        parts.add("roof", cell, y + 3, ([0, 0], Unturned));
        for (_, spot) in EAVES.into_iter().filter(|(side, _)| is_edge(cell, *side)) {
            parts.add("roof_front", cell, y, spot);
        }
    }
    for &cell in &covered {
        for (_, spot) in PARAPETS.into_iter().filter(|(side, _)| is_edge(cell, *side)) {
            parts.add("small_wall", cell, y, spot);
        }
        for (_, spot) in PARAPET_CORNERS.into_iter().filter(|(sides, _)| sides.iter().all(|side| is_edge(cell, *side)))
        {
            parts.add("small_wall_corner", cell, y, spot);
        }
    }
    for &cell in &open {
        for ([side, end], outer, inner) in EAVES_CORNERS.into_iter().filter(|([side, _], ..)| is_edge(cell, *side)) {
            if is_edge(cell, end) {
                parts.add("roof_corner", cell, y, outer);
            } else if !is_edge(cell.toward(end), side) {
                parts.add("roof_inner_corner", cell, y, inner);
            }
        }
    }
}
