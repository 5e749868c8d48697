//! `worldloom biomes`.

use crate::support::{Run, Sandbox, run};

const MODERN: &str = "biomes --game java-1.20 --seed 0";

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

#[test]
fn the_three_formats_hold_the_same_cells() {
    let line = "biomes --game java-1.6 --seed 404 --area -301,-8,600,13";
    let raw = run(line).ok().says("151 × 4 cells");
    let npy = run(&format!("{line} --format npy")).ok();
    assert!(npy.bytes().ends_with(raw.bytes()) && String::from_utf8_lossy(npy.bytes()).contains("(4, 151, )"));
    let csv = run(&format!("{line} --format csv")).ok().stdout();
    let ids: Vec<u8> = csv.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().parse().unwrap()).collect();
    assert!(csv.starts_with("x,z,id,biome\n-304,-8,") && ids.iter().any(|&id| id != ids[0]));
    assert_eq!(ids, raw.bytes());
}

#[test]
fn threads_and_instruction_set_change_nothing() {
    for game in ["console-late", "java-1.16", "bedrock-26.50"] {
        let line = format!("biomes --game {game} --seed -5 --area -200,-200,400,400");
        let sandbox = Sandbox::new();
        let plain = Run::of(sandbox.command(&format!("{line} --threads 1")).env("WORLDLOOM_SIMD", "scalar"));
        assert!(run(&format!("{line} --threads 3")).ok().bytes() == plain.ok().bytes(), "{game}");
    }
}

#[test]
fn a_channel_comes_as_readings() {
    let csv = run(&format!("{MODERN} --field temperature --area 0,0,4,4 --format csv")).ok().stdout();
    assert_eq!(csv, "x,z,temperature\n0,0,0.1182\n");
    let depth = run(&format!("{MODERN} --field depth --y 0 --area -4,0,8,8")).ok();
    assert_eq!((floats(depth.bytes()).len(), floats(depth.bytes())[1]), (4, 0.4118));
    let npy = run(&format!("{MODERN} --field humidity --dimension nether --area 0,0,12,8 --format npy")).ok();
    assert!(String::from_utf8_lossy(npy.bytes()).contains("'<f4'") && npy.bytes().len() % 64 == 6 * 4);
}

#[test]
fn a_coarse_cell_has_the_readings_of_its_biome() {
    let line = "biomes --game java-1.20 --seed 262 --scale 64 --area -2000,-2000,4000,4000";
    let (biomes, inland) = (run(line).ok(), floats(run(&format!("{line} --field continentalness")).ok().bytes()));
    assert!(biomes.bytes().contains(&14));
    assert!(biomes.bytes().iter().zip(inland).all(|(&id, inland)| inland == -1.05 || (id == 14) == (inland < -1.05)));
}

#[test]
fn what_a_game_lacks_is_refused() {
    run("biomes --game java-1.6 --seed 1 --field erosion").refused("has no erosion");
    run(&format!("{MODERN} --dimension nether --field weirdness")).refused("has no weirdness");
    run(&format!("{MODERN} --field erosoin")).refused("did you mean erosion?");
    run(&format!("{MODERN} --scale 3")).refused("--scale");
    run(&format!("{MODERN} --scale 1 --radius 1000000 --center 0,0")).refused("past the limit");
}
