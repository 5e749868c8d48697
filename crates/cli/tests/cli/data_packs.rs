//! `--data-pack` and `--jar`, with small packs of our own.

use serde_json::json;

use crate::support::Sandbox;

const WORLD: &str = "--game java-1.21.4 --seed 1";
const OFFSET: &str = "data/minecraft/worldgen/density_function/overworld/offset.json";

/// A pack that lifts all the land to about y 160.
pub(crate) fn write_plateau(sandbox: &Sandbox, folder: &str) {
    sandbox.write(&format!("{folder}/pack.mcmeta"), "{}");
    sandbox.write(&format!("{folder}/{OFFSET}"), "0.25");
}

/// A pack whose overworld is a checkerboard of its own biome and the desert, a chunk to a square.
pub(crate) fn write_glades(sandbox: &Sandbox, folder: &str) {
    let source = json!({ "type": "checkerboard", "scale": 0, "biomes": ["test:glade", "desert"] });
    let generator = json!({ "type": "noise", "settings": "overworld", "biome_source": source });
    let dimension = json!({ "type": "overworld", "generator": generator });
    sandbox.write(&format!("{folder}/pack.mcmeta"), "{}");
    sandbox.write(&format!("{folder}/data/minecraft/dimension/overworld.json"), dimension.to_string());
    sandbox.write(&format!("{folder}/data/test/worldgen/biome/glade.json"), r#"{"temperature": 0.5, "carvers": []}"#);
}

fn median_height(sandbox: &Sandbox, flags: &str) -> i16 {
    let mut heights = sandbox.run(&format!("heights {WORLD} --scale 256 --area 0,0,1280,1280 {flags}")).ok().heights();
    heights.sort_unstable();
    heights[12]
}

#[test]
fn packs_lie_over_the_jar_and_over_each_other() {
    let sandbox = Sandbox::new();
    write_plateau(&sandbox, "plateau");
    write_plateau(&sandbox, "lower");
    sandbox.write(&format!("lower/{OFFSET}"), "-0.25");
    write_plateau(&sandbox, "jar");
    sandbox.write("jar/version.json", r#"{"id": "1.21.4"}"#);
    for (flags, level) in [
        ("--data-pack plateau", 160),
        ("--data-pack plateau --data-pack lower", 96),
        ("--jar jar", 160),
        ("--jar jar --data-pack lower", 96),
    ] {
        let median = median_height(&sandbox, flags);
        assert!(median.abs_diff(level) < 8, "{flags} gave {median}");
    }
}

#[test]
fn a_packs_biomes_are_mapped_located_and_sought() {
    let sandbox = Sandbox::new();
    write_glades(&sandbox, "glades");
    let run = |line: &str| sandbox.run(&format!("{line} {WORLD} --data-pack glades"));
    let csv = run("biomes --scale 16 --area 0,0,32,16 --format csv").ok().stdout();
    assert_eq!(csv, "x,z,id,biome\n0,0,54,test_glade\n16,0,2,desert\n");
    assert_eq!(run("locate test:glade --center 24,8 --limit 1 --json").ok().json()["kind"], "test:glade");
    run("locate jungle").refused("no such biome");
    run("biomes --field erosion --radius 8").refused("data packs");
    let find = "find --game java-1.21.4 --data-pack glades --seeds 0..3 --where 'test:glade at 0,0'";
    assert_eq!(sandbox.run(find).ok().stdout(), "0\n1\n2\n");
}

#[test]
fn a_packs_structures_make_places_estimates() {
    let sandbox = Sandbox::new();
    sandbox.write("towers/pack.mcmeta", "{}");
    sandbox.write("towers/data/minecraft/worldgen/structure_set/strongholds.json", "{}");
    let found = sandbox.run(&format!("locate stronghold --limit 1 --json {WORLD} --data-pack towers"));
    assert_eq!(found.ok().says("strongholds.json changes structures").json()["exact"], false);
}

#[test]
fn what_cannot_be_run_is_refused_by_file_and_key() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("heights --seed 1 --area 0,0,4,4 {flags}"));
    write_plateau(&sandbox, "pack");
    run("--game java-1.6 --data-pack pack").refused("has no data packs");
    run("--game bedrock --data-pack pack").refused("has no data packs");
    run("--game java-1.21.4 --data-pack gone").refused("gone");
    sandbox.write("junk.zip", "not a zip");
    run("--game java-1.21.4 --data-pack junk.zip").refused("junk.zip: cannot be unzipped");
    sandbox.write(&format!("pack/{OFFSET}"), r#"{"type": "abs", "argument": {"type": "some_mod:wobble"}}"#);
    run("--game java-1.21.4 --data-pack pack").refused(&format!("pack/{OFFSET}: argument.type"));

    sandbox.write("jar/version.json", r#"{"id": "1.20.1"}"#);
    run("--game java-1.21.4 --jar jar").refused("name the jar of java-1.21.4");
    run("--game java-1.20.0 --jar jar").ok();
    run("--game java-1.6 --jar junk.zip").ok();
}
