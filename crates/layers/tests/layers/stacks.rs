//! The stock stacks: their output is pinned, and the same by every road.

use std::fmt::Write;

use sha2::{Digest, Sha256};
use worldloom_layers::*;

fn options(game: &str) -> WorldOptions {
    let (game, variant) = game.split_once(' ').unwrap_or((game, ""));
    let mut options = WorldOptions::new(game.parse().unwrap(), 0);
    options.world_type = variant.parse().unwrap_or_default();
    options.biome_scale = variant.parse().unwrap_or_default();
    options.size = WorldSize::Large;
    options
}

fn stack(game: &str) -> LayerStack {
    LayerStack::stock(&options(game)).unwrap()
}

fn map(biomes: &LayeredBiomes, scale: Scale, area: Area) -> Vec<Biome> {
    biomes.area(scale, area, Height::Surface)
}

fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn random_area(random: &mut JavaRandom, reach: i32, most: i32) -> Area {
    let [x, z] = [(); 2].map(|()| random.next_int(2 * reach) - reach);
    Area::new(x, z, 1 + random.next_int(most) as u32, 1 + random.next_int(most) as u32)
}

#[rustfmt::skip]
const GAMES: &[&str] = &[
    "beta-1.8", "java-1.0", "java-1.1", "java-1.2", "java-1.6", "java-1.6 large-biomes", "java-1.7",
    "java-1.7 large-biomes", "java-1.8 large-biomes", "java-1.10", "java-1.12", "java-1.13", "java-1.14", "java-1.15",
    "java-1.16", "console", "console large-biomes", "console-tu54", "console-tu54 medium", "console-tu54 large",
    "console-tu69", "console-late",
];
/// Between them these have every layer.
const VARIED_GAMES: &[&str] =
    &["beta-1.8", "java-1.1", "java-1.6", "java-1.12", "java-1.16", "console", "console-late", "bedrock-1.16"];

#[test]
fn maps_are_pinned() {
    let mut table = String::new();
    for game in GAMES {
        let biomes = stack(game).seed(-4_172_144_997_902_289_642);
        let layer = |scale| biomes.early_layers().area(scale, Area::around(7, -9, 300), Height::Surface);
        let hashes = Scale::ALL.iter().map(|&scale| hash(Biome::as_bytes(&layer(scale))));
        writeln!(table, "{game:22} {}", hashes.collect::<Vec<_>>().join(" ")).unwrap();
    }
    insta::assert_snapshot!(table);
}

/// The hashes are those of the biomes that real saves store.
#[test]
fn old_bedrock_has_the_biomes_of_real_chunks() {
    for (game, seed, x, z, stored) in [
        // A river, with the seed as stored and as the seed box shows it (kost9ass/u0WbXiM1GQA).
        ("bedrock-1.14", 4_205_994_214, -97, -42, "4b519f34"),
        ("bedrock-1.14", -88_973_082, -97, -42, "4b519f34"),
        // Sparse jungle behind a beach, and shallow ocean in a mutated region (bobliboya/Tiger-Crew-Server).
        ("bedrock-1.17", 3_351_608, 108, -104, "ee0cd7cf"),
        ("bedrock-1.17", 3_351_608, 323, -62, "fef967ce"),
        // Desert between badlands and a beach (Algelandro/mamaminecraft).
        ("bedrock-1.16", 1_762_646_639, 126, 35, "ae27dc1d"),
        // Ocean that later releases make colder (kyuyeop/mcbeworld).
        ("bedrock-1.10", 920_789_737, 231, -41, "26e5cf0c"),
    ] {
        let blocks = map(&stack(game).seed(seed), Scale::Block, Area::new(16 * x, 16 * z, 16, 16));
        assert_eq!(hash(Biome::as_bytes(&blocks)), stored, "{game} {seed} at {x}, {z}");
    }
}

#[test]
fn weather_is_pinned() {
    let mut table = String::new();
    for game in ["beta-1.8", "java-1.0", "java-1.1"] {
        let hashes = ["temperature", "downfall"].map(|name| {
            let numbers = stack(game).seed(42).numbers(name, Area::around(0, 0, 100)).unwrap();
            hash(&numbers.into_iter().flat_map(i32::to_le_bytes).collect::<Vec<_>>())
        });
        writeln!(table, "{game} {}", hashes.join(" ")).unwrap();
    }
    insta::assert_snapshot!(table);
}

#[test]
fn other_games_have_no_stack() {
    for game in ["beta-1.7.3", "java-1.18", "java-26.1", "bedrock-1.20"] {
        assert!(LayerStack::stock(&options(game)).is_none(), "{game}");
    }
}

