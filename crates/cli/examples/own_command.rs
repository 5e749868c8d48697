//! The whole command line, with a mod in it.
//!
//! `cargo run -p worldloom --example own_command -- generate --seed Glacier -o glowing-world`

use worldloom::prelude::*;

fn lamps(parts: &mut Parts) -> Result<(), WorldError> {
    parts.additions.push(Row::depth_span("lamps", 4, features::OreFeature::new(Block::GLOWSTONE, 12), 5..50));
    Ok(())
}

fn main() -> std::process::ExitCode {
    worldloom::run_with(World::builder().modify(lamps))
}

#[test]
fn its_commands_see_the_mod() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("blocks");
    let has_lamps = |builder| {
        let words = "mod blocks --game java-1.6 --seed 404 --area 960,960,16,16 --format raw -o".split(' ');
        assert_eq!(worldloom::run_with_args(builder, words.chain(file.to_str())), std::process::ExitCode::SUCCESS);
        std::fs::read(&file).unwrap().contains(&(Block::GLOWSTONE.id() as u8))
    };
    assert!(has_lamps(World::builder().modify(lamps)) && !has_lamps(World::builder()));
}
