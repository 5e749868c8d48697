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

use crate::Land;

type MakeSource = dyn FnOnce(&SourceSettings) -> Arc<dyn ChunkSource>;

/// The parts that one dimension of a world is built from: blocks, biomes, terrain, structures and decoration. They
/// start as the game has them, and [`WorldBuilder::modify`](crate::WorldBuilder::modify) changes them.
#[non_exhaustive]
pub struct Parts {
    pub(crate) options: WorldOptions,
    pub(crate) dimension: Dimension,
    /// Whether a mod's changes may depend on the seed.
    pub(crate) seed_bound: AtomicBool,
    /// The block table. [`add_block`](Self::add_block) adds a block, and [`Arc::make_mut`] allows other changes.
    pub blocks: Arc<BlockTable>,
    /// The biomes' properties.
    pub biomes: BiomeTable,
    /// The preset of a superflat overworld.
    pub(crate) flat_preset: Option<FlatPreset>,
    /// The layers that place the biomes, where the game has layers.
    pub layers: Option<LayerStack>,
    /// A biome source that places the biomes instead of the layers.
    pub biome_source: Option<Arc<dyn BiomeSource>>,
    /// The bare land of 1.18 and later.
    pub(crate) land: Option<Arc<Land>>,
    pub(crate) chunk_source: Option<Box<MakeSource>>,
    /// The structures. They are built in this order, before the decoration and with the same RNG.
    pub structures: Vec<Arc<dyn StructureFeature>>,
    /// Each biome's decoration. Its rows share one RNG, so a change to one row moves the features of all later rows.
    pub decorator: Decorator,
    /// Loot tables that replace the game's, by the names that `worldloom pack show` lists, such as `dungeon`.
    pub loot: BTreeMap<String, LootTable>,
    /// Rows that run in an extra stage, after all stock windows that touch the same chunks. Each has its own RNG,
    /// seeded by its name, and so moves no other feature.
    pub additions: Vec<Row>,
    /// Structures that are built after the rows of [`additions`](Self::additions), in the same stage.
    pub added_structures: Vec<Arc<dyn StructureFeature>>,
}

impl Parts {
    /// The game, the seed and the options of the world that is being built.
    ///
    /// A mod that reads them may make different parts for each seed, so a seed search must then build every world,
    /// which is far slower. [`game`](Self::game) has no such cost.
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

    /// Replaces the game's terrain generator with the chunk source that `make` returns. `make` is called when all mods
    /// are done, with the seed and with the biomes and blocks as they left them.
    pub fn set_chunk_source<S: ChunkSource + 'static>(&mut self, make: impl FnOnce(&SourceSettings) -> S + 'static) {
        self.chunk_source = Some(Box::new(|settings| Arc::new(make(settings))));
    }

    /// Adds a block of the mod's own, unless its id or its name is taken.
    pub fn add_block(&mut self, block: Block, def: BlockDef) -> Result<(), Collision> {
        Arc::make_mut(&mut self.blocks).add(block, def)
    }

    /// Adds a biome with the properties and decoration of `like`, unless its id or name is taken, and returns its
    /// properties for editing. The biome generates once it is also added to the [`layers`](Self::layers).
    pub fn add_biome(&mut self, biome: Biome, name: &str, like: Biome) -> Result<&mut BiomeDef, Collision> {
        let mut def = self.biomes.get(like).clone();
        def.name = name.to_owned().into();
        let def = self.biomes.add(biome, def)?;
        *self.decorator.biome_mut(biome) = self.decorator.biome(like).clone();
        Ok(def)
    }
}
