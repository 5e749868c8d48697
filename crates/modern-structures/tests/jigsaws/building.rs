//! The blocks, block entities and entities of a structure, and the land around it.

use std::collections::BTreeMap;

use worldloom_model::{BlockPos, ChunkArea, ChunkPos, Tag, compound};
use worldloom_modern_features::BlockType::{self, *};
use worldloom_modern_features::{Direction, Property, ProtoChunk, Step, between_corners};
use worldloom_modern_terrain::Scratch;

use crate::support::{Block, START, World, door, element, list, pool, structure, template};

type Chunks = BTreeMap<ChunkPos, ProtoChunk>;

/// A structure of one template.
fn lone(fields: &[(&str, &str)], processors: &str, size: [i32; 3], blocks: Vec<Block>) -> World {
    let start = pool("start", "empty", &[element("lone", "rigid", processors)]);
    World::new([structure(fields), start, template("lone", size, blocks, vec![])]).unwrap()
}

fn floor(block: &str) -> Vec<Block<'_>> {
    (0..100).map(|place| ([place / 10, 0, place % 10], block, None)).collect()
}

/// The blocks of a type near the start's corner.
fn find(chunks: &Chunks, y: i32, block: BlockType) -> Vec<BlockPos> {
    let square = between_corners(BlockPos::new(-16, y, -16), BlockPos::new(15, y, 15));
    square.filter(|pos| chunks[&pos.chunk()].get(*pos).is(block)).collect()
}

#[test]
fn blocks_and_entities_turn_with_their_piece() {
    let chest = Some(compound! { "LootTable" => "own:chest" });
    let blocks = vec![
        door([0; 3], "west", "empty"),
        ([1, 0, 0], "chest facing=west", chest),
        ([2, 0, 0], "barrel", Some(compound! {})),
    ];
    let tags = compound! { "id" => "minecraft:pig", "Rotation" => list([90_f32, 0.0]), "UUID" => vec![1, 2, 3, 4], "Age" => 5 };
    let pig = compound! { "pos" => list([3.5, 0.0, 0.5]), "blockPos" => list([3, 0, 0]), "nbt" => tags };
    let start = pool("start", "empty", &[element("lone", "rigid", "[]")]);
    let world = World::new([start, template("lone", [4, 1, 1], blocks, vec![pig])]).unwrap();
    let mut facings = Vec::new();
    for seed in [0, 2048, 4096, 6144] {
        let chunks = world.build(seed);
        let [gold, chest, barrel] = [GOLD_BLOCK, CHEST, BARREL].map(|block| find(&chunks, 199, block)[0]);
        let facing = chunks[&chest.chunk()].get(chest).facing().unwrap();
        assert_eq!(chest.step(facing), gold);
        let entity = |pos: BlockPos| &chunks[&pos.chunk()].block_entities[&pos];
        assert_eq!(entity(chest)["LootTable"], "own:chest".into());
        assert!(entity(chest).contains_key("LootTableSeed") && !entity(barrel).contains_key("LootTableSeed"));

        let pigs = Vec::from_iter(chunks.values().flat_map(|chunk| &chunk.entities));
        assert_eq!(Vec::from_iter(pigs.iter().map(|pig| pig.block_pos().steps(facing, 3))), [gold]);
        assert_eq!(pigs[0].tags, compound! { "Age" => 5 });
        let by_yaw = [Direction::South, Direction::West, Direction::North, Direction::East];
        assert_eq!(by_yaw[pigs[0].yaw as usize / 90 % 4], facing);
        facings.push(facing);
    }
    facings.dedup();
    assert!(facings.len() > 1);
}

