//! The settings of a chunk source, and the terrain rules that differ between releases.

use std::sync::Arc;

use worldloom_layers::LayeredBiomes;
use worldloom_model::{
    BiomeSource, BiomeTable, BlockTable, Chunk, ChunkArea, ChunkPos, Game, Height, Scale, Versions, WorldOptions,
};
use worldloom_noise::Coordinates;
use worldloom_noise::simd::Isa;

/// All that a chunk source needs to know about its world.
#[derive(Clone)]
#[non_exhaustive]
pub struct SourceSettings {
    /// The game, the seed and the player's choices.
    pub options: WorldOptions,
    /// The biomes of the source's dimension.
    pub biome_source: Arc<dyn BiomeSource>,
    /// Each biome's shape and surface.
    pub biomes: Arc<BiomeTable>,
    /// The layers behind those biomes, where their `temperature` map is to decide about snow and ice in Java 1.0 and 1.1.
    pub layers: Option<Arc<LayeredBiomes>>,
    /// Each block's properties.
    pub blocks: Arc<BlockTable>,
    /// The instruction set to use.
    pub isa: Isa,
}

impl SourceSettings {
    /// The game's own biome and block tables, and the fastest code that this processor can run.
    pub fn new(options: WorldOptions, biome_source: Arc<dyn BiomeSource>) -> Self {
        let biomes = Arc::new(BiomeTable::stock(options.game));
        Self { options, biome_source, biomes, layers: None, blocks: BlockTable::stock().clone(), isa: Isa::detect() }
    }

    /// A chunk of air with its biomes, from which a mod's source can start.
    pub fn empty_chunk(&self, pos: ChunkPos) -> Chunk {
        let mut chunk = Chunk::new(pos);
        self.biome_source.fill(Scale::Block, ChunkArea::single(pos).blocks(), Height::Surface, &mut chunk.biomes);
        chunk
    }

    pub(crate) fn rules(&self) -> TerrainRules {
        *RULES.of(self.options.game)
    }

    /// Runs plain code with this processor's vector instructions, as far as it is inlined.
    #[inline(always)]
    pub(crate) fn vectorised<R>(&self, work: impl FnOnce() -> R) -> R {
        match self.isa {
            Isa::Scalar => work(),
            Isa::Vector(level) => fearless_simd::dispatch!(level, _simd => work()),
        }
    }

    /// Whether work may be skipped where that cannot change the result. The scalar reference code skips nothing.
    pub(crate) fn shortcuts(&self) -> bool {
        !matches!(self.isa, Isa::Scalar)
    }
}

/// The terrain and carver rules that differ between releases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainRules {
    pub(crate) coordinates: Coordinates,
    /// The sea fills the layers below this.
    pub(crate) sea_level: u8,
    /// Bedrock lies where `y <= base + rand(spread)`: the base and the spread.
    pub(crate) bedrock: (i32, i32),
    /// A chunk's carvers are seeded as its decoration is.
    pub(crate) carvers_seeded_by_sum: bool,
    /// The branches of an overworld cave take their seeds from the RNG of the chunk where the cave starts.
    pub(crate) cave_branches_share_seeds: bool,
    /// The branches of a Nether cave take their seeds from the RNG of the chunk where the cave starts.
    pub(crate) nether_branches_share_seeds: bool,
    /// One cave in ten is up to four times as wide, and there are canyons.
    pub(crate) wide_caves_and_canyons: bool,
    /// Wart grows wild on soul sand.
    pub(crate) wild_wart: bool,
    /// The Nether's decoration is seeded afresh for each window.
    pub(crate) nether_reseeds: bool,
    /// Snow and ice follow the layers' map of temperature, and not the biomes.
    pub(crate) frost_by_map: bool,
}

const JAVA: TerrainRules = TerrainRules {
    coordinates: Coordinates::Wrapped,
    sea_level: 63,
    bedrock: (0, 5),
    carvers_seeded_by_sum: false,
    cave_branches_share_seeds: false,
    nether_branches_share_seeds: false,
    wide_caves_and_canyons: true,
    wild_wart: false,
    nether_reseeds: false,
    frost_by_map: false,
};

const EARLY_JAVA: TerrainRules = TerrainRules { nether_branches_share_seeds: true, ..JAVA };

const BETA: TerrainRules = TerrainRules {
    coordinates: Coordinates::Unbounded,
    sea_level: 64,
    carvers_seeded_by_sum: true,
    cave_branches_share_seeds: true,
    wide_caves_and_canyons: false,
    ..EARLY_JAVA
};

const RULES: Versions<TerrainRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), BETA),
        (Game::beta(1, 8, 0), EARLY_JAVA),
        (Game::java(1, 0, 0), TerrainRules { frost_by_map: true, ..EARLY_JAVA }),
        (Game::java(1, 2, 0), EARLY_JAVA),
        (Game::java(1, 5, 0), JAVA),
        (Game::console(12), TerrainRules { bedrock: (1, 2), wild_wart: true, nether_reseeds: true, ..EARLY_JAVA }),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 6, 4), Game::console(30)],
);
