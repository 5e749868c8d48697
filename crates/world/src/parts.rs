//! The parts of a world, laid out for mods to change.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use worldloom_decorator::loot::LootTable;
use worldloom_decorator::{Decorator, Row};
use worldloom_layers::LayerStack;
use worldloom_levelsource::{ChunkSource, FlatPreset, SourceSettings};
use worldloom_model::{
    Biome, BiomeDef, BiomeSource, BiomeTable, Block, BlockDef, BlockTable, Collision, Dimension, Game, WorldOptions,
};
use worldloom_structures::StructureFeature;

type MakeSource = dyn FnOnce(&SourceSettings) -> Arc<dyn ChunkSource>;

/// What one dimension of a world is made from. It starts as the game has it, and
/// [`WorldBuilder::modify`](crate::WorldBuilder::modify) changes it.
#[non_exhaustive]
pub struct Parts {
    pub(crate) options: WorldOptions,
    pub(crate) dimension: Dimension,
    /// Whether the mods may have done something that they would not for another seed.
    pub(crate) seed_bound: AtomicBool,
    /// The blocks. [`add_block`](Self::add_block) adds one, and [`Arc::make_mut`] changes the rest.
    pub blocks: Arc<BlockTable>,
    /// The biomes' properties.
    pub biomes: BiomeTable,
    /// The preset of a superflat overworld.
    pub(crate) flat_preset: Option<FlatPreset>,
    /// The layers that place the biomes, where the game has layers.
    pub layers: Option<LayerStack>,
    /// What places the biomes instead of the layers.
    pub biome_source: Option<Arc<dyn BiomeSource>>,
    pub(crate) chunk_source: Option<Box<MakeSource>>,
    /// The structures, which are built in this order, before the decoration and from its random stream.
    pub structures: Vec<Arc<dyn StructureFeature>>,
    /// Each biome's decoration. Its rows share one random stream, so a change to one moves all after it.
    pub decorator: Decorator,
    /// Tables in place of the game's, by the names that `worldloom pack show` lists, such as `dungeon`.
    pub loot: BTreeMap<String, LootTable>,
    /// Rows that run in a further stage, after all stock windows that touch the same chunks. Each has a random stream of
    /// its own, seeded by its name, and so moves nothing.
    pub additions: Vec<Row>,
    /// Structures that are built at the end of that stage.
    pub added_structures: Vec<Arc<dyn StructureFeature>>,
}

impl Parts {
    /// The game, the seed and the options of the world that is being built.
    ///
    /// A mod that reads them may make other parts for each seed, so a seed search must then build every world, which is
    /// far slower. [`game`](Self::game) costs nothing.
    pub fn options(&self) -> &WorldOptions {
        self.seed_bound.store(true, Ordering::Relaxed);
        &self.options
    }

    /// The game of the world that is being built.
    pub fn game(&self) -> Game {
        self.options.game
    }

    /// The dimension that is being built.
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// Has the source that `make` gives shape the land, in place of the game's. It is called when all mods are done, with
    /// the seed and with the biomes and blocks as they left them.
    pub fn set_chunk_source<S: ChunkSource + 'static>(&mut self, make: impl FnOnce(&SourceSettings) -> S + 'static) {
        self.chunk_source = Some(Box::new(|settings| Arc::new(make(settings))));
    }

    /// Adds a block of the mod's own, unless its id or its name is taken.
    pub fn add_block(&mut self, block: Block, def: BlockDef) -> Result<(), Collision> {
        Arc::make_mut(&mut self.blocks).add(block, def)
    }

    /// Adds a biome with the properties and the decoration of `like`, unless its id or its name is taken, and gives its
    /// properties to be changed. It appears once it is entered in the [`layers`](Self::layers).
    pub fn add_biome(&mut self, biome: Biome, name: &str, like: Biome) -> Result<&mut BiomeDef, Collision> {
        let mut def = self.biomes.get(like).clone();
        def.name = name.to_owned().into();
        let def = self.biomes.add(biome, def)?;
        *self.decorator.biome_mut(biome) = self.decorator.biome(like).clone();
        Ok(def)
    }
}
