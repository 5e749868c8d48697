//! The order in which starts that share a window are built, and so which random numbers each one gets.

use std::cmp::Reverse;

use worldloom_levelsource::{LargeFeature, Level};
use worldloom_model::{ChunkArea, ChunkPos};

use crate::StructureStart;
use crate::rules::StartTable;

/// Sorts the starts near a window of the feature that has this place in the order of building.
///
/// PARITY: the game walks a `HashMap` of the starts that it has met, so the order depends on how many those are. The
/// count runs on through the spawn area, and begins afresh in each window beyond it.
pub(crate) fn sort_for_building(table: StartTable, feature: usize, starts: &mut [&StructureStart], level: &mut Level) {
    if starts.is_empty() {
        return;
    }
    let in_sight = ChunkArea::new(level.window().x, level.window().z, 2, 2).grow(LargeFeature::RADIUS);
    let met = &mut level.memory().starts_met;
    for start in starts.iter().filter(|start| in_sight.contains(start.chunk)) {
        if !met.contains(&(feature, start.chunk)) {
            met.push((feature, start.chunk));
        }
    }
    let count = met.iter().filter(|(known, _)| *known == feature).count() as u32;
    match table {
        StartTable::Java7 => starts.sort_by_key(|start| (bucket(start.chunk, count), Reverse(start.chunk))),
        StartTable::Java8 => starts.sort_by_key(|start| (java_8_bucket(start.chunk, count), start.chunk)),
        StartTable::Open => starts.sort_by_key(|start| (Reverse(open_slot(start.chunk)), start.chunk)),
    }
}

fn bucket_count(len: u32) -> u32 {
    (len * 4).div_ceil(3).next_power_of_two().max(16)
}

fn java_8_bucket(chunk: ChunkPos, len: u32) -> u32 {
    let hash = (chunk.x ^ chunk.z) as u32;
    (hash ^ hash >> 16) & (bucket_count(len) - 1)
}

/// The slot of a chunk in the open table, which is walked from its end. The key 0 lies past that end.
fn open_slot(chunk: ChunkPos) -> u64 {
    const SLOTS: u64 = 2048;
    let key = u64::from(chunk.x as u32) | u64::from(chunk.z as u32) << 32;
    let mut hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash ^= hash >> 32;
    if key == 0 { SLOTS } else { (hash ^ hash >> 16) % SLOTS }
}

/// The bucket of a chunk in a Java 6 or 7 `HashMap` of `len` entries. Within a bucket, later entries come first.
fn bucket(chunk: ChunkPos, len: u32) -> u32 {
    let mut hash = (chunk.x ^ chunk.z) as u32;
    hash ^= hash >> 20 ^ hash >> 12;
    (hash ^ hash >> 7 ^ hash >> 4) & (bucket_count(len) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_map_doubles_when_it_is_more_than_three_quarters_full() {
        assert_eq!([0, 12, 13, 24, 25].map(|len| bucket(ChunkPos::new(48, 0), len)), [3, 3, 19, 19, 51]);
    }
}
