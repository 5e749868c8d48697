//! Finished chunks from 1.19.3, with a jar that the test writes. Its features overlap, so any change of order shows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, ChunkStatus, Dimension, Game, Stage};
use worldloom_world::{Pack, StoredLand, World, WorldError};

/// Piles that stack on whatever an earlier chunk has left, up to a chunk's width from their own.
const PILES: &str = r#"{"feature": {"type": "simple_block", "config": {"to_place": {"type": "weighted_state_provider",
        "entries": [{"data": {"Name": "glowstone"}, "weight": 1}, {"data": {"Name": "oak_slab"}, "weight": 9}]}}},
    "placement": [{"type": "count", "count": 200}, {"type": "in_square"},
        {"type": "random_offset", "xz_spread": {"type": "uniform", "min_inclusive": -16, "max_inclusive": 16}, "y_spread": 0},
        {"type": "heightmap", "heightmap": "WORLD_SURFACE"}]}"#;
const ISLET: &str = r#"{"feature": {"type": "end_island", "config": {}},
    "placement": [{"type": "rarity_filter", "chance": 9}, {"type": "in_square"}, {"type": "height_range",
        "height": {"type": "uniform", "min_inclusive": {"absolute": 20}, "max_inclusive": {"absolute": 30}}}, {"type": "biome"}]}"#;

