//! The coded structures that are built from templates, here from stand-ins of our own.

use worldloom_model::{ChunkArea, Tag, compound};
use worldloom_modern_features::{BlockType, HeightmapKind, between_corners};
use worldloom_structures::placement::variants;

use crate::coded_drawn::{chunks_under, count, loot, mobs, world};
use crate::support::{Block, File, GAME, START, World, structure, template};

/// A floor of this size and block, with a chest in its middle. Markers stand on the chest, and then east of that.
fn stand_in(name: &str, size @ [width, _, depth]: [i32; 3], floor: &str, markers: &[&str]) -> File {
    let mut blocks: Vec<Block> = (0..width * depth).map(|it| ([it % width, 0, it / width], floor, None)).collect();
    blocks.push(([width / 2, 1, depth / 2], "chest", Some(compound! { "id" => "chest" })));
    blocks.extend((0..).zip(markers).map(|(east, &marker)| {
        let tags = compound! { "mode" => "DATA", "metadata" => marker };
        ([width / 2 + east, 2, depth / 2], "structure_block", Some(tags))
    }));
    template(name, size, blocks, Vec::new())
}

#[test]
fn a_wreck_lies_level_in_all_its_chunks() {
    let hulls = ["upsidedown", "sideways", "rightsideup"]
        .into_iter()
        .flat_map(|lie| ["full", "fronthalf", "backhalf"].map(|part| format!("{lie}_{part}")));
    let names = hulls.chain(["with_mast".to_owned()]).flat_map(|name| [format!("{name}_degraded"), name]);
    let files = names.map(|name| stand_in(&format!("shipwreck/{name}"), [9, 9, 28], "emerald_block", &["map_chest"]));
    let world = world("shipwreck", &[("is_beached", "true")], files);
    for seed in 0..4 {
        let bounds = world.start(seed).unwrap().bounds();
        let chunks = world.decorate(seed, chunks_under(bounds));
        let [(chest, "chests/shipwreck_map")] = loot(&chunks)[..] else { panic!("{:?}", loot(&chunks)) };
        let mut floor = between_corners(bounds.min.with_y(chest.y - 1), bounds.max.with_y(chest.y - 1));
        assert!(floor.all(|pos| chunks[&pos.chunk()].get(pos).is(BlockType::EMERALD_BLOCK)), "seed {seed}");
    }
}

#[test]
fn an_igloo_has_the_basement_that_its_seed_promises() {
    let parts = [("top", [7, 5, 8], &[][..]), ("middle", [3, 3, 3], &[]), ("bottom", [7, 6, 9], &["chest"])];
    let world =
        world("igloo", &[], parts.map(|(name, size, marks)| stand_in(&format!("igloo/{name}"), size, "ice", marks)));
    let basements = [0, 1, 2, 3, 4].map(|it: i64| it.wrapping_mul(0x1234_5678_9abc)).map(|seed| {
        let chunks = world.decorate(seed, chunks_under(world.start(seed).unwrap().bounds()));
        let has_basement = variants::igloo_has_basement(GAME, seed, START).unwrap().value;
        assert_eq!(loot(&chunks).iter().any(|(_, table)| *table == "chests/igloo_chest"), has_basement, "seed {seed}");
        has_basement
    });
    assert!(basements.contains(&true) && basements.contains(&false));
}

#[test]
fn an_ocean_ruin_has_a_chest_a_drowned_and_five_blocks_of_suspicious_sand() {
    let names = (1..=8).map(|it| format!("warm_{it}")).chain((4..=7).map(|it| format!("big_warm_{it}")));
    let files =
        names.map(|name| stand_in(&format!("underwater_ruin/{name}"), [6, 7, 7], "sand", &["chest", "drowned"]));
    let fields = [("biome_temp", r#""warm""#), ("large_probability", "0"), ("cluster_probability", "0")];
    let world = world("ocean_ruin", &fields, files);
    // An unturned ruin lies in one chunk, so it has one height.
    let seed = (0..).map(|it| it << 12).find(|&it| chunks_under(world.start(it).unwrap().bounds()).len() == 1).unwrap();
    let chunks = world.decorate(seed, [START]);
    let holders = |table| loot(&chunks).iter().filter(|it| it.1 == table).count();
    assert_eq!(["chests/underwater_ruin_small", "archaeology/ocean_ruin_warm"].map(holders), [1, 5]);
    assert_eq!(mobs(&chunks), ["drowned"]);
}

fn setups(placement: &str) -> String {
    let flags = r#""can_be_cold": false, "overgrown": false, "vines": false, "replace_with_blackstone": true"#;
    format!(r#"[{{"placement": "{placement}", "weight": 1, "air_pocket_probability": 0, "mossiness": 0, {flags}}}]"#)
}

#[test]
fn a_ruined_portal_is_built_once_and_spreads_netherrack() {
    let names = (1..=10).map(|it| format!("portal_{it}")).chain((1..=3).map(|it| format!("giant_portal_{it}")));
    let files = names.map(|name| stand_in(&format!("ruined_portal/{name}"), [9, 9, 9], "cobblestone", &[]));
    let protected = ("tags/block/features_cannot_replace.json".to_owned(), r#"{"values": ["chest"]}"#.into());
    let world = world("ruined_portal", &[("setups", &setups("on_ocean_floor"))], files.chain([protected]));
    let chunks = world.decorate(1, ChunkArea::single(START).grow(1).positions());
    assert!((1..=81).contains(&count(&chunks, |state| state.is(BlockType::BLACKSTONE))));
    assert!(count(&chunks, |state| state.is(BlockType::NETHERRACK)) > 100);
    assert_eq!(count(&chunks, |state| state.is(BlockType::CHEST)), 1);
}

#[test]
fn buried_treasure_lies_covered_on_rock_and_its_box_follows() {
    let world = world("buried_treasure", &[], []);
    let chunks = world.decorate(3, [START]);
    let [(chest, "chests/buried_treasure")] = loot(&chunks)[..] else { panic!("{:?}", loot(&chunks)) };
    assert_eq!((chest.x, chest.z), (9, 9));
    assert!(chunks[&START].height(HeightmapKind::OceanFloor, 9, 9) > chest.y + 1);
    let Tag::List(pieces) = &world.start(3).unwrap().tags([&chunks[&START]])["Children"] else { panic!() };
    let stored = compound! { "id" => "minecraft:btp", "O" => -1, "GD" => 0, "BB" => [9, chest.y, 9].repeat(2) };
    assert_eq!(pieces[..], [stored.into()]);
}

#[test]
fn a_missing_template_or_an_unknown_setting_is_refused_by_name() {
    for (fields, named) in [
        ([("type", r#""woodland_mansion""#), ("size", "1")], "woodland_mansion/entrance"),
        ([("type", r#""end_city""#), ("size", "1")], "end_city/base_floor"),
        ([("type", r#""mineshaft""#), ("mineshaft_type", r#""birch""#)], "mineshaft_type"),
        ([("type", r#""ruined_portal""#), ("setups", "[]")], "setups"),
        ([("type", r#""ruined_portal""#), ("setups", &setups("in_the_sky"))], "placement"),
    ] {
        let error = World::new([structure(&fields)]).err().unwrap().to_string();
        assert!(error.contains(named), "{error}");
    }
}
