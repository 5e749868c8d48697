use serde_json::json;
use worldloom_model::{Block, BlockPos, ChunkArea, ChunkPos, Dimension, Game, compound};
use worldloom_save::{ChunkEncoder, Format};
use worldloom_world::World;

use crate::support::Sandbox;
use crate::worlds::blocks_of;

const AREA: &str = "--area 4064,4064,64,64";

/// A sandbox with a save called `world`.
fn with_world() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate --game java-1.6 --seed 7 {AREA} -o world")).ok();
    sandbox
}

#[test]
fn an_untouched_save_is_its_seeds_and_is_only_read() {
    let sandbox = with_world();
    sandbox.forget_recipe("world");
    let before = sandbox.files("world");
    let report = sandbox.run("verify world/level.dat").ok().stdout();
    assert!(report.contains(&format!("{} chunks untouched", sandbox.chunks("world").len())));
    assert!(report.contains("is of seed 7 in java-1.6.4. No player's change"));
    assert!(sandbox.run("verify world --seed 8").exits(1).stdout().contains("NOT of seed 8"));
    sandbox.run("verify world --game beta-1.7.3").exits(1);
    assert!(sandbox.files("world") == before);
}

#[test]
fn one_mined_ore_and_one_placed_block_are_found() {
    let (sandbox, mine) = (with_world(), ChunkPos::new(255, 255));
    let chunks = sandbox.chunks("world");
    let ore = blocks_of(mine).find(|pos| chunks[&mine].block(*pos) == Block::IRON_ORE).unwrap();
    let at = |pos: BlockPos| json!([pos.x, pos.y, pos.z]);
    for block in [Block::COBBLESTONE, Block::SAND, Block::LOG, Block::WATER] {
        let placed = BlockPos::new(4100, 120, 4100);
        sandbox.build("world", &[(ore, Block::AIR), (placed, block)]);
        let changed = &sandbox.run("verify world --json --map map.png").ok().json()["changed_chunks"];
        assert_eq!(changed.as_array().unwrap().len(), 2, "{block:?}");
        assert_eq!(changed[0]["blocks"], json!([{ "at": at(ore), "save": "air", "seed": "iron_ore" }]));
        assert_eq!([&changed[1]["chunk"], &changed[1]["blocks"][0]["at"]], [&json!([256, 256]), &at(placed)]);
    }
    assert!(sandbox.read("map.png").starts_with(b"\x89PNG"));
}

/// Populates the save afresh as for a player who walks north-west. The `lost` window keeps its flag but not its blocks.
fn populate_in_reverse(sandbox: &Sandbox, lost: Option<ChunkPos>) {
    let game = Game::java(1, 6, 4);
    let stored = sandbox.chunks("world");
    let world = World::builder().game(game).seed(7).build().unwrap();
    let mut patch = world.patch(stored.keys().copied()).unwrap();
    let windows = stored.values().rev().filter(|chunk| chunk.populated && Some(chunk.pos) != lost);
    patch.populate(&windows.map(|chunk| chunk.pos).collect::<Vec<_>>());
    let encoder = ChunkEncoder::new(game, Format::Anvil, Dimension::Overworld);
    for (pos, before) in &stored {
        let mut chunk = patch.get(*pos).unwrap().clone();
        chunk.populated = before.populated;
        sandbox.put("world", *pos, &encoder.encode(&chunk));
    }
}

/// Mines an iron ore that has stone or iron on all sides, and asserts that `verify` finds that change alone.
#[track_caller]
fn assert_mined_ore_is_found(sandbox: &Sandbox, mine: ChunkPos) {
    let chunk = &sandbox.chunks("world")[&mine];
    let is_rock = |pos: BlockPos| pos.chunk() == mine && matches!(chunk.block(pos), Block::STONE | Block::IRON_ORE);
    let is_buried_ore =
        |pos: &BlockPos| chunk.block(*pos) == Block::IRON_ORE && pos.neighbours().into_iter().all(is_rock);
    let ore = blocks_of(mine).find(is_buried_ore).unwrap();
    sandbox.build("world", &[(ore, Block::AIR)]);
    let changed = &sandbox.run("verify world --json").ok().json()["changed_chunks"];
    assert_eq!(changed.as_array().unwrap().len(), 1);
    assert_eq!([&changed[0]["count"], &changed[0]["blocks"][0]["at"]], [&json!(1), &json!([ore.x, ore.y, ore.z])]);
}

