//! Digests that were taken from the game's saves and from cubiomes. Nothing regenerates them: if one differs, we are wrong.

use worldloom_digest::{CubiomesMap, RealChunk, of_bytes, of_stage};
use worldloom_model::{Biome, ChunkArea, Height};
use worldloom_world::World;

#[test]
fn chunks_equal_those_of_real_saves() {
    let all = RealChunk::all();
    assert!(all.len() > 50);
    for chunks in all.chunk_by(|a, b| a.save == b.save && a.dimension == b.dimension) {
        let world = World::builder().options(chunks[0].options.clone()).dimension(chunks[0].dimension).build().unwrap();
        for real in chunks {
            let ours = world.chunks(ChunkArea::single(real.pos)).unwrap().stage(real.stage).collect().unwrap();
            assert_eq!(of_stage(&ours[0], real.stage), real.digest, "{real}");
        }
    }
}

#[test]
fn maps_equal_those_of_cubiomes() {
    let all = CubiomesMap::all();
    assert!(all.len() > 30);
    for map in all {
        let world = World::builder().game(map.game).seed(map.seed).dimension(map.dimension).build().unwrap();
        let ours = world.biome_source().area(map.scale, map.cells, Height::At(CubiomesMap::Y));
        assert_eq!(of_bytes(Biome::as_bytes(&ours)), map.digest, "{map:?}");
    }
}
