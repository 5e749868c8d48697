//! Finding a server's spawn area by its shape. Up to Java 1.2 a server may store another dimension's spawn, and before
//! Beta 1.8 the seed does not fix the overworld's.

use std::collections::HashSet;

use worldloom_model::{BlockPos, ChunkArea, ChunkPos, Dimension};
use worldloom_save::{Save, SaveError};

/// How many chunks a server makes on each side of the spawn's.
const REACH: u32 = 12;
/// A save with more regions has been explored, and its spawn area no longer stands out.
const MOST_REGIONS: usize = 16;

/// The middle of the overworld's only square that is full of chunks and as large as a server's spawn area.
pub(super) fn by_shape(save: &Save) -> Result<Option<BlockPos>, SaveError> {
    let regions = save.regions(Dimension::Overworld)?;
    if regions.len() > MOST_REGIONS || save.check_chunks().is_err() {
        return Ok(None);
    }
    let mut stored = HashSet::<ChunkPos>::new();
    for pos in regions {
        stored.extend(save.forgive(save.region(Dimension::Overworld, pos))?.iter().flat_map(|it| it.positions()));
    }
    let is_middle = |pos: &&ChunkPos| ChunkArea::single(**pos).grow(REACH).positions().all(|it| stored.contains(&it));
    let mut middles = stored.iter().filter(is_middle).map(|pos| pos.block(8, 0, 8));
    let first = middles.next();
    Ok(first.filter(|_| middles.next().is_none()))
}
