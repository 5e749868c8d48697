//! The stock carvers, and the tags of the blocks that they remove.

use worldloom_gamedata::FloatProvider::{Constant, Trapezoid, Uniform};
use worldloom_gamedata::{
    Anchor, Canyon, Carver, CarverShape, Cave, HeightProvider, HeightSpread, Member, Tag, Worldgen,
};

use crate::versions::Rules;

const DYES: &str =
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";

fn between(bottom: Anchor, top: Anchor) -> HeightProvider {
    HeightProvider::Between([bottom, top], HeightSpread::Uniform)
}

fn cave(probability: f32, top: i32) -> Carver {
    Carver {
        probability,
        y: between(Anchor::AboveBottom(8), Anchor::Absolute(top)),
        y_scale: Uniform(0.1, 0.9),
        lava_level: Anchor::AboveBottom(8),
        replaceable: vec![Member::tag("overworld_carver_replaceables")],
        shape: CarverShape::Cave(Cave {
            horizontal_radius_multiplier: Uniform(0.7, 1.4),
            vertical_radius_multiplier: Uniform(0.8, 1.3),
            floor_level: Uniform(-1.0, -0.4),
        }),
    }
}

fn canyon() -> Carver {
    let shape = CarverShape::Canyon(Canyon {
        vertical_rotation: Uniform(-0.125, 0.125),
        distance_factor: Uniform(0.75, 1.0),
        thickness: Trapezoid(0.0, 6.0, 2.0),
        width_smoothness: 3,
        horizontal_radius_factor: Uniform(0.75, 1.0),
        vertical_radius_default_factor: 1.0,
        vertical_radius_center_factor: 0.0,
    });
    Carver { y: between(Anchor::Absolute(10), Anchor::Absolute(67)), y_scale: Constant(3.0), shape, ..cave(0.01, 0) }
}

fn nether_cave() -> Carver {
    Carver {
        probability: 0.2,
        y: between(Anchor::Absolute(0), Anchor::BelowTop(1)),
        y_scale: Constant(0.5),
        lava_level: Anchor::AboveBottom(10),
        replaceable: vec![Member::tag("nether_carver_replaceables")],
        shape: CarverShape::NetherCave(Cave {
            horizontal_radius_multiplier: Constant(1.0),
            vertical_radius_multiplier: Constant(1.0),
            floor_level: Constant(-0.7),
        }),
    }
}

/// Each row adds blocks, and tags marked by `#`, to a tag, in the releases for which it is true.
fn tag_rows(rules: &Rules) -> Vec<(bool, &'static str, &'static str)> {
    const OVERWORLD: &str = "overworld_carver_replaceables";
    const NETHER: &str = "nether_carver_replaceables";
    let split = rules.substrate_tag;
    let soil = if split { "#substrate_overworld" } else { "#dirt" };
    let part_of_soil = |tag| if split { tag } else { "dirt" };
    vec![
        (true, "base_stone_overworld", "stone granite diorite andesite tuff deepslate"),
        (true, "base_stone_nether", "netherrack basalt blackstone"),
        (true, "dirt", "dirt coarse_dirt rooted_dirt"),
        (true, part_of_soil("grass_blocks"), "grass_block podzol mycelium"),
        (true, part_of_soil("moss_blocks"), "moss_block"),
        (rules.pale_moss, part_of_soil("moss_blocks"), "pale_moss_block"),
        (rules.mangrove_swamps, part_of_soil("mud"), "mud muddy_mangrove_roots"),
        (split, "substrate_overworld", "#dirt #mud #moss_blocks #grass_blocks"),
        (true, "sand", "sand red_sand"),
        (rules.suspicious_blocks, "sand", "suspicious_sand"),
        (true, "terracotta", "terracotta"),
        (true, "iron_ores", "iron_ore deepslate_iron_ore"),
        (true, "copper_ores", "copper_ore deepslate_copper_ore"),
        (true, "snow", "snow snow_block powder_snow"),
        (true, "nylium", "crimson_nylium warped_nylium"),
        (true, "wart_blocks", "nether_wart_block warped_wart_block"),
        (true, OVERWORLD, soil),
        (true, OVERWORLD, "#base_stone_overworld #sand #terracotta #iron_ores #copper_ores"),
        (true, OVERWORLD, "water gravel sandstone red_sandstone calcite packed_ice raw_iron_block raw_copper_block"),
        (true, OVERWORLD, if rules.carves_snow { "#snow" } else { "snow" }),
        (rules.suspicious_blocks, OVERWORLD, "suspicious_gravel"),
        (rules.sulfur_caves, OVERWORLD, "cinnabar sulfur potent_sulfur"),
        (true, NETHER, soil),
        (true, NETHER, "#base_stone_overworld #base_stone_nether #nylium #wart_blocks soul_sand soul_soil"),
    ]
}

pub(super) fn add(worldgen: &mut Worldgen, rules: &Rules) {
    let carvers = [
        ("cave", cave(0.15, 180)),
        ("cave_extra_underground", cave(0.07, 47)),
        ("canyon", canyon()),
        ("nether_cave", nether_cave()),
    ];
    worldgen.carvers.extend(carvers.map(|(name, carver)| (name.into(), carver)));

    let mut extend = |name: &str, values| worldgen.block_tags.add(name.into(), Tag { values, ..Tag::default() });
    let member = |word: &str| word.strip_prefix('#').map_or_else(|| Member::one(word), Member::tag);
    for (_, name, words) in tag_rows(rules).into_iter().filter(|row| row.0) {
        extend(name, words.split(' ').map(member).collect());
    }
    extend("terracotta", DYES.split(' ').map(|dye| Member::one(&format!("{dye}_terracotta"))).collect());
}
