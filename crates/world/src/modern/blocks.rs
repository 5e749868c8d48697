//! The [`Block`] that stands for each of the land's block states, so that maps and counts treat every game alike.

use std::sync::Arc;

use worldloom_model::{Block, BlockDef, BlockTable, Material, StateTable};
use worldloom_modern_terrain::{Blueprint, Matter};

/// The first id for a block that the games with numbered blocks lack.
const FIRST_NEW_ID: u16 = 256;
/// The colour of a block that is not listed below.
const ROCK: u32 = 0x85827c;

/// The map colours of the newer blocks that terrain is made of.
#[rustfmt::skip]
const COLOURS: &[(&str, u32)] = &[
    ("andesite", 0x888889), ("basalt", 0x515156), ("blackstone", 0x2f2830), ("blue_ice", 0x74a8fd),
    ("calcite", 0xdfe0dc), ("cinnabar", 0x9a5148), ("coarse_dirt", 0x77563b), ("copper_ore", 0x7d8a78),
    ("crimson_nylium", 0x942024), ("deepslate", 0x505053), ("deepslate_iron_ore", 0x6b645e), ("diorite", 0xbcbcbd),
    ("dripstone_block", 0x866b5c), ("granite", 0x956756), ("magma_block", 0x8e3f20), ("moss_block", 0x596e2d),
    ("mud", 0x4a4340), ("nether_wart_block", 0x730303), ("packed_ice", 0x9dbcf4), ("packed_mud", 0x8e6b50),
    ("podzol", 0x5c4018), ("powder_snow", 0xf8fdfd), ("raw_copper_block", 0x9a6a4f), ("raw_iron_block", 0xa6886b),
    ("red_sand", 0xbf6721), ("red_sandstone", 0xb5621f), ("smooth_basalt", 0x49484e), ("soul_soil", 0x4c3a2f),
    ("sulfur", 0xc4b862), ("tuff", 0x6c6d67), ("warped_nylium", 0x2b7265), ("warped_wart_block", 0x177879),
];

pub(super) struct LandBlocks {
    /// The stock blocks, and those of the land that are not among them.
    pub(super) table: BlockTable,
    pub(super) states: Arc<StateTable>,
}

impl LandBlocks {
    pub(super) fn new(blueprint: &Blueprint) -> Self {
        let mut table = BlockTable::clone(BlockTable::stock());
        let mut new_ids = (FIRST_NEW_ID..=Block::MAX_ID).map(|id| Block::new(id, 0));
        let mut block_of = |name: &str, matter: Matter| {
            if matter == Matter::Air {
                return Block::AIR;
            }
            table.find(name).unwrap_or_else(|_| {
                let Some(block) = new_ids.next() else { return Block::STONE };
                table.set(block, new_block(name, matter));
                block
            })
        };
        let states = blueprint.palette().iter().zip(0..).map(|(state, number)| {
            let name = state.split('[').next().unwrap_or_default().trim_start_matches("minecraft:");
            (state.clone(), block_of(name, blueprint.matter(number)))
        });
        let states = Arc::new(StateTable::new(states));
        Self { table, states }
    }
}

fn new_block(name: &str, matter: Matter) -> BlockDef {
    let colour = COLOURS.iter().find(|(known, _)| *known == name).map_or(ROCK, |(_, colour)| *colour);
    let [_, red, green, blue] = colour.to_be_bytes();
    let def = BlockDef::new(name.to_owned(), [red, green, blue]);
    if matter == Matter::Fluid { def.made_of(Material::Water) } else { def }
}
