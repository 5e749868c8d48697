//! Features from packs: the shortcuts against their plain twins, the turn of structures, and refusals.

use worldloom_model::{ChunkPos, Dimension};
use worldloom_modern_features::{BlockType, FeatureRandom, HeightmapKind, ProtoChunk, Region};
use worldloom_noise::simd::Isa;

use crate::support::{biome, decorate, load};

fn one(block: &str) -> String {
    format!(r#"{{"type": "simple_state_provider", "state": {{"Name": "{block}"}}}}"#)
}

fn placed(kind: &str, config: &str, count: i32, last: &str) -> String {
    let placement = format!(r#"[{{"type": "count", "count": {count}}}, {{"type": "in_square"}}, {last}]"#);
    format!(r#"{{"feature": {{"type": "{kind}", "config": {config}}}, "placement": {placement}}}"#)
}

fn plains() -> [(String, String); 2] {
    let deep = r#"{"type": "height_range", "height":
        {"type": "uniform", "min_inclusive": {"above_bottom": 0}, "max_inclusive": {"absolute": 40}}}"#;
    let ores = [3, 9, 33, 64].map(|size| {
        let target =
            r#"{"target": {"predicate_type": "block_match", "block": "stone"}, "state": {"Name": "gold_ore"}}"#;
        placed("ore", &format!(r#"{{"size": {size}, "targets": [{target}]}}"#), 20, deep)
    });
    let [air, calcite] = ["air", "calcite"].map(one);
    let geode = format!(
        r#"{{"layers": {{}}, "crack": {{}}, "invalid_blocks_threshold": 9, "use_alternate_layer0_chance": 0.2, "blocks":
        {{"filling_provider": {air}, "inner_layer_provider": {calcite}, "alternate_inner_layer_provider": {calcite},
        "middle_layer_provider": {calcite}, "outer_layer_provider": {calcite}, "cannot_replace": [],
        "invalid_blocks": [], "inner_placements": [{{"Name": "amethyst_cluster"}}]}}}}"#
    );
    let [log, leaves] = ["oak_log", "oak_leaves"].map(one);
    let tree = format!(
        r#"{{"trunk_provider": {log}, "foliage_provider": {leaves}, "minimum_size": {{"type": "two_layers_feature_size"}},
        "trunk_placer": {{"type": "straight_trunk_placer", "base_height": 4, "height_rand_a": 2, "height_rand_b": 0}},
        "foliage_placer": {{"type": "blob_foliage_placer", "radius": 2, "offset": 0, "height": 3}}, "decorators": []}}"#
    );
    let tree = placed("tree", &tree, 2, r#"{"type": "heightmap", "heightmap": "WORLD_SURFACE"}"#);
    let steps = format!("[[{}], [{}], [{tree}]]", placed("geode", &geode, 1, deep), ores.join(","));
    [biome("plains", &steps), ("tags/block/logs".to_owned(), r#"{"values": ["oak_log"]}"#.to_owned())]
}

#[test]
fn shortcuts_agree_with_their_twins() {
    let corner = ChunkPos::new(-1, 70_000);
    let (land, decoration) = load(Dimension::Overworld, &plains()).unwrap();
    let plain = decorate(&(land, decoration.with_isa(Isa::Scalar)), 5, corner, 2, &mut ());
    let fast = decorate(&load(Dimension::Overworld, &plains()).unwrap(), 5, corner, 2, &mut ());
    assert!(fast == plain);
    for block in [BlockType::GOLD_ORE, BlockType::AMETHYST_CLUSTER, BlockType::OAK_LEAVES] {
        assert!(fast.values().flat_map(ProtoChunk::states).any(|state| state.is(block)), "{block:?}");
    }
}

#[test]
fn heightmaps_follow_the_blocks() {
    for chunk in decorate(&load(Dimension::Overworld, &plains()).unwrap(), 1, ChunkPos::new(0, 0), 1, &mut ()).values()
    {
        let afresh = ProtoChunk::new(chunk.pos(), chunk.range(), chunk.states().to_vec(), chunk.biomes().to_vec());
        for (name, kind) in &HeightmapKind::NAMED[..4] {
            assert!((0..256).all(|it| chunk.height(*kind, it, it / 16) == afresh.height(*kind, it, it / 16)), "{name}");
        }
    }
}

#[test]
fn structures_build_in_every_step() {
    let pos = ChunkPos::new(3, 4).block(-16, 300, 31);
    let mut steps = Vec::new();
    let mut builders = |step, region: &mut Region, random: &mut FeatureRandom| {
        steps.push(step);
        region.set(pos, BlockType::CHEST);
        region.set_loot(pos, "test:loot", random);
        region.set(pos.offset(-1, 0, 0), BlockType::CHEST);
    };
    let chunks = decorate(
        &load(Dimension::Overworld, &[biome("plains", "[]")]).unwrap(),
        1,
        ChunkPos::new(3, 4),
        1,
        &mut builders,
    );
    assert_eq!(steps, Vec::from_iter(0..11));
    assert_eq!(chunks.values().map(|chunk| chunk.block_entities.len()).sum::<usize>(), 1);
    assert_eq!(chunks[&pos.chunk()].block_entities[&pos]["LootTable"], "test:loot".into());
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let looped = r#"{"feature": {"type": "sequence", "config": {"features": ["own"]}}, "placement": []}"#;
    let square = r#"{"type": "in_square"}"#;
    for (feature, key, word) in [
        (placed("some_mod:spire", "{}", 1, square), "feature.type", "some_mod:spire"),
        (placed("kelp", "{}", 1, r#"{"type": "some_mod:grid"}"#), "placement[2].type", "some_mod:grid"),
        (placed("iceberg", r#"{"state": {"Name": "ruby"}}"#, 1, square), "feature.config.state.Name", "minecraft:ruby"),
        (placed("kelp", "{}", -1, square), "placement[0].count", "from 0"),
        (looped.to_owned(), "feature.config.features[0]", "part of itself"),
    ] {
        let files = [biome("plains", r#"[["own"]]"#), ("worldgen/placed_feature/own".to_owned(), feature)];
        let error = load(Dimension::Overworld, &files).err().unwrap();
        assert_eq!(
            (error.file.as_str(), error.key.as_str()),
            ("test/data/minecraft/worldgen/placed_feature/own.json", key)
        );
        assert!(error.problem.contains(word), "{error}");
    }
}

#[test]
fn animals_stand_on_the_blocks_of_their_tag() {
    let cows = r#"{"temperature": 0.8, "carvers": [], "features": [], "creature_spawn_probability": 0.8,
        "spawners": {"creature": [{"type": "minecraft:cow", "weight": 1, "minCount": 2, "maxCount": 4}]}}"#;
    let count_on = |block: BlockType| {
        let tag = format!(r#"{{"values": ["{}"]}}"#, block.name());
        let files = [("worldgen/biome/plains", cows), ("tags/block/animals_spawnable_on", &tag)];
        let world = load(Dimension::Overworld, &files.map(|(path, text)| (path.to_owned(), text.to_owned()))).unwrap();
        let terrain = world.0.seeded(0);
        let mut count = 0;
        for chunk in decorate(&world, 0, ChunkPos::new(0, 0), 1, &mut ()).values() {
            for cow in world.1.first_animals(&terrain, chunk) {
                assert_eq!((cow.id.as_str(), cow.block_pos().chunk()), ("minecraft:cow", chunk.pos()));
                assert!(chunk.get(cow.block_pos().below()).is(block) && chunk.get(cow.block_pos()).is_air());
                count += 1;
            }
        }
        count
    };
    assert!(count_on(BlockType::GRASS_BLOCK) > 8);
    assert_eq!(count_on(BlockType::MYCELIUM), 0);
}
