use crate::support::{Sandbox, run};

const MAP: &str = "map --game java-1.16 --seed 42 --area -1024,-1024,2048,2048 --scale 4 -o map.png";

/// The pixels of a map, as rows.
fn draw(options: &str) -> Vec<Vec<[u8; 3]>> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MAP} {options}")).ok();
    sandbox.pixels("map.png")
}

#[test]
fn a_legend_goes_below_the_map_and_its_shares_add_up() {
    let (plain, with_legend) = (draw(""), draw("--legend --scale-bar"));
    assert_eq!(with_legend[..512], plain);
    assert!(with_legend.len() > 560);
    let shares = run(&format!("{MAP} --legend --json")).ok().json()["biome_percent"].clone();
    let total: f64 = shares.as_object().unwrap().values().map(|share| share.as_f64().unwrap()).sum();
    assert!((total - 100.0).abs() < 1e-6);
}

#[test]
fn a_marker_lies_where_locate_finds_the_place() {
    let village = run("locate village --game java-1.16 --seed 42 --center 0,0 --limit 1 --json").ok().json();
    let [x, z] = ["x", "z"].map(|axis| (village[axis].as_i64().unwrap() + 1024) as usize / 4);
    assert_eq!(draw("--mark village")[z][x], worldloom_render::marker_colour("village"));
}

#[test]
fn a_highlight_keeps_only_its_biomes() {
    let river = worldloom_model::Biome::RIVER.colour();
    let (plain, highlighted) = (draw("").concat(), draw("--highlight river").concat());
    assert!(plain.contains(&river));
    assert!(plain.iter().zip(highlighted).all(|(&before, after)| (before == after) == (before == river)));
}

#[test]
fn a_grid_darkens_whole_lines() {
    let (plain, ruled) = (draw(""), draw("--grid 512"));
    assert!((100..200).all(|y| ruled[y][128] != plain[y][128]));
    assert_eq!(ruled[100][129..256], plain[100][129..256]);
}

#[test]
fn a_layer_is_drawn_in_its_own_cells() {
    let coarse = draw("--layer biome_init");
    assert!(coarse.iter().all(|row| row.chunks(64).all(|cell| cell.iter().all(|pixel| *pixel == cell[0]))));
    assert_ne!(coarse[0], coarse[511]);
    assert_eq!(draw("--layer ocean_mixer"), draw(""));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    run(&format!("{MAP} --layer shor")).refused("did you mean shore?");
    run(&format!("{MAP} --highlight cherry_grove")).refused("has no cherry_grove");
    run(&format!("{MAP} --mark ancient_cty")).refused("did you mean ancient_city?");
    run(&format!("{MAP} --grid 2")).refused("16 or more");
    run("map --game java-1.20 --seed 1 --layer shore -o map.png").refused("do not come from layers");
}
