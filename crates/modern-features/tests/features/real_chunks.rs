//! Chunks of the game itself. The hashes are from SteelMC's `chunk_stage_hashes.json`, for Java 26.2 and seed 13579.

use md5::{Digest, Md5};
use worldloom_model::{ChunkPos, Dimension};
use worldloom_modern_features::State;

use crate::support::{biome, decorate, load};

/// The game's own number for end stone. Its air is 0.
const END_STONE: u32 = 9477;

/// One chunk in 14 has an island or two, from y 55 to 70.
const ISLANDS: &str = r#"[[{"feature": {"type": "end_island", "config": {}}, "placement": [
    {"type": "rarity_filter", "chance": 14},
    {"type": "count", "count": {"type": "weighted_list", "distribution": [{"data": 1, "weight": 3}, {"data": 2, "weight": 1}]}},
    {"type": "in_square"},
    {"type": "height_range", "height": {"type": "uniform", "min_inclusive": {"absolute": 55}, "max_inclusive": {"absolute": 70}}},
    {"type": "biome"}]}]]"#;

#[test]
fn small_end_islands_are_the_games() {
    let mut files = ["the_end", "end_highlands", "end_midlands", "end_barrens"].map(|name| biome(name, "[]")).to_vec();
    files.push(biome("small_end_islands", ISLANDS));
    let chunks = decorate(&load(Dimension::End, &files).unwrap(), 13579, ChunkPos::new(-418_459, 366_793), 4, &mut ());
    for (z, expected) in [(366_794, "55419172ec92402a467c275448dabef0"), (366_795, "390a55a663ce3e380f8d6e73cdca7f93")]
    {
        let mut states = chunks[&ChunkPos::new(-418_458, z)].states().to_vec();
        states.resize(16 * 4096, State::AIR);
        let mut hash = Md5::new();
        for section in states.chunks(4096) {
            if section.iter().all(|state| state.is_air()) {
                hash.update([0]);
            } else {
                section.iter().for_each(|state| hash.update((END_STONE * u32::from(!state.is_air())).to_be_bytes()));
            }
        }
        assert_eq!(format!("{:x}", hash.finalize()), expected);
    }
}
