//! `--save` and `convert`.

use worldloom_model::{ChunkPos, compound};
use worldloom_save::nbt;

use crate::support::Sandbox;

const AREA: &str = "--area 2000,2000,32,32";

#[test]
fn a_save_stands_for_its_options() {
    for world in ["--game java-1.3 --type large-biomes --no-structures", "--game java-1.6 --preset 2;7,3x1;2;lake"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate {world} --seed -5 {AREA} -o world")).ok();
        sandbox.forget_recipe("world");
        let from_save = sandbox.run(&format!("blocks --save world {AREA}")).ok().says("from the save \"world\"");
        assert!(from_save.bytes() == sandbox.run(&format!("blocks {world} --seed -5 {AREA}")).ok().bytes());
    }
}

#[test]
fn pictures_come_back_with_the_save() {
    let sandbox = Sandbox::new();
    sandbox.write("heights.bin", (0..64 * 64).map(|at| 60 + (at % 50) as u8).collect::<Vec<_>>());
    let (world, area) = ("--game java-1.6 --seed 1 --spawn 2000,0 --heightmap heights.bin", "--area 0,0,16,16");
    sandbox.run(&format!("generate {world} {area} -o world")).ok();
    let direct = sandbox.run(&format!("blocks {world} {area}")).ok();
    sandbox.write("heights.bin", [70; 64 * 64]);
    assert!(sandbox.run(&format!("blocks --save world {area}")).ok().bytes() == direct.bytes());
    sandbox.run(&format!("blocks --save world {area} --heightmap heights.bin")).refused("contradicts");
}

#[test]
fn the_release_is_inferred_from_the_land_where_tags_mislead() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate --game beta-1.7.3 --format anvil --seed 404 {AREA} -o world")).ok();
    sandbox.forget_recipe("world");
    let info = sandbox.run("info --save world --json").ok().json();
    assert_eq!([&info["game"], &info["seed"]], ["beta-1.7.3", "404"]);
    assert!((2000..2032).contains(&info["spawn"][0].as_i64().unwrap()));
    sandbox.run("generate --into world --radius 50").refused("upgraded");
}

#[test]
fn only_game_may_contradict_a_save() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate --game java-1.6 --seed Glacier {AREA} -o world")).ok();
    let info = |flags: &str| sandbox.run(&format!("info --save world --radius 16 {flags}"));
    for flags in ["--seed 2", "--type flat", "--no-structures", "--spawn 1,2", "--bonus-chest"] {
        info(flags).refused("contradicts the save");
    }
    info("--seed Glacier --type default").ok();
    info("--size large").refused("java-1.6.4 has no world size");
    assert_eq!(info("--game java-1.12 --json").ok().json()["game"], "java-1.12.2");
}

/// A Vita's file around one chunk of the oldest form.
fn vita_file(packed_chunk: &[u8], slot: usize) -> Vec<u8> {
    let words = |words: &[usize]| words.iter().flat_map(|word| (*word as u32).to_le_bytes()).collect::<Vec<_>>();
    let mut places = [0; 2048];
    places[slot] = 2 << 8 | 255;
    let region = [&words(&places), &words(&[packed_chunk.len(), 0]), packed_chunk].concat();
    let level = nbt::write(&compound! { "Data" => compound! { "RandomSeed" => 404_i64, "XZSize" => 54 } });
    let entry = |name: &str, size, offset| {
        let name = name.bytes().chain([0; 64]).take(64).flat_map(|letter| [letter, 0]);
        name.chain(words(&[size, offset, 0, 0])).collect::<Vec<_>>()
    };
    let table = [entry("level.dat", level.len(), 12), entry("r.0.0.mcr", region.len(), 12 + level.len())].concat();
    let archive = [words(&[12 + level.len() + region.len(), 2, 8 << 16 | 8]), level, region, table].concat();
    let coded = archive.iter().flat_map(|byte| if *byte == 0 { vec![0, 1] } else { vec![*byte] });
    words(&[0, archive.len()]).into_iter().chain(coded).collect()
}

#[test]
fn a_consoles_file_becomes_a_java_save() {
    let (sandbox, pos) = (Sandbox::new(), ChunkPos::new(1, 0));
    sandbox.run("generate --game beta-1.7.3 --seed 1 --spawn 2000,0 --area 16,0,16,16 -o beta").ok();
    sandbox.write("GAMEDATA.bin", vita_file(&sandbox.stored("beta")[&pos].bytes, 1));
    let done = sandbox.run("convert GAMEDATA.bin -o java --json").ok().says("Java Edition 1.6.4").json();
    assert_eq!([&done["platform"], &done["seed"]], ["vita", "404"]);
    assert!(sandbox.chunks("beta")[&pos].bytes().ids.starts_with(&sandbox.chunks("java")[&pos].bytes().ids));
    sandbox.run("convert GAMEDATA.bin -o java").refused("already holds files");
    sandbox.run("convert beta -o again").refused("not a console's save");
    sandbox.run("generate --into GAMEDATA.bin").refused("worldloom convert");
}
