//! End gateways: the twenty that the dragon's deaths open, and those that lead back from the outer islands.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use worldloom_gamedata::draws::shuffle;
use worldloom_model::{Biome, BlockPos, ChunkArea, ChunkPos, Dimension, Game, Height, Scale, Versions};
use worldloom_modern_features::{Draws, FeatureRandom};
use worldloom_noise::JavaRandom;
use worldloom_world::World;

use super::nearest::{KindSearch, SearchExtent, SearchTiling};
use super::variants::{Variant, VariantDef, VariantValues};
use super::{Place, block_tiling, blocks};

pub(super) const KIND: &str = "end_gateway";
pub(super) const TYPE: VariantDef = VariantDef::new("type", VariantValues::Names(&["central", "outer"]));
/// Which death of the dragon opens a central gateway.
pub(super) const ORDER: VariantDef = VariantDef::new("order", VariantValues::UpTo(CENTRAL as u32));

const CENTRAL: usize = 20;
const RING_RADIUS: f64 = 96.0;
const RING_Y: i32 = 75;
/// One chunk of the highlands in so many has an outer gateway.
const RARITY: i32 = 700;

/// How a release draws its outer gateways. A salt is 10,000 times the feature's step, plus its index there.
#[derive(Clone, Copy)]
pub(super) enum OuterGateways {
    /// There are none.
    Lacking,
    /// From the stream that populates the chunk, so only its blocks tell.
    Populated,
    /// From `java.util.Random`, with a whole number for the rarity.
    Whole { salt: i64 },
    /// The same, with a float for the rarity.
    Float { salt: i64 },
    /// From Xoroshiro, first in this step.
    Xoroshiro { step: usize },
}

const RULES: Versions<OuterGateways> = Versions::new(
    &[
        (Game::java(1, 9, 0), OuterGateways::Lacking),
        (Game::java(1, 11, 0), OuterGateways::Populated),
        (Game::java(1, 13, 0), OuterGateways::Whole { salt: 30_000 }),
        (Game::java(1, 16, 0), OuterGateways::Whole { salt: 40_013 }),
        (Game::java(1, 17, 0), OuterGateways::Float { salt: 40_013 }),
        (Game::java(1, 18, 0), OuterGateways::Xoroshiro { step: 4 }),
    ],
    &[Game::java(26, 4, 0)],
);

impl OuterGateways {
    /// The rule of a world that has gateways.
    pub(super) fn of(world: &World) -> Option<Self> {
        RULES.get(world.options().game).copied().filter(|_| world.dimension() == Dimension::End)
    }

    /// The column in which a chunk tries a gateway.
    fn attempt(self, seed: i64, chunk: ChunkPos) -> Option<BlockPos> {
        fn column(random: &mut impl Draws, chunk: ChunkPos) -> BlockPos {
            let x = random.next_int(16);
            chunk.block(x, 0, random.next_int(16))
        }
        let salted = |salt: i64| {
            let mut random = JavaRandom::new(seed);
            let [x, z] = [chunk.x, chunk.z].map(|at| i64::from(at * 16).wrapping_mul(random.next_long() | 1));
            JavaRandom::new((x.wrapping_add(z) ^ seed).wrapping_add(salt))
        };
        let chance = 1.0 / RARITY as f32;
        match self {
            Self::Lacking | Self::Populated => None,
            Self::Whole { salt } => Some(&mut salted(salt)).and_then(|it| it.one_in(RARITY).then(|| column(it, chunk))),
            Self::Float { salt } => Some(&mut salted(salt)).and_then(|it| it.chance(chance).then(|| column(it, chunk))),
            Self::Xoroshiro { step } => {
                let mut random = FeatureRandom::new(seed, chunk);
                random.reseed(0, step);
                random.chance(chance).then(|| column(&mut random, chunk))
            }
        }
    }
}

/// The central gateways, in the order in which they open.
fn central(seed: i64) -> impl Iterator<Item = Place> {
    let mut slots: [usize; CENTRAL] = std::array::from_fn(|slot| slot);
    shuffle(&mut JavaRandom::new(seed), &mut slots);
    (1..).zip(slots.into_iter().rev()).map(|(order, slot)| {
        let angle = 2.0 * (-PI + PI / CENTRAL as f64 * slot as f64);
        let [x, z] = [libm::cos(angle), libm::sin(angle)].map(|part| (RING_RADIUS * part).floor() as i32);
        let variants = BTreeMap::from([(TYPE.name, Variant::Name("central")), (ORDER.name, Variant::Number(order))]);
        Place { variants, ..Place::at(KIND, BlockPos::new(x, RING_Y, z)) }
    })
}

pub(super) struct Gateways<'a> {
    pub(super) world: &'a World,
    pub(super) rule: OuterGateways,
}

impl Gateways<'_> {
    fn outer(&self, tile: ChunkArea) -> Vec<Place> {
        let world = self.world;
        if let OuterGateways::Populated = self.rule {
            return blocks::gateway_blocks(world, tile).into_iter().map(|pos| Place::at(KIND, pos)).collect();
        }
        let in_highlands = |pos: &BlockPos| {
            world.biome_source().at(Scale::Block, pos.x, pos.z, Height::At(64)) == Biome::END_HIGHLANDS
        };
        let attempts = tile.positions().filter_map(|chunk| self.rule.attempt(world.options().seed, chunk));
        // A gateway needs ground under it, and no save of the releases without land confirms their salts.
        let place = |pos: BlockPos| match world.land() {
            Some(_) => {
                let ground = world.heights(1, worldloom_model::Area::new(pos.x, pos.z, 1, 1)).ok()?[0];
                (ground >= 0).then(|| Place::new(KIND, (pos.x, pos.z), pos.chunk()))
            }
            None => Some(Place { exact: false, ..Place::new(KIND, (pos.x, pos.z), pos.chunk()) }),
        };
        attempts.filter(in_highlands).filter_map(place).collect()
    }
}

impl KindSearch for Gateways<'_> {
    fn name(&self) -> String {
        KIND.to_owned()
    }

    fn cover(&self) -> SearchTiling {
        let by_seed = |extent| SearchTiling { tile: 128, slack: 0, extent, heavy: false };
        match self.rule {
            OuterGateways::Lacking => by_seed(SearchExtent::Only(worldloom_model::Area::around(0, 0, 112))),
            OuterGateways::Populated => block_tiling(self.world),
            _ => by_seed(SearchExtent::Within(20_000)),
        }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let mut places = self.outer(tile);
        places.iter_mut().for_each(|place| _ = place.variants.insert(TYPE.name, Variant::Name("outer")));
        places.extend(central(self.world.options().seed).filter(|place| tile.contains(place.chunk)));
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_central_gateways_stand_in_the_games_ring() {
        let ring: Vec<_> = central(1).map(|place| (place.x, place.z)).collect();
        assert!(
            [(96, 0), (91, 29), (77, 56), (-1, 96), (-96, -1), (0, -96), (56, -78)].iter().all(|at| ring.contains(at))
        );
        assert_ne!(ring, Vec::from_iter(central(2).map(|place| (place.x, place.z))));
    }
}
