//! The places of Java 1.18 and later, which depend on the land.

use worldloom_model::{ChunkArea, Dimension, Game};
use worldloom_structures::placement::Placement;
use worldloom_survey::locate::{Locate, kinds};
use worldloom_world::World;

/// The save is that of BonfireMC/Lang-Changer-Mod on GitHub.
#[test]
fn modern_starts_are_those_of_a_real_save() {
    let world = World::builder().game(Game::java(26, 2, 0)).seed(-6820368012805291553).build().unwrap();
    let not_structures = ["slime_chunk", "ravine", "copper_vein", "iron_vein", "spawn"];
    let structures = kinds(&world).into_iter().filter(|kind| !not_structures.contains(&&**kind));
    let area = ChunkArea::between(-20, -12, 3, 11).blocks();
    let mut places: Vec<_> = Locate::new(&world, structures).unwrap().area(area).nearest().collect();
    places.sort_by_key(|place| place.chunk.x);
    let found = Vec::from_iter(places.iter().map(|place| (&*place.kind, place.chunk.x, place.chunk.z)));
    assert_eq!(found, [("ruined_portal", -18, 6), ("mineshaft", -16, -1), ("mineshaft", -12, 1), ("shipwreck", 0, 4)]);
    assert_eq!(places[0].y, Some(59));
    assert!(places.iter().all(|place| place.exact && place.y.is_some()));
    assert_eq!((world.spawn().x, world.spawn().z, world.spawn_is_exact()), (-144, -16, true));
}

#[test]
fn the_check_without_land_passes_every_start_and_the_land_drops_some() {
    let world = World::builder().game(Game::java(1, 21, 4)).seed(9).build().unwrap();
    let facts = world.ground_facts().unwrap();
    for kind in ["village", "desert_pyramid", "mansion", "trail_ruins", "monument"] {
        let placement = Placement::of(world.options(), Dimension::Overworld, kind).unwrap();
        let side = 24 * placement.chunks_per_attempt().unwrap().isqrt();
        let area = ChunkArea::new(0, 0, side, side);
        let mut hopeful = placement.attempts(9, world.biome_source(), area);
        hopeful.retain(|&chunk| placement.may_start(9, world.biome_source(), facts, chunk));
        let starts = world.starts(&placement, area);
        assert!(!starts.is_empty() && starts.iter().all(|start| hopeful.contains(&start.chunk)), "{kind}");
        assert!(kind != "monument" || starts.len() < hopeful.len());
    }
}

#[test]
fn a_vein_is_at_the_same_block_of_ore_whatever_area_is_searched() {
    let world = World::builder().game(Game::java(26, 2, 0)).seed(13579).build().unwrap();
    let within = |chunks: ChunkArea| Locate::new(&world, ["iron_vein"]).unwrap().area(chunks.blocks()).nearest().next();
    let vein = within(ChunkArea::new(-14, 2, 14, 14)).unwrap();
    let again = within(ChunkArea::single(vein.chunk)).unwrap();
    assert_eq!((again.x, again.y, again.z), (vein.x, vein.y, vein.z));
    assert!((-60..=-8).contains(&vein.y.unwrap()));
}
/// Each y follows from the box of the start's first piece, in the save of the GitHub repository that is named.
#[test]
fn modern_structures_stand_at_the_heights_of_real_saves() {
    #[rustfmt::skip]
    let starts: [(&str, i64, &str, [i32; 2], i32); 16] = [
        // Pitan76/item-alchemy
        ("java-1.18.2", 5107950024701725110, "mineshaft", [-21, 4], -41),
        ("java-1.18.2", 5107950024701725110, "mineshaft", [-4, 9], 34),
        // SilvKing4324/Fabric-Mod-1.21.X
        ("java-1.21.0", 8635718373387314307, "pillager_outpost", [-81, 130], 97),
        ("java-1.21.0", 8635718373387314307, "ancient_city", [-65, 6317], -51),
        // tam-hocy/Fabric-Tutorial-1.21.X
        ("java-1.21.1", 3557262416410410434, "stronghold", [-6, 104], -45),
        ("java-1.21.1", 3557262416410410434, "stronghold", [144, -82], -42),
        // Bigfa12/MundoMinecraft
        ("java-1.21.4", -8947351321820134074, "mansion", [-195, -36], 62),
        // ChorusFruuuit/SimpleTrackingCompass
        ("java-1.21.8", 7467018091544489801, "stronghold", [37, -112], 1),
        ("java-1.21.8", 7467018091544489801, "fortress", [-24, 41], 55),
        ("java-1.21.8", 7467018091544489801, "fortress", [-86, 4], 52),
        // Drwhomust/dragon-lore-mc-mod
        ("java-26.1.2", -326036969484014282, "mineshaft", [28, -69], 29),
        ("java-26.1.2", -326036969484014282, "mineshaft", [35, -46], 81),
        ("java-26.1.2", -326036969484014282, "mineshaft", [41, -39], -37),
        // AddmHariz/server-26.2
        ("java-26.2", 3270447568912029277, "stronghold", [6, 131], -19),
        ("java-26.2", 3270447568912029277, "fortress", [-15, 11], 49),
        ("java-26.2", 3270447568912029277, "fortress", [21, 8], 62),
    ];
    let height = |(game, seed, kind, [x, z], _): (&str, i64, &str, [i32; 2], i32)| {
        let dimension = if kind == "fortress" { Dimension::Nether } else { Dimension::Overworld };
        let world = World::builder().game(game.parse().unwrap()).seed(seed).dimension(dimension).build().unwrap();
        let area = ChunkArea::new(x, z, 1, 1).blocks();
        Locate::new(&world, [kind]).unwrap().area(area).nearest().next().and_then(|place| place.y)
    };
    assert_eq!(starts.map(height), starts.map(|start| Some(start.4)));
}
