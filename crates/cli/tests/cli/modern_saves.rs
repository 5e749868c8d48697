//! Saves of today's Java: `generate`, `--into` and `verify`, in the End of a jar that the test writes.

use std::collections::BTreeMap;
use std::fs;

use worldloom_model::{Block, BlockPos, Chunk, ChunkPos, ChunkStatus, Compound, Dimension, Game, compound};
use worldloom_save::{PalettedEncoder, Save, StoredChunk};

use crate::support::Sandbox;

const WORLD: &str = "--game java-26.2 --seed 7 --jar jar --dimension end";
const INTO: &str = "generate --jar jar --dimension end --into";
const REGIONS: &str = "dimensions/minecraft/the_end/region";
const SMALL: &str = "--area 0,0,32,32";
const LARGE: &str = "--area -48,-16,112,80";

/// Heaps that land on those of earlier chunks, so that any change of order shows.
const HEAPS: &str = r#"{"feature": {"type": "simple_block", "config": {"to_place":
        {"type": "simple_state_provider", "state": {"Name": "moss_block"}}}},
    "placement": [{"type": "count", "count": 90}, {"type": "random_offset", "y_spread": 0,
        "xz_spread": {"type": "uniform", "min_inclusive": -16, "max_inclusive": 16}},
        {"type": "heightmap", "heightmap": "OCEAN_FLOOR"}]}"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("jar/version.json", r#"{"id": "26.2"}"#);
    sandbox.write("jar/data/minecraft/worldgen/placed_feature/heaps.json", HEAPS);
    for biome in ["the_end", "end_highlands", "end_midlands", "end_barrens", "small_end_islands"] {
        let path = format!("jar/data/minecraft/worldgen/biome/{biome}.json");
        sandbox.write(&path, r#"{"temperature": 0.5, "carvers": [], "features": [["heaps"]]}"#);
    }
    sandbox
}

fn chunks(sandbox: &Sandbox, save: &str) -> BTreeMap<ChunkPos, Chunk> {
    Save::open(sandbox.path(save)).unwrap().chunks(Dimension::End).unwrap()
}

fn status(chunk: &Chunk) -> ChunkStatus {
    chunk.records.as_ref().unwrap().status
}

fn stored(sandbox: &Sandbox, save: &str, pos: ChunkPos) -> StoredChunk {
    Save::open(sandbox.path(save)).unwrap().region(Dimension::End, pos.region()).unwrap().stored(pos).unwrap().unwrap()
}

fn put(sandbox: &Sandbox, save: &str, pos: ChunkPos, chunk: &StoredChunk) {
    let mut region = Save::open(sandbox.path(save)).unwrap().region(Dimension::End, pos.region()).unwrap();
    region.insert(pos, chunk).unwrap();
    fs::write(region.path(), region.as_bytes()).unwrap();
}

fn change_tags(sandbox: &Sandbox, save: &str, pos: ChunkPos, tags: Compound) {
    let mut root = stored(sandbox, save, pos).tags().unwrap();
    root.extend(tags);
    put(sandbox, save, pos, &StoredChunk::from_tags(&root));
}

#[test]
fn land_added_in_steps_is_that_of_one_run_and_finished_chunks_keep_their_bytes() {
    let sandbox = sandbox();
    sandbox.run(&format!("generate {WORLD} {SMALL} -o old")).ok().says("Java Edition 26.2");
    sandbox.run(&format!("generate {WORLD} {LARGE} -o whole")).ok();
    let finished = stored(&sandbox, "old", ChunkPos::new(1, 1));
    let (files, count) = (sandbox.files("old"), chunks(&sandbox, "old").len());
    let planned = sandbox.run(&format!("{INTO} old {LARGE} --dry-run --json")).ok().json();
    assert!(sandbox.files("old") == files);
    sandbox.run(&format!("{INTO} old {LARGE}")).ok();

    let (pieced, whole) = (chunks(&sandbox, "old"), chunks(&sandbox, "whole"));
    assert!(pieced == whole);
    assert!(planned["finished_chunks"] == 7 * 5 - 4 && planned["new_chunks"] == whole.len() - count);
    assert_eq!(stored(&sandbox, "old", ChunkPos::new(1, 1)), finished);
    sandbox.run(&format!("{INTO} old {LARGE}")).ok().says("no land is missing");
    sandbox.run(&format!("{INTO} old {LARGE} --game java-1.6")).exits(2);
}