static JAR: LazyLock<PathBuf> = LazyLock::new(|| {
    let jar = Path::new(env!("CARGO_TARGET_TMPDIR")).join("end-jar");
    let write = |path: &str, text: &str| {
        let path = jar.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    write("version.json", r#"{"id": "26.2"}"#);
    write("data/minecraft/worldgen/placed_feature/piles.json", PILES);
    write("data/minecraft/worldgen/placed_feature/islet.json", ISLET);
    for biome in ["the_end", "end_highlands", "end_midlands", "end_barrens", "small_end_islands"] {
        let text = r#"{"temperature": 0.5, "carvers": [], "features": [["islet"], [], [], [], [], [], ["piles"]]}"#;
        write(&format!("data/minecraft/worldgen/biome/{biome}.json"), text);
    }
    jar
});

fn end() -> World {
    World::builder().game(Game::java(26, 2, 0)).dimension(Dimension::End).seed(7).jar(&*JAR).build().unwrap()
}

fn lit(world: &World, area: ChunkArea) -> Vec<Chunk> {
    world.chunks(area).unwrap().stage(Stage::Lit).collect().unwrap()
}

fn status(chunk: &Chunk) -> ChunkStatus {
    chunk.records.as_ref().unwrap().status
}

#[derive(Default)]
struct Stored(BTreeMap<ChunkPos, Chunk>);

impl StoredLand for Stored {
    fn status(&self, pos: ChunkPos) -> ChunkStatus {
        self.0.get(&pos).map_or(ChunkStatus::Empty, status)
    }

    fn chunk(&self, pos: ChunkPos) -> Option<Chunk> {
        self.0.get(&pos).cloned()
    }

    fn is_barred(&self, _: ChunkPos) -> bool {
        false
    }
}

#[test]
fn a_chunk_is_the_same_in_any_area_on_any_threads_and_after_any_question() {
    let area = ChunkArea::new(-3, -4, 7, 6);
    let on_threads = |count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
    let all = on_threads(1).install(|| lit(&end(), area));
    assert!(all.iter().map(|chunk| chunk.pos).eq(area.positions()));
    assert!(all.iter().all(|chunk| !chunk.light.as_ref().unwrap().block.0.is_empty()));
    let world = end();
    for chunk in all.iter().rev().step_by(5) {
        assert!(*world.chunk(chunk.pos).unwrap() == *chunk, "{}", chunk.pos);
    }
    assert!(on_threads(5).install(|| lit(&world, area)) == all);
}

#[test]
fn strips_that_hand_their_work_on_give_the_chunks_of_a_small_job() {
    let world = end();
    let is_near_seam = |pos: ChunkPos| (pos.x == -96 || pos.x.abs() < 3) && (pos.z == -192 || pos.z.abs() < 2);
    let job = world.chunks(ChunkArea::new(-96, -192, 99, 194)).unwrap().stage(Stage::Lit).in_strips();
    let job = job.only(&is_near_seam);
    let chunks = job.collect().unwrap();
    assert_eq!([chunks.len(), job.len()], [24; 2]);
    assert!(chunks.iter().all(|chunk| *world.chunk(chunk.pos).unwrap() == *chunk));
}

#[test]
fn a_job_carries_on_from_a_rim_with_nothing_doubled_or_missing() {
    let world = end();
    let area = ChunkArea::new(-3, -2, 6, 4);
    let is_first = |pos: ChunkPos| pos.x + pos.z < 0;
    let first = world.chunks(area).unwrap().stage(Stage::Lit).only(&is_first).with_rim().collect().unwrap();
    let mut stored = Stored(first.into_iter().map(|chunk| (chunk.pos, chunk)).collect());
    for (&pos, chunk) in &stored.0 {
        assert_eq!(status(chunk) == ChunkStatus::Full, area.contains(pos) && is_first(pos));
        let least = ChunkArea::single(pos).grow(1).positions().map(|pos| stored.status(pos)).min().unwrap();
        match status(chunk) {
            ChunkStatus::Full => assert!(least >= ChunkStatus::InitializeLight),
            ChunkStatus::Carvers => assert!(chunk.light.is_none()),
            _ => assert!(least >= ChunkStatus::Carvers),
        }
    }
    let rest = world.chunks(area).unwrap().stage(Stage::Lit).over(&stored).collect().unwrap();
    assert!(rest.iter().all(|chunk| stored.status(chunk.pos) != ChunkStatus::Full));
    stored.0.extend(rest.into_iter().map(|chunk| (chunk.pos, chunk)));

    let whole = world.chunks(area).unwrap().stage(Stage::Lit).with_rim().collect().unwrap();
    assert_eq!(whole.len(), stored.0.len());
    for chunk in whole {
        let pieced = &stored.0[&chunk.pos];
        assert!(pieced.blocks().eq(chunk.blocks()) && status(pieced) == status(&chunk), "{}", chunk.pos);
        assert!(status(&chunk) != ChunkStatus::Full || pieced.light == chunk.light, "{}", chunk.pos);
    }
}

#[test]
fn another_order_gives_other_blocks() {
    let world = end();
    let order = Vec::from_iter(ChunkArea::new(-1, -1, 3, 3).positions());
    let middle = |order: Vec<ChunkPos>| world.decorate_in_order(order).unwrap().swap_remove(12);
    let [forward, backward] = [order.clone(), order.into_iter().rev().collect()].map(middle);
    assert_eq!((forward.pos, status(&forward)), (ChunkPos::new(0, 0), ChunkStatus::Features));
    assert!(forward.states() != backward.states());
}

#[test]
fn a_feature_is_placed_where_its_tries_are_foreseen() {
    let world = end();
    let area = ChunkArea::new(20, 20, 8, 8);
    let chunks = world.chunks(area).unwrap().collect().unwrap();
    let placed = Vec::from_iter(chunks.iter().flat_map(|chunk| chunk.records.as_ref().unwrap().features.clone()));
    let foreseen = world.feature_tries("islet", area).unwrap().into_iter().map(|it| {
        let [x, z] = it.column.unwrap();
        ("minecraft:islet".to_owned(), BlockPos::new(x, it.y.unwrap(), z))
    });
    assert!(placed.len() > 2 && foreseen.eq(placed));
    assert_eq!(world.feature_tries("piles", area).unwrap().len(), area.len());
    assert_eq!(world.feature_tries("desert_well", area).unwrap(), []);
}

#[test]
fn an_old_release_a_jar_without_biomes_and_a_pack_of_numbered_blocks_are_refused() {
    let check = |world: World| world.chunks(ChunkArea::new(0, 0, 1, 1)).unwrap().check().unwrap_err();
    let old = World::builder().game(Game::java(1, 19, 2)).build().unwrap();
    assert!(matches!(check(old), WorldError::OnlyBareLand(_)));
    let nether = end().to_builder().dimension(Dimension::Nether).build().unwrap();
    assert!(nether.chunk(ChunkPos::default()).is_none());
    assert!(check(nether).to_string().contains("nether_wastes"));
    let with_pack = end().to_builder().pack(Pack::parse("gems.toml", "format = 1").unwrap()).build().unwrap();
    assert!(check(with_pack).to_string().contains("gems.toml holds rules for numbered blocks"));
}
