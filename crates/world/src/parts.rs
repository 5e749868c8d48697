//! The parts of a world, laid out for mods to change.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use worldloom_decorator::Decorator;
use worldloom_layers::LayerStack;
use worldloom_levelsource::{ChunkSource, FlatPreset, Populator};
use worldloom_model::{BiomeSource, BiomeTable, BlockTable, Dimension, Game, WorldOptions};
use worldloom_structures::StructureFeature;

/// What one dimension of a world is made from. It starts as the game has it, and
/// [`WorldBuilder::modify`](crate::WorldBuilder::modify) changes it.
#[non_exhaustive]
pub struct Parts {
    pub(crate) options: WorldOptions,
    pub(crate) dimension: Dimension,
    /// Whether the mods may have done something that they would not for another seed.
    pub(crate) seed_bound: AtomicBool,
    /// The blocks; change them through [`Arc::make_mut`].
    pub blocks: Arc<BlockTable>,
    /// The biomes' properties.
    pub biomes: BiomeTable,
    /// The preset of a superflat overworld.
    pub(crate) flat_preset: Option<FlatPreset>,
    /// The layers that place the biomes, where the game has layers.
    pub layers: Option<LayerStack>,
    /// What places the biomes instead of the layers.
    pub biome_source: Option<Arc<dyn BiomeSource>>,
    /// What makes the land instead of the game's own source.
    pub chunk_source: Option<Arc<dyn ChunkSource>>,
    /// The structures, which are built in this order, before the decoration and from its random stream.
    pub structures: Vec<Arc<dyn StructureFeature>>,
    /// Each biome's decoration. Its rows share one random stream, so a change to one moves all after it.
    pub decorator: Decorator,
    /// What is placed in a further stage, after all stock windows that touch the same chunks, and so moves nothing.
    pub additions: Vec<Arc<dyn Populator>>,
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
}
