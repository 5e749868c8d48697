//! What End cities, mansions and igloos share, all being built from the jar's templates.

use worldloom_gamedata::{Pose, Rotation};
use worldloom_model::{Block, BlockKind, BlockPos, BoundingBox, ChunkArea, ChunkPos, Compound, Stage, compound};

use super::loot::StockLoot;
use crate::canvas::Container;
use crate::{Canvas, Facing, Frame, Site};

/// No mansion or End city stands on lower ground.
const LOWEST_FLOOR: i32 = 60;

/// The box that a save records for a template of this size.
///
/// PARITY: the box is one block too wide and too long. End cities test these boxes for room.
pub(super) fn recorded_box(pose: Pose, [x, y, z]: [i32; 3]) -> BoundingBox {
    pose.bounds([x + 1, y, z + 1])
}

/// The frame of a piece whose template does all its turning.
pub(super) fn frame(bounds: BoundingBox, depth: i32) -> Frame {
    Frame { bounds, facing: Facing::North, depth }
}

pub(super) fn tags(template: &str, pose: Pose) -> Compound {
    let BlockPos { x, y, z } = pose.origin;
    compound! { "Template" => template, "TPX" => x, "TPY" => y, "TPZ" => z, "Rot" => pose.rotation.name() }
}

/// The lowest of the first free blocks over four columns of the bare land, if that is high enough to build on. Water
/// counts as land.
///
/// PARITY: an index slips, so that each column lies one block further south than the game means it to.
pub(super) fn floor_height(site: &Site, chunk: ChunkPos, rotation: Rotation) -> Option<i32> {
    let land = site.source.as_ref()?.create(ChunkArea::single(chunk), Stage::Terrain).pop()?;
    let free_y = |[x, z]: [i32; 2]| {
        let top = (0..land.layers()).rfind(|y| land.block(chunk.block(7 + x, *y, 8 + z)) != Block::AIR);
        top.map_or(0, |y| y + 1)
    };
    let [x, _, z] = rotation.apply([5, 0, 5]);
    [[0, 0], [x, 0], [0, z], [x, z]].into_iter().map(free_y).min().filter(|floor| *floor >= LOWEST_FLOOR)
}

/// Gives its loot to the chest that a template has left at `pos`.
pub(super) fn fill_chest(canvas: &mut Canvas, pos: BlockPos, loot: &StockLoot) {
    if canvas.level.kind(pos) == BlockKind::CHEST {
        let contents = loot.draw_unopened(canvas, Container::Chest);
        canvas.level.set_block_entity(pos, contents.in_chest());
    }
}
