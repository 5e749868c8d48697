//! `--pack`, and `worldloom pack`.

use crate::support::{Sandbox, run};

const SPONGE: &str = "format = 1\n\n[[ore]]\nblock = \"sponge\"\nsize = 8\ntries = 6\ny = [10, 30]\n";
const WORLD: &str = "--game java-1.6 --seed 404 --area 960,960,48,48";
const EXAMPLES: [(&str, &str); 3] = [
    ("gemstones.toml", include_str!("../../../../packs/gemstones.toml")),
    ("ruins.toml", include_str!("../../../../packs/ruins.toml")),
    ("wildwoods.toml", include_str!("../../../../packs/wildwoods.toml")),
];

fn with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

#[test]
fn a_pack_of_one_ore_turns_only_stone_into_it() {
    let sandbox = with(&[("sponge.toml", SPONGE)]);
    let plain = sandbox.run(&format!("blocks {WORLD} --format raw")).ok();
    let packed = sandbox.run(&format!("blocks {WORLD} --format raw --pack sponge.toml")).ok().says("pack sponge.toml");
    let mut swaps: Vec<_> = plain.bytes().iter().zip(packed.bytes()).filter(|(old, new)| old != new).collect();
    swaps.dedup();
    assert_eq!(swaps, [(&1, &19)]);
}

#[test]
fn what_show_prints_loads_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("stock.toml", run("pack show --game java-1.6").ok().bytes());
    let blocks = |extra| sandbox.run(&format!("blocks {WORLD} --format raw {extra}")).ok();
    assert!(blocks("").bytes() == blocks("--pack stock.toml").bytes());
    run("pack show --game java-1.20").refused("not its blocks");
}

#[test]
fn check_reports_conflicts_and_refuses_faults() {
    let coal = |tries| format!("format = 1\n[[ore]]\nname = 'coal'\ntries = {tries}");
    let sandbox = with(&[("a.toml", &coal(1)), ("b.toml", &coal(2)), ("typo.toml", &SPONGE.replace("spo", "spu"))]);
    assert_eq!(sandbox.run("pack check a.toml").ok().stdout(), "a.toml: valid for console\n");
    assert!(sandbox.run("pack check a.toml b.toml").ok().stdout().starts_with("b.toml:4: conflict: "));
    assert_eq!(sandbox.run("pack check --pack b.toml a.toml --json").ok().json()["notes"][0]["pack"], "a.toml");
    sandbox.run("pack check typo.toml").refused("typo.toml:4: unknown block spunge: did you mean sponge?");
    sandbox.run("info --seed 1 --pack typo.toml").refused("typo.toml:4");
    sandbox.run("pack check missing.toml").refused("missing.toml: ");
    sandbox.run("pack check").refused("no pack was given");
}

#[test]
fn a_save_repeats_its_packs_without_their_files() {
    let ruby = "format = 1\nblock = [{ name = 'ruby', id = 3000 }]\nore = [{ block = 'ruby', tries = 9 }]";
    let sandbox = with(&[("mods/sponge.toml", SPONGE), ("mods/ruby.toml", ruby)]);
    let packs = "--pack mods/sponge.toml --pack mods/ruby.toml";
    sandbox.run(&format!("generate {WORLD} {packs} -o save")).ok();
    let blocks = |options: &str| sandbox.run(&format!("blocks --format raw {options}")).ok();
    let direct = blocks(&format!("{WORLD} {packs}"));
    assert!(blocks(&format!("--save save --area 960,960,48,48 {packs}")).bytes() == direct.bytes());

    std::fs::remove_dir_all(sandbox.path("mods")).unwrap();
    assert_eq!(sandbox.read("save/worldloom-pack-1.toml"), SPONGE.as_bytes());
    assert!(blocks("--save save --area 960,960,48,48").bytes() == direct.bytes());
    let report = sandbox.run("verify save").ok().says("pack sponge.toml, pack ruby.toml").stdout();
    assert!(report.lines().any(|line| line.contains("by all blocks") && line.contains("100.0% of 9")), "{report}");
    sandbox.run("generate --save save --game beta-1.7.3 --radius 8 -o old").refused("block ids above 255");
}

#[test]
fn the_example_packs_go_together() {
    let report = with(&EXAMPLES).run("pack check gemstones.toml ruins.toml wildwoods.toml").ok().stdout();
    assert_eq!(report, "gemstones.toml + ruins.toml + wildwoods.toml: valid for console\n");
}
