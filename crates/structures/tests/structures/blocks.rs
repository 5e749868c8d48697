//! What the pieces build.

use std::collections::BTreeSet;
use std::fmt::Write;

use worldloom_digest::Part;
use worldloom_model::{Biome, Block, BlockEntityKind, ChunkArea, Game, Tag};

use crate::lawn::{JAVA_1_6, Lawn};

const KINDS: [(&str, Biome); 8] = [
    ("village", Biome::PLAINS),
    ("village", Biome::DESERT),
    ("stronghold", Biome::FOREST),
    ("mineshaft", Biome::FOREST),
    ("fortress", Biome::NETHER_WASTES),
    ("desert_pyramid", Biome::DESERT),
    ("jungle_pyramid", Biome::JUNGLE),
    ("swamp_hut", Biome::SWAMP),
];

fn built(game: Game, kind: &str) -> Lawn {
    let (_, biome) = KINDS.into_iter().find(|(known, _)| *known == kind).unwrap();
    Lawn::new(game, 404, biome, kind).unwrap().built()
}

#[test]
fn every_piece_of_every_release_is_pinned() {
    let java = (0..=6).map(|minor| Game::java(1, minor, 0));
    let games = [Game::beta(1, 8, 1)].into_iter().chain(java).chain([JAVA_1_6, Game::CONSOLE]);
    let (mut table, mut ids) = (String::from("pieces blocks     contents\n"), BTreeSet::new());
    for (seed, game) in (1..).zip(games) {
        for (kind, biome) in KINDS {
            let Some(lawn) = Lawn::new(game, seed, biome, kind).map(Lawn::built) else { continue };
            ids.extend(lawn.start.pieces.iter().map(|placed| placed.piece.id().to_owned()));
            let [blocks, contents] =
                [Part::Blocks, Part::Contents].map(|part| part.of(lawn.chunks.values().map(Box::as_ref)));
            let (pieces, chunk, biome) = (lawn.start.pieces.len(), lawn.start.chunk, biome.0);
            writeln!(table, "{pieces:6} {blocks} {contents} {game} {kind} {chunk}, biome {biome}").unwrap();
        }
    }
    // 12 of villages, 12 of strongholds, 4 of mineshafts, 15 of fortresses and 3 that stand alone.
    assert_eq!(ids.len(), 46, "{ids:?}");
    insta::assert_snapshot!(table);
}

#[test]
fn a_stronghold_has_one_portal_and_its_spawner() {
    let lawn = built(JAVA_1_6, "stronghold");
    let silverfish = BlockEntityKind::Spawner("Silverfish".to_owned());
    assert_eq!(lawn.count(Block::END_PORTAL_FRAME), 12);
    assert_eq!(lawn.block_entities().filter(|entity| entity.kind == silverfish).count(), 1);
    assert_eq!(built(Game::beta(1, 8, 1), "stronghold").count(Block::END_PORTAL_FRAME), 0);
}

#[test]
fn mineshafts_keep_their_loot_in_carts_from_java_1_5() {
    let containers = |game| {
        let lawns = (0..3).map(|seed| Lawn::new(game, seed, Biome::FOREST, "mineshaft").unwrap().built());
        lawns.fold([0, 0], |[chests, carts], it| {
            [chests + it.count(Block::CHEST), carts + it.entities("MinecartChest").len()]
        })
    };
    assert!(matches!(containers(Game::java(1, 4, 7)), [(1..), 0]));
    assert!(matches!(containers(Game::java(1, 5, 2)), [0, (1..)]));
}

#[test]
fn a_piece_that_meets_water_is_left_out_of_the_land_and_the_record() {
    let mut lawn = Lawn::new(JAVA_1_6, 404, Biome::FOREST, "mineshaft").unwrap();
    let room = lawn.start.pieces[0].frame.bounds;
    let drip = room.min.with_y(room.max.y + 1);
    lawn.chunks.get_mut(&drip.chunk()).unwrap().set_block(drip, Block::WATER);
    let lawn = lawn.built();
    let records = lawn.structures.records(ChunkArea::single(lawn.start.chunk), &lawn.states());
    assert_eq!(records[0].pieces.len(), lawn.start.pieces.len() - 1);
    assert_ne!(records[0].pieces[0].id, "MSRoom");
    assert_eq!(lawn.chunks[&room.min.chunk()].block(room.min), Block::STONE);
}

#[test]
fn houses_stand_on_the_ground_with_their_villagers() {
    let lawn = built(JAVA_1_6, "village");
    let records = lawn.structures.records(ChunkArea::single(lawn.start.chunk), &lawn.states());
    let village = records.iter().find(|record| record.id == "Village").unwrap();
    let homes = village.pieces.iter().filter(|piece| matches!(piece.tags["VCount"], Tag::Int(1..)));
    assert!(homes.clone().all(|home| home.bounds.min.y == 64 && home.tags["HPos"] == Tag::Int(64)));
    let villagers = lawn.entities("Villager");
    assert!(!villagers.is_empty());
    assert!(villagers.iter().all(|villager| homes.clone().any(|home| home.bounds.contains(villager.block_pos()))));
    assert!(built(Game::beta(1, 8, 1), "village").entities("Villager").is_empty());
}

#[test]
fn pyramids_have_their_chests_and_traps() {
    let desert = built(JAVA_1_6, "desert_pyramid");
    assert_eq!([Block::CHEST, Block::TNT].map(|block| desert.count(block)), [4, 9]);
    let jungle = built(JAVA_1_6, "jungle_pyramid");
    let fittings = [Block::CHEST, Block::DISPENSER, Block::TRIPWIRE, Block::LEVER, Block::STICKY_PISTON];
    assert_eq!(fittings.map(|block| jungle.count(block)), [2, 2, 5, 3, 3]);
}

#[test]
fn a_hut_has_one_witch_and_spawns_more_only_inside() {
    let lawn = built(JAVA_1_6, "swamp_hut");
    let [witch] = lawn.entities("Witch")[..] else { panic!("not one witch") };
    let mobs = |pos| lawn.structures.mobs_at(pos, || lawn.states());
    assert_eq!(mobs(witch.block_pos()).unwrap()[0].mob, "Witch");
    assert_eq!([witch.block_pos().offset(0, 9, 0), witch.block_pos().offset(9, 0, 0)].map(mobs), [None, None]);
}
