//! The windows that a save runs beyond its plan, so that it leaves the game no half-built house.
//!
//! The game would measure the ground afresh for the other half and shear the house, or give a corridor a second spawner.

use ahash::AHashSet;
use worldloom_model::{ChunkArea, ChunkPos};

use super::generator::Generator;
use super::order::Pass;

/// The waiting windows that finish each indivisible piece of the `begun` windows. They bring the windows of earlier
/// passes that they overlap, so that the order stays that of the whole world, and those may begin further pieces.
pub(crate) fn overhang(
    generator: &Generator,
    begun: impl Iterator<Item = ChunkPos>,
    is_waiting: impl Fn(ChunkPos) -> bool,
) -> AHashSet<ChunkPos> {
    let partners = |window| generator.structures.split_pieces(window).into_iter().flat_map(|it| it.windows.positions());
    let mut wanted: Vec<_> = begun.flat_map(partners).collect();
    let mut added = AHashSet::new();
    while let Some(window) = wanted.pop() {
        if generator.is_land(window) && is_waiting(window) && added.insert(window) {
            let overlapping = ChunkArea::single(window).grow(1).positions();
            wanted.extend(overlapping.filter(|other| Pass::index_of(*other) < Pass::index_of(window)));
            wanted.extend(partners(window));
        }
    }
    added
}
