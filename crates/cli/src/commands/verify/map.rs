//! What `verify` found, laid over a map of the save.

use std::io::Write;

use worldloom_model::{Area, ChunkArea};
use worldloom_render::{Chart, Map, RenderError};
use worldloom_save::Save;
use worldloom_survey::verify::Finding;

use super::findings::{ChangedChunk, Findings};
use super::legend::{LEGENDS, rank};

const CHANGED_COLUMN: [u8; 3] = [0x90, 0x00, 0x00];
/// Up to this many blocks to a pixel, the columns that players changed are marked one by one.
const COLUMN_DETAIL: u32 = 4;

/// Writes the picture, north up, and gives a line that says what it shows.
pub(super) fn draw(save: &Save, found: &Findings, out: impl Write + Send) -> Result<String, RenderError> {
    let hull = found.chunks.iter().map(|(pos, _)| ChunkArea::single(*pos)).reduce(ChunkArea::hull).unwrap_or_default();
    let map = Map::new(found.world, hull.blocks()).saved(save);
    let mut chart = Chart::new(map);
    for (place, legend) in LEGENDS.iter().enumerate() {
        let chunks = found.chunks.iter().filter(|(_, finding)| rank(*finding) == place);
        let areas: Vec<_> = chunks.map(|(pos, _)| ChunkArea::single(*pos).blocks()).collect();
        let strength = if place == rank(Finding::Untouched) { 0.2 } else { 0.5 };
        if !areas.is_empty() {
            chart = chart.wash(format!("{} {}", areas.len(), legend.label), legend.colour, strength, areas);
        }
    }
    if map.blocks_per_pixel() <= COLUMN_DETAIL && !found.changed.is_empty() {
        let columns = found.changed.iter().flat_map(changed_columns).collect();
        chart = chart.wash("the columns that changed".to_owned(), CHANGED_COLUMN, 0.55, columns);
    }
    chart.caption("The save's own blocks, with each chunk washed by what was found").write_png(out, || {})?;
    let Area { x, z, .. } = map.area();
    Ok(format!("the {} at 1:{}, from ({x}, {z})", found.world.dimension(), map.blocks_per_pixel()))
}

fn changed_columns(chunk: &ChangedChunk) -> impl Iterator<Item = Area> {
    let is_changed = |at: &Area| chunk.columns[at.z as usize & 15] >> (at.x & 15) & 1 == 1;
    ChunkArea::single(chunk.pos).blocks().tiles(1, 1).filter(is_changed)
}
