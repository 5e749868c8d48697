//! The fast paths against their plain twins, and snapshots of both.

use std::fmt::Write;

use sha2::{Digest, Sha256};
use worldloom_climate::*;
use worldloom_noise::JavaRandom;

const JAVA: Game = Game::java(1, 20, 6);

fn short_hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))[..12].to_owned()
}

#[test]
fn every_instruction_set_equals_the_plain_twin() {
    let mut random = JavaRandom::new(7);
    for game in [Game::java(1, 13, 2), Game::java(1, 16, 5), JAVA, Game::java(26, 4, 0), Game::NEWEST_BEDROCK] {
        for &dimension in Dimension::ALL {
            for &scale in Scale::ALL {
                for y in [Height::Surface, Height::At(random.next_int(200) - 64)] {
                    let options = WorldOptions::new(game, random.next_long());
                    let Some(plain) = biome_source_with(&options, dimension, Isa::Scalar) else { continue };
                    let reach = [2_000, 30_000_000][random.next_int(2) as usize] / scale.blocks() as i32;
                    let [x, z] = [(); 2].map(|()| random.next_int(2 * reach) - reach);
                    let longest = if dimension == Dimension::End { 20 } else { 60 };
                    let [width, depth] = [(); 2].map(|()| 1 + random.next_int(longest) as u32);
                    let area = Area::new(x, z, width, depth);
                    let expected = plain.area(scale, area, y);
                    for isa in Isa::available().into_iter().skip(1) {
                        let fast = biome_source_with(&options, dimension, isa).unwrap();
                        let name = isa.name();
                        assert!(
                            fast.area(scale, area, y) == expected,
                            "{game} {dimension} {scale} {y} {area:?} {name}"
                        );
                        assert_eq!(fast.at(scale, x, z, y), expected[0]);
                    }
                }
            }
        }
    }
}

#[test]
fn estimates_settle_no_cell_wrongly() {
    for (seed, y) in [(1, Height::Surface), (2, Height::At(64)), (3, Height::At(0)), (4, Height::At(-56))] {
        let world = Overworld::new(&WorldOptions::new(Game::NEWEST_JAVA, seed)).unwrap();
        for scale in [Scale::Quart, Scale::Coarse] {
            let area = Area::around(0, 0, 80);
            for (cell, biome) in area.tiles(1, 1).zip(world.area(scale, area, y)) {
                assert_eq!(biome, world.at(scale, cell.x, cell.z, y), "seed {seed} at {cell:?}");
            }
        }
    }
}

#[test]
fn the_index_equals_the_tree_on_and_off_box_ends() {
    let mut random = JavaRandom::new(3);
    for game in releases() {
        let boxes = BiomeBoxes::of(game).unwrap();
        for _ in 0..2000 {
            let near = boxes.all()[random.next_int(boxes.all().len() as i32) as usize];
            let climate = Climate(near.spans.map(|span| match random.next_int(4) {
                0 => span.min,
                1 => span.max,
                _ => random.next_int(26_000) - 13_000,
            }));
            assert_eq!(boxes.biome(climate), boxes.all()[boxes.search(climate)].biome, "{game} {climate:?}");
        }
    }
}

#[test]
fn the_farthest_climates_have_a_biome() {
    let boxes = BiomeBoxes::of(JAVA).unwrap();
    assert_eq!(boxes.biome(Climate([i32::MIN, i32::MAX, i32::MIN, i32::MAX, 0, i32::MIN])), Biome::MUSHROOM_FIELDS);
}