#[test]
fn every_layer_equals_its_plain_twin() {
    let random = &mut JavaRandom::new(1);
    for game in VARIED_GAMES {
        let stack = stack(game);
        for name in stack.names() {
            let (seed, area) = (random.next_long(), random_area(random, 300, 90));
            let plain = stack.seed_with(seed, Isa::Scalar).layer(name, area);
            for isa in Isa::available().into_iter().skip(1) {
                assert!(stack.seed_with(seed, isa).layer(name, area) == plain, "{game} {name} {seed} {area:?} {isa:?}");
            }
        }
    }
}

#[test]
fn the_shortcuts_of_large_areas_change_no_cell() {
    let mut islets = stack("java-1.6");
    let islet = |at: Around, rng: &mut CellRng| if rng.one_in(500) { Biome::BEACH } else { at.centre };
    islets.insert_after("shore", "islets", islet, 9).unwrap();
    // These marks differ only above their lowest two bits.
    let mut wide_marks = stack("java-1.6");
    wide_marks.replace("river_init", |_: Around, rng: &mut CellRng| rng.pick(&[Biome(4), Biome(8)])).unwrap();
    let mut isas = Isa::available().into_iter().skip(1).cycle();
    for (seed, stack) in (7..).zip(VARIED_GAMES.iter().map(|game| stack(game)).chain([islets, wide_marks])) {
        for (scale, area) in [(Scale::Quart, Area::new(-4200, -71, 8401, 139)), (Scale::Block, Area::around(0, 9, 350))]
        {
            let biomes = stack.seed_with(seed, isas.next().unwrap());
            // Strips this thin have no overview.
            let strips: Vec<_> = area.tiles(area.width, 50).flat_map(|strip| map(&biomes, scale, strip)).collect();
            assert!(map(&biomes, scale, area) == strips, "{seed} 1:{scale}");
        }
    }
}

#[test]
fn any_number_of_new_shores_equals_the_plain_twin() {
    let (mut stack, mut shores, area) = (stack("java-1.16"), ShoreLayer::varied(), Area::around(0, 0, 150));
    let mut maps = Vec::new();
    for id in 1..24 {
        shores.set(Biome(id), Biome(200 + id));
        stack.replace("shore", shores.clone()).unwrap();
        let shore = |isa| stack.seed_with(5, isa).layer("shore", area).unwrap();
        maps.push(shore(Isa::detect()));
        assert!(maps.last() == Some(&shore(Isa::Scalar)), "{id}");
    }
    maps.dedup();
    assert!(maps.len() > 3);
}

#[test]
fn a_tie_between_voronoi_centres_goes_to_the_south_east() {
    // These three blocks are as far from two centres. The hash is that of cubiomes' answer.
    for isa in Isa::available() {
        let blocks = map(&stack("java-1.6").seed_with(42, isa), Scale::Block, Area::new(-2720, -3232, 12, 8));
        assert_eq!(hash(Biome::as_bytes(&blocks)), "195bfb43", "{isa:?}");
    }
}

#[test]
fn touching_regions_with_the_same_number_zoom_as_one() {
    let (stack, area) = (stack("java-1.12"), Area::new(0, 0, 1000, 1000));
    let numbers = stack.seed_with(3, Isa::Scalar).numbers("river_init", area).unwrap();
    let twins: Vec<_> = (0..).zip(numbers.windows(2)).filter(|(_, pair)| pair[0] == pair[1] && pair[0] != 0).collect();
    assert!(twins.len() >= 2);
    for (index, _) in twins {
        let around = Area::around(index % 1000 * 64, index / 1000 * 64, 80);
        let rivers = |isa| stack.seed_with(3, isa).layer("river", around);
        assert!(rivers(Isa::Scalar) == rivers(Isa::detect()));
        let biomes = |isa| map(&stack.seed_with(3, isa), Scale::Quart, around.grow(60));
        assert!(biomes(Isa::Scalar) == biomes(Isa::detect()));
    }
}

#[test]
fn answers_do_not_depend_on_area_or_earlier_queries() {
    let random = &mut JavaRandom::new(2);
    for game in VARIED_GAMES {
        let biomes = stack(game).seed(random.next_long());
        let mut prepared = biomes.clone();
        prepared.prepare(Area::around(0, 0, 2000));
        for &scale in Scale::ALL {
            let whole = Area::around(0, 0, 280);
            let map = |biomes: &LayeredBiomes, scale, area| biomes.early_layers().area(scale, area, Height::Surface);
            let expected = map(&biomes, scale, whole);
            for most in [1, 1, 2, 5, 33, 70] {
                let part = random_area(random, 200, most);
                let cells: Vec<_> = part.tiles(1, 1).map(|at| expected[whole.index(at.x, at.z).unwrap()]).collect();
                assert_eq!(map(&biomes, scale, part), cells, "{game} 1:{scale} {part:?}");
                assert_eq!(map(&prepared, scale, part), cells, "{game} 1:{scale} {part:?}, prepared");
            }
        }
        assert_eq!(map(&biomes, Scale::Block, Area::new(5, 5, 0, 9)), []);
    }
}