#[test]
fn a_flagged_window_without_ores_is_no_players_work() {
    let sandbox = with_world();
    let lost = ChunkPos::new(255, 255);
    populate_in_reverse(&sandbox, Some(lost));
    let report = sandbox.run("verify world --json").ok().json();
    assert_eq!(report["changed_chunks"], json!([]));
    assert_eq!(report["dimensions"]["overworld"]["findings"]["unfinished"], 4);
    assert_mined_ore_is_found(&sandbox, lost);
}

#[test]
fn a_structure_that_we_do_not_expect_is_no_players_work() {
    let sandbox = with_world();
    sandbox.run(&format!("generate --game java-1.6 --seed 7 {AREA} --no-structures -o plain")).ok();
    sandbox.write("world/worldloom.json", sandbox.read("plain/worldloom.json"));
    let report = sandbox.run("verify world --json").ok().json();
    assert_eq!(report["changed_chunks"], json!([]));
    assert!(report["dimensions"]["overworld"]["findings"]["unexplained"].as_u64().unwrap() > 0);
    assert!(sandbox.run("verify world").ok().stdout().contains("digging cannot be told"));
    assert_mined_ore_is_found(&sandbox, ChunkPos::new(255, 255));
}

#[test]
fn another_order_is_no_players_work() {
    let sandbox = with_world();
    populate_in_reverse(&sandbox, None);
    let report = sandbox.run("verify world --json").ok().json();
    assert_eq!(report["changed_chunks"], json!([]));
    assert!(report["dimensions"]["overworld"]["findings"]["order"].as_u64().unwrap() > 8);
}

#[test]
fn land_of_another_version_or_seed_is_told_apart() {
    let sandbox = with_world();
    sandbox.run(&format!("generate --game beta-1.7.3 --format anvil --seed 7 {AREA} -o beta")).ok();
    sandbox.run(&format!("generate --game java-1.6 --seed 8 {AREA} -o other")).ok();
    let (old, alien) = (ChunkArea::new(254, 254, 2, 1), ChunkPos::new(257, 257));
    old.positions().for_each(|pos| sandbox.put("world", pos, &sandbox.stored("beta")[&pos]));
    sandbox.put("world", alien, &sandbox.stored("other")[&alien]);
    let report = sandbox.run("verify world --json").ok().json();
    let games: Vec<_> = report["other_chunks"].as_array().unwrap().iter().map(|it| it["game"].as_str()).collect();
    assert_eq!((games, &report["changed_chunks"]), (vec![Some("beta-1.7.3"), Some("beta-1.7.3"), None], &json!([])));
}

#[test]
fn oddities_are_read() {
    let sandbox = with_world();
    let clean = sandbox.run("verify world --json").ok().json();
    let region = sandbox.read("world/region/r.7.7.mca");
    sandbox.write("world/region/r.7.7.mca", &region[..=region.iter().rposition(|byte| *byte != 0).unwrap() + 4]);
    sandbox.write("world/region/r.0.0.mca", "");
    sandbox.write("world/region/r.7.7.mcr", "left from before Anvil");
    sandbox.copy("world", "Où ça/monde n° 1");
    assert_eq!(sandbox.run("verify 'Où ça/monde n° 1' --json").ok().json(), clean);
}

#[test]
fn damage_is_named_or_skipped() {
    let sandbox = with_world();
    sandbox.write("world/region/r.7.7.mca", &sandbox.read("world/region/r.7.7.mca")[..20_000]);
    sandbox.run("verify world").refused("r.7.7.mca: chunk (").says("--skip-damaged");
    sandbox.write("world/region/r.7.7.mca", "Dear diary, ".repeat(1000));
    sandbox.run("verify world").refused("r.7.7.mca: chunk (224, 224) is damaged");
    let report = sandbox.run("verify world --skip-damaged --json").ok().says("skipped").json();
    assert_eq!((report["skipped"].as_array().unwrap().len(), &report["changed_chunks"]), (1024, &json!([])));
    sandbox.write("world/level.dat", &sandbox.read("world/level.dat")[..100]);
    sandbox.run("verify world --skip-damaged").refused("level.dat is damaged");
    sandbox.run("verify nowhere").refused("nowhere");
}

/// A console that has been updated keeps the End of its first release.
#[test]
fn an_older_end_does_not_overrule_the_release_of_the_tags() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --game console --seed 7 --dimension end --area 0,0,48,48 -o world").ok();
    sandbox.forget_recipe("world");
    let tags = compound! { "version" => 19133, "RandomSeed" => 7_i64, "XZSize" => 54, "ConsoleDataVersion" => 510 };
    sandbox.write("world/level.dat", worldloom_save::nbt::write(&compound! { "Data" => tags }));
    let report = sandbox.run("verify world --json").json();
    assert_eq!([&report["game"], &report["changed_chunks"]], [&json!("console-tu46"), &json!([])]);
}
