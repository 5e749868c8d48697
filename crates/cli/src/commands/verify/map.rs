//! What `verify` found, as a picture.

use worldloom_model::{Area, ChunkArea};
use worldloom_render::Image;

use super::findings::Findings;
use super::legend::{LEGENDS, rank};

/// The longest side of the picture.
const MOST_PIXELS: u32 = 2048;
const NO_CHUNK: [u8; 3] = [0xf4; 3];
const CHANGED_COLUMN: [u8; 3] = [0x50, 0x00, 0x00];

/// The picture, north up, and a line that says how to read it.
pub(super) fn draw(found: &Findings) -> (Image, String) {
    let hull = found.chunks.iter().map(|(pos, _)| ChunkArea::single(*pos)).reduce(ChunkArea::hull).unwrap_or_default();
    let scale = (hull.width.max(hull.depth) * 16).div_ceil(MOST_PIXELS).next_power_of_two();
    let frame = hull.blocks().coarsen(scale);
    let mut pixels = vec![NO_CHUNK; frame.len()];
    let mut paint = |blocks: Area, colour| {
        for cell in blocks.coarsen(scale).tiles(1, 1) {
            frame.index(cell.x, cell.z).into_iter().for_each(|index| pixels[index] = colour);
        }
    };
    // Where chunks share a pixel, the one that matters most is painted last.
    let mut chunks = found.chunks.clone();
    chunks.sort_by_key(|(_, finding)| rank(*finding));
    chunks.iter().for_each(|(pos, finding)| paint(ChunkArea::single(*pos).blocks(), LEGENDS[rank(*finding)].colour));
    for chunk in found.changed.iter().filter(|_| scale <= 4) {
        let columns = ChunkArea::single(chunk.pos).blocks().tiles(1, 1);
        let is_changed = |at: &Area| chunk.columns[at.z as usize & 15] >> (at.x & 15) & 1 == 1;
        columns.filter(is_changed).for_each(|column| paint(column, CHANGED_COLUMN));
    }
    let key = found
        .counts()
        .filter(|(_, count)| *count > 0)
        .map(|(it, _)| format!("\n  {}: chunks {}", it.colour_name, it.words));
    let x = frame.x * scale as i32;
    let z = frame.z * scale as i32;
    let caption = format!("the {} at 1:{scale}, from ({x}, {z}){}", found.world.dimension(), key.collect::<String>());
    (Image { width: frame.width, height: frame.depth, pixels }, caption)
}
