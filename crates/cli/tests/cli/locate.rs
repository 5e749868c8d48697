use serde_json::{Value, json};

use crate::support::{places, run};

fn has_chunk_of(line: &str, x: i32, z: i32) -> bool {
    places(&format!("{line} --center {x},{z} --radius 64"))
        .iter()
        .any(|place| place["chunk"] == json!([x >> 4, z >> 4]))
}

#[test]
fn bamboo_moves_the_strongholds_of_1_16() {
    assert!(has_chunk_of("stronghold --seed 14916203336864 --game java-1.15.2", -9952, -4368));
    assert!(has_chunk_of("stronghold --seed 14916203336864 --game java-1.16.1", -10296, -4584));
    assert!(!has_chunk_of("stronghold --seed 14916203336864 --game java-1.16.1", -9952, -4368));
}

#[test]
fn an_old_world_has_three_strongholds_with_portal_rooms() {
    let found = places("stronghold --game java-1.3 --seed 3242430256368265153 --center 0,0");
    let positions: Vec<_> = found.iter().map(|place| json!([place["x"], place["z"]])).collect();
    assert_eq!(positions, [json!([-588, 436]), json!([724, 500]), json!([4, -972])]);
    assert!(found.iter().all(|place| place["landmark"][1].as_i64().unwrap() < 64));
}

#[test]
fn a_river_beside_the_well_does_not_stop_a_village() {
    assert!(has_chunk_of("village --game java-1.8.9 --seed 546868080", 36, 676));
}

#[test]
fn attempts_that_fail_their_gate_are_no_results() {
    assert!(!has_chunk_of("village --game java-1.19 --seed 129537913620", -1264, 176));
    let cities = "end_city --game java-1.16.1 --seed -2756212613780611164";
    assert!(!has_chunk_of(cities, 370304, -7984));
    assert_eq!(places(cities).len(), 10);
}

#[test]
fn a_rare_biome_is_found_in_a_wide_area() {
    let world = "--game java-1.12 --seed 7540332306713543803";
    let found = places(&format!("mushroom_fields {world} --radius 100000 --limit 20"));
    assert_eq!(found.len(), 20);
    let at = format!("{},64,{}", found[0]["x"], found[0]["z"]);
    assert_eq!(
        run(&format!("info {world} --at {at} --radius 16 --json")).ok().json()["at"]["biome"],
        "mushroom_fields"
    );
}

#[test]
fn a_cave_biome_is_sought_at_a_stated_depth() {
    let line = "deep_dark --game java-1.20 --seed 1 --limit 1";
    run(&format!("locate {line}")).ok().says("at y -48");
    assert_eq!(places(line)[0]["y"], -48);
    assert_eq!(places(&format!("{line} --y -20"))[0]["y"], -20);
}

#[test]
fn the_nearest_of_each_kind_are_the_first_of_a_whole_area_on_any_number_of_threads() {
    let line = "village swamp_hut desert --game java-1.16 --seed 7 --center 3000,-500";
    let all = places(&format!("{line} --radius 6000 --threads 3"));
    assert!(all.len() > 50 && all.is_sorted_by_key(|place| place["distance"].as_u64()));
    for (option, each) in [("", 1), ("--limit 3", 3)] {
        let is_early = |at: &usize| all[..*at].iter().filter(|it| it["kind"] == all[*at]["kind"]).count() < each;
        let nearest: Vec<_> = (0..all.len()).filter(is_early).map(|at| all[at].clone()).collect();
        assert_eq!(places(&format!("{line} --threads 1 {option}")), nearest);
    }
}

#[test]
fn what_depends_on_terrain_that_we_lack_is_an_estimate() {
    let exact = |line: &str| places(&format!("{line} --seed 5 --limit 1"))[0]["exact"].clone();
    assert_eq!(exact("desert_pyramid --game java-1.16"), true);
    assert_eq!(exact("desert_pyramid --game java-1.20"), true);
    assert_eq!(exact("desert_pyramid --game java-26.3"), false);
    assert_eq!(exact("mansion --game java-1.16"), false);
    assert_eq!(exact("slime_chunk --game java-1.20"), true);
    assert_eq!(exact("slime_chunk --game bedrock-26.50"), false);
}

#[test]
fn pieces_come_with_their_boxes() {
    let village = &places("village --game java-1.6 --seed 42 --pieces --limit 1 --center 0,0")[0];
    assert!(village["pieces"].as_array().unwrap().len() > 3);
    assert_eq!(village["pieces"][0]["box"][0], village["chunk"][0].as_i64().unwrap() * 16 + 2);
}

