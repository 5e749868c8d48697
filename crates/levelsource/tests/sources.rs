//! Every source is pinned, and gives the same chunks at each SIMD level and in any area.

use std::fmt::Write;
use std::sync::Arc;

use worldloom_digest::Part;
use worldloom_layers::LayerStack;
use worldloom_levelsource::{
    BetaLevelSource, ChunkSource, CustomLevelSource, FlatLevelSource, FlatPreset, HeightGrid, HellRandomLevelSource,
    Lighting, RandomLevelSource, SourceSettings, TallLevelSource, TheEndLevelRandomLevelSource,
};
use worldloom_model::{
    Area, Biome, BiomeSource, BiomeTable, Block, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Game, Height, Light,
    Platform, Scale, Stage, WorldOptions, WorldType,
};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

const BETA: Game = Game::beta(1, 7, 3);
const JAVA: Game = Game::java(1, 6, 4);

const TALL: Game = Game::java(1, 12, 2);
const LATE_CONSOLE: Game = Game::console(54);

type Make = fn(SourceSettings) -> Box<dyn ChunkSource>;

struct Case {
    name: &'static str,
    game: Game,
    make: Make,
    /// The north-west chunk of the land that is looked at.
    corner: (i32, i32),
}

const fn case(name: &'static str, game: Game, make: Make, x: i32, z: i32) -> Case {
    Case { name, game, make, corner: (x, z) }
}

const CASES: &[Case] = &[
    case("overworld", BETA, beta, -3, -2),
    case("a corner of the Far Lands", BETA, beta, 784_423, -784_429),
    case("the last chunks", BETA, beta, -2_000_000, 1_999_980),
    case("overworld", Game::beta(1, 8, 1), overworld, 20, -9),
    case("overworld", Game::java(1, 2, 5), overworld, -40, 7),
    case("overworld", JAVA, overworld, -3, -2),
    case("the border", JAVA, overworld, 1_874_980, -1_875_000),
    case("a corner and beyond", Game::CONSOLE, overworld, 23, -28),
    case("vita", Game::CONSOLE, |settings| overworld(on(Platform::Vita, settings)), -3, -2),
    case("xbox", Game::CONSOLE, |settings| overworld(on(Platform::Xbox360, settings)), -3, -2),
    case("floating islands", Game::CONSOLE, floating_islands, -3, -2),
    case("nether", BETA, nether, -3, -2),
    case("nether", JAVA, nether, 50, -2),
    case("a corner of the nether", Game::CONSOLE, nether, -10, 4),
    case("end", JAVA, end, 1, -2),
    case("end", Game::CONSOLE, end, -10, -3),
    case("flat", JAVA, |settings| Box::new(FlatLevelSource::new(&settings, &FlatPreset::default())), -3, -2),
    case("flat nether", Game::CONSOLE, |settings| Box::new(FlatLevelSource::nether(&settings)), 4, -10),
    case("heightmap", Game::CONSOLE, heightmap, -3, -2),
    case("overworld", Game::java(1, 7, 10), tall, -3, -2),
    case(
        "every biome, amplified",
        Game::java(1, 8, 9),
        |settings| tall(mosaic(WorldType::Amplified, None, settings)),
        70,
        5,
    ),
    case("every biome at the border", TALL, |settings| tall(mosaic(WorldType::Default, None, settings)), -1_875_000, 9),
    case("customized", TALL, |settings| tall(mosaic(WorldType::Customized, Some(CHAOS), settings)), -3, -2),
    case("outer islands", TALL, end, 70, -12),
    case("heightmap", TALL, heightmap, -3, -2),
    case("a corner and beyond", LATE_CONSOLE, |settings| tall(mosaic(WorldType::Default, None, settings)), 23, -28),
    case("ps3", Game::console(31), |settings| tall(on(Platform::Ps3, settings)), -3, -2),
    case("a corner of the nether", LATE_CONSOLE, nether, -10, 4),
    case("outer island", LATE_CONSOLE, end, -3, 19),
];

fn all_of(biome: Biome, mut settings: SourceSettings) -> SourceSettings {
    settings.biome_source = Arc::new(biome);
    settings
}

fn on(platform: Platform, mut settings: SourceSettings) -> SourceSettings {
    settings.options.platform = platform;
    settings
}

fn beta(settings: SourceSettings) -> Box<dyn ChunkSource> {
    Box::new(BetaLevelSource::new(&settings))
}

fn overworld(settings: SourceSettings) -> Box<dyn ChunkSource> {
    Box::new(RandomLevelSource::new(&settings))
}

fn tall(settings: SourceSettings) -> Box<dyn ChunkSource> {
    Box::new(TallLevelSource::new(&settings))
}

