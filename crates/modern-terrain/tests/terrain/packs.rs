//! Small packs over the built-in settings.

use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{Area, Biome, ChunkPos, Dimension, Game, Height, Scale};
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Preset, Scratch, TerrainError};

use crate::twins::NEWEST;

/// `files` holds paths under `data`, without `.json`, and their text.
pub(crate) fn blueprint(
    dimension: Dimension,
    files: &[(impl AsRef<str>, impl AsRef<str>)],
) -> Result<Blueprint, TerrainError> {
    let files = files.iter().map(|(path, text)| (format!("data/{}.json", path.as_ref()), text.as_ref().into()));
    let pack = Pack::from_files("pack", files.chain([("pack.mcmeta".to_owned(), "{}".into())]))?;
    Blueprint::new(NEWEST, dimension, &Preset::Default, Some(&GameData::new(NEWEST, None, &[pack])?))
}

/// Noise settings for the heights from -16 to 47, whose functions are 0 unless `router` has them.
pub(crate) fn settings([across, up]: [i32; 2], router: &[(&str, String)], rule: &str) -> String {
    let names = "final_density preliminary_surface_level barrier fluid_level_floodedness fluid_level_spread lava \
                 temperature vegetation continents erosion depth ridges vein_toggle vein_ridged vein_gap";
    let entry = |name| format!(r#""{name}": {}"#, router.iter().find(|it| it.0 == name).map_or("0", |it| &it.1));
    let router = Vec::from_iter(names.split(' ').map(entry)).join(",");
    format!(
        r#"{{"noise": {{"min_y": -16, "height": 64, "size_horizontal": {across}, "size_vertical": {up}}}, "sea_level": 14,
        "default_block": {{"Name": "stone"}}, "default_fluid": {{"Name": "water"}}, "aquifers_enabled": true,
        "ore_veins_enabled": true, "legacy_random_source": false, "noise_router": {{{router}}}, "surface_rule": {rule}}}"#
    )
}

const OFFSET: &str = "minecraft/worldgen/density_function/overworld/offset";

#[test]
fn one_function_replaces_its_part_of_the_stock_land() {
    let land = blueprint(Dimension::Overworld, &[(OFFSET, "0.25")]).unwrap();
    let mut scratch = Scratch::default();
    let area = Area::new(0, 0, 9, 9);
    assert_eq!(land.seeded(1).estimated_heights(&mut scratch, Scale::Coarsest, area), [160.0; 81]);
    let mut heights = land.seeded(1).heights(&mut scratch, Scale::Coarsest, area);
    heights.sort_unstable();
    assert!((155..165).contains(&heights[40]), "{heights:?}");
    assert!(!land.has_stock_biomes());
    assert!(blueprint(Dimension::Nether, &[(OFFSET, "0.25")]).unwrap().has_stock_biomes());
    let caves = [("minecraft/worldgen/density_function/overworld/caves/noodle", "64")];
    assert!(blueprint(Dimension::Overworld, &caves).unwrap().has_stock_biomes());
}