#[test]
fn chests_and_spawners_come_from_the_blocks() {
    let world = "--game java-1.6 --seed 42 --area 2000,2000,256,256";
    let dungeon = &places(&format!("dungeon {world}"))[0];
    let at = format!("{},{},{}", dungeon["x"], dungeon["y"], dungeon["z"]);
    assert!(
        run(&format!("info {world} --at {at} --json")).ok().json()["at"]["block"].as_str().unwrap().contains("spawner")
    );
    assert!(["Zombie", "Skeleton", "Spider"].contains(&dungeon["mob"].as_str().unwrap()));

    let mut chests = places(&format!("chest {world}"));
    let all = chests.len();
    chests.retain(|chest| chest["items"].as_array().unwrap().iter().any(|slot| slot["item"] == "bread"));
    assert!((1..all).contains(&chests.len()));
    assert_eq!(places(&format!("chest --item bread {world}")), chests);
}

#[test]
fn a_ravine_is_open_at_its_middle() {
    let world = "--game java-1.6 --seed 42";
    let ravine = &places(&format!("ravine {world} --center 5000,0 --limit 1"))[0];
    let at = format!("{},{},{}", ravine["x"], ravine["y"], ravine["z"]);
    assert_eq!(run(&format!("info {world} --at {at} --radius 16 --json")).ok().json()["at"]["block"], "air");
}

#[test]
fn a_kind_finds_its_own_dimension() {
    run("locate fortress --game java-1.16 --seed 1").ok().says("nether");
    run("locate fortress --game java-1.16 --seed 1 --dimension overworld").refused("--dimension nether");
}

#[test]
fn what_a_game_lacks_is_refused_by_name() {
    run("locate monument --game java-1.7 --seed 1").refused("monument");
    run("locate cherry_grove --game java-1.19 --seed 1").refused("cherry_grove");
    run("locate dungeon --game java-1.16 --seed 1").refused("blocks");
    run("locate village --seed 1 --no-structures").refused("switched off");
    run("locate vilage --seed 1").refused("did you mean village?");
    run("locate village --seed 1 --item diamond").refused("chest");
}

#[test]
fn info_counts_what_locate_lists() {
    let world = "--game java-1.16 --seed 7 --radius 2000";
    let info = run(&format!("info {world} --json")).ok().json();
    assert_eq!(info["statistics"]["structures"]["village"], places(&format!("village {world}")).len());
    assert_eq!(info["spawn_exact"], false);
    assert!(info["layers"].as_array().unwrap().contains(&json!("shore 1:16")));
}

#[test]
fn the_default_game_points_to_the_late_consoles() {
    let opening = |line| run(line).ok().stderr().lines().next().unwrap().to_owned();
    assert!(opening("locate slime_chunk --seed 1").contains("console-late"));
    assert!(!opening("locate slime_chunk --seed 1 --game console").contains("console-late"));
}

/// A player found the first in the game. Saves record the others.
#[test]
fn monuments_and_temples_read_the_biomes_that_their_release_reads() {
    assert!(has_chunk_of("monument --game java-1.13.1 --seed 6546194431633768665", -2368, -288));
    assert!(!has_chunk_of("monument --game java-1.12.2 --seed 6546194431633768665", -2368, -288));
    assert!(has_chunk_of("swamp_hut --game java-1.12.2 --seed -1755410669992578821", -108 * 16, 4 * 16));
    assert!(has_chunk_of("igloo --game java-1.12.2 --seed -3963031866472288381", 176 * 16, 130 * 16));
    assert!(has_chunk_of("desert_pyramid --game java-1.8.1 --seed 6342744765324463243", 331 * 16, 8 * 16));
}

#[test]
fn the_badlands_plateau_changes_in_1_16_2() {
    let is_wooded = |game: &str| {
        let info = run(&format!("info --game {game} --seed 0 --at=-1016,64,-1912 --radius 16 --json")).ok().json();
        info["at"]["biome"] == "wooded_badlands"
    };
    assert_eq!(["java-1.15.2", "java-1.16.1", "java-1.16.2"].map(is_wooded), [false, false, true]);
}

#[test]
fn a_beta_stronghold_has_no_portal_room_to_dig_to() {
    let found = run("locate stronghold --game beta-1.8 --seed=-6206363164443633567").ok().stdout();
    assert!(found.contains("first piece at 740, 47, 164") && !found.contains("portal"), "{found}");
}

/// The game's own loot, from a save of the Beta 1.8.1 server.
#[test]
fn a_beta_mineshaft_has_the_games_chest() {
    let chests = places("chest --game beta-1.8 --seed=-7897898425716647272 --area=-74,275,1,1");
    let chest = chests.iter().find(|chest| chest["y"] == 27).unwrap();
    let stacks = chest["items"].as_array().unwrap().iter().map(|it| json!([it["slot"], it["id"], it["count"]]));
    let expected = json!([[1, 297, 2], [6, 263, 8], [12, 263, 6], [25, 362, 4], [26, 263, 5]]);
    assert_eq!(stacks.collect::<Value>(), expected);
}

/// Saves of 1.12.2 and 1.10.2 record these, each on the lowest ground that will do.
#[test]
fn old_end_cities_stand_on_lower_ground() {
    assert!(has_chunk_of("end_city --game java-1.12.2 --seed=-4188859326978287012", 16, 81 * 16));
    assert!(has_chunk_of("end_city --game java-1.10.2 --seed=-8257963610975899137", -39 * 16, 63 * 16));
}
