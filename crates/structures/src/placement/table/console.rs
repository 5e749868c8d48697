//! Placement rules that only the late consoles have. The PS4's saves confirm those of the sea and the outposts.

use super::super::retries::Retries;
use super::sea::{DEEP_SEAS, SEAS, WATERS};
use super::*;
use worldloom_model::{Biome as B, ChunkPos, Height};

pub(super) const AQUATIC: Game = Game::console(69);
pub(super) const VILLAGE_AND_PILLAGE: Game = Game::CONSOLE_LATE;

/// Every 1:4 cell within `radius` blocks of the chunk's middle.
const fn amid(radius: u32, biomes: BiomeSet) -> Gate {
    Gate::Amid { centre: 8, radius, y: Height::Surface, biomes }
}

const fn retried(cells: Regions, tries: usize, gates: &'static [Gate]) -> PlacementRule {
    PlacementRule::new(Method::Retried(Retries { grid: cells.grid, tries, gates }))
}

const fn unless_small(rule: PlacementRule) -> PlacementRule {
    PlacementRule { estimate_when: EstimateWhen::SmallWorld, ..rule }
}

/// The biomes whose terrain has a scale above 0.3. Saves show seven of them to keep structures away, and no other.
#[rustfmt::skip]
const RUGGED: BiomeSet = BiomeSet::of(&[
    B::WINDSWEPT_HILLS, B::WINDSWEPT_FOREST, B::WINDSWEPT_GRAVELLY_HILLS, B::MODIFIED_GRAVELLY_MOUNTAINS, B::STONY_SHORE,
    B::FLOWER_FOREST, B::TAIGA_MOUNTAINS, B::ICE_SPIKES, B::MODIFIED_JUNGLE, B::MODIFIED_JUNGLE_EDGE,
    B::OLD_GROWTH_BIRCH_FOREST, B::TALL_BIRCH_HILLS, B::DARK_FOREST_HILLS, B::SNOWY_TAIGA_MOUNTAINS,
    B::WINDSWEPT_SAVANNA, B::SHATTERED_SAVANNA_PLATEAU,
]);
const GENTLE_LAND: Gate = Gate::Apart { radius: 32, biomes: RUGGED };
const SHORES: BiomeSet = BiomeSet::of(&[B::BEACH, B::SNOWY_BEACH, B::MUSHROOM_FIELD_SHORE]);
#[rustfmt::skip]
const OUTPOST_LAND: BiomeSet = BiomeSet::of(&[
    B::PLAINS, B::SUNFLOWER_PLAINS, B::DESERT, B::SAVANNA, B::TAIGA, B::TAIGA_HILLS, B::SNOWY_PLAINS, B::SNOWY_TAIGA,
    B::SNOWY_TAIGA_HILLS,
]);

pub(super) const MONUMENT: PlacementRule =
    retried(grid(32, 5, 10_387_313), 40, &[amid(8, DEEP_SEAS), amid(29, WATERS)]);

/// A mansion also needs ground at y 60 or more, and six saved ones leave its radius between 4 and 11 blocks.
pub(super) const MANSION: PlacementRule =
    retried(grid(80, 6, 10_387_319), 40, &[amid(8, BiomeSet::of(&[B::DARK_FOREST])), GENTLE_LAND]).estimate();

pub(super) const OCEAN_RUIN: PlacementRule = unless_small(grid(8, 2, 14_357_617).gated(&[amid(8, SEAS)]));

const WRECK_WATERS: BiomeSet = SEAS.with(B::BEACH).with(B::SNOWY_BEACH).with(B::MUSHROOM_FIELD_SHORE);

/// A cell whose wreck would lie by a monument has none.
pub(super) const SHIPWRECK: PlacementRule =
    PlacementRule { gates: &[Gate::NoMonumentNear], ..retried(grid(10, 5, 14_357_617), 20, &[amid(10, WRECK_WATERS)]) };

pub(super) const BURIED_TREASURE: PlacementRule =
    unless_small(retried(grid(4, 2, 16_842_397), 4, &[amid(4, SHORES), GENTLE_LAND]).at(8));

/// The save's 21 outposts do not settle the list of biomes, and one of them is a second in its cell.
pub(super) const OUTPOST: PlacementRule = retried(grid(50, 6, 165_745_296), 40, &[amid(32, OUTPOST_LAND)]).estimate();

/// The grid of the villages of Village & Pillage. One in ten of those that the biomes admit is not built.
pub(super) const NEW_VILLAGES: Regions = grid(22, 7, 10_387_312);

/// The one End city, on the outer island south of the main one. Saves confirm its chunk in classic worlds, and
/// in a large one of the last release.
pub(super) const END_CITY: PlacementRule =
    PlacementRule { estimate_when: EstimateWhen::LargeWorld, ..scattered(Pattern::Fixed(ChunkPos::new(0, 25))) };