#[test]
fn what_only_the_game_can_finish_is_left_alone() {
    let sandbox = sandbox();
    sandbox.run(&format!("generate {WORLD} {SMALL} -o old")).ok();
    sandbox.copy("old", "blended");
    let outdated = ChunkPos::new(2, 1);
    change_tags(&sandbox, "old", outdated, compound! { "DataVersion" => 4790 });
    let before = stored(&sandbox, "old", outdated);
    let done = sandbox.run(&format!("{INTO} old {LARGE} --json")).ok().says("left to the game").json();
    assert_eq!(stored(&sandbox, "old", outdated), before);
    let after = chunks(&sandbox, "old");
    assert_eq!(done["finished_chunks"], after.values().filter(|it| status(it) == ChunkStatus::Full).count() - 4);
    assert!(done["left_chunks"].as_u64() >= Some(7) && status(&after[&ChunkPos::new(-3, 0)]) == ChunkStatus::Full);

    let old_land = compound! { "blending_data" => compound! { "min_section" => 0 } };
    change_tags(&sandbox, "blended", ChunkPos::new(0, 0), old_land);
    assert_eq!(sandbox.run(&format!("{INTO} blended {LARGE} --json")).ok().json()["new_chunks"], 0);
}

#[test]
fn an_interrupted_circle_is_finished_and_shards_merge_into_it() {
    let sandbox = sandbox();
    let line = format!("generate {WORLD} --center 0,0 --radius 56 --circle");
    sandbox.run(&format!("{line} -o whole")).ok();
    let is_full = |x, z| chunks(&sandbox, "whole").get(&ChunkPos::new(x, z)).map(status) == Some(ChunkStatus::Full);
    assert_eq!([is_full(3, 0), is_full(2, 2), is_full(3, 3)], [true, true, false]);
    let regions = |save: &str| sandbox.files(&format!("{save}/{REGIONS}"));

    sandbox.copy("whole", "killed");
    fs::remove_file(sandbox.path(format!("killed/{REGIONS}/r.-1.0.mca"))).unwrap();
    sandbox.write("killed/worldloom-unfinished", "");
    sandbox.run(&format!("{INTO} killed")).ok().says("interrupted");
    assert!(regions("killed") == regions("whole"));

    for shard in [1, 3] {
        sandbox.run(&format!("{line} --shard {shard}/3 -o shard-{shard}")).ok();
    }
    sandbox.run("generate --merge shard-1 shard-3 -o merged").refused("unfinished: 2");
    sandbox.run(&format!("{line} --shard 2/3 -o shard-2")).ok();
    sandbox.run("generate --merge shard-2 shard-1 shard-3 -o merged").ok();
    assert!(regions("merged") == regions("whole"));
    assert_eq!(sandbox.read("merged/worldloom.json"), sandbox.read("whole/worldloom.json"));
}

#[test]
fn a_data_pack_goes_with_the_save() {
    let sandbox = sandbox();
    sandbox.write("pack/pack.mcmeta", r#"{"pack": {"description": "", "min_format": 1, "max_format": 999}}"#);
    sandbox.write("pack/data/minecraft/worldgen/placed_feature/heaps.json", HEAPS.replace("moss_block", "glowstone"));
    sandbox.write("pack/data/pack/function/greet.mcfunction", "say hello");
    sandbox.run(&format!("generate {WORLD} --area 48,48,16,16 --data-pack pack -o old")).ok();
    assert!(sandbox.files("old/datapacks/pack") == sandbox.files("pack"));
    sandbox.run(&format!("{INTO} old --area -48,-48,16,16")).ok().says("data pack file/pack");
    let chunks = chunks(&sandbox, "old");
    let has = |chunk: &Chunk, name: &str| chunk.states().unwrap().table().names().iter().any(|it| it.ends_with(name));
    assert!(has(&chunks[&ChunkPos::new(-3, -3)], "glowstone") && !chunks.values().any(|it| has(it, "moss_block")));
}

#[test]
fn verify_finds_a_hole_and_a_wall_whatever_the_order() {
    let sandbox = sandbox();
    sandbox.run(&format!("generate {WORLD} {SMALL} -o save")).ok();
    fs::remove_file(sandbox.path("save/worldloom.json")).unwrap();
    let verify = || sandbox.run("verify save --jar jar --dimension end --json");
    assert_eq!(verify().ok().json()["changed_chunks"], serde_json::json!([]));

    let mut chunk = chunks(&sandbox, "save").remove(&ChunkPos::new(1, 0)).unwrap();
    chunk.set_block(BlockPos::new(20, 40, 5), Block::AIR);
    chunk.set_block(BlockPos::new(21, 100, 5), Block::BOOKSHELF);
    let encoder = PalettedEncoder::new(Game::java(26, 2, 0), 7, Dimension::End, chunk.range(), |_| false).unwrap();
    put(&sandbox, "save", chunk.pos, &encoder.encode(&chunk).blocks);
    let changed = verify().ok().json()["changed_chunks"].take();
    let blocks = serde_json::json!([
        { "at": [20, 40, 5], "save": "air", "seed": "end_stone" },
        { "at": [21, 100, 5], "save": "bookshelf", "seed": "air" },
    ]);
    assert_eq!((changed.as_array().unwrap().len(), &changed[0]["blocks"]), (1, &blocks));
}