/// Settings that cancel the weights of oceans, and lift a sea of lava above the height at which the air cools.
const CHAOS: &str =
    r#"{"upperLimitScale":64,"mainNoiseScaleX":300,"biomeDepthWeight":2,"seaLevel":90,"useLavaOceans":true}"#;

/// Squares of eight blocks that run through the biomes of Java 1.7.
struct Mosaic;

impl BiomeSource for Mosaic {
    fn fill(&self, scale: Scale, area: Area, _: Height, out: &mut [Biome]) {
        let biomes: Vec<_> = Biome::ALL.iter().filter(|biome| BiomeTable::is_in_game(TALL, **biome)).collect();
        let square = |cell: i32| (cell * scale.blocks() as i32) >> 3;
        for (at, biome) in (0..).zip(out) {
            let number = square(area.x + at % area.width as i32) + 13 * square(area.z + at / area.width as i32);
            *biome = *biomes[number.rem_euclid(biomes.len() as i32) as usize];
        }
    }
}

fn mosaic(world_type: WorldType, preset: Option<&str>, mut settings: SourceSettings) -> SourceSettings {
    settings.options.world_type = world_type;
    settings.options.preset = preset.map(str::to_owned);
    settings.biome_source = Arc::new(Mosaic);
    settings
}

fn floating_islands(mut settings: SourceSettings) -> Box<dyn ChunkSource> {
    settings.options.floating_islands = true;
    overworld(settings)
}

fn nether(settings: SourceSettings) -> Box<dyn ChunkSource> {
    Box::new(HellRandomLevelSource::new(&all_of(Biome::NETHER_WASTES, settings)))
}

fn end(settings: SourceSettings) -> Box<dyn ChunkSource> {
    Box::new(TheEndLevelRandomLevelSource::new(&all_of(Biome::THE_END, settings)))
}

/// Ramps through every height of ground and of water.
fn heightmap(settings: SourceSettings) -> Box<dyn ChunkSource> {
    let ramp = |step: u32| HeightGrid::new(70, 50, (0..70 * 50).map(|at| (at / step % 129) as u8).collect()).unwrap();
    Box::new(CustomLevelSource::new(&settings, ramp(1), Some(ramp(27))))
}

impl Case {
    fn source(&self, seed: i64, isa: Isa) -> Box<dyn ChunkSource> {
        let options = WorldOptions::new(self.game, seed);
        let layers = LayerStack::stock(&options).map(|stack| Arc::new(stack.seed(seed)) as Arc<dyn BiomeSource>);
        let mut settings = SourceSettings::new(options, layers.unwrap_or(Arc::new(Biome::PLAINS)));
        settings.isa = isa;
        (self.make)(settings)
    }

    fn area(&self, width: u32, depth: u32) -> ChunkArea {
        ChunkArea::new(self.corner.0, self.corner.1, width, depth)
    }
}

fn light(chunks: &[Chunk], area: ChunkArea, has_sky: bool, isa: Isa) -> Vec<Light> {
    Lighting::new(BlockTable::stock().clone(), has_sky, isa)
        .light(area, |pos| area.index(pos).map(|index| &chunks[index]))
}

#[test]
fn every_source_is_pinned() {
    let mut table = String::from("terrain    carved     heights    biomes     light\n");
    for case in CASES {
        let (source, area) = (case.source(404, Isa::detect()), case.area(12, 12));
        let [terrain, mut carved] = [Stage::Terrain, Stage::Carved].map(|stage| source.create(area, stage));
        let lights = light(&carved, area, source.has_sky(), Isa::detect());
        carved.iter_mut().zip(lights).for_each(|(chunk, light)| chunk.light = Some(light));
        let of_carved = [Part::Blocks, Part::Heights, Part::Biomes, Part::Light].map(|part| part.of(&carved));
        writeln!(table, "{} {} {}, {}", Part::Blocks.of(&terrain), of_carved.join(" "), case.game, case.name).unwrap();
    }
    insta::assert_snapshot!(table);
}

#[test]
fn every_isa_gives_the_plain_twins_chunks() {
    let mut seeds = JavaRandom::new(1);
    for (case, seed) in CASES.iter().flat_map(|case| [case; 2]).map(|case| (case, seeds.next_long())) {
        let create = |isa| case.source(seed, isa).create(case.area(6, 5), Stage::Carved);
        let plain = create(Isa::Scalar);
        for isa in Isa::available().into_iter().skip(1) {
            let odd = plain.iter().zip(create(isa)).find(|(plain, fast)| *plain != fast).map(|(plain, _)| plain.pos);
            assert_eq!(odd, None, "{}, {}, seed {seed}, {}", case.game, case.name, isa.name());
        }
    }
}

