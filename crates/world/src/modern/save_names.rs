//! Between a world's blocks and biomes and their names in a paletted save.

use ahash::{AHashMap, AHashSet};
use worldloom_model::{Biome, Block, BlockState, Chunk, Stage};
use worldloom_modern_features::State;
use worldloom_save::{PalettedEncoder, Registry, StockRegistry};

use crate::{World, WorldError};

/// A block that no world has.
const UNKNOWN: Block = Block::new(Block::MAX_ID, 0);

/// The meaning that the names in a save have in one world. A block that the world lacks gets the highest id.
#[derive(Clone, Debug)]
pub struct SaveNames {
    /// By the block's id, which has no properties.
    blocks: AHashMap<String, Block>,
    pack_biomes: AHashMap<String, Biome>,
}

impl SaveNames {
    /// Whether the world has every block of a chunk that was read with these names.
    pub(crate) fn knows_blocks_of(&self, chunk: &Chunk) -> bool {
        let mut names = chunk.states().into_iter().flat_map(|states| states.table().names());
        names.all(|name| self.block(name) != UNKNOWN && State::parse(name).is_some())
    }
}

impl Registry for SaveNames {
    fn block(&self, state: &str) -> Block {
        self.blocks.get(id_of(state)).copied().unwrap_or(UNKNOWN)
    }

    fn biome(&self, id: &str) -> Option<Biome> {
        self.pack_biomes.get(id).copied().or_else(|| StockRegistry.biome(id))
    }
}

/// The game takes an id with no namespace for its own.
fn id_of(state: &str) -> &str {
    state.split('[').next().unwrap_or_default().trim_start_matches("minecraft:")
}

impl World {
    /// The registry with which to read this world's save, from Java 1.18.
    pub fn save_names(&self) -> SaveNames {
        let mut blocks = AHashMap::new();
        for table in [Stage::Carved, Stage::Lit].into_iter().filter_map(|stage| self.state_table(stage)) {
            let mut seen = AHashSet::new();
            let states = (0..=u16::MAX).zip(table.names()).filter(|(_, name)| seen.insert(id_of(name)));
            blocks.extend(states.map(|(number, name)| (id_of(name).to_owned(), table.block(BlockState(number)))));
        }
        SaveNames { blocks, pack_biomes: self.pack_biomes().map(|(biome, id)| (id.to_owned(), biome)).collect() }
    }

    /// The encoder for this world's chunks, from Java 1.19.3.
    pub(crate) fn paletted_encoder(&self) -> Result<PalettedEncoder, WorldError> {
        let options = self.options();
        let glows = |name: &str| State::parse(name).is_some_and(|state| state.light_emission() > 0);
        let new = |range| PalettedEncoder::new(options.game, options.seed, self.dimension(), range, glows);
        let mut encoder = self.height_range().and_then(new).ok_or(WorldError::OnlyBareLand(options.game))?;
        self.pack_biomes().for_each(|(biome, id)| encoder.name_biome(biome, id));
        Ok(encoder)
    }

    /// The biomes that data packs add, with their ids.
    fn pack_biomes(&self) -> impl Iterator<Item = (Biome, &str)> {
        let biomes = self.land().into_iter().flat_map(|land| &land.settings.pack_biomes);
        biomes.map(|biome| (*biome, &*self.biome_table().get(*biome).name))
    }
}
