//! The block that each named block state is drawn as. Looks follow from the words of a name, so that a mod's blocks and
//! those of later releases have one too.

use std::collections::HashMap;
use std::sync::LazyLock;

use worldloom_model::{Block, BlockDef, BlockTable, Material, StateTable};
use worldloom_save::Registry;

use crate::colour::rgb;

/// The id of the first of [`COLOURS`].
const FIRST_ID: u16 = 1024;
/// The colour of a block that nothing else fits, such as a mod's.
const UNKNOWN: u32 = 0x8c8478;

/// The dyes, in the order of wool's data.
#[rustfmt::skip]
const DYES: [&str; 16] = [
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
];
const DYED: [&str; 8] =
    ["wool", "carpet", "concrete", "bed", "stained_glass", "glazed_terracotta", "shulker_box", "banner"];

/// The names that now mean another block than they did, or that the numbered blocks lack.
const RENAMED: [(&str, Block); 21] = [
    ("cave_air", Block::AIR),
    ("void_air", Block::AIR),
    ("light", Block::AIR),
    ("barrier", Block::AIR),
    ("structure_void", Block::AIR),
    ("bubble_column", Block::WATER),
    ("kelp", Block::WATER),
    ("kelp_plant", Block::WATER),
    ("seagrass", Block::WATER),
    ("tall_seagrass", Block::WATER),
    ("frosted_ice", Block::ICE),
    ("grass_block", Block::GRASS),
    ("snow", Block::SNOW_LAYER),
    ("snow_block", Block::SNOW_BLOCK),
    ("powder_snow", Block::SNOW_BLOCK),
    ("terracotta", Block::HARDENED_CLAY),
    ("red_sand", Block::RED_SAND),
    ("spruce_leaves", Block::LEAVES.with_data(1)),
    ("birch_leaves", Block::LEAVES.with_data(2)),
    ("acacia_leaves", Block::LEAVES2),
    ("dark_oak_leaves", Block::LEAVES2.with_data(1)),
];

/// Words of the things that are too small to show from above.
#[rustfmt::skip]
const UNSEEN: [&str; 20] = [
    "grass", "fern", "vine", "vines", "lichen", "litter", "bush", "torch", "lantern", "sign", "button", "lever", "chain",
    "ladder", "tripwire", "sapling", "sprouts", "vein", "pickle", "fan",
];

/// Colours by the words that a name holds. The first that fits counts.
#[rustfmt::skip]
const COLOURS: &[(&str, u32)] = &[
    ("coal_ore", 0x5a5a5a), ("iron_ore", 0xa08c7c), ("copper_ore", 0x7d8a78), ("gold_ore", 0xb5a45c), ("redstone_ore", 0x9a5a5a),
    ("lapis_ore", 0x5a6a96), ("diamond_ore", 0x6cb4b8), ("emerald_ore", 0x58a870), ("ancient_debris", 0x654740),
    ("cherry_leaves", 0xe5a6c4), ("pale_oak_leaves", 0x8c968a), ("pink_petals", 0xd9a0c0), ("pale_moss", 0x7c857a),
    ("crimson_nylium", 0x942024), ("warped_nylium", 0x2b7265), ("warped_wart", 0x177879), ("nether_wart", 0x730303),
    ("shroomlight", 0xf09a4c), ("soul_soil", 0x4c3a2f), ("soul_fire", 0x40c8d0), ("magma", 0x8e3f20), ("basalt", 0x515156),
    ("blackstone", 0x2f2830), ("red_nether", 0x460709), ("nether_brick", 0x2c1519), ("obsidian", 0x1c142c),
    ("dark_oak", 0x432b14), ("pale_oak", 0xe0d6d2), ("spruce", 0x6e5230), ("birch", 0xc4b07a), ("jungle", 0xa0734e),
    ("acacia", 0xa85a32), ("mangrove", 0x703430), ("cherry", 0xe2b2ac), ("crimson", 0x653046), ("warped", 0x2b6963),
    ("oak", 0xa2824e), ("bamboo", 0x7c9c30), ("azalea", 0x647c30), ("moss", 0x596e2d), ("dripleaf", 0x6c8c34),
    ("deepslate", 0x505053), ("tuff", 0x6c6d67), ("calcite", 0xdfe0dc), ("dripstone", 0x866b5c), ("amethyst", 0x8662bf),
    ("sculk", 0x0d2228), ("granite", 0x956756), ("diorite", 0xbcbcbd), ("andesite", 0x888889), ("cinnabar", 0x9a5148),
    ("sulfur", 0xc4b862), ("red_sandstone", 0xb5621f), ("sandstone", 0xd8cb9b), ("prismarine", 0x5c9c90), ("purpur", 0xa97ea9),
    ("end_stone", 0xdbde9e), ("quartz", 0xebe5de), ("oxidized", 0x52a384), ("weathered", 0x6c996e), ("exposed", 0xa17e68),
    ("copper", 0xc06c50), ("packed_mud", 0x8e6b50), ("mud_brick", 0x89684f), ("mud", 0x4a4340), ("resin", 0xd0601c),
    ("mossy", 0x6e7a5e), ("cobblestone", 0x7a7a7a), ("stone", 0x7e7e7e), ("brick", 0x966454), ("bricks", 0x966454),
    ("blue_ice", 0x74a8fd), ("dirt_path", 0x947a41), ("grass_path", 0x947a41), ("dirt", 0x866043), ("sand", 0xdbd3a0), ("gravel", 0x847f7d),
    ("tube_coral", 0x3157cf), ("brain_coral", 0xcf5b9f), ("bubble_coral", 0xa51aa2), ("fire_coral", 0xa4232f), ("horn_coral", 0xd8c742),
    ("iron", 0xd8d8d8), ("gold", 0xf6d03d), ("honey", 0xf0a824), ("pumpkin", 0xc67618), ("hay", 0xb59a1c), ("glass", 0xc8e0e8),
    ("barrel", 0x86643a), ("composter", 0x70481f), ("table", 0x8a6238), ("campfire", 0xc87830), ("bell", 0xe8c040), ("bee", 0xc89c4c),
];

