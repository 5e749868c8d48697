//! How pieces are joined.

use std::collections::BTreeSet;

use worldloom_model::{BlockPos, Tag};
use worldloom_modern_terrain::{Heightmap, Scratch};

use crate::support::{File, World, door, element, pool, rigid, structure, template, templates};

/// A template with one way in, and one way on to `next`.
fn corridor(name: &str, next: &str) -> File {
    template(name, [5, 3, 3], vec![door([0, 0, 1], "west", "empty"), door([4, 0, 1], "east", next)], vec![])
}

/// A hall that leads into corridors, which end in a cap.
fn tunnel(fields: &[(&str, &str)]) -> World {
    let files = [
        structure(fields),
        pool("start", "empty", &[rigid("hall")]),
        pool("corridors", "caps", &[rigid("corridor")]),
        pool("caps", "empty", &[rigid("cap")]),
        template("hall", [5, 3, 3], vec![door([4, 1, 1], "east", "corridors")], vec![]),
        template(
            "corridor",
            [5, 3, 3],
            vec![door([0, 0, 1], "west", "corridors"), door([4, 0, 1], "east", "corridors")],
            vec![],
        ),
        template("cap", [1, 3, 3], vec![door([0, 0, 1], "west", "empty")], vec![]),
    ];
    World::new(files).unwrap()
}

#[test]
fn the_fallback_ends_a_structure_at_its_size() {
    let start = tunnel(&[]).start(1).unwrap();
    assert_eq!(templates(&start), ["hall", "corridor", "corridor", "corridor", "cap"]);
    // The hall's floor is sunk by one, and its door is one above that.
    assert_eq!(Vec::from_iter(start.pieces().iter().map(|it| it.bounds.min.y)), [199, 200, 200, 200, 200]);
    assert_eq!(start.piece_tags(1)["ground_level_delta"], Tag::Int(0));
    assert!(tunnel(&[("size", "0")]).start(1).is_none());
}

#[test]
fn the_fallback_takes_over_where_the_distance_is_used_up() {
    let start = tunnel(&[("size", "20"), ("max_distance_from_center", "10")]).start(1).unwrap();
    assert_eq!(templates(&start), ["hall", "corridor", "cap"]);
}

