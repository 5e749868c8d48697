//! The chunks in which a set attempts its structures.

use worldloom_model::{ChunkArea, ChunkPos, Dimension, WorldOptions};
use worldloom_modern_structures::Structures;
use worldloom_modern_terrain::{Blueprint, Preset, Scratch};
use worldloom_structures::placement::Placement;

use crate::support::{File, GAME, World, data, json, pool, rigid, structure, template};

fn hut() -> [File; 2] {
    [pool("start", "empty", &[rigid("hut")]), template("hut", [20, 1, 20], vec![], vec![])]
}

fn set(name: &str, structure: &str, placement: &str) -> File {
    let members = format!(r#"[{{"structure": "{structure}", "weight": 1}}]"#);
    json(&format!("structure_set/{name}"), &format!(r#"{{"structures": {members}, "placement": {{{placement}}}}}"#))
}

#[test]
fn the_games_placements_give_the_attempts_of_the_built_in_table() {
    let land = Blueprint::new(GAME, Dimension::Overworld, &Preset::Default, None).unwrap();
    let is_dry =
        |name: &&str| !["ocean", "river", "beach", "swamp", "shore", "deep_dark"].iter().any(|it| name.contains(it));
    let dry = format!("{:?}", Vec::from_iter(land.biomes().map(|(_, name)| name).filter(is_dry)));
    let spread = |fields: &str| format!(r#""type": "random_spread", {fields}"#);
    let thinned = |frequency, method| {
        format!(r#""frequency": {frequency}, "frequency_reduction_method": "legacy_type_{method}""#)
    };
    let everywhere = r#""salt": 0, "spacing": 1, "separation": 0"#;
    let zone = r#""exclusion_zone": {"other_set": "villages", "chunk_count": 10}"#;
    let cases = [
        ("monument", spread(r#""salt": 10387313, "spacing": 32, "separation": 5, "spread_type": "triangular""#)),
        ("mineshaft", spread(&format!("{everywhere}, {}", thinned(0.004, 3)))),
        ("treasure", spread(&format!("{everywhere}, {}", thinned(0.01, 2)))),
        (
            "outpost",
            spread(&format!(r#""salt": 165745296, "spacing": 32, "separation": 8, {zone}, {}"#, thinned(0.2, 1))),
        ),
        (
            "stronghold",
            format!(
                r#""type": "concentric_rings", "salt": 0, "count": 128, "distance": 32, "spread": 3, "preferred_biomes": {dry}"#
            ),
        ),
    ];
    let options = WorldOptions::new(GAME, 13579);
    let biomes = worldloom_climate::biome_source(&options, Dimension::Overworld).unwrap();
    let area = ChunkArea::new(-180, -180, 360, 360);
    for (kind, placement) in cases {
        let other = ("worldgen/structure/other.json".to_owned(), structure(&[]).1);
        let villages = set("villages", "other", &spread(r#""salt": 10387312, "spacing": 34, "separation": 8"#));
        let data = data([structure(&[]), other, villages, set("own", "own", &placement)].into_iter().chain(hut()));
        let starts = Structures::new(&data, &land).unwrap().seeded(options.seed);
        let ours = starts.attempts(&land.seeded(options.seed), &mut Scratch::default(), area, |id| *id == "own".into());
        let mut expected =
            Placement::of(&options, Dimension::Overworld, kind).unwrap().attempts(options.seed, &*biomes, area);
        expected.sort_unstable();
        assert!(expected.len() >= 3, "{kind}");
        assert_eq!(ours, expected, "{kind}");
    }
}

#[test]
fn a_structure_in_two_sets_starts_once_in_a_chunk_on_any_thread() {
    let everywhere = |name| set(name, "own", r#""type": "random_spread", "salt": 0, "spacing": 1, "separation": 0"#);
    let world = World::new([everywhere("own"), everywhere("second")].into_iter().chain(hut())).unwrap();
    let terrain = world.land.seeded(7);
    let references = |starts: &worldloom_modern_structures::Starts| {
        starts.nearby(&terrain, &mut Scratch::default(), ChunkPos::new(3, -2)).references()
    };
    let alone = references(&world.structures.seeded(7));
    let shared = world.structures.seeded(7);
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| assert_eq!(references(&shared), alone))));
    assert!(alone["minecraft:own"].len() > 1);
    assert_eq!(shared.of_chunk(&terrain, &mut Scratch::default(), ChunkPos::new(3, -2)).len(), 1);
}
