//! What the tests of the seed finder share.

use worldloom_survey::find::{FindError, Search};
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
