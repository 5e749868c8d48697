//! The Nether, the End, superflat worlds, the console's options, and the ends of Beta's world.

use worldloom_model::{Block, BlockPos, ChunkPos, Dimension};
use worldloom_save::Save;

use crate::support::{Sandbox, run};

/// The ids of the first column of the first chunk, from y 0 up.
fn column(line: &str) -> Vec<u8> {
    run(&format!("blocks --seed 1 {line}")).ok().bytes().iter().copied().step_by(256).take(128).collect()
}

#[test]
fn a_console_save_has_all_three_dimensions_unless_one_is_named() {
    let sandbox = Sandbox::new();
    for (folder, flag, expected) in [("all", "", [true; 3]), ("end", "--dimension end", [false, false, true])] {
        sandbox.run(&format!("generate --seed 1 --area 0,0,16,16 {flag} -o {folder}")).ok();
        let save = Save::open(sandbox.path(folder)).unwrap();
        let has = |dimension: &Dimension| !save.regions(*dimension).unwrap().is_empty();
        assert_eq!(Dimension::ALL.iter().map(has).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn each_size_has_its_nether_within_walls() {
    for (size, reach) in [("classic", 144), ("small", 176), ("medium", 256), ("large", 320)] {
        let nether = format!("--size {size} --dimension nether --stage carved --area");
        assert_eq!(column(&format!("{nether} -{reach},0,16,16")), [7; 128], "{size}");
        run(&format!("blocks --seed 1 {nether} {reach},0,16,16")).refused("past the world's border");
    }
}

#[test]
fn the_consoles_end_has_its_spikes_whatever_the_seed() {
    for seed in [1, 404] {
        let chunk = run(&format!("blocks --seed {seed} --dimension end --area 32,0,16,16")).ok();
        assert_eq!([74, 75, 76].map(|y| chunk.bytes()[y * 256 + 8]), [49, 7, 0]);
    }
}

#[test]
fn flat_worlds_have_their_layers() {
    let lowest = |flags: &str| column(&format!("{flags} --area 64,64,16,16 --stage carved"))[..8].to_vec();
    assert_eq!(lowest("--type flat"), [7, 3, 3, 2, 0, 0, 0, 0]);
    assert_eq!(lowest("--type flat --dimension nether")[5..], [87, 87, 0]);
    for game in ["console", "java-1.6"] {
        assert_eq!(lowest(&format!("--game {game} --preset '2;7,3x1,2x24,12;2;'")), [7, 1, 1, 1, 24, 24, 12, 0]);
    }
}

#[test]
fn a_save_keeps_its_preset() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 --preset '2;7,9x1;2;' --dimension overworld --area 0,0,16,16 -o flat").ok();
    std::fs::remove_file(sandbox.path("flat/worldloom.json")).unwrap();
    assert_eq!(Save::open(sandbox.path("flat")).unwrap().level().options.preset.as_deref(), Some("2;7,9x1;2;"));
}

#[test]
fn a_bad_preset_is_refused_with_its_place() {
    for (flags, words) in [
        ("--preset '2;7,2xmud,2;1'", "layer 2 (`2xmud`)"),
        ("--preset '2;7;1;castle'", "feature 1 (`castle`)"),
        ("--preset '2;7;44'", "has no biome warm_ocean"),
        ("--preset '2;7;1' --game java-1.2", "has no superflat presets"),
    ] {
        run(&format!("blocks --seed 1 --radius 8 {flags}")).refused(words).says("hint: ");
    }
}

#[test]
fn an_ocean_margin_is_plain_sea_that_the_game_leaves_alone() {
    let sandbox = Sandbox::new();
    let corner = "--seed 1 --dimension overworld --area 416,416,48,48 -o world";
    sandbox.run(&format!("generate {corner} --ocean-margin 0")).refused("past the world's border");
    sandbox.run(&format!("generate {corner} --ocean-margin 2")).ok();
    let chunks = Save::open(sandbox.path("world")).unwrap().chunks(Dimension::Overworld).unwrap();
    let last = &chunks[&ChunkPos::new(28, 28)];
    assert!(last.populated && chunks.keys().all(|pos| pos.x.max(pos.z) <= 28));
    assert_eq!([54, 62, 63].map(|y| last.block(BlockPos::new(3, y, 3))), [Block::WATER, Block::WATER, Block::AIR]);
}

#[test]
fn a_new_console_world_has_sea_about_it_by_default() {
    let chunks = |flag: &str| {
        run(&format!("generate --seed 1 --dimension overworld {flag} -o world --dry-run --json")).ok().json()["chunks"]
            .clone()
    };
    assert_eq!([chunks(""), chunks("--ocean-margin 0"), chunks("--type flat")], [86 * 86, 54 * 54, 54 * 54]);
}

#[test]
fn floating_islands_have_no_floor_and_no_sea() {
    let blocks = run("blocks --seed 404 --floating-islands --stage carved --area 0,-128,128,128").ok();
    let has = |id| blocks.bytes().contains(&id);
    assert!(has(2) && !has(7) && blocks.bytes().chunks(128 * 256).all(|chunk| chunk[..8 * 256] == [0; 8 * 256]));
}

#[test]
fn a_bonus_chest_stands_near_the_spawn() {
    let chests = |flag: &str| {
        let blocks = run(&format!("blocks --seed 404 --radius 16 {flag}")).ok();
        blocks.bytes().chunks(128 * 256).flat_map(|chunk| &chunk[62 * 256..]).filter(|id| **id == 54).count()
    };
    assert_eq!((chests(""), chests("--bonus-chest")), (0, 1));
}

#[test]
fn the_far_lands_are_a_wall_and_the_world_ends_beyond_them() {
    let highest = |x: i32| {
        let chunk = run(&format!("blocks --game beta-1.7.3 --seed 404 --stage terrain --area {x},0,16,16")).ok();
        chunk.bytes().iter().rposition(|id| *id != 0).unwrap() / 256
    };
    assert!(highest(12_550_800) < 120 && highest(-12_550_816) < 120);
    assert_eq!([12_550_832, -12_550_848, 31_999_984, -32_000_000].map(highest), [127; 4]);
    run("blocks --game beta-1.7.3 --seed 404 --area 32000000,0,16,16").refused("stay within ±32000000");
}