#[test]
fn a_chunk_does_not_depend_on_its_area() {
    for case in CASES {
        let (source, area) = (case.source(-7, Isa::detect()), case.area(9, 7));
        let whole = source.create(area, Stage::Carved);
        for chunk in area.tiles(4, 3).flat_map(|tile| source.create(tile, Stage::Carved)) {
            assert!(chunk == whole[area.index(chunk.pos).unwrap()], "{}, {}: {}", case.game, case.name, chunk.pos);
        }
    }
}

#[test]
fn every_isa_gives_the_plain_twins_light() {
    let strewn = [Block::TORCH, Block::GLOWSTONE, Block::LEAVES, Block::ICE, Block::BROWN_MUSHROOM, Block::AIR];
    let mut random = JavaRandom::new(2);
    for case in CASES.iter().step_by(2) {
        let (source, area) = (case.source(random.next_long(), Isa::detect()), case.area(4, 3));
        let mut chunks = source.create(area, Stage::Carved);
        for chunk in chunks.iter_mut().step_by(2) {
            let height = 1 + random.next_int(Chunk::HEIGHT);
            for block in strewn.into_iter().chain([Block::new(300, 0)]).cycle().take(random.next_int(200) as usize) {
                chunk
                    .set_block(BlockPos::new(random.next_int(16), random.next_int(height), random.next_int(16)), block);
            }
        }
        let light = |isa| light(&chunks, area, source.has_sky(), isa);
        let plain = light(Isa::Scalar);
        for isa in Isa::available().into_iter().skip(1) {
            assert!(light(isa) == plain, "{}, {}, {}", case.game, case.name, isa.name());
        }
    }
}

/// The digests are of undecorated chunks in the saves of these public repositories on GitHub.
#[test]
fn land_from_java_1_7_equals_that_of_real_saves() {
    use WorldType::{Amplified, Customized, Default, LargeBiomes};
    const RAISED: &str = r#"{"biomeDepthWeight":2,"biomeDepthOffset":1,"biomeScaleWeight":4,"biomeScaleOffset":1}"#;
    #[rustfmt::skip]
    let chunks = [
        // kirka121/minecraft: savanna, and extreme hills.
        ("java-1.7.9", -4_800_910_884_033_012_739, Default, (2, 117), "909d3520ae"),
        ("java-1.7.9", -4_800_910_884_033_012_739, Default, (-78, -54), "526721812b"),
        // FrankYanCheng/Minecraft: desert, and swamp.
        ("java-1.8.1", 6_342_744_765_324_463_243, Default, (359, 45), "c425ac9e5b"),
        ("java-1.8.1", 6_342_744_765_324_463_243, Default, (408, 17), "c467f5195c"),
        // IceB3ar18/Mega: mega taiga.
        ("java-1.8.9", -1_170_051_827_462_916_376, Default, (-13, -33), "72dd3aa81b"),
        // Malusovium/minecraft: ice spikes.
        ("java-1.8.0", -2_030_339_541, Customized, (-78, -50), "071c2ca9a3"),
        // Ligthert/mc_vanilla_World: taiga hills.
        ("java-1.9.0", -100_819_094, Amplified, (31, 364), "5f539a617f"),
        // Nischay-Pro/Minecraft-Server: gravelly hills, and a bryce.
        ("java-1.10.2", -8_257_963_610_975_899_137, Default, (-1600, -784), "2aa5a04407"),
        ("java-1.10.2", -8_257_963_610_975_899_137, Default, (133, 110), "2d5b26631b"),
        // DITINGmisa/DITINGmisa.github.io: a bryce, and a wooded plateau.
        ("java-1.12.2", -7_112_772_135_306_179_195, Default, (-31, 1), "bd1437652e"),
        ("java-1.12.2", -7_112_772_135_306_179_195, Default, (-29, 2), "c179f184d3"),
        // Blokyk/MCPerso: shattered savanna.
        ("java-1.12.0", -1_587_754_402, LargeBiomes, (-159, -5), "1f6f541a39"),
    ];
    let digest = |source: Box<dyn ChunkSource>, (x, z)| {
        let chunks = source.create(ChunkArea::single(ChunkPos::new(x, z)), Stage::Carved);
        worldloom_digest::of_stage(&chunks[0], Stage::Carved)
    };
    for (game, seed, world_type, pos, expected) in chunks {
        let mut options = WorldOptions::new(game.parse().unwrap(), seed);
        options.world_type = world_type;
        options.preset = (world_type == Customized).then(|| RAISED.to_owned());
        let layers = Arc::new(LayerStack::stock(&options).unwrap().seed(seed));
        assert_eq!(digest(tall(SourceSettings::new(options, layers)), pos), expected, "{game} at {pos:?}");
    }
    // Nischay-Pro/Minecraft-Server: an outer island of the End.
    let options = WorldOptions::new(Game::java(1, 10, 2), -8_257_963_610_975_899_137);
    assert_eq!(digest(end(SourceSettings::new(options, Arc::new(Biome::THE_END))), (53, 67)), "2134e98fd3");
}
