//! Maps of the blocks that a save holds.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;
use worldloom_model::{Area, Block, BlockDef, BlockTable, Chunk, ChunkArea, ChunkPos, Dimension, Era, RegionPos};
use worldloom_save::{Registry, Save, SaveError};
use worldloom_world::{World, block_of_state, named_blocks};

use crate::colour::{Rgb, VOID, rgb};
use crate::column::{ColumnView, Palette};
use crate::terrain::ColumnSink;
use crate::{Map, RenderError};

/// The colour of land that the save has no chunk for.
const UNEXPLORED: Rgb = rgb(0xe4e1d8);
/// The colour of a numbered block that no table has, such as a mod's.
const UNKNOWN_BLOCK: Rgb = rgb(0x8c8478);
/// The ids that Update Aquatic gave kelp, sea grass and bubble columns on consoles. They stand in water.
const CONSOLE_WATER_PLANTS: [u16; 3] = [258, 270, 272];
/// A save whose chunks spread further than this, in chunks, may have outposts that would shrink its main land to a speck.
const COMPACT_SIDE: u32 = 256;
/// Such a save is drawn whole if its chunks fill at least one part in so many of their hull.
const SPARSEST: usize = 32;

/// The part of a save that its map shows by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedArea {
    /// The area, in blocks.
    pub area: Area,
    /// How many chunks lie outside it.
    pub left_out: usize,
}

/// The area of all of a dimension's chunks or, where a few lie far from the rest, of the largest stretch of land. `None`
/// if the save has no chunk there.
pub fn saved_area(save: &Save, dimension: Dimension) -> Result<Option<SavedArea>, SaveError> {
    let mut regions = BTreeMap::new();
    for pos in save.regions(dimension)? {
        let chunks: Vec<_> = save.forgive(save.region(dimension, pos))?.iter().flat_map(|it| it.positions()).collect();
        if let Some(hull) = chunks.iter().copied().map(ChunkArea::single).reduce(ChunkArea::hull) {
            regions.insert((pos.x, pos.z), (hull, chunks.len()));
        }
    }
    let join = |(a, in_a): (ChunkArea, usize), (b, in_b)| (a.hull(b), in_a + in_b);
    let Some((whole, total)) = regions.values().copied().reduce(join) else { return Ok(None) };
    let mut shown = (whole, total);
    if whole.width.max(whole.depth) > COMPACT_SIDE && whole.len() / SPARSEST > total {
        shown.1 = 0;
        while let Some((first, mut stretch)) = regions.pop_first() {
            let mut edge = vec![first];
            while let Some((x, z)) = edge.pop() {
                for near in Area::new(x - 1, z - 1, 3, 3).tiles(1, 1).map(|near| (near.x, near.z)) {
                    if let Some(region) = regions.remove(&near) {
                        stretch = join(stretch, region);
                        edge.push(near);
                    }
                }
            }
            shown = std::cmp::max_by_key(shown, stretch, |(_, count)| *count);
        }
    }
    Ok(Some(SavedArea { area: shown.0.blocks(), left_out: total - shown.1 }))
}

/// The blocks of every release that can have written to a save, with those of the world's packs. Any other id is grey.
pub(crate) fn blocks(world: &World, save: &Save) -> BlockTable {
    let mut table = BlockTable::clone(BlockTable::newest());
    let has_named_states = save.saved_by().profile().era >= Era::Flattened && !save.saved_by().profile().is_finite;
    let later = if has_named_states { named_blocks() } else { world.block_table() };
    for block in (0..=Block::MAX_ID).map(|id| Block::new(id, 0)) {
        if later.contains(block) && !BlockTable::stock().contains(block) {
            table.set(block, later.get(block).clone());
        } else if !table.contains(block) {
            table.set(block, BlockDef::new("unknown", UNKNOWN_BLOCK));
        }
    }
    table
}

/// Reads a save's block states as the blocks that maps draw.
struct DrawnBlocks;

impl Registry for DrawnBlocks {
    fn block(&self, state: &str) -> Block {
        block_of_state(state)
    }
}

/// Hands over the save's columns at the given x and z, row by row. One row of regions is held at a time.
pub(crate) fn rows(
    map: &Map,
    save: &Save,
    palette: &Palette,
    [xs, zs]: [Vec<i32>; 2],
    sink: ColumnSink,
) -> Result<(), RenderError> {
    let dimension = map.world.dimension();
    let absent = ColumnView::flat(if dimension == Dimension::Overworld { UNEXPLORED } else { VOID }, i16::MIN / 2);
    let [chunk_xs, chunk_zs] = [&xs, &zs].map(|blocks| BTreeSet::from_iter(blocks.iter().map(|block| block >> 4)));
    let regions = save.regions(dimension)?;
    let has_water_plants = save.saved_by().profile().is_finite;
    let view = |chunk: Chunk| -> Vec<_> {
        let read = |pos| match chunk.state(pos) {
            plant if has_water_plants && CONSOLE_WATER_PLANTS.contains(&plant.id()) => Block::WATER,
            block => block,
        };
        let is_blank = chunk.layers() <= chunk.range().min_y;
        (0..256).map(|at| if is_blank { absent } else { palette.column_as(&chunk, at & 15, at >> 4, read) }).collect()
    };
    for band in zs.chunk_by(|a, b| a >> 9 == b >> 9) {
        let is_shown =
            |pos: &&RegionPos| pos.z == band[0] >> 9 && chunk_xs.range(pos.x * 32..pos.x * 32 + 32).any(|_| true);
        let mut chunks: HashMap<ChunkPos, Vec<ColumnView>> = HashMap::new();
        for &pos in regions.iter().filter(is_shown) {
            map.unless_cancelled()?;
            let Some(region) = save.forgive(save.region(dimension, pos))? else { continue };
            let shown = region.positions().filter(|pos| chunk_xs.contains(&pos.x) && chunk_zs.contains(&pos.z));
            let views = Vec::from_iter(shown).into_par_iter().filter_map(|pos| {
                let chunk = save.forgive(region.chunk_with(pos, &DrawnBlocks)).map(Option::flatten).transpose()?;
                Some(chunk.map(|chunk| (pos, view(chunk))))
            });
            chunks.extend(views.collect::<Result<Vec<_>, _>>()?);
        }
        for &z in band {
            let mut row = Vec::with_capacity(xs.len());
            for run in xs.chunk_by(|a, b| a >> 4 == b >> 4) {
                let columns = chunks.get(&ChunkPos::new(run[0] >> 4, z >> 4));
                row.extend(run.iter().map(|&x| columns.map_or(absent, |columns| columns[Chunk::column(x, z)])));
            }
            sink(row)?;
        }
    }
    Ok(())
}
