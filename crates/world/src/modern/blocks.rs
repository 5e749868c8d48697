//! The [`Block`] that stands for each block state, so that maps and counts treat every game alike.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use worldloom_model::{Block, BlockDef, BlockTable, Game, Material, StateTable};
use worldloom_modern_features::{BlockType, Family, State};
use worldloom_modern_terrain::{Blueprint, Matter};

use super::colours::{DYES, colour_of};

/// The first id for a block that the games with numbered blocks lack.
const FIRST_NEW_ID: u16 = 256;

/// The blocks of Java 1.6 under their old numbers, and every later block under a new one.
struct Numbering {
    table: BlockTable,
    /// By the number of the [`BlockType`].
    blocks: Vec<Block>,
    next_id: u16,
}

static NUMBERING: LazyLock<Numbering> = LazyLock::new(|| {
    let mut table = BlockTable::clone(BlockTable::stock());
    let old = old_blocks(&table);
    let mut blocks = vec![Block::AIR; BlockType::all().count()];
    let mut next_id = FIRST_NEW_ID;
    for block in BlockType::all().filter(|block| block.family() != Family::Air) {
        let name = block.name().trim_start_matches("minecraft:");
        blocks[block as usize] = old.get(name).copied().unwrap_or_else(|| {
            table.set(Block::new(next_id, 0), new_block(name, block.state()));
            next_id += 1;
            Block::new(next_id - 1, 0)
        });
    }
    Numbering { table, blocks, next_id }
});

/// The numbered blocks by today's names. Of those that differ in their data, only the ones that maps colour by it count.
fn old_blocks(table: &BlockTable) -> HashMap<String, Block> {
    let mut blocks = HashMap::new();
    for (block, def) in table.iter() {
        blocks.extend(def.other_names.iter().chain([&&*def.name]).map(|name| (name.to_string(), block)));
    }
    for (block, ending) in [(Block::WOOL, "wool"), (Block::CARPET, "carpet"), (Block::STAINED_CLAY, "terracotta")] {
        blocks.extend((0..).zip(DYES).map(|(data, (dye, _))| (format!("{dye}_{ending}"), block.with_data(data))));
    }
    for (data, wood) in (0..).zip(["oak", "spruce", "birch", "jungle"]) {
        blocks.insert(format!("{wood}_leaves"), Block::LEAVES.with_data(data));
    }
    blocks.insert("snow".to_owned(), Block::SNOW_LAYER);
    // These exist only in water, and a map shows the sea bed through them.
    for name in ["kelp", "kelp_plant", "seagrass", "tall_seagrass", "bubble_column"] {
        blocks.insert(name.to_owned(), Block::WATER);
    }
    blocks
}

fn new_block(name: &str, state: State) -> BlockDef {
    let material = match state.family() {
        Family::Leaves => Material::Leaves,
        _ if state.is_opaque() || state.is(BlockType::POWDER_SNOW) => Material::Rock,
        _ if state.is_solid() => Material::Glass,
        _ if state.is_replaceable() => Material::Undergrowth,
        _ => Material::Plant,
    };
    BlockDef::new(name.to_owned(), colour_of(name)).made_of(material).glowing(state.light_emission())
}

/// Every state that features and structures can place, by the number of its [`State`], under its name in `game`.
pub(crate) fn all_states(game: Game) -> Arc<StateTable> {
    static TABLES: LazyLock<Mutex<HashMap<Game, Arc<StateTable>>>> = LazyLock::new(Mutex::default);
    let named = |state: State| (state.name_in(game), NUMBERING.blocks[state.block() as usize]);
    let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(tables.entry(game).or_insert_with(|| Arc::new(StateTable::new(State::all().map(named)))))
}

/// The blocks that stand for the states of Java 1.13 and later.
pub fn named_blocks() -> &'static BlockTable {
    &NUMBERING.table
}

/// The one of the [`named_blocks`] that a state such as `minecraft:oak_log[axis=y]` is of. For a block that the game
/// lacks, such as a mod's, it is a solid one of the colour that the name suggests.
pub fn block_of_state(state: &str) -> Block {
    let id = state.split('[').next().unwrap_or_default();
    let alike = || {
        let colour = colour_of(id.rsplit(':').next().unwrap_or_default());
        let is_alike = |(_, def): &(Block, &BlockDef)| def.colour == colour && def.material.is_solid();
        NUMBERING.table.iter().find(is_alike).map_or(Block::STONE, |(block, _)| block)
    };
    BlockType::named(id).map_or_else(alike, |block| NUMBERING.blocks[block as usize])
}

pub(super) struct LandBlocks {
    /// The game's blocks, and those of the land that are not among them.
    pub(super) table: BlockTable,
    /// The states of the bare land.
    pub(super) states: Arc<StateTable>,
}

impl LandBlocks {
    pub(super) fn new(blueprint: &Blueprint) -> Self {
        let mut table = NUMBERING.table.clone();
        let mut new_ids = (NUMBERING.next_id..=Block::MAX_ID).map(|id| Block::new(id, 0));
        let mut block_of = |name: &str, matter: Matter| {
            let known = BlockType::named(name).map(|block| NUMBERING.blocks[block as usize]);
            known.or_else(|| table.find(name).ok()).unwrap_or_else(|| {
                let Some(block) = new_ids.next() else { return Block::STONE };
                let def = BlockDef::new(name.to_owned(), colour_of(name));
                table.set(block, if matter == Matter::Fluid { def.made_of(Material::Water) } else { def });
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_has_a_block_of_its_own_name_or_an_old_one() {
        let states = all_states(Game::java(26, 2, 0));
        let block = |name| states.block(worldloom_model::BlockState(State::parse(name).unwrap().index() as u16));
        assert_eq!(["cave_air", "snow", "grass_block"].map(block), [Block::AIR, Block::SNOW_LAYER, Block::GRASS]);
        assert_eq!(block("birch_leaves[distance=2]"), Block::LEAVES.with_data(2));
        for name in ["spruce_planks", "deepslate_diamond_ore", "short_grass", "cherry_leaves", "red_bed"] {
            assert_eq!(NUMBERING.table.find(name).unwrap(), block(name));
        }
        assert_eq!(block_of_state("minecraft:grass"), block("short_grass"));
        let colour = |state| named_blocks().get(block_of_state(state)).colour;
        assert_eq!(colour("somemod:carved_calcite[axis=y]"), colour("minecraft:calcite"));
        assert!(NUMBERING.blocks.iter().all(|block| NUMBERING.table.contains(*block)));
    }
}
