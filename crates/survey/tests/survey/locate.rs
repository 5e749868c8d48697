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
fn the_first_patch_holds_the_nearest_cell() {
    for game in [Game::java(1, 12, 2), Game::java(1, 20, 6)] {
        let world = World::builder().game(game).seed(3).build().unwrap();
        let cells = Area::around(0, 0, 256);
        let map = world.biome_source().area(Scale::Quart, cells, Height::Surface);
        let hits = cells.tiles(1, 1).zip(map).filter(|(_, biome)| *biome == Biome::BEACH);
        let nearest = hits.min_by_key(|(at, _)| (at.x * 4 + 2).pow(2) + (at.z * 4 + 2).pow(2)).unwrap().0;
        let found = Locate::new(&world, ["beach"]).unwrap().center(0, 0).nearest().next().unwrap();
        assert_eq!((found.x >> 2, found.z >> 2), (nearest.x, nearest.z), "{game}");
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
