//! Worlds from height maps and painted biome maps.

use png::{BitDepth, ColorType};

use crate::support::Sandbox;

fn png(side: u32, colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette((0..=255).rev().flat_map(|grey| [grey; 3]).collect::<Vec<_>>());
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// One above the top block of each column of a chunk that is not one of `open`.
fn tops(chunk: &[u8], open: &[u8]) -> Vec<usize> {
    let top = |column: usize| (0..128).rfind(|y| !open.contains(&chunk[y * 256 + column])).map_or(0, |y| y + 1);
    (0..256).map(top).collect()
}

const ONE_CHUNK: &str = "blocks --seed 1 --stage terrain --area 0,0,16,16";

#[test]
fn every_kind_of_file_gives_the_same_land() {
    let sandbox = Sandbox::new();
    let heights: Vec<u8> = (0..32 * 32).map(|at| (40 + at % 32 + at / 32) as u8).collect();
    let greys = || heights.iter().map(|height| (f32::from(*height) * 255.0 / 128.0).round() as u8);
    let as_png =
        |colour, depth, pixel: fn(u8) -> Vec<u8>| png(32, colour, depth, &greys().flat_map(pixel).collect::<Vec<_>>());
    let files = [
        heights.clone(),
        as_png(ColorType::Grayscale, BitDepth::Eight, |grey| vec![grey]),
        as_png(ColorType::Grayscale, BitDepth::Sixteen, |grey| vec![grey; 2]),
        as_png(ColorType::GrayscaleAlpha, BitDepth::Eight, |grey| vec![grey, 255]),
        as_png(ColorType::Rgb, BitDepth::Eight, |grey| vec![grey; 3]),
        as_png(ColorType::Rgba, BitDepth::Sixteen, |grey| [&[grey; 6][..], &[255; 2]].concat()),
        as_png(ColorType::Indexed, BitDepth::Eight, |grey| vec![255 - grey]),
    ];
    // The picture is centred, so this chunk is its south-east quarter.
    let expected: Vec<_> = (0..256).map(|column| 40 + 32 + column % 16 + column / 16).collect();
    for (kind, file) in files.iter().enumerate() {
        sandbox.write("land", file);
        let run = sandbox.run(&format!("{ONE_CHUNK} --game java-1.6 --type heightmap --heightmap land")).ok();
        assert_eq!(tops(run.bytes(), &[0]), expected, "kind {kind}");
    }
}

#[test]
fn a_picture_fills_a_console_world_and_water_stands_at_its_own_height() {
    let sandbox = Sandbox::new();
    sandbox.write("ground", [70; 9]);
    sandbox.write("water", [90]);
    let line = "blocks --seed 1 --stage terrain --heightmap ground --waterheight water --area -432,416,16,16";
    let run = sandbox.run(line).ok();
    assert_eq!((tops(run.bytes(), &[0, 9]), tops(run.bytes(), &[0])), (vec![70; 256], vec![90; 256]));
}

#[test]
fn players_start_on_the_pictures_land() {
    let sandbox = Sandbox::new();
    sandbox.write("island", (0..64 * 64).map(|at| if at == 10 * 64 + 50 { 80 } else { 30 }).collect::<Vec<u8>>());
    let saved = sandbox.run("generate --game java-1.6 --seed 1 --heightmap island -o world --json").ok().json();
    assert_eq!(saved["spawn"], serde_json::json!([18, 80, -22]));
    let blocks = |world: &str| sandbox.run(&format!("blocks {world} --area 16,-32,16,16")).ok().bytes().to_vec();
    assert!(blocks("--save world") == blocks("--game java-1.6 --seed 1 --heightmap island"));
}

#[test]
fn a_height_map_comes_back_as_its_land() {
    let sandbox = Sandbox::new();
    sandbox.run("map --game java-1.6 --seed 1 --style height --area -32,-32,64,64 -o heights.png").ok();
    let ground = |more: &str| tops(sandbox.run(&format!("{ONE_CHUNK} --game java-1.6 {more}")).ok().bytes(), &[0, 9]);
    assert_eq!(ground("--heightmap heights.png"), ground(""));
}

#[test]
fn a_biome_map_comes_back_in_another_seed() {
    let sandbox = Sandbox::new();
    let biomes = |more: &str| sandbox.run(&format!("biomes --format raw {more}")).ok().bytes().to_vec();
    for scale in [1, 4] {
        let own = biomes(&format!("--seed 404 --scale {scale}"));
        sandbox.run(&format!("map --seed 404 --scale {scale} -o map.png")).ok();
        sandbox.write("map.raw", &own);
        for file in ["map.png", "map.raw"] {
            assert!(biomes(&format!("--seed 5 --scale {scale} --biome-override {file}")) == own, "{file} at {scale}");
        }
    }
}

#[test]
fn a_worlds_own_biomes_change_nothing() {
    let sandbox = Sandbox::new();
    for game in ["console", "java-1.6"] {
        let world = format!("--game {game} --seed 404");
        sandbox.run(&format!("biomes {world} --format raw --area -432,-432,864,864 -o own")).ok();
        let line = format!("blocks {world} --stage carved --area -64,-64,128,128");
        assert!(sandbox.run(&format!("{line} --biome-override own")).ok().bytes() == sandbox.run(&line).ok().bytes());
    }
}

#[test]
fn painted_biomes_cover_the_land_at_every_scale() {
    let sandbox = Sandbox::new();
    sandbox.write("ground", [80; 16 * 16]);
    sandbox.write("desert", [2]);
    let run = sandbox.run(&format!("{ONE_CHUNK} --heightmap ground --biome-override desert")).ok();
    assert_eq!(run.bytes()[79 * 256..][..256], [12; 256]);
    for scale in [1, 4, 16, 64, 256] {
        let line =
            format!("biomes --seed 1 --biome-override desert --format raw --scale {scale} --area -256,0,512,256");
        assert!(sandbox.run(&line).ok().bytes().iter().all(|id| *id == 2), "1:{scale}");
    }
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_fix() {
    let sandbox = Sandbox::new();
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap());
    let mut whole = png(8, ColorType::Grayscale, BitDepth::Eight, &[7; 64]);
    let cases = [
        ("heightmap", vec![64; 1000], "its 1000 bytes are not a square"),
        ("heightmap", vec![64, 64, 64, 200], "cell (1, 1) holds the height 200"),
        ("heightmap", huge, "is 9000 × 9000, over the limit of 8192"),
        ("biome-override", vec![1, 99, 1, 1], "cell (1, 0) holds 99"),
        ("biome-override", whole.clone(), "pixel (0, 0) has the colour #070707"),
        ("heightmap", whole.drain(..45).collect(), "is not a whole PNG"),
    ];
    for (flag, file, words) in cases {
        sandbox.write("picture", file);
        sandbox.run(&format!("{ONE_CHUNK} --{flag} picture")).refused(words).says("hint: ");
    }
    sandbox.write("picture", [64; 4]);
    sandbox.run(&format!("{ONE_CHUNK} --heightmap picture --picture-scale 5000")).refused("would span 10000 blocks");
    sandbox.run(&format!("{ONE_CHUNK} --type heightmap")).refused("--heightmap FILE");
}
