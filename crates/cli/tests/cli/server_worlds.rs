//! `--server`, and saves from before the corrections that the servers' worlds brought.

use worldloom_model::{Block, BlockPos};

use crate::support::Sandbox;

/// The seed of a real 1.1 server's save, and a strip of forest that its spawn area holds and a client's does not.
const WORLD: &str = "--game java-1.1 --seed 3582623317132194245";
const STRIP: &str = "--area -96,48,32,16";

#[test]
fn a_save_remembers_that_it_is_a_server_s() {
    let sandbox = Sandbox::new();
    let blocks = |world: &str| sandbox.run(&format!("blocks {world} {STRIP}")).ok().bytes().to_vec();
    let server = blocks(&format!("{WORLD} --server"));
    assert!(server != blocks(WORLD));

    sandbox.run(&format!("generate {WORLD} --server --area 9000,0,16,16 -o world")).ok().says(", server,");
    assert!(blocks("--save world") == server);
    sandbox.run(&format!("generate --into world {STRIP}")).ok().says(", server,");
    let report = sandbox.run("verify world").ok().says(", server,");
    assert!(!report.stdout().contains("Players have"), "{}", report.stdout());
}

#[test]
fn server_contradicts_a_client_s_save() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {WORLD} --area 9000,0,16,16 -o world")).ok();
    sandbox.run("generate --into world --server --area 9016,0,16,16").refused("--server contradicts the save");
}

#[test]
fn server_changes_nothing_from_1_3() {
    let sandbox = Sandbox::new();
    let generate = "generate --game java-1.3 --seed 404 --area 9000,0,16,16";
    sandbox.run(&format!("{generate} -o client")).ok();
    sandbox.run(&format!("{generate} --server -o server")).ok();
    assert_eq!(sandbox.read("client/worldloom.json"), sandbox.read("server/worldloom.json"));
    sandbox.run("generate --into client --server --area 9016,0,16,16").ok();
    sandbox.run("biomes --game java-1.21 --seed 404 --server --radius 16").ok();
}

#[test]
fn players_are_not_blamed_for_what_an_earlier_generator_may_have_made() {
    for (game, outdated) in [("java-1.4", 1), ("java-1.6", 0), ("console", 1)] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate --game {game} --seed 7 --area 400,400,16,16 -o world")).ok();
        sandbox.build("world", &[(BlockPos::new(404, 120, 404), Block::COBBLESTONE)]);
        let findings = || sandbox.run("verify world --json").ok().json()["dimensions"]["overworld"]["findings"].clone();
        assert_eq!(findings()["changed"], 1);

        let mut recipe: serde_json::Value = serde_json::from_slice(&sandbox.read("world/worldloom.json")).unwrap();
        recipe.as_object_mut().unwrap().remove("generator_revision").unwrap();
        sandbox.write("world/worldloom.json", recipe.to_string());
        let findings = findings();
        assert_eq!([&findings["outdated"], &findings["changed"]], [outdated, 1 - outdated], "{game}");
    }
}
