//! What lies in the ground from Java 1.7: lakes, dungeons, ores and springs.

use std::ops::Range;

use worldloom_model::{Block, Customized, Game, OreSettings};

use super::ores;
use crate::Tries::{Between, Fixed, OneIn};
use crate::features::{DungeonFeature, LakeFeature, OreFeature, SingleOreFeature, SpringFeature};
use crate::rules::DecorationRules;
use crate::{Depth, Row, Spot};

fn any_height(rules: &DecorationRules) -> Depth {
    Depth::Span(0..rules.ground_height)
}

fn mostly_low(rules: &DecorationRules, folds: u8, drawn_last: bool) -> Depth {
    match rules.ground_height {
        256 => Depth::MostlyLowOf256 { folds, drawn_last },
        _ if drawn_last => Depth::MostlyLowDrawnLast { folds },
        _ => Depth::MostlyLow { folds },
    }
}

pub(super) fn water_lakes(rules: &DecorationRules, settings: &Customized) -> Option<Row> {
    let lake = LakeFeature::new(Block::WATER);
    let row = Row::new("water_lakes", OneIn(settings.water_lake_chance), Spot::Middle(any_height(rules)), lake);
    settings.use_water_lakes.then_some(Row { avoids_villages: true, ..row })
}

pub(super) fn lava_lakes(rules: &DecorationRules, settings: &Customized) -> Row {
    let chance = settings.lava_lake_chance;
    let lake = LakeFeature { rare_from: Some(settings.sea_level), rarity: chance / 8, ..LakeFeature::new(Block::LAVA) };
    let spot = Spot::Middle(mostly_low(rules, 1, false));
    let row = if settings.use_lava_lakes {
        Row::new("lava_lakes", OneIn(chance / 10), spot, lake)
    } else {
        // PARITY: the game rolls for a lake before it asks whether lakes are on.
        Row::new("lava_lakes", OneIn(chance / 10), Spot::Corner, Vec::<Row>::new())
    };
    Row { avoids_villages: true, ..row }
}

pub(super) fn dungeons(game: Game, settings: &Customized) -> Row {
    let count = if settings.use_dungeons { settings.dungeon_chance } else { 0 };
    Row::new("dungeons", Fixed(count), Spot::Middle(any_height(DecorationRules::of(game))), DungeonFeature::stock(game))
}

/// The heights at which an ore's veins start. The game mends a range that is empty or upside down.
fn heights(rules: &DecorationRules, ore: &OreSettings) -> Range<i32> {
    match (ore.min_height, ore.max_height.min(rules.ground_height)) {
        (min, max) if min != max => min.min(max)..min.max(max),
        (y @ ..255, _) => y..y + 1,
        (y, _) => y - 1..y,
    }
}

fn vein(block: Block, size: i32) -> OreFeature {
    OreFeature::new(block, size.clamp(1, u8::MAX.into()) as u8)
}

pub(super) fn all_ores(rules: &DecorationRules, settings: &Customized) -> Vec<Row> {
    if !rules.stone_variants {
        let mut rows = Vec::from(ores());
        for row in rows.iter_mut().filter(|row| matches!(&*row.name, "dirt" | "gravel")) {
            row.spot = Spot::FirstChunk(any_height(rules));
        }
        return rows;
    }
    let spanning = [
        ("dirt", Block::DIRT, &settings.dirt),
        ("gravel", Block::GRAVEL, &settings.gravel),
        ("diorite", Block::DIORITE, &settings.diorite),
        ("granite", Block::GRANITE, &settings.granite),
        ("andesite", Block::ANDESITE, &settings.andesite),
        ("coal", Block::COAL_ORE, &settings.coal),
        ("iron", Block::IRON_ORE, &settings.iron),
        ("gold", Block::GOLD_ORE, &settings.gold),
        ("redstone", Block::REDSTONE_ORE, &settings.redstone),
        ("diamond", Block::DIAMOND_ORE, &settings.diamond),
    ];
    let mut rows = Vec::from(
        spanning.map(|(name, block, ore)| Row::depth_span(name, ore.count, vein(block, ore.size), heights(rules, ore))),
    );
    let lapis = &settings.lapis;
    let lapis_vein = vein(Block::LAPIS_ORE, lapis.size);
    rows.push(Row::depth_average("lapis", lapis.count, lapis_vein, lapis.center_height, lapis.spread));
    rows
}

pub(super) fn mesa_gold(settings: &Customized) -> Row {
    Row::depth_span("mesa_gold", 20, vein(Block::GOLD_ORE, settings.gold.size), 32..80)
}

/// The ores of the extreme hills.
pub(super) fn hill_ores(rules: &DecorationRules) -> [Row; 2] {
    let emerald = SingleOreFeature { block: Block::EMERALD_ORE, target: Block::STONE };
    let silverfish = OreFeature::new(Block::INFESTED_STONE, 8 + u8::from(rules.larger_veins));
    [
        Row::new("emerald", Between(3..9), Spot::FirstChunk(Depth::Span(4..32)), emerald),
        Row::depth_span("silverfish", 7, silverfish, 0..64),
    ]
}

pub(super) fn springs(rules: &DecorationRules) -> [Row; 2] {
    let row = |name, count, folds, block| {
        let depth = mostly_low(rules, folds, rules.reordered_heights);
        Row::new(name, Fixed(count), Spot::Middle(depth), SpringFeature(block))
    };
    [row("water_springs", 50, 1, Block::FLOWING_WATER), row("lava_springs", 20, 2, Block::FLOWING_LAVA)]
}