#[test]
fn a_filter_loses_no_seed_and_no_cell() {
    let options = WorldOptions::new(Game::NEWEST_JAVA, 0);
    let all = biomes(options.game, Dimension::Overworld).unwrap();
    for y in [Height::Surface, Height::At(8)] {
        let filters: Vec<_> = all.iter().map(|&biome| BiomeFilter::new(&options, &[biome], y).unwrap()).collect();
        let found: Vec<_> = (0..1500).map(|seed| filters[0].world(seed).at(Scale::Quart, 5, -9, y)).collect();
        for (filter, biome) in filters.iter().zip(&all) {
            let has_it = |seed: &i64| found[*seed as usize] == *biome;
            let mut seeds: Vec<_> = (0..1500).filter(|seed| has_it(seed) || seed % 50 == 0).collect();
            filter.retain(&mut seeds, 5, -9);
            assert_eq!(seeds, (0..1500).filter(has_it).collect::<Vec<_>>(), "{biome:?}");
        }
        for (seed, biome) in (0..40).zip(found) {
            let (filter, area) = (&filters[all.binary_search(&biome).unwrap()], Area::new(-10, -20, 37, 42));
            let world = filter.world(seed);
            let cells = area.tiles(1, 1).zip(world.area(Scale::Quart, area, y)).filter(|cell| cell.1 == biome);
            let mut found: Vec<_> = filter.cells(&world, area).map(|(at, _)| (at.z, at.x)).collect();
            found.sort_unstable();
            assert_eq!(found, cells.map(|(cell, _)| (cell.z, cell.x)).collect::<Vec<_>>());
        }
    }
}

#[test]
fn mushroom_fields_ask_only_for_open_sea() {
    let filter = BiomeFilter::new(&WorldOptions::new(JAVA, 0), &[Biome::MUSHROOM_FIELDS], Height::Surface).unwrap();
    let [bound] = filter.bounds() else { panic!("{:?}", filter.bounds()) };
    assert_eq!((bound.channel, &bound.spans[..]), (Channel::Continentalness, &[Span::new(i32::MIN, -10_500)][..]));
}

#[test]
fn one_channel_equals_its_place_among_the_six() {
    let world = Overworld::new(&WorldOptions::new(JAVA, 0)).unwrap();
    assert_eq!(world.climate(0, 0, Height::At(0)), Climate([1182, -13, -81, -1039, 4118, 111]));
    for y in [Height::Surface, Height::At(-30)] {
        assert_eq!(Channel::ALL.map(|channel| world.channel(channel, 70, -3, y)), world.climate(70, -3, y).0);
    }
}

#[test]
fn boxes_and_trees_are_pinned() {
    let mut table = String::new();
    for game in releases() {
        let boxes = BiomeBoxes::of(game).unwrap();
        let in_tree_order: Vec<_> = boxes.tree_nodes().flatten().map(|row| boxes.all()[row]).collect();
        let ends = |it: &BiomeBox| it.spans.map(|span| [span.min, span.max].map(i32::to_le_bytes));
        let bytes =
            in_tree_order.iter().flat_map(|it| [ends(it).as_flattened().as_flattened(), &[it.biome.0]].concat());
        writeln!(table, "{game} {} {}", boxes.all().len(), short_hash(&bytes.collect::<Vec<_>>())).unwrap();
    }
    insta::assert_snapshot!(table);
}

#[test]
fn maps_are_pinned() {
    let mut table = String::new();
    for game in [Game::java(1, 13, 2), Game::java(1, 16, 5), Game::java(1, 18, 2), JAVA, Game::NEWEST_BEDROCK] {
        for &dimension in Dimension::ALL {
            for world_type in [WorldType::Default, WorldType::LargeBiomes] {
                let mut options = WorldOptions::new(game, -4_172_144_997_902_289_642);
                options.world_type = world_type;
                let Some(source) = biome_source(&options, dimension) else { continue };
                let hash = |&scale| {
                    short_hash(Biome::as_bytes(&source.area(scale, Area::new(1400, -90, 90, 70), Height::At(20))))
                };
                let hashes: Vec<_> = Scale::ALL[..4].iter().map(hash).collect();
                writeln!(table, "{game} {dimension} {world_type} {}", hashes.join(" ")).unwrap();
            }
        }
    }
    insta::assert_snapshot!(table);
}