#[test]
fn padding_keeps_pieces_from_the_top_of_the_world() {
    let pieces = |top| {
        let start = tunnel(&[("dimension_padding", &format!(r#"{{"top": {top}}}"#))]).start(1);
        start.map_or(0, |start| start.pieces().len())
    };
    // The hall reaches y 201 and the corridors 202, in a world that ends with 319.
    assert_eq!([117, 118, 119].map(pieces), [5, 1, 0]);
}

#[test]
fn the_named_jigsaw_block_stands_on_the_corner_of_the_chunk() {
    let world = tunnel(&[("start_jigsaw_name", r#""door""#)]);
    for seed in 0..8 {
        let start = world.start(seed).unwrap();
        let [hall, corridor] = [0, 1].map(|piece| start.pieces()[piece].bounds);
        let corner = BlockPos::new(0, 199, 0);
        assert!(hall.contains(corner) && corner.sides().iter().any(|side| corridor.contains(*side)));
    }
    assert!(tunnel(&[("start_jigsaw_name", r#""gate""#)]).start(1).is_none());
}

#[test]
fn pieces_never_overlap_and_keep_near_the_middle() {
    let doors = [([0, 0, 2], "west"), ([6, 1, 1], "east"), ([3, 0, 0], "north"), ([1, 2, 4], "south")];
    let room = template("room", [7, 4, 5], doors.map(|(at, front)| door(at, front, "start")).into(), vec![]);
    let fields = structure(&[("size", "9"), ("max_distance_from_center", "30")]);
    let rooms = pool("start", "empty", &[rigid("room"), rigid("corridor")]);
    let world = World::new([fields, rooms, room, corridor("corridor", "start")]).unwrap();
    let mut counts = BTreeSet::new();
    for seed in 0..30 {
        let start = world.start(seed).unwrap();
        for (place, piece) in start.pieces().iter().enumerate() {
            assert!(start.pieces()[..place].iter().all(|other| !other.bounds.intersects(piece.bounds)));
        }
        let [x0, _, z0, x1, _, z1] = start.bounds().to_array();
        assert!(x1 - x0 <= 60 && z1 - z0 <= 60);
        counts.insert(start.pieces().len());
    }
    assert!(counts.len() > 10 && counts.last() > Some(&30), "{counts:?}");
}

#[test]
fn an_alias_gives_one_choice_to_the_whole_structure() {
    let aliases =
        r#"[{"type": "random", "alias": "any", "targets": [{"data": "a", "weight": 1}, {"data": "b", "weight": 1}]}]"#;
    let files = [
        structure(&[("pool_aliases", aliases), ("start_pool", r#""a""#)]),
        pool("a", "empty", &[rigid("a")]),
        pool("b", "empty", &[rigid("b")]),
        template("a", [2, 1, 1], vec![door([0, 0, 0], "west", "any"), door([1, 0, 0], "east", "any")], vec![]),
        template("b", [2, 1, 1], vec![door([0, 0, 0], "west", "any"), door([1, 0, 0], "east", "any")], vec![]),
    ];
    let world = World::new(files).unwrap();
    let outcomes = BTreeSet::from_iter((0..16).map(|seed| templates(&world.start(seed).unwrap()).concat()));
    assert_eq!(Vec::from_iter(outcomes), ["aaaaaaa", "abbbbbb"]);
}

#[test]
fn priorities_order_the_jigsaw_blocks_and_the_pieces() {
    let ranked = |at, front, pool, priority: &str| {
        let mut block = door(at, front, pool);
        block.2.as_mut().unwrap().insert(priority.to_owned(), 1.into());
        block
    };
    let doors = vec![
        ranked([0, 0, 1], "west", "a", "selection_priority"),
        ranked([4, 0, 1], "east", "b", "placement_priority"),
    ];
    let tower = |name: &str, next| {
        template(name, [1, 2, 1], vec![door([0; 3], "west", "empty"), door([0, 1, 0], "up", next)], vec![])
    };
    let roof = |name: &str| template(name, [1, 1, 1], vec![door([0; 3], "down", "empty")], vec![]);
    let mut files =
        vec![template("start", [5, 3, 3], doors, vec![]), tower("a", "c"), tower("b", "d"), roof("c"), roof("d")];
    files.extend(["start", "a", "b", "c", "d"].map(|name| pool(name, "empty", &[rigid(name)])));
    let world = World::new(files).unwrap();
    assert!((0..8).all(|seed| templates(&world.start(seed).unwrap()) == ["start", "a", "b", "d", "c"]));
}

#[test]
fn a_street_has_room_for_its_house_only_with_the_expansion_hack() {
    let names = |expands| {
        let files = [
            structure(&[
                ("use_expansion_hack", expands),
                ("project_start_to_heightmap", r#""WORLD_SURFACE_WG""#),
                ("start_height", r#"{"absolute": 60}"#),
            ]),
            pool("start", "empty", &[rigid("hall")]),
            pool("streets", "empty", &[element("street", "terrain_matching", "[]")]),
            pool("houses", "empty", &[rigid("house")]),
            template("hall", [1, 1, 1], vec![door([0; 3], "east", "streets")], vec![]),
            template(
                "street",
                [5, 2, 5],
                vec![door([0, 0, 2], "west", "empty"), door([2, 0, 2], "up", "houses")],
                vec![],
            ),
            template("house", [1, 6, 1], vec![door([0; 3], "down", "empty")], vec![]),
        ];
        let world = World::new(files).unwrap();
        let start = world.start(3).unwrap();
        let ground = world.land.seeded(3).first_free_y(&mut Scratch::default(), 0, 0, Heightmap::WorldSurface);
        assert_eq!([0, 1].map(|piece| start.pieces()[piece].bounds.min.y), [ground + 59, ground]);
        templates(&start)
    };
    assert_eq!(names("true"), ["hall", "street", "house"]);
    assert_eq!(names("false"), ["hall", "street"]);
}
