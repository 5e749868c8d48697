//! The variants that a seed fixes, against real saves and well-known seeds.

use std::sync::Arc;

use worldloom_model::{Biome, BiomeSource, BlockPos, ChunkPos, Game, WorldOptions};
use worldloom_structures::placement::variants::{self, Answer};

const JAVA_26_2: Game = Game::java(26, 2, 0);

fn exact<T>(value: T) -> Option<Answer<T>> {
    Some(Answer { value, is_exact: true })
}

fn stronghold(game: Game, seed: i64, x: i32, z: i32) -> Option<variants::Stronghold> {
    variants::stronghold(&WorldOptions::new(game, seed), seed, ChunkPos::new(x, z))
}

/// Speedrunners play these seeds for a portal that is open from the start, which one in 10¹² is.
#[test]
fn set_seeds_of_1_16_1_have_twelve_eyes() {
    for (seed, x, z) in [(-4530634556500121041, 61, -78), (8398967436125155523, -72, 55), (9009198391873876587, 45, 72)]
    {
        assert_eq!(stronghold(Game::java(1, 16, 1), seed, x, z).unwrap().eyes, exact(12), "{seed}");
    }
}

#[test]
fn a_portal_lies_in_the_room_that_a_save_records() {
    let saved = stronghold(JAVA_26_2, 3270447568912029277, 6, 131).unwrap();
    assert_eq!((saved.pieces.len(), saved.portal), (196, BlockPos::new(102 + 5, -29 + 3, 2088 + 10)));
    assert_eq!(stronghold(Game::java(1, 8, 9), 1, 0, 0).unwrap().eyes, None);
    assert!(stronghold(Game::beta(1, 8, 1), 1, 0, 0).is_none());
}

#[test]
fn basements_ships_and_bastions_are_those_of_real_saves() {
    let at = ChunkPos::new;
    assert_eq!(variants::igloo_has_basement(JAVA_26_2, 3270447568912029277, at(-55, 138)), exact(true));
    assert_eq!(variants::igloo_has_basement(Game::java(1, 20, 1), -6538234514753812630, at(-14, -13)), exact(false));
    assert_eq!(variants::end_city_has_ship(Game::java(1, 21, 4), -8947351321820134074, at(65, -17)), exact(true));
    assert_eq!(variants::end_city_has_ship(Game::java(1, 21, 8), 7467018091544489801, at(-97, 7)), exact(false));
    assert_eq!(variants::bastion_type(JAVA_26_2, 3270447568912029277, at(-22, -43)), Some("stables"));
    assert_eq!(variants::bastion_type(JAVA_26_2, 3270447568912029277, at(27, -36)), Some("bridge"));
    assert_eq!(variants::bastion_type(Game::java(1, 21, 8), 7467018091544489801, at(7, 43)), Some("treasure"));
}

#[test]
fn a_release_without_the_thing_has_no_answer() {
    let origin = ChunkPos::default();
    assert_eq!(variants::igloo_has_basement(Game::java(1, 8, 9), 1, origin), None);
    assert_eq!(variants::end_city_has_ship(Game::java(1, 8, 9), 1, origin), None);
    assert_eq!(variants::bastion_type(Game::java(1, 15, 2), 1, origin), None);
}

#[test]
fn one_village_in_fifty_has_zombies() {
    let plains: Arc<dyn BiomeSource> = Arc::new(Biome::PLAINS);
    for (game, tells_smithy) in
        [(Game::java(1, 12, 2), true), (Game::java(1, 13, 2), true), (Game::java(1, 16, 1), false)]
    {
        let options = WorldOptions::new(game, 7);
        let village = |x| variants::village(&options, 7, &plains, ChunkPos::new(x, 3), "village").unwrap();
        let villages = Vec::from_iter((0..1000).map(village));
        let abandoned = villages.iter().filter(|it| it.zombies.unwrap().value).count();
        assert!((8..=35).contains(&abandoned), "{game}: {abandoned}");
        assert_eq!(villages.iter().any(|it| it.smithy.is_some_and(|smithy| smithy.value)), tells_smithy, "{game}");
    }
}
