//! `locate` against the other ways to the same answers.

use worldloom_model::{Area, Biome, Dimension, Game, Height, Scale, WorldSize};
use worldloom_structures::placement::Placement;
use worldloom_survey::locate::{Locate, kinds};
use worldloom_world::World;

#[test]
fn positions_alone_agree_with_whole_layouts() {
    let games = ["beta-1.8", "java-1.0", "java-1.3", "java-1.6", "console"];
    for (game, dimension) in
        games.into_iter().flat_map(|game| [(game, Dimension::Overworld), (game, Dimension::Nether)])
    {
        let builder = World::builder().game(game.parse().unwrap()).seed(11);
        let builder = if game == "console" { builder.size(WorldSize::Large) } else { builder };
        let world = builder.dimension(dimension).build().unwrap();
        for placement in Placement::all(world.options(), dimension).iter().filter(|it| it.kind() != "slime_chunk") {
            let area = Area::around(0, 0, if placement.kind() == "mineshaft" { 500 } else { 4000 }).chunks();
            let mut placed = placement.starts(11, world.biome_source(), area);
            placed.sort_by_key(|chunk| (chunk.z, chunk.x));
            let laid_out = world.structures().starts_in(placement.kind(), area);
            assert_eq!(
                placed,
                laid_out.iter().map(|start| start.chunk).collect::<Vec<_>>(),
                "{game} {}",
                placement.kind()
            );
        }
    }
}

#[test]
fn the_first_patch_lies_just_inside_the_nearest_cell() {
    for game in [Game::java(1, 12, 2), Game::java(1, 20, 6)] {
        let world = World::builder().game(game).seed(3).build().unwrap();
        let cells = Area::around(0, 0, 256);
        let map = world.biome_source().area(Scale::Quart, cells, Height::Surface);
        let hits = cells.tiles(1, 1).zip(map).filter(|(_, biome)| *biome == Biome::BEACH);
        let nearest = hits.min_by_key(|(at, _)| (at.x * 4 + 2).pow(2) + (at.z * 4 + 2).pow(2)).unwrap().0;
        let found = Locate::new(&world, ["beach"]).unwrap().center(0, 0).nearest().next().unwrap();
        assert!(nearest.grow(10).contains(found.x >> 2, found.z >> 2), "{game}");
        assert_eq!(world.biome_source().at(Scale::Block, found.x, found.z, Height::Surface), Biome::BEACH, "{game}");
    }
}

#[test]
fn every_kind_of_the_newest_games_occurs() {
    for game in [Game::NEWEST_JAVA, Game::NEWEST_BEDROCK] {
        for &dimension in Dimension::ALL {
            let world = World::builder().game(game).seed(1).dimension(dimension).build().unwrap();
            for kind in kinds(&world) {
                assert!(Locate::new(&world, [&kind]).unwrap().nearest().next().is_some(), "{game} {kind}");
            }
        }
    }
}

#[test]
fn slime_chunks_follow_each_editions_rule() {
    let row = |game, x: i32, z: i32| {
        let world = World::builder().game(game).seed(12345).build().unwrap();
        let locate = Locate::new(&world, ["slime_chunk"]).unwrap().area(Area::new(x * 16, z * 16, 40 * 16, 16));
        locate.center(x * 16, z * 16).nearest().map(|place| place.chunk.x).collect::<Vec<_>>()
    };
    // From cubiomes, far enough out for the products to wrap.
    assert_eq!(row(Game::java(1, 16, 5), 69_980, -90_000), [69987, 69988, 69993, 70011, 70016]);
    // From NumPy's Mersenne Twister.
    assert_eq!(row(Game::NEWEST_BEDROCK, -20, 0), [-6, -1, 3, 16, 18]);
}

fn bedrock(release: &str, seed: i64) -> World {
    World::builder().game(format!("bedrock-{release}").parse().unwrap()).seed(seed).build().unwrap()
}

/// From the saves kwwala/mundo, kost9ass/u0WbXiM1GQA, PoiCraft/poicraft_1st, kyuyeop/mcbeworld, felbk/meumundobedrock and
/// bobliboya/Tiger-Crew-Server, and from a server's `/locate` for the small seeds.
#[test]
fn bedrock_has_the_structures_of_real_worlds() {
    for (release, seed, kind, x, z, is_there) in [
        ("1.21.80", 4640297041478958363, "stronghold", 81, -29, true),
        ("1.21.80", 4640297041478958363, "mineshaft", -102, -32, true),
        ("1.21.40", 7, "village", -24, 23, true),
        ("1.21.40", 4, "trail_ruins", 39, 92, true),
        ("1.21.40", 1, "buried_treasure", 8, 8, true),
        ("1.14", 4205994214, "stronghold", 8, -103, true),
        ("1.14", -88973082, "village", -51, 86, true),
        ("1.14", 4205994214, "village", 9, 35, false),
        ("1.14", 1585032669, "stronghold", 655, 949, true),
        ("1.10", 920789737, "village", 265, 13, true),
        ("1.10", 920789737, "mineshaft", 257, 26, true),
        // In these two the middle block's biome differs from that of its cell.
        ("1.17", 3351608, "igloo", 53, 67, true),
        ("1.17", 1136332378, "desert_pyramid", 68, 32, false),
    ] {
        let world = bedrock(release, seed);
        let found = Locate::new(&world, [kind]).unwrap().area(Area::new(16 * x, 16 * z, 1, 1)).nearest().count();
        assert_eq!(found, usize::from(is_there), "{release} {seed} {kind}");
    }
}

/// The spawns that real saves store.
#[test]
fn bedrocks_spawn_follows_the_rule_of_its_release() {
    for (release, seed, spawn) in [
        ("1.6.1", 1930703142, (12, 4)),
        ("1.16.10", 1762646639, (2592, 20)),
        ("1.17.20", 1582931135, (44, 4)),
        ("1.21.51", 1264568799543531669, (-260, 255)),
        ("1.21.132", 1651889962209746903, (103, -220)),
    ] {
        let world = bedrock(release, seed);
        assert_eq!(((world.spawn().x, world.spawn().z), world.spawn_is_exact()), (spawn, true), "{release}");
    }
    // The two searches that each of these releases may have disagree on the seed.
    assert!(!bedrock("1.16", 1582931135).spawn_is_exact());
    assert!(!bedrock("1.21.80", 1651889962209746903).spawn_is_exact());
}

#[test]
fn only_the_oceans_of_the_oldest_bedrock_are_estimates() {
    let is_exact = |release, biome| {
        let world = bedrock(release, 920789737);
        Locate::new(&world, [biome]).unwrap().nearest().next().unwrap().exact
    };
    assert!(!is_exact("1.10", "lukewarm_ocean"));
    assert!(is_exact("1.10", "taiga") && is_exact("1.11", "lukewarm_ocean"));
}
