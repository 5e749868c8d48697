//! What the program says of its own results is true.

use serde_json::Value;

use crate::support::{Sandbox, run};

fn is_exact(line: &str) -> bool {
    let found: Value = run(&format!("locate {line} --seed 404 --limit 1 --json")).ok().json();
    found["exact"].as_bool().unwrap()
}

#[test]
fn what_no_save_confirms_is_an_estimate() {
    for line in [
        "dungeon --platform xbox360 --radius 64",
        "chest --platform ps3 --radius 64",
        "ravine --platform xbox360",
        "stronghold --platform ps3",
        "stronghold --platform vita",
        "chest --platform vita --radius 64",
        "village --game console-late --biome-scale large",
        "forest --game console-late --biome-scale large",
        "slime_chunk --game bedrock-1.21",
        "forest --game java-26.4",
    ] {
        assert!(!is_exact(line), "{line}");
    }
    for line in ["dungeon --platform vita --radius 64", "stronghold --game java-1.6", "forest --game console-late"] {
        assert!(is_exact(line), "{line}");
    }
    let find = "find --seeds 0..3 --where 'stronghold within 500' --exact-only --platform";
    run(&format!("{find} xbox360")).refused("always an estimate");
    assert_eq!(run(&format!("{find} vita")).ok().stdout(), "0\n1\n2\n");
}

#[test]
fn a_map_of_a_save_says_that_it_shows_the_seed() {
    let sandbox = Sandbox::new();
    let area = "--area 4144,4176,16,16";
    sandbox.run(&format!("generate --game java-1.6 --seed 7 {area} -o s")).ok();
    let plain = sandbox.run(&format!("map --game java-1.6 --seed 7 {area} -o plain.png --json")).ok().json();
    let of_save = sandbox.run(&format!("map --save s {area} -o s.png --json")).ok().says("not the save's own").json();
    assert!(plain["height"] == 16 && of_save["height"].as_u64() > Some(40));
}

#[test]
fn the_advice_on_opening_a_save_fits_it() {
    let sandbox = Sandbox::new();
    sandbox.write("ruby.toml", "format = 1\n[[block]]\nid = 200\nname = 'ruby_ore'\n");
    let generate = |rest: &str| sandbox.run(&format!("generate --seed 7 --area 4144,4176,16,16 {rest}")).ok();
    generate("--game java-1.6 -o stock").says("Java Edition 1.6.4 or any later release");
    generate("--game beta-1.7.3 -o beta").says("Beta 1.7.3. Today's game does not open");
    let with_pack = generate("--game java-1.6 --pack ruby.toml -o ruby").says("a mod that gives ruby_ore");
    assert!(!with_pack.stderr().contains("later release"));
}

#[test]
fn wool_has_its_colour_on_a_map() {
    let red = run("map --game java-1.6 --seed 1 --preset '2;35:14;1' --style terrain --area 4096,0,4,4 -o -").ok();
    let mut reader = png::Decoder::new(std::io::Cursor::new(red.bytes())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels[0] / 2 > pixels[1] && pixels[0] / 2 > pixels[2], "{pixels:?}");
}

#[test]
fn the_manuals_table_of_games_is_the_programs() {
    let games: Vec<serde_json::Value> = serde_json::from_str(&run("games --json").ok().stdout()).unwrap();
    let row = |game: &serde_json::Value| {
        let [name, releases, gives, checked] =
            ["game", "releases", "gives", "checked_against"].map(|key| game[key].as_str().unwrap());
        format!("| `{name}` | {releases} | {gives} | {checked} |")
    };
    let ours: Vec<_> = games.iter().map(row).collect();
    let manual = include_str!("../../../../docs/games.md").lines().skip_while(|line| !line.starts_with("| `console`"));
    assert!(manual.take_while(|line| !line.is_empty()).eq(&ours), "docs/games.md should have:\n{}", ours.join("\n"));
}
