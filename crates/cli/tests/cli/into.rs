use std::fs::{self, File};

use worldloom_model::{Block, BlockPos, ChunkArea, ChunkPos, compound};

use crate::support::Sandbox;
use crate::worlds::{assert_same_land, blocks_of};

/// Both lie about a corner of four regions.
const SMALL: &str = "--area 4064,4080,48,32";
const LARGE: &str = "--area 4000,4000,176,192";

/// A sandbox with the save `old` of the small area, and `whole` of the large one.
fn old_and_whole(world: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {world} {SMALL} -o old")).ok();
    sandbox.run(&format!("generate {world} {LARGE} -o whole")).ok();
    sandbox
}

#[test]
fn no_seam_shows_and_untouched_chunks_stay_byte_for_byte() {
    for world in ["--game java-1.6 --seed 7", "--game beta-1.7.3 --seed 404"] {
        let sandbox = old_and_whole(world);
        let before = sandbox.stored("old");
        let done = sandbox.run(&format!("generate --into old {LARGE} --json")).ok().json();
        let after = sandbox.stored("old");
        assert_same_land(&sandbox.chunks("old"), &sandbox.chunks("whole"));
        assert_eq!(done["new_chunks"], after.len() - before.len());
        let changed: Vec<_> = before.keys().filter(|pos| before[pos] != after[pos]).collect();
        assert!(done["changed_chunks"] == changed.len());
        assert!(!changed.iter().any(|pos| ChunkArea::new(254, 255, 3, 2).grow(1).contains(**pos)));

        let files = sandbox.files("old");
        sandbox.run(&format!("generate --into old {LARGE}")).ok().says("no land is missing");
        assert!(sandbox.files("old") == files);
    }
}

#[test]
fn what_a_pack_adds_is_added_once() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs/wildwoods.toml");
    let sandbox = old_and_whole(&format!(
        "--game java-1.6 --seed 7 --pack '{pack}' --pack '{}'",
        pack.replace("wildwoods", "gemstones")
    ));
    sandbox.run("generate --into old --area 4032,4048,96,96").ok();
    sandbox.run(&format!("generate --into old {LARGE}")).ok();
    assert_same_land(&sandbox.chunks("old"), &sandbox.chunks("whole"));
    sandbox.run(&format!("generate --into old {LARGE}")).ok().says("no land is missing");
}

#[test]
fn the_spawn_area_is_made_in_the_games_order() {
    let sandbox = Sandbox::new();
    let world = "--game java-1.2 --seed 3 --spawn 0,0";
    sandbox.run(&format!("generate {world} --area 256,0,16,16 -o old")).ok();
    sandbox.run(&format!("generate {world} --area 96,0,176,16 -o whole")).ok();
    sandbox.run("generate --into old --area 96,0,176,16").ok();
    assert_same_land(&sandbox.chunks("old"), &sandbox.chunks("whole"));
}

#[test]
fn a_region_that_was_cut_out_comes_back() {
    let sandbox = old_and_whole("--game java-1.6 --seed 7");
    sandbox.copy("whole", "cut");
    sandbox.forget_recipe("cut");
    fs::remove_file(sandbox.path("cut/region/r.7.7.mca")).unwrap();
    sandbox.run(&format!("generate --into cut {LARGE}")).ok();
    assert_same_land(&sandbox.chunks("cut"), &sandbox.chunks("whole"));
}

#[test]
fn no_block_of_a_player_is_overwritten() {
    let sandbox = old_and_whole("--game java-1.6 --seed 7");
    let (old, whole) = (sandbox.chunks("old"), sandbox.chunks("whole"));
    // Wherever a missing window would place something. Ores replace stone, and lakes anything.
    let reached =
        old.values().flat_map(|it| blocks_of(it.pos).filter(|pos| it.block(*pos) != whole[&it.pos].block(*pos)));
    let chosen = |pos: BlockPos| if old[&pos.chunk()].block(pos) == Block::AIR { Block::STONE } else { Block::DIRT };
    let built: Vec<_> = reached.step_by(7).map(|pos| (pos, chosen(pos))).collect();
    let built: Vec<_> = built.into_iter().filter(|(pos, block)| old[&pos.chunk()].block(*pos) != *block).collect();
    sandbox.build("old", &built);
    let marked = built[0].0.chunk();
    sandbox.retag("old", marked, compound! { "FromAMod" => 7, "InhabitedTime" => 99_i64 });

    sandbox.run(&format!("generate --into old {LARGE}")).ok();
    let new = sandbox.chunks("old");
    assert!(built.len() > 1000);
    assert_eq!(built.iter().find(|(pos, block)| new[&pos.chunk()].block(*pos) != *block), None);
    let tags = format!("{:?}", sandbox.stored("old")[&marked].tags().unwrap());
    assert!(tags.contains(r#""FromAMod": Int(7)"#) && tags.contains("Long(99)"));
}

#[test]
fn a_refusal_or_a_dry_run_writes_nothing() {
    let sandbox = old_and_whole("--game java-1.6 --seed 7");
    sandbox.write("old/session.lock", "☃");
    for name in ["upgraded", "reseeded"] {
        sandbox.copy("old", name);
    }
    sandbox.retag("upgraded", ChunkPos::new(257, 257), compound! { "V" => 1_i8 });
    sandbox.run(&format!("generate --game java-1.6 --seed 8 {SMALL} -o other")).ok();
    sandbox.write("reseeded/level.dat", sandbox.read("other/level.dat"));
    let before = sandbox.files("");

    let into = |rest: &str| sandbox.run(&format!("generate {LARGE} --into {rest}"));
    into("old --dry-run").ok().says("would add");
    into("old --seed 8").refused("--seed contradicts");
    into("old --game beta-1.7.3").refused("would not join");
    into("reseeded").refused("would not join");
    into("upgraded").refused("upgraded by a newer game (java-1.7");
    let lock = File::open(sandbox.path("old/session.lock")).unwrap();
    lock.lock().unwrap();
    into("old").refused("session.lock is locked");
    drop(lock);
    assert!(sandbox.files("") == before);
    into("old").ok();
    assert_eq!(sandbox.read("old/session.lock").len(), 8);
}

#[test]
fn a_save_of_java_1_8_takes_only_the_land_of_its_own_series() {
    let sandbox = old_and_whole("--game java-1.8 --seed 7");
    sandbox.run(&format!("generate --into old {LARGE} --game java-1.7")).refused("upgraded by a newer game (java-1.8");
    sandbox.run(&format!("generate --into old {LARGE}")).ok();
    assert_same_land(&sandbox.chunks("old"), &sandbox.chunks("whole"));
}

#[test]
fn damage_stops_it_or_is_left_alone() {
    let sandbox = old_and_whole("--game java-1.6 --seed 7");
    sandbox.write("old/region/r.7.7.mca", "not a region");
    sandbox.run(&format!("generate --into old {LARGE}")).refused("r.7.7.mca is damaged");
    sandbox.run(&format!("generate --into old {LARGE} --skip-damaged")).ok().says("skipped");
    assert_eq!(sandbox.read("old/region/r.7.7.mca"), b"not a region");
    fs::remove_file(sandbox.path("old/region/r.7.7.mca")).unwrap();
    assert!(sandbox.chunks("old")[&ChunkPos::new(260, 260)].populated);
}