/// Words of the plants that are drawn as a dot of colour on their ground.
#[rustfmt::skip]
const FLOWERS: &[(&str, u32)] = &[
    ("poppy", 0xc42820), ("tulip", 0xe07868), ("orchid", 0x40b0e0), ("allium", 0xb070e0), ("bluet", 0xd8e0e8), ("daisy", 0xe8e8d8),
    ("cornflower", 0x5070e0), ("valley", 0xf0f0f0), ("sunflower", 0xf0cc30), ("lilac", 0xc098c8), ("peony", 0xd8b0e0),
    ("wildflowers", 0xe8d878), ("eyeblossom", 0xa09898), ("fungus", 0x9a5030), ("roots", 0x6a4a3c),
];

struct Looks {
    table: BlockTable,
    by_name: HashMap<&'static str, Block>,
}

static LOOKS: LazyLock<Looks> = LazyLock::new(|| {
    let mut table = BlockTable::clone(BlockTable::newest());
    let solids = COLOURS.iter().map(|look| (look, Material::Rock));
    let looks = solids.chain(FLOWERS.iter().map(|look| (look, Material::Plant)));
    for (id, (&(name, colour), material)) in (FIRST_ID..).zip(looks) {
        table.set(Block::new(id, 0), BlockDef::new(name, rgb(colour)).made_of(material));
    }
    for block in (0..=Block::MAX_ID).map(|id| Block::new(id, 0)) {
        if !table.contains(block) {
            table.set(block, BlockDef::new("unknown", rgb(UNKNOWN)));
        }
    }
    let numbered = BlockTable::newest().iter();
    let names = numbered
        .flat_map(|(block, def)| def.other_names.iter().copied().chain([&*def.name]).map(move |name| (name, block)));
    // `grass` now names the plant.
    Looks { table, by_name: names.filter(|(name, _)| *name != "grass").chain(RENAMED).collect() }
});

/// Every numbered block, and the blocks that [`look`] gives. Any other id is grey.
pub(crate) fn table() -> &'static BlockTable {
    &LOOKS.table
}

/// The block that a state such as `minecraft:oak_log[axis=y]` is drawn as.
pub(crate) fn look(state: &str) -> Block {
    let id = state.split('[').next().unwrap_or_default();
    let name = id.rsplit(':').next().unwrap_or_default();
    if let Some(block) = LOOKS.by_name.get(name).copied().or_else(|| dyed(name)) {
        return block;
    }
    let padded = format!("_{name}_");
    let has = |words: &str| {
        padded
            .match_indices(words)
            .any(|(at, _)| padded[..at].ends_with('_') && padded[at + words.len()..].starts_with('_'))
    };
    let own = |index: usize| Block::new(FIRST_ID + index as u16, 0);
    let flower =
        FLOWERS.iter().position(|(word, _)| has(word) && !has("mangrove")).map(|index| own(COLOURS.len() + index));
    let coloured = COLOURS.iter().position(|(words, _)| has(words));
    match coloured {
        _ if name.ends_with("_leaves") && coloured.is_none_or(|index| !COLOURS[index].0.ends_with("_leaves")) => {
            Block::LEAVES
        }
        _ if UNSEEN.iter().any(|word| name.rsplit('_').next() == Some(word)) || name.ends_with("_coral") => {
            if state.contains("waterlogged=true") { Block::WATER } else { Block::TALL_GRASS }
        }
        _ => flower.or(coloured.map(own)).unwrap_or(Block::new(Block::MAX_ID, 0)),
    }
}

fn dyed(name: &str) -> Option<Block> {
    (0..).zip(DYES).find_map(|(data, dye)| match name.strip_prefix(dye)?.strip_prefix('_')? {
        "terracotta" => Some(Block::STAINED_CLAY.with_data(data)),
        thing => DYED.iter().any(|dyed| thing.starts_with(dyed)).then(|| Block::WOOL.with_data(data)),
    })
}

/// The [`look`] of each state of a table.
pub(crate) fn of_states(states: &StateTable) -> Vec<Block> {
    states.names().iter().map(|state| look(state)).collect()
}

/// Reads a save's block states as their looks.
pub(crate) struct ByLooks;

impl Registry for ByLooks {
    fn block(&self, state: &str) -> Block {
        look(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_looks_like_what_it_is_made_of() {
        for (state, like) in [
            ("minecraft:dark_oak_stairs[facing=east,half=top]", "dark_oak"),
            ("minecraft:deepslate_diamond_ore", "diamond_ore"),
            ("minecraft:mossy_cobblestone_wall", "mossy"),
            ("minecraft:smooth_sandstone_slab[type=top]", "sandstone"),
            ("minecraft:cherry_leaves[distance=1]", "cherry_leaves"),
            ("somemod:polished_limestone", "unknown"),
        ] {
            assert_eq!(table().get(look(state)).name, like, "{state}");
        }
        assert_eq!(look("minecraft:light_blue_concrete"), Block::WOOL.with_data(3));
        assert_eq!(look("minecraft:mangrove_leaves[distance=2]"), Block::LEAVES);
        assert_eq!(look("minecraft:tube_coral_fan[waterlogged=true]"), Block::WATER);
        assert_eq!(["grass", "short_grass"].map(|name| table().get(look(name)).material), [Material::Undergrowth; 2]);
    }
}
