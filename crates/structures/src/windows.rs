//! The windows that build a piece.

use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, BoundingBox, ChunkArea, PieceId};

use crate::rules::StructureRules;

/// An [indivisible](crate::StructurePiece::is_indivisible) piece that several windows build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SplitPiece {
    /// The name of the piece's state.
    pub id: PieceId,
    /// The piece's box, before it moves to meet the ground.
    pub bounds: BoundingBox,
    /// The windows that build the piece.
    pub windows: ChunkArea,
}

impl StructureRules {
    /// The box in which a window builds: 16×16 columns, as a rule those in the middle of its four chunks.
    pub(crate) fn built_box(&self, level: &Level) -> BoundingBox {
        level.bounds().offset(self.window_inset - 8, 0, self.window_inset - 8)
    }

    /// The windows that build some of a box.
    pub(crate) fn windows_over(&self, bounds: BoundingBox) -> ChunkArea {
        let window = |corner: BlockPos| corner.offset(-self.window_inset, 0, -self.window_inset).chunk();
        let [first, last] = [bounds.min, bounds.max].map(window);
        ChunkArea::between(first.x, first.z, last.x + 1, last.z + 1)
    }
}

/// Whether one of a box's `windows` runs before all the others and shares a chunk with each, so that all learn what it
/// decides. Along each axis the even windows run first, side by side.
pub(crate) fn has_one_first_window(windows: ChunkArea) -> bool {
    let evens = |from: i32, to: i32| (from..to).filter(|at| at % 2 == 0).count();
    evens(windows.x, windows.end_x()) <= 1 && evens(windows.z, windows.end_z()) <= 1
}
