//! The list of a mansion's templates, as it grows.

use worldloom_gamedata::{Mirror, Pose, Rotation};

use super::floors::ENTRANCE;
use super::grid::Cell;

/// The height of the two lower storeys' floors and of the top one's, and of the roofs over them.
pub(super) const FLOOR_YS: [i32; 3] = [0, 8, 19];
pub(super) const ROOF_YS: [i32; 2] = [16, 27];

/// One template of a mansion.
#[derive(Clone, Debug)]
pub struct MansionPiece {
    /// The template's name up to Java 1.12.
    pub template: String,
    /// Where the template stands.
    pub pose: Pose,
}

impl MansionPiece {
    /// The size of the game's own template.
    pub fn size(&self) -> [i32; 3] {
        size_of_template(&self.template)
    }
}

fn size_of_template(name: &str) -> [i32; 3] {
    let height = if name.ends_with("_2") { 11 } else { 8 };
    match name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('_') {
        "entrance" => [21, 19, 16],
        "wall_flat" | "wall_window" => [2, 8, 8],
        "wall_corner" => [9, 8, 2],
        "roof" => [8, 1, 8],
        "roof_front" => [4, 4, 8],
        "roof_corner" | "roof_inner_corner" => [4, 4, 4],
        "small_wall" => [2, 4, 8],
        "small_wall_corner" => [2, 4, 2],
        "corridor_floor" | "1x1_a" | "1x1_as" => [7, 8, 7],
        "carpet_north" => [5, 1, 2],
        "carpet_east" => [2, 1, 5],
        "carpet_south" => [8, height, 3],
        "carpet_west" => [3, height, 8],
        "indoors_wall" | "indoors_door" => [1, height, 8],
        "1x1_b" => [7, 11, 7],
        "1x2_a" | "1x2_b" | "1x2_s" => [7, 8, 15],
        "1x2_c" | "1x2_d" | "1x2_se" => [7, 11, 15],
        "1x2_c_stairs" | "1x2_d_stairs" => [7, 22, 15],
        "2x2_a" => [15, 8, 15],
        // The large rooms of the upper floors, and the large secret one.
        _ => [15, 11, 15],
    }
}

/// The place of a template in a cell: how far east and south of the cell's corner, and its turn.
pub(super) type Spot = ([i32; 2], Rotation);

pub(super) struct Parts {
    /// The pose of the mansion as a whole.
    pub(super) house: Pose,
    pub(super) pieces: Vec<MansionPiece>,
}

impl Parts {
    /// The pose of a template whose first corner lies at a spot of `cell`, `y` above the ground floor.
    pub(super) fn pose(&self, cell: Cell, y: i32, ([east, south], turn): Spot) -> Pose {
        let at = [8 * (cell.x - ENTRANCE.x) + east, y, 8 * (cell.z - ENTRANCE.z + 1) + south];
        Pose::new(self.house.pos(at), self.house.rotation.then(turn))
    }

    pub(super) fn push(&mut self, template: impl Into<String>, pose: Pose) {
        self.pieces.push(MansionPiece { template: template.into(), pose });
    }

    pub(super) fn add(&mut self, template: impl Into<String>, cell: Cell, y: i32, spot: Spot) {
        self.add_mirrored(template, cell, y, spot, Mirror::None);
    }

    pub(super) fn add_mirrored(&mut self, template: impl Into<String>, cell: Cell, y: i32, spot: Spot, mirror: Mirror) {
        self.push(template, Pose { mirror, ..self.pose(cell, y, spot) });
    }
}
