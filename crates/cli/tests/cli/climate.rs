//! `worldloom climate`.

use crate::support::{Run, Sandbox};

const RIVER: &str = "climate at --point 0,0.0335,-0.0951,0,0.0305";
const SMALL: &str = "--seed 262 --seeds 2 --radius 500";

fn run_in(sandbox: &Sandbox, line: &str) -> Run {
    Run::of(sandbox.command(line).env("WORLDLOOM_CACHE", sandbox.path("cache")))
}

fn run(line: &str) -> Run {
    run_in(&Sandbox::new(), line)
}

#[test]
fn a_point_has_a_winner_a_box_and_rivals() {
    let text = run(RIVER).ok().says("bedrock-26.50").stdout();
    assert!(text.starts_with("river (id 7): inside") && text.contains("0.0195"), "{text}");
    let csv = run(&format!("{RIVER} --format csv --limit 2")).ok().stdout();
    assert_eq!(csv, "biome,id,distance\nriver,7,0\nforest,4,0.0195\nbeach,16,0.0245\n");
    let json = run(&format!("{RIVER} --game java-26.3 --json")).ok().json();
    assert_eq!((json["row"].as_i64(), json["ranges"][5]["max"].as_f64()), (Some(3830), Some(0.05)));
    assert_eq!(json["point"]["weirdness"], 0.0305);
}

#[test]
fn depth_is_the_last_reading() {
    assert_eq!(run("climate at --point -0.1,0.9,0.1,0,0.3,0.5 --json").ok().json()["biome"], "lush_caves");
}

#[test]
fn a_place_has_the_biome_that_the_map_gives_it() {
    for options in ["--game java-1.20", "--game java-1.20 --y -40", "--game bedrock-1.21 --dimension nether"] {
        let cell = run(&format!("biomes {options} --seed 5 --area -901,402,1,1")).ok().bytes()[0];
        let found = run(&format!("climate at {options} --seed 5 --at -901,402 --json")).ok().json();
        assert_eq!((found["id"].as_u64(), found["seed"].as_str()), (Some(cell.into()), Some("5")), "{options}");
    }
    assert_eq!(run("climate at --game java-1.20 --seed 0 --at 0,0,0 --json").ok().json()["point"]["depth"], 0.4118);
}

#[test]
fn a_biome_has_observed_and_code_only_neighbours() {
    let table = run(&format!("climate neighbours Plains {SMALL} --trials 50000 --json")).ok().json();
    let plains = &table["biomes"][0];
    assert_eq!((table["surface_leaves"].as_i64(), plains["leaves"].as_i64()), (Some(3796), Some(247)));
    let neighbours = plains["neighbours"].as_array().unwrap();
    assert!(neighbours[0]["tier"] == "observed" && neighbours.last().unwrap()["tier"] == "code-only");
    assert!((neighbours.iter().map(|it| it["share"].as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn the_nether_and_the_end_have_their_own_tables() {
    let text = run(&format!("climate neighbours --dimension nether {SMALL}")).ok().stdout();
    assert!(text.contains("No border between soul_sand_valley and warped_forest."), "{text}");
    let csv = run("climate neighbors the_end --radius 1200 --format csv").ok().stdout();
    assert!(csv.lines().nth(1).unwrap().starts_with("the_end,small_end_islands,observed,"), "{csv}");
}

#[test]
fn distances_cover_every_pair_and_are_kept() {
    let sandbox = Sandbox::new();
    let kept = || sandbox.path("cache").read_dir().map_or(0, Iterator::count);
    let csv = run_in(&sandbox, &format!("climate distances {SMALL} --format csv --no-cache")).ok().stdout();
    assert_eq!((csv.lines().count(), kept()), (1 + 1378, 0));
    assert!(csv.lines().all(|line| line.split(',').count() == 11));

    let pair = run_in(&sandbox, &format!("climate distances mushroom_fields plains {SMALL}")).ok().stdout();
    assert!(pair.contains("continentalness 0.86"), "{pair}");
    run_in(&sandbox, &format!("climate distances {SMALL} --format csv -o all.csv")).ok();
    assert_eq!((sandbox.read("all.csv"), kept()), (csv.into_bytes(), 1));
}

#[test]
fn bad_questions_are_refused() {
    for (line, words) in [
        ("at", "--point"),
        ("at --point 0,0,0", "five or six"),
        ("at --point 0,335,-951,0,305", "0.0335"),
        ("at --point 0,nan,0,0,0", "not a reading"),
        ("at --at 0,0", "no seed"),
        ("at --point 0,0,0,0,0 --game java-1.17", "java-1.18"),
        ("at --point 0,0,0,0,0 --dimension end", "no climate"),
        ("neighbours plians", "plains"),
        ("neighbours cherry_grove --game java-1.19", "has no cherry_grove"),
        ("neighbours --seeds 0", "out of range"),
        ("neighbours --type large-biomes", "large biomes"),
        ("distances --radius 100000", "out of range"),
        ("distances plains lush_caves", "no lush_caves on the surface"),
        ("distances plains plains", "the same"),
    ] {
        run(&format!("climate {line}")).refused(words);
    }
}
