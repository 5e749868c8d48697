//! Groups, different biomes, patches, islands and heights, against what the maps show.

use std::collections::HashSet;

use worldloom_model::{Area, Biome, Height, Scale};
use worldloom_survey::find::{FindError, Finder, Seeds};
use worldloom_world::World;

use crate::searching::{agrees, game, hits, map};

fn is_ocean(biome: Biome) -> bool {
    biome.to_string().contains("ocean")
}

/// The blocks of each patch that has a cell in `place`. One that reaches 150 cells beyond it has `u64::MAX`.
fn patches(world: &World, place: Area, is_wanted: impl Fn(Biome) -> bool) -> Vec<u64> {
    let area = place.grow(150);
    let mut open = Vec::from_iter(map(world, area).into_iter().map(is_wanted));
    let of_cell = |cell: Area| {
        let (mut waiting, mut blocks) = (vec![(cell.x, cell.z)], 0_u64);
        while let Some((x, z)) = waiting.pop() {
            match area.index(x, z) {
                None => blocks = u64::MAX,
                Some(at) if std::mem::take(&mut open[at]) => {
                    blocks = blocks.saturating_add(16);
                    waiting.extend([(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)]);
                }
                Some(_) => {}
            }
        }
        blocks
    };
    place.tiles(1, 1).map(of_cell).filter(|&blocks| blocks > 0).collect()
}

#[test]
fn groups_and_different_biomes_mean_what_the_map_shows() {
    let (java, cells) = (|| game("java-1.16"), Area::new(-50, -50, 100, 100));
    let seen = |world: &World| HashSet::<Biome>::from_iter(map(world, cells));
    agrees(java(), &["no any ocean in -200,-200,400,400"], 40, |world| !seen(world).into_iter().any(is_ocean));
    agrees(java(), &["9 biomes in -200,-200,400,400"], 40, |world| seen(world).len() >= 9);
    agrees(java(), &["3 ocean biomes in -200,-200,400,400"], 40, |world| {
        seen(world).into_iter().filter(|&biome| is_ocean(biome)).count() >= 3
    });
    agrees(java(), &["all swamp|forest|river in -200,-200,400,400"], 40, |world| {
        seen(world).is_superset(&[Biome::SWAMP, Biome::FOREST, Biome::RIVER].into())
    });
}

#[test]
fn all_biomes_can_be_found_and_each_hit_has_its_biome() {
    let finder = Finder::builder(game("java-1.6")).build(&["all biomes within 2500"]).unwrap();
    let seed = hits(finder.search(Seeds::range(0..100)).limit(1).threads(1))[0];
    let (hit, world) = (finder.check(seed).unwrap().unwrap(), game("java-1.6").seed(seed).build().unwrap());
    assert_eq!(hit.clauses[0].found.len(), 21);
    for found in &hit.clauses[0].found {
        assert_eq!(world.biome_source().at(Scale::Block, found.x, found.z, Height::Surface).to_string(), found.kind);
    }
}

#[test]
fn a_biome_hit_is_a_block_of_that_biome() {
    for name in ["java-1.16", "java-1.21"] {
        let finder = Finder::builder(game(name)).build(&["forest|river within 150"]).unwrap();
        for hit in (0..25).filter_map(|seed| finder.check(seed).unwrap()) {
            let (found, world) = (&hit.clauses[0].found[0], game(name).seed(hit.seed).build().unwrap());
            assert_eq!(
                world.biome_source().at(Scale::Block, found.x, found.z, Height::Surface).to_string(),
                found.kind
            );
        }
    }
}

#[test]
fn patches_and_islands_are_those_of_a_flood_fill() {
    let (java, cells) = (|| game("java-1.12"), Area::new(430, -80, 100, 90));
    let sizes = |world: &World, biome| patches(world, cells, |it| it == biome).into_iter();
    agrees(java(), &["forest patch of at least 20000 blocks in 1720,-320,400,360"], 24, |world| {
        sizes(world, Biome::FOREST).any(|blocks| blocks >= 20_000)
    });
    agrees(java(), &["3 forest patches >100 and <2000 in 1720,-320,400,360"], 24, |world| {
        sizes(world, Biome::FOREST).filter(|blocks| (101..2000).contains(blocks)).count() >= 3
    });
    agrees(java(), &["2 island of at least 500 and at most 20000 blocks in 1720,-320,400,360"], 40, |world| {
        patches(world, cells, |it| !is_ocean(it)).iter().filter(|blocks| (500..=20_000).contains(*blocks)).count() >= 2
    });
}

#[test]
fn the_ground_is_that_of_the_heights() {
    for (name, y) in [("java-1.21", 90), ("java-1.6", 72)] {
        let highest = |world: &World| world.heights(4, Area::new(-4, 2, 8, 8)).unwrap().into_iter().max().unwrap();
        agrees(game(name), &[&format!("ground above {y} in -16,8,32,32")], 16, |world| highest(world) > y);
    }
}

#[test]
fn a_thing_without_a_place_means_a_whole_console_world() {
    agrees(game("console"), &["mushroom_fields", "no jungle"], 60, |world| {
        let map = map(world, Area::around(0, 0, 108));
        map.contains(&Biome::MUSHROOM_FIELDS) && !map.contains(&Biome::JUNGLE)
    });
}

#[test]
fn comments_and_blank_lines_are_skipped_and_an_error_keeps_its_line() {
    let build = |last| Finder::builder(game("java-1.6")).build(&["# mine", "", "plains at 0,0 # home", last]);
    assert_eq!(hits(build(" ").unwrap().search("0..40".parse().unwrap())).len(), {
        (0..40)
            .filter(|&seed| {
                map(&game("java-1.6").seed(seed).build().unwrap(), Area::new(0, 0, 1, 1)) == [Biome::PLAINS]
            })
            .count()
    });
    let Err(FindError::Clause(error)) = build("  jungel at 0,0 # trees") else { panic!("it is no biome") };
    assert_eq!((error.index, &error.text[error.span.clone()]), (3, "jungel"));
    assert_eq!(Vec::from_iter("404, -5 7".parse::<Seeds>().unwrap().iter()), [404, -5, 7]);
}
