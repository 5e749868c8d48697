//! Where structures start, and which worlds have which.

use std::sync::Arc;

use worldloom_layers::LayerStack;
use worldloom_levelsource::{Level, population_random};
use worldloom_model::{
    Biome, BlockPos, ChunkArea, ChunkPos, Dimension, Game, PieceStates, Tag, WorldOptions, WorldSize, WorldType,
};
use worldloom_noise::simd::Isa;
use worldloom_structures::{Site, StructureStart, Structures, stock_features};

use crate::lawn::{JAVA_1_6, structures};

fn with_real_biomes(options: &WorldOptions) -> Structures {
    let biomes = LayerStack::stock(options).unwrap().seed(options.seed);
    let site = Site::new(options, Dimension::Overworld, Arc::new(biomes));
    Structures::new(site, stock_features(options, Dimension::Overworld, None))
}

fn around_origin(chunks: u32) -> ChunkArea {
    ChunkArea::single(ChunkPos::default()).grow(chunks)
}

#[test]
fn strongholds_lie_where_players_found_them() {
    let structures = with_real_biomes(&WorldOptions::new(Game::java(1, 3, 2), 3242430256368265153));
    let chunks: Vec<_> = structures.starts_in("stronghold", around_origin(100)).iter().map(|it| it.chunk).collect();
    assert_eq!(chunks, [(4, -972), (-588, 436), (724, 500)].map(|(x, z)| BlockPos::new(x, 0, z).chunk()));
}

#[test]
fn a_failed_village_is_recorded_but_not_listed() {
    let (structures, area) = (with_real_biomes(&WorldOptions::new(JAVA_1_6, 42)), around_origin(200));
    let records = structures.records(area, &PieceStates::default());
    let villages = |valid: bool| records.iter().filter(move |it| it.tags.get("Valid") == Some(&Tag::from(valid)));
    assert!(villages(false).count() > 0);
    assert_eq!(structures.starts_in("village", area).len(), villages(true).count());
}

#[test]
fn the_nearest_start_is_the_nearest_of_all() {
    let structures = with_real_biomes(&WorldOptions::new(JAVA_1_6, 42));
    for kind in ["village", "stronghold", "mineshaft", "swamp_hut"] {
        let all = structures.starts_in(kind, around_origin(if kind == "mineshaft" { 80 } else { 400 }));
        for pos in [BlockPos::new(0, 64, 0), BlockPos::new(-700, 5, 333)] {
            let distance = |it: &&StructureStart| (it.landmark.x - pos.x).pow(2) + (it.landmark.z - pos.z).pow(2);
            let nearest = all.iter().min_by_key(distance).unwrap();
            assert_eq!(structures.find_nearest(kind, pos, u32::MAX).unwrap().chunk, nearest.chunk, "{kind}");
            assert!(structures.find_nearest(kind, pos, distance(&nearest).isqrt() as u32 - 1).is_none());
        }
    }
    assert!(structures.find_nearest("fortress", BlockPos::default(), u32::MAX).is_none());
}

#[test]
fn each_kind_of_world_has_its_kinds() {
    let kinds = |game, world_type, on| {
        let mut options = WorldOptions::new(game, 1);
        (options.world_type, options.structures) = (world_type, on);
        [Biome::PLAINS, Biome::NETHER_WASTES].map(|biome| structures(&options, biome).kinds().join(" ")).join("; ")
    };
    assert_eq!(kinds(Game::beta(1, 7, 3), WorldType::Default, true), "; ");
    assert_eq!(kinds(Game::beta(1, 8, 1), WorldType::Default, true), "stronghold mineshaft village; ");
    assert_eq!(kinds(Game::CONSOLE, WorldType::Heightmap, true), "mineshaft village stronghold; fortress");
    assert_eq!(kinds(Game::CONSOLE, WorldType::Flat, true), "village; ");
    assert_eq!(kinds(Game::CONSOLE, WorldType::Default, false), "; ");
    assert_eq!(kinds(JAVA_1_6, WorldType::Default, false), "; fortress");
}

#[test]
fn a_console_world_holds_all_of_its_one_stronghold_and_its_fortresses() {
    for (seed, size) in (0..40).zip(WorldSize::ALL.iter().cycle()) {
        let mut options = WorldOptions::new(Game::CONSOLE, seed);
        options.size = *size;
        let strongholds = with_real_biomes(&options).starts_in("stronghold", around_origin(200));
        let fortresses = structures(&options, Biome::NETHER_WASTES).starts_in("fortress", around_origin(200));
        assert!(strongholds.len() == 1 && !fortresses.is_empty(), "seed {seed}");
        for (dimension, start) in [(Dimension::Overworld, &strongholds[0]), (Dimension::Nether, &fortresses[0])] {
            let land = options.bounds(dimension).unwrap();
            assert!(land.contains(start.bounds.min.chunk()) && land.contains(start.bounds.max.chunk()), "seed {seed}");
        }
    }
}

#[test]
fn a_window_is_the_same_whatever_was_built_before() {
    let structures = structures(&WorldOptions::new(JAVA_1_6, 7), Biome::FOREST);
    let build = |window| {
        let (mut level, mut random) =
            (Level::scratch_at(JAVA_1_6, window, Isa::detect()), population_random(7, window));
        structures.place(&mut level, &mut random);
        (level.into_chunks(), random.next_long())
    };
    let window = structures.find_nearest("mineshaft", BlockPos::new(9000, 0, 9000), 1000).unwrap().chunk;
    let first = build(window);
    assert_ne!(first.1, population_random(7, window).next_long());
    // More regions than are kept.
    (0..50).for_each(|region| _ = build(ChunkPos::new(region * 32, 0)));
    assert!(build(window) == first);
}

/// The starts, the rooms and the stair were read from the blocks of two saves that the Beta 1.8.1 server made.
#[test]
fn beta_1_8_has_the_mineshafts_and_the_stronghold_of_its_server() {
    let of_seed = |seed| with_real_biomes(&WorldOptions::new(Game::beta(1, 8, 1), seed));
    let shafts = of_seed(-7897898425716647272).starts_in("mineshaft", ChunkArea::new(-19, 0, 36, 29));
    let chunks: Vec<_> = shafts.iter().map(|start| (start.chunk.x, start.chunk.z)).collect();
    assert_eq!(chunks, [(-16, 14), (-7, 14), (5, 27), (-1, 28)]);

    let structures = of_seed(-6206363164443633567);
    let layout = |kind, x, z| {
        let start = structures.starts_in(kind, ChunkArea::new(x, z, 1, 1)).remove(0);
        (start.pieces[0].frame.bounds.min, start.pieces.len())
    };
    assert_eq!(layout("mineshaft", 54, 24), (BlockPos::new(866, 25, 386), 238));
    assert_eq!(layout("mineshaft", 59, 24), (BlockPos::new(946, 29, 386), 255));
    assert_eq!(layout("stronghold", 46, 10), (BlockPos::new(738, 42, 162), 213));
}
