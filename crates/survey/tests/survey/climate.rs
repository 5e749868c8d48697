//! The analyses of modern climate, on small samples.

use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};

use worldloom_model::{Biome, Dimension, Game};
use worldloom_survey::climate::{Channel, Climate, ClimateError, Explorer, Sampling};

fn explorer() -> Explorer {
    Explorer::new(Game::NEWEST_JAVA).unwrap()
}

fn small(dimension: Dimension) -> Sampling {
    Sampling::neighbours(dimension).seeds(2).radius(1400).trials(250_000)
}

#[test]
fn the_rules_have_their_published_counts() {
    let rules = explorer().rules();
    assert_eq!((rules.boxes, rules.surface_leaves, rules.surface_biomes), (3799, 3796, 53));
    assert_eq!(rules.biomes.iter().find(|it| it.biome == Biome::PLAINS).unwrap().leaves, 247);
}

#[test]
fn a_river_is_one_small_step_from_forest() {
    let found = explorer().at(Climate([0, 335, -951, 0, 0, 305]));
    assert_eq!((found.biome, found.row, found.inside), (Biome::RIVER, 3830, true));
    assert_eq!((found.rivals[0].biome, found.rivals[0].distance), (Biome::FOREST, 0.0195));
}

#[test]
fn sulfur_caves_leak_to_the_surface_at_extreme_weirdness() {
    let found = explorer().at(Climate([0, 0, 2000, 7000, 0, -13_500]));
    assert_eq!((found.biome, found.inside), (Biome::SULFUR_CAVES, false));
}

#[test]
fn boxes_are_separated_by_their_widest_gap() {
    let gap = explorer().separation(Biome::DARK_FOREST, Biome::CHERRY_GROVE).unwrap();
    assert_eq!((gap.channel, gap.gap), (Channel::Humidity, 0.4));
    assert_eq!(explorer().separation(Biome::PLAINS, Biome::FOREST), None);
}

#[test]
fn neighbours_do_not_depend_on_the_threads() {
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            explorer().neighbours(Dimension::Overworld, small(Dimension::Overworld).radius(400), &|_, _| {})
        })
    };
    let table = run(1).unwrap();
    assert_eq!(table, run(3).unwrap());
    assert!(table.between(Biome::PLAINS, Biome::FOREST).unwrap().crossings > 0);
    assert!(table.between(Biome::DESERT, Biome::ICE_SPIKES).is_none());
    assert!((table.biomes.iter().map(|it| it.share).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn two_pairs_never_meet_in_the_nether() {
    let table = explorer().neighbours(Dimension::Nether, small(Dimension::Nether), &|_, _| {}).unwrap();
    assert!(table.between(Biome::SOUL_SAND_VALLEY, Biome::WARPED_FOREST).is_none());
    assert!(table.between(Biome::CRIMSON_FOREST, Biome::BASALT_DELTAS).is_none());
    assert_eq!(table.biomes.iter().map(|it| it.neighbours.len()).sum::<usize>(), 2 * 8);
}

#[test]
fn an_approach_has_its_biomes_at_its_ends() {
    let table = explorer().distances(Sampling::DISTANCES.seeds(2).radius(600), &|_, _| {}).unwrap();
    let approaches: Vec<_> = table.pairs.iter().filter_map(|pair| Some((pair, pair.closest?))).collect();
    assert!(approaches.iter().any(|(_, it)| it.blocks > 100) && approaches.iter().any(|(_, it)| it.blocks == 0));
    for (pair, it) in approaches {
        let options = worldloom_model::WorldOptions::new(table.game, it.seed);
        let world = worldloom_climate::biome_source(&options, Dimension::Overworld).unwrap();
        let biome = |[x, z]: [i32; 2]| world.at(Default::default(), x / 4, z / 4, Default::default());
        assert_eq!((biome(it.a), biome(it.b)), (pair.a, pair.b));
        assert_eq!(it.a[0].abs_diff(it.b[0]).max(it.a[1].abs_diff(it.b[1])), it.blocks + 4);
    }
}

#[test]
fn a_pair_is_observed_as_neighbours_just_if_it_touches() {
    let sampling = Sampling::DISTANCES.seeds(2).radius(900);
    let neighbours = explorer().neighbours(Dimension::Overworld, sampling, &|_, _| {}).unwrap();
    for pair in explorer().distances(sampling, &|_, _| {}).unwrap().pairs {
        let touches = pair.closest.is_some_and(|it| it.blocks == 0);
        assert_eq!(neighbours.between(pair.a, pair.b).is_some(), touches, "{} and {}", pair.a, pair.b);
    }
}

#[test]
fn a_table_is_worked_out_once_unless_its_file_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let explorer = explorer().cache(Some(folder.path().join("new")));
    let run = || {
        let left = AtomicU64::new(u64::MAX);
        let note = |done, total| _ = left.fetch_min(total - done, Ordering::Relaxed);
        let table = explorer.neighbours(Dimension::End, small(Dimension::End), &note).unwrap();
        (table, left.into_inner() == 0)
    };
    let (table, worked) = run();
    assert!(worked);
    assert_eq!(run(), (table.clone(), false));
    fs::write(fs::read_dir(folder.path().join("new")).unwrap().next().unwrap().unwrap().path(), "{\"game\":").unwrap();
    assert_eq!(run(), (table, true));
}

#[test]
fn old_games_and_wild_samples_are_refused() {
    assert!(matches!(Explorer::new(Game::java(1, 17, 1)), Err(ClimateError::NoClimate(_))));
    for sampling in [Sampling::DISTANCES.seeds(0), Sampling::DISTANCES.radius(0), Sampling::DISTANCES.radius(u32::MAX)]
    {
        assert!(matches!(explorer().distances(sampling, &|_, _| {}), Err(ClimateError::OutOfRange { .. })));
    }
}
