//! World types, and the options that a game lacks.

use serde_json::{Value, json};

use crate::support::{Sandbox, run};

fn info(world: &str) -> Value {
    run(&format!("info --seed 404 --radius 64 --json {world}")).ok().json()
}

#[test]
fn an_option_that_the_game_lacks_is_refused() {
    for (world, words) in [
        ("--game console-late --type large-biomes", "has no large biomes"),
        ("--platform xbox360 --size large", "has no large worlds on the xbox360"),
        ("--game java-1.6 --size large", "has no world size"),
        ("--game java-1.6 --platform vita", "has no choice of platform"),
        ("--game bedrock --ocean-margin 2", "ocean margin"),
        ("--biome-scale medium", "has no biome scale"),
        ("--game console-late --floating-islands", "has no floating islands"),
        ("--game java-1.12 --biome desert", "has no single-biome worlds"),
        ("--game java-1.20 --type flat --biome desert", "has no one biome"),
        ("--game java-1.16 --biome cherry_grove", "has no biome cherry_grove"),
        ("--game java-1.6 --type amplified", "has no amplified worlds"),
    ] {
        run(&format!("info --seed 1 {world}")).refused(words);
    }
    run("info --game bedrock-1.18.0 --seed 2221503403").refused("the seed -2073463893");
    run("find --game bedrock-1.18.0 --seeds 0..9999999999 --where 'plains within 99'").refused("2147483648");
    run("biomes --seed 1 --radius 16 --bonus-chest --skip-damaged").ok();
}

#[test]
fn a_stored_option_passes_though_its_game_lacks_it() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size large --seed 1 --dimension overworld --area 2000,2000,16,16 -o world").ok();
    let recipe = String::from_utf8(sandbox.read("world/worldloom.json")).unwrap();
    let recipe = recipe.replace("wiiu", "ps3").replace("\"small\"", "\"large\"");
    sandbox.write("world/worldloom.json", recipe);
    let info = sandbox.run("info --save world --radius 16 --json").ok().json();
    assert_eq!([&info["platform"], &info["sizes"]["size"]], ["ps3", "large"]);

    let search = "find --game console-late --seeds 0..50 --where 'village within 300' --checkpoint state";
    let hits = sandbox.run(search).ok().stdout();
    let state = String::from_utf8(sandbox.read("state")).unwrap();
    sandbox.write("state", state.replace("type default", "type large-biomes"));
    sandbox.run(&format!("{search} --type large-biomes -o hits.txt")).ok();
    assert_eq!(sandbox.read("hits.txt"), hits.as_bytes());
}

#[test]
fn a_single_biome_world_has_that_biomes_structures_and_the_usual_nether() {
    // From 1.18 the land is the default world's, and no pyramid stands where it lies below the sea.
    for (game, pyramids) in [("java-1.13", 4), ("java-1.17", 4), ("java-1.20", 1)] {
        let world = format!("--game {game} --type single-biome --biome desert");
        assert_eq!(info(&world)["statistics"]["biome_percent"], json!({ "desert": 100.0 }));
        let count = |kind: &str| {
            run(&format!("locate {kind} {world} --seed 404 --area 0,0,1024,1024 --json"))
                .ok()
                .stdout()
                .matches(kind)
                .count()
        };
        assert_eq!((count("desert_pyramid"), count("swamp_hut")), (pyramids, 0));
        let nether = |world: &str| run(&format!("biomes {world} --seed 404 --dimension nether --radius 200")).ok();
        assert!(nether(&world).bytes() == nether(&format!("--game {game}")).bytes());
        assert_eq!(run(&format!("find {world} --seeds 0..3 --where 'desert at 0,0'")).ok().stdout(), "0\n1\n2\n");
    }
}

#[test]
fn amplified_has_the_default_worlds_biomes() {
    let biomes =
        |kind: &str| run(&format!("biomes --game java-1.12 --type {kind} --seed 404 --center 0,0 --radius 500")).ok();
    assert!(biomes("amplified").bytes() == biomes("default").bytes());
}

#[test]
fn a_superflat_world_has_the_structures_of_its_preset() {
    for (world, kinds) in [
        ("--game java-1.7 --preset '2;7,2x3,2;1;'", "slime_chunk spawner chest spawn"),
        ("--game java-1.12 --type flat", "village slime_chunk spawner chest spawn"),
        (
            "--game java-1.8 --preset '3;minecraft:prismarine;24;mineshaft,oceanmonument'",
            "mineshaft monument slime_chunk spawner chest spawn",
        ),
        (
            "--game java-1.20 --preset '300*minecraft:deepslate;minecraft:plains;pillager_outpost'",
            "pillager_outpost slime_chunk spawn",
        ),
        ("--game java-1.20 --type flat", "village stronghold slime_chunk spawn"),
        ("--game bedrock --type flat", "slime_chunk spawn"),
    ] {
        let found: Vec<String> = serde_json::from_value(info(world)["kinds"].clone()).unwrap();
        assert_eq!(found.join(" "), kinds, "{world}");
    }
    let villages = |game: &str| {
        let line = format!("locate village --game {game} --seed 404 --preset '2;7,2x3,2;1;village(distance=12)'");
        run(&format!("{line} --area 0,0,576,576")).ok().stdout()
    };
    assert_eq!(villages("java-1.12"), villages("java-1.6"));
    run("info --seed 1 --game java-1.16 --preset '2;7;1;stronghold(count=9)'").refused("strongholds");
}
