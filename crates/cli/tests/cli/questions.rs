//! A player's questions: variants, ores, slices, and kinds of several dimensions.

use serde_json::Value;

use crate::support::{Sandbox, places, run};

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

#[test]
fn each_kind_is_sought_in_its_own_dimension() {
    let world = "--game java-1.16 --seed 7";
    let found = places(&format!("village fortress end_city {world} --center 8000,-1600"));
    assert_eq!(found.len(), 3);
    for (kind, dimension, center) in
        [("village", "overworld", "8000,-1600"), ("fortress", "nether", "1000,-200"), ("end_city", "end", "0,0")]
    {
        let alone = &places(&format!("{kind} {world} --center {center} --limit 1"))[0];
        assert!(found.contains(alone) && alone["dimension"] == dimension, "{kind}");
    }
    run(&format!("locate village fortress {world} --dimension overworld")).refused("has no fortress");
}

#[test]
fn a_biome_is_reported_inside_its_patch() {
    for game in ["java-1.12", "java-1.21"] {
        let world = format!("--game {game} --seed 7");
        let place = &places(&format!("desert {world} --center 0,0 --limit 1"))[0];
        let area = format!("{},{},9,9", number(&place["x"]) - 4, number(&place["z"]) - 4);
        assert_eq!(run(&format!("biomes {world} --scale 1 --area {area}")).ok().bytes(), [2; 81], "{game}");
    }
}

#[test]
fn veins_hold_all_of_an_ore_and_do_not_depend_on_the_area() {
    let world = "--game java-1.8 --seed 7";
    let veins = places(&format!("diamond_ore {world} --area 4000,4000,160,160"));
    let blocks = run(&format!("blocks {world} --height 16 --area 4000,4000,160,160")).ok();
    let ores = blocks.bytes().iter().filter(|id| **id == 56).count() as i64;
    // A vein across the area's edge counts whole, or not at all.
    assert!((veins.iter().map(|vein| number(&vein["blocks"])).sum::<i64>() - ores).abs() < ores / 10);
    for vein in &veins {
        let [x, y, z] = ["x", "y", "z"].map(|axis| number(&vein[axis]));
        let chunk = (z - 4000) / 16 * 10 + (x - 4000) / 16;
        assert_eq!(blocks.bytes()[(chunk * 4096 + y * 256 + z % 16 * 16 + x % 16) as usize], 56);
    }
    let key = |vein: &Value| ["x", "y", "z", "blocks"].map(|key| number(&vein[key]));
    let large = places(&format!("'diamond_ore[blocks>=6]' {world} --area 4032,4048,64,48"));
    let is_wanted = |[x, _, z, blocks]: &[i64; 4]| (4032..4096).contains(x) && (4048..4096).contains(z) && *blocks >= 6;
    let mut lists = [large.iter().map(key).collect(), Vec::from_iter(veins.iter().map(key).filter(is_wanted))];
    lists.iter_mut().for_each(|list| list.sort_unstable());
    assert!(!large.is_empty() && lists[0] == lists[1]);
    assert_eq!(places(&format!("quartz_ore {world} --limit 1"))[0]["dimension"], "nether");
    run("locate diamond_ore --game java-1.16 --seed 7").refused("takes blocks");
    run(&format!("locate diamnd_ore {world}")).refused("did you mean diamond_ore?");
}

#[test]
fn a_slice_shows_the_ore_that_locate_finds() {
    let (sandbox, world) = (Sandbox::new(), "--game java-1.8 --seed 7 --area 4000,4000,32,32");
    let vein = &places(&format!("diamond_ore {world}"))[0];
    sandbox.run(&format!("map {world} --style terrain --y {} -o slice.png", vein["y"])).ok();
    let [x, z] = ["x", "z"].map(|axis| number(&vein[axis]) as usize - 4000);
    assert_eq!(sandbox.pixels("slice.png")[z][x], [0x48, 0xff, 0xf0]);
    sandbox.run(&format!("map {world} --style terrain --y -5 -o slice.png")).refused("choose from 0 to 255");
}