#[test]
fn a_stack_lists_the_biomes_of_its_worlds() {
    for game in VARIED_GAMES.iter().chain(&["java-1.10"]) {
        let stack = stack(game);
        let worlds = (0..300).flat_map(|seed| map(&stack.seed(seed), Scale::Quart, Area::new(-600, -20, 1200, 250)));
        let (seen, listed): (BiomeSet, _) = (worlds.collect(), stack.biomes());
        assert_eq!(seen & !listed, BiomeSet::EMPTY, "{game}");
        // The rarest biome of all may well be missing from so few worlds.
        assert_eq!(listed & !seen.with(Biome::MODIFIED_JUNGLE_EDGE), BiomeSet::EMPTY, "{game}");
    }
}

#[test]
fn a_late_console_repeats_its_edge() {
    let biomes = stack("console-late").seed(5);
    let column = |x| map(&biomes, Scale::Quart, Area::new(x, -640, 1, 1280));
    assert_ne!(column(638), column(639));
    assert_eq!(column(639), column(7_000_000));
    assert_eq!(column(-640), column(-641));
    // Its branches read the continents at different scales, which lie far apart out here.
    assert_eq!(map(&biomes, Scale::Chunk, Area::new(1_800_000, 1_800_000, 4, 4)).len(), 16);
}

#[test]
fn the_sieve_keeps_exactly_the_seeds_that_have_the_biome() {
    let random = &mut JavaRandom::new(3);
    let (mut kept, mut dropped) = (0, 0);
    for game in VARIED_GAMES {
        let mut stack = stack(game);
        for round in 0..13 {
            if round == 11 {
                let flood =
                    |at: Around, rng: &mut CellRng| if rng.one_in(40) { Biome::MUSHROOM_FIELDS } else { at.centre };
                stack.insert_after("biome_init", "flood", flood, 9).unwrap();
            }
            let biomes: Vec<_> = LayerStack::stock(&options(game)).unwrap().biomes().iter().collect();
            let rare =
                [Biome::MUSHROOM_FIELDS, Biome::JUNGLE, Biome::SUNFLOWER_PLAINS, Biome::WARM_OCEAN, Biome::RIVER];
            let any = biomes[random.next_int(biomes.len() as i32) as usize];
            let wanted =
                BiomeSet::of(&[rare.get(round % 6).copied().unwrap_or(any), if round > 7 { any } else { Biome(99) }]);
            let area = random_area(random, 400, [1, 25, 90, 300][round % 4]);
            let seeds: Vec<_> = (0..if area.len() < 1000 { 203 } else { 13 }).map(|_| random.next_long()).collect();
            let has =
                |&seed: &i64| map(&stack.seed(seed), Scale::Quart, area).iter().any(|&biome| wanted.contains(biome));
            let expected: Vec<_> = seeds.iter().copied().filter(has).collect();
            for isa in Isa::available().into_iter().skip(1) {
                let mut sifted = seeds.clone();
                stack.sieve_with(wanted, isa).retain(&mut sifted, area);
                assert_eq!(sifted, expected, "{game} {wanted:?} {area:?} {isa:?}");
            }
            let sieve = stack.sieve(wanted);
            for &seed in seeds.iter().take(10).chain(expected.first()) {
                let mut world = stack.seed(seed);
                world.prepare(Area::around(0, 0, 500));
                assert_eq!(sieve.occurs(&world, area), expected.contains(&seed), "{game} {wanted:?} {area:?} {seed}");
            }
            (kept, dropped) = (kept + expected.len(), dropped + seeds.len() - expected.len());
        }
    }
    assert!(kept > 200 && dropped > 200, "{kept} {dropped}");
}

#[test]
fn the_sieve_finds_the_mushroom_islands_that_cubiomes_finds() {
    for isa in Isa::available() {
        let mut seeds = (29400..29800).collect();
        stack("java-1.6")
            .sieve_with(BiomeSet::of(&[Biome::MUSHROOM_FIELDS]), isa)
            .retain(&mut seeds, Area::new(0, 0, 1, 1));
        assert_eq!(seeds, [29437, 29717], "{isa:?}");
    }
}
