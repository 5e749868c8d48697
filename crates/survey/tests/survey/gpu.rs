//! The seed finder on a graphics card, against the processor. These need a card, or Mesa's software Vulkan.

use worldloom_layers::{Around, BiomeSet, CellRng, LayerStack};
use worldloom_model::{Area, Biome, WorldOptions, WorldType};
use worldloom_survey::find::{Finder, Seeds};
use worldloom_world::WorldBuilder;

use crate::searching::{game, hits};

/// Asserts that the card keeps every hit, in order, and at most this share of all the seeds.
#[track_caller]
fn agrees(worlds: WorldBuilder, clauses: &[&str], seeds: Seeds, most_kept: f64) {
    let finder = Finder::builder(worlds).build(clauses).unwrap();
    let (gpu, expected) = (finder.gpu().unwrap().unwrap(), hits(finder.search(seeds.clone())));
    let survivors = gpu.survivors(&seeds).unwrap();
    let kept = survivors.len() as f64 / seeds.len() as f64;
    println!("{clauses:?}: {} hits of {} survivors, {kept:.4}", expected.len(), survivors.len());
    assert!(!expected.is_empty() && kept <= most_kept, "{clauses:?}: {} hits, {kept} kept", expected.len());
    assert_eq!(hits(finder.search(Seeds::list(survivors))), expected, "{clauses:?}");
    assert_eq!(hits(finder.search(seeds).gpu(&gpu).limit(3)), expected[..expected.len().min(3)], "{clauses:?}");
}

fn random(count: u128) -> Seeds {
    Seeds::random(7).take(count)
}

#[test]
fn gpu_structure_positions_lose_no_seed() {
    agrees(game("java-1.16"), &["2 swamp_hut within 300"], Seeds::range(-50_000..50_000), 0.3);
    agrees(game("java-1.6"), &["village in -29000000,2000,100,200"], random(20_000), 0.2);
    // Its range is a power of two, which Java draws in another way.
    agrees(game("java-1.20"), &["ancient_city within 60 of -900,40"], random(5_000), 0.2);
    agrees(game("java-1.16"), &["ruined_portal at 0,0"], Seeds::range(0..(1 << 24) + 5000), 0.002);
}

#[test]
fn gpu_constellations_lose_no_seed() {
    agrees(game("java-1.16"), &["monument within 200 of 900,-3000"], random(3_000), 0.5);
    agrees(game("java-1.16"), &["2 igloo|shipwreck in 0,0,200,200"], random(20_000), 0.3);
    agrees(game("java-1.12"), &["village within 900 as a", "2 village within 260 of a"], random(20_000), 0.5);
}

#[test]
fn gpu_any_order_gives_the_processors_hits() {
    for (name, clauses, limit) in [
        ("java-1.12", &["4 swamp_hut within 128 of -72,-72"][..], 3000),
        ("java-1.16", &["swamp_hut within 3000 as a", "3 swamp_hut within 260 of a"], 20),
        ("java-1.16", &["village within 60", "mushroom_fields within 100"], 3),
        ("java-1.21", &["2 village within 230", "desert at 0,0"], 20),
    ] {
        let finder = Finder::builder(game(name)).build(clauses).unwrap();
        let (gpu, search) = (finder.gpu().unwrap().unwrap(), || finder.search(finder.any_order()).limit(limit));
        assert_eq!(hits(search().gpu(&gpu)), hits(search()), "{clauses:?}");
    }
}

#[test]
fn gpu_coarse_layers_lose_no_seed() {
    for name in ["java-1.0", "java-1.6", "java-1.16"] {
        agrees(game(name), &["mushroom_fields at -70000,29000000"], random(50_000), 0.05);
    }
    agrees(game("beta-1.8.1"), &["swamp at 9000,-9000"], Seeds::sisters(5).take(5_000), 0.6);
    agrees(game("console"), &["jungle at 0,0"], Seeds::list(random(5_000).iter().collect()), 0.7);
    agrees(game("console-late"), &["badlands|ice_spikes within 20"], random(5_000), 0.6);
    agrees(game("java-1.16"), &["jungle in -256,-256,516,516"], random(10_000), 0.3);
    agrees(game("java-1.12").world_type(WorldType::LargeBiomes), &["swamp within 500"], random(3_000), 0.5);
}

/// A wrong rule would keep other seeds than the processor's maps do, even where it happened to lose no hit.
#[test]
fn gpu_coarse_layers_are_the_processors_cell_for_cell() {
    for (name, word, biome) in [
        ("beta-1.8.1", "desert", Biome::DESERT),
        ("java-1.6", "taiga", Biome::TAIGA),
        ("java-1.12", "savanna", Biome::SAVANNA),
    ] {
        let stack = LayerStack::stock(&WorldOptions::new(name.parse().unwrap(), 0)).unwrap();
        let finder = Finder::builder(game(name)).build(&[format!("{word} at -5000,3000")]).unwrap();
        // The 1:256 cells from which that block can descend.
        let (cells, wanted) = (Area::new(-20, 11, 2, 2), BiomeSet::of(&[biome]));
        let holds =
            |&seed: &i64| stack.seed(seed).layer("biome_init", cells).unwrap().iter().any(|it| wanted.contains(*it));
        let expected: Vec<i64> = random(20_000).iter().filter(holds).collect();
        assert_eq!(finder.gpu().unwrap().unwrap().survivors(&random(20_000)).unwrap(), expected, "{name}");
    }
}

#[test]
fn gpu_the_card_stops_at_a_modders_layer() {
    let worlds = game("java-1.6").modify(|parts| {
        let drown = |at: Around, rng: &mut CellRng| if rng.one_in(9) { Biome::MUSHROOM_FIELDS } else { at.centre };
        parts
            .layers
            .iter_mut()
            .try_for_each(|stack| stack.insert_after("add_island_4", "drown", drown, 1).map(drop))?;
        Ok(())
    });
    assert!(Finder::builder(worlds).build(&["mushroom_fields at 0,0"]).unwrap().gpu().unwrap().is_none());
}

#[test]
fn gpu_bounds_on_the_climate_lose_no_seed() {
    agrees(game("java-1.20"), &["mushroom_fields at 0,0"], Seeds::range(0..20_000), 0.01);
    agrees(game("java-1.21"), &["cherry_grove at 29999000,-29999000"], random(10_000), 0.05);
    agrees(game("bedrock-1.21"), &["ice_spikes within 40 of -300,100"], random(3_000), 0.1);
    agrees(game("java-1.18").world_type(WorldType::LargeBiomes), &["badlands at 5000,5000"], random(5_000), 0.1);
    agrees(game("java-1.21"), &["deep_frozen_ocean within 24 of 70000,-100"], random(8_000), 0.1);
    agrees(game("java-1.20"), &["mushroom_fields within 900"], random(24), 0.9);
}

#[test]
fn gpu_several_clauses_chain() {
    let clauses =
        ["village within 150 as home", "jungle within 200", "no ocean within 100 of home", "swamp within 700"];
    agrees(game("java-1.16"), &clauses, random(50_000), 0.02);
    agrees(game("java-1.20"), &["village within 100", "desert at 0,0"], random(20_000), 0.02);
}

#[test]
fn gpu_a_query_may_have_nothing_for_a_card() {
    let finder = Finder::builder(game("java-1.6")).build(&["no ocean within 100"]).unwrap();
    assert!(finder.gpu().unwrap().is_none());
}
