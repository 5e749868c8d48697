//! What the tests of the seed finder share.

use worldloom_model::{Area, Biome, Height, Scale};
use worldloom_survey::find::{FindError, Finder, Search, Seeds};
use worldloom_world::{World, WorldBuilder};

pub(crate) fn game(name: &str) -> WorldBuilder {
    World::builder().game(name.parse().unwrap())
}

pub(crate) fn hits(search: Search) -> Vec<i64> {
    let mut all = Vec::new();
    let keep = |hits: &[i64], _: &_| {
        all.extend_from_slice(hits);
        Ok::<(), FindError>(())
    };
    search.run(keep).unwrap();
    all
}

/// Asserts that a search gives the seeds that `oracle` takes, and that those are some but not all.
#[track_caller]
pub(crate) fn agrees(worlds: WorldBuilder, clauses: &[&str], seeds: i64, oracle: impl Fn(&World) -> bool) {
    let found = hits(Finder::builder(worlds.clone()).build(clauses).unwrap().search(Seeds::range(0..seeds)));
    let expected: Vec<_> = (0..seeds).filter(|&seed| oracle(&worlds.clone().seed(seed).build().unwrap())).collect();
    assert_eq!(found, expected, "{clauses:?}");
    assert!((1..seeds as usize).contains(&found.len()), "{clauses:?} tells nothing: {} hits", found.len());
}

pub(crate) fn map(world: &World, cells: Area) -> Vec<Biome> {
    world.biome_source().area(Scale::Quart, cells, Height::Surface)
}
