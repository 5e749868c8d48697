//! The coded structures that need no template.

use std::collections::BTreeMap;

use worldloom_model::{BlockPos, BoundingBox, ChunkArea, ChunkPos, Tag, WorldOptions};
use worldloom_modern_features::{BlockType, Property, ProtoChunk, State, between_corners};
use worldloom_modern_terrain::Scratch;
use worldloom_structures::placement::variants;

use crate::support::{File, GAME, START, World, json, structure};

type Chunks = BTreeMap<ChunkPos, ProtoChunk>;

/// A world whose one structure is of this type, with these other fields and files.
pub(crate) fn world(kind: &str, fields: &[(&str, &str)], files: impl IntoIterator<Item = File>) -> World {
    let kind = format!("{kind:?}");
    World::new([structure(&[&[("type", kind.as_str())], fields].concat())].into_iter().chain(files)).unwrap()
}

fn mineshafts(files: impl IntoIterator<Item = File>) -> World {
    world("mineshaft", &[("mineshaft_type", r#""normal""#)], files)
}

fn biome_tag(name: &str) -> File {
    (format!("tags/worldgen/biome/{name}.json"), r#"{"values": ["plains"]}"#.into())
}

pub(crate) fn chunks_under(BoundingBox { min, max }: BoundingBox) -> Vec<ChunkPos> {
    ChunkArea::single(min.chunk()).hull(ChunkArea::single(max.chunk())).positions().collect()
}

pub(crate) fn count(chunks: &Chunks, test: impl Fn(State) -> bool) -> usize {
    chunks.values().flat_map(ProtoChunk::states).filter(|state| test(**state)).count()
}

/// The position and the table of all loot.
pub(crate) fn loot(chunks: &Chunks) -> Vec<(BlockPos, &str)> {
    let entities = chunks.values().flat_map(|chunk| &chunk.block_entities);
    let tables = entities.filter_map(|(pos, tags)| match (tags.get("LootTable")?, tags.get("LootTableSeed")?) {
        (Tag::String(table), Tag::Long(_)) => Some((*pos, table.trim_start_matches("minecraft:"))),
        _ => None,
    });
    tables.collect()
}

pub(crate) fn mobs(chunks: &Chunks) -> Vec<&str> {
    chunks.values().flat_map(|chunk| &chunk.entities).map(|it| it.id.trim_start_matches("minecraft:")).collect()
}

/// The piece counts and last pieces of starts in real saves, of 1.21.11 for the fortress and of 26.2 for the others.
#[test]
fn layouts_are_those_of_real_saves() {
    let everywhere = || {
        let placement = r#"{"type": "random_spread", "salt": 1, "spacing": 1, "separation": 0}"#;
        let set = format!(r#"{{"structures": [{{"structure": "own", "weight": 1}}], "placement": {placement}}}"#);
        [json("structure_set/own", &set), biome_tag("required_ocean_monument_surrounding")]
    };
    let of = |kind| world(kind, &[], everywhere());
    #[rustfmt::skip]
    let saved = [
        (mineshafts(everywhere()), -6820368012805291553, [-12, 1], 90, "mscorridor", [-167, -40, 47, -158, -38, 49]),
        (of("fortress"), 781712889146131809, [-7, 13], 135, "nesc", [2, 48, 183, 6, 54, 187]),
        (of("stronghold"), 3270447568912029277, [6, 131], 196, "sh5c", [130, -27, 2153, 139, -19, 2163]),
        (of("ocean_monument"), 3270447568912029277, [101, 75], 1, "omb", [1587, 39, 1171, 1644, 61, 1228]),
    ];
    for (world, seed, [x, z], pieces, id, bounds) in saved {
        let starts = world.structures.seeded(seed);
        let start = starts.of_chunk(&world.land.seeded(seed), &mut Scratch::default(), ChunkPos::new(x, z)).remove(0);
        let last = start.pieces().last().unwrap();
        assert_eq!(
            (start.pieces().len(), last.id, last.bounds.to_array()),
            (pieces, &*format!("minecraft:{id}"), bounds)
        );
    }
}

#[test]
fn a_corridor_has_one_spawner_in_either_order() {
    let world = mineshafts([]);
    let mut built = 0;
    for seed in 0..8 {
        let start = world.start(seed).unwrap();
        let has_spiders = |piece: &usize| start.piece_tags(*piece).get("sc") == Some(&true.into());
        let mut nests = (0..start.pieces().len()).filter(has_spiders).map(|piece| start.pieces()[piece].bounds);
        let Some(nest) = nests.find(|nest| chunks_under(*nest).len() > 1) else { continue };
        let order = chunks_under(nest);
        for chunks in [world.decorate(seed, order.clone()), world.decorate(seed, order.into_iter().rev())] {
            let is_spawner = |pos: &BlockPos| chunks[&pos.chunk()].get(*pos).is(BlockType::SPAWNER);
            let spawners = between_corners(nest.min, nest.max).filter(is_spawner).count();
            assert!(spawners <= 1, "seed {seed}");
            built += spawners;
        }
    }
    assert!(built >= 4, "{built}");
}

#[test]
fn a_blocking_biome_keeps_a_mineshaft_unbuilt() {
    let dug = |world: World| count(&world.decorate(1, [START]), |state| state.is(BlockType::CAVE_AIR));
    assert!(dug(mineshafts([])) > 100);
    assert_eq!(dug(mineshafts([biome_tag("mineshaft_blocking")])), 0);
}

#[test]
fn a_desert_pyramid_keeps_the_height_of_its_first_chunk() {
    let world = world("desert_pyramid", &[], []);
    for (seed, start) in (0..).filter_map(|seed| Some((seed, world.start(seed)?))).take(3) {
        let chunks = world.decorate(seed, chunks_under(start.bounds()));
        let (chests, sand): (Vec<_>, Vec<_>) =
            loot(&chunks).into_iter().partition(|it| it.1 == "chests/desert_pyramid");
        assert!(chests.len() == 4 && (6..=8).contains(&sand.len()), "{chests:?} {sand:?}");
        // The towers stand in three chunks, and all are inlaid at the same heights.
        let floor = chests[0].0.y + 11;
        let inlays = |y| {
            let layer = between_corners(start.bounds().min.with_y(y), start.bounds().max.with_y(y));
            layer.filter(|pos| chunks[&pos.chunk()].get(*pos).is(BlockType::ORANGE_TERRACOTTA)).count()
        };
        assert_eq!([0, 7, 8].map(|up| inlays(floor + up)), [12, 12, 0], "seed {seed}");
    }
}

#[test]
fn temples_and_monuments_have_their_loot_and_their_mobs() {
    let build = |kind| {
        let world = world(kind, &[], [biome_tag("required_ocean_monument_surrounding")]);
        let (seed, start) = (0..).find_map(|seed| Some((seed, world.start(seed)?))).unwrap();
        world.decorate(seed, chunks_under(start.bounds()))
    };
    let jungle = build("jungle_temple");
    let mut tables = Vec::from_iter(loot(&jungle).into_iter().map(|(_, table)| table));
    tables.sort_unstable();
    assert_eq!(tables, [["chests/jungle_temple"; 2], ["chests/jungle_temple_dispenser"; 2]].as_flattened());
    assert_eq!(mobs(&build("swamp_hut")), ["witch", "cat"]);
    let monument = build("ocean_monument");
    assert_eq!(mobs(&monument), ["elder_guardian"; 3]);
    assert_eq!(count(&monument, |state| state.is(BlockType::GOLD_BLOCK)), 8);
}

#[test]
fn eyes_that_are_counted_without_blocks_are_those_that_are_built() {
    // In the game, 19 structures come before strongholds in their step.
    let other = r#"{"type": "fortress", "biomes": [], "step": "surface_structures"}"#;
    let world = world("stronghold", &[], (0..19).map(|number| json(&format!("structure/a{number}"), other)));
    let mut eyes_seen = 0;
    for seed in 0..24 {
        let variants::Stronghold { portal, eyes, .. } =
            variants::stronghold(&WorldOptions::new(GAME, seed), seed, START).unwrap();
        let Some(eyes) = eyes.filter(|eyes| eyes.is_exact) else { continue };
        let chunks =
            world.decorate(seed, chunks_under(BoundingBox::new(portal.offset(-2, 0, -2), portal.offset(2, 0, 2))));
        assert_eq!(count(&chunks, |state| state.is(BlockType::END_PORTAL_FRAME)), 12);
        assert_eq!(count(&chunks, |state| state.flag(Property::Eye)), usize::from(eyes.value), "seed {seed}");
        eyes_seen += eyes.value;
    }
    assert!(eyes_seen >= 5, "{eyes_seen}");
}
