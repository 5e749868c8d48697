//! The game's own decoration, as rows.

mod beta;
mod overworld;
mod tall_biomes;
mod tall_ground;
mod tall_overworld;
mod underworlds;

use worldloom_model::Block;

use crate::features::{FlowerFeature, OreFeature};
use crate::{Depth, Feature, Row, Spot, Tries};

/// A tree count that stays at or below zero even with the extra try in one window of ten.
const TREELESS: i32 = -1;

/// A row of patches at any height below 128, most of which miss the ground.
fn anywhere(name: &'static str, tries: Tries, feature: impl Feature) -> Row {
    Row::new(name, tries, Spot::Middle(Depth::Span(0..128)), feature)
}

fn patches(name: &'static str, tries: Tries, plant: Block) -> Row {
    anywhere(name, tries, FlowerFeature::new(plant))
}

/// A row that runs once and finds its own places.
fn once(name: &'static str, feature: impl Feature) -> Row {
    Row::new(name, Tries::Fixed(1), Spot::Corner, feature)
}

fn ores() -> [Row; 8] {
    let vein = OreFeature::new;
    [
        Row::depth_span("dirt", 20, vein(Block::DIRT, 32), 0..128),
        Row::depth_span("gravel", 10, vein(Block::GRAVEL, 32), 0..128),
        Row::depth_span("coal", 20, vein(Block::COAL_ORE, 16), 0..128),
        Row::depth_span("iron", 20, vein(Block::IRON_ORE, 8), 0..64),
        Row::depth_span("gold", 2, vein(Block::GOLD_ORE, 8), 0..32),
        Row::depth_span("redstone", 8, vein(Block::REDSTONE_ORE, 7), 0..16),
        Row::depth_span("diamond", 1, vein(Block::DIAMOND_ORE, 7), 0..16),
        Row::depth_average("lapis", 1, vein(Block::LAPIS_ORE, 6), 16, 16),
    ]
}
