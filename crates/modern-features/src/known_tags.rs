//! The sets of blocks that the game's code asks for by name.

use crate::blocks::{BlockType, StateSet};
use crate::lexicon::{Lexicon, Result};

/// The union of some blocks, and of tags after `#`.
fn union(lexicon: &Lexicon, members: &str) -> Result<StateSet> {
    let blocks = StateSet::of_blocks(members.split(' ').filter_map(BlockType::named));
    let mut tags = members.split(' ').filter_map(|member| member.strip_prefix('#'));
    tags.try_fold(blocks, |all, name| Ok(all.union(&lexicon.tag_named(name)?)))
}

macro_rules! known_tags {
    ($($field:ident: $members:literal $(or $before:literal)?,)+) => {
        pub(crate) struct KnownTags { $(pub(crate) $field: StateSet),+ }

        impl KnownTags {
            pub(crate) fn new(lexicon: &Lexicon) -> Result<Self> {
                let read = |rows: &[&str]| union(lexicon, rows[if lexicon.rules.support_tags { 0 } else { rows.len() - 1 }]);
                Ok(Self { $($field: read(&[$members $(, $before)?])?),+ })
            }
        }
    };
}

// After `or` come the members from before the game had tags for support.
known_tags! {
    logs: "#logs",
    leaves: "#leaves",
    snow: "#snow",
    fire: "#fire",
    nylium: "#nylium",
    corals: "#corals",
    base_stone: "#base_stone_overworld",
    features_cannot_replace: "#features_cannot_replace",
    replaceable_by_mushrooms: "#replaceable_by_mushrooms",
    sculk_replaceable: "#sculk_replaceable",
    sculk_replaceable_in_generation: "#sculk_replaceable_world_gen",
    soul_fire_base: "#soul_fire_base_blocks",
    wall_post_override: "#wall_post_override",
    feeds_leaves: "#prevents_nearby_leaf_decay" or "#logs",
    turns_to_podzol: "#beneath_bamboo_podzol_replaceable" or "#dirt",
    under_plants: "#supports_vegetation" or "#dirt farmland",
    under_dry_plants: "#supports_dry_vegetation" or "#dry_vegetation_may_place_on #dead_bush_may_place_on",
    under_crops: "#supports_crops" or "farmland",
    under_azalea: "#supports_azalea" or "#dirt farmland clay",
    under_propagule: "#supports_mangrove_propagule" or "#dirt farmland clay",
    over_propagule: "#supports_hanging_mangrove_propagule" or "mangrove_leaves",
    under_bamboo: "#supports_bamboo" or "#bamboo_plantable_on",
    under_cactus: "#supports_cactus" or "#sand",
    under_cactus_flower: "#support_override_cactus_flower" or "cactus farmland",
    under_sugar_cane: "#supports_sugar_cane" or "#dirt #sand",
    beside_sugar_cane: "#supports_sugar_cane_adjacently" or "frosted_ice",
    under_lily_pad: "#supports_lily_pad" or "ice frosted_ice",
    under_big_dripleaf: "#supports_big_dripleaf" or "#big_dripleaf_placeable",
    under_small_dripleaf: "#supports_small_dripleaf" or "#small_dripleaf_placeable",
    under_mushrooms: "#overrides_mushroom_light_requirement" or "#mushroom_grow_block",
    under_wither_rose: "#supports_wither_rose" or "#dirt farmland netherrack soul_sand soul_soil",
    under_nether_wart: "#supports_nether_wart" or "soul_sand",
    under_nether_sprouts: "#supports_nether_sprouts" or "#dirt farmland #nylium soul_soil",
    under_crimson_roots: "#supports_crimson_roots" or "#dirt farmland #nylium soul_soil",
    under_warped_roots: "#supports_warped_roots" or "#dirt farmland #nylium soul_soil",
    under_crimson_fungus: "#supports_crimson_fungus" or "#dirt farmland #nylium soul_soil mycelium",
    under_warped_fungus: "#supports_warped_fungus" or "#dirt farmland #nylium soul_soil mycelium",
    under_chorus_plant: "#supports_chorus_plant" or "end_stone",
    under_chorus_flower: "#supports_chorus_flower" or "end_stone",
    behind_cocoa: "#supports_cocoa" or "#jungle_logs",
    not_under_kelp: "#cannot_support_kelp" or "magma_block",
    not_under_seagrass: "#cannot_support_seagrass" or "magma_block",
    not_under_snow: "#cannot_support_snow_layer" or "#snow_layer_cannot_survive_on",
    under_snow: "#support_override_snow_layer" or "#snow_layer_can_survive_on",
}

/// The blocks through which a tree grows, air among them.
pub(crate) fn replaceable_by_trees(lexicon: &Lexicon) -> Result<StateSet> {
    let air = union(lexicon, "air cave_air void_air")?;
    let members = if lexicon.rules.tree_tag {
        "#replaceable_by_trees"
    } else {
        "#leaves #replaceable_plants water seagrass tall_seagrass warped_roots crimson_roots nether_sprouts"
    };
    Ok(air.union(&union(lexicon, members)?))
}