#[test]
fn a_capped_rule_makes_so_many_blocks_suspicious_in_any_order_of_chunks() {
    let capped = r#"[{"processor_type": "capped", "limit": 6, "delegate": {"processor_type": "rule", "rules": [{
        "input_predicate": {"predicate_type": "block_match", "block": "gravel"},
        "location_predicate": {"predicate_type": "always_true"}, "output_state": {"Name": "suspicious_gravel"},
        "block_entity_modifier": {"type": "append_loot", "loot_table": "own:dig"}}]}}]"#;
    let mut blocks = floor("gravel");
    blocks[55] = door([5, 0, 5], "up", "empty");
    let world = lone(&[("start_jigsaw_name", r#""door""#)], capped, [10, 1, 10], blocks);
    let chunks = world.build(5);
    let suspicious = find(&chunks, 199, SUSPICIOUS_GRAVEL);
    assert_eq!((suspicious.len(), find(&chunks, 199, GRAVEL).len()), (6, 93));
    assert!(suspicious.iter().all(|pos| chunks[&pos.chunk()].block_entities[pos]["LootTable"] == "own:dig".into()));
    let order = Vec::from_iter(ChunkArea::new(-1, -1, 2, 2).positions());
    assert!(world.decorate(5, order.into_iter().rev()) == chunks);
}

#[test]
fn processors_age_darken_and_tag_blocks() {
    let count = |processors: &str, block| {
        find(&lone(&[], processors, [10, 1, 10], floor("stone_bricks")).build(1), 199, block).len()
    };
    let aged = r#"{"processor_type": "block_age", "mossiness": 0}"#;
    let kept = count(&format!("[{aged}]"), STONE_BRICKS);
    assert!((35..65).contains(&kept));
    assert_eq!(
        count(&format!(r#"[{aged}, {{"processor_type": "blackstone_replace"}}]"#), POLISHED_BLACKSTONE_BRICKS),
        kept
    );

    let tagged = r#"[{"processor_type": "rule", "rules": [{"input_predicate": {"predicate_type": "always_true"},
        "location_predicate": {"predicate_type": "always_true"}, "output_state": {"Name": "spawner"},
        "block_entity_modifier": {"type": "append_static", "data": {"SpawnData": {"light": [0, 0.5]}}}}]}]"#;
    let own = compound! { "SpawnData" => compound! { "entity" => "pig" } };
    let chunks = lone(&[], tagged, [1, 1, 1], vec![([0; 3], "chest", Some(own))]).build(1);
    let merged = compound! { "entity" => "pig", "light" => list([0.0, 0.5]) };
    assert_eq!(chunks[&START].block_entities[&BlockPos::new(0, 199, 0)]["SpawnData"], Tag::from(merged));
}

#[test]
fn liquid_settings_say_whether_a_block_takes_up_water() {
    for (setting, is_wet) in [(r#""apply_waterlogging""#, true), (r#""ignore_waterlogging""#, false)] {
        let parts = ["pond", "fence"].map(|name| element(name, "rigid", "[]")).join(",");
        let both = format!(r#"{{"element_type": "list_pool_element", "projection": "rigid", "elements": [{parts}]}}"#);
        let files = [
            structure(&[("liquid_settings", setting)]),
            pool("start", "empty", &[both]),
            template("pond", [1, 1, 1], vec![([0; 3], "water", None)], vec![]),
            template("fence", [1, 1, 1], vec![([0; 3], "oak_fence", None)], vec![]),
        ];
        let world = World::new(files).unwrap();
        let fence = world.decorate(1, [START])[&START].get(BlockPos::new(0, 199, 0));
        assert_eq!((fence.block(), fence.flag(Property::Waterlogged)), (OAK_FENCE, is_wet));
        assert_eq!(world.start(1).unwrap().piece_tags(0).contains_key("liquid_settings"), !is_wet);
    }
}

#[test]
fn a_beard_brings_land_and_references_twelve_blocks_out() {
    for (adaptation, is_bearded) in [(r#""none""#, false), (r#""beard_thin""#, true), (r#""encapsulate""#, true)] {
        let world = lone(&[("terrain_adaptation", adaptation)], "[]", [1, 1, 1], vec![([0; 3], "gold_block", None)]);
        let under = world.decorate(1, [START])[&START].get(BlockPos::new(0, 198, 0));
        assert_eq!(!under.is_air(), is_bearded, "{adaptation}");
        let (starts, terrain) = (world.structures.seeded(1), world.land.seeded(1));
        let refers = |x| !starts.nearby(&terrain, &mut Scratch::default(), ChunkPos::new(x, 0)).references().is_empty();
        assert_eq!([-2, -1, 0, 1].map(refers), [false, is_bearded, true, false]);
    }
}