#[test]
fn a_pack_has_its_own_biomes_blocks_and_heights() {
    let ground = r#"{"type": "y_clamped_gradient", "from_y": 20, "to_y": 21, "from_value": 1, "to_value": -1}"#;
    let rule = r##"{"type": "condition", "if_true": {"type": "biome", "biome_is": "#test:glowing"},
        "then_run": {"type": "block", "result_state": {"Name": "test:lamp", "Properties": {"lit": "true", "age": "2"}}}}"##;
    let dimension = r#"{"type": "the_end", "generator": {"type": "noise", "settings": "test:slab",
        "biome_source": {"type": "checkerboard", "scale": 0, "biomes": ["test:glade", "desert"]}}}"#;
    let land = blueprint(
        Dimension::End,
        &[
            ("test/worldgen/noise_settings/slab", settings([1, 1], &[("final_density", ground.into())], rule).as_str()),
            ("test/worldgen/biome/glade", r#"{"temperature": 0.5, "carvers": []}"#),
            ("test/tags/worldgen/biome/glowing", r#"{"values": ["test:glade"]}"#),
            ("minecraft/dimension/the_end", dimension),
        ],
    )
    .unwrap();
    let biomes: Vec<_> = land.biomes().collect();
    assert_eq!(
        Vec::from_iter(biomes.iter().map(|it| (it.0.stock(), it.1))),
        [(Some(Biome::DESERT), "minecraft:desert"), (None, "test:glade")]
    );
    let terrain = land.seeded(0);
    let mut scratch = Scratch::default();
    assert_eq!(
        terrain.biomes(&mut scratch, Scale::Chunk, Area::new(0, 0, 2, 1), Height::At(0)),
        [biomes[1].0, biomes[0].0]
    );
    let mut block = |x, y: usize| {
        let chunk = terrain.chunk(&mut scratch, ChunkPos::new(x, 0), LandStage::Surface, &Beards::default());
        land.palette()[usize::from(chunk.states[256 * y + 8 * 16 + 8])].clone()
    };
    assert_eq!(
        [block(0, 20), block(1, 20), block(0, 21)],
        ["test:lamp[age=2,lit=true]", "minecraft:stone", "minecraft:air"]
    );
}

#[test]
fn faults_that_need_the_stock_settings_are_refused_by_file_and_key() {
    let refusal = |path, text| blueprint(Dimension::Overworld, &[(path, text)]).err().unwrap().to_string();
    let cycle = refusal(OFFSET, r#"{"type": "abs", "argument": "overworld/depth"}"#);
    assert!(
        cycle.starts_with(&format!("pack/data/{OFFSET}.json: argument: the density function is part of itself")),
        "{cycle}"
    );
    let flat = refusal("minecraft/dimension/overworld", r#"{"type": "overworld", "generator": {"type": "flat"}}"#);
    assert!(
        flat.starts_with(r#"pack/data/minecraft/dimension/overworld.json: generator.type: "flat" is not"#),
        "{flat}"
    );
    let tag = refusal("minecraft/tags/block/sand", r##"{"values": ["#logs"]}"##);
    assert!(
        tag.starts_with("pack/data/minecraft/tags/block/sand.json: #minecraft:logs: no pack has this tag"),
        "{tag}"
    );
}

#[test]
fn the_deepest_function_that_is_allowed_runs() {
    let link = |place: usize| {
        let inner = if place == 0 { "overworld/base_3d_noise".to_owned() } else { format!("test:f{}", place - 1) };
        (
            format!("test/worldgen/density_function/f{place}"),
            format!(r#"{{"type": "min", "argument1": "{inner}", "argument2": "{inner}"}}"#),
        )
    };
    let chain = |length: usize| {
        let last =
            ("minecraft/worldgen/density_function/end/sloped_cheese".to_owned(), format!(r#""test:f{}""#, length - 1));
        blueprint(Dimension::End, &Vec::from_iter((0..length).map(link).chain([last])))
    };
    crate::twins::check(
        &chain(120).unwrap(),
        0,
        ChunkPos::new(0, 0),
        &Beards::default(),
        &mut Scratch::default(),
        "deep",
    );
    assert!(chain(130).err().unwrap().to_string().contains("nest more than 256 deep"));
}

#[test]
fn unknown_games_and_biomes_are_refused() {
    let new = |game, preset| Blueprint::new(game, Dimension::Overworld, &preset, None);
    for game in [Game::java(1, 17, 1), Game::java(26, 4, 0), Game::NEWEST_BEDROCK] {
        assert_eq!(new(game, Preset::Default).err(), Some(TerrainError::Game(game)));
    }
    let cherry = || Preset::SingleBiome("cherry_grove".into());
    assert!(matches!(new(Game::java(1, 19, 2), cherry()), Err(TerrainError::Biome(..))));
    assert!(!new(NEWEST, cherry()).unwrap().is_estimate());
    assert!(new(Game::java(26, 3, 0), cherry()).unwrap().is_estimate());
}