#[test]
fn a_kind_that_the_game_lacks_leaves_the_rest_of_a_map() {
    let line = "map --game java-1.6 --seed 7 --radius 500 -o map.png --json --mark village";
    let marked = run(&format!("{line},monument,fortress")).ok().says("monument is not marked").json()["marked"].clone();
    assert_eq!(Vec::from_iter(marked.as_object().unwrap().keys()), ["village"]);
    run(&format!("{line},monumnt")).refused("did you mean monument?");
}

#[test]
fn a_coarse_map_has_rivers_and_its_early_layer_has_none() {
    let line = "biomes --game java-1.16 --seed 404 --area 0,0,4096,4096 --scale 64";
    let rivers = |option: &str| run(&format!("{line} {option}")).ok().bytes().iter().filter(|id| **id == 7).count();
    assert!(rivers("") > 40 && rivers("--layer") == 0);
    assert_eq!(run(&format!("{line} --layer biome_init")).ok().bytes().len(), 16 * 16);
}

#[test]
fn the_dragons_first_death_opens_one_gateway() {
    let world = "--game java-1.12 --seed 7 --radius 128";
    assert_eq!(places(&format!("end_gateway {world}")).len(), 20);
    assert_eq!(places(&format!("'end_gateway[order=1]' {world}")).len(), 1);
    run(&format!("locate 'end_gateway[order=21]' {world}")).refused("from 0 to 20");
    run(&format!("locate 'end_gateway[ship]' {world}")).refused("its filters here are type, order");
}

#[test]
fn a_filter_keeps_the_places_that_show_its_variant() {
    for (game, kind, filter, key, value) in [
        ("java-1.16.1", "bastion", "type=hoglin_stable", "type", Value::from("stables")),
        ("java-1.20", "stronghold", "eyes=2", "eyes", 2.into()),
        ("java-1.14", "village", "zombies", "zombies", true.into()),
        ("java-1.6", "village", "smithy=false", "smithy", false.into()),
        ("java-1.18", "igloo", "basement", "basement", true.into()),
        ("java-1.16", "end_city", "ship", "ship", true.into()),
    ] {
        let radius = if key == "zombies" { 12_000 } else { 4000 };
        let world = format!("--game {game} --seed 7 --center 0,0 --radius {radius}");
        let chunks = |places: &[Value]| Vec::from_iter(places.iter().map(|place| place["chunk"].clone()));
        let mut all = places(&format!("{kind} {world}"));
        let total = all.len();
        all.retain(|place| place[key] == value);
        assert!(!all.is_empty() && all.len() < total, "{kind} in {game}");
        assert_eq!(chunks(&places(&format!("'{kind}[{filter}]' {world}"))), chunks(&all), "{kind} in {game}");
    }
    run("locate 'village[smithy]' --game java-1.16 --seed 7").refused("its filters here are zombies");
    run("locate 'bastion[type>bridge]' --game java-1.16 --seed 7").refused("is no number");
    run("locate 'igloo[basement' --game java-1.16 --seed 7").refused("closing bracket");
}

#[test]
fn an_old_strongholds_eyes_are_those_of_its_blocks() {
    let world = "--game java-1.6 --seed 3";
    let found = places(&format!("stronghold {world}"));
    for stronghold in &found {
        let [x, z] = [0, 2].map(|axis| number(&stronghold["landmark"][axis]) - 16);
        let field = |field| run(&format!("blocks {world} --area {x},{z},32,32 --field {field}")).ok().bytes().to_vec();
        let frames: Vec<_> = field("id").into_iter().zip(field("data")).filter(|(id, _)| *id == 120).collect();
        assert_eq!(frames.len(), 12);
        assert_eq!(stronghold["eyes"], frames.iter().filter(|(_, data)| data & 4 != 0).count());
    }
    assert!(found.iter().any(|stronghold| stronghold["eyes"] != 0));
}

#[test]
fn what_the_jar_describes_is_refused_without_it() {
    for kind in ["geode", "diamond_ore", "chest"] {
        run(&format!("locate {kind} --game java-26.2 --seed 7")).refused("--jar");
    }
    run("map --game java-26.2 --seed 7 --radius 16 --style terrain -o map.png").ok().says("shows bare land");
}
