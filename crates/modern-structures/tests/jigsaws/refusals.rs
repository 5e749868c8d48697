//! What a pack uses and Worldloom lacks is refused by file and key.

use crate::support::{File, World, element, json, pool, rigid, structure, template};

#[test]
fn each_fault_is_named() {
    let set = |placement: &str| {
        json(
            "structure_set/own",
            &format!(
                r#"{{"structures": [{{"structure": "own", "weight": 1}}], "placement": {{"salt": 0, {placement}}}}}"#
            ),
        )
    };
    let spread = r#""type": "random_spread", "spacing": 4"#;
    let start = |element: String| pool("start", "empty", &[element]);
    let cases: [(File, &str); 12] = [
        (structure(&[("type", r#""mod:tower""#)]), r#"structure/own.json: type: "mod:tower" is not a structure"#),
        (structure(&[("start_pool", r#""lost""#)]), "start_pool: no pack has minecraft:lost"),
        (structure(&[("biomes", r##""#lost""##)]), "#minecraft:lost: no pack has this tag"),
        (structure(&[("pool_aliases", r#"[{"type": "mod:alias"}]"#)]), "pool_aliases[0].type"),
        (set(r#""type": "mod:ring""#), r#"placement.type: "mod:ring" is not a structure placement"#),
        (set(&format!(r#"{spread}, "separation": 4"#)), "placement.separation: must be from 0 to 3"),
        (
            set(&format!(r#"{spread}, "separation": 1, "exclusion_zone": {{"other_set": "own", "chunk_count": 1}}"#)),
            "in a circle",
        ),
        (pool("start", "lost", &[rigid("hut")]), "start.json: fallback: no pack has minecraft:lost"),
        (start(rigid("lost")), "start_pool: no pack has the templates of this pool"),
        (start(rigid("hut").replace("single_pool_element", "mod:element")), "mod:element is not a pool element"),
        (start(element("hut", "rigid", r#"[{"processor_type": "mod:rust"}]"#)), "mod:rust is not a processor"),
        (
            template("hut", [1; 3], vec![([0; 3], "mod:brick", None)], vec![]),
            "hut.nbt: palette: mod:brick is not a block",
        ),
    ];
    let sound = [start(rigid("hut")), template("hut", [1; 3], vec![([0; 3], "stone", None)], vec![])];
    assert!(World::new(sound.clone()).is_ok());
    for (file, expected) in cases {
        let error = World::new(sound.clone().into_iter().chain([file])).err().expect(expected).to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_structure_of_another_dimension_is_not_read() {
    let world = World::new([structure(&[("type", r#""mod:tower""#), ("biomes", r#""nether_wastes""#)])]).unwrap();
    assert_eq!(world.structures.ids().count(), 0);
}
