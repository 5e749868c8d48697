//! The map colours of the blocks that Java 1.6 lacks. A block takes the colour of what its name says that it is made of.

/// The colour of a block whose name says nothing.
const ROCK: u32 = 0x85827c;

/// The dyes, in the order of wool's data values.
#[rustfmt::skip]
pub(super) const DYES: [(&str, u32); 16] = [
    ("white", 0xdddddd), ("orange", 0xdb7d3e), ("magenta", 0xb350bc), ("light_blue", 0x6b8ac9), ("yellow", 0xc2b42a),
    ("lime", 0x41ae38), ("pink", 0xd08499), ("gray", 0x404040), ("light_gray", 0x9aa1a1), ("cyan", 0x2e6e89),
    ("purple", 0x7e3db5), ("blue", 0x2e388d), ("brown", 0x4f321f), ("green", 0x35461b), ("red", 0x963430),
    ("black", 0x1a1616),
];

/// Parts of names. The first that a name holds counts, so a narrow one comes before a wide one.
#[rustfmt::skip]
const MATERIALS: &[(&str, u32)] = &[
    // Leaves and bark.
    ("cherry_leaves", 0xe8b0cc), ("pale_oak_leaves", 0x7f877b), ("dark_oak_leaves", 0x2c5e1e), ("acacia_leaves", 0x6f8a2c),
    ("mangrove_leaves", 0x55832a), ("flowering_azalea", 0x7c7a4c), ("azalea", 0x5e7c2e), ("sapling", 0x4a7a28),
    ("birch_log", 0xd5d3cb), ("spruce_log", 0x3b2611), ("acacia_log", 0x686157), ("cherry_log", 0x37212c),
    ("mangrove_roots", 0x4b3c27), ("propagule", 0x60ae54), ("mushroom_stem", 0xcbc4b9), ("potted", 0x764133),
    // Plants.
    ("dry_grass", 0xbba06c), ("grass", 0x5f9a3c), ("fern", 0x4f8a3a), ("rose_bush", 0xa03028), ("bush", 0x47703a),
    ("pale_moss", 0x6b7169), ("hanging_moss", 0x6b7169), ("mossy", 0x6e775f), ("moss", 0x596e2d), ("dripleaf", 0x6f8e33),
    ("cave_vines", 0x5a6d28), ("weeping", 0x841010), ("twisting", 0x148f7c), ("sprouts", 0x139785), ("lichen", 0x70837a),
    ("leaf_litter", 0x7a5634), ("petals", 0xf0b0d8), ("wildflowers", 0xe6d25c), ("sunflower", 0xf0c428),
    ("dandelion", 0xe0e030), ("lilac", 0xb894c0), ("peony", 0xdcb4e0), ("allium", 0xb070e0), ("cornflower", 0x4f78d8),
    ("blue_orchid", 0x2fa2d8), ("daisy", 0xe0e4d8), ("bluet", 0xd8e0d0), ("lily", 0xe8ece0), ("eyeblossom", 0x847c80),
    ("cactus_flower", 0xd27887), ("beetroots", 0x4a8f28), ("attached", 0x87a030), ("pickle", 0x5a6127),
    ("chorus_flower", 0x977897), ("chorus", 0x5e395e), ("pumpkin", 0xc07615), ("bee", 0xca9f4b), ("honey", 0xe5941e),
    ("dead_", 0x827b77), ("tube_coral", 0x3157cf), ("brain_coral", 0xcf5b9f), ("bubble_coral", 0xa51aa2),
    ("fire_coral", 0xa4232f), ("horn_coral", 0xd8c842),
    // The Nether and the End.
    ("crimson_nylium", 0x942024), ("warped_nylium", 0x2b7265), ("nether_wart_block", 0x730303),
    ("warped_wart_block", 0x177879), ("crimson", 0x7a2a3c), ("warped", 0x2b6963), ("shroomlight", 0xf19247),
    ("soul_soil", 0x4c3a2f), ("soul_", 0x4ab4bc), ("magma", 0x8e3f20), ("smooth_basalt", 0x49484e), ("basalt", 0x515156),
    ("blackstone", 0x2f2830), ("red_nether", 0x46070a), ("nether_brick", 0x2c161a), ("nether_gold", 0x8a4a30),
    ("debris", 0x5f4038), ("obsidian", 0x2a1048), ("quartz", 0xece9e2), ("bone", 0xe1ddc9), ("purpur", 0xa97ea9),
    ("end_stone", 0xdae0a2), ("end_rod", 0xdcc5cd), ("end_gateway", 0x0c0c18),
    // Ores and metals.
    ("deepslate_diamond", 0x53868a), ("deepslate_gold", 0x86764e), ("deepslate_iron", 0x6b645e),
    ("deepslate_redstone", 0x7a4a4c), ("deepslate_lapis", 0x4f5b7c), ("deepslate_emerald", 0x4e7a5c),
    ("deepslate", 0x505053), ("copper_ore", 0x7d8a78), ("raw_copper", 0x9a6a4f), ("raw_iron", 0xa6886b),
    ("raw_gold", 0xdda92f), ("oxidized", 0x52a385), ("weathered", 0x6c996e), ("exposed", 0xa17d68), ("copper", 0xc06c50),
    ("amethyst", 0x8662bf), ("sculk", 0x0d1f26), ("anvil", 0x404040), ("cauldron", 0x373737), ("chain", 0x3c4250),
    ("spawner", 0x1b2a35), ("vault", 0x37464f), ("bell", 0xf0d060),
    // Ground and stone.
    ("blue_ice", 0x74a8fd), ("_ice", 0x9dbcf4), ("snow", 0xf8fdfd), ("red_sandstone", 0xb5621f), ("red_sand", 0xbf6721),
    ("sandstone", 0xd8cf9c), ("sand", 0xdbd3a0), ("gravel", 0x887e7e), ("dirt_path", 0x947a41), ("dirt", 0x77563b),
    ("podzol", 0x5c4018), ("packed_mud", 0x8e6b50), ("mud_brick", 0x89684f), ("mud", 0x4a4340), ("andesite", 0x888889),
    ("diorite", 0xbcbcbd), ("granite", 0x956756), ("calcite", 0xdfe0dc), ("tuff", 0x6c6d67), ("dripstone", 0x866b5c),
    ("cinnabar", 0x9a5148), ("sulfur", 0xc4b862), ("dark_prismarine", 0x345c4c), ("prismarine", 0x63a094),
    ("sea_lantern", 0xacc7be), ("sponge", 0xabb546), ("resin", 0xd96319), ("smooth_stone", 0x9f9f9f),
    ("torch", 0xffd850), ("lantern", 0xf0b860), ("campfire", 0xdc9a3c), ("stone", 0x7a7a7a), ("brick", 0x926356),
    // Wood.
    ("dark_oak", 0x432b14), ("pale_oak", 0xe4dad8), ("oak", 0x9c7f4e), ("spruce", 0x735531), ("birch", 0xc3b37b),
    ("jungle", 0xa07351), ("acacia", 0xa85a32), ("cherry", 0xe2b2ac), ("mangrove", 0x763631), ("bamboo_", 0xc1ad50),
    ("bamboo", 0x5d9019), ("barrel", 0x86643a), ("composter", 0x75491f), ("lectern", 0xad8953), ("loom", 0x8e775b),
    ("_table", 0x6b472a), ("scaffolding", 0xaa8448), ("roots", 0xa1735c),
];

/// The colour of the block that has this name, without its namespace.
pub(super) fn colour_of(name: &str) -> [u8; 3] {
    let is_dyed = |dye: &str| name.strip_prefix(dye).is_some_and(|rest| rest.starts_with('_'));
    let material = MATERIALS.iter().find(|(part, _)| name.contains(part));
    let found = material.or_else(|| DYES.iter().find(|(dye, _)| is_dyed(dye)));
    let [_, red, green, blue] = found.map_or(ROCK, |(_, colour)| *colour).to_be_bytes();
    [red, green, blue]
}
