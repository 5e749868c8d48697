//! Every source is pinned, and gives the same chunks at each SIMD level and in any area.

use std::fmt::Write;
use std::sync::Arc;

use worldloom_digest::Part;
use worldloom_layers::LayerStack;
use worldloom_levelsource::{
    BetaLevelSource, ChunkSource, CustomLevelSource, FlatLevelSource, FlatPreset, HeightGrid, HellRandomLevelSource,
    Lighting, RandomLevelSource, SourceSettings, TheEndLevelRandomLevelSource,
};
use worldloom_model::{
    Biome, BiomeSource, Block, BlockPos, BlockTable, Chunk, ChunkArea, Game, Light, Platform, Stage, WorldOptions,
};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

const BETA: Game = Game::beta(1, 7, 3);
const JAVA: Game = Game::java(1, 6, 4);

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
