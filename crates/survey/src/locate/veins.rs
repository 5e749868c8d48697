//! Large ore veins.
//!
//! A vein winds through many chunks. A chunk's part of it is reported if no chunk within two has more of that metal.

use std::cmp::Reverse;

use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_modern_terrain::{Ore, Vein};
use worldloom_world::{Land, World};

use super::Place;
use super::nearest::{KindSearch, SearchExtent, SearchTiling};

/// The least number of chunks between two places of one metal.
const GAP: u32 = 2;
/// A chunk with fewer blocks of ore holds only the tip of a vein.
const LEAST_ORE: u32 = 16;

pub(super) const KINDS: [(&str, Ore); 2] = [("copper_vein", Ore::Copper), ("iron_vein", Ore::Iron)];

/// The land of a world that has large veins.
pub(super) fn veined_land(world: &World) -> Option<&Land> {
    world.land().filter(|land| !land.is_borrowed() && land.blueprint().has_veins())
}

/// A search that makes each chunk once for all of `kinds`.
pub(super) struct Veins<'a> {
    pub(super) land: &'a Land,
    pub(super) kinds: Vec<(&'static str, Ore)>,
}

/// Orders the parts of veins, so that of two with as much ore only one is reported.
fn rank(vein: &Vein) -> (u32, Reverse<ChunkPos>) {
    (vein.ores + vein.raw_blocks, Reverse(vein.pos.chunk()))
}

impl KindSearch for Veins<'_> {
    fn name(&self) -> String {
        Vec::from_iter(self.kinds.iter().map(|(name, _)| *name)).join(", ")
    }

    fn cover(&self) -> SearchTiling {
        SearchTiling { tile: 16, slack: 0, extent: SearchExtent::Within(2000), heavy: false }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let mut veins = self.land.with(|terrain, scratch| terrain.veins(scratch, tile.grow(GAP)));
        veins.retain(|vein| rank(vein).0 >= LEAST_ORE);
        let leads = |vein: &&Vein| {
            let around = ChunkArea::single(vein.pos.chunk()).grow(GAP);
            let mut rivals = veins.iter().filter(|other| other.ore == vein.ore && around.contains(other.pos.chunk()));
            rivals.all(|other| rank(other) <= rank(vein))
        };
        let place = |vein: &Vein| {
            let (name, _) = self.kinds.iter().find(|(_, ore)| *ore == vein.ore)?;
            Some(Place::at(name, vein.pos))
        };
        veins.iter().filter(|vein| tile.contains(vein.pos.chunk())).filter(leads).filter_map(place).collect()
    }
}
