use worldloom_model::{ChunkArea, Dimension, Game};
use worldloom_save::{Format, GameMode, Save};

use crate::support::Sandbox;

#[test]
fn a_save_holds_what_blocks_prints_and_its_player_starts_inside() {
    let sandbox = Sandbox::new();
    let world = "--game java-1.6 --seed Glacier --area 2000,2000,48,32";
    let made = sandbox.run(&format!("generate {world} -o 'Mon été' --mode creative --cheats --json")).ok();
    let made = made.says("about").says("Java Edition 1.6.4").json();
    let (save, chunks) = (Save::open(sandbox.path("Mon été")).unwrap(), sandbox.chunks("Mon été"));
    let (level, area) = (save.level(), ChunkArea::new(125, 125, 3, 2));
    assert_eq!((&*level.name, level.mode, level.cheats), ("Mon été", GameMode::Creative, true));
    assert!(area.contains(level.spawn.chunk()) && made["chunks"] == chunks.len() && !save.is_unfinished());

    let printed = sandbox.run(&format!("blocks {world}")).ok();
    for (pos, printed) in area.positions().zip(printed.bytes().chunks(128 * 256)) {
        assert!(chunks[&pos].populated && printed.starts_with(&chunks[&pos].bytes().ids), "{pos}");
    }
    // The game carries on with no bare strip only if each window that ran has all its chunks.
    let windows = chunks.values().filter(|chunk| chunk.populated).map(|it| ChunkArea::new(it.pos.x, it.pos.z, 2, 2));
    assert!(windows.flat_map(ChunkArea::positions).all(|pos| chunks.contains_key(&pos)));
}

#[test]
fn beta_gets_mcregion_unless_anvil_is_asked_for() {
    let sandbox = Sandbox::new();
    let line = "generate --game beta-1.7.3 --seed gargamel --area 2000,2000,16,16";
    sandbox.run(&format!("{line} -o old")).ok().says("Beta 1.7.3");
    sandbox.run(&format!("{line} -o new --format anvil")).ok();
    sandbox.run(&format!("{line} -o none --mode creative")).refused("creative mode");
    sandbox.forget_recipe("old");
    let old = Save::open(sandbox.path("old")).unwrap();
    assert_eq!((old.level().format, old.saved_by()), (Format::McRegion, Game::beta(1, 7, 3)));
    assert!(sandbox.path("old/region/r.3.3.mcr").exists() && sandbox.path("new/region/r.3.3.mca").exists());
    for (old, new) in sandbox.chunks("old").values().zip(sandbox.chunks("new").values()) {
        assert!(old.bytes().ids.starts_with(&new.bytes().ids) && old.bytes().data.0.starts_with(&new.bytes().data.0));
    }
}

#[test]
fn a_console_world_has_three_dimensions_and_nothing_outside_them() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 --type flat --area -432,-432,320,320 -o world").ok();
    let save = Save::open(sandbox.path("world")).unwrap();
    for dimension in Dimension::ALL {
        let (chunks, bounds) = (save.chunks(*dimension).unwrap(), save.level().options.bounds(*dimension).unwrap());
        assert!(!chunks.is_empty() && chunks.keys().all(|pos| bounds.contains(*pos)));
    }
}

#[test]
fn nothing_is_overwritten_and_a_dry_run_writes_nothing() {
    let sandbox = Sandbox::new();
    let line = "generate --game java-1.6 --seed 1 --area 2000,2000,16,16";
    sandbox.write("used/notes.txt", "mine");
    sandbox.run(&format!("{line} -o used")).refused("already holds files");
    sandbox.run(&format!("{line} -o new --dry-run")).ok().says("would write");
    sandbox.run("generate --game java-1.6 --seed 1 --radius 40000 -o new").refused("past the limit");
    sandbox.run(line).refused("--output");
    assert_eq!(sandbox.files("").len(), 1);
}
