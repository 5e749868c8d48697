//! The bare land of 1.18 and later, and heights in every game.

use crate::support::{Sandbox, run};

const JAVA: &str = "--game java-26.2 --seed 0";
const LAYER: usize = 256;

/// The names of one chunk's blocks, from the lowest layer.
fn block_names(flags: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    let indexes = sandbox.run(&format!("blocks {flags} --palette names.json")).ok().heights();
    let names: Vec<String> = serde_json::from_slice(&sandbox.read("names.json")).unwrap();
    indexes.into_iter().map(|index| names[index as usize].clone()).collect()
}

fn pixels(flags: &str) -> Vec<u8> {
    let png = run(&format!("map {flags} -o -")).ok().bytes().to_vec();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn each_stage_adds_its_own_blocks_over_the_whole_height() {
    let [noise, terrain, carved] =
        ["noise", "terrain", "carved"].map(|stage| block_names(&format!("{JAVA} --area 0,0,32,32 --stage {stage}")));
    assert_eq!(noise.len(), 4 * 384 * LAYER);
    assert_eq!([&noise[0], &terrain[0]], ["minecraft:stone", "minecraft:bedrock"]);
    assert!(terrain.contains(&"minecraft:deepslate[axis=y]".to_owned()));
    let air = |blocks: &[String]| blocks.iter().filter(|name| *name == "minecraft:air").count();
    assert!(air(&carved) > air(&terrain));
    for dimension in ["nether", "end"] {
        assert_eq!(
            block_names(&format!("{JAVA} --dimension {dimension} --area 0,0,1,1 --stage carved")).len(),
            256 * LAYER
        );
    }
}

#[test]
fn chunks_come_in_rows_on_any_number_of_threads() {
    let blocks = |flags| run(&format!("blocks {JAVA} --dimension end --stage noise --height 64 {flags}")).ok();
    let all = blocks("--area -48,-80,96,160 --threads 3");
    assert!(all.bytes() == blocks("--area -48,-80,96,160 --threads 1").bytes());
    assert!(all.bytes().chunks(2 * 64 * LAYER).nth(5 * 6 + 4) == Some(blocks("--area 16,0,1,1").bytes()));
}

#[test]
fn heights_are_the_top_solid_blocks_before_carvers() {
    let is_open =
        |name: &str| ["air", "water", "lava"].iter().any(|open| name.starts_with(&format!("minecraft:{open}")));
    for world in ["", "--type amplified", "--biome eroded_badlands", "--dimension end"] {
        let world = format!("{JAVA} {world} --area -32,16,16,16");
        let names = block_names(&format!("{world} --stage terrain"));
        let lowest = if names.len() == 384 * LAYER { -64 } else { 0 };
        let top = |column| names[column..].iter().step_by(LAYER).rposition(|name: &String| !is_open(name));
        let expected: Vec<_> = (0..LAYER).map(|column| top(column).map_or(-1, |y| y as i16) + lowest).collect();
        assert_eq!(run(&format!("heights {world} --scale 1")).ok().heights(), expected, "{world}");
    }
    let old = "--game java-1.6 --seed 404 --area 160,0,16,16";
    let ids = run(&format!("blocks {old} --stage terrain")).ok().bytes().to_vec();
    let top = |column: usize| ids[column..].iter().step_by(LAYER).rposition(|id| ![0, 9].contains(id)).unwrap() as i16;
    assert_eq!(run(&format!("heights {old} --scale 1")).ok().heights(), Vec::from_iter((0..LAYER).map(top)));
}

#[test]
fn a_coarse_cell_has_the_height_of_the_column_that_its_row_names() {
    for world in [JAVA, "--game java-1.6 --seed 404"] {
        for scale in [4, 16, 64] {
            let csv = run(&format!("heights {world} --scale {scale} --area -70,-1,80,1 --format csv")).ok().stdout();
            let (place, height) = csv.lines().last().unwrap().rsplit_once(',').unwrap();
            let column = run(&format!("heights {world} --scale 1 --area {place},1,1")).ok();
            assert_eq!(column.heights(), [height.parse::<i16>().unwrap()], "{world} at 1:{scale}");
        }
    }
}

#[test]
fn ground_biomes_are_those_at_each_columns_height() {
    for world in [JAVA, "--game java-26.2 --seed 0 --type amplified", "--game bedrock-1.21 --seed 0"] {
        let area = "--scale 256 --area -8192,-8192,16384,16384";
        let biomes = |y: &str| run(&format!("biomes {world} {area} --y {y}")).ok().bytes().to_vec();
        let [ground, surface] = ["ground", "surface"].map(biomes);
        let differing = (0..ground.len()).find(|cell| ground[*cell] != surface[*cell]).expect("a cave biome shows");
        let y = run(&format!("heights {world} {area}")).ok().heights()[differing];
        assert_eq!(biomes(&y.to_string())[differing], ground[differing], "{world}");
    }
}

#[test]
fn a_search_reads_the_ground_as_a_map_does() {
    let csv = |y| {
        run(&format!("biomes {JAVA} --scale 256 --area -8192,-8192,16384,16384 --format csv --y {y}")).ok().stdout()
    };
    let [ground, surface] = ["ground", "surface"].map(csv);
    let (row, _) = ground.lines().zip(surface.lines()).find(|(a, b)| a != b).unwrap();
    let [x, z, _, biome] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
    let [x, z] = [x, z].map(|corner| corner.parse::<i32>().unwrap() + 128);
    let find = format!("find --game java-26.2 --seeds 0..1 --where '{biome} at {x},{z} y ground'");
    assert_eq!(run(&find).ok().stdout(), "0\n");
}

#[test]
fn amplified_land_keeps_the_surface_biomes_and_moves_the_caves() {
    let biomes =
        |flags: &str| run(&format!("biomes {JAVA} --scale 64 --area 0,0,2048,2048 {flags}")).ok().bytes().to_vec();
    assert!(biomes("--type amplified") == biomes(""));
    assert!(biomes("--type amplified --y 60") != biomes("--y 60"));
}

#[test]
fn info_gives_the_ground_and_says_when_it_is_an_estimate() {
    let at = |world: &str| run(&format!("info {world} --radius 16 --at 5,-64,9 --json")).ok().json()["at"].clone();
    let java = at(JAVA);
    assert_eq!(java["ground"], run(&format!("heights {JAVA} --scale 1 --area 5,9,1,1")).ok().heights()[0]);
    assert_eq!([&java["block"], &java["stage"]], ["minecraft:bedrock", "carved"]);
    let bedrock = at("--game bedrock-26.30 --seed 0");
    assert_eq!(bedrock["ground"], java["ground"]);
    assert_eq!([&java["ground_exact"], &bedrock["ground_exact"]], [true, false]);
    run("heights --game bedrock-1.21 --seed 0 --area 0,0,4,4").ok().says("an estimate");
    run("heights --game java-26.3 --seed 0 --area 0,0,4,4").ok().says("an estimate");
}

#[test]
fn maps_show_the_land_at_every_scale_and_join_up() {
    let heights = run(&format!("heights {JAVA} --scale 16 --area 0,0,256,256")).ok().heights();
    let grey = |y: &i16| (f32::from(y + 65) * 255.0 / 384.0).round() as u8;
    let greys: Vec<_> = heights.iter().flat_map(|y| [grey(y); 3]).collect();
    assert_eq!(pixels(&format!("{JAVA} --style height --scale 16 --area 0,0,256,256")), greys);

    let coarse = format!("{JAVA} --scale 256 --area 0,0,4096,4096");
    let exact = run(&format!("heights {coarse}")).ok().heights();
    let estimated = pixels(&format!("{coarse} --style height"));
    let near = exact.iter().zip(estimated.chunks(3)).filter(|(y, pixel)| grey(y).abs_diff(pixel[0]) <= 4).count();
    assert!(near > 200, "{near} of 256 estimates lie within 6 blocks");

    for flags in ["--style terrain", "--relief", "--style terrain --dimension nether"] {
        for scale in [1, 6, 512] {
            let rows = |first: i32, count: i32| {
                pixels(&format!(
                    "{JAVA} {flags} --scale {scale} --area 0,{},{},{}",
                    first * scale,
                    8 * scale,
                    count * scale
                ))
            };
            let whole = rows(-60, 70);
            assert!(whole.ends_with(&rows(0, 10)), "{flags} at 1:{scale}");
            assert!(whole.chunks(3).any(|pixel| pixel != &whole[..3]), "{flags} at 1:{scale}");
        }
    }
    assert!(pixels(&format!("{JAVA} --relief --area 0,0,64,64")) != pixels(&format!("{JAVA} --area 0,0,64,64")));
}

#[test]
fn what_is_not_made_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (line, words) in [
        ("blocks --game java-1.19.2", "--stage carved"),
        ("blocks --game java-26.3 --stage lit", "bare land"),
        ("blocks --game java-26.2", "the jar of Minecraft 26.2"),
        ("blocks --game java-26.2 --stage carved --field data", "whole block state"),
        ("blocks --game java-26.2 --stage carved --height 385", "384 layers"),
        ("blocks --game java-26.2 --stage carved --palette out", "two files"),
        ("blocks --game java-1.6 --stage noise", "has no stage noise"),
        ("blocks --game java-1.6 --palette names.json", "no palette"),
        ("blocks --game bedrock-1.21 --stage carved", "converter"),
        ("generate --game java-1.18.2", "bare land"),
        ("generate --game bedrock-1.21", "converter"),
        ("heights --game java-1.16", "not its land"),
        ("heights --game java-26.2 --type flat", "not its land"),
        ("heights --game bedrock-1.21 --dimension nether", "not its land"),
        ("biomes --game java-26.4 --y ground", "not its land"),
        ("biomes --game java-26.2 --y ground --field depth", "no depth"),
        ("map --game java-26.2 --relief --style terrain", "can take relief"),
    ] {
        sandbox.run(&format!("{line} --seed 1 --area 0,0,16,16 -o out")).refused(words);
        assert!(!sandbox.path("out").exists(), "{line}");
    }
}
