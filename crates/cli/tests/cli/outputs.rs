//! No output replaces an input or a file of a save.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::support::{Run, Sandbox};

const WORLD: &str = "--game java-1.6 --seed 7 --area 4144,4176,16,16";
const FIND: &str = "find --game java-1.6 --where 'jungle at 0,0'";

/// A Wii U's file that holds one `level.dat`.
fn console_file(level: &[u8]) -> Vec<u8> {
    let size = level.len() as u32;
    let mut entry: Vec<u8> = "level.dat".encode_utf16().flat_map(u16::to_be_bytes).collect();
    entry.resize(128, 0);
    entry.extend([size, 12, 0, 0].into_iter().flat_map(u32::to_be_bytes));
    let archive = [&[12 + size, 1, 0x0002_0005].map(u32::to_be_bytes).concat(), level, &entry].concat();
    let mut file = ZlibEncoder::new([0, archive.len() as u32].map(u32::to_be_bytes).concat(), Compression::fast());
    file.write_all(&archive).unwrap();
    file.finish().unwrap()
}

/// The saves `s`, `other` and `G.bin`, a zip, a picture and a pack.
fn saves() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {WORLD} -o s")).ok();
    sandbox.copy("s", "other");
    sandbox.write("other/players/Alex.json", "{}");
    sandbox.write("G.bin", console_file(&sandbox.read("s/level.dat")));
    sandbox.write("s.zip", b"PK\x03\x04");
    sandbox.run(&format!("map {WORLD} --style height -o h.png")).ok();
    sandbox.write("p.toml", "format = 1\n");
    sandbox
}

#[track_caller]
fn assert_all_refused(sandbox: &Sandbox, lines: &[&str]) {
    let before = sandbox.files("");
    for line in lines {
        sandbox.run(&line.replace("WORLD", WORLD).replace("FIND", FIND)).refused("not overwritten");
        assert!(sandbox.files("") == before, "{line}");
    }
}

#[test]
fn an_input_or_any_save_is_refused_as_an_output() {
    let lines = [
        "map --save G.bin -o G.bin",
        "verify s --map s/region/r.8.8.mca",
        "biomes --save s -o s/level.dat",
        "biomes --save s -o s/region/../worldloom.json",
        "map --save s.zip -o s.zip",
        "map --seed 1 --heightmap h.png -o ./h.png",
        "pack show --pack p.toml -o p.toml",
        "--pack p.toml pack show -o p.toml",
        "compare 1 2 -o G.bin",
        "compare 1 2 -o s.zip",
        "blocks WORLD -o other/level.dat",
        "blocks WORLD -o other/players/Alex.json",
        "blocks WORLD -o other/region/r.0.0.mca",
        "climate neighbours -o other/data/Village.dat",
        "FIND --limit 1 -o other/level.dat",
        "FIND --limit 1 --checkpoint other/session.lock",
    ];
    assert_all_refused(&saves(), &lines);
}

#[cfg(unix)]
#[test]
fn so_is_a_link_to_one() {
    let sandbox = saves();
    for (target, name) in [("other/worldloom.json", "soft"), ("G.bin", "soft.png"), ("h.png", "heights")] {
        std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    }
    for (target, name) in [("s/region/r.8.8.mca", "hard"), ("other/level.dat", "hard.png"), ("p.toml", "pack")] {
        fs::hard_link(sandbox.path(target), sandbox.path(name)).unwrap();
    }
    let lines = [
        "map WORLD -o soft",
        "map WORLD -o soft.png",
        "map --seed 1 --heightmap heights -o h.png",
        "map --save s -o hard",
        "map --save s/level.dat -o hard",
        "map WORLD -o hard.png",
        "pack show --pack p.toml -o pack",
    ];
    assert_all_refused(&sandbox, &lines);

    // Nothing shows whose file this is, so only the name that was given changes.
    sandbox.run(&format!("{FIND} --limit 1 -o hard")).ok();
    assert!(sandbox.read("s/region/r.8.8.mca") == sandbox.read("other/region/r.8.8.mca"));
}

#[test]
fn an_earlier_output_is_replaced() {
    let sandbox = saves();
    // These ids begin as a PlayStation's file does.
    sandbox.write("ids.bin", [[0; 4], [7; 4]].concat().repeat(100));
    for _ in 0..2 {
        sandbox.run("map --save s --radius 16 -o s/map.png").ok();
        sandbox.run(&format!("biomes {WORLD} --format raw -o ids.bin")).ok();
    }
}

#[test]
fn a_seed_list_on_stdin_is_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("seeds", "1\n2\n");
    let mut command = sandbox.command(&format!("{FIND} --seeds - -o seeds"));
    Run::of(command.stdin(fs::File::open(sandbox.path("seeds")).unwrap())).refused("both the seed list and the output");
    assert_eq!(sandbox.read("seeds"), b"1\n2\n");
}

#[test]
fn a_second_search_keeps_out_of_the_first_ones_output() {
    let sandbox = Sandbox::new();
    let hit = sandbox.run(&format!("{FIND} --limit 1")).ok().stdout();
    let mut command = sandbox.command(&format!("{FIND} --seeds - -o hits"));
    let mut first = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    first.stdin.as_mut().unwrap().write_all(hit.as_bytes()).unwrap();
    while fs::metadata(sandbox.path("hits")).map_or(0, |about| about.len()) == 0 {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    sandbox.run(&format!("{FIND} --limit 9 -o hits")).refused("another search is writing");
    assert!(first.wait().unwrap().success());
    assert_eq!(sandbox.read("hits"), hit.as_bytes());
}
