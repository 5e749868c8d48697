//! The game's biome search, on a world whose answer can be worked out by hand.

use worldloom_layers::*;

/// Ocean, with a forest on the 1:4 cells from (0, 0) to (9, 9).
fn forest() -> LayeredBiomes {
    let grid = BiomeOverrideLayer::new(Area::new(0, 0, 10, 10), vec![Biome::FOREST; 100], 1).unwrap();
    let mut stack = LayerStack::new();
    stack.push("island", IslandLayer, 1).unwrap().push("sea", |_: Around, _: &mut CellRng| Biome::OCEAN, 2).unwrap();
    stack.push("forest", grid, 3).unwrap().push("blocks", VoronoiZoom::Salted, 10).unwrap();
    stack.seed(0)
}

const FOREST: BiomeSet = BiomeSet::of(&[Biome::FOREST]);

#[test]
fn a_square_includes_both_its_ends() {
    assert!(all_biomes_among(&forest(), 19, 19, 19, FOREST));
    assert!(all_biomes_among(&forest(), 20, 20, 19, FOREST));
    assert!(!all_biomes_among(&forest(), 18, 19, 19, FOREST));
    assert!(!all_biomes_among(&forest(), 20, 21, 19, FOREST));
}

#[test]
fn a_lone_candidate_takes_no_draw() {
    let mut random = JavaRandom::new(1);
    assert_eq!(find_biome_position(&forest(), 46, 46, 10, FOREST, &mut random), Some((36, 36)));
    assert_eq!(find_biome_position(&forest(), 50, 46, 10, FOREST, &mut random), None);
    assert_eq!(random.state(), JavaRandom::new(1).state());
}

#[test]
fn the_old_search_leans_south_and_the_new_one_does_not() {
    let (world, random) = (forest(), &mut JavaRandom::new(1));
    let old: i32 = (0..500).map(|_| find_biome_position(&world, 20, 20, 40, FOREST, random).unwrap().1).sum();
    let new: i32 = (0..500).map(|_| find_biome_position_evenly(&world, 20, 20, 40, FOREST, random).unwrap().1).sum();
    assert!(old / 500 > 28, "{old}");
    assert!((16..=19).contains(&(new / 500)), "{new}");
}
